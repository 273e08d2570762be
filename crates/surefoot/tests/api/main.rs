//! Tests of the public API, in one binary to keep link time low.

mod allocation_in_guides;
mod allocation_in_steps;
mod awkward;
mod blend;
mod dice;
mod drawing;
mod facing;
mod hostile_bodies;
mod hostile_maths;
mod interop;
mod lines;
mod maths;
mod meshes;
mod motor;
mod near;
mod platforms;
mod queries;
mod rails;
mod ramp_sides;
mod rollback;
mod senses;
mod side_view;
mod sight;
mod stage;
mod steep_faces;
mod steering;
mod strolling;
mod tiles;
mod triggers;
mod twin;
mod walking;
mod world;

use surefoot::{Quat, Vec3};
