//! A judge of runs that shares no geometry with the library: plain formulas in f64.

mod gauge;
mod glitches;
mod measure;
mod neighbours;
mod place;
mod point;
mod stops;
mod surface;

pub use glitches::{Glitch, GlitchCounter, GlitchKind};

pub(crate) use gauge::Build;
pub use place::Place;
pub use point::Point;
pub(crate) use surface::{Body, Surface, Triangle};
