//! All that is the same in 2D and 3D. `V` is the library's vector, and `Vector` is Godot's.

mod agent;
mod blend;
pub mod body;
mod child;
mod debug;
pub mod mirror;
mod motor;
mod rail;
mod rollback;
mod senses;
mod wall_follower;
mod world;

use super::*;
use crate::getters::Live;

/// How far a scale or a cosine strays when the engine multiplies a few dozen transforms.
pub const ROUNDING: f32 = 1e-4;

/// So that a node that is only turned does not count as scaled.
pub fn snapped_to_one(scale: Vector) -> Vector {
    let snap = |factor: f32| {
        if (factor.abs() - 1.0).abs() < ROUNDING {
            factor.signum()
        } else {
            factor
        }
    };
    Vector::from_array(scale.to_array().map(snap))
}

/// The unit vectors along x, y and in 3D z.
fn axes() -> impl Iterator<Item = Vector> {
    let axis = |k| Vector::from_array(std::array::from_fn(|j| f32::from(j == k)));
    (0..Vector::ZERO.to_array().len()).map(axis)
}

/// The most that a transform stretches any of its axes.
fn stretch(transform: &Transform) -> f32 {
    axes()
        .map(|axis| turn(transform, axis).length())
        .fold(0.0, f32::max)
}

/// The part of a vector that is square to a unit `up`.
fn level(vector: Vector, up: Vector) -> Vector {
    vector - up * vector.dot(up)
}

/// Half the size of an upright box around a transformed one.
fn turned_half(transform: &Transform, half: Vector) -> Vector {
    axes().map(|axis| turn(transform, axis * half).abs()).sum()
}
