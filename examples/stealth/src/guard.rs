//! A guard: patrols, goes to where the thief was last seen or heard, and finds the way back.

use surefoot::rail::Ends;
use surefoot::sight::Awareness2;
use surefoot::steer::{Status, Traveller, Trip};
use surefoot::{Axes2, Character2, Vec2, Wish2};

use crate::level::TILE;

const WALK: f32 = 1.5 * TILE;
const CHASE: f32 = 5.0 * TILE;
/// Degrees a second.
const TURN: f32 = 270.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Patrol,
    Search,
    Chase,
    Return,
}

pub struct Guard {
    pub task: Task,
    pub facing: Vec2,
    beat: Vec<Vec2>,
    /// Kept during a search, so that the patrol goes on where it broke off.
    patrol: Trip,
    errand: Trip,
    /// Its own steps since it left the beat. Walking them backward needs no pathfinding.
    trail: Vec<Vec2>,
}

impl Guard {
    pub fn new(beat: Vec<Vec2>) -> Self {
        let (facing, patrol, errand) = (beat[1] - beat[0], Trip::default(), Trip::default());
        Self {
            task: Task::Patrol,
            facing,
            beat,
            patrol,
            errand,
            trail: Vec::new(),
        }
    }

    /// Decides on a task, turns, and says where the body should go.
    pub fn think(&mut self, body: &Character2, thief: Awareness2, dt: f32) -> Wish2 {
        // A glimpse is not worth leaving the beat for; one who has left it searches until it forgets.
        let hunting = matches!(self.task, Task::Search | Task::Chase);
        let clue = thief
            .last_known()
            .filter(|_| hunting || thief.level() > 0.4);
        let task = match clue {
            Some(_) if thief.is_noticed() || self.task == Task::Chase => Task::Chase,
            Some(_) => Task::Search,
            None if self.trail.is_empty() => Task::Patrol,
            None => Task::Return,
        };
        if task != self.task {
            (self.task, self.errand) = (task, Trip::default());
        }

        let here = body.position();
        let walker = Traveller::new(if task == Task::Chase { CHASE } else { WALK });
        let (wish, toward) = if let Some(clue) = clue {
            if self
                .trail
                .last()
                .is_none_or(|last| last.distance(here) > TILE / 2.0)
            {
                self.trail.push(here);
            }
            let wish = walker.to_point(&mut self.errand, body, clue, dt);
            let look_round = self.errand.status() != Status::Walking && !thief.is_in_sight();
            (
                wish,
                if look_round {
                    Axes2::SCREEN.turn(self.facing, TURN * dt / 3.0)
                } else {
                    clue - here
                },
            )
        } else if let Some(&step) = self.trail.last() {
            if step.distance(here) < TILE / 2.0 {
                self.trail.pop();
            }
            (
                walker.to_point(&mut self.errand, body, step, dt),
                step - here,
            )
        } else {
            let wish = walker.along_waypoints(&mut self.patrol, body, &self.beat, Ends::Closed, dt);
            (wish, self.beat[self.patrol.waypoint() as usize] - here)
        };
        self.facing = Axes2::SCREEN.turn_toward(self.facing, toward, TURN, dt);
        wish
    }
}
