//! Scenario files, the runner and the built-in scenes, through the public API.

mod check;
mod format;
mod going;
mod imports;
mod moving;
mod runner;
mod scrapes;
