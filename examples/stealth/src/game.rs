//! The rules, which need no window.

use surefoot::sight::{Awareness2, Senses2, Target, Viewer, Zone};
use surefoot::{
    Character2, Config, Crowd2, Error, Eye2, Filter, Fov, Motor2, MotorConfig, MotorInput2, Sight,
    Triggers2, Vec2, World2,
};

use crate::guard::{Guard, Task};
use crate::level::{self, BEATS, START, TILE};

pub const TICKS_A_SECOND: f32 = 60.0;
pub const RADIUS: f32 = 0.3 * TILE;
const DT: f32 = 1.0 / TICKS_A_SECOND;
const SNEAK: f32 = 2.0 * TILE;
const RUN: f32 = 4.0 * TILE;
/// The thief's id for the senses and the triggers. A guard's id is its index.
const THIEF: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Caught,
}

pub struct Game {
    pub world: World2,
    pub sight: Sight,
    pub guards: Vec<Guard>,
    /// The guards' bodies, then the thief's.
    pub bodies: Vec<Character2>,
    /// How far the thief's steps carry.
    pub noise: f32,
    pub outcome: Option<Outcome>,
    motor: Motor2,
    crowd: Crowd2,
    senses: Senses2,
    triggers: Triggers2,
}

impl Game {
    pub fn new() -> Result<Self, Error> {
        let body = Config::top_down(RADIUS).solid(true);
        let starts = BEATS.iter().map(|beat| beat[0]).chain([START]);
        let zones = [
            Zone::new(Fov::round(70.0)?, 6.0 * TILE)
                .lose_range(8.0 * TILE)
                .far_gain(0.4),
            Zone::new(Fov::round(160.0)?, 1.2 * TILE),
        ];
        Ok(Self {
            world: level::build()?,
            sight: Sight::from_zones(&zones)?.rates(2.0, 0.3)?.memory(6.0)?,
            guards: BEATS
                .iter()
                .map(|beat| Guard::new(beat.iter().copied().map(level::centre).collect()))
                .collect(),
            bodies: starts
                .map(|cell| Character2::new(body, level::centre(cell)))
                .collect::<Result<_, _>>()?,
            noise: 0.0,
            outcome: None,
            motor: Motor2::new(MotorConfig::in_units(TILE))?,
            crowd: Crowd2::new(),
            senses: Senses2::new(),
            triggers: Triggers2::new(),
        })
    }

    pub fn thief(&self) -> &Character2 {
        &self.bodies[self.guards.len()]
    }

    pub fn eye(&self, guard: usize) -> Eye2 {
        Eye2::new(self.bodies[guard].position(), self.guards[guard].facing)
    }

    /// What a guard knows of the thief.
    pub fn awareness(&self, guard: usize) -> Awareness2 {
        self.senses.awareness(guard as u64, THIEF)
    }

    pub fn tick(&mut self, stick: Vec2, run: bool) -> Result<(), Error> {
        if self.outcome.is_none() {
            self.walk(MotorInput2::new(stick).speed(if run { RUN } else { SNEAK }));
            self.listen();
            self.look()?;
            self.outcome = self.judge();
        }
        Ok(())
    }

    fn walk(&mut self, input: MotorInput2) {
        let thief = self.guards.len();
        let mut wishes = Vec::new();
        for guard in 0..thief {
            let awareness = self.awareness(guard);
            wishes.push(self.guards[guard].think(&self.bodies[guard], awareness, DT));
        }
        wishes.push(self.motor.wish(&self.bodies[thief], input, DT));
        let report = &self.crowd.step(&self.world, &mut self.bodies, &wishes, DT)[thief];
        self.motor.take_report(&self.bodies[thief], report);
        self.noise = if report.velocity.length() > 1.2 * SNEAK {
            7.0 * TILE
        } else {
            0.0
        };
    }

    /// The library keeps what was heard, and the game says who hears: here a wall halves the reach.
    fn listen(&mut self) {
        let source = self.thief().position();
        for guard in 0..self.guards.len() {
            let ear = self.bodies[guard].position();
            let muffling = if self.world.is_clear(ear, source, Filter::ALL) {
                1.0
            } else {
                0.5
            };
            if ear.distance(source) < self.noise * muffling {
                self.senses.hear(guard as u64, THIEF, source, 3.0 * DT);
            }
        }
    }

    fn look(&mut self) -> Result<(), Error> {
        // With its rim among the points, a thief who peeps round a corner is noticed slowly.
        let points = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|point| point * RADIUS);
        let thief = Target::new(THIEF, self.thief().position()).points(&points);
        let sight = &self.sight;
        let viewer = |guard| Viewer::new(guard as u64, sight, self.eye(guard));
        let viewers: Vec<_> = (0..self.guards.len()).map(viewer).collect();
        self.senses.update(&self.world, &viewers, &[thief], DT)?;
        Ok(())
    }

    fn judge(&mut self) -> Option<Outcome> {
        let thief = &self.bodies[self.guards.len()];
        let grabs = |(guard, body): (&Guard, &Character2)| {
            guard.task == Task::Chase && body.position().distance(thief.position()) < 2.5 * RADIUS
        };
        if self.guards.iter().zip(&self.bodies).any(grabs) {
            return Some(Outcome::Caught);
        }
        let events = self.triggers.update(&self.world, [(THIEF, thief)]);
        events
            .iter()
            .any(|event| event.entered)
            .then_some(Outcome::Won)
    }
}
