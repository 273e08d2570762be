//! The outline of a body, as closed rings about its position.

use crate::math::scalar::sin_cos;
use crate::{Config, Vec3};

/// The chords in a quarter circle. They fall short of it by under 1% of its radius.
const CHORDS: u8 = 6;

/// In 2D the body's edge. In 3D two upright cuts through its axis, and a belt at each round end.
pub(super) fn rings(config: &Config, height: f32, up: Vec3, flat: bool) -> Vec<Vec<Vec3>> {
    let radius = config.radius;
    let rounding = config.corner_radius.unwrap_or(radius);
    let centre = up * if config.top_down { 0.0 } else { height / 2.0 };
    let straight = up * (height / 2.0 - rounding);
    let cut = |side: Vec3| {
        let half = [side * (radius - rounding), straight];
        rounded_box(centre, half, [side * rounding, up * rounding])
    };
    if flat {
        return vec![cut(up.cross(Vec3::Z))];
    }
    let aslant = if up.z.abs() < 0.5 { Vec3::Z } else { Vec3::X };
    let side = up.cross(aslant).normalize_or_zero();
    let front = up.cross(side);
    let belt = |at: Vec3| rounded_box(at, [Vec3::ZERO; 2], [side * radius, front * radius]);
    vec![
        cut(side),
        cut(front),
        belt(centre - straight),
        belt(centre + straight),
    ]
}

/// A quarter circle with the radii `round` about each corner of a box that reaches `half` from its centre.
fn rounded_box(centre: Vec3, half: [Vec3; 2], round: [Vec3; 2]) -> Vec<Vec3> {
    let mut corners = Vec::new();
    for (quarter, [x, y]) in (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        for chord in 0..=CHORDS {
            let (sin, cos) =
                sin_cos(f32::from(quarter * CHORDS + chord) * 90.0 / f32::from(CHORDS));
            corners.push(centre + half[0] * x + half[1] * y + round[0] * cos + round[1] * sin);
        }
    }
    corners
}
