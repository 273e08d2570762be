//! Whether a point is inside a closed part.

use std::ops::ControlFlow;

use super::{Among, Gap, Probe, Wide};
use crate::math::Vec3;
use crate::spatial::Aabb;
use crate::spatial::lanes::Level;
use crate::world::Placed;

/// Slanted, so that they seldom meet an edge of a built level. If one does, the next is tried.
const DIRECTIONS: [Vec3; 4] = [
    Vec3::new(0.31, 0.83, 0.47),
    Vec3::new(-0.79, 0.37, 0.53),
    Vec3::new(0.59, -0.43, -0.71),
    Vec3::new(-0.29, -0.89, 0.41),
];

impl Placed {
    /// Whether the part surrounds the point, however it is wound. A point on its surface is inside.
    pub fn encloses(&self, level: Level, point: Vec3) -> bool {
        let surrounded = |direction: Vec3| {
            Some(
                self.is_left_by(level, point, direction)?
                    && self.is_left_by(level, point, -direction)?,
            )
        };
        self.bounds.contains(&Aabb {
            min: point,
            max: point,
        }) && DIRECTIONS.into_iter().find_map(surrounded).unwrap_or(true)
    }

    /// Whether a ray leaves the part more often than it enters. `None` if it is too close to call.
    fn is_left_by(&self, level: Level, point: Vec3, mut direction: Vec3) -> Option<bool> {
        if self.flat {
            direction.z = 0.0;
        }
        let end = point + direction * (4.0 * self.bounds.size().max_abs());
        let line = [point, end].map(Wide::from);
        let mut winding = 0_i32;
        let search = Among::Only(self).search(level, &Probe::line(point, end), &mut |piece| {
            let (corners, slack) = (piece.wide(), piece.slack());
            let gap = Gap::new(line, corners);
            if gap.offset().length() > slack {
                return ControlFlow::Continue(());
            }
            let [p, q, r] = corners;
            let start = [line[0]; 2];
            let borders: &[_] = if self.flat {
                &[start, [p, p], [q, q]]
            } else {
                &[start, [p, q], [q, r], [r, p]]
            };
            let near = |&border: &[Wide; 2]| {
                Gap::of_segments([gap.on_piece; 2], border)
                    .offset()
                    .length()
                    <= 2.0 * slack
            };
            if borders.iter().any(near) {
                return ControlFlow::Break(());
            }
            winding += if piece.normal().dot(direction) > 0.0 {
                1
            } else {
                -1
            };
            ControlFlow::Continue(())
        });
        // Where the winding can be trusted, shells may overlap.
        let inside = if self.outward() == 0.0 {
            winding % 2 != 0
        } else {
            winding != 0
        };
        search.is_continue().then_some(inside)
    }
}
