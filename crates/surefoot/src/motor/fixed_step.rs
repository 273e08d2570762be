//! Steps of one length, under frames of any length.

use crate::Error;
use crate::error::check_range;
use crate::math::Vector;
use crate::math::scalar::{clamp, max};

/// A longer frame counts as this many seconds, or a game that fell behind would never catch up.
const LONGEST_FRAME: f32 = 0.25;

/// Turns frames of any length into steps of one length, and says where to draw between two of them.
///
/// ```
/// # use surefoot::{FixedStep, Vec2};
/// let mut clock = FixedStep::new(50.0)?;
/// let (mut before, mut now) = (Vec2::ZERO, Vec2::ZERO);
/// for _ in 0..clock.advance(0.05) {
///     before = now;
///     now.x += 100.0 * clock.dt();
/// }
/// assert!((clock.blend(before, now).x - 3.0).abs() < 1e-4);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[doc(alias("fixed timestep", "interpolation"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep {
    pub(crate) dt: f32,
    /// The seconds that no step has used yet.
    spare: f64,
}

/// 60 steps a second.
impl Default for FixedStep {
    fn default() -> Self {
        Self::at(60.0)
    }
}

impl FixedStep {
    /// A clock with `rate` steps a second.
    ///
    /// # Errors
    /// If the rate is not from 1 to 10,000.
    pub fn new(rate: f32) -> Result<Self, Error> {
        check_range("the rate of steps", rate, 1.0..=10_000.0)?;
        Ok(Self::at(rate))
    }

    fn at(rate: f32) -> Self {
        Self {
            dt: 1.0 / rate,
            spare: 0.0,
        }
    }

    /// The length of a step in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Lets a frame of this many seconds pass, and says how many steps are due.
    ///
    /// A frame counts as at most a quarter of a second (or one step), and as 0 if it is negative or NaN.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        let dt = f64::from(self.dt);
        self.spare += f64::from(clamp(seconds, 0.0, max(LONGEST_FRAME, self.dt)));
        let due = (self.spare / dt) as u32;
        self.spare -= f64::from(due) * dt;
        due
    }

    /// How far the frame is into the next step, from 0 to 1.
    pub fn share(&self) -> f32 {
        clamp((self.spare / f64::from(self.dt)) as f32, 0.0, 1.0)
    }

    /// Where to draw something that was at `before` ahead of the last step, and is at `now` after it.
    /// The picture is smooth at any frame rate, and one step behind.
    #[doc(alias("interpolate", "interpolation"))]
    pub fn blend<V: Vector>(&self, before: V, now: V) -> V {
        before + (now - before) * self.share()
    }
}
