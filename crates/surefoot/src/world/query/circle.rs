//! A moving circle against one segment, with no world.

use super::gap::sweep;
use super::{Capsule, in_bounds};
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::world::pose::SEAM;

/// Where a moving circle meets a segment, and what is left of its move. See [`sweep_circle`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of the move that is made before they touch, from 0 to 1.
    pub share: f32,
    /// The circle's centre then.
    pub centre: Vec2,
    /// The point of the segment that it touches.
    pub point: Vec2,
    /// A unit vector from that point toward the circle.
    pub normal: Vec2,
    /// The rest of the move, without its part into the segment.
    pub slide: Vec2,
    /// The rest of the move, mirrored in the segment.
    pub bounce: Vec2,
}

/// Moves a circle by `travel` against a segment, its ends included. It cannot pass through at any speed.
///
/// `None` if they do not meet, or a number is not finite, a coordinate is beyond
/// [`MAX_COORDINATE`](crate::MAX_COORDINATE) or the radius is negative.
/// A circle that starts on the segment is free to move along or away.
///
/// ```
/// let floor = [[-9.0, 0.0], [9.0, 0.0]];
/// let impact = surefoot::sweep_circle([0.0, 3.0], 1.0, [3.0, -4.0], floor).unwrap();
/// assert_eq!(impact.share, 0.5);
/// assert_eq!(impact.slide.to_array(), [1.5, 0.0]);
/// assert_eq!(impact.bounce.to_array(), [1.5, 2.0]);
/// ```
pub fn sweep_circle(
    centre: impl Into<Vec2>,
    radius: f32,
    travel: impl Into<Vec2>,
    segment: [impl Into<Vec2>; 2],
) -> Option<Impact> {
    let [a, b] = segment.map(Into::into);
    impact(centre.into(), radius, travel.into(), a, b)
}

fn impact(centre: Vec2, radius: f32, travel: Vec2, a: Vec2, b: Vec2) -> Option<Impact> {
    let points = [centre, a, b].map(Vec2::to_vec3);
    if !(points.into_iter().all(in_bounds) && Capsule::ball(points[0], radius).is_valid()) {
        return None;
    }
    let slack = SEAM * Aabb::of(points.map(Vec3::abs)).max.max_abs();
    let ([start, a, b], whole) = (points.map(Wide::from), Wide::of(travel));
    let way = whole.unit()?;
    let (gone, gap) = sweep(
        [start; 2],
        radius.into(),
        way,
        whole.length(),
        [a, b, b],
        slack.into(),
    )?;
    let normal = gap.offset().unit().or((-way).unit_across(b - a))?;
    let rest = whole - way * gone;
    (way.dot(normal) < 0.0).then(|| Impact {
        share: (gone / whole.length()) as f32,
        centre: gap.on_axis.narrow(),
        point: gap.on_piece.narrow(),
        normal: normal.narrow(),
        slide: rest.across(normal).narrow(),
        bounce: (rest - rest.along(normal) * 2.0).narrow(),
    })
}
