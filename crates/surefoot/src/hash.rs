//! A small hash whose value is the same on every machine and in every release.

use crate::math::{Quat, Vec3};

/// Not cryptographic: it tells honest peers whether they agree.
#[derive(Clone, Copy)]
pub(crate) struct Hasher(u64);

/// 2^64 divided by the golden ratio: an odd multiplier that spreads bits well.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

impl Hasher {
    pub fn new() -> Self {
        Self(SPREAD)
    }

    #[inline]
    pub fn word(self, word: u64) -> Self {
        let mixed = (self.0 ^ word).wrapping_mul(SPREAD);
        Self(mixed ^ (mixed >> 29))
    }

    #[inline]
    pub fn pair(self, a: f32, b: f32) -> Self {
        self.word(u64::from(a.to_bits()) << 32 | u64::from(b.to_bits()))
    }

    #[inline]
    pub fn vector(self, v: Vec3) -> Self {
        self.pair(v.x, v.y).pair(v.z, 0.0)
    }

    pub fn rotation(self, q: Quat) -> Self {
        self.pair(q.x, q.y).pair(q.z, q.w)
    }

    pub fn finish(self) -> u64 {
        self.word(self.0 >> 32).0
    }
}
