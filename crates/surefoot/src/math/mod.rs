//! Vectors, axes, projection and angles: pure functions that need no world.

pub mod angle;
mod axes;
mod axes2;
mod facing;
mod fov;
mod interop;
mod projection;
mod quat;
pub(crate) mod scalar;
mod sectors;
mod turning;
mod vector;
pub(crate) mod wide;

pub use axes::Axes;
pub use axes2::Axes2;
pub use facing::{Placement, Winding};
pub use fov::{Fov, ViewCone, ViewCone2};
pub use quat::Quat;
pub use sectors::{Sectors, Way};
pub use vector::{Vec2, Vec3, Vector};
