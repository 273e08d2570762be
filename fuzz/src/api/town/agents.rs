//! Journeys, agents and their traffic.

use std::slice;

use surefoot::rail::Ends;
use surefoot::steer::{Agent, Journey, Traveller};
use surefoot::{Character, Motor};

use super::super::walking::check;
use super::level::lift_at;
use super::maps::costs;
use super::{Input, Space, Town, place};
use crate::{accepted, sound};

/// Enough for a jam, and few enough for a quick step.
const MOST_AGENTS: usize = 10;

fn traveller(input: &mut Input) -> Traveller {
    match input.byte() % 4 {
        0 => Traveller::new(input.number())
            .braking_time(input.number())
            .tolerance(input.number())
            .patience(input.number()),
        _ => Traveller::new(4.0),
    }
}

fn journey<V: Space>(input: &mut Input) -> Journey<V> {
    let journey = Journey::to(place::<V>(input)).costs(costs(input));
    if input.flag() {
        journey.or_nearest()
    } else {
        journey
    }
}

impl<V: Space> Town<V> {
    pub(super) fn step(&mut self, input: &mut Input) {
        let dt = input.dt();
        (0..=input.byte() % 16).for_each(|_| self.tick(dt));
    }

    /// In long ticks, so that agents get to it, board it and step off.
    pub(super) fn run_lift(&mut self, input: &mut Input) -> Option<()> {
        let shares = input.pick(&[
            [0.0, 0.25, 0.5, 0.75, 1.0],
            [1.0, 0.75, 0.5, 0.25, 0.0],
            [0.0; 5],
            [1.0; 5],
        ]);
        for share in shares {
            accepted(self.game.world.move_part(self.lift, lift_at(share)))?;
            self.tick(0.2);
        }
        Some(())
    }

    pub(super) fn tick(&mut self, dt: f32) {
        let (world, characters) = (&self.game.world, &mut self.game.characters);
        accepted(self.map.update(world));
        let maps = slice::from_mut(&mut self.map);
        sound(
            self.traffic
                .step(world, maps, characters, &mut self.agents, dt),
        );
        characters.iter().for_each(check);
        for agent in &self.agents {
            sound((agent.status(), agent.facing()));
        }
    }

    pub(super) fn travel(&mut self, input: &mut Input) {
        match input.byte() % 8 {
            0 => self.journey = journey(input),
            1 => self.journey.set_goal(place::<V>(input)),
            2 => self.journey.finish_link(),
            _ => {}
        }
        let (traveller, has_motor, dt) = (traveller(input), input.flag(), input.dt());
        (0..=input.byte() % 64).for_each(|_| self.walk_alone(traveller, has_motor, dt));
    }

    pub(super) fn walk_alone(&mut self, traveller: Traveller, has_motor: bool, dt: f32) {
        let (game, journey, map) = (&mut self.game, &mut self.journey, &mut self.map);
        accepted(map.update(&game.world));
        let body = &mut game.characters[0];
        if has_motor {
            let hands = traveller.input_by_route(journey, map, body, dt);
            sound(game.motor.step(body, &game.world, sound(hands), dt));
        } else {
            let wish = traveller.by_route(journey, map, body, dt);
            game.step(sound(wish), dt);
        }
        sound(journey.facing());
    }

    pub(super) fn send(&mut self, input: &mut Input) -> Option<()> {
        let index = usize::from(input.byte()) % self.agents.len();
        let (game, has_room) = (&mut self.game, self.agents.len() < MOST_AGENTS);
        let agent = &mut self.agents[index];
        match input.byte() % 12 {
            0 => agent.go_to(place::<V>(input)),
            1 => agent.set_journey(journey(input)),
            2 => agent.follow(
                input.list(place::<V>),
                input.pick(&[Ends::Open, Ends::Closed]),
            ),
            3 => agent.stop(),
            4 => agent.set_wish(game.wish(input)),
            5 => agent.set_traveller(traveller(input)),
            6 => agent.set_map(input.pick(&[0, 0, 1, usize::MAX])),
            7 => agent.set_priority(input.pick(&[0, 1, -1, i16::MIN, i16::MAX])),
            8 => agent.set_motor(accepted(Motor::new(input.motor(Default::default())))),
            9 => agent
                .motor_mut()?
                .knock_back(input.vector::<V>(), input.number()),
            10 => agent.journey_mut()?.finish_link(),
            _ if has_room => {
                let body = accepted(Character::new(game.config(input), place::<V>(input)))?;
                let mut agent = Agent::new(traveller(input));
                agent.go_to(place::<V>(input));
                game.characters.push(body);
                self.agents.push(agent);
            }
            _ => {}
        }
        Some(())
    }
}
