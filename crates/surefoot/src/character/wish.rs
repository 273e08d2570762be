//! What a character wants to do in one step.

use std::any::Any;

use super::body::{Body, MAX_RATE};
use super::frame::Frame;
use crate::math::scalar::min;
use crate::math::{Vec2, Vec3, Vector};
use crate::world::PartId;

/// What a character wants to do in one step. The default is to stand still.
///
/// Speeds are in lengths per second. A vector or speed that is not finite counts as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Wish<V: Vector = Vec3> {
    pub(super) manner: Manner,
    pub(super) velocity: V,
    pub(super) displacement: V,
    pub(super) jump: f32,
    pub(super) drop_through: bool,
    pub(super) hold: Option<PartId>,
    pub(super) is_guarded: bool,
}

/// A [`Wish`] in 2D.
pub type Wish2 = Wish<Vec2>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Manner {
    #[default]
    Walk,
    Launch,
    Free,
    Placed,
}

impl<V: Vector> Wish<V> {
    /// For the bindings: the place of its constructor among `walk`, `launch`, `free` and `placed`, and what the others set.
    #[doc(hidden)]
    pub fn fields(self) -> (u32, V, V, f32, bool, Option<PartId>) {
        (
            self.manner as u32,
            self.velocity,
            self.displacement,
            self.jump,
            self.drop_through,
            self.hold,
        )
    }

    /// Walk, or steer in the air, at this velocity relative to the ground last stood on. Its part along up is ignored.
    pub fn walk(velocity: impl Into<V>) -> Self {
        Self {
            velocity: velocity.into(),
            ..Self::default()
        }
    }

    /// As [`walk`](Self::walk), but the part along up replaces its [vertical speed](super::Character::vertical_speed), on the
    /// ground or off it: for a double jump, a spring or a dash. Gravity then takes its course.
    pub fn launch(velocity: impl Into<V>) -> Self {
        Self {
            manner: Manner::Launch,
            ..Self::walk(velocity)
        }
    }

    /// Move in any direction with no gravity and no snapping to the ground, sliding along whatever
    /// is in the way: for ladders, swimming and flying. One-way parts do not stop it.
    #[doc(alias("fly", "swim"))]
    pub fn free(velocity: impl Into<V>) -> Self {
        Self {
            manner: Manner::Free,
            ..Self::walk(velocity)
        }
    }

    /// Stay exactly where it was put, even in the air or in a wall: for a remote player in a crowd.
    /// A new height is taken at once.
    pub fn placed() -> Self {
        Self {
            manner: Manner::Placed,
            ..Self::default()
        }
    }

    /// Also jump, at this speed along up, if it is grounded when the step begins.
    pub fn jump(self, speed: f32) -> Self {
        Self {
            jump: speed,
            ..self
        }
    }

    /// Also move by this much, however long the step is: for root motion.
    /// Its part along up counts only in the air and in a free move.
    #[doc(alias = "root motion")]
    pub fn displace(self, displacement: impl Into<V>) -> Self {
        Self {
            displacement: displacement.into(),
            ..self
        }
    }

    /// Also fall through the one-way surface that it stands on, and only that one.
    pub fn drop_through(self) -> Self {
        Self {
            drop_through: true,
            ..self
        }
    }

    /// In a [free](Self::free) or top-down move, also stay with this part, as a climber does with a ladder on a ship.
    /// The velocity is then relative to the part, and a body that lets go keeps the part's.
    pub fn hold(self, part: PartId) -> Self {
        Self {
            hold: Some(part),
            ..self
        }
    }

    pub(crate) fn with_velocity(self, velocity: V) -> Self {
        Self { velocity, ..self }
    }

    /// If `is_guarded`, it does not walk off more than a step, whatever its own ledge guard.
    pub(crate) fn guarded(self, is_guarded: bool) -> Self {
        Self { is_guarded, ..self }
    }

    /// The velocity that it asks for, with the displacement.
    pub(crate) fn intent(self, dt: f32) -> Vec3 {
        self.cleaned()
            .in_frame(&Frame::IDENTITY, super::step::seconds(dt).unwrap_or(0.0))
            .0
    }

    /// In 3D, and with every number finite and of a size that cannot overflow.
    #[inline]
    pub(super) fn cleaned(self) -> Wish {
        let Self {
            manner,
            velocity,
            displacement,
            jump,
            drop_through,
            hold,
            is_guarded,
        } = self;
        let wish = Wish {
            manner,
            velocity: velocity.to_vec3(),
            displacement: displacement.to_vec3(),
            jump,
            drop_through,
            hold,
            is_guarded,
        };
        if wish.is_tame() { wish } else { wish.tamed() }
    }

    /// The same without a copy, if it is clean already. A copy is read back so soon that it stalls the processor.
    #[inline(always)]
    pub(super) fn clean<'a>(&'a self, spare: &'a mut Option<Wish>) -> &'a Wish {
        let same = (self as &dyn Any).downcast_ref::<Wish>();
        let clean = same.filter(|wish| wish.is_tame());
        clean.unwrap_or_else(|| spare.insert(self.cleaned()))
    }
}

impl Wish {
    /// The highest drop that a body with this wish walks off.
    #[inline]
    pub(super) fn max_drop(&self, body: &Body) -> Option<f32> {
        match (body.config.max_drop, self.is_guarded) {
            (own, false) => own,
            (own, true) => Some(min(own.unwrap_or(body.step), body.step)),
        }
    }

    #[inline(always)]
    fn is_tame(&self) -> bool {
        let lengths = self.velocity.length_squared() + self.displacement.length_squared();
        lengths + self.jump * self.jump <= MAX_RATE * MAX_RATE
    }

    /// The velocity wished for with the displacement included, and the whole move in `dt` seconds; in a body's frame.
    #[inline(always)]
    pub(super) fn in_frame(&self, frame: &Frame, dt: f32) -> (Vec3, Vec3) {
        let velocity = frame.to_local(self.velocity);
        if self.displacement == Vec3::ZERO {
            return (velocity, velocity * dt);
        }
        let displacement = frame.to_local(self.displacement);
        let rate = if dt > 0.0 {
            displacement / dt
        } else {
            displacement
        };
        (velocity + rate, velocity * dt + displacement)
    }

    #[cold]
    fn tamed(self) -> Self {
        let tame = |vector: Vec3| vector.normalize_or_zero() * min(vector.length(), MAX_RATE);
        Self {
            velocity: tame(self.velocity),
            displacement: tame(self.displacement),
            jump: tame(Vec3::new(self.jump, 0.0, 0.0)).x,
            ..self
        }
    }
}
