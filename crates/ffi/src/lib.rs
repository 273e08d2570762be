//! The C interface of surefoot. Each `#[export]` item is declared once, and its 3D and 2D functions, the C header
//! and the plain C# and TypeScript follow from it: see `bindings/README.md`.
//!
//! # Safety
//! Every exported function asks the same of its caller: a pointer is null, or points to as much
//! memory as its type, its `size` field or the count beside it says, which no other thread writes
//! during the call. All else is checked. Only `memory`, `call` and `wasm` touch such pointers.

#![allow(unsafe_code, reason = "C hands over raw pointers")]
#![allow(
    unsafe_op_in_unsafe_fn,
    reason = "an unsafe function here only passes on its caller's promise"
)]
#![allow(clippy::too_many_arguments, reason = "C has no slices")]

#[macro_use]
mod macros;

mod agent;
mod axes;
mod blend;
mod bodies;
mod call;
mod character;
mod config;
mod crowd;
mod draw;
mod facing;
mod handles;
mod map;
mod memory;
mod mesh;
mod motor;
mod part;
mod queries;
mod rail;
mod report;
mod roles;
mod route;
mod scout;
mod seat;
mod senses;
mod sight;
mod snapshot;
mod steer;
#[cfg(test)]
mod tests;
mod tiles;
mod traveller;
mod triggers;
mod vectors;
mod view;
#[cfg(target_family = "wasm")]
mod wasm;
mod wish;
mod world;

// What `#[export]` writes names each type by way of the crate's root.
use surefoot::{Vec2, Vec3, Vector};
use surefoot_export::export;

use self::{
    agent::*, axes::*, blend::*, bodies::*, call::*, character::*, config::*, crowd::*, draw::*,
    facing::*, handles::*, map::*, memory::*, mesh::*, motor::*, part::*, queries::*, rail::*,
    report::*, roles::*, route::*, scout::*, seat::*, senses::*, sight::*, snapshot::*, steer::*,
    tiles::*, traveller::*, triggers::*, vectors::*, view::*, wish::*, world::*,
};
