//! Doors and lifts: where each stops, and how it gets from one stop to the next.

use surefoot::{Vec3, World};

use super::graph::Graph;
use super::grid::{Cell, Grid};
use crate::scenario::{Key, Platform};
use crate::{Piece, Scenario, Space, bounds};

/// The ground around a platform is searched once for each of its stops, so it may have no more.
const MOST_STOPS: usize = 32;
/// The most seconds that its different legs may take together, since the body waits through them from many places.
const LONGEST_ROUND: f64 = 300.0;

/// A platform that goes on to its next stop when the body waits for it.
pub(super) struct Machine {
    /// Its index in the scenario.
    pub index: usize,
    platform: Platform,
    /// It starts at the first.
    pub stops: Vec<Key>,
    pub legs: Vec<Leg>,
    /// The least and the greatest cell of all that it passes through.
    pub sweep: [Cell; 2],
    /// The least and the greatest height of the same, along up.
    pub heights: [f32; 2],
}

/// A run between two different stops.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: u8,
    pub to: u8,
    /// Whether the platform can get back to `from`, and so run this leg again.
    pub repeats: bool,
    /// When the scenario starts it, in seconds.
    start: f64,
    ticks: u32,
}

impl Machine {
    /// `None` if it never gets anywhere, has no faces or is past a limit. Its keys must be in order.
    pub fn new(
        scene: &Scenario,
        grid: &Grid,
        index: usize,
        platform: &Platform,
        piece: &Piece,
    ) -> Option<Self> {
        let later = platform.keys.iter().filter(|key| key.at > 0.0);
        let times = [0.0].into_iter().chain(later.map(|key| key.at));
        let keys: Vec<_> = times.map(|time| platform.place_at(time)).collect();
        let (stops, legs) = timetable(scene, &keys).or_else(|| timetable(scene, &waits(&keys)))?;
        let (low, high) = bounds(piece.faces().chain(&piece.carrier))?;
        let mut machine = Self {
            index,
            platform: platform.clone(),
            stops,
            legs,
            sweep: [[i32::MAX; 3], [i32::MIN; 3]],
            heights: [f32::MAX, f32::MIN],
        };
        machine.measure(scene, grid, [low, high]);
        Some(machine)
    }

    /// Takes the corners of its own box along every leg.
    fn measure(&mut self, scene: &Scenario, grid: &Grid, ends: [Vec3; 2]) {
        let corners = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|k| Vec3::new(ends[k & 1].x, ends[k >> 1 & 1].y, ends[k >> 2].z));
        let ([mut least, mut most], [mut low, mut high]) = (self.sweep, self.heights);
        let runs = self.legs.iter().flat_map(|&leg| self.run(scene, leg));
        for key in runs.chain([self.stops[0]]) {
            let turn = key.rotation(scene.turning_axes());
            for point in corners.map(|corner| key.position + turn * corner) {
                let (cell, height) = (grid.cell(point), point.dot(grid.up));
                least = [0, 1, 2].map(|k| least[k].min(cell[k]));
                most = [0, 1, 2].map(|k| most[k].max(cell[k]));
                (low, high) = (low.min(height), high.max(height));
            }
        }
        (self.sweep, self.heights) = ([least, most], [low, high]);
    }

    /// Where it is after each tick of a leg, and whether it jumped there. It rests for the last,
    /// so that a rider keeps none of its speed.
    pub fn run(&self, scene: &Scenario, leg: Leg) -> impl Iterator<Item = Key> {
        let (stop, time) = (self.stops[usize::from(leg.to)], move |tick| {
            leg.start + scene.time_of(tick)
        });
        let on_the_way = (1..leg.ticks).map(move |tick| self.platform.place_at(time(tick)));
        let moving = (0..).zip(on_the_way.chain([stop]));
        let moving = moving.map(move |(tick, key)| Key {
            teleport: self.platform.teleports([time(tick), time(tick + 1)]),
            ..key
        });
        moving.chain([stop])
    }

    /// Moves its parts as a run of the scenario would. It fails if they leave the range of coordinates.
    pub fn put<V: Space>(
        &self,
        scene: &Scenario,
        world: &mut World<V>,
        key: &Key,
    ) -> Result<(), surefoot::Error> {
        // The runner gives a platform's solid and one-way parts these keys.
        let parts = [0, 1].map(|kind| world.find(2 * (self.index as u64 + 1) + kind));
        let pose = V::pose(key, scene.turning_axes());
        let mut parts = parts.into_iter().flatten();
        parts.try_for_each(|part| match key.teleport {
            true => world.teleport_part(part, pose),
            false => world.move_part(part, pose),
        })
    }

    /// How many cells lie between a box of cells and all that it passes through: across, and up or down.
    pub fn gaps(&self, [low, high]: [Cell; 2]) -> [u32; 2] {
        let [least, most] = self.sweep;
        let gap = |k: usize| {
            least[k]
                .saturating_sub(high[k])
                .max(low[k].saturating_sub(most[k]))
        };
        let [a, b, up] = [0, 1, 2].map(|k| gap(k).max(0).unsigned_abs());
        [a.max(b), up]
    }

    /// Keys that keep it at its first stop until after `time`. A runner takes it for a moving part, as the search does.
    pub fn idle_keys(&self, time: f64) -> Vec<Key> {
        let [first, second] = [self.stops[0], self.stops[1]];
        let after = |seconds: f64, key| Key {
            at: time + seconds,
            ..key
        };
        vec![first, after(1.0, first), after(2.0, second)]
    }
}

fn is_alike(a: &Key, b: &Key) -> bool {
    a.position == b.position && a.angles() == b.angles()
}

/// The first key, the last, and those at which the platform stays for a while.
fn waits(keys: &[Key]) -> Vec<Key> {
    let is_wait = |&at: &usize| {
        let is_end = at == 0 || at + 1 == keys.len();
        is_end || is_alike(&keys[at - 1], &keys[at]) || is_alike(&keys[at], &keys[at + 1])
    };
    (0..keys.len()).filter(is_wait).map(|at| keys[at]).collect()
}

/// The different places among some keys, and the legs between them; `None` with no leg, or past a limit.
fn timetable(scene: &Scenario, keys: &[Key]) -> Option<(Vec<Key>, Vec<Leg>)> {
    let (mut stops, mut legs, mut from) = (vec![*keys.first()?], Vec::<Leg>::new(), 0);
    let mut round = 0.0;
    for pair in keys.windows(2) {
        let known = stops.iter().position(|stop| is_alike(stop, &pair[1]));
        let to = known.unwrap_or(stops.len()) as u8;
        stops.extend(known.is_none().then_some(pair[1]));
        let seconds = pair[1].at - pair[0].at;
        if from != to && !legs.iter().any(|leg| (leg.from, leg.to) == (from, to)) {
            round += seconds;
            if stops.len() > MOST_STOPS || round > LONGEST_ROUND {
                return None;
            }
            legs.push(Leg {
                from,
                to,
                repeats: false,
                start: pair[0].at,
                ticks: (seconds * scene.rate).ceil().max(1.0) as u32,
            });
        }
        from = to;
    }
    let links = legs.iter().map(|leg| [leg.from, leg.to].map(u32::from));
    let onward = Graph::new(stops.len(), links);
    for leg in &mut legs {
        let later = onward.flood(leg.to.into(), &mut vec![false; stops.len()]);
        leg.repeats = later.contains(&leg.from.into());
    }
    (!legs.is_empty()).then_some((stops, legs))
}
