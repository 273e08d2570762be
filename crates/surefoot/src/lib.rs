//! How game characters walk, face and see.

pub mod blend;
#[cfg(test)]
#[path = "../tests/api/dice.rs"]
mod dice;
mod error;
mod hash;
pub mod math;
pub mod rail;
mod spatial;
mod world;

pub use error::{Error, ErrorKind};
pub use math::{Axes, Axes2, Fov, Quat, Vec2, Vec3, Vector};
pub use world::{
    Capsule, Capsule2, Filter, Hit, Hit2, MAX_COORDINATE, Mesh, Mesh2, Part, Part2, PartId, Pose,
    Pose2, Poses, Poses2, SIMULATION_VERSION, World, World2,
};
