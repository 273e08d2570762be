//! Angles in degrees: wrapping, the shortest turn, and turning at any frame rate.
//!
//! Every result is over -180 and up to 180. An angle that is not finite counts as 0.

use super::wide::{IN_LINE, Wide};

/// The same angle, over -180 and up to 180.
pub fn wrap(degrees: f32) -> f32 {
    narrow(wrap_wide(degrees.into()))
}

/// The turn from one angle to another the short way round; +180 if they are opposite.
pub fn shortest_turn(from: f32, to: f32) -> f32 {
    narrow(wide_turn(from, to))
}

/// `current` after turning toward `target` for `dt` seconds at `speed` degrees a second.
/// It stops on the target. A negative speed or time turns nothing.
pub fn turn_toward(current: f32, target: f32, speed: f32, dt: f32) -> f32 {
    let (turn, most) = (wide_turn(current, target), travel(speed, dt));
    if turn.abs() <= most {
        wrap(target)
    } else {
        turned(current, most.copysign(turn))
    }
}

/// `current` after easing toward `target` for `dt` seconds: it closes a share
/// 1 - exp(-`rate` × `dt`) of the turn, which comes to the same at every frame rate.
/// A `rate` of 5 a second leaves under 1% after a second.
pub fn smooth_toward(current: f32, target: f32, rate: f32, dt: f32) -> f32 {
    turned(current, wide_turn(current, target) * smooth_share(rate, dt))
}

/// Speed times time; 0 unless both are positive.
pub(crate) fn travel(speed: f32, dt: f32) -> f64 {
    if speed > 0.0 && dt > 0.0 {
        f64::from(speed) * f64::from(dt)
    } else {
        0.0
    }
}

/// The share of a gap, 0 to 1, that easing at `rate` closes in `dt`.
pub(crate) fn smooth_share(rate: f32, dt: f32) -> f64 {
    -libm::expm1(-travel(rate, dt))
}

/// The angle of the point (`along`, `across`); 0 at the origin, and 180 straight behind.
pub(crate) fn of(along: f64, across: f64) -> f32 {
    if across.abs() <= -IN_LINE * along {
        return if along < 0.0 { 180.0 } else { 0.0 };
    }
    narrow(libm::atan2(across, along).to_degrees())
}

/// The turn about `axis` by the right-hand rule; `None` if either direction lies along it.
pub(crate) fn about(from: Wide, to: Wide, axis: Wide) -> Option<f32> {
    let axis = axis.unit()?;
    let (from, to) = (from.unit_across(axis)?, to.unit_across(axis)?);
    Some(of(from.dot(to), from.cross(to).dot(axis)))
}

fn turned(degrees: f32, turn: f64) -> f32 {
    narrow(wrap_wide(wrap_wide(degrees.into()) + turn))
}

fn wide_turn(from: f32, to: f32) -> f64 {
    wrap_wide(wrap_wide(to.into()) - wrap_wide(from.into()))
}

fn wrap_wide(degrees: f64) -> f64 {
    if degrees > -180.0 && degrees <= 180.0 {
        return degrees;
    }
    match libm::fmod(degrees, 360.0) {
        rest if rest.is_nan() => 0.0,
        rest if rest > 180.0 => rest - 360.0,
        rest if rest <= -180.0 => rest + 360.0,
        rest => rest,
    }
}

/// Rounding may land on -180, which has the name 180.
fn narrow(degrees: f64) -> f32 {
    match degrees as f32 {
        -180.0 => 180.0,
        degrees => degrees + 0.0,
    }
}
