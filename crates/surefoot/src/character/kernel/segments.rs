//! A rounded box against segments, in closed form. A capsule and a circle are rounded boxes too.

use fearless_simd::prelude::*;

use super::{EdgeRests, Nearest, Pieces, Shape};
use crate::spatial::lanes::{Floats, Mask, Vectors, apart, clamp, max, min, splat};

pub(super) struct Segments;

impl Pieces for Segments {
    const FLAT: bool = true;

    #[inline(always)]
    fn reach<S: Simd>(_: S, shape: &Shape, normal: Vectors<S>) -> Floats<S> {
        normal.x.abs() * shape.half_width + shape.reach
    }

    #[inline(always)]
    fn face_contact<S: Simd>(
        simd: S,
        shape: &Shape,
        &[a, b, _]: &[Vectors<S>; 3],
        up_normal: Vectors<S>,
    ) -> (Vectors<S>, Mask<S>) {
        let zero = splat(simd, 0.0);
        let corner = up_normal
            .x
            .simd_eq(0.0)
            .select(zero, splat(simd, shape.half_width).copysign(up_normal.x));
        let x = zero - (corner + up_normal.x * shape.reach);
        (
            Vectors::new(x, zero, zero),
            min(a.x, b.x).simd_le(x) & x.simd_le(max(a.x, b.x)),
        )
    }

    #[inline(always)]
    fn edge_rests<S: Simd>(
        simd: S,
        shape: &Shape,
        &[a, b, _]: &[Vectors<S>; 3],
        contact: Vectors<S>,
    ) -> EdgeRests<S> {
        let (to_a, to_b) = ((a.x - contact.x).abs(), (b.x - contact.x).abs());
        let point = Vectors::select(
            to_a.simd_lt(to_b) | (to_a.simd_eq(to_b) & a.y.simd_gt(b.y)),
            a,
            b,
        );
        let beside = max(point.x.abs() - shape.half_width, splat(simd, 0.0));
        let above_squared = splat(simd, shape.reach * shape.reach) - beside * beside;
        let height = above_squared.simd_gt(0.0).select(
            point.y + above_squared.sqrt(),
            splat(simd, f32::NEG_INFINITY),
        );
        EdgeRests { height, point }
    }

    #[inline(always)]
    fn nearest<S: Simd>(
        simd: S,
        shape: &Shape,
        &[a, b, _]: &[Vectors<S>; 3],
        normal: Vectors<S>,
    ) -> Nearest<S> {
        apart!(simd, {
            let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
            let middle = Vectors::new(zero, splat(simd, (shape.bottom + shape.top) * 0.5), zero);
            let half = Vectors::new(
                splat(simd, shape.half_width),
                splat(simd, (shape.top - shape.bottom) * 0.5),
                zero,
            );
            let (a, b) = (a - middle, b - middle);
            let normal = normal * normal.dot(a).simd_gt(0.0).select(-one, one);

            // Apart: an end of the segment is nearest, or else the core's corner that faces it.
            let (from_a, from_b) = (toward_core(a, half), toward_core(b, half));
            let a_nearer = from_a.dot(from_a).simd_le(from_b.dot(from_b));
            let (end, away) = (
                Vectors::select(a_nearer, a, b),
                Vectors::select(a_nearer, from_a, from_b),
            );
            let end_distance = away.dot(away).sqrt();
            let corner = Vectors::new(half.x.copysign(-normal.x), half.y.copysign(-normal.y), zero);
            let over_line = normal.dot(corner - a);
            let edge = b - a;
            let share = (corner - a).dot(edge) / edge.dot(edge);
            let on_face = share.simd_ge(0.0) & share.simd_le(1.0) & over_line.simd_gt(0.0);
            let face_point = a + edge * clamp(share, zero, one);

            // Overlapping: part along whichever of the three axes takes least.
            let (low, high) = (a.min(b), a.max(b));
            let (left, below) = (-half.x - high.x, -half.y - high.y);
            let (right, above) = (low.x - half.x, low.y - half.y);
            let (across, along) = (max(left, right), max(below, above));
            let box_normal = Vectors::select(
                across.simd_ge(along),
                Vectors::new(left.simd_ge(right).select(one, -one), zero, zero),
                Vectors::new(zero, below.simd_ge(above).select(one, -one), zero),
            );
            let has_length = normal.dot(normal).simd_gt(0.0);
            let by_line = has_length & over_line.simd_ge(max(across, along));
            let parting = by_line.select(over_line, max(across, along));
            let overlaps = parting.simd_le(0.0) | end_distance.simd_eq(0.0);

            Nearest {
                distance: overlaps.select(parting, on_face.select(over_line, end_distance)),
                normal: Vectors::select(
                    overlaps,
                    Vectors::select(by_line, normal, box_normal),
                    Vectors::select(on_face, normal, away * (one / end_distance)),
                ),
                point: Vectors::select(on_face | overlaps, face_point, end) + middle,
            }
        })
    }
}

/// From each point to the nearest point of a rectangle about the origin.
#[inline(always)]
fn toward_core<S: Simd>(point: Vectors<S>, half: Vectors<S>) -> Vectors<S> {
    Vectors::new(
        clamp(point.x, -half.x, half.x) - point.x,
        clamp(point.y, -half.y, half.y) - point.y,
        half.z,
    )
}
