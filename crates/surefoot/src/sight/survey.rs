//! The phases of one update of the senses, and their buffers. Nothing here outlives the tick.

use std::ops::Range;

use super::look::View;
use super::senses::Ids;
use super::{Awareness, Event, SensesState, Target, Viewer};
use crate::math::scalar;
use crate::spatial::Grid;
use crate::spatial::lanes::best_level;
use crate::world::Geometry;
use crate::world::query::{self, in_bounds};
use crate::{Error, Vec3, Vector};

/// Widens the search for targets past the rounding of their distances.
const ROUNDING: f32 = 1.0 + 16.0 * f32::EPSILON;

/// The viewer at a place in the caller's list.
type Viewers<'a, 'b> = &'b dyn Fn(usize) -> Viewer<'a>;

#[derive(Clone, Debug)]
struct Listed {
    id: u64,
    position: Vec3,
    points: Range<usize>,
    teams: u32,
    factor: f32,
}

/// A viewer and a target that is in its view or in its mind.
#[derive(Clone, Debug)]
struct Pair {
    ids: Ids,
    viewer: usize,
    awareness: Awareness,
    position: Vec3,
    /// What each of the target's points counts for.
    weight: f32,
    lines: Range<usize>,
    has_turn: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// Ids, and places in the caller's list. Viewers, targets and pairs are sorted by id.
    viewers: Vec<(u64, usize)>,
    targets: Vec<Listed>,
    points: Vec<Vec3>,
    grid: Grid,
    near: Vec<u32>,
    pairs: Vec<Pair>,
    /// For each line: where it ends, the gain there, and whether it is clear.
    ends: Vec<Vec3>,
    gains: Vec<f32>,
    clear: Vec<bool>,
    /// Runs of lines that are due, each with its eye's cell and its viewer.
    fans: Vec<([i32; 3], usize, Range<usize>)>,
    events: Vec<Event>,
    pub lines_tested: usize,
}

impl Survey {
    pub fn list<V: Vector>(
        &mut self,
        viewers: &[Viewer<V>],
        targets: &[Target<V>],
    ) -> Result<(), Error> {
        self.viewers.clear();
        self.viewers
            .extend(viewers.iter().map(|viewer| viewer.id).zip(0..));
        self.targets.clear();
        self.points.clear();
        for target in targets {
            let first = self.points.len();
            self.points.extend(target.places());
            self.targets.push(Listed {
                id: target.id,
                position: target.position.to_vec3(),
                points: first..self.points.len(),
                teams: target.teams,
                factor: target.factor,
            });
        }
        sort_by_id(&mut self.viewers, "viewers", |viewer| viewer.0)?;
        sort_by_id(&mut self.targets, "targets", |target| target.id)
    }

    /// Fills the grid, and returns how far any point lies from its target's position.
    fn index_targets(&mut self, viewers: Viewers) -> f32 {
        let mut spread = 0.0;
        for target in &self.targets {
            for &point in self.points[target.points.clone()]
                .iter()
                .filter(|&&point| in_bounds(point))
            {
                spread = scalar::max(spread, point.distance(target.position));
            }
        }
        let reaches = self
            .viewers
            .iter()
            .map(|&(_, index)| viewers(index).sight.reach());
        let usual = reaches.sum::<f32>() / self.viewers.len() as f32;
        self.grid.rebuild(
            usual + spread,
            self.targets.iter().map(|target| target.position),
        );
        spread
    }

    /// Lists the pairs, and the lines that each would need.
    pub fn pair_up(&mut self, state: &SensesState, viewers: Viewers) {
        let spread = self.index_targets(viewers);
        self.pairs.clear();
        self.ends.clear();
        self.gains.clear();
        let mut contacts = state.contacts.iter().peekable();
        for &(id, index) in &self.viewers {
            let viewer = viewers(index);
            let view = View::new(viewer.sight, viewer.eye);
            self.near.clear();
            let radius = (viewer.sight.reach() + spread) * ROUNDING;
            self.grid
                .within(view.position, radius, |rank, _| self.near.push(rank));
            self.near.sort_unstable();
            let unseen = |&(ids, awareness): &(Ids, Awareness)| Pair {
                ids,
                viewer: index,
                awareness,
                position: Vec3::ZERO,
                weight: 0.0,
                lines: 0..0,
                has_turn: false,
            };
            while contacts.next_if(|(ids, _)| ids.0 < id).is_some() {}
            for target in self.near.iter().map(|&rank| &self.targets[rank as usize]) {
                if target.id == id || target.teams & viewer.watched == 0 {
                    continue;
                }
                let ids = (id, target.id);
                while let Some(contact) = contacts.next_if(|contact| contact.0 < ids) {
                    self.pairs.push(unseen(contact));
                }
                let known = contacts.next_if(|contact| contact.0 == ids);
                let contact = known.copied().unwrap_or((ids, Awareness::default()));
                let first = self.ends.len();
                for &point in &self.points[target.points.clone()] {
                    if let Some(gain) = view.gain(point, contact.1.is_in_sight()) {
                        self.ends.push(point);
                        self.gains.push(gain);
                    }
                }
                if known.is_some() || first < self.ends.len() {
                    self.pairs.push(Pair {
                        position: target.position,
                        weight: target.factor / target.points.len() as f32,
                        lines: first..self.ends.len(),
                        ..unseen(&contact)
                    });
                }
            }
            while let Some(contact) = contacts.next_if(|(ids, _)| ids.0 == id) {
                self.pairs.push(unseen(contact));
            }
        }
    }

    /// Goes round the pairs from where the last tick stopped, until the budget is spent.
    pub fn take_turns(&mut self, state: &mut SensesState, budget: usize) {
        let start = self.pairs.partition_point(|pair| pair.ids < state.turn);
        let (before, after) = self.pairs.split_at_mut(start);
        self.lines_tested = 0;
        for pair in after
            .iter_mut()
            .chain(before)
            .filter(|pair| !pair.lines.is_empty())
        {
            if self.lines_tested > 0 && self.lines_tested + pair.lines.len() > budget {
                state.turn = pair.ids;
                return;
            }
            self.lines_tested += pair.lines.len();
            pair.has_turn = true;
        }
    }

    /// Tests the lines from each eye together, and eyes that are close one after another,
    /// while their share of the level is still in the processor's cache.
    pub fn test_lines(&mut self, geometry: &Geometry, viewers: Viewers) {
        self.fans.clear();
        for pair in self.pairs.iter().filter(|pair| pair.has_turn) {
            match self.fans.last_mut() {
                Some((_, viewer, lines))
                    if *viewer == pair.viewer && lines.end == pair.lines.start =>
                {
                    lines.end = pair.lines.end
                }
                _ => {
                    let cell = self.grid.cell(viewers(pair.viewer).eye.position);
                    self.fans.push((cell, pair.viewer, pair.lines.clone()));
                }
            }
        }
        self.fans.sort_unstable_by_key(|fan| fan.0);
        self.clear.resize(self.ends.len(), false);
        for (_, viewer, lines) in self.fans.drain(..) {
            let Viewer { eye, sight, .. } = viewers(viewer);
            let (ends, clear) = (&self.ends[lines.clone()], &mut self.clear[lines]);
            query::are_clear(
                best_level(),
                geometry,
                eye.position,
                ends,
                sight.filter,
                clear,
            );
        }
    }

    pub fn advance(&mut self, state: &mut SensesState, viewers: Viewers, dt: f32) -> &[Event] {
        state.contacts.clear();
        self.events.clear();
        for pairs in self.pairs.chunk_by(|a, b| a.viewer == b.viewer) {
            let sight = viewers(pairs[0].viewer).sight;
            for pair in pairs {
                let glimpse = (pair.has_turn || pair.lines.is_empty()).then(|| {
                    let seen = pair.lines.clone().filter(|&line| self.clear[line]);
                    (
                        seen.map(|line| self.gains[line]).sum::<f32>() * pair.weight,
                        pair.position,
                    )
                });
                let ((viewer, target), mut awareness) = (pair.ids, pair.awareness);
                if let Some(change) = awareness.advance(sight, glimpse, dt) {
                    self.events.push(Event {
                        viewer,
                        target,
                        change,
                    });
                }
                if !awareness.is_blank() {
                    state.contacts.push((pair.ids, awareness));
                }
            }
        }
        &self.events
    }
}

fn sort_by_id<T>(items: &mut [T], noun: &str, id: impl Fn(&T) -> u64) -> Result<(), Error> {
    items.sort_unstable_by_key(&id);
    match items.windows(2).find(|two| id(&two[0]) == id(&two[1])) {
        Some(two) => Err(Error::invalid(format!(
            "two {noun} have the id {}",
            id(&two[0])
        ))),
        None => Ok(()),
    }
}
