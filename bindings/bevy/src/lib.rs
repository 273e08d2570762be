//! How game characters walk, face and see in Bevy, in 3D and 2D: a plugin over [`surefoot`].
//!
//! | to | use |
//! |---|---|
//! | start | [`SurefootPlugin`], and [`SurefootSystems`] to order your own systems |
//! | build a level and ask it things | [`Part`], [`MeshParts`], [`Level`]; for rays at characters, [`Bodies`] |
//! | walk | [`Character`], with a [`Motor`] or a [`WallFollower`] if you like |
//! | get somewhere | [`Agent`], [`Maps`] |
//! | see | [`Viewer`], [`Target`], [`Senses`] |
//! | react | [`Landed`], [`Crushed`], [`Triggered`], [`Sighting`] |
//! | roll back | [`StableId`], [`Level::save`](generic::Level::save), [`Level::restore`](generic::Level::restore) |
//! | face, blend animations and follow rails | [`Axes`], [`blend`], [`rail`], which take Bevy's vectors |
//!
//! Names that end in 2 are for 2D games. Input that cannot be used is logged once, with its entity.
//!
//! ```no_run
#![doc = include_str!("../examples/walk.rs")]
//! ```

mod agent;
#[cfg(any(feature = "avian2d", feature = "avian3d"))]
pub mod avian;
mod bodies;
mod character;
mod complaints;
mod dimension;
mod family;
mod follow;
mod ids;
mod interpolate;
mod level;
mod meshes;
mod messages;
mod part;
mod placement;
mod plugin;
mod save;
mod senses;
mod walk;

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Manual;

pub use ids::StableId;
pub use interpolate::Interpolated;
pub use messages::{Crushed, Landed, Sighting, Triggered};
pub use plugin::SurefootSystems;
pub use surefoot::{
    self, Axes, Axes2, Config, Filter, Fov, Ground, MotorConfig, MotorInput, MotorInput2, Sight,
    Wish, Wish2, blend, rail, route, sight, steer,
};

/// The types behind the 3D and 2D names, for code that serves both.
pub mod generic {
    pub use crate::agent::{Agent, Maps};
    pub use crate::bodies::{Bodies, BodyHit, BodyIndex};
    pub use crate::character::{Character, Motor, WallFollower};
    pub use crate::dimension::Dimension;
    pub use crate::level::{Hit, Level};
    pub use crate::part::{MeshParts, Part};
    pub use crate::plugin::SurefootPlugin;
    pub use crate::senses::{Senses, Target, Viewer};
}

// Aliases, since a default parameter would leave the dimension of `Character::default()` open.
macro_rules! in_both_dimensions {
    ($($Name:ident, $Name2:ident: $what:literal;)+) => {$(
        #[doc = concat!($what, " See [`generic::", stringify!($Name), "`].")]
        pub type $Name = generic::$Name<surefoot::Vec3>;
        #[doc = concat!("[`", stringify!($Name), "`] in 2D.")]
        pub type $Name2 = generic::$Name<surefoot::Vec2>;
    )+};
}

in_both_dimensions! {
    SurefootPlugin, SurefootPlugin2: "Steps characters and senses.";
    Level, Level2: "The resource that holds all parts, and answers queries.";
    Hit, Hit2: "Where a query met the level.";
    Part, Part2: "A collider.";
    BodyHit, BodyHit2: "Where a query met a character.";
    MeshParts, MeshParts2: "Makes a collider of each mesh in a scene.";
    Character, Character2: "A body that walks.";
    Motor, Motor2: "Drives a character from a stick and a jump button.";
    WallFollower, WallFollower2: "Drives a character along walls.";
    Agent, Agent2: "Takes a character on errands, and out of the way of others.";
    Maps, Maps2: "The resource that holds the maps for routes.";
    Viewer, Viewer2: "One who looks.";
    Target, Target2: "One who may be seen.";
    Senses, Senses2: "The resource that holds what viewers know.";
}

/// A system's parameter, for rays and overlaps at characters. See [`generic::Bodies`].
pub type Bodies<'w, 's> = generic::Bodies<'w, 's, surefoot::Vec3>;
/// [`Bodies`] in 2D.
pub type Bodies2<'w, 's> = generic::Bodies<'w, 's, surefoot::Vec2>;
