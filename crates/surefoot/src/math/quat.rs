//! Rotations in 3D.

use std::ops::Mul;

use super::{Vec3, scalar};

/// A rotation, as a unit quaternion in the order that engines use: x, y, z, w.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Quat {
    /// The axis's x times the sine of half the angle.
    pub x: f32,
    /// The axis's y times the sine of half the angle.
    pub y: f32,
    /// The axis's z times the sine of half the angle.
    pub z: f32,
    /// The cosine of half the angle.
    pub w: f32,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::new(0.0, 0.0, 0.0, 1.0);

    /// A quaternion from its parts, as they are.
    pub const fn new(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self { x, y, z, w }
    }

    /// A turn by `degrees` about `axis`; about +z, a positive one takes +x toward +y.
    /// No rotation if the axis is zero or either is not finite.
    pub fn from_axis_angle(axis: impl Into<Vec3>, degrees: f32) -> Self {
        let Some(axis) = axis.into().try_normalize() else {
            return Self::IDENTITY;
        };
        let (sin, cos) = scalar::sin_cos(degrees * 0.5);
        Self::new(axis.x * sin, axis.y * sin, axis.z * sin, cos)
    }

    /// The same rotation at length 1; `None` if the quaternion is zero or not finite.
    pub fn try_normalize(self) -> Option<Self> {
        let [x, y, z, w] = <[f32; 4]>::from(self).map(f64::from);
        let length = (x * x + y * y + z * z + w * w).sqrt();
        (length > 0.0 && length.is_finite())
            .then(|| [x, y, z, w].map(|part| (part / length) as f32).into())
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, self.w)
    }

    /// The axis, scaled by the sine of half the angle.
    pub(crate) fn xyz(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `a * b` turns by `b` first, then by `a`.
impl Mul for Quat {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.xyz(), other.xyz());
        let axis = b * self.w + a * other.w + a.cross(b);
        Self::new(axis.x, axis.y, axis.z, self.w * other.w - a.dot(b))
    }
}

/// Turns a vector.
impl Mul<Vec3> for Quat {
    type Output = Vec3;

    fn mul(self, vector: Vec3) -> Vec3 {
        let twice = self.xyz().cross(vector) * 2.0;
        vector + twice * self.w + self.xyz().cross(twice)
    }
}

impl From<[f32; 4]> for Quat {
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl From<Quat> for [f32; 4] {
    fn from(Quat { x, y, z, w }: Quat) -> Self {
        [x, y, z, w]
    }
}
