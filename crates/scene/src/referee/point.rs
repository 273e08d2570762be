//! The referee's vector.

use std::ops::{Add, Mul, Sub};

use surefoot::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Point(pub [f64; 3]);

impl Point {
    pub fn dot(self, Self(b): Self) -> f64 {
        self.0[0] * b[0] + self.0[1] * b[1] + self.0[2] * b[2]
    }

    pub fn cross(self, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// At length 1, or zero if it has none.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 {
            self * length.recip()
        } else {
            self
        }
    }

    /// Without its part along the unit vector `up`.
    pub fn across(self, up: Self) -> Self {
        self - up * self.dot(up)
    }

    /// Turned about a unit `axis` by the right-hand rule.
    pub fn turned(self, axis: Self, degrees: f64) -> Self {
        let ((sin, cos), across) = (libm::sincos(degrees.to_radians()), self.across(axis));
        self - across + across * cos + axis.cross(self) * sin
    }

    pub fn zip(self, Self(b): Self, join: impl Fn(f64, f64) -> f64) -> Self {
        Self([
            join(self.0[0], b[0]),
            join(self.0[1], b[1]),
            join(self.0[2], b[2]),
        ])
    }

    pub fn narrow(self) -> Vec3 {
        self.0.map(|coordinate| coordinate as f32).into()
    }
}

impl From<Vec3> for Point {
    fn from(vector: Vec3) -> Self {
        Self([vector.x.into(), vector.y.into(), vector.z.into()])
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.zip(self, |a, _| a * factor)
    }
}
