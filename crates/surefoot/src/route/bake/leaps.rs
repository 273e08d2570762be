//! Finding drops and jumps, by making them.

use super::places::{Place, Places};
use super::web::{AROUND, NONE, Web, beside};
use crate::Motor;
use crate::character::state::State;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::route::leap::{Leap, Leaper};
use crate::route::plan::{View, apart, level};
use crate::route::settings::Abilities;
use crate::route::stride::{Stride, Walker};
use crate::route::tile::Hop;

/// Leaps are looked for in ticks of this many seconds...
const DT: f32 = 1.0 / 30.0;
/// ...and kept if they go the same way in these, which are in no simple ratio to those.
const FINE_DT: f32 = 1.0 / 77.0;
/// No leap that is tried lasts more seconds.
const LONGEST: f32 = 10.0;
/// Leaps are proved at this share of the real speeds, so that they have something to spare.
const CAUTION: f32 = 0.99;
/// The lengths of the jumps that are tried, as shares of the longest.
const LENGTHS: [f32; 4] = [0.3, 0.55, 0.8, 1.0];
/// A jump takes off this many spacings nearer to the edge, if there is floor.
const BRINKS: [f32; 2] = [0.5, 0.25];
/// The very edge is looked for up to this many spacings out, by halving that this often.
const EDGE: (f32, u32) = (1.5, 5);
/// The longest jump takes off this many spacings short of it, which is more than a traveller misses a point by.
const TOE_ROOM: f32 = 0.05;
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
    /// Whether the last leap slowed for its aim. If not, a further aim would change nothing.
    has_slowed: bool,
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
        has_slowed: false,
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
        let mut heights = Vec::new();
        self.try_jumps(place, brink, out, &LENGTHS, &mut heights);
        if let Some((brink, out)) = self.very_brink(place, out) {
            self.try_jumps(place, brink, out, &[1.0], &mut heights);
        }
    }

    /// Jumps from `brink`, and keeps those that land at none of `heights`.
    fn try_jumps(
        &mut self,
        place: &Place,
        brink: Vec3,
        out: Vec3,
        lengths: &[f32],
        heights: &mut Vec<f32>,
    ) {
        let spacing = self.walker.plan.spacing;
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
        for share in lengths {
            let aim = brink + out * max(share * range, DROP_OUT * spacing);
            let to = self.make(&start, leap, aim, self.lowest(), DT);
            let is_last = !self.has_slowed;
            let is_new = |to: &Vec3| {
                heights
                    .iter()
                    .all(|height| (height - to.y).abs() > spacing / 2.0)
            };
            if let Some(to) = to.filter(is_new)
                && !self.can_walk(&start, to)
                && self.keep(&start, leap, to)
            {
                heights.push(to.y);
            }
            if is_last {
                break;
            }
        }
    }

    /// Adds a hop if it can be made again as a traveller will, aiming at its landing and at another tick rate.
    fn keep(&mut self, start: &State, leap: Leap, to: Vec3) -> bool {
        let (from, spacing) = (
            self.walker.plan.of(start.position()),
            self.walker.plan.spacing,
        );
        let again = self.make(start, leap, to, max(from.y - to.y, 0.0) + spacing, FINE_DT);
        // A ledge beside the landing is near it too.
        let holds = again.is_some_and(|again| again.distance(to) <= spacing)
            && self.walker.creep(to) >= Stride::Bent
            && self.is_level_with(to);
        self.hops.extend(holds.then_some(Hop {
            from,
            to,
            leap: Some(leap),
        }));
        holds
    }

    /// The best take-off for the longest jump, and its heading, which is square to the edge; `None` if the ground ends at a wall.
    fn very_brink(&mut self, place: &Place, out: Vec3) -> Option<(Vec3, Vec3)> {
        let (spacing, room) = (self.walker.plan.spacing, self.room(&place.state, out)?);
        let mut square = out;
        if self.walker.plan.view != View::Side {
            let across = Vec3::new(-out.z, 0.0, out.x);
            let slanted = [across, -across].into_iter().find_map(|across| {
                let aside = place.at + (across - out) * (spacing / 2.0);
                self.walker.probe.resume(self.walker.world, &place.state);
                (self.walker.walk(aside) >= Stride::Straight).then_some(())?;
                let state = *self.walker.probe.state();
                let slant = (self.room(&state, out)? - spacing / 2.0 - room) / (spacing / 2.0);
                (out - across * slant).try_normalize()
            });
            square = slanted.unwrap_or(out);
        }
        // A motor jumps in its stride, and so up to a tick late.
        let late = self
            .abilities
            .motor
            .as_ref()
            .map_or(0.0, |_| self.abilities.speed * DT / 2.0);
        Some((
            place.at + out * room - square * (TOE_ROOM * spacing + late),
            square,
        ))
    }

    /// How far the body can walk before it falls, if it soon does.
    fn room(&mut self, start: &State, out: Vec3) -> Option<f32> {
        let (mut firm, mut void) = (0.0, EDGE.0 * self.walker.plan.spacing);
        let from = self.walker.plan.of(start.position());
        let mut falls = |length: f32| {
            self.walker.probe.resume(self.walker.world, start);
            self.walker.walk(from + out * length) == Stride::Falls
        };
        falls(void).then(|| {
            for _ in 0..EDGE.1 {
                let middle = (firm + void) / 2.0;
                *if falls(middle) { &mut void } else { &mut firm } = middle;
            }
            firm
        })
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
        let Some(below) = self.make(&place.state, leap, aim, deepest, DT) else {
            return;
        };
        let (landed, depth) = (*self.walker.probe.state(), place.at.y - below.y);
        if self.abilities.drop > 0.0
            && depth <= self.abilities.drop + self.walker.probe.core().body.skin
        {
            self.keep(&place.state, leap, below);
        }
        if self.abilities.jump <= 0.0 || self.try_way_up(&landed, back) || leap != Leap::Drop {
            return;
        }
        // From so near it may meet the underside. From further off it comes to the edge at the top of its jump.
        let flight = self.abilities.speed * self.abilities.jump / gravity;
        if depth > self.walker.probe.core().body.step
            && depth < jump_height + self.walker.plan.spacing
        {
            let out = level(aim - place.at).normalize_or_zero();
            self.walker.probe.resume(self.walker.world, &landed);
            if self
                .walker
                .walk(place.at + out * (flight + self.walker.plan.spacing))
                != Stride::Falls
            {
                let further = *self.walker.probe.state();
                self.try_way_up(&further, back);
            }
        }
    }

    /// Gives whether the jump gets anywhere that a walk does not.
    fn try_way_up(&mut self, start: &State, aim: Vec3) -> bool {
        let jump = Leap::Jump(0.0);
        let to = self.make(start, jump, aim, self.lowest(), DT);
        to.is_some_and(|to| !self.can_walk(start, to) && self.keep(start, jump, to))
    }

    /// How far below its take-off a leap may land.
    fn lowest(&self) -> f32 {
        max(self.abilities.drop, self.walker.probe.core().body.step)
    }

    fn can_walk(&mut self, from: &State, to: Vec3) -> bool {
        self.walker.probe.resume(self.walker.world, from);
        self.walker.walk(to) >= Stride::Bent && self.is_level_with(to)
    }

    fn is_level_with(&self, point: Vec3) -> bool {
        (self.walker.position().y - point.y).abs() < self.walker.plan.spacing / 2.0
    }

    /// Where a leap leaves the body standing firmly, if that is no more than `deepest` below.
    fn make(
        &mut self,
        start: &State,
        leap: Leap,
        aim: Vec3,
        deepest: f32,
        dt: f32,
    ) -> Option<Vec3> {
        self.has_slowed = false;
        let walker = &mut *self.walker;
        walker.probe.resume(walker.world, start);
        let (from, mut has_left, mut last) = (walker.position(), false, None);
        let mut motor = self
            .abilities
            .motor
            .clone()
            .and_then(|config| Motor::new(config).ok());
        for _ in 0..(LONGEST / dt) as u32 {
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
                let stands = walker.creep(at + onward) != Stride::Falls;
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
            let mut controls = leap.steer([from, aim], &body, &self.abilities, dt);
            self.has_slowed |= self
                .abilities
                .speed_to_stop_in(apart(at, aim), is_grounded, dt)
                < self.abilities.speed;
            controls.velocity = walker.plan.in_world(controls.velocity);
            let wish = match &mut motor {
                Some(motor) => motor.wish(&walker.probe.character, controls.input(), dt),
                None => controls.wish(&self.abilities),
            };
            let report = walker.probe.step(walker.world, wish, dt);
            if let Some(motor) = &mut motor {
                motor.take_report(&walker.probe.character, &report);
            }
        }
        None
    }
}
