//! Godot's transforms as poses and facings.

use surefoot::{Pose, Quat};

use super::both::{ROUNDING, snapped_to_one};
use super::*;

/// A direction or an offset, in the parent's axes.
pub fn turn(transform: &Transform, vector: Vector) -> Vector {
    transform.basis * vector
}

/// A pose and a scale; `None` if it is sheared.
pub fn decompose(transform: &Transform) -> Option<(Pose, Vector)> {
    let [x, y, z] = transform.basis.to_cols();
    let hand = x.cross(y).dot(z).signum();
    let scale = Vector::new(hand * x.length(), y.length(), z.length());
    let [x, y, z] = [x / scale.x, y / scale.y, z / scale.z];
    let is_square = [x.dot(y), y.dot(z), z.dot(x)]
        .iter()
        .all(|cosine| cosine.abs() < ROUNDING);
    is_square.then(|| {
        (
            Pose::new(sf(transform.origin), rotation(x, y, z)),
            snapped_to_one(scale),
        )
    })
}

/// Each row is the quaternion times one of its own parts, and the largest part gives the best digits.
fn rotation(x: Vector, y: Vector, z: Vector) -> Quat {
    let rows = [
        [1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
        [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        [z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
    ];
    let best = (0..4).max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b]));
    Quat::from(rows[best.unwrap_or(3)])
        .try_normalize()
        .unwrap_or_default()
}

/// In radians a second, of something that took `dt` from one transform to the other.
pub fn angular_velocity(from: &Transform, to: &Transform, dt: f32) -> Vector {
    let (Some((from, _)), Some((to, _))) = (decompose(from), decompose(to)) else {
        return Vector::ZERO;
    };
    let Quat { x, y, z, w } = to.rotation() * from.rotation().inverse();
    let axis = Vector::new(x, y, z) * w.signum();
    axis.normalized_or_zero() * (2.0 * axis.length().atan2(w.abs()) / dt)
}

/// The way that a node faces.
pub fn forward(transform: &Transform) -> Vector {
    -transform.basis.col_c()
}

/// The transform turned about `up` until it faces that way.
pub fn faced(transform: &Transform, facing: Vector, up: Vector, _is_floating: bool) -> Transform {
    let Some(right) = facing.cross(up).try_normalized() else {
        return *transform;
    };
    let scale = snapped_to_one(transform.basis.get_scale());
    let basis = Basis::from_cols(right * scale.x, up * scale.y, right.cross(up) * scale.z);
    Transform::new(basis, transform.origin)
}
