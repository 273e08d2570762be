//! The parts that stand still, copied into a world of their own. A part counts again once it has come to rest.

use std::collections::{BTreeMap, BTreeSet};

use crate::hash::Hasher;
use crate::math::Vec3;
use crate::spatial::Aabb;
use crate::world::{Filter, Geometry, Placed, Pose};

#[derive(Clone, Debug)]
pub(crate) struct Scenery {
    pub world: Geometry,
    filter: Filter,
    /// The stamp of the real world's fixed parts, and their hashes by key, at the last look.
    pub(super) stamp: Option<u64>,
    pub(super) fixed: BTreeMap<u64, u64>,
    /// The same for its moving parts.
    pub(super) moving: BTreeMap<u64, u64>,
    /// The keys whose copies are out of date, and whether those parts stand still.
    pub(super) stale: BTreeMap<u64, bool>,
    pub(super) in_motion: BTreeSet<u64>,
    /// By key, the copies that the last catching up replaced, for as long as tiles that were baked among them are in use.
    pub(super) former: Vec<(u64, Option<Placed>)>,
    /// The parts that are never scenery, and where they were at the last look.
    pub lifts: BTreeMap<u64, Option<Pose>>,
}

impl Scenery {
    pub(super) fn new(world: &Geometry, filter: Filter) -> Self {
        let mut scenery = Self {
            world: Geometry::new(world.flat),
            filter,
            stamp: None,
            fixed: BTreeMap::new(),
            moving: BTreeMap::new(),
            stale: BTreeMap::new(),
            in_motion: BTreeSet::new(),
            former: Vec::new(),
            lifts: BTreeMap::new(),
        };
        scenery.look(world);
        scenery.catch_up(world);
        scenery.former = Vec::new();
        scenery
    }

    /// Notes what has changed in the real world.
    pub(super) fn look(&mut self, world: &Geometry) {
        if self.stamp.replace(world.changes.stamp()) != Some(world.changes.stamp()) {
            let is_fixed =
                |part: &&Placed| !(part.moving || part.trigger) && self.filter.admits(part);
            let now: BTreeMap<_, _> = world
                .parts()
                .filter(is_fixed)
                .map(|part| (part.key, part.hash()))
                .collect();
            let differs = |key: &&u64| now.get(key) != self.fixed.get(key);
            self.stale.extend(
                now.keys()
                    .chain(self.fixed.keys())
                    .filter(differs)
                    .map(|&key| (key, true)),
            );
            self.fixed = now;
        }
        let (moving, stale, in_motion) = (&mut self.moving, &mut self.stale, &mut self.in_motion);
        moving.retain(|&key, _| {
            let is_there = world
                .find(key)
                .is_some_and(|part| part.moving && !part.trigger && part.is_enabled());
            if !is_there {
                in_motion.remove(&key);
                stale.insert(key, true);
            }
            is_there
        });
        let everywhere = Aabb::around(Vec3::ZERO, Vec3::splat(f32::MAX));
        world.visit(&world.moving, &everywhere, &self.filter, |part| {
            let before = moving.insert(part.key, part.hash());
            let is_still = before.is_none_or(|hash| hash == part.hash());
            let has_changed = if is_still {
                in_motion.remove(&part.key)
            } else {
                in_motion.insert(part.key)
            };
            if has_changed || before.is_none() {
                stale.insert(part.key, is_still);
            }
        });
        for (&key, pose) in &mut self.lifts {
            *pose = world.find(key).map(|part| part.pose);
        }
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.stale.is_empty()
    }

    /// Each moving part's key and hash at the last look, and whether it was in motion.
    pub(super) fn moving_parts(&self) -> impl Iterator<Item = (u64, u64, bool)> {
        self.moving
            .iter()
            .map(|(key, &hash)| (*key, hash, self.in_motion.contains(key)))
    }

    /// Has just these copies, by key, and gives the boxes where that changed something.
    pub(super) fn show(&mut self, parts: BTreeMap<u64, Placed>) -> Vec<Aabb> {
        let keys = self.world.parts().map(|part| part.key);
        let gone: Vec<_> = keys
            .filter(|key| !parts.contains_key(key))
            .map(|key| (key, None))
            .collect();
        let mut changed = Vec::new();
        for (key, part) in gone
            .into_iter()
            .chain(parts.into_iter().map(|(key, part)| (key, Some(part))))
        {
            self.put(key, part, &mut changed);
        }
        changed
    }

    fn put(&mut self, key: u64, new: Option<Placed>, changed: &mut Vec<Aabb>) {
        let old = self.world.find(key);
        if old.map(Placed::hash) != new.as_ref().map(Placed::hash) {
            changed.extend(old.into_iter().chain(&new).map(|part| part.bounds));
            self.former.push((key, old.cloned()));
            self.world.put(key, new);
        }
    }

    /// A hash of all that has happened to it, but for where the moving parts were at the last look.
    pub(super) fn history(&self) -> u64 {
        let stale = self
            .stale
            .iter()
            .flat_map(|(&key, &is_still)| [key, is_still.into()]);
        let moving = self
            .moving_parts()
            .flat_map(|(key, _, is_in_motion)| [key, is_in_motion.into()]);
        [
            self.world.changes.stamp(),
            self.stamp.unwrap_or(0),
            self.stale.len() as u64,
        ]
        .into_iter()
        .chain(stale)
        .chain(moving)
        .fold(Hasher::new(), Hasher::word)
        .finish()
    }

    pub(super) fn add_lift(&mut self, part: &Placed) {
        self.lifts.insert(part.key, Some(part.pose));
        self.stale.insert(part.key, false);
    }

    pub(super) fn remove_lift(&mut self, key: u64) {
        self.lifts.remove(&key);
        self.stale.insert(key, !self.in_motion.contains(&key));
    }

    /// Brings the copies up to date with the world that it has just looked at, and gives the boxes where they changed.
    pub(super) fn catch_up(&mut self, world: &Geometry) -> Vec<Aabb> {
        self.former.clear();
        let mut changed = Vec::new();
        while let Some((key, is_still)) = self.stale.pop_first() {
            let counts = |part: &&Placed| {
                is_still
                    && !part.trigger
                    && self.filter.admits(part)
                    && !self.lifts.contains_key(&key)
            };
            let new = world.find(key).filter(counts).map(Placed::held_still);
            self.put(key, new, &mut changed);
        }
        changed
    }

    /// A hash of the fixed parts, and the hash and the box of each moving one that is at rest.
    pub(super) fn summary(&self) -> (u64, Vec<(u64, Aabb)>) {
        let (mut fixed, mut moving) = (Hasher::new(), Vec::new());
        for part in self.world.parts() {
            if self.moving.contains_key(&part.key) {
                moving.push((part.hash(), part.bounds));
            } else {
                fixed = fixed.word(part.hash());
            }
        }
        (fixed.finish(), moving)
    }
}
