//! An upright capsule against triangles, in closed form.

use fearless_simd::prelude::*;

use super::{BOX_ROUNDING, EdgeRests, Nearest, Pieces, Shape};
use crate::spatial::lanes::{Floats, Mask, Vectors, apart, clamp, max, min, splat};

/// A point of a face is within this share of the reach of its box, in spite of rounding.
const BESIDE_BOX: f32 = 0.002;

pub(super) struct Triangles;

impl Pieces for Triangles {
    const FLAT: bool = false;

    #[inline(always)]
    fn reach<S: Simd>(simd: S, shape: &Shape, _: Vectors<S>) -> Floats<S> {
        splat(simd, shape.reach)
    }

    #[inline(always)]
    fn face_contact<S: Simd>(
        simd: S,
        shape: &Shape,
        corners: &[Vectors<S>; 3],
        up_normal: Vectors<S>,
    ) -> (Vectors<S>, Mask<S>) {
        let contact = up_normal * splat(simd, -shape.reach);
        (contact, covers_from_above(corners, contact))
    }

    #[inline(always)]
    fn edge_rests<S: Simd>(
        simd: S,
        shape: &Shape,
        &[a, b, c]: &[Vectors<S>; 3],
        _: Vectors<S>,
    ) -> EdgeRests<S> {
        let reach_squared = splat(simd, shape.reach * shape.reach);
        let mut best = rest_on_edge(simd, reach_squared, a, b);
        for other in [
            rest_on_edge(simd, reach_squared, b, c),
            rest_on_edge(simd, reach_squared, c, a),
        ] {
            let higher = other.height.simd_gt(best.height);
            best.height = higher.select(other.height, best.height);
            best.point = Vectors::select(higher, other.point, best.point);
        }
        best
    }

    #[inline(always)]
    fn nearest<S: Simd>(
        simd: S,
        shape: &Shape,
        corners: &[Vectors<S>; 3],
        normal: Vectors<S>,
    ) -> Nearest<S> {
        apart!(simd, {
            let &[a, b, c] = corners;
            let (zero, bottom, top) = (
                splat(simd, 0.0),
                splat(simd, shape.bottom),
                splat(simd, shape.top),
            );
            let (mut squared, mut point, mut axis_y) = nearest_on_edge(simd, bottom, top, a, b);
            for (other, other_point, other_y) in [
                nearest_on_edge(simd, bottom, top, b, c),
                nearest_on_edge(simd, bottom, top, c, a),
            ] {
                let nearer = other.simd_lt(squared);
                squared = nearer.select(other, squared);
                point = Vectors::select(nearer, other_point, point);
                axis_y = nearer.select(other_y, axis_y);
            }

            // Turn the normal toward the axis's middle; the end that is then lower over the plane meets the face.
            let offset = normal.dot(a);
            let side = (normal.y * ((shape.bottom + shape.top) * 0.5))
                .simd_lt(offset)
                .select(splat(simd, -1.0), splat(simd, 1.0));
            let (normal, offset) = (normal * side, offset * side);
            let end_y = normal.y.simd_lt(0.0).select(top, bottom);
            let over_plane = normal.y * end_y - offset;
            let foot = Vectors::new(zero, end_y, zero) - normal * over_plane;
            let through = over_plane.simd_lt(0.0);
            let origin = Vectors::new(zero, zero, zero);
            let on_face = (through & covers_from_above(corners, origin))
                | (!through & covers(corners, normal, foot));
            // In line with a sliver, rounding alone decides those turns, however far off the point is.
            let inside = Vectors::select(through, Vectors::new(zero, a.y, zero), foot);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let outside = (low - inside).max(inside - high);
            let slack = a.max_abs() * BOX_ROUNDING * 2.0 + shape.reach * BESIDE_BOX;
            let on_face = on_face & max(max(outside.x, outside.y), outside.z).simd_le(slack);

            let distance = squared.sqrt();
            let away =
                Vectors::new(-point.x, axis_y - point.y, -point.z) * (splat(simd, 1.0) / distance);
            // An edge on the very axis gives no direction, and nor does a triangle with no area.
            let sideways = Vectors::select(
                normal.dot(normal).simd_gt(0.0),
                normal,
                Vectors::new(side, zero, zero),
            );
            let away = Vectors::select(squared.simd_gt(f32::MIN_POSITIVE), away, sideways);
            Nearest {
                distance: on_face.select(over_plane, distance),
                normal: Vectors::select(on_face, normal, away),
                point: Vectors::select(on_face, foot, point),
            }
        })
    }
}

/// Whether the three turns agree, and the triangle has an area.
#[inline(always)]
fn same_sign<S: Simd>(u: Floats<S>, v: Floats<S>, w: Floats<S>) -> Mask<S> {
    let (least, most) = (min(min(u, v), w), max(max(u, v), w));
    least.simd_ge(0.0) ^ most.simd_le(0.0)
}

/// Whether each triangle holds the point, seen along y.
#[inline(always)]
fn covers_from_above<S: Simd>(&[a, b, c]: &[Vectors<S>; 3], point: Vectors<S>) -> Mask<S> {
    let (a, b, c) = (a - point, b - point, c - point);
    same_sign(a.cross(b).y, b.cross(c).y, c.cross(a).y)
}

/// Whether each triangle holds a point of its plane.
#[inline(always)]
fn covers<S: Simd>(&[a, b, c]: &[Vectors<S>; 3], normal: Vectors<S>, point: Vectors<S>) -> Mask<S> {
    let (a, b, c) = (a - point, b - point, c - point);
    same_sign(
        a.cross(b).dot(normal),
        b.cross(c).dot(normal),
        c.cross(a).dot(normal),
    )
}

/// The edge's upright plane cuts the sphere in a circle, which touches the edge's line where it is
/// tangent. The resting height is concave along the edge, so off its ends the nearer end is best.
#[inline(always)]
fn rest_on_edge<S: Simd>(
    simd: S,
    reach_squared: Floats<S>,
    from: Vectors<S>,
    to: Vectors<S>,
) -> EdgeRests<S> {
    apart!(simd, {
        let edge = to - from;
        let run_squared = edge.x * edge.x + edge.z * edge.z;
        let aside = from.x * edge.z - from.z * edge.x;
        let circle = max(
            reach_squared * run_squared - aside * aside,
            splat(simd, 0.0),
        );
        let uphill = (circle / (run_squared + edge.y * edge.y)).sqrt() * edge.y;
        let share = (uphill - (from.x * edge.x + from.z * edge.z)) / run_squared;
        let point = from + edge * clamp(share, splat(simd, 0.0), splat(simd, 1.0));
        let above_squared = reach_squared - (point.x * point.x + point.z * point.z);
        let height = above_squared.simd_gt(0.0).select(
            point.y + above_squared.sqrt(),
            splat(simd, f32::NEG_INFINITY),
        );
        EdgeRests { height, point }
    })
}

/// The squared distance from the axis to an edge, the edge's nearest point, and the height of the axis's.
#[inline(always)]
fn nearest_on_edge<S: Simd>(
    simd: S,
    bottom: Floats<S>,
    top: Floats<S>,
    from: Vectors<S>,
    to: Vectors<S>,
) -> (Floats<S>, Vectors<S>, Floats<S>) {
    apart!(simd, {
        let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
        let edge = to - from;
        let run_squared = edge.x * edge.x + edge.z * edge.z;
        let toward = -(from.x * edge.x + from.z * edge.z);
        let axis_y = clamp(
            from.y + edge.y * clamp(toward / run_squared, zero, one),
            bottom,
            top,
        );
        let share = (toward + (axis_y - from.y) * edge.y) / (run_squared + edge.y * edge.y);
        let point = from + edge * clamp(share, zero, one);
        let axis_y = clamp(point.y, bottom, top);
        let apart = Vectors::new(point.x, point.y - axis_y, point.z);
        (apart.dot(apart), point, axis_y)
    })
}
