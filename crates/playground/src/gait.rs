//! How a character's legs move: nine clips in a blend space, kept in step by one phase.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use surefoot::Vec3;
use surefoot::blend::{Cycle, Cycles, DirectionalBlend, Motion, Weights};

/// Metres a second.
pub const WALK: f32 = 2.0;
pub const RUN: f32 = 5.0;

/// How fast the blend follows the real movement, a second.
const SMOOTHING: f32 = 14.0;

/// Each clip's name, direction and speed.
pub const CLIPS: [(&str, f32, f32); 9] = [
    ("idle", 0.0, 0.0),
    ("walk", 0.0, WALK),
    ("walk right", 90.0, WALK),
    ("walk back", 180.0, WALK),
    ("walk left", -90.0, WALK),
    ("run", 0.0, RUN),
    ("run right", 90.0, RUN),
    ("run back", 180.0, RUN),
    ("run left", -90.0, RUN),
];

static SPACE: LazyLock<(DirectionalBlend, Cycles)> = LazyLock::new(|| {
    let cycle = |(_, direction, speed)| Cycle::new(1.0 - 0.08 * speed, speed).direction(direction);
    let blend = DirectionalBlend::new(CLIPS.map(|(_, direction, speed)| (direction, speed)));
    let space = blend.and_then(|blend| Ok((blend, Cycles::new(CLIPS.map(cycle))?)));
    space.expect("the clips are valid")
});

#[derive(Clone, Copy, Default)]
pub struct Gait {
    pub motion: Motion,
    phase: f32,
}

impl Gait {
    /// `speed` is in metres a second.
    pub fn advance(&mut self, direction: Option<f32>, speed: f32, dt: f32) {
        self.motion.follow(direction, speed, SMOOTHING, dt);
        let (cycles, weights) = (&SPACE.1, self.weights());
        let rate = cycles.playback_rate(&weights, self.motion.speed);
        self.phase = cycles.advance(self.phase, &weights, rate, dt);
    }

    pub fn weights(&self) -> Weights {
        SPACE.0.weights(self.motion.direction, self.motion.speed)
    }

    /// How far the foot on `side` (1 right, -1 left) is from its place at rest, in metres: right, up and ahead.
    /// Each clip has its own answer, and the weights mix them as an animator would mix poses.
    pub fn foot(&self, side: f32) -> Vec3 {
        let (swing, lift) = (TAU * self.phase).sin_cos();
        let pose = |(clip, weight): (usize, f32)| {
            let (_, direction, speed) = CLIPS[clip];
            let (right, ahead) = direction.to_radians().sin_cos();
            let reach = 0.22 * speed.sqrt() * swing * side;
            let height = 0.06 * speed * (lift * side).max(0.0);
            Vec3::new(0.6 * right * reach, height, ahead * reach) * weight
        };
        self.weights()
            .iter()
            .map(pose)
            .fold(Vec3::ZERO, |sum, part| sum + part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn feet_swing_along_the_direction_of_travel() {
        let widest = |direction| {
            let mut gait = Gait::default();
            (0..120).fold(Vec3::ZERO, |widest, _| {
                gait.advance(direction, direction.map_or(0.0, |_| RUN), 1.0 / 60.0);
                widest.max(gait.foot(1.0).abs())
            })
        };
        let (ahead, sideways) = (widest(Some(0.0)), widest(Some(90.0)));
        assert!(ahead.z > 0.4 && ahead.x < 0.01, "{ahead:?}");
        assert!(sideways.x > 0.25 && sideways.z < 0.1, "{sideways:?}");
        assert_eq!(widest(None), Vec3::ZERO);
    }
}
