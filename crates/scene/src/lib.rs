//! Level files, scenario files, and the one runner that the tests, the command and the playground share.

mod error;
pub mod level;
mod output;
pub mod scenario;

pub use error::Error;
pub use output::OutputFile;
pub use scenario::{Scenario, ScenarioFile};
