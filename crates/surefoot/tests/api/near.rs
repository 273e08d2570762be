//! Comparing numbers and vectors with values that are rounded to a few digits.

use surefoot::{Vec2, Vec3};

#[track_caller]
pub fn near(got: f32, wanted: f32, within: f32) {
    assert!((got - wanted).abs() <= within, "got {got}, wanted {wanted}");
}

#[track_caller]
pub fn near2(got: Vec2, wanted: impl Into<Vec2>) {
    let wanted = wanted.into();
    assert!(
        got.is_finite() && got.distance(wanted) < 2e-4,
        "got {got:?}, wanted {wanted:?}"
    );
}

#[track_caller]
pub fn near3(got: Vec3, wanted: impl Into<Vec3>) {
    let wanted = wanted.into();
    assert!(
        got.is_finite() && got.distance(wanted) < 2e-4,
        "got {got:?}, wanted {wanted:?}"
    );
}
