//! The pieces that cases are built from. By custom the way leads along +x, and the obstacle begins at x = 2.

use surefoot::Vec3;

use super::faces::flipped;
use surefoot_scene::Face;
use surefoot_scene::modelling::{
    Span, WHOLE, fence, flight, floor, heading, profile, sin_cos, tan,
};

/// How high a jump at 6 goes under a gravity of 20: 0.9, give or take one tick at 30 Hz.
pub(super) const APEX: Span = 0.78..1.03;

pub(super) fn ground() -> Vec<Face> {
    ground_at(0.0)
}

pub(super) fn ground_at(y: f32) -> Vec<Face> {
    floor(-12.0..24.0, y, -8.0..8.0, 2.0)
}

pub(super) fn ceiling(y: f32) -> Vec<Face> {
    flipped(ground_at(y))
}

pub(super) fn wall(plan: &[(f32, f32)]) -> Vec<Face> {
    fence(plan, 0.0..4.0, WHOLE)
}

pub(super) fn wall_across(x: f32) -> Vec<Face> {
    fence(&[(x, -8.0), (x, 8.0)], 0.0..4.0, 1.0)
}

pub(super) fn wall_beside(z: f32) -> Vec<Face> {
    fence(&[(24.0, z), (-4.0, z)], 0.0..4.0, 0.5)
}

/// A floor, and two walls that meet at x = 6.
pub(super) fn corner(degrees: f32) -> Vec<Face> {
    let Vec3 { x, z, .. } = heading(9.0, degrees / 2.0);
    [ground(), wall(&[(6.0 - x, -z), (6.0, 0.0), (6.0 - x, z)])].concat()
}

/// A floor, a slope and a landing.
pub(super) fn ramp(degrees: f32, run: f32) -> Vec<Face> {
    let top = run * tan(degrees);
    profile(
        &[(-6.0, 0.0), (2.0, 0.0), (2.0 + run, top), (30.0, top)],
        -8.0..16.0,
        2.0,
    )
}

/// The height of feet that hover just over a slope, `run` from its foot. The round bottom touches it off centre.
pub(super) fn over_slope(degrees: f32, run: f32) -> f32 {
    run * tan(degrees) + 0.43 / sin_cos(degrees).1 - 0.4
}

/// A floor, steps and a landing.
pub(super) fn staircase(rise: f32, run: f32, steps: u16) -> Vec<Face> {
    let (foot, head) = (vec![(-6.0, 0.0)], vec![(40.0, f32::from(steps) * rise)]);
    profile(
        &[foot, flight(2.0, rise, run, steps), head].concat(),
        -8.0..20.0,
        4.0,
    )
}

pub(super) fn kerb(height: f32) -> Vec<Face> {
    staircase(height, 1.0, 1)
}

/// A drop of 3.
pub(super) fn cliff() -> Vec<Face> {
    profile(
        &[(-4.0, 3.0), (2.0, 3.0), (2.0, 0.0), (20.0, 0.0)],
        -8.0..20.0,
        2.0,
    )
}

/// What is left of a heading's velocity along a wall that runs along x.
pub(super) fn along_x(speed: f32, degrees: f32) -> Vec3 {
    Vec3::X * heading(speed, degrees).x
}

pub(super) fn along_z(speed: f32, degrees: f32) -> Vec3 {
    Vec3::Z * heading(speed, degrees).z
}

/// The numbers `from`, `from` + 1, and so on, as lengths.
pub(super) fn units(from: i16, to: i16) -> impl Iterator<Item = f32> {
    (from..to).map(f32::from)
}
