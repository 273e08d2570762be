//! The two vector types and their arithmetic.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::scalar;

/// A point or direction in 2D, in any one unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Vec2 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate.
    pub y: f32,
}

/// A point or direction in 3D, in any one unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Vec3 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate.
    pub y: f32,
    /// The third coordinate.
    pub z: f32,
}

mod sealed {
    pub trait Sealed {}
}

/// [`Vec2`] or [`Vec3`]: the parameter of every type that exists in both 2D and 3D.
///
/// Only code that serves both dimensions at once needs to name this trait.
pub trait Vector:
    sealed::Sealed
    + Copy
    + Debug
    + Default
    + PartialEq
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + 'static
{
    /// 2 or 3.
    const DIMENSIONS: usize;

    /// The same vector in 3D; a 2D one gets z = 0.
    fn to_vec3(self) -> Vec3;

    /// The same vector in this dimension; 2D drops z.
    fn from_vec3(vector: Vec3) -> Self;
}

impl Vector for Vec2 {
    const DIMENSIONS: usize = 2;

    #[inline]
    fn to_vec3(self) -> Vec3 {
        Vec3::new(self.x, self.y, 0.0)
    }

    #[inline]
    fn from_vec3(vector: Vec3) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl Vector for Vec3 {
    const DIMENSIONS: usize = 3;

    #[inline]
    fn to_vec3(self) -> Vec3 {
        self
    }

    #[inline]
    fn from_vec3(vector: Vec3) -> Self {
        vector
    }
}

/// Squared lengths in this range have lost nothing to overflow or underflow.
const SAFE_SQUARES: std::ops::Range<f32> = 1e-30..1e30;

macro_rules! vector {
    ($Vec:ident, $n:literal, $tuple:ty, $first:ident $(, $rest:ident)+) => {
        vector!(@all $Vec, $n, $tuple, $first $(, $rest)+);

        impl $Vec {
            /// The dot product: the two lengths times the cosine of the angle between.
            #[inline]
            pub fn dot(self, other: Self) -> f32 {
                self.$first * other.$first $(+ self.$rest * other.$rest)+
            }

            #[cold]
            fn wide_length(self) -> f64 {
                let square = |value: f32| f64::from(value) * f64::from(value);
                (square(self.$first) $(+ square(self.$rest))+).sqrt()
            }
        }
    };
    (@all $Vec:ident, $n:literal, $tuple:ty, $($c:ident),+) => {
        impl sealed::Sealed for $Vec {}

        impl $Vec {
            /// All coordinates zero.
            pub const ZERO: Self = Self::splat(0.0);

            /// A vector from its coordinates.
            #[inline]
            pub const fn new($($c: f32),+) -> Self {
                Self { $($c),+ }
            }

            /// A vector with `value` for every coordinate.
            #[inline]
            pub const fn splat(value: f32) -> Self {
                Self { $($c: value),+ }
            }

            /// The coordinates in order.
            #[inline]
            pub const fn to_array(self) -> [f32; $n] {
                [$(self.$c),+]
            }

            /// Whether no coordinate is NaN or infinite.
            #[inline]
            pub fn is_finite(self) -> bool {
                true $(& self.$c.is_finite())+
            }

            /// The squared length, which is cheaper than the length.
            #[inline]
            pub fn length_squared(self) -> f32 {
                self.dot(self)
            }

            /// The length, right for tiny and huge vectors too; 0 if a coordinate is NaN.
            #[inline]
            pub fn length(self) -> f32 {
                let square = self.length_squared();
                if SAFE_SQUARES.contains(&square) {
                    square.sqrt()
                } else {
                    scalar::max(self.wide_length() as f32, 0.0)
                }
            }

            /// The distance to another point.
            #[inline]
            pub fn distance(self, other: Self) -> f32 {
                (self - other).length()
            }

            /// The same direction at length 1; `None` if the vector is zero or not finite.
            #[inline]
            pub fn try_normalize(self) -> Option<Self> {
                let square = self.length_squared();
                if SAFE_SQUARES.contains(&square) {
                    return Some(self / square.sqrt());
                }
                let length = self.wide_length();
                (length > 0.0 && length.is_finite())
                    .then(|| Self { $($c: (f64::from(self.$c) / length) as f32),+ })
            }

            /// The same direction at length 1; `fallback` if the vector is zero or not finite.
            #[inline]
            pub fn normalize_or(self, fallback: Self) -> Self {
                self.try_normalize().unwrap_or(fallback)
            }

            /// The same direction at length 1; zero if the vector is zero or not finite.
            #[inline]
            pub fn normalize_or_zero(self) -> Self {
                self.normalize_or(Self::ZERO)
            }

            /// The point a share `t` of the way to `other`: `self` at 0, `other` at 1.
            #[inline]
            pub fn lerp(self, other: Self, t: f32) -> Self {
                self * (1.0 - t) + other * t
            }

            /// The lesser of each coordinate.
            #[inline]
            pub fn min(self, other: Self) -> Self {
                Self { $($c: scalar::min(self.$c, other.$c)),+ }
            }

            /// The greater of each coordinate.
            #[inline]
            pub fn max(self, other: Self) -> Self {
                Self { $($c: scalar::max(self.$c, other.$c)),+ }
            }

            /// The size of each coordinate.
            #[inline]
            pub fn abs(self) -> Self {
                Self { $($c: self.$c.abs()),+ }
            }
        }

        impl Add for $Vec {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($c: self.$c + other.$c),+ }
            }
        }

        impl Sub for $Vec {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($c: self.$c - other.$c),+ }
            }
        }

        impl Neg for $Vec {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($c: -self.$c),+ }
            }
        }

        /// Coordinate by coordinate.
        impl Mul for $Vec {
            type Output = Self;
            #[inline]
            fn mul(self, other: Self) -> Self {
                Self { $($c: self.$c * other.$c),+ }
            }
        }

        impl Mul<f32> for $Vec {
            type Output = Self;
            #[inline]
            fn mul(self, factor: f32) -> Self {
                Self { $($c: self.$c * factor),+ }
            }
        }

        impl Mul<$Vec> for f32 {
            type Output = $Vec;
            #[inline]
            fn mul(self, vector: $Vec) -> $Vec {
                vector * self
            }
        }

        impl Div<f32> for $Vec {
            type Output = Self;
            #[inline]
            fn div(self, divisor: f32) -> Self {
                Self { $($c: self.$c / divisor),+ }
            }
        }

        impl AddAssign for $Vec {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $Vec {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl MulAssign<f32> for $Vec {
            #[inline]
            fn mul_assign(&mut self, factor: f32) {
                *self = *self * factor;
            }
        }

        impl DivAssign<f32> for $Vec {
            #[inline]
            fn div_assign(&mut self, divisor: f32) {
                *self = *self / divisor;
            }
        }

        impl From<[f32; $n]> for $Vec {
            #[inline]
            fn from([$($c),+]: [f32; $n]) -> Self {
                Self { $($c),+ }
            }
        }

        impl From<$Vec> for [f32; $n] {
            #[inline]
            fn from(vector: $Vec) -> Self {
                vector.to_array()
            }
        }

        impl From<$tuple> for $Vec {
            #[inline]
            fn from(($($c),+): $tuple) -> Self {
                Self { $($c),+ }
            }
        }

        impl From<$Vec> for $tuple {
            #[inline]
            fn from(vector: $Vec) -> Self {
                ($(vector.$c),+)
            }
        }
    };
}

vector!(Vec2, 2, (f32, f32), x, y);
vector!(Vec3, 3, (f32, f32, f32), x, y, z);

impl Vec2 {
    /// One unit along x.
    pub const X: Self = Self::new(1.0, 0.0);
    /// One unit along y.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The cross product: the two lengths times the sine of the turn to `other`, positive from +x toward +y.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }
}

impl Vec3 {
    /// One unit along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// One unit along y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// One unit along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The largest size of any coordinate.
    #[inline]
    pub(crate) fn max_abs(self) -> f32 {
        scalar::max(scalar::max(self.x.abs(), self.y.abs()), self.z.abs())
    }

    /// The cross product: square to both, and as long as the area that they span. x × y = z.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}
