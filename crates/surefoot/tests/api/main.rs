//! Tests of the public API, in one binary to keep link time low.

mod facing;
mod maths;
mod near;
