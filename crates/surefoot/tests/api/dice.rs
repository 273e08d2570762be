//! Seeded random numbers, for the tests inside the library and outside it.

use crate::{Quat, Vec3};

pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// From 0 to just under `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    /// Each coordinate within ±`size`.
    pub fn point(&mut self, size: f32) -> Vec3 {
        [(); 3].map(|()| self.between(-size, size)).into()
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_axis_angle(self.point(1.0), self.between(0.0, 360.0))
    }
}
