//! The move nearest to a wanted one that keeps clear of some planes. This knows nothing of the world.

use crate::math::Vec3;
use crate::math::scalar::{max, min};

/// Planes whose normals' cross product is shorter than this are parallel: where they meet is rounding noise.
const PARALLEL: f32 = 1e-4;

/// A move may be inside a plane by this share of its length, which is the solve's own rounding.
pub(super) const ROUNDING: f32 = 1e-5;

/// Allows the moves `m` with `normal · m ≥ offset`. The normal has length 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    /// How far `point` is on the wrong side.
    #[inline]
    pub fn depth(&self, point: Vec3) -> f32 {
        self.offset - self.normal.dot(point)
    }
}

/// The point nearest to `wanted` that all planes allow; `None` if there is none.
///
/// Each plane that the answer so far breaks must hold the new answer, so the search drops from
/// space to that plane, and from a plane to a line.
pub(crate) fn nearest(planes: &[Plane], wanted: Vec3) -> Option<Vec3> {
    let tolerance = ROUNDING
        * planes
            .iter()
            .fold(wanted.max_abs(), |size, plane| max(size, plane.offset));
    let mut best = wanted;
    for (k, plane) in planes.iter().enumerate() {
        if plane.depth(best) > tolerance {
            best = on_plane(plane, &planes[..k], wanted, tolerance)?;
        }
    }
    Some(best)
}

fn on_plane(plane: &Plane, others: &[Plane], wanted: Vec3, tolerance: f32) -> Option<Vec3> {
    let projected = wanted + plane.normal * plane.depth(wanted);
    let mut best = projected;
    for (k, other) in others.iter().enumerate() {
        if other.depth(best) > tolerance {
            let line = plane.normal.cross(other.normal);
            let sine = line.length();
            if sine < PARALLEL {
                return None;
            }
            let line = line / sine;
            let point = projected + line.cross(plane.normal) * (other.depth(projected) / sine);
            best = on_line(point, line, &others[..k], tolerance)?;
        }
    }
    Some(best)
}

fn on_line(point: Vec3, direction: Vec3, planes: &[Plane], tolerance: f32) -> Option<Vec3> {
    let (mut low, mut high) = (f32::MIN, f32::MAX);
    for plane in planes {
        let (rate, depth) = (plane.normal.dot(direction), plane.depth(point));
        if rate > PARALLEL {
            low = max(low, depth / rate);
        } else if rate < -PARALLEL {
            high = min(high, depth / rate);
        } else if depth > tolerance {
            return None;
        }
    }
    (low <= high + tolerance).then(|| point + direction * min(max(0.0, low), high))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::math::wide::Wide;

    /// Dykstra's alternating projections: slow, and plainly convergent.
    fn slow_nearest(planes: &[Plane], wanted: Vec3) -> Wide {
        let (mut point, mut pushes) = (Wide::of(wanted), vec![0.0; planes.len()]);
        for _ in 0..20_000 {
            for (plane, push) in planes.iter().zip(&mut pushes) {
                let normal = Wide::of(plane.normal);
                point = point - normal * *push;
                *push = (f64::from(plane.offset) - normal.dot(point)).max(0.0);
                point = point + normal * *push;
            }
        }
        point
    }

    #[test]
    fn agrees_with_alternating_projections() {
        let mut dice = Dice::new(1);
        for case in 0..400 {
            // Every third case is level, as moves across the ground are.
            let keep = Vec3::new(1.0, if case % 3 == 0 { 0.0 } else { 1.0 }, 1.0);
            let mut plane = || Plane {
                normal: (dice.point(1.0) * keep).normalize_or(Vec3::X),
                offset: dice.between(-0.3, 0.0),
            };
            let planes: Vec<_> = (0..1 + case % 7).map(|_| plane()).collect();
            let wanted = dice.point(1.0) * keep;
            let found = nearest(&planes, wanted).expect("staying put is allowed");
            assert!(
                (Wide::of(found) - slow_nearest(&planes, wanted)).length() < 1e-3,
                "case {case}"
            );
        }
    }

    #[test]
    fn opposed_planes_that_leave_no_room_have_no_answer() {
        let planes = [Vec3::X, -Vec3::X].map(|normal| Plane {
            normal,
            offset: 0.1,
        });
        assert_eq!(nearest(&planes, Vec3::Z), None);
    }
}
