//! The level: meshes of triangles (3D) or segments (2D), placed as parts.

mod changes;
mod geometry;
mod hull;
mod mesh;
mod motion;
mod part;
mod placed;
mod pose;
mod poses;
pub(crate) mod query;
mod solids;
mod tiles;

pub(crate) use geometry::Geometry;
pub use mesh::{Mesh, Mesh2};
pub(crate) use mesh::{MeshData, Triangles};
pub(crate) use motion::{Motion, Passage};
pub use part::{Filter, Part, Part2, PartId};
pub(crate) use placed::{Placed, Rank, boxes_of};
pub use pose::{Pose, Pose2};
pub use poses::{Poses, Poses2};
pub use query::{Capsule, Capsule2, Hit, Hit2, Impact, sweep_circle};
pub use tiles::{Tile, TileGrid};

use crate::Error;
use crate::hash::Hasher;
use crate::math::{Vec2, Vec3, Vector};

/// The largest size of any coordinate in a world. Beyond it the kernels' products would overflow.
pub const MAX_COORDINATE: f32 = 1e8;

/// Counts the changes to the library that alter the bits of any result. It is part of
/// [`World::hash`], so that peers that would drift apart do not agree in the first place.
pub const SIMULATION_VERSION: u32 = 2;

/// Everything that characters walk on and that blocks sight, in the caller's own coordinates.
///
/// Steps and queries only read it, so any number of threads can use it at once. Cloning shares
/// the meshes. The order in which parts are added changes no result.
#[doc(alias("collision world", "physics scene"))]
#[derive(Clone, Debug)]
pub struct World<V: Vector = Vec3> {
    pub(crate) geometry: Geometry,
    /// For snapshots to write from and read into.
    pub(crate) spare_poses: Poses<V>,
}

/// A [`World`] of segments, for 2D games.
pub type World2 = World<Vec2>;

impl World {
    /// A world of one fixed part. See [`Mesh::from_triangles`].
    pub fn from_triangles<P: Into<Vec3> + Copy>(
        vertices: &[P],
        triangles: &[[u32; 3]],
    ) -> Result<Self, Error> {
        Self::from_mesh(Mesh::from_triangles(vertices, triangles)?)
    }
}

impl World2 {
    /// A world of one fixed part. See [`Mesh::from_segments`].
    pub fn from_segments<P: Into<Vec2> + Copy>(segments: &[[P; 2]]) -> Result<Self, Error> {
        Self::from_mesh(Mesh::from_segments(segments)?)
    }
}

impl<V: Vector> Default for World<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: Vector> World<V> {
    /// An empty world.
    pub fn new() -> Self {
        Self {
            geometry: Geometry::new(V::DIMENSIONS == 2),
            spare_poses: Poses::default(),
        }
    }

    fn from_mesh(mesh: Mesh<V>) -> Result<Self, Error> {
        let mut world = Self::new();
        world.add(Part::new(mesh))?;
        Ok(world)
    }

    /// Adds a part, in a time that does not depend on the size of its mesh.
    ///
    /// # Errors
    /// If its pose, scale or surface velocity is not finite, it reaches beyond [`MAX_COORDINATE`], or its key is taken.
    pub fn add(&mut self, part: Part<V>) -> Result<PartId, Error> {
        self.geometry.add(part.definition)
    }

    /// Removes a part. Whoever stood on it falls.
    ///
    /// # Errors
    /// If it has been removed already.
    pub fn remove(&mut self, part: PartId) -> Result<(), Error> {
        self.geometry.remove(part)
    }

    /// Switches a part off, or on again. While it is off, no body, query, trigger or map meets it, and whoever stood on it falls.
    /// Unlike a removal, this is in [`poses`](Self::poses) and in the bytes of a [`Snapshot`](crate::Snapshot): use it for a coin or a wall that breaks.
    ///
    /// # Errors
    /// If it has been removed.
    #[doc(alias("disable", "set_active"))]
    pub fn set_enabled(&mut self, part: PartId, enabled: bool) -> Result<(), Error> {
        self.geometry.set_enabled(part, enabled)
    }

    /// Whether the part is in the world and not [switched off](Self::set_enabled).
    pub fn is_enabled(&self, part: PartId) -> bool {
        self.geometry.get(part).is_some_and(Placed::is_enabled)
    }

    /// Moves a part to a new pose. At their next step, characters on it are carried, and those
    /// anywhere in its way are pushed, however far it goes. Its origin goes straight, and it turns the short way round.
    ///
    /// Move a part once between steps: of several moves, all carry, but only the last sweeps.
    /// A part that was not added as [`moving`](Part::moving) becomes so now.
    ///
    /// # Errors
    /// If the part has been removed, or the pose is one that [`add`](Self::add) refuses.
    pub fn move_part(&mut self, part: PartId, pose: Pose<V>) -> Result<(), Error> {
        self.geometry.move_part(part, pose.cast())
    }

    /// Makes a part jump to a new pose, as when a platform loops. It leaves its riders behind and
    /// meets nobody on the way; those that it then overlaps get out. It becomes a moving part.
    ///
    /// # Errors
    /// As for [`move_part`](Self::move_part).
    pub fn teleport_part(&mut self, part: PartId, pose: Pose<V>) -> Result<(), Error> {
        self.geometry.teleport_part(part, pose.cast())
    }

    /// Changes a part's [surface velocity](Part::surface_velocity). It becomes a moving part, so that [`poses`](Self::poses) saves this.
    ///
    /// # Errors
    /// If the part has been removed, or the velocity is not finite or beyond [`MAX_COORDINATE`].
    pub fn set_surface_velocity(
        &mut self,
        part: PartId,
        velocity: impl Into<V>,
    ) -> Result<(), Error> {
        self.geometry
            .set_surface_velocity(part, velocity.into().to_vec3())
    }

    /// Whether the part is still in the world.
    pub fn contains(&self, part: PartId) -> bool {
        self.geometry.get(part).is_some()
    }

    /// A part's pose; `None` if it has been removed.
    pub fn pose(&self, part: PartId) -> Option<Pose<V>> {
        Some(self.geometry.get(part)?.pose.cast())
    }

    /// A part's [key](Part::key); `None` if it has been removed.
    pub fn key(&self, part: PartId) -> Option<u64> {
        Some(self.geometry.get(part)?.key)
    }

    /// The part with this [key](Part::key), if there is one.
    pub fn find(&self, key: u64) -> Option<PartId> {
        Some(self.geometry.find(key)?.id)
    }

    /// All parts, in the order of their keys.
    pub fn parts(&self) -> impl Iterator<Item = PartId> {
        self.geometry.parts().map(|part| part.id)
    }

    /// A hash of every part as it is now, and of [`SIMULATION_VERSION`].
    /// A server and a client whose hashes are equal get the same bits from the same steps, if both
    /// were built with the same versions of `libm` and `fearless_simd`.
    pub fn hash(&self) -> u64 {
        let start = Hasher::new().word(SIMULATION_VERSION.into());
        self.geometry
            .parts()
            .fold(start, |hasher, part| hasher.word(part.hash()))
            .finish()
    }
}
