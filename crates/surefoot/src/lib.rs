//! How game characters walk, face and see.

mod error;
pub mod math;

pub use error::{Error, ErrorKind};
pub use math::{Axes, Quat, Vec2, Vec3, Vector};
