//! What stands between a character's moves and its wish: a motor, a wall follower or a traveller.

use surefoot::rail::Ends;
use surefoot::route::Map;
use surefoot::steer::{Journey, Status, Traveller, Trip, WallFollower, WallState};
use surefoot::{Character, Motor, MotorInput, Report, Wish, World};

use super::errands::motor_for;
use super::script::Script;
use super::{Space, bits, mix};
use crate::scenario::Actor;
use crate::{Error, Scenario};

#[derive(Clone, Debug)]
pub(super) enum Steering<V: Space> {
    Motor(Motor<V>),
    Wall(WallFollower, WallState<V>),
    /// With its facing.
    Route(Traveller, Box<Journey<V>>, Option<Motor<V>>, V),
    Waypoints(Traveller, Trip, Vec<V>, V),
}

impl<V: Space> Steering<V> {
    /// `None` if the moves apply as they are.
    pub fn new(scenario: &Scenario, actor: &Actor) -> Result<Option<Self>, Error> {
        let facing = V::from_vec3(Script::new(scenario, actor).facing);
        if let Some(go) = &actor.go {
            let traveller = Traveller::new(go.speed);
            let Some(goal) = go.to else {
                let points = go.waypoints.iter().copied().map(V::from_vec3).collect();
                return Ok(Some(Self::Waypoints(
                    traveller,
                    Trip::default(),
                    points,
                    facing,
                )));
            };
            let motor = motor_for(scenario, actor, go).map(Motor::new).transpose()?;
            let journey = Box::new(Journey::to(V::from_vec3(goal)));
            return Ok(Some(Self::Route(traveller, journey, motor, facing)));
        }
        if let Some(keys) = actor.motor {
            let mut motor = Motor::new(keys.config())?;
            motor.set_facing(facing)?;
            return Ok(Some(Self::Motor(motor)));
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
        map: Option<&mut Map<V>>,
        character: &mut Character<V>,
        dt: f32,
    ) -> Wish<V> {
        let input = &script.current;
        let turned = input
            .facing
            .or(input.up)
            .map(|_| V::from_vec3(script.facing));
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
            Self::Route(traveller, journey, motor, facing) => {
                let wish = map.map(|map| match motor {
                    Some(motor) => motor.wish(
                        character,
                        traveller.input_by_route(journey, map, character, dt),
                        dt,
                    ),
                    None => traveller.by_route(journey, map, character, dt),
                });
                let is_going =
                    journey.status() == Status::Walking && journey.facing() != V::default();
                *facing = if is_going {
                    journey.facing()
                } else {
                    turned.unwrap_or(*facing)
                };
                wish.unwrap_or_default()
            }
            Self::Waypoints(traveller, trip, points, facing) => {
                *facing = turned.unwrap_or(*facing);
                script.with_buttons(traveller.along_waypoints(
                    trip,
                    character,
                    points,
                    Ends::Open,
                    dt,
                ))
            }
        }
    }

    pub fn take_report(&mut self, character: &Character<V>, report: &Report<V>) {
        match self {
            Self::Motor(motor) | Self::Route(_, _, Some(motor), _) => {
                motor.take_report(character, report)
            }
            Self::Waypoints(.., facing) => {
                let up = if character.config().top_down {
                    V::default()
                } else {
                    character.up()
                };
                let heading = report
                    .velocity
                    .to_vec3()
                    .slide(up.to_vec3())
                    .try_normalize();
                *facing = heading.map_or(*facing, V::from_vec3);
            }
            _ => {}
        }
    }

    /// `None` if it has nowhere to go.
    pub fn status(&self) -> Option<Status> {
        match self {
            Self::Route(_, journey, ..) => Some(journey.status()),
            Self::Waypoints(_, trip, ..) => Some(trip.status()),
            _ => None,
        }
    }

    /// Of what it keeps from one step to the next. A route shows in where the body goes.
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
            Self::Route(..) | Self::Waypoints(..) => {
                self.status().map_or(0, |status| status as u64)
            }
        }
    }

    pub fn facing(&self) -> V {
        match self {
            Self::Motor(motor) => motor.facing(),
            Self::Wall(_, state) => state.facing,
            Self::Route(.., facing) | Self::Waypoints(.., facing) => *facing,
        }
    }
}
