//! The ledge guard: the edge of a high drop acts as a wall.

use super::slide::{Attempt, Block, Blocker};
use super::stride::Arrival;
use super::{Walker, level};
use crate::character::body::ALONG;
use crate::character::kernel::{Among, Shape};
use crate::character::planes::Plane;
use crate::math::Vec3;
use crate::math::scalar::min;
use crate::world::MAX_COORDINATE;

/// How far the axis may be past a guarded edge, as a share of the body's size.
/// Gaps up to twice as wide, such as those between planks, are no drop.
const OVERHANG: f32 = 0.4;

impl Walker<'_> {
    /// Refuses an arrival that hangs too far over a drop.
    pub(super) fn guard_ledge(
        &mut self,
        arrival: Arrival,
        at: Vec3,
        max_drop: f32,
    ) -> Attempt<Arrival> {
        let overhang = OVERHANG * self.body.size;
        let block = match arrival {
            Arrival::Off(_) => edge_wall(self.state.support.point, Vec3::ZERO, overhang),
            Arrival::On(stand) if stand.rest.on_face => return Ok(arrival),
            Arrival::On(stand) => {
                let inward = level(stand.rest.point);
                let beyond = inward.length();
                if beyond <= overhang + self.body.slop
                    || inward.dot(at) >= -ALONG * at.max_abs() * beyond
                {
                    return Ok(arrival);
                }
                edge_wall(stand.rest.point, at, overhang)
            }
        };
        // On a slope the foot can lose its hold while the ledge is still within the overhang, so a
        // body that would be in the air needs ground right under its axis.
        let reach = if matches!(arrival, Arrival::Off(_)) {
            self.body.skin
        } else {
            overhang
        };
        if self.has_ground_below(at, reach, max_drop) {
            Ok(arrival)
        } else {
            Err(block)
        }
    }

    /// Whether there is ground within `reach` of the axis, no more than `max_drop` below the last ground.
    fn has_ground_below(&mut self, at: Vec3, reach: f32, max_drop: f32) -> bool {
        let lowest = self.state.support.point.y - min(max_drop, MAX_COORDINATE) - self.body.slop;
        let feeler = Shape {
            reach,
            half_width: 0.0,
            bottom: reach,
            top: reach,
        };
        self.find_rests(
            feeler,
            at,
            [lowest - reach, self.body.step + reach],
            Among::All,
            false,
        );
        let (rests, gentle) = (&self.scratch.rests, self.body.gentle);
        let mut all = rests.floor.iter().chain(&rests.others);
        all.any(|rest| rest.point.y >= lowest && (rest.face.y >= gentle || rest.normal.y >= gentle))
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
