//! Blend spaces.

use surefoot::blend::{DirectionalBlend, LineBlend, Motion, PlaneBlend, Weights};

use crate::call::{Outcome, SurefootResult};
use crate::facing::SurefootAngle;
use crate::handles::{insert, read};
use crate::memory::Input;
use crate::vectors::SurefootVec2;

/// Clips along one axis, or round a circle of angles.
pub type SurefootLineBlend = u64;
/// Clips anywhere on two free axes.
pub type SurefootPlaneBlend = u64;
/// Clips by direction and speed: idle in the middle, and rings or any scatter around it.
pub type SurefootDirectionalBlend = u64;

/// How much of each clip to play: one to three positive weights that sum to 1, in the order of the samples.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootWeights {
    /// How many clips play. The entries past it are 0.
    pub count: u32,
    /// Their places among the samples.
    pub clips: [u32; 3],
    pub weights: [f32; 3],
}

/// A direction and a speed: a sample of a directional blend, or its smoothed input.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootMotion {
    /// Degrees, positive to the right.
    pub direction: f32,
    /// Lengths a second, 0 or more.
    pub speed: f32,
}

objects!(LineBlend => "line blend", PlaneBlend => "plane blend", DirectionalBlend => "directional blend");
layouts!(SurefootWeights, SurefootMotion);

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

/// Clips at these values, in any order. Past an end, that end's clip plays alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_line_blend_new(
    samples: *const f32,
    count: u32,
    blend: *mut SurefootLineBlend,
) -> SurefootResult {
    give!(
        blend,
        insert(LineBlend::new(slice!(samples, count).iter().copied())?)?
    )
}

/// Clips at these angles in degrees, in any order, blended across 180 too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_line_blend_angles(
    samples: *const f32,
    count: u32,
    blend: *mut SurefootLineBlend,
) -> SurefootResult {
    give!(
        blend,
        insert(LineBlend::angles(slice!(samples, count).iter().copied())?)?
    )
}

/// The weights at `value`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_line_blend_weights(
    blend: SurefootLineBlend,
    value: f32,
    weights: *mut SurefootWeights,
) -> SurefootResult {
    give!(weights, read::<LineBlend>(blend)?.weights(value))
}

/// Clips at these points. Give both axes a like scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_plane_blend_new(
    samples: *const SurefootVec2,
    count: u32,
    blend: *mut SurefootPlaneBlend,
) -> SurefootResult {
    give!(
        blend,
        insert(PlaneBlend::new(slice!(samples, count).iter().copied())?)?
    )
}

/// The weights at `point`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_plane_blend_weights(
    blend: SurefootPlaneBlend,
    point: *const SurefootVec2,
    weights: *mut SurefootWeights,
) -> SurefootResult {
    give!(weights, read::<PlaneBlend>(blend)?.weights(get!(point)))
}

/// Clips that move so. The idle clip has speed 0 and any direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_directional_blend_new(
    samples: *const SurefootMotion,
    count: u32,
    blend: *mut SurefootDirectionalBlend,
) -> SurefootResult {
    let pair = |sample: &SurefootMotion| (sample.direction, sample.speed);
    give!(
        blend,
        insert(DirectionalBlend::new(
            slice!(samples, count).iter().map(pair)
        )?)?
    )
}

/// The weights for moving at `speed` in `direction`. No direction is standing still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_directional_blend_weights(
    blend: SurefootDirectionalBlend,
    direction: *const SurefootAngle,
    speed: f32,
    weights: *mut SurefootWeights,
) -> SurefootResult {
    give!(
        weights,
        read::<DirectionalBlend>(blend)?.weights(get!(direction), speed)
    )
}

/// Eases `motion` toward the real movement for `dt` seconds at `rate` a second, turning the short way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motion_follow(
    motion: *mut SurefootMotion,
    direction: *const SurefootAngle,
    speed: f32,
    rate: f32,
    dt: f32,
) -> SurefootResult {
    give!(motion, {
        let mut motion = get!(motion);
        motion.follow(get!(direction), speed, rate, dt);
        SurefootMotion {
            direction: motion.direction,
            speed: motion.speed,
        }
    })
}
