//! A kinematic character controller with pathfinding, crowds and vision cones: in 3D and 2D, with no engine,
//! and deterministic to the bit on every machine.
//!
//! | to | start at |
//! |---|---|
//! | build a level, for raycasts and shape casts too | [`World`], [`Mesh`], [`Part`] |
//! | move and slide | [`Character`], [`Wish`], [`Report`]; for coyote time and jump feel [`Motor`]; for many [`Crowd`] |
//! | face | [`Axes`], [`Fov`], [`math`] |
//! | see, with vision cones | [`Sight`], [`sight`] |
//! | find paths on a navmesh, and follow them | [`route`], [`steer::Traveller`]; for many [`steer::Traffic`] |
//! | draw between steps, and follow with a camera | [`FixedStep`], [`Interpolator`], [`FollowCamera`] |
//! | roll back and save | [`Snapshot`], [`save!`] |
//! | animate, and follow paths and walls | [`blend`], [`rail`], [`steer`] |
//!
//! Angles are degrees and times are seconds. Lengths are in any one unit; defaults are in metres.
//!
//! A type that exists in both dimensions takes [`Vec3`] or [`Vec2`] as its parameter, and its 2D
//! form has a name that ends in 2, such as [`World2`]. Where nothing else tells the compiler which
//! is meant, name the type: `let world: World = World::new()`.
//!
//! | feature | adds |
//! |---|---|
//! | `rayon` | `Crowd::par_step`, `Traffic::par_step`, `Bake::parallel` and `Mesh::par_from_triangles`, which use all cores |
//! | `serde` | `Serialize` and `Deserialize` for vectors, `Quat`, saved states, `Motion`, `Way`, `Side`, `Status` and `Capsule` |
//! | `mint`, `glam027`, `glam032`, `glam033` | conversions both ways for vectors and quaternions |

// Only the library must give the same bits everywhere.
#![cfg_attr(test, allow(clippy::disallowed_methods))]

pub mod blend;
mod character;
#[cfg(test)]
#[path = "../tests/api/dice.rs"]
mod dice;
pub mod draw;
mod error;
mod hash;
pub mod math;
mod motor;
pub mod rail;
pub mod route;
mod save;
pub mod sight;
mod spatial;
pub mod steer;
mod triggers;
mod view;
mod world;

pub use character::{
    Bodies, Bodies2, BodyHit, BodyHit2, Bump, Bump2, Character, Character2, CharacterState,
    CharacterState2, Config, Contact, Contact2, Crowd, Crowd2, Foot, Foot2, Ground, Ground2, Ledge,
    Ledge2, Mantle, Mantle2, Move, Move2, Report, Report2, Scout, Scout2, Wish, Wish2,
};
pub use error::{Error, ErrorKind};
pub use math::{Axes, Axes2, Fov, Quat, Vec2, Vec3, Vector};
pub use motor::{
    FixedStep, Motor, Motor2, MotorConfig, MotorInput, MotorInput2, MotorMode, MotorState,
    MotorState2,
};
pub use save::{SAVE_VERSION, Save, SaveVisitor, Snapshot};
pub use sight::{Eye, Eye2, Look, Sight};
pub use triggers::{TriggerEvent, Triggers, Triggers2, TriggersState};
pub use view::{CameraView, CameraView2, FollowCamera, FollowCamera2, Interpolator, Interpolator2};
pub use world::{
    Capsule, Capsule2, Filter, Hit, Hit2, Impact, MAX_COORDINATE, Mesh, Mesh2, Part, Part2, PartId,
    Pose, Pose2, Poses, Poses2, SIMULATION_VERSION, Tile, TileGrid, World, World2, sweep_circle,
};
