//! Scenario files, the runner and the built-in scenes, through the public API.

mod check;
mod course;
mod format;
mod moving;
mod runner;
mod sailing;
mod scrapes;
mod soak;
