//! One phase for all the clips of a blend, so that their feet agree and do not slide.

use super::Weights;
use super::directional::velocity;
use crate::Error;
use crate::error::check_range;
use crate::math::scalar;
use crate::math::wide::{IN_LINE, Wide, narrow};

/// One loop of a clip, as it was authored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    seconds: f32,
    speed: f32,
    direction: f32,
}

impl Cycle {
    /// A loop that lasts `seconds` (over 0) and moves forward at `speed` (0 or more).
    pub fn new(seconds: f32, speed: f32) -> Self {
        Self {
            seconds,
            speed,
            direction: 0.0,
        }
    }

    /// The direction that it moves in, in degrees; 0 by default.
    #[must_use]
    pub fn direction(self, degrees: f32) -> Self {
        Self {
            direction: degrees,
            ..self
        }
    }
}

/// The loops of a blend space's clips, in the order of its samples.
///
/// The phase is one number from 0 to under 1 that the caller keeps: play every clip at that share
/// of its length. A clip that has no cycle here takes no part.
#[derive(Clone, Debug)]
pub struct Cycles {
    /// Each loop's seconds, and the ground that it covers.
    loops: Vec<(f64, Wide)>,
}

impl Cycles {
    /// One cycle for each clip.
    ///
    /// # Errors
    /// If a length is not positive, a speed is negative, or any number is not finite.
    pub fn new(cycles: impl IntoIterator<Item = Cycle>) -> Result<Self, Error> {
        let check = |(clip, cycle): (usize, Cycle)| {
            let Cycle {
                seconds,
                speed,
                direction,
            } = cycle;
            if !(seconds > 0.0 && Self::is_finite(cycle)) {
                return Err(Error::invalid(format!(
                    "cycle {clip} must be finite and last over 0 seconds, but is {cycle:?}"
                )));
            }
            check_range(
                &format!("the speed of cycle {clip}"),
                speed,
                0.0..=f32::INFINITY,
            )?;
            Ok((
                seconds.into(),
                Wide::of(velocity(direction, speed)) * seconds.into(),
            ))
        };
        let loops = cycles
            .into_iter()
            .enumerate()
            .map(check)
            .collect::<Result<_, _>>()?;
        Ok(Self { loops })
    }

    fn is_finite(cycle: Cycle) -> bool {
        cycle.seconds.is_finite() && cycle.speed.is_finite() && cycle.direction.is_finite()
    }

    /// How long one loop of the blend lasts at rate 1: the weighted mean, in seconds.
    pub fn seconds(&self, weights: &Weights) -> f32 {
        narrow(self.active(weights).map(|(seconds, _)| seconds).sum())
    }

    /// The playback rate at which the blend's feet keep pace with a real `speed`.
    /// 1 if the blend goes nowhere. It has no upper limit: clamp it to taste.
    pub fn playback_rate(&self, weights: &Weights, speed: f32) -> f32 {
        let (mut stride, mut strides) = (Wide::ZERO, 0.0);
        for (_, part) in self.active(weights) {
            (stride, strides) = (stride + part, strides + part.length());
        }
        if stride.length() <= IN_LINE * strides {
            return 1.0;
        }
        narrow(
            f64::from(scalar::max(speed, 0.0)) * f64::from(self.seconds(weights)) / stride.length(),
        )
    }

    /// The `phase` after playing the blend for `dt` seconds at `rate`, which may be negative.
    #[must_use]
    pub fn advance(&self, phase: f32, weights: &Weights, rate: f32, dt: f32) -> f32 {
        let fraction = |loops: f64| {
            if loops.is_finite() {
                loops - libm::floor(loops)
            } else {
                0.0
            }
        };
        let loops =
            f64::from(rate) * f64::from(scalar::max(dt, 0.0)) / f64::from(self.seconds(weights));
        let phase = fraction(fraction(phase.into()) + fraction(loops)) as f32;
        if phase < 1.0 { phase } else { 0.0 }
    }

    /// The weighted seconds and stride of each clip that plays.
    fn active(&self, weights: &Weights) -> impl Iterator<Item = (f64, Wide)> {
        weights.iter().filter_map(|(clip, weight)| {
            let &(seconds, stride) = self.loops.get(clip)?;
            Some((seconds * f64::from(weight), stride * weight.into()))
        })
    }
}
