//! Blend spaces.

use surefoot::blend::{Cycle, Motion, Weights};

use crate::*;

/// Clips along one axis, or round a circle of angles.
#[export]
type LineBlend = surefoot::blend::LineBlend;

/// Clips anywhere on two free axes.
#[export]
type PlaneBlend = surefoot::blend::PlaneBlend;

/// Clips by direction and speed: idle in the middle, and rings or any scatter around it.
#[export]
type DirectionalBlend = surefoot::blend::DirectionalBlend;

/// How much of each clip to play: one to three positive weights that sum to 1, in the order of the samples.
#[export]
#[derive(Default)]
struct Weights {
    /// How many clips play. The entries past it are 0.
    count: u32,
    /// Their places among the samples.
    clips: [u32; 3],
    /// Their weights.
    weights: [f32; 3],
}

/// A direction and a speed: a sample of a directional blend, or its smoothed input.
#[export(from = Motion)]
#[derive(Default)]
struct Motion {
    /// Degrees, positive to the right.
    direction: f32,
    /// Lengths a second, 0 or more.
    speed: f32,
}

impl From<Weights> for SurefootWeights {
    fn from(weights: Weights) -> Self {
        let mut all = Self::default();
        for (place, (clip, weight)) in weights.iter().enumerate() {
            (all.clips[place], all.weights[place]) = (clip as u32, weight);
            all.count += 1;
        }
        all
    }
}

impl Input for SurefootMotion {
    type Rust = Motion;

    fn check(self) -> Outcome<Motion> {
        let mut motion = Motion::default();
        (motion.direction, motion.speed) = (self.direction, self.speed);
        Ok(motion)
    }
}

/// The loops of a blend space's clips. The game keeps one phase from 0 to under 1, and plays every clip at that share of its length.
#[export]
type Cycles = surefoot::blend::Cycles;

/// One loop of a clip, as it was authored.
#[export]
#[derive(Default)]
struct Cycle {
    /// How long it lasts, over 0.
    seconds: f32,
    /// Lengths a second, 0 or more.
    speed: f32,
    /// The degrees that it moves in; 0 is forward.
    #[export(spare)]
    direction: f32,
}

impl Input for SurefootCycle {
    type Rust = Cycle;

    fn check(self) -> Outcome<Cycle> {
        Ok(Cycle::new(self.seconds, self.speed).direction(self.direction))
    }
}

impl Input for SurefootWeights {
    type Rust = Weights;

    fn check(self) -> Outcome<Weights> {
        if self.count > 3
            || !self
                .weights
                .iter()
                .all(|weight| (0.0..=1.0).contains(weight))
        {
            return Err(Failure::invalid(
                "weights must be up to three numbers from 0 to 1".into(),
            ));
        }
        let entry = |place: usize| match place < self.count as usize {
            true => (self.clips[place] as usize, self.weights[place]),
            false => (0, 0.0),
        };
        Ok(Weights::from_entries([0, 1, 2].map(entry)))
    }
}

#[export]
impl LineBlend {
    /// Clips at these values, in any order. Past an end, that end's clip plays alone.
    fn new(samples: &[f32]) -> Self {
        LineBlend::new(samples.iter().copied())?
    }

    /// Clips at these angles in degrees, in any order, blended across 180 too.
    fn angles(samples: &[f32]) -> Self {
        LineBlend::angles(samples.iter().copied())?
    }

    /// The weights at `value`.
    fn weights(&self, value: f32) -> Weights;
}

#[export]
impl PlaneBlend {
    /// Clips at these points. Give both axes a like scale.
    fn new(samples: &[Vec2]) -> Self {
        PlaneBlend::new(samples.iter().copied())?
    }

    /// The weights at `point`.
    fn weights(&self, point: Vec2) -> Weights;
}

#[export]
impl DirectionalBlend {
    /// Clips that move so. The idle clip has speed 0 and any direction.
    fn new(samples: &[Motion]) -> Self {
        DirectionalBlend::new(samples.all()?.iter().map(|one| (one.direction, one.speed)))?
    }

    /// The weights for moving at `speed` in `direction`. No direction is standing still.
    fn weights(&self, direction: Angle, speed: f32) -> Weights;
}

#[export]
impl Motion {
    /// Eases it toward the real movement for `dt` seconds at `rate` a second, turning the short way.
    fn follow(mut self, direction: Angle, speed: f32, rate: f32, dt: f32);
}

#[export]
impl Easing {
    /// `current` after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
    fn smooth_toward(current: f32, target: f32, rate: f32, dt: f32) -> f32 {
        surefoot::blend::smooth_toward(current, target, rate, dt)
    }
}

#[export]
impl Cycles {
    /// One cycle for each clip, in the order of the blend's samples.
    fn new(cycles: &[Cycle]) -> Self {
        Cycles::new(cycles.all()?)?
    }

    /// How long one loop of the blend lasts at rate 1: the weighted mean, in seconds.
    fn seconds(&self, weights: Weights) -> f32 {
        self.seconds(&weights)
    }

    /// The playback rate at which the blend's feet keep pace with a real `speed`.
    /// 1 if the blend goes nowhere. It has no upper limit: clamp it to taste.
    fn playback_rate(&self, weights: Weights, speed: f32) -> f32 {
        self.playback_rate(&weights, speed)
    }

    /// The `phase` after playing the blend for `dt` seconds at `rate`, which may be negative.
    fn advance(&self, phase: f32, weights: Weights, rate: f32, dt: f32) -> f32 {
        self.advance(phase, &weights, rate, dt)
    }
}
