//! Plays a scenario tick by tick: the one runner behind the tests, the command and the playground.
//!
//! ```
//! use surefoot::Vec3;
//! use surefoot_scene::{Runner, ScenarioFile};
//!
//! let text = r#"
//!     boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]
//!     character = [{ name = "hero", position = [0, 0, 0], moves = [{ velocity = [3, 0, 0] }] }]
//! "#;
//! let mut runner = Runner::<Vec3>::new(ScenarioFile::parse(text, "walk.toml")?.scenario)?;
//! while runner.tick() < 60 {
//!     runner.step()?;
//! }
//! assert!((runner.characters()[0].position().x - 3.0).abs() < 0.01);
//! # Ok::<(), surefoot_scene::Error>(())
//! ```

mod errands;
mod expect;
mod markers;
mod nearby;
mod observe;
mod rewind;
mod script;
mod senses;
mod set;
mod space;
mod steering;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use surefoot::route::Map;
use surefoot::steer::{Agent, Status, Traffic};
use surefoot::{Character, Crowd, Report, Vec3, Wish};

pub use expect::Failure;
pub use rewind::Snapshot;
pub use space::Space;

use crate::error::{each, require};
use crate::random::scramble;
use crate::scenario::Actor;
use crate::{Error, Scenario, Stage};
use errands::Maps;
use markers::{Guides, Markers};
use script::Script;
use senses::{Senses, Surroundings};
use set::Set;
use steering::Steering;

/// A scenario in play. `V` is [`Vec3`] or [`Vec2`](surefoot::Vec2), as the scenario's `dimensions` say.
///
/// Characters, platforms and markers go by their index in the scenario; one past the last panics, as in a slice.
pub struct Runner<V: Space = Vec3> {
    scenario: Scenario,
    stage: Stage,
    set: Set<V>,
    /// The first steps the characters, unless some have errands.
    crowd: Crowd<V>,
    traffic: Traffic<V>,
    characters: Vec<Character<V>>,
    wishes: Vec<Wish<V>>,
    senses: Vec<Senses>,
    /// Made when first asked for, and dropped when the characters move.
    surroundings: OnceLock<Surroundings>,
    guides: Guides<V>,
    /// The character that each expectation is about.
    expected_of: Vec<usize>,
    parallel: bool,
    /// How long the timed steps have spent on finding routes.
    searching: Duration,
    now: Progress<V>,
}

/// All that changes in a run, apart from the world and the characters.
#[derive(Clone, Debug)]
struct Progress<V: Space> {
    tick: u32,
    hash: u64,
    scripts: Vec<Script>,
    /// Only the characters that steer themselves, each with its index.
    steering: Vec<(usize, Steering<V>)>,
    /// One for each character, or none if no character has an errand.
    agents: Vec<Agent<V>>,
    /// `None` until they are baked.
    maps: Option<Maps<V>>,
    /// Empty before the first step.
    reports: Vec<Report<V>>,
    markers: Markers<V>,
    /// For each claim of each expectation.
    failed: Vec<[bool; expect::CLAIMS.len()]>,
    failures: Vec<Failure>,
}

impl<V: Space> Runner<V> {
    /// Reads the scenario's files and sets up tick 0.
    pub fn new(scenario: Scenario) -> Result<Self, Error> {
        let stage = Stage::load(&scenario)?;
        Self::on_stage(scenario, stage)
    }

    /// Sets up tick 0 with geometry that [`Stage::load`] gave for this level and these platforms.
    pub fn on_stage(mut scenario: Scenario, stage: Stage) -> Result<Self, Error> {
        scenario.validate()?;
        let message = format_args!("must be {} for this runner", V::DIMENSIONS);
        require(scenario.dimensions == V::DIMENSIONS, "dimensions", message)?;
        let same = stage.platforms.len() == scenario.platforms.len();
        require(same, "platform", "the stage was loaded for other platforms")?;
        scenario.sort_by_time();
        let (actors, names) = (&scenario.characters, scenario.names());
        let steering = each("character", actors, |actor| Steering::new(&scenario, actor))?;
        let steering = (0..)
            .zip(steering)
            .filter_map(|(index, steering)| Some((index, steering?)));
        let mut runner = Self {
            set: Set::new(&scenario, &stage)?,
            crowd: Crowd::new(),
            traffic: Traffic::new(),
            characters: each("character", actors, |actor| spawn(&scenario, actor))?,
            wishes: Vec::new(),
            senses: each("character", actors, Senses::new)?,
            surroundings: OnceLock::new(),
            guides: Guides::new(&scenario)?,
            expected_of: each("expect", &scenario.expectations, |expected| {
                names.find("character", &expected.character)
            })?,
            parallel: false,
            searching: Duration::ZERO,
            now: Progress {
                tick: 0,
                hash: 0,
                scripts: actors
                    .iter()
                    .map(|actor| Script::new(&scenario, actor))
                    .collect(),
                steering: steering.collect(),
                agents: errands::agents(&scenario)?,
                maps: None,
                reports: Vec::new(),
                markers: Markers::new(scenario.markers.len()),
                failed: vec![Default::default(); scenario.expectations.len()],
                failures: Vec::new(),
            },
            scenario,
            stage,
        };
        // A part sweeps only bodies that have been stepped where they are, and this step moves nothing.
        runner.wishes = vec![Wish::placed(); runner.characters.len()];
        let (world, dt) = (&runner.set.world, runner.scenario.dt());
        runner
            .crowd
            .step(world, &mut runner.characters, &runner.wishes, dt);
        runner.take_stock();
        Ok(runner)
    }

    /// Whether to step the characters on rayon's current pool. It changes no result.
    #[cfg(feature = "rayon")]
    pub fn set_parallel(&mut self, parallel: bool) {
        self.parallel = parallel;
    }

    /// Bakes the maps that characters with `go` need. The first step does so if this has not.
    ///
    /// # Errors
    /// If they can reach too much ground for a map.
    pub fn bake(&mut self) -> Result<(), Error> {
        if self.now.maps.is_none() {
            self.now.maps = Some(Maps::bake(
                &self.scenario,
                &self.set,
                &mut self.now.agents,
                self.parallel,
            )?);
        }
        Ok(())
    }

    /// Advances one tick, past the scenario's end too.
    ///
    /// # Errors
    /// If the library refuses a move's height or a platform's pose.
    pub fn step(&mut self) -> Result<(), Error> {
        self.step_by(false).map(drop)
    }

    /// As [`step`](Self::step), and says how long it took to move the platforms and the characters.
    /// Looking up moves and keys, markers, hashing and expectations are not counted.
    pub fn step_timed(&mut self) -> Result<Duration, Error> {
        self.step_by(true)
    }

    /// Steps to the scenario's end.
    pub fn finish(&mut self) -> Result<(), Error> {
        while !self.is_finished() {
            self.step()?;
        }
        Ok(())
    }

    /// It reads the clock only if `is_timed`, because some targets have none.
    fn step_by(&mut self, is_timed: bool) -> Result<Duration, Error> {
        self.bake()?;
        self.surroundings.take();
        self.look_up_inputs()?;
        let dt = self.scenario.dt();

        let started = is_timed.then(Instant::now);
        self.set.advance()?;
        let time = self.scenario.time_of(self.now.tick + 1);
        let Progress {
            steering,
            scripts,
            agents,
            maps,
            ..
        } = &mut self.now;
        maps.iter_mut()
            .try_for_each(|maps| maps.update(&self.set, time))?;
        let maps = maps.as_mut().map_or(&mut [][..], |maps| &mut maps.all);
        maps.iter_mut().for_each(|map| map.time_searches(is_timed));
        let searched = |maps: &[Map<V>]| maps.iter().map(Map::search_seconds).sum::<f64>();
        let before = searched(maps);

        let (world, characters, wishes) = (&self.set.world, &mut self.characters, &mut self.wishes);
        for (index, steering) in steering.iter_mut() {
            let script = &scripts[*index];
            let wish = steering.wish(script, world, &mut characters[*index], dt);
            wishes[*index] = self.set.holding(wish, script.held);
        }
        for (agent, &wish) in agents.iter_mut().zip(&*wishes) {
            agent.set_wish(wish);
        }
        let reports = match agents.is_empty() {
            #[cfg(feature = "rayon")]
            true if self.parallel => self.crowd.par_step(world, characters, wishes, dt),
            #[cfg(feature = "rayon")]
            false if self.parallel => self.traffic.par_step(world, maps, characters, agents, dt),
            true => self.crowd.step(world, characters, wishes, dt),
            false => self.traffic.step(world, maps, characters, agents, dt),
        };
        for (index, steering) in steering {
            steering.take_report(&characters[*index], &reports[*index]);
        }
        let time = started.map_or(Duration::ZERO, |started| started.elapsed());

        self.searching += Duration::from_secs_f64(searched(maps) - before);
        reports.clone_into(&mut self.now.reports);
        self.now.tick += 1;
        self.take_stock();
        Ok(time)
    }

    fn look_up_inputs(&mut self) -> Result<(), Error> {
        let (scenario, tick) = (&self.scenario, self.now.tick);
        self.set.plan(scenario, tick + 1);
        self.wishes.clear();
        for (index, script) in self.now.scripts.iter_mut().enumerate() {
            let (actor, character) = (&scenario.characters[index], &mut self.characters[index]);
            let begun = script.advance(scenario, actor, tick, character);
            begun.map_err(|error| {
                Error::from(error)
                    .under("moves")
                    .item(index)
                    .under("character")
            })?;
            self.wishes
                .push(self.set.holding(script.wish(), script.held));
        }
        Ok(())
    }

    /// What follows from the characters' new places.
    fn take_stock(&mut self) {
        for (script, report) in self.now.scripts.iter_mut().zip(&self.now.reports) {
            script.turn(report.spin);
        }
        for (index, steering) in &self.now.steering {
            self.now.scripts[*index].facing = steering.facing().to_vec3();
        }
        for (script, agent) in self.now.scripts.iter_mut().zip(&self.now.agents) {
            if agent.status() == Status::Walking && agent.facing() != V::default() {
                script.facing = agent.facing().to_vec3();
            }
        }
        let (tick, markers) = (self.now.tick, &mut self.now.markers);
        self.guides
            .advance(&self.scenario, tick, &self.characters, markers);
        self.now.hash = self.next_hash();
        self.check_expectations();
    }

    fn next_hash(&self) -> u64 {
        let now = &self.now;
        let states = self
            .characters
            .iter()
            .map(|character| character.state().hash());
        let steering = now.steering.iter().map(|(_, steering)| steering.hash());
        let facings = now.scripts.iter().flat_map(|script| bits(script.facing));
        let markers = now
            .markers
            .positions
            .iter()
            .flat_map(|&marker| bits(marker));
        let along = now
            .markers
            .along
            .iter()
            .map(|progress| progress.along().to_bits().into());
        let words = states
            .chain(steering)
            .chain(now.agents.iter().map(|agent| agent.status() as u64))
            .chain(facings)
            .chain(markers)
            .chain(along);
        words.fold(now.hash, mix)
    }
}

fn bits(vector: impl Space) -> [u64; 3] {
    vector
        .to_vec3()
        .to_array()
        .map(|coordinate| coordinate.to_bits().into())
}

fn mix(hash: u64, word: u64) -> u64 {
    scramble(hash ^ word)
}

fn spawn<V: Space>(scenario: &Scenario, actor: &Actor) -> Result<Character<V>, Error> {
    let mut character = Character::new(scenario.config(actor), V::from_vec3(actor.position))?;
    if !scenario.is_top_down() {
        character.set_up(V::from_vec3(scenario.up_direction()))?;
    }
    Ok(character)
}
