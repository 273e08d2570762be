//! The shadows that eight pieces cast from an eye: a quick forecast of which lines they block.
//!
//! A shadow is bounded by the piece and by a plane through the eye for each of its edges. The
//! forecast carries a bound on its own rounding, and says when a line is too close to call. So no
//! answer depends on its last bits, and it may fuse multiplications where the processor can.

use fearless_simd::prelude::*;

use crate::math::Vec3;
use crate::spatial::lanes::{self, Floats, Vectors};
use crate::world::{Placed, Triangles};

/// A triple product is off by less than this share of the product of its vectors' largest coordinates.
const PRODUCT_ROUNDING: f32 = 32.0 * f32::EPSILON;

/// Covers what a product loses by underflow, times the largest coordinate.
const LEAST_DOUBT: f32 = 1e-30;

/// A bit for each piece.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub may_block: u8,
    pub must_block: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Shadows<S: Simd> {
    /// The normals of the planes through two edges, and the piece's own, which is the sum for all three.
    sides: [Vectors<S>; 2],
    normal: Vectors<S>,
    /// The normal's product with the way to the piece.
    depth: Floats<S>,
    /// Rounding and slack, for a product of a side with a vector whose largest coordinate is 1.
    side_doubt: Floats<S>,
    /// The same for a line's end's height over the piece.
    depth_doubt: Floats<S>,
}

impl<S: Simd> Shadows<S> {
    /// `packet` has its corners in the world, and no line's travel has a larger coordinate than `longest`.
    #[inline(always)]
    pub fn new(simd: S, part: &Placed, packet: &Triangles, eye: Vec3, longest: f32) -> Self {
        let [p, q, r] = &packet.corners;
        let p = Vectors::load(simd, p);
        let (first, last) = (Vectors::load(simd, q) - p, p - Vectors::load(simd, r));
        let to_p = p - Vectors::splat(simd, eye);
        // No edge has a larger coordinate.
        let size = first.max_abs() + last.max_abs();
        // A piece's slack, for products of vectors that are measured by their largest coordinate.
        let seam = 3.0 * part.transform.seam;
        let blur = (to_p.max_abs() + size).mul_add(
            seam + PRODUCT_ROUNDING,
            seam * (eye.max_abs() + part.transform.position.max_abs()) + PRODUCT_ROUNDING * longest,
        );
        let (sides, normal, side_doubt) = if part.flat {
            let zero = lanes::splat(simd, 0.0);
            // A segment has only two sides, so one stands twice at half its length.
            let half = Vectors::new(to_p.y * 0.5, to_p.x * -0.5, zero);
            ([half, half], Vectors::new(-first.y, first.x, zero), blur)
        } else {
            let sides = [cross(to_p, first), cross(to_p, last)];
            (sides, cross(last, first), blur * size)
        };
        Self {
            sides,
            normal,
            depth: dot(normal, to_p),
            side_doubt,
            depth_doubt: side_doubt.mul_add(size, LEAST_DOUBT),
        }
    }

    /// For a line from the eye, with `length` as the largest coordinate of its travel.
    #[inline(always)]
    pub fn forecast(&self, travel: Vec3, length: f32) -> Forecast {
        let travel = Vectors::splat(self.depth.simd, travel);
        let (a, b) = (dot(self.sides[0], travel), dot(self.sides[1], travel));
        let rise = dot(self.normal, travel);
        let (c, beyond) = (rise - a - b, rise - self.depth);
        // Each is positive if its numbers have one sign: if the line is inside all sides, and if its
        // ends are on either side of the piece.
        let inside = a.min(b).min(c).max(-a.max(b).max(c));
        let across = self.depth.min(beyond).max(-self.depth.max(beyond));
        let side_doubt = self.side_doubt.mul_add(length, LEAST_DOUBT);
        // In unused lanes the doubts are NaN, and fail.
        Forecast {
            may_block: lanes::bits(inside.simd_ge(-side_doubt) & across.simd_ge(-self.depth_doubt)),
            must_block: lanes::bits(inside.simd_gt(side_doubt) & across.simd_gt(self.depth_doubt)),
        }
    }
}

#[inline(always)]
fn cross<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    Vectors::new(
        a.y.mul_sub(b.z, a.z * b.y),
        a.z.mul_sub(b.x, a.x * b.z),
        a.x.mul_sub(b.y, a.y * b.x),
    )
}

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Floats<S> {
    a.x.mul_add(b.x, a.y.mul_add(b.y, a.z * b.z))
}
