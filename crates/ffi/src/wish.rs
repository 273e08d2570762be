//! What goes into a step: a wish, or a motor's input.

use surefoot::{MotorInput, Vector, Wish};

use crate::call::{Failure, Outcome};
use crate::memory::Input;
use crate::vectors::{SurefootVec2, SurefootVec3};

/// Walk, or steer in the air. The velocity's part along up is ignored.
pub const SUREFOOT_WISH_WALK: u32 = 0;
/// As walking, but the part along up replaces the speed of rising or falling: a spring, a dash, a double jump.
pub const SUREFOOT_WISH_LAUNCH: u32 = 1;
/// Move in any direction with no gravity: ladders, swimming, flying.
pub const SUREFOOT_WISH_FREE: u32 = 2;
/// Stay exactly where it was put: a remote player in a crowd.
pub const SUREFOOT_WISH_PLACED: u32 = 3;

/// What a character wants to do in one step. With all but `size` at 0, it stands still.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootWish {
    pub size: u32,
    /// A `SUREFOOT_WISH_...`.
    pub kind: u32,
    /// Lengths per second.
    pub velocity: SurefootVec3,
    /// Also move by this much, however long the step is: root motion.
    pub displacement: SurefootVec3,
    /// Also jump at this speed along up, if it is grounded.
    pub jump: f32,
    /// Flag: fall through the one-way surface that it stands on.
    pub drop_through: u32,
}

/// A `SurefootWish` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootWish2 {
    pub size: u32,
    pub kind: u32,
    pub velocity: SurefootVec2,
    pub displacement: SurefootVec2,
    pub jump: f32,
    pub drop_through: u32,
}

/// The stick and the buttons in one step. With all but `size` at 0, it is hands off.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootMotorInput {
    pub size: u32,
    /// Where to go, in the world's axes. Length 1 or more is full speed.
    pub stick: SurefootVec3,
    /// Flag: the jump button is down. The motor notices the press and the release.
    pub jump: u32,
    /// Flag: fall through the one-way surface that it stands on.
    pub drop_through: u32,
    /// Another full speed for this step, in lengths per second: to sprint or to creep.
    pub speed: f32,
    /// Flag: `speed` counts.
    pub has_speed: u32,
    /// Flag, only in a crowd: the motor rests, and the character steps by its wish.
    pub bypass: u32,
}

/// A `SurefootMotorInput` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootMotorInput2 {
    pub size: u32,
    pub stick: SurefootVec2,
    pub jump: u32,
    pub drop_through: u32,
    pub speed: f32,
    pub has_speed: u32,
    pub bypass: u32,
}

layouts!(growing SurefootWish, SurefootWish2, SurefootMotorInput, SurefootMotorInput2);

/// A wish to walk at this velocity, on its way to C.
pub(crate) struct Walk<V: Vector>(pub(crate) V);

in_both! { SurefootWish, SurefootWish2;
    impl Input for C {
        type Rust = Wish<V>;

        #[inline]
        fn check(self) -> Outcome<Wish<V>> {
            let wish = match self.kind {
                SUREFOOT_WISH_WALK => Wish::walk(self.velocity),
                SUREFOOT_WISH_LAUNCH => Wish::launch(self.velocity),
                SUREFOOT_WISH_FREE => Wish::free(self.velocity),
                SUREFOOT_WISH_PLACED => Wish::placed(),
                kind => return Err(Failure::unknown("kind", kind, "SUREFOOT_WISH_")),
            };
            let wish = wish.displace(self.displacement).jump(self.jump);
            Ok(if self.drop_through != 0 { wish.drop_through() } else { wish })
        }
    }

    impl From<Walk<V>> for C {
        fn from(Walk(velocity): Walk<V>) -> Self {
            Self { velocity: velocity.into(), ..Self::default() }
        }
    }
}

in_both! { SurefootMotorInput, SurefootMotorInput2;
    impl Input for C {
        /// `None` bypasses the motor.
        type Rust = Option<MotorInput<V>>;

        #[inline]
        fn check(self) -> Outcome<Self::Rust> {
            let mut input = MotorInput::new(self.stick)
                .jump(self.jump != 0)
                .drop_through(self.drop_through != 0);
            if self.has_speed != 0 {
                input = input.speed(self.speed);
            }
            Ok((self.bypass == 0).then_some(input))
        }
    }
}
