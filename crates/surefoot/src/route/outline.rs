//! A map without its tiles, for a snapshot's bytes, and making the same map from that again.
//!
//! A tile follows from the scenery that it was baked in. So it is enough to say which parts stood where, for the
//! tiles in use and for those under way, and how far the baking had come.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::atlas::Atlas;
use super::graph::Graph;
use super::plan::TileKey;
use super::scenery::Scenery;
use super::{Budget, bake};
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::world::{Geometry, Placed, Pose};
use crate::{Error, SIMULATION_VERSION};

/// A part of the scenery: its identity, and its pose unless it is fixed where it was added.
pub(crate) type Standing = (u64, Option<Pose>);

/// Enough to make another map of the same [kind](Atlas::kind) into the same map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub simulation_version: u32,
    pub stamp: u64,
    pub budget: Budget,
    pub work_left: i64,
    /// Of the links that have not been removed.
    pub switches: Vec<bool>,
    pub starts: Vec<Vec3>,
    /// The tiles in use, those that wait for the rest, and those still to bake.
    pub tiles: Vec<TileKey>,
    pub done: Vec<TileKey>,
    pub due: Vec<TileKey>,
    /// The one of these that is begun, and the stages behind it.
    pub unfinished: Option<(TileKey, u8)>,
    pub scenery: Vec<Standing>,
    /// By key, what the tiles in use have in its place.
    pub former: Vec<(u64, Option<Standing>)>,
    /// The hashes of the fixed parts at the last look, by key, where [`plainly_fixed`] is wrong.
    pub fixed: Vec<(u64, Option<u64>)>,
    /// Each moving part's key and hash at the last look, and whether it was in motion.
    pub moving: Vec<(u64, u64, bool)>,
    pub stale: Vec<(u64, bool)>,
    pub lifts: Vec<Option<Pose>>,
    /// The [history](Atlas::history) at which it was noted. It is not saved.
    noted_at: Option<u64>,
}

fn standing(part: &Placed) -> Standing {
    let is_home = part.home.is_some_and(|(home, _)| home == part.pose);
    (part.identity(), (!is_home).then_some(part.pose))
}

/// The keys and hashes of the fixed parts, if each is just as its copy.
fn plainly_fixed(scenery: &Scenery) -> BTreeMap<u64, u64> {
    let copies = scenery.world.parts();
    let fixed = copies.filter(|part| !scenery.moving.contains_key(&part.key));
    fixed.map(|part| (part.key, part.hash())).collect()
}

fn refill<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    list.clear();
    list.extend(items);
}

/// The scenery's copy of one of the parts, which are by identity.
fn copy_of(parts: &BTreeMap<u64, &Placed>, (identity, pose): Standing) -> Result<Placed, Error> {
    let found = parts.get(&identity).and_then(|part| {
        let pose = pose.or(part.home.map(|(home, _)| home))?;
        Some((part, pose))
    });
    let (part, pose) = found.ok_or_else(|| {
        Error::invalid(
            "it is of a map that still had a part which is in neither this world nor this map; \
             bake the map before that part is removed, or use `World::set_enabled`",
        )
    })?;
    Ok(Placed {
        layers: part.parked_layers.unwrap_or(part.layers),
        parked_layers: None,
        ..part.with_pose(pose)?.held_still()
    })
}

impl Atlas {
    pub fn note_outline(&self, history: u64, outline: &mut Outline) {
        let scenery = &self.scenery;
        outline.work_left = self.work_left;
        refill(
            &mut outline.switches,
            self.links.switches.iter().flatten().copied(),
        );
        refill(&mut outline.moving, scenery.moving_parts());
        refill(&mut outline.lifts, scenery.lifts.values().copied());
        if outline.noted_at.replace(history) == Some(history) {
            return;
        }
        outline.simulation_version = SIMULATION_VERSION;
        (outline.stamp, outline.budget) = (self.stamp, self.budget);
        outline.starts.clone_from(&self.settings.starts);
        refill(&mut outline.tiles, self.graph.by_key.keys().copied());
        refill(&mut outline.done, self.done.iter().map(|tile| tile.key));
        refill(&mut outline.due, self.due.iter().copied());
        outline.unfinished = self.unfinished.as_ref().map(|tile| tile.progress());
        refill(&mut outline.scenery, scenery.world.parts().map(standing));
        let former = scenery.former.iter().filter(|_| !self.due.is_empty());
        let former = former.map(|(key, part)| (*key, part.as_ref().map(standing)));
        refill(&mut outline.former, former);
        refill(
            &mut outline.stale,
            scenery
                .stale
                .iter()
                .map(|(&key, &is_still)| (key, is_still)),
        );
        let mut plain = plainly_fixed(scenery);
        let odd = scenery
            .fixed
            .iter()
            .filter(|&(key, &hash)| plain.remove(key) != Some(hash));
        refill(
            &mut outline.fixed,
            odd.map(|(&key, &hash)| (key, Some(hash))),
        );
        outline
            .fixed
            .extend(plain.into_keys().map(|key| (key, None)));
    }

    /// The map that was noted, from its own parts and the world's. It bakes only what differs.
    pub fn rebuilt(&self, outline: &Outline, world: Option<&Geometry>) -> Result<Self, Error> {
        let own = &self.scenery;
        let parts = own.former.iter().flat_map(|(_, part)| part);
        let parts = parts
            .chain(own.world.parts())
            .chain(world.into_iter().flat_map(Geometry::parts));
        let parts = parts.map(|part| (part.identity(), part)).collect();
        let copy = |standing| copy_of(&parts, standing);
        let mut copies = BTreeMap::new();
        for &standing in &outline.scenery {
            let part = copy(standing)?;
            copies.insert(part.key, part);
        }
        let (mut former, mut before) = (Vec::new(), copies.clone());
        for &(key, standing) in &outline.former {
            let part = standing.map(copy).transpose()?;
            before.remove(&key);
            before.extend(part.clone().map(|part| (part.key, part)));
            former.push((key, part));
        }

        let mut new = self.clone();
        new.spare_outline = Outline::default();
        let switches = new.links.switches.iter_mut().flatten();
        switches
            .zip(&outline.switches)
            .for_each(|(own, &saved)| *own = saved);
        new.settings.starts.clone_from(&outline.starts);
        new.take_tiles(&outline.tiles, before);
        // After an upgrade the run goes on by today's rules.
        if new.stamp != outline.stamp && outline.simulation_version == SIMULATION_VERSION {
            return Err(Error::invalid(
                "it is of a map that bakes to other tiles here",
            ));
        }
        new.scenery.show(copies);
        new.scenery.former = former;
        new.take_baking(outline);
        new.take_looks(outline);
        Ok(new)
    }

    /// Has just these tiles, as they are among these parts.
    fn take_tiles(&mut self, keys: &[TileKey], parts: BTreeMap<u64, Placed>) {
        self.due.extend(self.done.drain(..).map(|tile| tile.key));
        for bounds in self.scenery.show(parts) {
            self.mark_baked(bounds);
        }
        let (mut tiles, mut missing) = (Vec::new(), Vec::new());
        for key in keys {
            match self.graph.find(*key).filter(|_| !self.due.contains(key)) {
                Some((_, slot)) => tiles.push(slot.tile.clone()),
                None => missing.push(*key),
            }
        }
        if missing.is_empty() && tiles.len() == self.graph.slots.len() {
            return self.connect([]);
        }
        tiles.extend(self.bake(&missing));
        self.graph = Graph::default();
        tiles.into_iter().for_each(|tile| self.graph.insert(tile));
        self.connect(keys.iter().copied());
    }

    fn take_baking(&mut self, outline: &Outline) {
        (self.budget, self.work_left) = (outline.budget, outline.work_left);
        self.done = self.bake(&outline.done);
        self.due = outline.due.iter().copied().collect();
        let abilities = self.settings.abilities.clone();
        self.unfinished = outline.unfinished.and_then(|(key, stages)| {
            let mut tile = bake::Unfinished::new(key);
            let is_begun =
                (0..stages).all(|_| tile.advance(&mut self.walker(), &abilities).is_none());
            is_begun.then(|| Arc::new(tile))
        });
    }

    fn take_looks(&mut self, outline: &Outline) {
        let (scenery, moving) = (&mut self.scenery, outline.moving.iter());
        scenery.moving = moving.clone().map(|&(key, hash, _)| (key, hash)).collect();
        scenery.in_motion = moving.filter(|part| part.2).map(|part| part.0).collect();
        scenery.stale = outline.stale.iter().copied().collect();
        for (own, saved) in scenery.lifts.values_mut().zip(&outline.lifts) {
            *own = *saved;
        }
        scenery.fixed = plainly_fixed(scenery);
        for &(key, hash) in &outline.fixed {
            scenery.fixed.remove(&key);
            scenery.fixed.extend(hash.map(|hash| (key, hash)));
        }
        // No world has this stamp, so the next look is a whole one.
        let hashes = scenery.fixed.values().copied();
        scenery.stamp = Some(hashes.fold(Hasher::new().word(1), Hasher::word).finish());
    }
}
