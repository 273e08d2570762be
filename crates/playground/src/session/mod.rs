//! A scene in play: the runner, with the player's hand on it and a past to go back to. It needs no graphics.
//!
//! A scenario cannot change a body in the middle of a run. So a new setting starts a new run from
//! where everybody stands, and every run can be saved as a scenario.

mod errand;
mod frame;
mod pilot;
mod placing;
mod replay;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use surefoot::route::{Map, Route};
use surefoot::{Vec2, Vec3};
use surefoot_scene::runner::Snapshot;
use surefoot_scene::{Runner, Scenario, Space, Stage};

pub use placing::Placing;

use crate::camera::Camera;
use crate::controls::Intent;
use crate::error::Result;
use crate::gait::{Gait, RUN};
use crate::scene::{Lesson, Scene};
use crate::view::HERO;
use pilot::Pilot;

/// With more characters than this, only the hero has legs, and the past is kept in coarser steps.
const CROWD: usize = 200;
/// The most moments that are kept, and the most characters in them all.
const MOMENTS: usize = 3600;
const KEPT_STATES: usize = 400_000;
/// Each moment holds a copy of the maps of those with `go`.
const KEPT_MAP_BYTES: usize = 400_000_000;

pub struct Session<V: Space> {
    pub scene: Scene<V>,
    pub camera: Camera<V>,
    /// Of the hero's run, in lengths a second.
    pub speed: f32,
    /// Of moving the platforms and the characters in the last tick.
    pub step_time: Duration,
    /// How far the frame is from the last tick to this one, from 0 to 1.
    pub between: f32,
    runner: Runner<V>,
    extras: Extras<V>,
    /// The map that is drawn. The runner has one only while the hero is sent somewhere.
    map: Option<Map<V>>,
    past: VecDeque<Moment<V>>,
    /// Where the characters and the platforms were at the last tick.
    before: (Vec<Vec3>, Vec<Placing>),
}

/// What changes with time outside the runner.
#[derive(Clone)]
struct Extras<V: Space> {
    lesson: Box<dyn Lesson<V>>,
    pilot: Pilot,
    gaits: Vec<Gait>,
    /// Of a hero with `go`.
    route: Option<Route<V>>,
}

struct Moment<V: Space> {
    snapshot: Snapshot<V>,
    extras: Extras<V>,
    hero: Vec3,
}

impl<V: Space> Session<V> {
    pub fn new(scene: Scene<V>) -> Result<Self> {
        let stage = Stage::load(&scene.scenario)?;
        let mut session = Self {
            runner: start(scene.scenario.clone(), stage)?,
            extras: Extras::new(&scene),
            camera: scene.camera,
            speed: RUN * scene.metre,
            scene,
            step_time: Duration::ZERO,
            between: 1.0,
            map: None,
            past: VecDeque::new(),
            before: Default::default(),
        };
        session.jump_cut();
        Ok(session)
    }

    pub fn runner(&self) -> &Runner<V> {
        &self.runner
    }

    /// Whether a scenario that nobody has taken over has just come to its end.
    pub fn is_over(&self) -> bool {
        !self.extras.pilot.is_steering && self.runner.tick() == self.runner.scenario().ticks()
    }

    pub fn tick(&mut self, intent: &Intent) -> Result {
        if self.scene.repeats && self.runner.is_finished() {
            self.restart()?;
        }
        if intent.moves() && self.is_sent() {
            self.take_back()?;
        }
        let (is_sent, searches) = (self.is_sent(), self.runner.searches().0);
        self.remember();
        self.before = self.places();
        let Extras {
            lesson,
            pilot,
            gaits,
            ..
        } = &mut self.extras;
        if let Some(mut hero) =
            pilot.steer(self.runner.scenario(), intent, self.speed, self.scene.metre)
        {
            lesson.steer(&mut self.runner, intent, &mut hero)?;
            if !is_sent {
                self.runner.drive(HERO, hero)?;
            }
        }
        self.step_time = self.runner.step_timed()?;
        lesson.observe(&self.runner);
        let scenario = self.runner.scenario();
        for (index, (gait, report)) in gaits.iter_mut().zip(self.runner.reports()).enumerate() {
            let level = report.velocity.to_vec3().slide(scenario.up_direction());
            gait.advance(
                self.runner.direction(index),
                level.length() / self.scene.metre,
                scenario.dt(),
            );
        }
        self.camera.follow(&self.runner);
        if self.runner.searches().0 != searches {
            self.refresh_route();
        }
        self.refresh_map()
    }

    /// Plays what the scene does for its picture, or else `seconds` of it.
    pub fn rehearse(&mut self, seconds: Option<f64>) -> Result {
        let ticks = |seconds| self.scene.scenario.tick_at(seconds) as usize;
        let cues = self.scene.rehearsal.iter();
        let mut intents: Vec<Intent> = cues
            .flat_map(|&(seconds, intent)| vec![intent; ticks(seconds)])
            .collect();
        intents.reverse();
        for _ in 0..seconds.map_or(intents.len(), ticks) {
            self.tick(&intents.pop().unwrap_or_default())?;
        }
        Ok(())
    }

    fn remember(&mut self) {
        let count = self.runner.characters().len();
        if (self.runner.tick() as usize).is_multiple_of(count.div_ceil(CROWD)) {
            let maps: usize = self.runner.maps().iter().map(Map::memory_used).sum();
            let most = MOMENTS.min(KEPT_STATES / count);
            if self.past.len() >= most.min(KEPT_MAP_BYTES / maps.max(1)) {
                self.past.pop_front();
            }
            self.past.push_back(Moment {
                snapshot: self.runner.snapshot(),
                extras: self.extras.clone(),
                hero: self.runner.characters()[HERO].position().to_vec3(),
            });
        }
    }

    /// Goes back one moment, if there is one.
    pub fn rewind(&mut self) -> Result {
        if let Some(moment) = self.past.pop_back() {
            self.runner.restore(&moment.snapshot)?;
            self.extras = moment.extras;
            self.jump_cut();
        }
        Ok(())
    }

    /// Back to the scene's start, with the settings as they are.
    pub fn restart(&mut self) -> Result {
        self.begin(self.scene.scenario.clone())?;
        self.extras = Extras::new(&self.scene);
        Ok(())
    }

    /// Changes a setting, from now on and for restarts. Nothing changes if it is refused.
    pub fn adjust(&mut self, change: impl Fn(&mut Scenario)) -> Result {
        let mut rest = replay::rest_of(self.runner.scenario().clone(), &self.runner);
        change(&mut rest);
        self.begin(rest)?;
        change(&mut self.scene.scenario);
        self.bake_map_again()
    }

    pub fn teleport(&mut self, position: Vec3) -> Result {
        let mut rest = replay::rest_of(self.runner.scenario().clone(), &self.runner);
        rest.characters[HERO].position = position;
        self.begin(rest)
    }

    pub fn switch(&mut self) {
        self.extras.lesson.switch();
    }

    fn begin(&mut self, scenario: Scenario) -> Result {
        self.play(start(scenario, self.runner.stage().clone())?);
        Ok(())
    }

    fn play(&mut self, runner: Runner<V>) {
        (self.runner, self.extras.route) = (runner, None);
        self.past.clear();
        self.jump_cut();
    }

    fn jump_cut(&mut self) {
        self.before = self.places();
        self.camera.snap(&self.runner);
    }
}

fn start<V: Space>(scenario: Scenario, stage: Stage) -> Result<Runner<V>> {
    let mut runner = Runner::on_stage(scenario, stage)?;
    runner.set_parallel(runner.characters().len() > CROWD);
    Ok(runner)
}

impl<V: Space> Extras<V> {
    fn new(scene: &Scene<V>) -> Self {
        let (count, mut pilot) = (scene.scenario.characters.len(), Pilot::default());
        pilot.is_steering = !scene.is_scripted;
        Self {
            lesson: scene.lesson.clone(),
            pilot,
            route: None,
            gaits: vec![Gait::default(); if count > CROWD { 1 } else { count }],
        }
    }
}

/// A session in either number of dimensions.
pub enum Opened {
    Flat(Box<Session<Vec2>>),
    Solid(Box<Session<Vec3>>),
}

impl From<Session<Vec2>> for Opened {
    fn from(session: Session<Vec2>) -> Self {
        Self::Flat(Box::new(session))
    }
}

impl From<Session<Vec3>> for Opened {
    fn from(session: Session<Vec3>) -> Self {
        Self::Solid(Box::new(session))
    }
}
