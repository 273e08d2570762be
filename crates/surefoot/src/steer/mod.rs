//! Steering: following walls, and walking to a point, along a path or by a [route](crate::route).
//!
//! A steerer is only settings. Each tick it makes a [`Wish`](crate::Wish) from a character and a
//! small plain state, which is all that a game must save or roll back.
//! [`Traffic`] does that for a whole crowd of [`Agent`]s, who also keep out of each other's way.

pub(crate) mod agent;
mod along_wall;
mod feeler;
mod floor;
mod follower;
pub(crate) mod journey;
mod pilot;
mod tracking;
pub(crate) mod traffic;
mod traveller;

pub use agent::{Agent, Agent2, AgentState, AgentState2};
pub use along_wall::Side;
pub use follower::{WallFollower, WallState, WallState2};
pub use journey::{Journey, Journey2};
pub use traffic::{Traffic, Traffic2};
pub use traveller::{Status, Traveller, Trip};

use crate::math::scalar::clamp;

/// A caller's length, speed or time, made safe to multiply: NaN and negatives count as 0.
fn amount(value: f32) -> f32 {
    clamp(value, 0.0, crate::MAX_COORDINATE)
}

/// Whether time passes in a step, by the rule of [`Character::step`](crate::Character::step).
fn passes(dt: f32) -> bool {
    dt > 0.0 && dt.is_finite()
}
