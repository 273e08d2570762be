//! Vectors of f64, in which differences and products of f32 coordinates lose next to nothing.

use std::ops::{Add, Mul, Sub};

use crate::math::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wide {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Wide {
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    #[inline]
    pub fn narrow(self) -> Vec3 {
        Vec3::new(self.x as f32, self.y as f32, self.z as f32)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline]
    pub fn square(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.square().sqrt()
    }

    /// `None` if it is zero or not finite.
    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        length.is_normal().then(|| self * (1.0 / length))
    }
}

impl From<Vec3> for Wide {
    #[inline]
    fn from(vector: Vec3) -> Self {
        Self::new(vector.x.into(), vector.y.into(), vector.z.into())
    }
}

impl Add for Wide {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Wide {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Wide {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
