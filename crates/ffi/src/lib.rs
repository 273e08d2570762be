//! The C interface of surefoot. `bindings/c/include/surefoot.h` is generated from these files, and
//! begins with the rules that all calls share.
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

mod axes;
mod axes2;
mod blend;
mod call;
mod character;
mod config;
mod crowd;
mod facing;
mod handles;
mod memory;
mod mesh;
mod motor;
mod part;
mod queries;
mod rail;
mod report;
mod roles;
mod senses;
mod sight;
mod states;
mod steer;
#[cfg(test)]
mod tests;
mod tiles;
mod triggers;
mod vectors;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;
mod wish;
mod world;
