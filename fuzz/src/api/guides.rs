//! Steering, rails and blend spaces.

use surefoot::Vec2;
use surefoot::blend::{Cycle, Cycles, DirectionalBlend, LineBlend, Motion, PlaneBlend};
use surefoot::draw::Drawing;
use surefoot::rail::{Ends, Follower, Progress, Rail};
use surefoot::steer::{Side, Traveller, Trip, WallFollower, WallState};

use super::{Game, Input, Space};
use crate::{accepted, sound};

const ENDS: [Ends; 2] = [Ends::Open, Ends::Closed];
pub const SIDES: [Side; 3] = [Side::Left, Side::Right, Side::Nearer];

impl<V: Space> Game<V> {
    pub fn steer(&mut self, input: &mut Input) -> Option<()> {
        let [speed, a, b, c] = [(); 4].map(|()| input.number());
        let traveller = Traveller::new(speed)
            .braking_time(a)
            .tolerance(b)
            .patience(c);
        let (trip, character, dt) = (&mut self.trip, &mut self.characters[0], input.dt());
        let wish = match input.byte() % 8 {
            0 => traveller.to_point(trip, character, input.vector::<V>(), dt),
            1 => traveller.along_rail(trip, character, &self.rail, dt),
            2 => {
                let points = input.list(Input::vector::<V>);
                traveller.along_waypoints(trip, character, &points, input.pick(&ENDS), dt)
            }
            3 => {
                let starts = [
                    *trip,
                    Trip::from_along(a),
                    Trip::from_waypoint(input.word()),
                ];
                *trip = input.pick(&starts);
                *trip = input.forge(trip.to_bytes(), Trip::from_bytes)?;
                return None;
            }
            call => {
                if call == 4 {
                    self.wall = WallState::new(input.vector::<V>(), input.pick(&SIDES));
                } else if call == 5 {
                    self.wall = input.forge(self.wall.to_bytes(), WallState::from_bytes)?;
                }
                let follower = WallFollower::new(speed).distance(a).turn_rate(b * 100.0);
                let follower = match V::DIMENSIONS {
                    2 => follower.axes2(input.axes2()),
                    _ => follower.axes(input.axes()),
                };
                follower.wish(&mut self.wall, &self.world, character, dt)
            }
        };
        sound((self.trip.along(), self.wall));
        self.step(sound(wish), dt);
        Some(())
    }

    pub fn ride(&mut self, input: &mut Input) -> Option<()> {
        let (rail, progress) = (&self.rail, &mut self.progress);
        let (target, a, b) = (input.vector::<V>(), input.number(), input.number());
        match input.byte() % 8 {
            call @ 0..3 => {
                let (points, ends) = (input.list(Input::vector::<V>), input.pick(&ENDS));
                self.rail = accepted(match call {
                    0 => Rail::polyline(points, ends),
                    1 => Rail::smooth(points, ends),
                    _ => Rail::bezier(points, ends),
                })?;
            }
            3 => {
                sound((
                    rail.at(a),
                    rail.nearest(target),
                    rail.nearest_on_branch(a, target),
                ));
                sound((
                    rail.length(),
                    rail.shortest_way(a, b),
                    rail.advance(progress, b),
                ));
            }
            4 | 5 => {
                let follower = Follower::default().speed(a).keep_branch(input.flag());
                let follower = follower.hold_past_ends(input.flag());
                sound(follower.step(rail, progress, target, input.dt()));
            }
            6 => {
                *progress = input.pick(&[*progress, Progress::at(a)]);
                *progress = input.forge(progress.to_bytes(), Progress::from_bytes)?;
            }
            _ => _ = sound(Drawing::new().rail(rail).lines()),
        }
        sound(self.progress.along());
        Some(())
    }
}

pub fn blend(input: &mut Input) -> Option<()> {
    let [a, b, rate, dt] = [(); 4].map(|()| input.number());
    let mut motion = Motion::default();
    motion.follow(a, b, rate, dt);
    sound((motion, surefoot::blend::smooth_toward(a, b, rate, dt)));
    let pair = |input: &mut Input| (input.number() * 45.0, input.number());
    let weights = match input.byte() % 4 {
        0 => accepted(LineBlend::new(input.list(Input::number)))?.weights(a),
        1 => accepted(LineBlend::angles(input.list(|input| pair(input).0)))?.weights(a),
        2 => accepted(PlaneBlend::new(input.list(Input::vector::<Vec2>)))?.weights([a, b]),
        _ => accepted(DirectionalBlend::new(input.list(pair)))?.weights(a * 45.0, b),
    };
    let sum: f32 = weights.iter().map(|(_, weight)| weight).sum();
    assert!((sum - 1.0).abs() < 1e-3, "{weights:?}");
    let cycle =
        |input: &mut Input| Cycle::new(input.number(), input.number()).direction(pair(input).0);
    let cycles = accepted(Cycles::new(input.list(cycle)))?;
    sound((cycles.seconds(&weights), cycles.playback_rate(&weights, b)));
    sound(cycles.advance(a, &weights, rate, dt));
    Some(())
}
