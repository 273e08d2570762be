//! Getting out of overlaps: after being placed, when parts move in, and when growing.

use super::Walker;
use super::slide::{Blocker, Freedom};
use crate::character::kernel::{Among, Gap, Shape};
use crate::character::planes::{self, Plane};
use crate::math::Vec3;
use crate::math::scalar::min;

/// Enough to cross the whole body in parts and meet a few planes on the way.
const ROUNDS: u32 = 32;
/// A moving part pushes a body at most this many sizes in a step. More means that it is squirted out of a closing wedge: a crush.
const LONGEST_PUSH: f32 = 3.0;
/// A crushed body is let go only by a push this short, as a share of its size, or a press that went on closing would push it through itself.
const RELEASE: f32 = 0.25;
/// A body that is stuck in the fixed level looks this many of its heights away for room.
const SEARCH_HEIGHTS: f32 = 2.0;

impl Walker<'_> {
    pub(super) fn push_out(&mut self, near_moving: bool) {
        let body = self.body;
        // A slow platform must push smoothly, but what a move left within the slop needs no push.
        let least = 2.0 * if near_moving { body.epsilon } else { body.slop };
        let was_crushed = self.state.crusher.take().is_some();
        self.state.squeeze = 0.0;
        if self
            .overlap(self.shape, Vec3::ZERO, Among::All, least)
            .is_none()
        {
            return;
        }
        let pusher = self.overlap(self.shape, Vec3::ZERO, Among::Moving, least);
        let far = SEARCH_HEIGHTS * self.state.height;
        let longest = match pusher {
            Some(_) if was_crushed => RELEASE * body.size,
            Some(_) => LONGEST_PUSH * body.size,
            None => far,
        };
        if self.escape(Among::All, longest) {
            if let Some(gap) = pusher {
                self.bump(gap.point, gap.normal, Blocker::Piece(gap.piece));
            }
            return;
        }

        // The fixed level comes first.
        if !self.escape(Among::Fixed, far) {
            self.search_for_room(far);
        }
        if let Some(gap) = pusher.filter(|_| !was_crushed) {
            self.shove(gap.normal * min(gap.depth, body.part));
        }
        let crusher = self.overlap(self.shape, Vec3::ZERO, Among::Moving, least);
        self.state.crusher = crusher
            .and_then(|gap| self.world.in_slot(gap.piece.slot as usize))
            .map(|part| part.key);
        self.state.squeeze = self
            .overlap(self.shape, Vec3::ZERO, Among::All, 0.0)
            .map_or(0.0, |gap| gap.depth);
    }

    /// Takes the shortest way out, giving up the skin if there is no other; false if none is within `longest`.
    fn escape(&mut self, among: Among, longest: f32) -> bool {
        for squeeze in [0.0, self.body.skin] {
            if let Some(way) = self.way_out(among, squeeze, longest) {
                self.advance(way);
                self.state.squeeze = squeeze;
                return true;
            }
        }
        false
    }

    fn way_out(&mut self, among: Among, squeeze: f32, longest: f32) -> Option<Vec3> {
        self.scratch.planes.clear();
        let mut at = Vec3::ZERO;
        for _ in 0..ROUNDS {
            let Some(Gap { normal, depth, .. }) =
                self.overlap(self.shape, at, among, squeeze + 2.0 * self.body.epsilon)
            else {
                return Some(at);
            };
            self.scratch.planes.push(Plane {
                normal,
                offset: normal.dot(at) + depth - squeeze,
            });
            let goal = planes::nearest(&self.scratch.planes, Vec3::ZERO)
                .filter(|goal| goal.length() <= longest)?;
            // In parts, so that a wall on the way is met from its near side.
            at += (goal - at) * min(self.body.part / at.distance(goal), 1.0);
        }
        None
    }

    /// For a body that straddles surfaces which push both ways, such as the two sides of a wall.
    fn search_for_room(&mut self, farthest: f32) {
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z];
        let directions =
            [y, x, -x, -y, z, -z, x + z, x - z, z - x, -x - z].map(Vec3::normalize_or_zero);
        let directions = &directions[..if self.world.flat { 4 } else { directions.len() }];
        for stage in 1..=ROUNDS {
            for &direction in directions {
                let at = direction * (farthest * stage as f32 / ROUNDS as f32);
                if self.overlap(self.shape, at, Among::All, 0.0).is_none() {
                    return self.advance(at);
                }
            }
        }
    }

    /// Takes the wanted height if there is room for it. The feet never move.
    pub(super) fn resize(&mut self) {
        let shape = self.body.shape(self.state.wanted_height);
        // Only what is above the old head can be new in the way.
        let growth = Shape {
            bottom: min(self.shape.top, shape.top),
            ..shape
        };
        let tolerated = 2.0 * self.body.slop + min(self.state.squeeze, self.body.skin);
        let rise = Vec3::Y * (shape.top - self.shape.top);
        let has_room = self.broken_limit(rise, Freedom::Any, rise).is_none()
            && self
                .overlap(growth, Vec3::ZERO, Among::All, tolerated)
                .is_none();
        if rise.y < 0.0 || has_room {
            (self.state.height, self.shape) = (self.state.wanted_height, shape);
        }
    }
}
