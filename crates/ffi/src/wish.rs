//! What goes into a step: a wish, or a motor's input.

use surefoot::{MotorInput, PartId, Wish};

use crate::*;

/// How a character wants to move.
#[export]
enum WishKind {
    /// Walk, or steer in the air. The velocity's part along up is ignored.
    Walk = 0,
    /// As walking, but the part along up replaces the speed of rising or falling: a spring, a dash, a double jump.
    Launch = 1,
    /// Move in any direction with no gravity: ladders, swimming, flying.
    Free = 2,
    /// Stay exactly where it was put: a remote player in a crowd.
    Placed = 3,
}

/// What a character wants to do in one step.
#[export]
#[derive(Default)]
struct Wish<V> {
    size: u32,
    /// How it moves.
    kind: Enum<WishKind>,
    /// Lengths per second.
    velocity: V,
    /// Also move by this much, however long the step is: root motion.
    displacement: V,
    /// Also jump at this speed along up, if it is grounded.
    jump: f32,
    /// Fall through the one-way surface that it stands on.
    drop_through: bool,
    /// In a free or top-down move, also stay with this part, as a climber does with a ladder on a ship.
    hold: Option<PartId>,
}

/// The stick and the buttons in one step.
#[export]
#[derive(Default)]
struct MotorInput<V> {
    size: u32,
    /// Where to go, in the world's axes. Length 1 or more is full speed.
    stick: V,
    /// The jump button is down. The motor notices the press and the release.
    jump: bool,
    /// Fall through the one-way surface that it stands on.
    drop_through: bool,
    /// Another full speed for this step, in lengths per second: to sprint or to creep.
    speed: f32,
    /// `speed` counts.
    has_speed: bool,
    /// Only in a crowd: the motor rests, and the character steps by its wish.
    bypass: bool,
    /// The dash button is down. The motor notices the press.
    dash: bool,
}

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
            Ok(wish
                .displace(self.displacement)
                .jump(self.jump)
                .with_if(self.drop_through, Wish::drop_through)
                .with_if((self.hold != 0).into(), |wish| wish.hold(PartId::from_bits(self.hold))))
        }
    }

    impl From<Wish<V>> for C {
        fn from(wish: Wish<V>) -> Self {
            let (kind, velocity, displacement, jump, drop_through, hold) = wish.fields();
            let (velocity, displacement) = (velocity.into(), displacement.into());
            Self { size: 0, kind, velocity, displacement, jump, drop_through: drop_through.into(), hold: id_or_zero(hold) }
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
                .dash(self.dash != 0)
                .drop_through(self.drop_through != 0);
            if self.has_speed != 0 {
                input = input.speed(self.speed);
            }
            Ok((self.bypass == 0).then_some(input))
        }
    }

    impl From<MotorInput<V>> for C {
        fn from(input: MotorInput<V>) -> Self {
            let (stick, jump, drop_through, speed) = input.fields();
            Self {
                stick: stick.into(),
                jump: jump.into(),
                dash: input.is_dash_held().into(),
                drop_through: drop_through.into(),
                speed: speed.unwrap_or_default(),
                has_speed: speed.is_some().into(),
                ..Self::default()
            }
        }
    }
}
