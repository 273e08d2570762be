//! Spreading from the start over all that can be reached.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use surefoot::{CharacterState, Vec3};

use super::calls::Arrangement;
use super::grid::Cell;
use super::moves::{End, Plan, Trial};
use super::setting::Setting;
use crate::{Error, Space};

/// With this many places a search holds about 700 MB.
const MAX_PLACES: usize = 1_500_000;
/// The places tried at once: enough to keep every core busy, and few enough that their results are small.
const BATCH: usize = 2048;
/// Shares of the speed for short jumps, which land on what a full one would clear.
const SHORT_JUMPS: [f32; 2] = [0.65, 0.3];
/// The places that machines are called from at once: few, since after the first most calls need no trying.
const CALL_BATCH: usize = 64;

/// A cell, and a number for where the machines near it stand.
pub(super) type Spot = (Cell, u32);

/// The body, and where the machines stand.
type Moment<V> = (CharacterState<V>, Arc<Arrangement<V>>);

/// A move from a place; with none, from where the scenario puts the body.
pub(super) type Departure = (Option<u32>, Plan);

/// A spot that the body has stood in, as it first stood there.
pub(super) struct Place<V: Space> {
    pub position: Vec3,
    state: CharacterState<V>,
    pub arrangement: Arc<Arrangement<V>>,
    came_by: Departure,
    /// Whether some walk from here met a wall or an edge.
    pub is_rim: bool,
    /// A bit for each neighbour toward which the ground ends.
    edges: u8,
    /// Whether an intended drop ends here, so that it need have no way back.
    pub is_home: bool,
}

/// What came of one move.
struct Outcome<V: Space> {
    plan: Plan,
    end: End,
    spot: Spot,
    /// Only for a spot that is new.
    state: Option<Box<Moment<V>>>,
    took_off: bool,
    intended: bool,
    touched: Vec<usize>,
    steps: usize,
}

pub(super) struct Search<'a, V: Space> {
    pub setting: &'a Setting<V>,
    pub places: Vec<Place<V>>,
    pub spots: HashMap<Spot, u32>,
    /// From place to place, by moves that can be repeated.
    pub links: Vec<[u32; 2]>,
    /// The moves that left the level and were not meant to.
    pub falls: Vec<Departure>,
    /// For each marker.
    pub touched: Vec<bool>,
    pub steps: u64,
    /// How many places have been walked from, jumped from, and called from.
    walked: usize,
    jumped: usize,
    called: usize,
    progress: &'a mut dyn FnMut(u64, u64),
}

/// Maps items in order, each with a body to try moves with.
pub(super) fn try_each<V: Space, T: Sync, U: Send>(
    setting: &Setting<V>,
    items: &[T],
    job: impl Fn(&mut Trial<V>, &T) -> U + Sync + Send,
) -> Vec<U> {
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::*;
        items
            .par_iter()
            .map_init(|| Trial::new(setting), job)
            .collect()
    }
    #[cfg(not(feature = "rayon"))]
    {
        let mut trial = Trial::new(setting);
        items.iter().map(|item| job(&mut trial, item)).collect()
    }
}

/// The state that a move starts in.
pub(super) fn start_of<'a, V: Space>(
    setting: &'a Setting<V>,
    places: &'a [Place<V>],
    from: Option<u32>,
) -> (CharacterState<V>, &'a Arc<Arrangement<V>>) {
    match from.map(|from| &places[from as usize]) {
        Some(place) => (place.state, &place.arrangement),
        None => (setting.body.state(), &setting.arrangement),
    }
}

impl<'a, V: Space> Search<'a, V> {
    pub fn new(setting: &'a Setting<V>, progress: &'a mut dyn FnMut(u64, u64)) -> Self {
        let mut search = Self {
            setting,
            places: Vec::new(),
            spots: HashMap::new(),
            links: Vec::new(),
            falls: Vec::new(),
            touched: vec![false; setting.markers.len()],
            steps: 0,
            walked: 0,
            jumped: 0,
            called: 0,
            progress,
        };
        search.attempt(&[(None, vec![Plan::Settle])]);
        search
    }

    /// Tries the usual moves from every place that has not had them. Walks go first, so that
    /// places lie in the middle of their cells and replays jump and wait only where they must.
    pub fn spread(&mut self) -> Result<(), Error> {
        while self.called < self.places.len() {
            let count = self.places.len();
            if count > MAX_PLACES {
                let width = self.setting.grid.width;
                return Err(Error::new(format_args!(
                    "the body can reach more than {MAX_PLACES} cells {width} wide, too many to search: \
                     check that it is in the level's unit, or wall off a part"
                )));
            }
            if self.jumped == count {
                let batch = self.called as u32..count.min(self.called + CALL_BATCH) as u32;
                self.called = batch.end as usize;
                let jobs = batch.map(|at| (Some(at), self.calls(at)));
                let jobs: Vec<_> = jobs.filter(|(_, plans)| !plans.is_empty()).collect();
                self.attempt(&jobs);
                continue;
            }
            let walking = self.walked < count;
            let first = if walking { self.walked } else { self.jumped };
            let batch = first..count.min(first + BATCH);
            *if walking {
                &mut self.walked
            } else {
                &mut self.jumped
            } = batch.end;
            let plans = if walking { Self::walks } else { Self::jumps };
            let jobs: Vec<_> = batch
                .map(|at| (Some(at as u32), plans(self, &self.places[at])))
                .collect();
            let outcomes = self.attempt(&jobs);
            if walking {
                self.note_rims(first, &outcomes);
            }
            (self.progress)(
                (self.walked + self.jumped) as u64,
                2 * self.places.len() as u64,
            );
        }
        Ok(())
    }

    /// Tries more moves from some places, and spreads from wherever they lead.
    pub fn insist(&mut self, jobs: &[(Option<u32>, Vec<Plan>)]) -> Result<(), Error> {
        for batch in jobs.chunks(BATCH) {
            self.attempt(batch);
        }
        self.spread()
    }

    fn walk_to(&self, place: &Place<V>, [a, b]: [i32; 2], lets_go: bool) -> Plan {
        let (grid, from) = (&self.setting.grid, place.position);
        let cell = grid.cell(from);
        let way = grid.way_to(from, [cell[0].saturating_add(a), cell[1].saturating_add(b)]);
        Plan::Walk { way, lets_go }
    }

    fn walks(&self, place: &Place<V>) -> Vec<Plan> {
        let neighbours = self.setting.grid.neighbours().iter();
        neighbours
            .map(|&step| self.walk_to(place, step, true))
            .collect()
    }

    fn note_rims(&mut self, first: usize, outcomes: &[Vec<Outcome<V>>]) {
        let grid = &self.setting.grid;
        for (place, walks) in self.places[first..].iter_mut().zip(outcomes) {
            let [a, b, _] = grid.cell(place.position);
            for (bit, (step, walk)) in grid.neighbours().iter().zip(walks).enumerate() {
                let (end, _) = walk.spot;
                let made = [end[0].wrapping_sub(a), end[1].wrapping_sub(b)];
                place.is_rim |= walk.took_off || made != *step;
                place.edges |= u8::from(walk.took_off) << bit;
            }
        }
    }

    /// Every move but the plain walks. On open ground, one place in four jumps.
    fn jumps(&self, place: &Place<V>) -> Vec<Plan> {
        let Setting {
            grid, speed, jump, ..
        } = self.setting;
        let [a, b, _] = grid.cell(place.position);
        let jumps = *jump > 0.0 && (place.is_rim || (a | b) & 1 == 0);
        let mut plans = if grid.is_from_side() {
            self.every_move()
        } else {
            Vec::new()
        };
        plans.extend(self.setting.has_one_way.then_some(Plan::Drop));
        plans.extend((jumps && self.setting.has_one_way).then_some(Plan::Jump(Vec3::ZERO)));
        for (bit, &step) in grid.neighbours().iter().enumerate() {
            let velocity = grid.direction(step) * *speed;
            if place.edges >> bit & 1 == 0 {
                plans.extend(jumps.then_some(Plan::Jump(velocity)));
                continue;
            }
            plans.push(self.walk_to(place, step, false));
            let shares = [1.0].into_iter().chain(SHORT_JUMPS).filter(|_| jumps);
            plans.extend(shares.map(|share| Plan::Leap(velocity * share)));
        }
        plans
    }

    /// The closer look, for where the usual moves found no way.
    pub fn every_move(&self) -> Vec<Plan> {
        let Setting {
            grid, speed, jump, ..
        } = self.setting;
        let mut plans = Vec::from_iter((*jump > 0.0).then_some(Plan::Jump(Vec3::ZERO)));
        for direction in grid.directions() {
            let (way, velocity) = (direction * (2.0 * grid.width), direction * *speed);
            plans.push(Plan::Walk {
                way,
                lets_go: false,
            });
            if *jump > 0.0 {
                plans.extend([
                    Plan::Jump(velocity),
                    Plan::Leap(velocity),
                    Plan::Climb(velocity),
                ]);
                plans.extend(SHORT_JUMPS.map(|share| Plan::Jump(velocity * share)));
            }
        }
        plans
    }

    /// Makes the moves at once, then takes in what they found in order, so that threads change nothing.
    fn attempt(&mut self, jobs: &[(Option<u32>, Vec<Plan>)]) -> Vec<Vec<Outcome<V>>> {
        let (setting, places, spots, touched) =
            (self.setting, &self.places, &self.spots, &self.touched);
        let outcomes = try_each(setting, jobs, |trial, (from, plans)| {
            let outcome = |&plan| {
                let end = trial.make(start_of(setting, places, *from), plan);
                let cell = setting.grid.cell(trial.position());
                let spot = setting.spot(cell, |index| trial.arrangement.stops[index]);
                let is_new = end == End::Stands && !spots.contains_key(&spot);
                Outcome {
                    state: is_new
                        .then(|| Box::new((trial.body.state(), trial.arrangement.clone()))),
                    took_off: trial.took_off.is_some(),
                    intended: trial.was_intended(end),
                    touched: setting.touched_by(&trial.path, touched),
                    steps: trial.path.len(),
                    plan,
                    end,
                    spot,
                }
            };
            plans.iter().map(outcome).collect::<Vec<_>>()
        });
        for ((from, _), outcomes) in jobs.iter().zip(&outcomes) {
            let mut reached: Vec<_> = outcomes
                .iter()
                .filter_map(|outcome| self.take_in(*from, outcome))
                .collect();
            reached.sort_unstable();
            reached.dedup();
            self.links
                .extend(reached.into_iter().filter_map(|to| Some([(*from)?, to])));
        }
        outcomes
    }

    /// The place that a move led to, if there is one and the move can be repeated.
    fn take_in(&mut self, from: Option<u32>, outcome: &Outcome<V>) -> Option<u32> {
        self.steps += outcome.steps as u64;
        for &marker in &outcome.touched {
            self.touched[marker] = true;
        }
        if outcome.end == End::Out && !outcome.intended {
            self.falls.push((from, outcome.plan));
        }
        if outcome.end != End::Stands {
            return None;
        }
        if let Some((state, arrangement)) = outcome.state.as_deref() {
            self.spots.entry(outcome.spot).or_insert_with(|| {
                self.places.push(Place {
                    position: state.position().to_vec3(),
                    state: *state,
                    arrangement: arrangement.clone(),
                    came_by: (from, outcome.plan),
                    is_rim: false,
                    edges: 0,
                    is_home: false,
                });
                self.places.len() as u32 - 1
            });
        }
        let to = self.spots[&outcome.spot];
        self.places[to as usize].is_home |= outcome.intended || from.is_none();
        self.setting.can_repeat(outcome.plan).then_some(to)
    }

    /// The cell of a place.
    pub fn cell(&self, place: u32) -> Cell {
        self.setting.grid.cell(self.places[place as usize].position)
    }

    /// The first of some places in each cell, wherever the machines stand.
    pub fn one_for_each_cell(
        &self,
        places: impl IntoIterator<Item = u32>,
    ) -> impl Iterator<Item = u32> {
        let (places, mut seen) = (places.into_iter(), HashSet::new());
        places.filter(move |&place| seen.insert(self.cell(place)))
    }

    /// The move that first led to a place.
    pub fn arrival(&self, place: u32) -> Departure {
        self.places[place as usize].came_by
    }

    /// All the moves from the start that end with this one, last first.
    pub fn way_back(&self, last: Departure) -> impl Iterator<Item = Departure> {
        std::iter::successors(Some(last), |(from, _)| Some(self.arrival((*from)?)))
    }
}
