//! Levels that are made to test the walker: the obstacle course, the junkyards and the throngs.

pub mod course;
mod junkyard;
pub mod throng;

pub use junkyard::{junkyard, junkyard_with_machines};
