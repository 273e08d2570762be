//! A box that moves in a straight line, against eight boxes at a time.

use fearless_simd::prelude::*;

use super::Boxes;
use super::lanes::{self, apart};
use crate::math::Vec3;

/// Stands in for a travel of zero along an axis, so that no product is NaN.
const LEAST_TRAVEL: f32 = 1e-30;

/// A box with its centre at `origin + travel * t`. The caller's `half` must cover rounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slabs {
    /// On each axis, the side of the box that leads and the one that trails.
    front: [f32; 3],
    back: [f32; 3],
    inverse: [f32; 3],
}

impl Slabs {
    #[inline(always)]
    pub fn new(origin: Vec3, travel: Vec3, half: Vec3) -> Self {
        let (origin, travel, half) = (origin.to_array(), travel.to_array(), half.to_array());
        let mut slabs = Self {
            front: origin,
            back: origin,
            inverse: travel,
        };
        for axis in 0..3 {
            let tiny = travel[axis].abs() < LEAST_TRAVEL;
            slabs.inverse[axis] = 1.0 / if tiny { LEAST_TRAVEL } else { travel[axis] };
            let ahead = half[axis].copysign(slabs.inverse[axis]);
            slabs.front[axis] += ahead;
            slabs.back[axis] -= ahead;
        }
        slabs
    }

    /// A bit for each box that it meets while t is from 0 to `until`.
    #[inline]
    pub fn meeting<S: Simd>(&self, simd: S, boxes: &Boxes, until: f32) -> u8 {
        apart!(simd, {
            let (mut enter, mut leave) = (lanes::splat(simd, 0.0), lanes::splat(simd, until));
            for axis in 0..3 {
                let inverse = self.inverse[axis];
                let (low, high) = (&boxes.min[axis], &boxes.max[axis]);
                let (near, far) = if inverse < 0.0 {
                    (high, low)
                } else {
                    (low, high)
                };
                // The hardware's own minimum will do: nothing is NaN, and the sign of zero is lost below.
                enter = enter.max((lanes::load(simd, near) - self.front[axis]) * inverse);
                leave = leave.min((lanes::load(simd, far) - self.back[axis]) * inverse);
            }
            lanes::bits(enter.simd_le(leave))
        })
    }
}
