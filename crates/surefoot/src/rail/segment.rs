//! A rail of one straight piece, with all that does not depend on the target worked out beforehand.

use super::RailPoint;
use super::path::{Path, Place};
use super::span::Span;
use crate::math::wide::Wide;
use crate::math::{Vec3, Vector};

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    start: Wide,
    end: Wide,
    way: Wide,
    square: f64,
    length: f64,
    tangent: Vec3,
}

impl Segment {
    /// `None` for any other path, and for a single point.
    pub fn new(path: &Path) -> Option<Self> {
        match path.span(0) {
            Span::Line(start, end) if path.span_count() == 1 && start != end => Some(Self {
                start,
                end,
                way: end - start,
                square: (end - start).length_squared(),
                length: path.length(),
                tangent: path.point::<Vec3>(Place { span: 0, t: 0.0 }).tangent,
            }),
            _ => None,
        }
    }

    /// What [`Span::nearest`] and [`Path::point`] give, for a finite target.
    #[inline(always)]
    pub fn nearest<V: Vector>(&self, target: Wide) -> RailPoint<V> {
        let (offset, way) = (target - self.start, self.way);
        let mut dot = offset.x * way.x + offset.y * way.y;
        if V::DIMENSIONS == 3 {
            dot += offset.z * way.z;
        }
        let t = dot / self.square;
        let t = if t > 0.0 { t } else { 0.0 };
        let t = if t < 1.0 { t } else { 1.0 };
        RailPoint {
            position: V::from_vec3(Span::Line(self.start, self.end).position(t).narrow_finite()),
            tangent: V::from_vec3(self.tangent),
            along: (self.length * t) as f32,
            share: t as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Rail;
    use crate::dice::Dice;
    use crate::{Vec2, Vec3, Vector};

    fn agrees_with_the_index<V: Vector>() {
        let mut dice = Dice::new(1);
        for size in [1e-20, 1.0, 1e7].repeat(100) {
            let [from, to] = [(); 2].map(|()| V::from_vec3(dice.point(size)));
            let rail = Rail::<V>::segment(from, to).unwrap();
            let plain = Rail {
                segment: None,
                ..rail.clone()
            };
            assert!(rail.segment.is_some());
            let others =
                [size, 3.0 * size, 1e30, f32::NAN].map(|size| V::from_vec3(dice.point(1.0) * size));
            for target in others.into_iter().chain([from, to]) {
                assert_eq!(rail.nearest(target), plain.nearest(target));
            }
        }
    }

    #[test]
    fn a_segment_finds_what_any_rail_finds() {
        agrees_with_the_index::<Vec2>();
        agrees_with_the_index::<Vec3>();
    }
}
