//! A map as SVG: the level from above (in 2D, as it is), with a run's paths, a check's findings or a route.

mod drawing;
mod findings;
mod level;
mod paths;
mod route;

pub use paths::Paths;
pub use route::route_to_svg;
