//! What stands between a character's moves and its wish: a motor or a wall follower.

use surefoot::steer::{WallFollower, WallState};
use surefoot::{Character, Motor, MotorInput, Report, Wish, World};

use super::script::Script;
use super::{Space, bits, mix};
use crate::scenario::Actor;
use crate::{Error, Scenario};

#[derive(Clone, Debug)]
pub(super) enum Steering<V: Space> {
    Motor(Box<Motor<V>>),
    Wall(WallFollower, WallState<V>),
}

impl<V: Space> Steering<V> {
    /// `None` if the moves apply as they are, or it has an errand.
    pub fn new(scenario: &Scenario, actor: &Actor) -> Result<Option<Self>, Error> {
        let facing = V::from_vec3(Script::new(scenario, actor).facing);
        if actor.go.is_some() {
            return Ok(None);
        }
        if let Some(keys) = actor.motor {
            let mut motor = Motor::new(keys.config())?;
            motor.set_facing(facing)?;
            return Ok(Some(Self::Motor(Box::new(motor))));
        }
        Ok(actor.follow_wall.map(|keys| {
            let follower = WallFollower::new(keys.speed).distance(keys.distance);
            let follower = match V::DIMENSIONS {
                2 => follower.axes2(scenario.axes2()),
                _ => follower.axes(scenario.axes3()),
            };
            Self::Wall(follower, WallState::new(facing, keys.side))
        }))
    }

    pub fn wish(
        &mut self,
        script: &Script,
        world: &World<V>,
        character: &mut Character<V>,
        dt: f32,
    ) -> Wish<V> {
        let input = &script.current;
        let turned = script.is_turned().then(|| V::from_vec3(script.facing));
        match self {
            Self::Motor(motor) => {
                if let Some(facing) = turned {
                    // It is of length 1, which is never refused.
                    let _ = motor.set_facing(facing);
                }
                if let Some(velocity) = input.knock_back {
                    motor.knock_back(V::from_vec3(velocity), input.stun);
                }
                let velocity = input.velocity.slide(script.up);
                let hands = MotorInput::new(V::from_vec3(velocity.normalize_or_zero()))
                    .speed(velocity.length())
                    .jump(input.hold_jump)
                    .drop_through(input.drop);
                motor.wish(character, hands, dt)
            }
            Self::Wall(follower, state) => {
                state.facing = turned.unwrap_or(state.facing);
                script.with_buttons(follower.wish(state, world, character, dt))
            }
        }
    }

    pub fn take_report(&mut self, character: &Character<V>, report: &Report<V>) {
        if let Self::Motor(motor) = self {
            motor.take_report(character, report);
        }
    }

    /// Of what it keeps from one step to the next.
    pub fn hash(&self) -> u64 {
        match self {
            Self::Motor(motor) => motor.state().hash(),
            Self::Wall(_, state) => {
                let vectors = [state.facing, state.wall.unwrap_or_default()];
                vectors
                    .into_iter()
                    .flat_map(bits)
                    .fold(state.side as u64, mix)
            }
        }
    }

    pub fn facing(&self) -> V {
        match self {
            Self::Motor(motor) => motor.facing(),
            Self::Wall(_, state) => state.facing,
        }
    }
}
