//! Level files, scenario files, and the one runner that the tests, the command and the playground share.

pub mod check;
pub mod course;
mod crowd;
pub mod demo;
mod error;
mod faces;
pub mod level;
mod modelling;
mod output;
pub mod plot;
mod random;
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
