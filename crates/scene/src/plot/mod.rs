//! A map as SVG: the level from above (in 2D, as it is), with a run's paths or a check's findings.

mod drawing;
mod findings;
mod level;
mod paths;

pub use paths::Paths;
