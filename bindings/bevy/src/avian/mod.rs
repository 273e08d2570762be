//! Walking among the colliders of the Avian physics engine.
//!
//! Add `AvianPlugin` (feature `avian3d`) or `AvianPlugin2` (feature `avian2d`) beside Avian's own
//! plugins and the [`SurefootPlugin`](crate::SurefootPlugin) of that dimension. Then:
//!
//! - Each Avian collider is a part too. Its layers are its memberships, and a sensor is a trigger.
//!   One that has a [`Part`](crate::Part) of the game's own keeps that, so it can be one-way or tagged.
//! - Each character gets a kinematic [`Body`], which stops what is thrown at it and which Avian's queries find.
//! - A character pushes the dynamic bodies that it walks into, up to its [`Strength`].
//!
//! Give a character no `RigidBody` of its own.

#![allow(
    clippy::duplicate_mod,
    reason = "Avian's two crates share their names but no types"
)]

#[cfg(feature = "avian2d")]
mod flat;
#[cfg(feature = "avian3d")]
mod solid;

use bevy_ecs::prelude::*;
#[cfg(feature = "avian2d")]
pub use flat::mirror::AvianPlugin as AvianPlugin2;
#[cfg(feature = "avian3d")]
pub use solid::mirror::AvianPlugin;

/// A half-space is mirrored this many of Avian's length units each way from its origin.
const HALF_SPACE_REACH: f32 = 1000.0;

/// The gap that a character keeps around itself, as a share of its radius. Its body fills that,
/// so that a crate which leans on the body does not push the character.
const SKIN: f32 = 1.0 / 40.0;

/// A body is all points within `rounding` of an upright segment, or in 2D of a rectangle.
#[derive(Clone, Copy, PartialEq)]
struct Size {
    core_width: f32,
    core_height: f32,
    rounding: f32,
}

impl Size {
    fn of<V: surefoot::Vector>(character: &surefoot::Character<V>) -> Self {
        let config = character.config();
        let corner = config.corner_radius.unwrap_or(config.radius);
        Self {
            core_width: 2.0 * (config.radius - corner),
            core_height: character.height() - 2.0 * corner,
            rounding: corner + SKIN * config.radius.min(config.height / 2.0),
        }
    }
}

/// Keeps an Avian collider out of the level. Characters walk through it, and their bodies shove it aside.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct NotMirrored;

/// The hardest that a character pushes a dynamic body: a force in Avian's units, 0 or more.
/// Without this component it is 400, which suits kilograms and metres.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Strength(pub f32);

impl Default for Strength {
    fn default() -> Self {
        Self(400.0)
    }
}

/// On a kinematic body: the character that it stands for.
#[derive(Component, Debug)]
#[relationship(relationship_target = Body)]
pub struct BodyOf(Entity);

impl BodyOf {
    /// The character's entity.
    pub fn character(&self) -> Entity {
        self.0
    }
}

/// On a character: its kinematic body, which is an entity of its own. That takes the character's
/// `CollisionLayers`, if it has any, and is despawned with it.
#[derive(Component, Debug)]
#[relationship_target(relationship = BodyOf, linked_spawn)]
pub struct Body(Entity);

impl Body {
    /// The body's entity.
    pub fn entity(&self) -> Entity {
        self.0
    }
}
