//! Finding drops and jumps, by making them.

use super::places::{Place, Places};
use super::web::{AROUND, NONE, Web, beside};
use crate::Motor;
use crate::character::state::State;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::route::leap::{Leap, Leaper};
use crate::route::plan::{apart, level};
use crate::route::settings::Abilities;
use crate::route::stride::{Stride, Walker};
use crate::route::tile::Hop;

const DT: f32 = 1.0 / 30.0;
/// No leap that is tried lasts longer: ten seconds.
const MOST_TICKS: u32 = 300;
/// Leaps are proved at this share of the real speeds, so that they do not hang on the tick rate.
const CAUTION: f32 = 0.97;
/// The lengths of the jumps that are tried, as shares of the longest.
const LENGTHS: [f32; 4] = [0.3, 0.55, 0.8, 1.0];
/// A jump takes off this many spacings nearer to the edge, if there is floor.
const BRINKS: [f32; 2] = [0.5, 0.25];
/// How far out from an edge a drop makes for, in spacings.
const DROP_OUT: f32 = 2.0;
/// Leaps of one kind and heading start at least this many spacings apart.
const APART: f32 = 2.5;

struct Trials<'a, 'b> {
    walker: &'a mut Walker<'b>,
    abilities: Abilities,
    hops: Vec<Hop>,
    /// The places and headings that have given any.
    served: Vec<(Vec3, Vec3)>,
}

pub(super) fn find(
    walker: &mut Walker,
    abilities: &Abilities,
    places: &Places,
    web: &Web,
) -> Vec<Hop> {
    if !abilities.can_leap() {
        return Vec::new();
    }
    let mut trials = Trials {
        walker,
        abilities: Abilities {
            speed: CAUTION * abilities.speed,
            jump: CAUTION.sqrt() * abilities.jump,
            ..abilities.clone()
        },
        hops: Vec::new(),
        served: Vec::new(),
    };
    for (place, next) in places.all.iter().zip(&web.next) {
        let is_shut = |heading: usize| {
            next[heading % 8] == NONE && places.has_column(beside(place.column, heading % 8))
        };
        for (heading, [x, z]) in AROUND.into_iter().enumerate() {
            let is_edge = if heading % 2 == 0 {
                is_shut(heading)
            } else {
                is_shut(heading - 1) && is_shut(heading + 1)
            };
            if is_edge {
                trials.try_edge(
                    place,
                    Vec3::new(x as f32, 0.0, z as f32).normalize_or_zero(),
                );
            }
        }
        if place.state.support.one_way {
            trials.try_one_way(place);
        }
    }
    trials.hops
}

impl Trials<'_, '_> {
    fn try_edge(&mut self, place: &Place, out: Vec3) {
        let spacing = self.walker.plan.spacing;
        let is_alike = |&(at, heading): &(Vec3, Vec3)| {
            heading == out
                && apart(at, place.at) < APART * spacing
                && (at.y - place.at.y).abs() < spacing / 2.0
        };
        if !self.served.iter().any(is_alike) {
            let count = self.hops.len();
            self.try_leaps(place, out);
            self.served
                .extend((self.hops.len() > count).then_some((place.at, out)));
        }
    }

    fn try_leaps(&mut self, place: &Place, out: Vec3) {
        let spacing = self.walker.plan.spacing;
        self.try_way_down(
            place,
            Leap::Drop,
            place.at + out * (DROP_OUT * spacing),
            place.at - out * spacing,
        );
        if self.abilities.jump <= 0.0 {
            return;
        }
        // The last place can be some way short of the edge.
        let is_floor = |out: &Vec3| {
            self.walker.probe.resume(self.walker.world, &place.state);
            self.walker.walk(place.at + *out) == Stride::Plain
        };
        let onward = BRINKS
            .map(|share| out * (share * spacing))
            .into_iter()
            .find(is_floor);
        let brink = place.at + onward.unwrap_or_default();
        self.walker.probe.resume(self.walker.world, &place.state);
        if self.walker.walk(brink - out * self.abilities.run_up()) == Stride::Falls {
            self.walker.probe.resume(self.walker.world, &place.state);
        }
        let (start, from) = (*self.walker.probe.state(), self.walker.position());
        let leap = Leap::Jump(if self.abilities.motor.is_some() {
            apart(from, brink)
        } else {
            0.0
        });
        let range = self.abilities.range(
            self.walker.probe.core().body.config.gravity,
            self.walker.plan,
        );
        let mut heights = Vec::new();
        for share in LENGTHS {
            let aim = brink + out * max(share * range, DROP_OUT * spacing);
            let Some(to) = self.make(&start, leap, aim, self.lowest()) else {
                continue;
            };
            let is_new = heights
                .iter()
                .all(|height: &f32| (height - to.y).abs() > spacing / 2.0);
            if is_new && !self.can_walk(&start, to) {
                heights.push(to.y);
                self.hops.push(Hop {
                    from,
                    to,
                    leap: Some(leap),
                });
            }
        }
    }

    fn try_one_way(&mut self, place: &Place) {
        let spacing = self.walker.plan.spacing;
        let is_alike = |hop: &Hop| {
            let is_near = |at: Vec3| {
                at.distance(place.at) < APART * spacing && (at.y - place.at.y).abs() < spacing / 2.0
            };
            apart(hop.from, hop.to) < spacing
                && is_near(if hop.from.y > hop.to.y {
                    hop.from
                } else {
                    hop.to
                })
        };
        if !self.hops.iter().any(is_alike) {
            self.try_way_down(place, Leap::Through, place.at, place.at);
        }
    }

    /// Tries a way down, and from where that lands a jump back up to `back`.
    fn try_way_down(&mut self, place: &Place, leap: Leap, aim: Vec3, back: Vec3) {
        let gravity = self.walker.probe.core().body.config.gravity;
        let jump_height = self.abilities.jump * self.abilities.jump / (2.0 * gravity);
        let deepest = max(self.lowest(), jump_height + self.walker.plan.spacing);
        let Some(below) = self.make(&place.state, leap, aim, deepest) else {
            return;
        };
        let (landed, depth) = (*self.walker.probe.state(), place.at.y - below.y);
        if self.abilities.drop > 0.0
            && depth <= self.abilities.drop + self.walker.probe.core().body.skin
        {
            self.hops.push(Hop {
                from: place.at,
                to: below,
                leap: Some(leap),
            });
        }
        let jump = Leap::Jump(0.0);
        let up = (self.abilities.jump > 0.0).then(|| self.make(&landed, jump, back, self.lowest()));
        if let Some(to) = up.flatten().filter(|&to| !self.can_walk(&landed, to)) {
            self.hops.push(Hop {
                from: below,
                to,
                leap: Some(jump),
            });
        }
    }

    /// How far below its take-off a leap may land.
    fn lowest(&self) -> f32 {
        max(self.abilities.drop, self.walker.probe.core().body.step)
    }

    fn can_walk(&mut self, from: &State, to: Vec3) -> bool {
        self.walker.probe.resume(self.walker.world, from);
        let stride = self.walker.walk(to);
        stride >= Stride::Bent
            && (self.walker.position().y - to.y).abs() < self.walker.plan.spacing / 2.0
    }

    /// Where a leap leaves the body standing firmly, if that is no more than `deepest` below.
    fn make(&mut self, start: &State, leap: Leap, aim: Vec3, deepest: f32) -> Option<Vec3> {
        let walker = &mut *self.walker;
        walker.probe.resume(walker.world, start);
        let (from, mut has_left, mut last) = (walker.position(), false, None);
        let mut motor = self
            .abilities
            .motor
            .clone()
            .and_then(|config| Motor::new(config).ok());
        for _ in 0..MOST_TICKS {
            let (at, is_grounded) = (walker.position(), walker.probe.stands());
            has_left |= !is_grounded;
            let is_stuck = !has_left
                && last
                    .replace(at)
                    .is_some_and(|last: Vec3| last.distance(at) < walker.plan.spacing / 1000.0);
            if is_stuck || at.y < from.y - deepest - walker.plan.spacing {
                return None;
            }
            if has_left && is_grounded {
                // On the very brink, it goes on a little.
                let way = level(aim - at);
                let onward = way.normalize_or_zero() * min(way.length(), walker.plan.spacing);
                let stands = walker.walk(at + onward) != Stride::Falls;
                let to = walker.position();
                let is_firm = stands && !walker.probe.state().support.on_step;
                return (is_firm && to.y >= from.y - deepest - walker.probe.core().body.skin)
                    .then_some(to);
            }
            let body = Leaper {
                at,
                is_grounded,
                has_left,
            };
            let mut controls = leap.steer([from, aim], &body, &self.abilities, DT);
            controls.velocity = walker.plan.in_world(controls.velocity);
            let wish = match &mut motor {
                Some(motor) => motor.wish(&walker.probe.character, controls.input(), DT),
                None => controls.wish(&self.abilities),
            };
            let report = walker.probe.step(walker.world, wish, DT);
            if let Some(motor) = &mut motor {
                motor.take_report(&walker.probe.character, &report);
            }
        }
        None
    }
}
