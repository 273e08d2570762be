//! The library's world, and which entity each of its parts is.

use std::collections::{BTreeMap, BTreeSet};

use bevy_asset::AssetId;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use surefoot::{Capsule, Filter, PartId, Poses, Triggers, World};

use crate::dimension::Dimension;
use crate::placement::Stretch;

/// All [parts](crate::generic::Part) as they were at the last tick, and queries that name their
/// entities. The queries are those of [`surefoot::World`], and do not see characters.
#[derive(Resource)]
pub struct Level<V: Dimension> {
    pub(crate) world: World<V>,
    pub(crate) records: EntityHashMap<Record>,
    pub(crate) owners: BTreeMap<PartId, Entity>,
    /// The keys of the parts removed since the last step, whose exits are still to be told.
    pub(crate) departed: BTreeMap<u64, Entity>,
    /// The entities whose assets have not come yet.
    pub(crate) waiting: BTreeSet<Entity>,
    /// The entities with `MeshParts` whose first mesh has not come yet.
    pub(crate) empty_scenes: BTreeSet<Entity>,
    /// A physics engine has colliders yet to make.
    pub(crate) awaits_colliders: bool,
    pub(crate) is_parallel: bool,
    /// Poses that were restored before the parts had come.
    pub(crate) early_poses: Option<Poses<V>>,
    pub(crate) triggers: Triggers<V>,
    /// The ids and entities of the last step's characters, sorted.
    pub(crate) crowd: Vec<(u64, Entity)>,
}

/// What an entity's part was made from.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub part: PartId,
    pub id: Option<u64>,
    pub asset: Option<AssetId<bevy_mesh::Mesh>>,
    pub stretch: Stretch,
    /// It has to be made again, whatever the above say.
    pub outdated: bool,
}

/// Where a query met the level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<V: Dimension> {
    /// The part's entity; `None` for a part added through [`Level::world_mut`].
    pub entity: Option<Entity>,
    /// How far the ray or shape went, or how far away the nearest point is: a length, 0 or more.
    pub distance: f32,
    /// The point of the surface that was touched.
    pub point: V::Bevy,
    /// A unit vector from the surface toward the ray, shape or point.
    pub normal: V::Bevy,
    /// The triangle's or segment's place in its mesh.
    pub piece: u32,
    /// The surface's tag.
    pub tag: u32,
}

impl<V: Dimension> Level<V> {
    pub(crate) fn new() -> Self {
        Self {
            world: World::new(),
            records: EntityHashMap::default(),
            owners: BTreeMap::new(),
            departed: BTreeMap::new(),
            waiting: BTreeSet::new(),
            empty_scenes: BTreeSet::new(),
            awaits_colliders: false,
            is_parallel: false,
            early_poses: None,
            triggers: Triggers::new(),
            crowd: Vec::new(),
        }
    }

    /// The library's world, for its other queries and for whatever takes one.
    pub fn world(&self) -> &World<V> {
        &self.world
    }

    /// The same, to add parts that need no entities, such as those of a [`surefoot::TileGrid`].
    /// Leave the parts of entities alone.
    pub fn world_mut(&mut self) -> &mut World<V> {
        &mut self.world
    }

    /// The entity of a part that the library names, as in a report or a bump.
    pub fn entity(&self, part: PartId) -> Option<Entity> {
        self.owners.get(&part).copied()
    }

    /// An entity's part, as for [`Filter::ignoring`]. It gets a new one when its shape or scale changes.
    pub fn part(&self, entity: Entity) -> Option<PartId> {
        self.records.get(&entity).map(|record| record.part)
    }

    /// The character that a [`Bump::character`](surefoot::Bump::character) of the last step names.
    pub fn character(&self, index: usize) -> Option<Entity> {
        self.crowd.get(index).map(|&(_, entity)| entity)
    }

    /// Whether some part still waits for its mesh to load, or some [`MeshParts`](crate::generic::MeshParts)
    /// has had no mesh on or below it yet. One whose scene fails to load waits until it is removed.
    /// With Avian, it also waits for each `ColliderConstructor` and `ColliderConstructorHierarchy`.
    pub fn is_loading(&self) -> bool {
        !self.waiting.is_empty() || !self.empty_scenes.is_empty() || self.awaits_colliders
    }

    /// Whether characters step on the threads of rayon's pool, with the same result to the bit. Off by default.
    #[cfg(feature = "rayon")]
    pub fn set_parallel(&mut self, parallel: bool) {
        self.is_parallel = parallel;
    }

    /// The triggers that a character was in at the last step.
    pub fn triggers_around(&self, character: Entity) -> impl Iterator<Item = Entity> {
        let member = self.crowd.iter().find(|member| member.1 == character);
        let keys = member
            .into_iter()
            .flat_map(|&(id, _)| self.triggers.around(id));
        keys.filter_map(|key| self.entity(self.world.find(key)?))
    }

    /// Whether no surface lies between two points.
    pub fn is_clear(&self, from: impl Into<V>, to: impl Into<V>, filter: Filter) -> bool {
        self.world.is_clear(from, to, filter)
    }

    /// The first surface along a ray, at most `max_distance` away. `direction` may have any length.
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        direction: impl Into<V>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        self.cast_capsule(Capsule::ball(origin, 0.0), direction, max_distance, filter)
    }

    /// The first surface that a capsule or [ball](Capsule::ball) meets when it moves up to `max_distance`.
    pub fn cast_capsule(
        &self,
        capsule: Capsule<V>,
        direction: impl Into<V>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        let world = &self.world;
        self.named(world.cast_capsule(capsule, direction, max_distance, filter))
    }

    /// The nearest point of any surface, at most `max_distance` away.
    pub fn nearest_point(
        &self,
        point: impl Into<V>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        self.named(self.world.nearest_point(point, max_distance, filter))
    }

    fn named(&self, hit: Option<surefoot::Hit<V>>) -> Option<Hit<V>> {
        hit.map(|hit| Hit {
            entity: self.entity(hit.part),
            distance: hit.distance,
            point: hit.point.into(),
            normal: hit.normal.into(),
            piece: hit.piece,
            tag: hit.tag,
        })
    }

    /// Takes an entity's part out, and gives the key that it had.
    pub(crate) fn remove(&mut self, entity: Entity) -> Option<u64> {
        let part = self.records.remove(&entity)?.part;
        self.owners.remove(&part);
        let key = self.world.key(part)?;
        self.departed.insert(key, entity);
        self.world.remove(part).ok().map(|()| key)
    }
}
