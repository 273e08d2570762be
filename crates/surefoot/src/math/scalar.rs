//! Operations on single numbers that give the same bits on every machine.
//!
//! The standard `min` and `max` may return either zero when given 0.0 and -0.0.

/// The lesser; `b` on a tie or if either is NaN.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The greater; `b` on a tie or if either is NaN.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `value` held within `low..=high`; `low` for NaN. Never panics.
#[inline(always)]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// The sine and cosine of an angle in degrees, exact at multiples of 90. (0, 1) if it is not finite.
pub(crate) fn sin_cos(degrees: f32) -> (f32, f32) {
    if !degrees.is_finite() {
        return (0.0, 1.0);
    }
    let turn = libm::fmod(f64::from(degrees), 360.0);
    let quarters = libm::round(turn / 90.0);
    let (sin, cos) = libm::sincos((turn - 90.0 * quarters).to_radians());
    let (sin, cos) = (sin as f32, cos as f32);
    match quarters as i32 & 3 {
        0 => (sin, cos),
        1 => (cos, 0.0 - sin),
        2 => (0.0 - sin, -cos),
        _ => (-cos, sin),
    }
}
