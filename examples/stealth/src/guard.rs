//! A guard: walks a beat, goes to where the thief was last seen or heard, and strikes.

use surefoot::route::Costs;
use surefoot::sight::Awareness;
use surefoot::steer::{Agent, Journey, Status, Traveller};
use surefoot::{Axes, Character, Eye, Vec3};

use crate::game::DT;
use crate::level::Kind;

const WALK: f32 = 1.5;
const CHASE: f32 = 4.2;
/// Degrees a second.
const TURN: f32 = 300.0;
const REACH: f32 = 1.1;
/// The seconds for which it neither runs nor strikes after a blow.
const RECOVERY: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Patrol,
    Search,
    Chase,
}
surefoot::save! { enum Task { Patrol, Search, Chase } }

pub struct Guard {
    pub task: Task,
    pub facing: Vec3,
    /// It heads for the first.
    beat: [Vec3; 2],
    recovery: f32,
}
surefoot::save! { Guard { task, facing, beat, recovery } }

impl Guard {
    /// With the agent that finds its routes and keeps it out of the others' way.
    pub fn new(beat: [Vec3; 2]) -> (Self, Agent) {
        let mut agent = Agent::new(Traveller::new(WALK));
        let costs = Costs::default().barring(Kind::Pad as u32);
        agent.set_journey(Journey::to(beat[0]).costs(costs).or_nearest());
        let (task, facing) = (Task::Patrol, (beat[1] - beat[0]).normalize_or_zero());
        let guard = Self {
            task,
            facing,
            beat,
            recovery: 0.0,
        };
        (guard, agent)
    }

    pub fn eye(&self, feet: Vec3) -> Eye {
        Eye::new(feet + Vec3::Y * 1.6, self.facing)
    }

    /// Picks a task, tells its agent where to go, and turns.
    pub fn think(&mut self, body: &Character, agent: &mut Agent, thief: Awareness) {
        // A glimpse is not worth leaving the beat for. One who has left it hunts until it forgets.
        let clue = thief.last_known();
        let clue = clue.filter(|_| self.task != Task::Patrol || thief.level() > 0.4);
        self.task = match clue {
            Some(_) if thief.level() > 0.95 || self.task == Task::Chase => Task::Chase,
            Some(_) => Task::Search,
            None => Task::Patrol,
        };
        let has_arrived = agent.status() == Status::Arrived;
        if self.task == Task::Patrol && has_arrived {
            self.beat.reverse();
        }
        self.recovery = (self.recovery - DT).max(0.0);
        let runs = self.task == Task::Chase && self.recovery == 0.0;
        agent.set_traveller(Traveller::new(if runs { CHASE } else { WALK }));
        agent.go_to(clue.unwrap_or(self.beat[0]));

        let toward = match clue {
            Some(clue) if thief.is_in_sight() => clue - body.position(),
            Some(_) if has_arrived => Axes::Y_UP.turn(self.facing, 1.5),
            _ => agent.facing(),
        };
        self.facing = Axes::Y_UP.turn_toward(self.facing, toward, TURN, DT);
    }

    /// The velocity that its blow gives the thief, if it strikes now.
    pub fn strike(&mut self, body: &Character, thief: &Character) -> Option<Vec3> {
        let way = thief.position() - body.position();
        if self.task != Task::Chase || self.recovery > 0.0 || way.length() > REACH {
            return None;
        }
        self.recovery = RECOVERY;
        Some(way.slide(Vec3::Y).normalize_or_zero() * 6.0 + Vec3::Y * 4.0)
    }
}
