//! Easing a blend space's input, the same at every frame rate.

use crate::math::wide::narrow;
use crate::math::{angle, scalar};

/// Under this share of the wanted speed a character is setting off, and has no direction to turn from.
const SETTING_OFF: f32 = 0.01;

/// `current` after easing toward `target` for `dt` seconds: it closes a share
/// 1 - exp(-`rate` × `dt`) of the gap. NaN counts as 0.
/// For an angle use [`angle::smooth_toward`], and for a point [`crate::Vec2::smooth_toward`].
pub fn smooth_toward(current: f32, target: f32, rate: f32, dt: f32) -> f32 {
    let [current, target] = [current, target].map(|value| f64::from(narrow(value.into())));
    narrow(current + (target - current) * angle::smooth_share(rate, dt))
}

/// The smoothed input of a [`super::DirectionalBlend`]. The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[non_exhaustive]
pub struct Motion {
    /// Degrees, over -180 and up to 180, positive to the right.
    pub direction: f32,
    /// Length a second, 0 or more.
    pub speed: f32,
}

impl Motion {
    /// Eases toward the real movement for `dt` seconds at `rate` a second, turning the short way.
    /// With no `direction` it keeps its last one and slows down; from rest it takes the new one at once.
    pub fn follow(&mut self, direction: impl Into<Option<f32>>, speed: f32, rate: f32, dt: f32) {
        let (direction, speed) = match direction.into() {
            Some(direction) => (direction, scalar::clamp(speed, 0.0, f32::MAX)),
            None => (self.direction, 0.0),
        };
        let setting_off = self.speed < SETTING_OFF * speed && angle::travel(rate, dt) > 0.0;
        let from = if setting_off {
            direction
        } else {
            self.direction
        };
        self.direction = angle::smooth_toward(from, direction, rate, dt);
        self.speed = smooth_toward(self.speed, speed, rate, dt);
    }
}
