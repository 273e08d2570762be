//! Godot's transforms as poses and facings.

use surefoot::Pose2;

use super::both::{ROUNDING, snapped_to_one};
use super::*;

/// A direction or an offset, in the parent's axes.
pub fn turn(transform: &Transform, vector: Vector) -> Vector {
    transform.basis_xform(vector)
}

/// A pose and a scale; `None` if it is skewed.
pub fn decompose(&Transform { a, b, origin }: &Transform) -> Option<(Pose2, Vector)> {
    let scale = Vector::new(a.length(), a.cross(b).signum() * b.length());
    let is_square = (a / scale.x).dot(b / scale.y).abs() < ROUNDING;
    let mut pose = Pose2::at(sf(origin));
    if a.y != 0.0 || a.x < 0.0 {
        pose = pose.turned(a.angle().to_degrees());
    }
    is_square.then_some((pose, snapped_to_one(scale)))
}

/// In radians a second, of something that took `dt` from one transform to the other.
pub fn angular_velocity(from: &Transform, to: &Transform, dt: f32) -> f32 {
    from.a.angle_to(to.a) / dt
}

/// The way that a node faces.
pub fn forward(transform: &Transform) -> Vector {
    transform.a
}

/// The transform made to face that way: seen from above it is turned, and from the side mirrored.
pub fn faced(transform: &Transform, facing: Vector, _up: Vector, is_floating: bool) -> Transform {
    let Transform { a, b, origin } = *transform;
    match facing.try_normalized() {
        Some(x) if is_floating => {
            let scale = snapped_to_one(Vector::new(a.length(), b.length()));
            Transform::from_cols(x * scale.x, Vector::new(-x.y, x.x) * scale.y, origin)
        }
        Some(x) if x.dot(a) < 0.0 => Transform::from_cols(-a, b, origin),
        _ => *transform,
    }
}
