//! The surefoot addon for Godot. Its manual is `docs/godot.md`.
//!
//! Godot's 2D and 3D classes have the same methods but share no type, and its own classes cannot be generic.
//! So `both/` is compiled twice: under [`flat`] and under [`solid`], which give it their names and what differs.

#![expect(
    clippy::duplicate_mod,
    reason = "`both` is compiled once for each dimension"
)]

mod complaints;
mod entry;
mod flat;
mod getters;
mod solid;
mod states;
mod watch;
