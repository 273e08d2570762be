//! Gives Avian's colliders parts. This file is compiled once for each dimension.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::SystemParam;

use super::engine::parry::shape::SharedShape;
use super::engine::prelude::*;
use super::{V, body, mesh_of};
use crate::SurefootSystems;
use crate::avian::{BodyOf, HALF_SPACE_REACH, NotMirrored};
use crate::character::Character;
use crate::family::{All, Family};
use crate::level::Level;
use crate::part::{Part, Shape};

/// Joins characters to Avian's world, as [the module](crate::avian) describes.
#[derive(Clone, Debug)]
pub struct AvianPlugin {
    schedule: InternedScheduleLabel,
}

impl AvianPlugin {
    /// For when Avian and the `SurefootPlugin` both run in another schedule than [`FixedPostUpdate`].
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        let schedule = schedule.intern();
        Self { schedule }
    }
}

impl Default for AvianPlugin {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

impl Plugin for AvianPlugin {
    fn build(&self, app: &mut App) {
        let before = (unmirror, mirror, note_constructors)
            .chain()
            .after(PhysicsSystems::Last)
            .before(SurefootSystems::Parts);
        let after = (body::push, body::follow, body::remove)
            .chain()
            .after(SurefootSystems::Walk);
        app.init_resource::<PhysicsLengthUnit>()
            .add_systems(self.schedule, (before, after));
    }
}

/// What the entity's part was made from.
#[derive(Component)]
struct Mirrored {
    shape: SharedShape,
    layers: u32,
    is_sensor: bool,
    moves: bool,
}

impl Mirrored {
    fn is_like(&self, other: &Self) -> bool {
        let settings = |it: &Self| (it.layers, it.is_sensor, it.moves);
        Arc::ptr_eq(&self.shape.0, &other.shape.0) && settings(self) == settings(other)
    }
}

type Excluded = (
    Without<ColliderDisabled>,
    Without<NotMirrored>,
    Without<BodyOf>,
);
type Source = (
    Entity,
    &'static Collider,
    &'static CollisionLayers,
    Has<Sensor>,
    Option<&'static ColliderOf>,
    Option<&'static Mirrored>,
    Option<&'static Part<V>>,
);

#[derive(SystemParam)]
struct Owners<'w, 's> {
    characters: All<'w, 's, (), With<Character<V>>>,
    family: Family<'w, 's>,
}

impl Owners<'_, '_> {
    /// Such a collider gets no part, or the character would bump into its own hit boxes.
    fn is_of_character(&self, entity: Entity) -> bool {
        self.family
            .up_from(entity)
            .any(|one| self.characters.contains(one))
    }
}

type Constructor = (
    Or<(
        With<ColliderConstructor>,
        With<ColliderConstructorHierarchy>,
    )>,
    Excluded,
);

/// Avian removes a constructor when it has made the colliders.
fn note_constructors(
    constructors: Query<Entity, Constructor>,
    owners: Owners,
    mut level: ResMut<Level<V>>,
) {
    level.awaits_colliders = constructors
        .iter()
        .any(|entity| !owners.is_of_character(entity));
}

fn mirror(
    mut commands: Commands,
    colliders: Query<Source, Excluded>,
    bodies: Query<&RigidBody>,
    owners: Owners,
    unit: Res<PhysicsLengthUnit>,
) {
    for (entity, collider, layers, is_sensor, of, old, part) in &colliders {
        if part.is_some_and(|part| !part.mirrored) {
            continue;
        }
        let body = of.and_then(|of| bodies.get(of.body).ok());
        let new = Mirrored {
            shape: collider.shape().clone(),
            layers: layers.memberships.0,
            is_sensor,
            moves: body.is_some_and(|body| !body.is_static()),
        };
        if part.is_some() && old.is_some_and(|old| old.is_like(&new)) {
            continue;
        }
        if owners.is_of_character(entity) {
            continue;
        }
        let mesh = mesh_of(&new.shape, HALF_SPACE_REACH * unit.0);
        let mut part = Part::of(Shape::Built(mesh)).layers(new.layers);
        part.mirrored = true;
        (part.trigger, part.moving) = (new.is_sensor, new.moves);
        commands.entity(entity).try_insert((part, new));
    }
}

fn unmirror(
    mut commands: Commands,
    mirrored: Query<(Entity, &Part<V>), With<Mirrored>>,
    wanted: Query<(), (With<Collider>, Excluded)>,
    owners: Owners,
) {
    for (entity, part) in &mirrored {
        if part.mirrored && (!wanted.contains(entity) || owners.is_of_character(entity)) {
            commands.entity(entity).try_remove::<(Part<V>, Mirrored)>();
        }
    }
}
