//! How a caller describes a part, names it, and picks among parts.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Placed;
use super::mesh::Tags;
use super::{Mesh, MeshData, Pose};
use crate::math::{Vec2, Vec3, Vector};

/// A handle to a part of one [`World`](super::World). Once the part is removed it names nothing, ever again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl PartId {
    /// The handle as a number that is never 0, to hand to another language.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// The handle that gave these bits. Any other number gives a handle that names nothing, or another part.
    pub fn from_bits(bits: u64) -> Self {
        Self {
            slot: bits as u32,
            generation: (bits >> 32) as u32,
        }
    }
}

/// Which parts a query or a character takes notice of. The default is all.
#[doc(alias("layer mask", "collision mask"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    layers: u32,
    ignored: Option<PartId>,
}

impl Filter {
    /// For the bindings: its layers, and the part that it ignores.
    #[doc(hidden)]
    pub fn fields(self) -> (u32, Option<PartId>) {
        (self.layers, self.ignored)
    }

    /// Every part.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// The parts that are in any of these layers, one bit each.
    pub const fn layers(mask: u32) -> Self {
        Self {
            layers: mask,
            ignored: None,
        }
    }

    /// The same, without one part. A second call replaces the first.
    pub const fn ignoring(self, part: PartId) -> Self {
        Self {
            ignored: Some(part),
            ..self
        }
    }

    #[inline]
    pub(crate) fn admits(&self, part: &Placed) -> bool {
        self.layers & part.layers != 0 && self.ignored != Some(part.id)
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}

/// A mesh and how to place it, for [`World::add`](super::World::add).
#[doc(alias = "collider")]
#[derive(Clone, Debug)]
#[must_use]
pub struct Part<V: Vector = Vec3> {
    pub(super) definition: Definition,
    dimension: PhantomData<V>,
}

/// A [`Part`] in 2D.
pub type Part2 = Part<Vec2>;

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(super) mesh: Arc<MeshData>,
    pub(super) tags: Tags,
    pub(super) pose: Pose,
    pub(super) scale: Vec3,
    pub(super) layers: u32,
    pub(super) one_way: bool,
    pub(super) moving: bool,
    pub(super) trigger: bool,
    pub(super) carrier: bool,
    pub(super) surface_velocity: Vec3,
    pub(super) key: Option<u64>,
}

impl<V: Vector> Part<V> {
    /// A solid, fixed part in layer 1, where the mesh's own coordinates put it.
    pub fn new(mesh: Mesh<V>) -> Self {
        let definition = Definition {
            mesh: mesh.data,
            tags: mesh.tags,
            pose: Pose::default(),
            scale: Vec3::splat(1.0),
            layers: 1,
            one_way: false,
            moving: false,
            trigger: false,
            carrier: false,
            surface_velocity: Vec3::ZERO,
            key: None,
        };
        Self {
            definition,
            dimension: PhantomData,
        }
    }

    /// Moves and turns it.
    pub fn pose(mut self, pose: Pose<V>) -> Self {
        self.definition.pose = pose.cast();
        self
    }

    /// Moves it, without turning it.
    pub fn at(self, position: impl Into<V>) -> Self {
        self.pose(Pose::at(position))
    }

    /// Stretches it along the mesh's own axes, by factors from 1e-8 to 1e8 in size. A negative one mirrors.
    pub fn scale(mut self, scale: impl Into<V>) -> Self {
        self.definition.scale = scale.into().to_vec3();
        if V::DIMENSIONS == 2 {
            self.definition.scale.z = 1.0;
        }
        self
    }

    /// The layers that it is in, one bit each, for a [`Filter`] to pick from.
    pub fn layers(mut self, layers: u32) -> Self {
        self.definition.layers = layers;
        self
    }

    /// Makes it stop only those characters that come down on it. Queries and sight still meet it.
    #[doc(alias("one-way platform", "jump-through"))]
    pub fn one_way(mut self) -> Self {
        self.definition.one_way = true;
        self
    }

    /// Declares that it will move: a platform, a door, a crate. Only moving parts carry and crush.
    #[doc(alias("moving platform", "kinematic"))]
    pub fn moving(mut self) -> Self {
        self.definition.moving = true;
        self
    }

    /// Makes it block nothing, neither bodies nor queries nor sight, and only report who enters and leaves.
    #[doc(alias("sensor", "area", "volume"))]
    pub fn trigger(mut self) -> Self {
        self.definition.trigger = true;
        self
    }

    /// Makes it a [`trigger`](Self::trigger) that takes along the [top-down](crate::Config::top_down()) and
    /// [free](crate::Wish::free) bodies whose middle is inside it: a raft, or with a
    /// [surface velocity](Self::surface_velocity) a current. Its mesh must be closed.
    pub fn carrier(mut self) -> Self {
        self.definition.carrier = true;
        self.trigger()
    }

    /// Makes its surface move while it stays put: a belt or an escalator. The velocity is in lengths
    /// per second, up to [`MAX_COORDINATE`](super::MAX_COORDINATE), and turns with the part.
    #[doc(alias("conveyor", "belt"))]
    pub fn surface_velocity(mut self, velocity: impl Into<V>) -> Self {
        self.definition.surface_velocity = velocity.into().to_vec3();
        self
    }

    /// A name for it that is unique in its world, and the same on every machine. Saved states
    /// refer to parts by key, and of two like surfaces in the same place the lower key wins.
    ///
    /// The default comes from the mesh and the first pose, so it does not depend on the order of loading.
    /// To characters, a part that takes the key of one removed since their last step is that part,
    /// moved: give a platform that respawns a new key, or its riders come along.
    pub fn key(mut self, key: u64) -> Self {
        self.definition.key = Some(key);
        self
    }
}
