//! Tests of the public API, in one binary to keep link time low.

mod allocation_in_guides;
mod blend;
mod dice;
mod facing;
mod hostile_maths;
mod interop;
mod lines;
mod maths;
mod meshes;
mod motor;
mod near;
mod queries;
mod rails;
mod senses;
mod sight;
mod stage;
mod steering;
mod tiles;
mod twin;
mod world;

use surefoot::{Quat, Vec3};
