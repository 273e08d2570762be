//! What the player sees between two steps: smooth places to draw at, and a camera. None of it is part of the simulation.

mod camera;
mod interpolator;

pub use camera::{CameraView, CameraView2, FollowCamera, FollowCamera2};
pub use interpolator::{Interpolator, Interpolator2};
