//! Blend spaces: from movement to animation weights, for any engine's animator to play.
//!
//! Each space is built from one sample for each clip, and names a clip by its place in that
//! list, counted from 0. Evaluating one allocates nothing.

mod cycles;
mod directional;
mod line;
mod plane;
mod smoothing;
mod triangulate;
mod weights;

pub use cycles::{Cycle, Cycles};
pub use directional::DirectionalBlend;
pub use line::LineBlend;
pub use plane::PlaneBlend;
pub use smoothing::{Motion, smooth_toward};
pub use weights::Weights;

use crate::Error;

/// Refuses an empty list, and a sample that is not finite.
fn check_samples(finite: impl ExactSizeIterator<Item = bool>) -> Result<(), Error> {
    if finite.len() == 0 {
        return Err(Error::invalid("a blend space needs at least one sample"));
    }
    match finite.enumerate().find(|(_, finite)| !finite) {
        Some((clip, _)) => Err(Error::invalid(format!("sample {clip} is not finite"))),
        None => Ok(()),
    }
}

/// The clips in the order of their places. Refuses two in the same place.
fn sorted_clips<T: PartialOrd>(places: &[T]) -> Result<Vec<usize>, Error> {
    let mut clips: Vec<usize> = (0..places.len()).collect();
    clips.sort_by(|&a, &b| {
        places[a]
            .partial_cmp(&places[b])
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    match clips
        .windows(2)
        .find(|pair| places[pair[0]] == places[pair[1]])
    {
        Some(pair) => Err(Error::invalid(format!(
            "samples {} and {} (counted from 0) are in the same place; move or remove one",
            pair[0], pair[1]
        ))),
        None => Ok(clips),
    }
}
