//! Axis-aligned boxes, alone and eight at a time.

use fearless_simd::Simd;

use super::lanes::{self, LANES, Rows, Vectors};
use crate::math::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    /// Overlaps nothing finite, and leaves any box as it is in a union.
    pub const EMPTY: Self = Self {
        min: Vec3::splat(f32::INFINITY),
        max: Vec3::splat(f32::NEG_INFINITY),
    };

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    #[inline]
    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    #[inline]
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |so_far, point| {
            so_far.union(Self {
                min: point,
                max: point,
            })
        })
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - Vec3::splat(margin),
            max: self.max + Vec3::splat(margin),
        }
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Half the surface area: in proportion to the chance that a query meets the box.
    #[inline]
    pub fn half_area(self) -> f32 {
        let size = self.size();
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    #[inline]
    pub fn contains(&self, inner: &Self) -> bool {
        all_le(self.min, inner.min) & all_le(inner.max, self.max)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        all_le(self.min, other.max) & all_le(other.min, self.max)
    }
}

#[inline]
fn all_le(a: Vec3, b: Vec3) -> bool {
    (a.x <= b.x) & (a.y <= b.y) & (a.z <= b.z)
}

/// Eight boxes. Unused lanes hold [`Aabb::EMPTY`].
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Boxes {
    pub min: Rows,
    pub max: Rows,
}

impl Boxes {
    pub const EMPTY: Self = Self {
        min: [[f32::INFINITY; LANES]; 3],
        max: [[f32::NEG_INFINITY; LANES]; 3],
    };

    #[inline]
    pub fn get(&self, lane: usize) -> Aabb {
        Aabb {
            min: lanes::get_lane(&self.min, lane),
            max: lanes::get_lane(&self.max, lane),
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, bounds: Aabb) {
        lanes::set_lane(&mut self.min, lane, bounds.min);
        lanes::set_lane(&mut self.max, lane, bounds.max);
    }

    pub fn union(&self) -> Aabb {
        (0..LANES)
            .map(|lane| self.get(lane))
            .fold(Aabb::EMPTY, Aabb::union)
    }

    /// A bit for each box that overlaps or touches `region`, which must be finite.
    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, region: &Aabb) -> u8 {
        lanes::bits(
            Vectors::load(simd, &self.min).all_le(Vectors::splat(simd, region.max))
                & Vectors::splat(simd, region.min).all_le(Vectors::load(simd, &self.max)),
        )
    }
}
