//! Steering through the air. The bake and the traveller both do it by this rule, so a leap that was proved goes the same way.

use super::plan::{apart, level};
use super::settings::Abilities;
use crate::math::scalar::min;
use crate::math::{Vec3, Vector};
use crate::{MotorInput, Wish};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Leap {
    /// Walks off an edge.
    #[default]
    Drop,
    /// Falls through a one-way floor.
    Through,
    /// Jumps once it has come this far.
    Jump(f32),
}

/// What a body is to do in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controls {
    pub velocity: Vec3,
    pub jump: bool,
    pub drop_through: bool,
}

/// A body on its way.
pub(crate) struct Leaper {
    pub at: Vec3,
    pub is_grounded: bool,
    /// Whether it has been off the ground in this leap.
    pub has_left: bool,
}

impl Leap {
    /// It makes for the landing at full speed, and stops above it.
    pub fn steer(
        self,
        [from, to]: [Vec3; 2],
        body: &Leaper,
        abilities: &Abilities,
        dt: f32,
    ) -> Controls {
        let speed = abilities.speed_to_stop_in(apart(body.at, to), body.is_grounded, dt);
        let jump = match self {
            Self::Jump(_) if body.has_left => !body.is_grounded,
            Self::Jump(run_up) => apart(from, body.at) + speed * dt / 2.0 >= run_up,
            _ => false,
        };
        Controls {
            velocity: level(to - body.at).normalize_or_zero() * min(speed, abilities.speed),
            jump,
            drop_through: self == Self::Through && !body.has_left,
        }
    }
}

impl Controls {
    /// For a velocity in the world's axes.
    pub fn wish<V: Vector>(self, abilities: &Abilities) -> Wish<V> {
        self.add_to(Wish::default())
            .jump(if self.jump { abilities.jump } else { 0.0 })
    }

    /// All but the jump, in place of what another wish says.
    pub fn add_to<V: Vector>(self, wish: Wish<V>) -> Wish<V> {
        let wish = wish.with_velocity(V::from_vec3(self.velocity));
        if self.drop_through {
            wish.drop_through()
        } else {
            wish
        }
    }

    /// The same for a motor.
    pub fn input<V: Vector>(self) -> MotorInput<V> {
        let input = MotorInput::new(V::from_vec3(self.velocity.normalize_or_zero()));
        let input = input.jump(self.jump).drop_through(self.drop_through);
        if self.velocity == Vec3::ZERO {
            input
        } else {
            input.speed(self.velocity.length())
        }
    }
}
