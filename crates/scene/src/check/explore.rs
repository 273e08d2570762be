//! The places that can be reached, and the moves from them that the map does not hold.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use surefoot::{CharacterState, Vec3};

use super::calls::Arrangement;
use super::grid::Cell;
use super::ground::Ground;
use super::moves::{End, Plan, Trial};
use super::setting::Setting;
use crate::{Error, Space};

/// With this many places a search holds about 700 MB.
const MAX_PLACES: usize = 1_500_000;
/// The moves tried at once: enough to keep every core busy, and few enough that their results are small.
const BATCH: usize = 2048;
/// Shares of the speed for short jumps, which land on what a full one would clear.
const SHORT_JUMPS: [f32; 2] = [0.65, 0.3];
/// A walk over a rim is this many cells long, since the map's cells may end more than one short of the edge.
const OVER_THE_RIM: f32 = 2.0;
/// Such a walk has met a wall if it gets less than this share of the way.
const HINDERED: f32 = 0.9;
/// The places that machines are called from at once: few, since after the first most calls need no trying.
const CALL_BATCH: usize = 64;

/// A cell, and a number for where the machines near it stand.
pub(super) type Spot = (Cell, u32);

/// The body, and where the machines stand.
type Moment<V> = (CharacterState<V>, Arc<Arrangement<V>>);

/// A move from a place; with none, from where the scenario puts the body.
pub(super) type Departure = (Option<u32>, Plan);

/// How the body first came to a place.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Move(Departure),
    /// By the map, from this place.
    Route(u32),
}

/// A spot that the body has stood in, as it first stood there.
pub(super) struct Place<V: Space> {
    pub position: Vec3,
    state: CharacterState<V>,
    pub arrangement: Arc<Arrangement<V>>,
    pub came_by: Arrival,
    /// Whether some walk from here met a wall or an edge.
    pub is_rim: bool,
    /// Whether it is among the search's `frontier`.
    is_frontier: bool,
    /// Whether an intended drop ends here, so that it need have no way back.
    pub is_home: bool,
}

/// What came of one move.
struct Outcome<V: Space> {
    plan: Plan,
    end: End,
    position: Vec3,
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
    pub ground: Ground<V>,
    /// The places where the map ends, and those that it lacks.
    frontier: Vec<u32>,
    /// How many of those have been walked from, and how many places have been waited at.
    tried: usize,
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
    pub fn new(
        setting: &'a Setting<V>,
        progress: &'a mut dyn FnMut(u64, u64),
    ) -> Result<Self, Error> {
        let mut search = Self {
            setting,
            places: Vec::new(),
            spots: HashMap::new(),
            links: Vec::new(),
            falls: Vec::new(),
            touched: vec![false; setting.markers.len()],
            steps: 0,
            ground: Ground::new(setting)?,
            frontier: Vec::new(),
            tried: 0,
            called: 0,
            progress,
        };
        search.attempt(&[(None, vec![Plan::Settle])])?;
        Ok(search)
    }

    /// Goes beyond all of the frontier, and waits at every place, that has not had that.
    pub fn spread(&mut self) -> Result<(), Error> {
        while self.tried < self.frontier.len() || self.called < self.places.len() {
            if self.tried < self.frontier.len() {
                self.cross_frontier()?;
            } else {
                self.wait()?;
            }
            (self.progress)(self.tried as u64, self.frontier.len() as u64);
        }
        Ok(())
    }

    /// Tries more moves from some places, and spreads from wherever they lead.
    pub fn insist(&mut self, jobs: &[(Option<u32>, Vec<Plan>)]) -> Result<(), Error> {
        for batch in jobs.chunks(BATCH) {
            self.attempt(batch)?;
        }
        self.spread()
    }

    /// Calls the machines from the next places, and drops through their floors.
    fn wait(&mut self) -> Result<(), Error> {
        let batch = self.called as u32..self.places.len().min(self.called + CALL_BATCH) as u32;
        self.called = batch.end as usize;
        let drop = self.setting.has_one_way.then_some(Plan::Drop);
        let jobs = batch.map(|at| {
            (
                Some(at),
                Vec::from_iter(self.calls(at).into_iter().chain(drop)),
            )
        });
        let jobs: Vec<_> = jobs.filter(|(_, plans)| !plans.is_empty()).collect();
        self.attempt(&jobs).map(|_| ())
    }

    /// Walks every way from the next places of the frontier. Where that meets a wall it jumps, and where the ground ends it leaps.
    fn cross_frontier(&mut self) -> Result<(), Error> {
        let Setting {
            grid, speed, jump, ..
        } = self.setting;
        let length = OVER_THE_RIM * grid.width;
        let walk = |out: Vec3, lets_go| Plan::Walk {
            way: out * length,
            lets_go,
        };
        let batch: Vec<_> = self.frontier[self.tried..]
            .iter()
            .take(BATCH)
            .copied()
            .collect();
        self.tried += batch.len();
        let walks = |&from| {
            (
                Some(from),
                grid.headings().map(|out| walk(out, true)).collect(),
            )
        };
        let mut jobs: Vec<_> = batch.iter().map(walks).collect();
        let outcomes = self.attempt(&jobs)?;
        for ((&from, (_, plans)), walks) in batch.iter().zip(&mut jobs).zip(outcomes) {
            let place = &mut self.places[from as usize];
            plans.clear();
            for (out, walked) in grid.headings().zip(walks) {
                let is_hindered = (walked.position - place.position).dot(out) < HINDERED * length;
                place.is_rim |= walked.took_off || is_hindered;
                if walked.took_off {
                    plans.push(walk(out, false));
                    let shares = [1.0].into_iter().chain(SHORT_JUMPS).filter(|_| *jump > 0.0);
                    plans.extend(shares.map(|share| Plan::Leap(out * (*speed * share))));
                } else if is_hindered && *jump > 0.0 {
                    plans.push(Plan::Jump(out * *speed));
                }
            }
        }
        self.attempt(&jobs).map(|_| ())
    }

    pub fn add_to_frontier(&mut self, place: u32) {
        if !std::mem::replace(&mut self.places[place as usize].is_frontier, true) {
            self.frontier.push(place);
        }
    }

    /// The place in a spot, which is this state if the spot is new.
    pub fn place_at(
        &mut self,
        spot: Spot,
        (state, arrangement): (CharacterState<V>, &Arc<Arrangement<V>>),
        came_by: Arrival,
    ) -> Result<u32, Error> {
        let count = self.places.len();
        if count >= MAX_PLACES {
            return Err(too_large(self.setting));
        }
        let place = *self.spots.entry(spot).or_insert(count as u32);
        if place as usize == count {
            self.places.push(Place {
                position: state.position().to_vec3(),
                state,
                arrangement: arrangement.clone(),
                came_by,
                is_rim: false,
                is_frontier: false,
                is_home: false,
            });
        }
        Ok(place)
    }

    /// The closer look, for where the usual moves found no way.
    pub fn every_move(&self) -> Vec<Plan> {
        let Setting {
            grid, speed, jump, ..
        } = self.setting;
        let mut plans = Vec::from_iter((*jump > 0.0).then_some(Plan::Jump(Vec3::ZERO)));
        for direction in grid.directions() {
            let (way, velocity) = (direction * (OVER_THE_RIM * grid.width), direction * *speed);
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
    fn attempt(
        &mut self,
        jobs: &[(Option<u32>, Vec<Plan>)],
    ) -> Result<Vec<Vec<Outcome<V>>>, Error> {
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
                    position: trial.position(),
                    plan,
                    end,
                    spot,
                }
            };
            plans.iter().map(outcome).collect::<Vec<_>>()
        });
        for ((from, _), outcomes) in jobs.iter().zip(&outcomes) {
            let mut reached = Vec::new();
            for outcome in outcomes {
                reached.extend(self.take_in(*from, outcome)?);
            }
            reached.sort_unstable();
            reached.dedup();
            self.links
                .extend(reached.into_iter().filter_map(|to| Some([(*from)?, to])));
        }
        Ok(outcomes)
    }

    /// The place that a move led to, if there is one and the move can be repeated.
    fn take_in(&mut self, from: Option<u32>, outcome: &Outcome<V>) -> Result<Option<u32>, Error> {
        self.steps += outcome.steps as u64;
        for &marker in &outcome.touched {
            self.touched[marker] = true;
        }
        if outcome.end == End::Out && !outcome.intended {
            self.falls.push((from, outcome.plan));
        }
        if outcome.end != End::Stands {
            return Ok(None);
        }
        if let Some((state, arrangement)) = outcome.state.as_deref()
            && !self.spots.contains_key(&outcome.spot)
        {
            let came_by = Arrival::Move((from, outcome.plan));
            let place = self.place_at(outcome.spot, (*state, arrangement), came_by)?;
            // A cell of the map that is near need not lead all the ways that this place does.
            // But on a slope, a walk often ends just above or below a known place.
            let ([a, b, height], stops) = outcome.spot;
            let is_known = |up| {
                self.spots
                    .contains_key(&([a, b, height.wrapping_add(up)], stops))
            };
            if outcome.took_off || !(is_known(1) || is_known(-1)) {
                self.add_to_frontier(place);
            }
            self.enter_map(place, from)?;
        }
        let to = self.spots[&outcome.spot];
        self.places[to as usize].is_home |= outcome.intended || from.is_none();
        Ok(self.setting.can_repeat(outcome.plan).then_some(to))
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
}

/// The refusal of more ground than a search or its map can hold.
pub(super) fn too_large<V: Space>(setting: &Setting<V>) -> Error {
    let width = setting.grid.width;
    Error::new(format_args!(
        "the body can reach more than {MAX_PLACES} cells {width} wide, too many to search: \
         check that it is in the level's unit, or wall off a part"
    ))
}
