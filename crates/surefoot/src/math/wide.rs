//! A vector in double precision, in which no product of a few `f32`s overflows or underflows.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Vec3, Vector};

/// Angles under this many radians are rounding: several times what an `f32` unit vector is off by.
pub(crate) const IN_LINE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wide {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// The nearest finite `f32`, never -0; 0 for NaN.
#[inline]
pub(crate) fn narrow(value: f64) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        (value as f32).clamp(f32::MIN, f32::MAX) + 0.0
    }
}

impl Wide {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// A caller's vector; zero if it is not finite.
    #[inline]
    pub fn of(vector: impl Vector) -> Self {
        let vector = vector.to_vec3();
        if vector.is_finite() {
            Self::new(vector.x.into(), vector.y.into(), vector.z.into())
        } else {
            Self::ZERO
        }
    }

    #[inline]
    pub fn narrow<V: Vector>(self) -> V {
        V::from_vec3([narrow(self.x), narrow(self.y), narrow(self.z)].into())
    }

    /// A quicker [`Self::narrow`] for a vector that is known to fit.
    #[inline]
    pub fn narrow_finite(self) -> Vec3 {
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
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| self * (1.0 / length))
    }

    /// The multiple of `onto` that is nearest to this vector; 0 if `onto` is zero.
    #[inline]
    pub fn share_of(self, onto: Self) -> f64 {
        let square = onto.length_squared();
        if square > 0.0 {
            self.dot(onto) / square
        } else {
            0.0
        }
    }

    #[inline]
    pub fn along(self, axis: Self) -> Self {
        axis * self.share_of(axis)
    }

    #[inline]
    pub fn across(self, axis: Self) -> Self {
        self - self.along(axis)
    }

    /// The direction of the part across `axis`; `None` if that part is only rounding.
    #[inline]
    pub fn unit_across(self, axis: Self) -> Option<Self> {
        let across = self.across(axis);
        let is_real = across.length_squared() > IN_LINE * IN_LINE * self.length_squared();
        across.unit().filter(|_| is_real)
    }

    /// Some unit vector square to this one.
    pub fn any_across(self) -> Self {
        let y = Self::new(0.0, 1.0, 0.0);
        let x = Self::new(1.0, 0.0, 0.0);
        x.unit_across(self).or(y.unit_across(self)).unwrap_or(y)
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

impl Neg for Wide {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl Mul<f64> for Wide {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// For vectors that are known to be finite.
impl From<super::Vec3> for Wide {
    #[inline]
    fn from(vector: super::Vec3) -> Self {
        Self::new(vector.x.into(), vector.y.into(), vector.z.into())
    }
}
