//! The proof that a map rests on: walking the real body straight from one point to another.

use super::plan::{Plan, apart, cross, level};
use crate::character::Probe;
use crate::character::state::{Stance, State};
use crate::math::Vec3;
use crate::math::scalar::max;
use crate::world::Geometry;

/// A body has arrived within this share of the spacing.
pub(super) const ARRIVAL: f32 = 0.04;
/// A walk that strays less than this share of the spacing from its line is straight. No pole fits inside four such.
const STRAIGHT: f32 = 0.2;
/// A substep that gains less than this share of its length is stopped.
const HEADWAY: f32 = 0.1;
/// A walk may take this many more substeps than its length needs, to slide round a door post.
const PERSISTENCE: u32 = 5;
/// A substep is this share of the mover's longest, so that rounding does not divide it again.
const SUBSTEP: f32 = 0.98;
/// Creeping takes this many substeps for each of a walk's.
const CREEP: u32 = 3;
/// Braking takes this many. More find no more slips.
const BRAKING: u32 = 5;

/// The body in its scenery.
pub(super) struct Walker<'a> {
    pub probe: &'a mut Probe,
    pub world: &'a Geometry,
    pub plan: &'a Plan,
}

/// How a walk went, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stride {
    /// It left the ground.
    Falls,
    Stopped,
    /// It got there, but was turned aside on the way.
    Bent,
    Straight,
    /// It met nothing but floor, so the way back is the same.
    Plain,
}

impl Walker<'_> {
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.plan.of(self.probe.state().position())
    }

    /// Stands the body on a point of a surface with this normal, or within a spacing of there.
    pub fn put_down(&mut self, point: Vec3, normal: Vec3) -> bool {
        let [point, normal] = [point, normal].map(|vector| self.plan.in_world(vector));
        self.probe
            .put_down(self.world, point, normal, self.plan.spacing)
    }

    /// Walks to where it is above or below `to`.
    pub fn walk(&mut self, to: Vec3) -> Stride {
        self.walk_in_parts(to, 1)
    }

    /// The same in the short substeps of a slow body, which cannot stride over what stops it.
    pub fn creep(&mut self, to: Vec3) -> Stride {
        self.walk_in_parts(to, CREEP)
    }

    /// The same as a body that brakes for its goal and then stands still. It may slip off what a stride ends on.
    pub fn come_to_rest(&mut self, to: Vec3) -> Stride {
        let stride = self.walk_in_parts(to, BRAKING);
        if stride != Stride::Falls && self.probe.pause(self.world) {
            stride
        } else {
            Stride::Falls
        }
    }

    fn walk_in_parts(&mut self, to: Vec3, parts: u32) -> Stride {
        let (spacing, start) = (self.plan.spacing, self.position());
        let longest = SUBSTEP * self.probe.core().body.substep / parts as f32;
        let line = level(to - start);
        let (mut way, mut left) = (line, line.length());
        let (mut stride, most_astray) = (Stride::Plain, STRAIGHT * spacing * left);
        for _ in 0..((left / longest) as u32).saturating_add(1 + parts * PERSISTENCE) {
            let is_on_floor = self.is_on_floor();
            if !is_on_floor {
                stride = stride.min(Stride::Straight);
            }
            if left <= ARRIVAL * spacing {
                return stride;
            }
            let share = 1.0 / ((left / longest) as u32 as f32 + 1.0);
            let on_edge = (!is_on_floor).then(|| *self.probe.state());
            let report = self
                .probe
                .shift(self.world, self.plan.in_world(way * share));
            let has_bumped = self.probe.character.bumps().len() > 0;
            if !self.probe.stands() || on_edge.is_some_and(|edge| self.has_passed_a_gap(&edge)) {
                return Stride::Falls;
            }
            let (position, before) = (self.position(), left);
            way = level(to - position);
            left = way.length();
            if before - left < HEADWAY * share * before && left > ARRIVAL * spacing {
                return Stride::Stopped;
            }
            if cross(line, position - start).abs() > max(most_astray, 0.0) {
                stride = Stride::Bent;
            } else if report.climbed != 0.0 || has_bumped {
                stride = stride.min(Stride::Straight);
            }
        }
        Stride::Stopped
    }

    /// Whether the last substep, from this state off plain floor, has passed over a gap that a slower body would fall into.
    fn has_passed_a_gap(&mut self, before: &State) -> bool {
        let (after, body) = (*self.probe.state(), &self.probe.core().body);
        let [from, to] = [before, &after].map(|state| self.plan.of(state.position()));
        let touches = [from + before.support.point, to + after.support.point];
        let (span, radius) = (apart(touches[0], touches[1]), body.config.radius);
        if span <= radius && self.probe.stands_firmly() {
            return false;
        }
        // A round foot rides up to a radius higher than the ground under its middle; a box's corner does not.
        let depth = radius + body.step + max(body.rounding, body.skin);
        let [middle, down] = [from.lerp(to, 0.5) + Vec3::Y * radius, -Vec3::Y]
            .map(|vector| self.plan.in_world(vector));
        if self.world.ray_length(middle, down, depth).is_some() {
            return false;
        }
        // A gap that the body does not fit into may hold it all the way.
        let parts = (apart(from, to) / body.fine_substep) as u32 + 1;
        let part = self.plan.in_world(level(to - from)) / parts as f32;
        self.probe.resume(self.world, before);
        let holds = span < 2.0 * radius
            && (0..parts).all(|_| {
                self.probe.shift(self.world, part);
                self.probe.stands()
            });
        self.probe.resume(self.world, &after);
        !holds
    }

    fn is_on_floor(&self) -> bool {
        let state = self.probe.state();
        let is_plain = !(state.support.on_step || state.support.one_way);
        self.probe.core().body.config.top_down || state.stance == Stance::Walkable && is_plain
    }
}
