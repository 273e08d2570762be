//! Vectors, axes, projection and angles: pure functions that need no world.

mod axes;
mod quat;
pub(crate) mod scalar;
mod vector;

pub use axes::Axes;
pub use quat::Quat;
pub use vector::{Vec2, Vec3, Vector};
