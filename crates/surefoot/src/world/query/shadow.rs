//! The shadows that eight pieces cast from an eye: a quick forecast of which lines they block.
//!
//! A shadow is bounded by the piece and by a plane through the eye for each of its edges. The
//! forecast carries a bound on its own rounding, and says when a line is too close to call.

use fearless_simd::prelude::*;

use crate::math::{Vec3, scalar};
use crate::spatial::bundle::LEAST_TRAVEL;
use crate::spatial::lanes::{self, Floats, Mask, Vectors, apart};
use crate::world::{Placed, Triangles};

/// A triple product is off by less than this share of the product of its vectors' largest coordinates.
const PRODUCT_ROUNDING: f32 = 32.0 * f32::EPSILON;

/// A line from the eye.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    /// Its travel times `shrink`: no coordinate is above 1.
    pub way: Vec3,
    pub shrink: f32,
}

impl Ray {
    #[inline(always)]
    pub fn new(travel: Vec3) -> Self {
        let shrink = 1.0 / scalar::max(travel.max_abs(), LEAST_TRAVEL);
        Self {
            way: travel * shrink,
            shrink,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shadows<S: Simd> {
    /// The normals of the planes through the edges, pointing in. Their sum is the piece's own.
    sides: [Vectors<S>; 3],
    /// That sum's product with the way to the piece.
    depth: Floats<S>,
    /// Rounding and slack, for a product with one side and for the depth.
    side_doubt: Floats<S>,
    depth_doubt: Floats<S>,
}

impl<S: Simd> Shadows<S> {
    /// `packet` has its corners in the world.
    #[inline]
    pub fn new(simd: S, part: &Placed, packet: &Triangles, eye: Vec3) -> Self {
        apart!(simd, {
            let [p, q, r] = &packet.corners;
            let (p, q, r) = (
                Vectors::load(simd, p),
                Vectors::load(simd, q),
                Vectors::load(simd, r),
            );
            let eye = Vectors::splat(simd, eye);
            let (to_p, to_q, first, last) = (p - eye, q - eye, q - p, p - r);
            // No edge has a larger coordinate.
            let size = first.max_abs() + last.max_abs();
            let slack =
                (p.max_abs() + size + part.transform.position.max_abs()) * part.transform.seam;
            let blur = (to_p.max_abs() + size) * PRODUCT_ROUNDING + slack * 3.0;
            let (sides, depth, side_doubt) = if part.flat {
                let zero = lanes::splat(simd, 0.0);
                // A segment has only two sides, so one stands twice at half its length.
                let half = Vectors::new(to_p.y * -0.5, to_p.x * 0.5, zero);
                let other = Vectors::new(to_q.y, -to_q.x, zero);
                (
                    [half, other, half],
                    to_p.x * first.y - to_p.y * first.x,
                    blur,
                )
            } else {
                let sides = [to_p.cross(first), to_q.cross(r - q), to_p.cross(last)];
                (sides, -sides[0].dot(last), blur * size)
            };
            let shadows = Self {
                sides,
                depth,
                side_doubt: side_doubt + f32::MIN_POSITIVE,
                depth_doubt: side_doubt * size + f32::MIN_POSITIVE,
            };
            shadows.turned(depth.simd_lt(0.0))
        })
    }

    /// With some pieces wound the other way.
    #[inline]
    fn turned(self, which: Mask<S>) -> Self {
        apart!(self.depth.simd, {
            let one = lanes::splat(self.depth.simd, 1.0);
            let sign = which.select(-one, one);
            let [a, b, c] = self.sides;
            Self {
                sides: [a * sign, b * sign, c * sign],
                depth: self.depth * sign,
                ..self
            }
        })
    }

    /// If the eye is too near some piece's plane to tell its side: the shadows that the other side would give.
    #[inline(always)]
    pub fn other_side(&self) -> Option<Self> {
        let unsure = self.depth.simd_le(self.depth_doubt);
        if lanes::bits(unsure) == 0 {
            None
        } else {
            Some(self.turned(unsure))
        }
    }

    /// How far a line is inside the nearest side, and how far its end is beyond the piece.
    #[inline(always)]
    fn measure(&self, ray: Ray) -> (Floats<S>, Floats<S>) {
        let way = Vectors::splat(self.depth.simd, ray.way);
        let (a, b, c) = (
            self.sides[0].dot(way),
            self.sides[1].dot(way),
            self.sides[2].dot(way),
        );
        (a.min(b).min(c), a + b + c)
    }

    /// A bit for each piece that may block the line. Unused lanes are NaN, and fail.
    #[inline]
    pub fn may_block(&self, ray: Ray) -> u8 {
        apart!(self.depth.simd, {
            let (inside, reach) = self.measure(ray);
            let least = (self.depth - self.depth_doubt) * ray.shrink - self.side_doubt * 3.0;
            lanes::bits(inside.simd_ge(-self.side_doubt) & reach.simd_ge(least))
        })
    }

    /// Whether some piece surely blocks the line.
    #[inline]
    pub fn must_block(&self, ray: Ray) -> bool {
        apart!(self.depth.simd, {
            let (inside, reach) = self.measure(ray);
            let enough = (self.depth + self.depth_doubt) * ray.shrink + self.side_doubt * 3.0;
            lanes::bits(
                inside.simd_gt(self.side_doubt)
                    & reach.simd_gt(enough)
                    & self.depth.simd_gt(self.depth_doubt),
            ) != 0
        })
    }
}
