//! The rules, which need no window.

use surefoot::route::Map;
use surefoot::sight::{Awareness, Senses, Target, Viewer, Zone};
use surefoot::steer::{Agent, Traffic};
use surefoot::*;

use crate::guard::{Guard, Task};
use crate::level::{BEATS, FIXED, HINGE, Kind, Level, START};

pub const RATE: f32 = 60.0;
pub const DT: f32 = 1.0 / RATE;
pub const RUN: f32 = 6.0;
pub const SNEAK: f32 = 2.5;
/// The thief's index among the bodies, after the guards. Indexes are the ids for senses and triggers too.
pub const THIEF: usize = BEATS.len();
/// How far running feet and a shout carry, by the way round walls.
const STEPS_CARRY: f32 = 7.0;
const SHOUT_CARRIES: f32 = 25.0;
/// How far the ferry must take the thief.
const GETAWAY: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Caught,
}

pub struct Game {
    pub world: World,
    pub level: Level,
    pub bodies: Vec<Character>,
    pub guards: Vec<Guard>,
    pub motor: Motor,
    pub lives: u32,
    pub sight: Sight,
    /// The door's angle in degrees, and the ferry's way in metres.
    pub door: f32,
    ferry: f32,
    maps: [Map; 1],
    agents: Vec<Agent>,
    traffic: Traffic,
    senses: Senses,
    triggers: Triggers,
}

// All that rollback needs. A field that is missing here does not compile.
surefoot::save!(Game {
    world, bodies, guards, motor, lives, door, ferry, maps, agents, traffic, senses, triggers
} except { level, sight });

impl Game {
    pub fn new() -> Result<Self, Error> {
        let mut world = World::new();
        let level = Level::build(&mut world)?;
        let person = Config::default().solid(true);
        let beats = BEATS.map(|beat| beat.map(|[x, z]| Vec3::new(x, 0.0, z)));
        let (guards, mut agents): (_, Vec<_>) = beats.into_iter().map(Guard::new).unzip();
        agents.push(Agent::default());
        let starts = beats.iter().map(|beat| beat[0]).chain([START.into()]);
        let moves = MotorConfig::default()
            .speed(RUN)
            .mantle_height(1.5)
            .ladder_tag(Kind::Ladder as u32)
            .water_tag(Kind::Water as u32)
            .bounce(Kind::Pad as u32, 4.2)
            .wall_jump(6.0, 0.2)
            .dash(15.0, 0.2, 0.5);
        let ahead = Zone::new(Fov::new(70.0, 50.0)?, 7.0).lose_range(12.0);
        let zones = [ahead.far_gain(0.4), Zone::new(Fov::round(160.0)?, 1.2)];
        let bodies = starts.map(|feet| Character::new(person, feet));
        Ok(Self {
            maps: [Map::bake(&world, person.filter(Filter::layers(FIXED)))?],
            bodies: bodies.collect::<Result<_, _>>()?,
            motor: Motor::new(moves)?,
            sight: Sight::from_zones(&zones)?.rates(3.0, 0.3)?.memory(8.0)?,
            traffic: Traffic::new(),
            senses: Senses::new(),
            triggers: Triggers::new(),
            lives: 3,
            door: 0.0,
            ferry: 0.0,
            world,
            level,
            guards,
            agents,
        })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.lives {
            0 => Some(Outcome::Caught),
            _ => (self.ferry >= GETAWAY).then_some(Outcome::Won),
        }
    }

    pub fn has_gold(&self) -> bool {
        !self.world.is_enabled(self.level.part(Kind::Gold))
    }

    /// What a guard knows of the thief.
    pub fn awareness(&self, guard: usize) -> Awareness {
        self.senses.awareness(guard as u64, THIEF as u64)
    }

    /// What became of each body in the tick that has just been played.
    pub fn reports(&self) -> &[Report] {
        self.traffic.reports()
    }

    pub fn tick(&mut self, input: MotorInput) -> Result<(), Error> {
        let input = self.outcome().map_or(input, |_| MotorInput::default());
        self.move_parts()?;
        let report = self.move_bodies(input);
        self.listen(&report);
        self.look()?;
        self.judge(&report)
    }

    fn move_parts(&mut self) -> Result<(), Error> {
        let ferry = Pose::at(Vec3::Z * self.ferry);
        self.world.move_part(self.level.part(Kind::Ferry), ferry)?;

        // The door opens toward the yard for whoever comes near, and pushes aside those in its way.
        let is_near = |body: &Character| body.position().distance(HINGE) < 4.5;
        let is_wanted = self.bodies.iter().any(is_near);
        let speed = if is_wanted { 300.0 } else { -60.0 };
        let angle = (self.door + speed * DT).clamp(0.0, 175.0);
        let pose = Pose::new(HINGE, Quat::from_axis_angle(Vec3::Y, -angle));
        let door = self.level.part(Kind::Door);
        let crushed = self.world.try_move_part(door, pose, &mut self.bodies)?;
        self.door = crushed.map_or(angle, |_| self.door);
        Ok(())
    }

    /// Gives the thief's report.
    fn move_bodies(&mut self, input: MotorInput) -> Report {
        for index in 0..THIEF {
            let thief = self.awareness(index);
            self.guards[index].think(&self.bodies[index], &mut self.agents[index], thief);
        }
        let (world, bodies, agents) = (&self.world, &mut self.bodies, &mut self.agents);
        agents[THIEF].set_wish(self.motor.wish_in(&bodies[THIEF], world, input, DT));
        let report = self.traffic.step(world, &mut self.maps, bodies, agents, DT)[THIEF];
        self.motor.take_report(&bodies[THIEF], &report);
        report
    }

    /// Guards hear a thief who runs, and a guard who has the thief in sight.
    fn listen(&mut self, report: &Report) {
        let thief = &self.bodies[THIEF];
        let runs = thief.is_grounded() && report.level_velocity(thief).length() > 1.2 * SNEAK;
        let shouts = |&guard: &usize| {
            self.guards[guard].task == Task::Chase && self.awareness(guard).is_in_sight()
        };
        let (source, reach, alarm) = match (0..THIEF).find(shouts) {
            Some(guard) => (self.bodies[guard].position(), SHOUT_CARRIES, 1.0),
            None if runs => (thief.position(), STEPS_CARRY, 3.0 * DT),
            None => return,
        };
        let place = thief.position();
        for (guard, body) in (0..).zip(&self.bodies[..THIEF]) {
            if self.maps[0].is_heard(source, body.position(), reach) {
                self.senses.hear(guard, THIEF as u64, place, alarm);
            }
        }
    }

    fn look(&mut self) -> Result<(), Error> {
        let knees_to_head = [0.4, 1.0, 1.6].map(|height| Vec3::Y * height);
        let thief = Target::new(THIEF as u64, self.bodies[THIEF].position()).points(&knees_to_head);
        let viewers: [_; THIEF] = std::array::from_fn(|guard| {
            let eye = self.guards[guard].eye(self.bodies[guard].position());
            Viewer::new(guard as u64, &self.sight, eye)
        });
        self.senses.update(&self.world, &viewers, &[thief], DT)?;
        Ok(())
    }

    fn judge(&mut self, report: &Report) -> Result<(), Error> {
        let thief = &self.bodies[THIEF];
        // Nobody strikes a thief who is still flying from the last blow.
        let mut guards = self.guards.iter_mut().zip(&self.bodies);
        if thief.is_grounded()
            && let Some(blow) = guards.find_map(|(guard, body)| guard.strike(body, thief))
        {
            self.motor.knock_back(blow, 0.3);
            self.lives = self.lives.saturating_sub(1);
        }
        let gold = self.level.part(Kind::Gold);
        let events = self.triggers.update(&self.world, [(THIEF as u64, thief)]);
        if events.iter().any(|event| event.part == Some(gold)) {
            self.world.set_enabled(gold, false)?;
        }
        let ground = report.ground.contact();
        if ground.is_some_and(|ground| ground.tag == Kind::Ferry as u32) && self.has_gold() {
            self.ferry += 4.0 * DT;
        }
        Ok(())
    }
}
