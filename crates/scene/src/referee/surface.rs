//! How far a body is from a set of faces.

use super::Point;
use super::measure::{Segment, triangle_gap};
use crate::faces::Face;

/// The most triangles that are tested without first halving them.
const LEAF: usize = 8;
/// A line nearer to a face than this share of its own length passes through it.
const TOUCHING: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub corners: [Point; 3],
    /// By its winding; in 2D, square to the segment. Zero if it has no size.
    pub normal: Point,
    /// Its area, or in 2D its length.
    pub size: f64,
}

/// All points within `rounding` of a core, which is a point, a segment, or in 2D a rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub axis: Segment,
    /// From the axis to the rectangle's side.
    pub half_width: Point,
    pub rounding: f64,
}

impl Body {
    pub fn map(self, map: impl Fn(Point) -> Point) -> Self {
        Self {
            axis: self.axis.map(&map),
            half_width: map(self.axis[0] + self.half_width) - map(self.axis[0]),
            rounding: self.rounding,
        }
    }

    /// False if the triangle's plane or its box shows that its gap is no less than `gap`.
    fn may_be_within(&self, gap: f64, triangle: &Triangle) -> bool {
        let reach = gap + self.rounding + self.half_width.length();
        let [a, b] = self
            .axis
            .map(|end| (end - triangle.corners[0]).dot(triangle.normal));
        let ((low, high), (from, to)) = (bounds(self.axis), bounds(triangle.corners));
        let apart = (low - to)
            .zip(from - high, f64::max)
            .zip(Point::default(), f64::max);
        a.min(b).max(-a.max(b)) < reach && apart.length() < reach
    }

    /// To a triangle; negative if the body is in it.
    pub fn gap(&self, corners: [Point; 3]) -> f64 {
        let ([low, high], side) = (self.axis, self.half_width);
        let outline = [low - side, low + side, high + side, high - side];
        let sides = crate::faces::edges(&outline, true).filter(|_| side != Point::default());
        let lines = sides.map(|(from, to)| [from, to]).chain([self.axis]);
        lines
            .map(|line| triangle_gap(line, corners))
            .fold(f64::INFINITY, f64::min)
            - self.rounding
    }
}

/// Faces, halved again and again only so that far ones can be passed over.
pub(crate) struct Surface {
    low: Point,
    high: Point,
    triangles: Vec<Triangle>,
    halves: Vec<Surface>,
}

impl Triangle {
    pub fn new(face: &Face, flat: bool) -> Self {
        let corners @ [a, b, c] = face.map(Point::from);
        let area = match flat {
            true => Point([0.0, 0.0, 1.0]).cross(b - a),
            false => (b - a).cross(c - a) * 0.5,
        };
        Self {
            corners,
            normal: area.unit(),
            size: area.length(),
        }
    }
}

impl Surface {
    pub fn new(faces: &[Face], flat: bool) -> Self {
        Self::of(faces.iter().map(|face| Triangle::new(face, flat)).collect())
    }

    fn of(mut triangles: Vec<Triangle>) -> Self {
        let (low, high) = bounds(triangles.iter().flat_map(|triangle| triangle.corners));
        let mut halves = Vec::new();
        if triangles.len() > LEAF {
            let (first, last) = bounds(triangles.iter().map(|triangle| triangle.corners[0]));
            let size = (last - first).0;
            let widest = (0..3).fold(
                0,
                |best, axis| if size[axis] > size[best] { axis } else { best },
            );
            let (middle, place) = (triangles.len() / 2, |triangle: &Triangle| {
                triangle.corners[0].0[widest]
            });
            triangles.select_nth_unstable_by(middle, |a, b| place(a).total_cmp(&place(b)));
            halves = vec![
                Self::of(triangles.split_off(middle)),
                Self::of(std::mem::take(&mut triangles)),
            ];
        }
        Self {
            low,
            high,
            triangles,
            halves,
        }
    }

    fn visit(&self, low: Point, high: Point, each: &mut impl FnMut(&Triangle)) {
        let meets = |(from, to): (Point, Point)| {
            (0..3).all(|k| from.0[k] <= high.0[k] && to.0[k] >= low.0[k])
        };
        if meets((self.low, self.high)) {
            self.triangles
                .iter()
                .filter(|triangle| meets(bounds(triangle.corners)))
                .for_each(&mut *each);
            self.halves
                .iter()
                .for_each(|half| half.visit(low, high, each));
        }
    }

    /// The gap to the nearest face that `counts`, at most `reach`; negative if the body is in it.
    pub fn clearance(&self, body: Body, reach: f64, counts: impl Fn(&Triangle) -> bool) -> f64 {
        let mut gap = reach;
        self.visit_near(body, reach, &mut |triangle| {
            if body.may_be_within(gap, triangle) && counts(triangle) {
                gap = gap.min(body.gap(triangle.corners));
            }
        });
        gap
    }

    /// Hands over each face that is nearer than `reach`, with its gap.
    pub fn each_near(&self, body: Body, reach: f64, mut each: impl FnMut(&Triangle, f64)) {
        self.visit_near(body, reach, &mut |triangle| {
            let gap = body.gap(triangle.corners);
            if gap < reach {
                each(triangle, gap);
            }
        });
    }

    fn visit_near(&self, body: Body, reach: f64, each: &mut impl FnMut(&Triangle)) {
        let (low, high) = bounds(body.axis);
        let margin = Point([body.half_width.length() + body.rounding + reach; 3]);
        self.visit(low - margin, high + margin, each);
    }

    /// Whether a point is inside, if the faces are closed.
    pub fn surrounds(&self, point: Point) -> bool {
        if !(0..3).all(|k| (self.low.0[k]..=self.high.0[k]).contains(&point.0[k])) {
            return false;
        }
        // An odd slant misses the seams of anything drawn on a grid, and stays in the plane of a 2D scene.
        let size = self.high - self.low;
        let out = point + size.zip(Point([1.137, 0.291, 0.413]), |size, share| size * share);
        self.crossings([point, out]).len() % 2 == 1
    }

    /// The normals of the faces that a line passes through.
    pub fn crossings(&self, line: Segment) -> Vec<Point> {
        let ((low, high), mut normals) = (bounds(line), Vec::new());
        let touching = TOUCHING * (high - low).length();
        self.visit(low, high, &mut |triangle| {
            if triangle_gap(line, triangle.corners) < touching {
                normals.push(triangle.normal);
            }
        });
        normals
    }
}

fn bounds(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let nothing = (Point([f64::INFINITY; 3]), Point([f64::NEG_INFINITY; 3]));
    points.into_iter().fold(nothing, |(low, high), point| {
        (low.zip(point, f64::min), high.zip(point, f64::max))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::modelling::terrain;
    use crate::random::Random;

    #[test]
    fn halving_changes_no_clearance() {
        let mut random = Random::new(2);
        let faces = terrain(0.0..6.0, 0.0..6.0, 0.5, |_, _| random.between(0.0, 3.0));
        let surface = Surface::new(&faces, false);
        for _ in 0..100 {
            let centre = Point([(); 3].map(|()| 6.0 * random.share()));
            let body = Body {
                axis: [centre, centre + Point([0.1, 1.0, 0.0])],
                half_width: Point::default(),
                rounding: 0.3,
            };
            let gaps = faces.iter().map(|face| body.gap(face.map(Point::from)));
            assert_eq!(
                surface.clearance(body, 1.0, |_| true),
                gaps.fold(1.0, f64::min)
            );
        }
    }
}
