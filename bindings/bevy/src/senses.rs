//! Who sees whom.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use surefoot::sight::{self, Awareness};
use surefoot::{Sight, Vec3};

use crate::complaints::Complaints;
use crate::dimension::Dimension;
use crate::family::All;
use crate::ids::{self, Listed, StableId};
use crate::level::Level;
use crate::messages::Sighting;
use crate::placement::{Hierarchy, Placement};

/// One who looks for [`Target`]s. It turns with its entity.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
#[must_use]
pub struct Viewer<V: Dimension> {
    /// Its zones, and how fast it notices and forgets.
    pub sight: Sight,
    /// Where it looks from, in the entity's own space; the origin by default.
    pub eye: V::Bevy,
    /// Which way it looks, in the entity's own space; by default -z, or in 2D +x.
    pub facing: V::Bevy,
    /// The teams that it looks for, one bit each; all by default.
    pub watching: u32,
}

impl<V: Dimension> Viewer<V> {
    /// A viewer with this sight.
    pub fn new(sight: Sight) -> Self {
        Self {
            sight,
            eye: V::Bevy::default(),
            facing: V::FORWARD.into(),
            watching: u32::MAX,
        }
    }

    /// Sets [`eye`](field@Self::eye).
    pub fn eye(mut self, eye: impl Into<V>) -> Self {
        self.eye = eye.into().into();
        self
    }

    /// Sets [`facing`](field@Self::facing).
    pub fn facing(mut self, facing: impl Into<V>) -> Self {
        self.facing = facing.into().into();
        self
    }

    /// Sets [`watching`](field@Self::watching).
    pub fn watching(mut self, teams: u32) -> Self {
        self.watching = teams;
        self
    }
}

impl<V: Dimension> Default for Viewer<V> {
    fn default() -> Self {
        Self::new(Sight::default())
    }
}

/// One who may be seen by [`Viewer`]s.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
#[must_use]
pub struct Target<V: Dimension> {
    /// The points to look at, in the entity's own space. With none, its origin is looked at.
    pub points: Vec<V::Bevy>,
    /// The teams that it is in, one bit each; 1 by default.
    pub teams: u32,
    /// A factor on how fast awareness of it grows, for light or crouching; 1 by default. At 0 it cannot be seen.
    pub factor: f32,
}

impl<V: Dimension> Default for Target<V> {
    fn default() -> Self {
        Self {
            points: Vec::new(),
            teams: 1,
            factor: 1.0,
        }
    }
}

impl<V: Dimension> Target<V> {
    /// Sets [`points`](field@Self::points).
    pub fn points(mut self, points: impl IntoIterator<Item = impl Into<V>>) -> Self {
        self.points = points.into_iter().map(|one| one.into().into()).collect();
        self
    }

    /// Sets [`teams`](field@Self::teams).
    pub fn teams(mut self, teams: u32) -> Self {
        self.teams = teams;
        self
    }

    /// Sets [`factor`](field@Self::factor).
    pub fn factor(mut self, factor: f32) -> Self {
        self.factor = factor;
        self
    }
}

/// What each [`Viewer`] knew of each [`Target`] at the last tick.
#[derive(Resource, Default)]
pub struct Senses<V: Dimension> {
    pub(crate) senses: sight::Senses<V>,
    /// Viewers, targets, and whoever else is still remembered.
    entities: BTreeMap<u64, Entity>,
    ids: EntityHashMap<u64>,
    pub(crate) noises: Vec<(Entity, Entity, V, f32)>,
}

impl<V: Dimension> Senses<V> {
    /// Tests at most this many lines a tick; `None`, the default, for no limit.
    /// See [`sight::Senses::set_budget`].
    pub fn set_budget(&mut self, lines: Option<usize>) {
        self.senses.set_budget(lines);
    }

    /// How many lines the last tick tested.
    pub fn lines_tested(&self) -> usize {
        self.senses.lines_tested()
    }

    /// Tells a viewer, at the next tick, of a noise that any entity made. `amount` is from 0 to 1.
    /// See [`Awareness::hear`].
    pub fn hear(&mut self, viewer: Entity, target: Entity, position: impl Into<V>, amount: f32) {
        self.noises.push((viewer, target, position.into(), amount));
    }

    /// What a viewer knows of a target, which may be nothing.
    pub fn awareness(&self, viewer: Entity, target: Entity) -> Awareness<V> {
        let ids = self.ids.get(&viewer).zip(self.ids.get(&target));
        ids.map(|(&viewer, &target)| self.senses.awareness(viewer, target))
            .unwrap_or_default()
    }

    /// The targets that a viewer knows anything of, in the order of their ids.
    pub fn known_to(&self, viewer: Entity) -> impl Iterator<Item = (Entity, Awareness<V>)> {
        let id = self.ids.get(&viewer).into_iter();
        id.flat_map(|&id| self.senses.known_to(id))
            .filter_map(|(id, awareness)| Some((*self.entities.get(&id)?, awareness)))
    }

    fn name(&mut self, id: u64, entity: Entity) {
        self.ids.insert(entity, id);
        self.entities.insert(id, entity);
    }

    /// Drops the names of those who have gone and are forgotten, once they are half of all.
    fn tidy<A, B>(&mut self, viewers: &[Listed<A>], targets: &[Listed<B>]) {
        if self.ids.len() <= 2 * (viewers.len() + targets.len()) {
            return;
        }
        let known = viewers.iter().flat_map(|one| self.senses.known_to(one.id));
        let mut kept: BTreeSet<_> = known.map(|(id, _)| id).collect();
        kept.extend(viewers.iter().map(|one| one.id));
        kept.extend(targets.iter().map(|one| one.id));
        self.entities.retain(|id, _| kept.contains(id));
        let entities = &self.entities;
        self.ids
            .retain(|entity, id| entities.get(id) == Some(entity));
    }
}

fn list_placed<'a, T: Component>(
    query: &'a Query<(Entity, Option<&StableId>, &T)>,
    hierarchy: &Hierarchy,
    complaints: &mut Complaints,
) -> Vec<Listed<(&'a T, Placement)>> {
    let list = ids::list(query, complaints);
    let place = |Listed { id, entity, item }| {
        let placement = Placement::of(entity, hierarchy)?.check();
        let complain = |cause| complaints.once(entity, "it neither sees nor is seen", cause);
        let item = (item, placement.map_err(complain).ok()?);
        Some(Listed { id, entity, item })
    };
    list.into_iter().filter_map(place).collect()
}

type Role<T> = (Entity, Option<&'static StableId>, &'static T);

pub(crate) fn look<V: Dimension>(
    mut senses: ResMut<Senses<V>>,
    (level, time): (Res<Level<V>>, Res<Time>),
    viewers: Query<Role<Viewer<V>>>,
    targets: Query<Role<Target<V>>>,
    (hierarchy, stable_ids): (Hierarchy, All<Option<&StableId>>),
    mut sightings: MessageWriter<Sighting>,
    mut complaints: ResMut<Complaints>,
) {
    let senses = &mut *senses;
    for (viewer, target, position, amount) in std::mem::take(&mut senses.noises) {
        let id_of = |entity| match (stable_ids.get(entity), senses.ids.get(&entity)) {
            // It has been despawned since, and its `StableId` with it.
            (Err(_), Some(&known)) => known,
            (id, _) => ids::id_of(entity, id.ok().flatten()),
        };
        let (hearer, maker) = (id_of(viewer), id_of(target));
        senses.name(maker, target);
        senses.senses.hear(hearer, maker, position, amount);
    }
    let viewers = list_placed(&viewers, &hierarchy, &mut complaints);
    let targets = list_placed(&targets, &hierarchy, &mut complaints);
    viewers
        .iter()
        .for_each(|one| senses.name(one.id, one.entity));
    targets
        .iter()
        .for_each(|one| senses.name(one.id, one.entity));

    let lift = |local: V::Bevy| local.into().to_vec3();
    let eyes = viewers.iter().map(|one| {
        let (viewer, placement) = one.item;
        let [facing, up] = [lift(viewer.facing), Vec3::Y].map(|local| placement.vector(local));
        let eye = V::eye(placement.point(lift(viewer.eye)), facing, up);
        sight::Viewer::new(one.id, &viewer.sight, eye).watching(viewer.watching)
    });
    let offsets = targets.iter().flat_map(|one| {
        let (target, placement) = &one.item;
        let points = target.points.iter();
        points.map(|&point| V::from_vec3(placement.vector(lift(point))))
    });
    let offsets: Vec<_> = offsets.collect();
    let mut rest = offsets.as_slice();
    let bodies = targets.iter().map(|one| {
        let (target, placement) = one.item;
        sight::Target::new(one.id, V::from_vec3(placement.position))
            .points(rest.split_off(..target.points.len()).unwrap_or_default())
            .teams(target.teams)
            .factor(target.factor)
    });
    let (eyes, bodies): (Vec<_>, Vec<_>) = (eyes.collect(), bodies.collect());

    // It refuses only ids that are used twice, and the lists have none.
    let events = senses
        .senses
        .update(&level.world, &eyes, &bodies, time.delta_secs());
    sightings.write_batch(events.into_iter().flatten().filter_map(|event| {
        Some(Sighting {
            viewer: *senses.entities.get(&event.viewer)?,
            target: *senses.entities.get(&event.target)?,
            change: event.change,
        })
    }));
    senses.tidy(&viewers, &targets);
}
