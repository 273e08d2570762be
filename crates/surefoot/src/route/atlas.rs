//! All of a map, for either dimension, and keeping it up to date.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::graph::{Graph, around};
use super::groups::Groups;
use super::links::Links;
use super::locate::{End, Nearby};
use super::outline::Outline;
use super::plan::{Plan, TileKey, View};
use super::scenery::Scenery;
use super::scramble::Scramble;
use super::search::Search;
use super::settings::Settings;
use super::stride::Walker;
use super::tile::Tile;
use super::way::Waypoint;
use super::{Budget, bake};
use crate::character::Probe;
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::spatial::Aabb;
use crate::world::Geometry;
use crate::{Error, SIMULATION_VERSION};

pub(super) const MAX_TILES: usize = 1 << 14;
/// A tile's walks depend on nothing further than this many spacings outside it.
const HALO: f32 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct Atlas {
    pub settings: Settings,
    pub plan: Plan,
    pub scenery: Scenery,
    pub graph: Graph,
    pub(super) groups: Groups,
    pub links: Links,
    /// A hash of the tiles and the links.
    pub stamp: u64,
    /// The tiles that are still to bake, and those that are done. They all take effect at once, so that neighbours agree.
    pub(super) due: BTreeSet<TileKey>,
    pub(super) done: Vec<Arc<Tile>>,
    /// One of those that are due.
    pub(super) unfinished: Option<Arc<bake::Unfinished>>,
    pub(super) budget: Budget,
    /// What searches may still do in this tick.
    pub work_left: i64,
    /// All that searches have done, of which only the travellers' counts against that.
    pub work: i64,
    pub searches: u64,
    pub is_timed: bool,
    pub search_seconds: f64,
    pub(super) probe: Probe,
    pub(super) search: Search,
    pub(super) nearby: Vec<Nearby>,
    pub(super) scramble: Scramble,
    /// For travellers to compare routes in.
    pub spare_ways: [Vec<Waypoint>; 2],
    /// For snapshots to write from.
    pub spare_outline: Outline,
}

/// What is saved of a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stored {
    pub simulation_version: u32,
    /// Hashes.
    pub settings: u64,
    pub fixed: u64,
    pub moving: Vec<(u64, [Vec3; 2])>,
    pub tiles: Vec<Tile>,
}

impl Atlas {
    /// With no tiles.
    pub(super) fn new(settings: &Settings, world: &Geometry) -> Result<Self, Error> {
        let config = settings.config;
        let probe = Probe::new(config, settings.up, world.flat)?;
        settings.check()?;
        let view = match (config.top_down, world.flat) {
            (true, true) => View::Above,
            (false, true) => View::Side,
            (false, false) => View::Solid,
            (true, false) => {
                return Err(Error::invalid("a map for a top-down body needs a 2D world"));
            }
        };
        let mut settings = settings.clone();
        settings.region = settings
            .region
            .map(|region| Aabb::of([region.min, region.max]));
        if view == View::Above || config.gravity == 0.0 {
            (settings.abilities.jump, settings.abilities.drop) = (0.0, 0.0);
        }
        Ok(Self {
            plan: Plan::new(probe.axes(), view, config.radius),
            scenery: Scenery::new(world, config.filter),
            graph: Graph::default(),
            groups: Groups::default(),
            links: Links::default(),
            stamp: 0,
            due: BTreeSet::new(),
            done: Vec::new(),
            unfinished: None,
            budget: Budget::default(),
            work_left: i64::MAX,
            work: 0,
            searches: 0,
            is_timed: false,
            search_seconds: 0.0,
            search: Search::default(),
            nearby: Vec::new(),
            scramble: Scramble::default(),
            spare_ways: Default::default(),
            spare_outline: Outline::default(),
            settings,
            probe,
        })
    }

    pub(super) fn walker(&mut self) -> Walker<'_> {
        Walker {
            probe: &mut self.probe,
            world: &self.scenery.world,
            plan: &self.plan,
        }
    }

    pub(super) fn bake_all(&mut self) -> Result<(), Error> {
        if self.settings.starts.is_empty() {
            self.mark(self.scenery.world.solid_bounds())?;
        }
        self.finish()
    }

    /// Bakes all that is due, and all that this leads to.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.spread()?;
        self.finish_due()
    }

    fn finish_due(&mut self) -> Result<(), Error> {
        while !self.due.is_empty() {
            self.work(Budget::UNLIMITED.steps)?;
        }
        Ok(())
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.due.is_empty() && self.scenery.is_up_to_date()
    }

    pub(super) fn update(&mut self, world: &Geometry) -> Result<(), Error> {
        self.work_left = self.budget.cells.max(1).into();
        self.scenery.look(world);
        let is_gone = |key| self.scenery.lifts.get(&key) == Some(&None);
        if self.links.shut_lifts(is_gone) {
            self.connect([]);
        }
        self.catch_up(world)?;
        self.work(self.budget.steps)
    }

    /// The scenery holds still until the tiles that are due have been baked.
    pub(super) fn catch_up(&mut self, world: &Geometry) -> Result<(), Error> {
        let changed = if self.due.is_empty() {
            self.scenery.catch_up(world)
        } else {
            Vec::new()
        };
        let marked = changed
            .iter()
            .map(|&bounds| self.mark(bounds))
            .fold(Ok(()), Result::and);
        // With no tiles yet, nothing else would make the starts spread.
        if !changed.is_empty() && self.due.is_empty() {
            marked.and(self.spread())
        } else {
            marked
        }
    }

    fn work(&mut self, steps: u32) -> Result<(), Error> {
        if self.due.is_empty() {
            return Ok(());
        }
        if steps == Budget::UNLIMITED.steps {
            self.unfinished = None;
            let keys: Vec<_> = std::mem::take(&mut self.due).into_iter().collect();
            let baked = self.bake(&keys);
            self.done.extend(baked);
        } else {
            let end = self.probe.steps + u64::from(steps.max(1));
            while self.probe.steps < end && self.bake_a_stage().is_some() {}
        }
        if self.due.is_empty() {
            self.commit()
        } else {
            Ok(())
        }
    }

    /// `None` if no tile is due.
    fn bake_a_stage(&mut self) -> Option<()> {
        let first = *self.due.first()?;
        let start = || Arc::new(bake::Unfinished::new(first));
        let unfinished = Arc::make_mut(self.unfinished.get_or_insert_with(start));
        let mut walker = Walker {
            probe: &mut self.probe,
            world: &self.scenery.world,
            plan: &self.plan,
        };
        if let Some(tile) = unfinished.advance(&mut walker, &self.settings.abilities) {
            self.unfinished = None;
            self.due.remove(&tile.key);
            self.done.push(Arc::new(tile));
        }
        Some(())
    }

    pub(super) fn bake(&mut self, keys: &[TileKey]) -> Vec<Arc<Tile>> {
        let (world, plan, abilities) = (&self.scenery.world, &self.plan, &self.settings.abilities);
        let bake = |probe: &mut Probe, &key: &TileKey| {
            Arc::new(bake::bake(
                &mut Walker { probe, world, plan },
                abilities,
                key,
            ))
        };
        if self.settings.is_parallel {
            #[cfg(feature = "rayon")]
            {
                use rayon::prelude::*;
                return keys.par_iter().map_with(self.probe.clone(), bake).collect();
            }
        }
        keys.iter().map(|key| bake(&mut self.probe, key)).collect()
    }

    fn commit(&mut self) -> Result<(), Error> {
        self.scenery.former.clear();
        let mut changed = BTreeSet::new();
        for tile in std::mem::take(&mut self.done) {
            if self
                .graph
                .find(tile.key)
                .is_none_or(|(_, old)| old.tile != tile)
            {
                changed.extend(around(tile.key));
                self.graph.insert(tile);
            }
        }
        let far = self
            .links
            .passages()
            .filter(|([_, to], _)| changed.contains(&self.plan.tile_at(*to)));
        let far: Vec<_> = far
            .flat_map(|([from, _], _)| around(self.plan.tile_at(from)))
            .collect();
        self.connect(changed.into_iter().chain(far));
        self.spread()
    }

    pub(super) fn connect(&mut self, keys: impl IntoIterator<Item = TileKey>) {
        for key in keys {
            self.graph.connect(key, &self.plan, &self.links);
        }
        self.groups = Groups::new(&self.graph, |link| self.links.is_open(link));
        let of_tile = |slot: &Arc<super::graph::Slot>| {
            let [x, z] = slot.tile.key.map(|number| number as u64);
            Hasher::new().word(x).word(z).word(slot.hash).finish()
        };
        self.stamp = self
            .graph
            .slots
            .iter()
            .map(of_tile)
            .fold(self.links.hash(), u64::wrapping_add);
    }

    /// The first and the last key of the tiles that may be baked; `None` if there are none.
    fn extent(&self) -> Option<[TileKey; 2]> {
        let (plan, level) = (&self.plan, self.scenery.world.solid_bounds());
        let mut bounds = if level.is_empty() {
            level
        } else {
            plan.box_of(level)
        };
        if plan.view == View::Above {
            // There the ground goes on for ever.
            let region = self
                .settings
                .region
                .iter()
                .flat_map(|region| [region.min, region.max]);
            bounds = bounds.union(Aabb::of(
                self.settings
                    .starts
                    .iter()
                    .copied()
                    .chain(region)
                    .map(|point| plan.of(point)),
            ));
        }
        bounds = bounds.grown(HALO * plan.spacing);
        if let Some(region) = self.settings.region {
            let region = plan.box_of(region);
            bounds = bounds.intersection(Aabb {
                min: Vec3 {
                    y: f32::MIN,
                    ..region.min
                },
                max: Vec3 {
                    y: f32::MAX,
                    ..region.max
                },
            });
        }
        let is_some = bounds.min.x <= bounds.max.x && bounds.min.z <= bounds.max.z;
        is_some.then(|| [bounds.min, bounds.max].map(|corner| plan.tile_at(corner)))
    }

    /// Makes the baked tiles due that a change within a box of the world may alter. Gives the first and the last key in its reach.
    pub(super) fn mark_baked(&mut self, changed: Aabb) -> [TileKey; 2] {
        let (plan, abilities) = (self.plan, &self.settings.abilities);
        let leap = if abilities.can_leap() {
            abilities.range(self.settings.config.gravity, &plan) + abilities.run_up()
        } else {
            0.0
        };
        let [mut first, mut last] = [[i32::MAX; 2], [i32::MIN; 2]];
        if !changed.is_empty() {
            let bounds = plan.box_of(changed).grown(HALO * plan.spacing + leap);
            [first, last] = [bounds.min, bounds.max].map(|corner| plan.tile_at(corner));
            let is_within = |key: &TileKey| (first[1]..=last[1]).contains(&key[1]);
            self.due.extend(
                self.graph
                    .by_key
                    .range(first..=last)
                    .map(|(&key, _)| key)
                    .filter(is_within),
            );
        }
        [first, last]
    }

    /// The same, with the tiles that it may add.
    fn mark(&mut self, changed: Aabb) -> Result<(), Error> {
        let [mut first, mut last] = self.mark_baked(changed);
        let Some([least, most]) = self.extent().filter(|_| self.settings.starts.is_empty()) else {
            return Ok(());
        };
        if self.plan.view == View::Above {
            [first, last] = [least, most];
        }
        self.add_ground([
            [0, 1].map(|k| first[k].max(least[k])),
            [0, 1].map(|k| last[k].min(most[k])),
        ])
    }

    fn add_ground(&mut self, [first, last]: [TileKey; 2]) -> Result<(), Error> {
        let mut new = Vec::new();
        self.find_new(first, last, &mut new);
        self.admit(new)
    }

    /// Finds the tiles between two keys that are not baked and may have ground, until they are too many.
    fn find_new(&self, first: TileKey, last: TileKey, new: &mut Vec<TileKey>) {
        let (plan, world) = (&self.plan, &self.scenery.world);
        if first[0] > last[0] || first[1] > last[1] || new.len() > MAX_TILES {
            return;
        }
        let level = plan.box_of(world.solid_bounds());
        let region = plan
            .box_of_tiles(first, last, [level.min.y, level.max.y])
            .grown(plan.spacing);
        if plan.view != View::Above
            && !self
                .probe
                .finds_pieces_in(world, &plan.box_in_world(region))
        {
            return;
        }
        if first == last {
            return new.extend((!self.graph.by_key.contains_key(&first)).then_some(first));
        }
        let axis = usize::from(last[1] - first[1] > last[0] - first[0]);
        let (mut end, mut start) = (last, first);
        end[axis] = first[axis] + (last[axis] - first[axis]) / 2;
        start[axis] = end[axis] + 1;
        self.find_new(first, end, new);
        self.find_new(start, last, new);
    }

    /// Makes the tiles due that the starts lead into.
    fn spread(&mut self) -> Result<(), Error> {
        self.spread_from(0)
    }

    /// Keeps the start only if it leads to new tiles, since every later change looks at each start.
    pub(super) fn reach_from(&mut self, start: Vec3) -> Result<(), Error> {
        let count = self.settings.starts.len();
        if count > 0 {
            self.finish_due()?;
            self.settings.starts.push(start);
            let spread = self.spread_from(count);
            if self.due.is_empty() {
                self.settings.starts.pop();
            }
            spread?;
        }
        self.finish_due()
    }

    /// The same for the starts from this one on.
    fn spread_from(&mut self, first_start: usize) -> Result<(), Error> {
        let Some([first, last]) = self.extent().filter(|_| !self.settings.starts.is_empty()) else {
            return Ok(());
        };
        let (mut new, mut groups) = (BTreeSet::new(), Vec::new());
        for index in first_start..self.settings.starts.len() {
            let start = self.plan.of(self.settings.starts[index]);
            new.extend(
                self.plan
                    .tiles_in(Aabb::of([start]).grown(self.plan.spacing)),
            );
            // One that starts in the air will come down.
            let below = self.scenery.world.ray_length(
                self.settings.starts[index],
                -self.settings.up,
                f32::INFINITY,
            );
            let spot = self
                .locate(start, End::Start)
                .or_else(|| self.locate(start - Vec3::Y * below?, End::Start));
            groups.extend(spot.map(|spot| self.groups.of(&self.graph, spot.node)));
        }
        let is_reached = self.groups.reached_from(groups);
        for (index, slot) in (0..).zip(&self.graph.slots) {
            let exits = slot
                .exits
                .iter()
                .filter(|exit| is_reached[self.groups.of_island(index, exit.0) as usize]);
            // A leap up to a tile is found in that tile.
            let neighbours = (0..slot.tile.islands).any(|island| {
                self.settings.abilities.jump > 0.0
                    && is_reached[self.groups.of_island(index, island) as usize]
            });
            new.extend(exits.map(|exit| exit.1));
            new.extend(around(slot.tile.key).filter(|_| neighbours));
        }
        let is_wanted = |key: &TileKey| {
            (0..2).all(|k| (first[k]..=last[k]).contains(&key[k]))
                && !self.graph.by_key.contains_key(key)
        };
        self.admit(new.into_iter().filter(is_wanted).collect())
    }

    fn admit(&mut self, new: Vec<TileKey>) -> Result<(), Error> {
        if self.graph.slots.len() + new.len() > MAX_TILES {
            let width = self.plan.tile_width();
            return Err(Error::too_large(format!(
                "the level has more than {MAX_TILES} tiles {width} wide, too many for one map: check that the body is in \
                 the level's unit, or bake a region with `Bake::within` or `Bake::reachable_from`"
            )));
        }
        self.due.extend(new);
        Ok(())
    }

    /// Bakes what is due first, so that the tiles are those of the scenery.
    pub(super) fn store(&self) -> Stored {
        let mut finished = (!self.due.is_empty()).then(|| self.clone());
        // A map that cannot grow any further is saved as far as it goes.
        let _ = finished.as_mut().map(Self::finish);
        let (graph, (fixed, moving)) = (
            &finished.as_ref().unwrap_or(self).graph,
            self.scenery.summary(),
        );
        Stored {
            simulation_version: SIMULATION_VERSION,
            settings: self.settings.hash(),
            fixed,
            moving: moving
                .into_iter()
                .map(|(hash, bounds)| (hash, [bounds.min, bounds.max]))
                .collect(),
            tiles: graph
                .by_key
                .values()
                .map(|&slot| Tile::clone(&graph.slots[slot as usize].tile))
                .collect(),
        }
    }

    pub(super) fn load(&mut self, stored: Stored) -> Result<(), Error> {
        let (fixed, moving) = self.scenery.summary();
        for (is_same, what) in [
            (stored.settings == self.settings.hash(), "for another body"),
            (stored.fixed == fixed, "in another level"),
        ] {
            if !is_same {
                return Err(Error::invalid(format!(
                    "cannot load a saved map: it was baked {what}"
                )));
            }
        }
        if stored.simulation_version != SIMULATION_VERSION {
            return self.bake_all();
        }
        self.done = stored.tiles.into_iter().map(Arc::new).collect();
        self.commit()?;
        // The saved map may be of a smaller region.
        if self.settings.starts.is_empty() {
            self.add_ground(self.extent().unwrap_or([[0; 2], [-1; 2]]))?;
        }
        let then: Vec<_> = stored
            .moving
            .into_iter()
            .map(|(hash, corners)| (hash, Aabb::of(corners)))
            .collect();
        for (these, those) in [(&then, &moving), (&moving, &then)] {
            let known: BTreeSet<_> = those.iter().map(|part| part.0).collect();
            these
                .iter()
                .filter(|part| !known.contains(&part.0))
                .try_for_each(|part| self.mark(part.1))?;
        }
        self.finish()
    }

    pub(super) fn heap_size(&self) -> usize {
        self.graph.heap_size() + self.groups.heap_size() + self.links.heap_size()
    }
}
