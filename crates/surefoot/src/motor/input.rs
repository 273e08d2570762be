//! What the player's hands do in one step.

use crate::math::{Vec2, Vec3, Vector};

/// The stick and the buttons in one step. The default is hands off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct MotorInput<V: Vector = Vec3> {
    pub(super) stick: V,
    pub(super) speed: Option<f32>,
    pub(super) jump: bool,
    pub(super) drop_through: bool,
    pub(super) dash: bool,
}

/// A [`MotorInput`] in 2D.
pub type MotorInput2 = MotorInput<Vec2>;

impl<V: Vector> MotorInput<V> {
    /// For the bindings: the stick, the jump, the drop and the speed.
    #[doc(hidden)]
    pub fn fields(self) -> (V, bool, bool, Option<f32>) {
        (self.stick, self.jump, self.drop_through, self.speed)
    }

    /// For the bindings: whether the dash button is down.
    #[doc(hidden)]
    pub fn is_dash_held(self) -> bool {
        self.dash
    }

    /// Where to go, in the world's axes, and at what share of full speed. A stick longer than 1
    /// counts as 1, and one that is not finite as zero. Its part along up counts only top-down, on a ladder and in water.
    pub fn new(stick: impl Into<V>) -> Self {
        Self {
            stick: stick.into(),
            ..Self::default()
        }
    }

    /// Whether the jump button is down. The motor itself notices the press and the release.
    pub fn jump(self, held: bool) -> Self {
        Self { jump: held, ..self }
    }

    /// Whether the button for a [dash](super::MotorConfig::dash) is down. The motor itself notices the press.
    pub fn dash(self, held: bool) -> Self {
        Self { dash: held, ..self }
    }

    /// Whether to fall through the one-way surface that it stands on. There, this wins over a jump.
    pub fn drop_through(self, drop_through: bool) -> Self {
        Self {
            drop_through,
            ..self
        }
    }

    /// Another full speed for this step, in lengths per second: to sprint or to creep.
    /// One that is negative or NaN counts as 0.
    pub fn speed(self, speed: f32) -> Self {
        Self {
            speed: Some(speed),
            ..self
        }
    }

    pub(super) fn lift(self) -> MotorInput {
        MotorInput {
            stick: self.stick.to_vec3(),
            speed: self.speed,
            jump: self.jump,
            drop_through: self.drop_through,
            dash: self.dash,
        }
    }
}
