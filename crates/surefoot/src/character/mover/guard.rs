//! The ledge guard: the edge of a high drop acts as a wall, on the ground and on the way down from a lower one.

use super::Mover;
use super::ground::Arrival;
use super::slide::{Attempt, Block, Blocker};
use super::support::FallEnd;
use crate::character::body::ALONG;
use crate::character::kernel::Shape;
use crate::character::planes::Plane;
use crate::character::state::{Stance, level};
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::world::MAX_COORDINATE;

/// How far the axis may be past a guarded edge, as a share of the body's size.
/// Gaps up to twice as wide, such as those between planks, are no drop.
const OVERHANG: f32 = 0.4;

impl Mover<'_> {
    /// Refuses an arrival that hangs too far over a drop, or from which the body would fall too far.
    pub(super) fn guard_ledge(
        &mut self,
        arrival: Arrival,
        at: Vec3,
        max_drop: f32,
    ) -> Attempt<Arrival> {
        let (overhang, touched) = (OVERHANG * self.body.size, self.state.support.point);
        let lowest = touched.y - max_drop;
        let (is_safe, block) = match arrival {
            Arrival::On(ground)
                if ground.rest.on_face && ground.rest.face.y >= self.body.gentle =>
            {
                return Ok(arrival);
            }
            Arrival::On(ground) => {
                let inward = level(ground.rest.point);
                let beyond = inward.length();
                let is_safe = beyond <= overhang + self.body.slop
                    || inward.dot(at) >= -ALONG * at.max_abs() * beyond
                    || self.has_ground_below(at, lowest);
                (is_safe, edge_wall(ground.rest.point, at, overhang))
            }
            Arrival::Unsure(_) => return Ok(arrival),
            Arrival::Off(height) => (
                self.lands_above(at + Vec3::Y * height, lowest),
                edge_wall(touched, Vec3::ZERO, overhang),
            ),
        };
        if is_safe { Ok(arrival) } else { Err(block) }
    }

    /// Whether a body that is let go at `at` comes to rest on ground no lower than `lowest`.
    pub(super) fn lands_above(&mut self, at: Vec3, lowest: f32) -> bool {
        let lowest = max(lowest, -MAX_COORDINATE) - self.body.slop;
        // Between edges, the feet hang lower than what they touch.
        let end_of_fall = self.let_go(at, at.y - lowest + self.body.size);
        // The real fall is cut up otherwise, and could miss ground that this one only just catches.
        end_of_fall.is_some_and(
            |FallEnd {
                 at,
                 stance,
                 support,
             }| {
                // One edge that is just gentle enough also holds a body, but only just.
                let is_wedged =
                    stance == Stance::Wedged && support.normal.y < self.body.gentle - ALONG;
                at.y + support.point.y >= lowest
                    && (is_wedged || support.face.is_some() || self.has_ground_below(at, lowest))
            },
        )
    }

    /// Whether there is ground within the overhang of the axis, and no lower than `lowest`.
    fn has_ground_below(&mut self, at: Vec3, lowest: f32) -> bool {
        let lowest = max(lowest, -MAX_COORDINATE) - self.body.slop;
        let reach = OVERHANG * self.body.size;
        let heights = [lowest - at.y - reach, self.body.step + reach];
        self.find_rests(Shape::ball(reach), at, heights, false);
        let (rests, gentle) = (&self.scratch.rests, self.body.gentle);
        let mut all = rests.floor.iter().chain(&rests.others);
        all.any(|rest| {
            at.y + rest.point.y >= lowest && (rest.face.y >= gentle || rest.normal.y >= gentle)
        })
    }
}

/// The wall that keeps the axis within `overhang` of an edge, touched at `point` from `at`.
fn edge_wall(point: Vec3, at: Vec3, overhang: f32) -> Option<Block> {
    let normal = level(point).try_normalize()?;
    let plane = Plane {
        normal,
        offset: min(normal.dot(point + at) - overhang, 0.0),
    };
    Some(Block {
        plane,
        normal,
        point: point + at,
        source: Blocker::Unseen,
    })
}
