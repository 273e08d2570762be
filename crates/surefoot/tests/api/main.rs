//! Tests of the public API, in one binary to keep link time low.

// Only the library must give the same bits everywhere.
#![allow(clippy::disallowed_methods)]

mod aboard;
mod allocation_in_guides;
mod allocation_in_steps;
mod any_speed;
mod awkward;
mod blend;
mod carrying;
mod crowds;
mod dice;
mod doors;
mod drawing;
mod facing;
mod hostile_bodies;
mod hostile_maths;
mod interop;
mod journeys;
mod lines;
mod maths;
mod meshes;
mod motor;
mod moves;
mod near;
mod near_misses;
mod perches;
mod platforms;
mod queries;
mod rails;
mod ramp_sides;
mod rollback;
mod routes;
mod senses;
mod setting;
mod side_view;
mod sight;
mod snapshots;
mod stage;
mod steep_faces;
mod steering;
mod sweeps;
mod tiles;
mod traffic;
mod trial_moves;
mod triggers;
mod twin;
mod views;
mod walking;
mod world;

use surefoot::{Quat, Vec3};
