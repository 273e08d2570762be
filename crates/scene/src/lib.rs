//! Scenario files, the play-tester, and the one runner that the tests, the command and the playground share.
//!
//! # What is promised
//!
//! This crate is published because the `surefoot` command is made of it. A game needs only `surefoot`, and
//! to read files `surefoot-levels`, which is here as [`level`].
//!
//! - A scenario that one release reads, later ones read too. Where a result changes, the changelog says how to get the old one.
//! - Its Rust API is not promised. Any release may change it, so depend on an exact version: `surefoot-scene = "=x.y.z"`.
//! - Nor are the wording of messages, the built-in levels, or a run's hash from one release to the next.

pub mod check;
mod crowd;
pub mod demo;
mod error;
mod faces;
// For the test levels, which are built as the demo's is.
#[doc(hidden)]
pub mod modelling;
mod output;
pub mod plot;
#[doc(hidden)]
pub mod random;
pub mod referee;
pub mod runner;
pub mod scenario;
mod stage;

pub use crowd::RandomCrowd;
pub use error::Error;
pub use faces::{Face, bounds};
pub use output::OutputFile;
pub use runner::{Runner, Space};
pub use scenario::{Scenario, ScenarioFile};
pub use stage::{Piece, Stage};
pub use surefoot_levels as level;
