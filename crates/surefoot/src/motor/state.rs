//! All that a motor carries from one step to the next.

use std::marker::PhantomData;

use super::moves::Moves;
use crate::hash::Hasher;
use crate::math::{Vec2, Vec3, Vector};

/// All that a motor carries from one step to the next: copy it to save, and
/// [`restore`](super::Motor::restore) it to roll back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotorState<V: Vector = Vec3> {
    pub(crate) inner: Drive,
    pub(crate) dimension: PhantomData<V>,
}

/// A [`MotorState`] in 2D.
pub type MotorState2 = MotorState<Vec2>;

impl<V: Vector> MotorState<V> {
    /// A hash that is the same on every machine, to compare runs by.
    pub fn hash(&self) -> u64 {
        self.inner.hash()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Drive {
    /// Across up, unless it is `launching` or moves freely.
    pub velocity: Vec3,
    pub facing: Vec3,
    /// The up that those two belong to; zero if the game has just set one of them.
    pub up: Vec3,
    /// The unit direction in which a wall stopped the last step, or zero.
    pub blocked: Vec3,
    /// How it really moved in the last step, if that ended on steep ground.
    pub slide: Option<Vec3>,
    /// What is left of the jump's own upward speed, without a lift's.
    pub jump_rise: f32,
    /// Seconds.
    pub grace_left: f32,
    pub buffer_left: f32,
    pub stun_left: f32,
    pub jump_held: bool,
    /// The next wish passes on the velocity's part along up.
    pub launching: bool,
    /// A wish has been made, and its report not yet taken.
    pub awaits_report: bool,
    pub moves: Moves,
}

impl Drive {
    fn hash(&self) -> u64 {
        let slide = self.slide.unwrap_or_default();
        let flags = [
            self.slide.is_some(),
            self.jump_held,
            self.launching,
            self.awaits_report,
        ];
        let hasher = [self.velocity, self.facing, self.up, self.blocked, slide]
            .into_iter()
            .fold(Hasher::new(), Hasher::vector)
            .pair(self.jump_rise, self.grace_left)
            .pair(self.buffer_left, self.stun_left)
            .word(flags.iter().fold(0, |bits, &on| bits << 1 | u64::from(on)));
        self.moves.hash(hasher).finish()
    }
}
