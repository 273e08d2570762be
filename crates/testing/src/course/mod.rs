//! The obstacle course: small scenes that the tests and the playground share.
//!
//! Each case is drawn once, in metres with y up, and can be placed anywhere: turned, far from the origin, at
//! another rate, in another engine's axes, or cut down to 2D. What it expects follows from its geometry alone.
//!
//! ```
//! use surefoot_testing::course::{self, Placement};
//!
//! let stairs = course::cases().into_iter().find(|case| case.name() == "stairs_up_walk").unwrap();
//! assert_eq!(stairs.faults(&Placement::AS_DRAWN)?, [""; 0]);
//! # Ok::<(), surefoot_scene::Error>(())
//! ```

mod case;
mod checks;
mod faces;
// These are tables, with a case to every line or two.
#[rustfmt::skip]
mod heights;
#[rustfmt::skip]
mod level_ground;
#[rustfmt::skip]
mod living;
mod placement;
mod props;
#[rustfmt::skip]
mod rough;

pub use case::Case;
pub use living::jam;
pub use placement::{Frame, Placement};

/// Every case of the course.
pub fn cases() -> Vec<Case> {
    let groups = [
        level_ground::floors,
        level_ground::walls,
        level_ground::tight_spots,
        level_ground::extremes,
        heights::slopes,
        heights::steep_faces,
        heights::stairs,
        heights::steps,
        heights::jumps,
        living::platforms,
        living::one_way,
        living::squeezes,
        living::ledges,
    ];
    groups
        .iter()
        .flat_map(|group| group())
        .chain(rough_cases())
        .collect()
}

/// Those of the [`cases`] that turn on how fast things go: the body, the ground under it, or the clock.
/// They hold down to 10 ticks a second, and the others down to 30.
pub fn rough_cases() -> Vec<Case> {
    let groups = [
        rough::passengers,
        rough::collisions,
        rough::fixed_ground,
        rough::guards,
    ];
    groups.iter().flat_map(|group| group()).collect()
}
