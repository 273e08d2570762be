//! Rotations between directions, and turning from one rotation to another.

use super::wide::Wide;
use super::{Quat, Vec3, angle};

/// A quaternion that is zero or not finite counts as no rotation.
impl Quat {
    /// The least rotation that takes one direction to another; none if either is zero.
    pub fn between(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        match (Wide::of(from.into()).unit(), Wide::of(to.into()).unit()) {
            (Some(from), Some(to)) => Self::arc(from, to, from.any_across()),
            _ => Self::IDENTITY,
        }
    }

    /// The angle of the turn to `other`, 0 to 180 degrees.
    pub fn angle_to(self, other: Self) -> f32 {
        self.turn_to(other).1 as f32
    }

    /// The rotation a `share` (held within 0 to 1) of the way to `other`, the short way round
    /// and at an even speed.
    pub fn slerp(self, other: Self, share: f32) -> Self {
        self.turn_by(other, |degrees| degrees * f64::from(share))
    }

    /// This rotation after turning toward `target` for `dt` seconds at `speed` degrees a second.
    pub fn turn_toward(self, target: Self, speed: f32, dt: f32) -> Self {
        self.turn_by(target, |_| angle::travel(speed, dt))
    }

    /// This rotation after easing toward `target` at `rate` a second: see [`angle::smooth_toward`].
    pub fn smooth_toward(self, target: Self, rate: f32, dt: f32) -> Self {
        self.turn_by(target, |degrees| degrees * angle::smooth_share(rate, dt))
    }

    /// The least rotation between two unit vectors; about `spare_axis` if they are opposite.
    pub(crate) fn arc(from: Wide, to: Wide, spare_axis: Wide) -> Self {
        let axis = to.unit_across(from).map(|across| from.cross(across));
        let (cos_half, sin_half) = ((from + to).length(), (from - to).length());
        match axis {
            Some(axis) => Self::from_wide(axis * sin_half, cos_half),
            None if cos_half < sin_half => Self::from_wide(spare_axis, 0.0),
            None => Self::IDENTITY,
        }
    }

    /// The rotation that takes the x, y and z axes to these.
    pub(super) fn from_columns(x: Wide, y: Wide, z: Wide) -> Self {
        // Each case gives the quaternion times one of its own parts, chosen to be far from zero.
        let (axis, w) = if x.x + y.y + z.z > 0.0 {
            (
                Wide::new(y.z - z.y, z.x - x.z, x.y - y.x),
                1.0 + x.x + y.y + z.z,
            )
        } else if x.x >= y.y && x.x >= z.z {
            (
                Wide::new(1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x),
                y.z - z.y,
            )
        } else if y.y >= z.z {
            (
                Wide::new(x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y),
                z.x - x.z,
            )
        } else {
            (
                Wide::new(x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z),
                x.y - y.x,
            )
        };
        Self::from_wide(axis, w)
    }

    fn from_wide(axis: Wide, w: f64) -> Self {
        Self::from([axis.x, axis.y, axis.z, w].map(|part| part as f32)).unit()
    }

    fn unit(self) -> Self {
        self.try_normalize().unwrap_or_default()
    }

    /// The axis, of any length, and the degrees of the shorter turn to `other`.
    fn turn_to(self, other: Self) -> (Vec3, f64) {
        let turn = other.unit() * self.unit().inverse();
        let axis = if turn.w < 0.0 {
            -turn.xyz()
        } else {
            turn.xyz()
        };
        let half = libm::atan2(Wide::of(axis).length(), turn.w.abs().into());
        (axis, 2.0 * half.to_degrees())
    }

    fn turn_by(self, target: Self, step: impl Fn(f64) -> f64) -> Self {
        let (axis, degrees) = self.turn_to(target);
        match step(degrees) {
            step if step >= degrees => target.unit(),
            step if step > 0.0 => (Self::from_axis_angle(axis, step as f32) * self.unit()).unit(),
            _ => self.unit(),
        }
    }
}
