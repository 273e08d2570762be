//! The components that describe colliders.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_math::primitives::{
    Capsule2d, Capsule3d, Circle, Cuboid, Cylinder, Rectangle, Segment2d, Sphere, Triangle2d,
};
use bevy_transform::components::Transform;
use surefoot::{Mesh, Mesh2, Vec2, Vec3};

use crate::character::Character;
use crate::dimension::Dimension;
use crate::family::{All, Family};
use crate::level::Level;
use crate::meshes::{self, Built, SIDES};

/// A collider: something that characters walk on and that blocks sight.
///
/// Make one [`From`] a Bevy primitive, a `Handle<Mesh>`, a `&Mesh` or a [`surefoot::Mesh`], or
/// with [`drawn`](Self::drawn). In 2D a Bevy mesh counts as its outline.
///
/// It follows its entity's [`Transform`] and those of its ancestors, and leaves the level when it
/// is removed or despawned, or its own entity is [`Disabled`](bevy_ecs::entity_disabling::Disabled).
/// A disabling component of the game's own is not noticed. To change it, insert another.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[must_use]
pub struct Part<V: Dimension> {
    pub(crate) shape: Shape<V>,
    tag: Option<u32>,
    layers: u32,
    one_way: bool,
    pub(crate) moving: bool,
    pub(crate) trigger: bool,
    carrier: bool,
    surface_velocity: V,
    /// It stands for a physics engine's collider, and goes with that.
    #[cfg(any(feature = "avian2d", feature = "avian3d"))]
    pub(crate) mirrored: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape<V: Dimension> {
    Built(Built<V>),
    Asset(Handle<bevy_mesh::Mesh>),
    Drawn,
}

impl<V: Dimension> Part<V> {
    pub(crate) fn of(shape: Shape<V>) -> Self {
        Self {
            shape,
            tag: None,
            layers: 1,
            one_way: false,
            moving: false,
            trigger: false,
            carrier: false,
            surface_velocity: V::default(),
            #[cfg(any(feature = "avian2d", feature = "avian3d"))]
            mirrored: false,
        }
    }

    /// The shape of the entity's own `Mesh3d`, or in 2D its `Mesh2d`, once that has loaded and whenever it changes.
    pub fn drawn() -> Self {
        Self::of(Shape::Drawn)
    }

    /// One [tag](surefoot::Mesh::with_tag) for its whole surface, such as ice or gravel.
    pub fn with_tag(mut self, tag: u32) -> Self {
        self.tag = Some(tag);
        self
    }

    /// The layers that it is in, one bit each, for a [`Filter`](crate::Filter) to pick from; 1 by default.
    pub fn layers(mut self, layers: u32) -> Self {
        self.layers = layers;
        self
    }

    /// Makes it stop only those characters that come down on it.
    pub fn one_way(mut self) -> Self {
        self.one_way = true;
        self
    }

    /// Declares that it will move. Any other part becomes a moving one at its first move.
    pub fn moving(mut self) -> Self {
        self.moving = true;
        self
    }

    /// Makes it block nothing, and send [`Triggered`](crate::Triggered) for those who enter and leave.
    pub fn trigger(mut self) -> Self {
        self.trigger = true;
        self
    }

    /// Makes it a [carrier](surefoot::Part::carrier): a trigger that takes along the top-down and free bodies inside it.
    pub fn carrier(mut self) -> Self {
        self.carrier = true;
        self
    }

    /// Makes its surface move while it stays put, as a belt's does: lengths per second, along its own axes.
    pub fn surface_velocity(mut self, velocity: impl Into<V>) -> Self {
        self.surface_velocity = velocity.into();
        self
    }

    /// The library's part with these settings.
    pub(crate) fn define(&self, mut mesh: Mesh<V>) -> surefoot::Part<V> {
        if let Some(tag) = self.tag {
            mesh = mesh.with_tag(tag);
        }
        let mut part = surefoot::Part::new(mesh)
            .layers(self.layers)
            .surface_velocity(self.surface_velocity);
        if self.carrier {
            part = part.carrier();
        }
        if self.one_way {
            part = part.one_way();
        }
        if self.moving {
            part = part.moving();
        }
        if self.trigger {
            part = part.trigger();
        }
        part
    }
}

impl<V: Dimension> From<Mesh<V>> for Part<V> {
    fn from(mesh: Mesh<V>) -> Self {
        Self::of(Shape::Built(Ok(mesh)))
    }
}

impl<V: Dimension> From<&bevy_mesh::Mesh> for Part<V> {
    fn from(mesh: &bevy_mesh::Mesh) -> Self {
        Self::of(Shape::Built(meshes::convert(mesh)))
    }
}

/// The part appears once the asset has loaded, and changes with it.
impl<V: Dimension> From<Handle<bevy_mesh::Mesh>> for Part<V> {
    fn from(handle: Handle<bevy_mesh::Mesh>) -> Self {
        Self::of(Shape::Asset(handle))
    }
}

macro_rules! primitives {
    ($($V:ty: $Primitive:ty, |$it:ident| $mesh:expr;)+) => {$(
        impl From<$Primitive> for Part<$V> {
            fn from($it: $Primitive) -> Self {
                Self::of(Shape::Built($mesh.map_err(|error| error.to_string())))
            }
        }
    )+};
}

primitives! {
    Vec3: Cuboid, |it| Mesh::cuboid(it.size());
    Vec3: Sphere, |it| Mesh::sphere(it.radius, SIDES);
    Vec3: Capsule3d, |it| Mesh::capsule(it.radius, 2.0 * (it.half_length + it.radius), SIDES);
    Vec3: Cylinder, |it| Mesh::cylinder(it.radius, 2.0 * it.half_height, SIDES);
    Vec2: Rectangle, |it| Mesh2::rectangle(it.size());
    Vec2: Circle, |it| Mesh2::circle(it.radius, SIDES);
    Vec2: Capsule2d, |it| Mesh2::polygon(&capsule_corners(it));
    Vec2: Triangle2d, |it| Mesh2::polygon(&it.vertices);
    Vec2: Segment2d, |it| Mesh2::polyline(&it.vertices);
}

fn capsule_corners(capsule: Capsule2d) -> Vec<Vec2> {
    let top = (0..=SIDES / 2).map(|k| {
        let outward = meshes::direction(k as f32);
        outward * capsule.radius + Vec2::Y * capsule.half_length
    });
    top.clone().chain(top.map(|corner| -corner)).collect()
}

/// Gives a [drawn](Part::drawn) part to every mesh on or below its entity, such as a glTF scene, now and
/// when more appear. Meshes that have a part already, or belong to a character, are left alone.
/// Until its first mesh is there, the level [is loading](Level::is_loading).
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct MeshParts<V: Dimension>(Part<V>);

impl<V: Dimension> MeshParts<V> {
    /// With another part to copy, such as a [drawn](Part::drawn) one with a tag or other layers.
    pub fn new(part: Part<V>) -> Self {
        Self(part)
    }
}

impl<V: Dimension> Default for MeshParts<V> {
    fn default() -> Self {
        Self(Part::drawn())
    }
}

type Bare<V, Drawn> = (With<Drawn>, Without<Part<V>>);
type Arrived<V, Drawn> = Or<(Added<MeshParts<V>>, Added<Drawn>, Changed<ChildOf>)>;

pub(crate) fn give_meshes_parts<V: Dimension>(
    mut commands: Commands,
    arrived: All<Entity, Arrived<V, V::Drawn>>,
    bare: All<(), Bare<V, V::Drawn>>,
    scenes: All<&MeshParts<V>>,
    characters: All<(), With<Character<V>>>,
    family: Family,
) {
    if scenes.is_empty() {
        return;
    }
    let meshes = arrived
        .iter()
        .flat_map(|top| family.down_from(top))
        .filter(|&entity| bare.contains(entity));
    for mesh in meshes.collect::<std::collections::BTreeSet<_>>() {
        let scene = family
            .up_from(mesh)
            .take_while(|&entity| !characters.contains(entity))
            .find_map(|entity| scenes.get(entity).ok());
        if let Some(MeshParts(part)) = scene {
            commands.entity(mesh).try_insert(part.clone());
        }
    }
}

/// A scene has no children until it has loaded. One that loses its meshes later is not waited for again.
pub(crate) fn note_empty_scenes<V: Dimension>(
    mut level: ResMut<Level<V>>,
    added: All<Entity, Added<MeshParts<V>>>,
    scenes: All<(), With<MeshParts<V>>>,
    meshes: All<(), With<V::Drawn>>,
    family: Family,
) {
    level.empty_scenes.extend(&added);
    level.empty_scenes.retain(|&scene| {
        scenes.contains(scene)
            && !family
                .down_from(scene)
                .any(|entity| meshes.contains(entity))
    });
}
