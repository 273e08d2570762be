//! Blending along one axis.

use super::{Weights, check_samples, sorted_clips};
use crate::Error;
use crate::math::{angle, wide::narrow};

/// Clips along one axis, such as speed, or round a circle of angles. At most two play at once.
#[derive(Clone, Debug)]
pub struct LineBlend {
    /// Places and their clips, in order. A circle repeats each end one turn beyond the other.
    stops: Vec<(f64, usize)>,
    wraps: bool,
}

impl LineBlend {
    /// Clips at these values, in any order. Past an end, that end's clip plays alone.
    ///
    /// # Errors
    /// If there is no sample, one is not finite, or two are the same.
    pub fn new(samples: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        Self::build(samples.into_iter().collect(), false)
    }

    /// Clips at these angles in degrees, in any order, blended across ±180 too.
    ///
    /// # Errors
    /// If there is no sample, one is not finite, or two are the same direction.
    pub fn angles(samples: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        Self::build(samples.into_iter().collect(), true)
    }

    fn build(mut samples: Vec<f32>, wraps: bool) -> Result<Self, Error> {
        check_samples(samples.iter().map(|sample| sample.is_finite()))?;
        if wraps {
            samples = samples.into_iter().map(angle::wrap).collect();
        }
        let clips = sorted_clips(&samples)?.into_iter();
        let mut stops: Vec<_> = clips.map(|clip| (f64::from(samples[clip]), clip)).collect();
        if wraps {
            let (first, last) = (stops[0], stops[stops.len() - 1]);
            stops.insert(0, (last.0 - 360.0, last.1));
            stops.push((first.0 + 360.0, first.1));
        }
        Ok(Self { stops, wraps })
    }

    /// The weights at `value`. NaN counts as 0.
    pub fn weights(&self, value: f32) -> Weights {
        let value = f64::from(if self.wraps {
            angle::wrap(value)
        } else {
            narrow(value.into())
        });
        let next = self.stops.partition_point(|&(place, _)| place <= value);
        let (low, from) = self.stops[next.saturating_sub(1)];
        let (high, to) = self.stops[next.min(self.stops.len() - 1)];
        Weights::between(from, to, (value - low) / (high - low))
    }
}
