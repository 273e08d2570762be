//! Levels that are made to test the walker: the obstacle course and the junkyards.

pub mod course;
mod junkyard;

pub use junkyard::{junkyard, junkyard_with_machines};
