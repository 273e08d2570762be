//! Game feel on top of the walker: from a stick and a button to a wish.

pub(crate) mod config;
mod drive;
mod fixed_step;
mod input;
mod ladder;
mod mantle;
pub(crate) mod moves;
mod ramp;
pub(crate) mod state;
mod swim;

use std::marker::PhantomData;

pub use config::MotorConfig;
pub use fixed_step::FixedStep;
pub use input::{MotorInput, MotorInput2};
pub use moves::MotorMode;
pub use state::{MotorState, MotorState2};

use self::drive::{Outcome, Rider};
use self::moves::Scene;
use self::state::Drive;
use crate::character::surroundings::Surroundings;
use crate::math::{Axes, Vec2, Vec3, Vector, scalar};
use crate::{Character, Error, Report, Wish, World};

/// Drives one [`Character`] from a stick and a jump button: it speeds up, brakes, jumps, skids and turns.
/// If its [settings](MotorConfig) say so, it also mantles, climbs, swims, dashes, bounces and jumps from walls.
///
/// Each step is integrated in closed form, so paths do not depend on the rate of steps, except
/// that a landing or a ledge is noticed at the end of its step.
///
/// ```
/// # use surefoot::*;
/// # let mut world = World::new();
/// # world.add(Part::new(Mesh::cuboid([40.0, 1.0, 40.0])?).at([0.0, -0.5, 0.0]))?;
/// let mut hero = Character::new(Config::default(), [0.0, 0.0, 0.0])?;
/// let mut motor = Motor::new(MotorConfig::default().jump_height(1.5))?;
/// for tick in 0..40 {
///     let input = MotorInput::new([1.0, 0.0, 0.0]).jump(tick > 20);
///     motor.step(&mut hero, &world, input, 1.0 / 60.0);
/// }
/// assert!(hero.position().y > 1.0 && motor.facing() == Vec3::X);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("character movement", "player controller"))]
#[derive(Clone, Debug)]
pub struct Motor<V: Vector = Vec3> {
    pub(crate) config: MotorConfig,
    pub(crate) state: MotorState<V>,
}

/// A [`Motor`] in 2D, from the side or from above.
pub type Motor2 = Motor<Vec2>;

impl<V: Vector> Default for Motor<V> {
    fn default() -> Self {
        let facing = match V::DIMENSIONS {
            2 => Vec3::X,
            _ => Axes::Y_UP.forward(),
        };
        Self {
            config: MotorConfig::default(),
            state: MotorState {
                inner: Drive {
                    facing,
                    ..Drive::default()
                },
                dimension: PhantomData,
            },
        }
    }
}

impl<V: Vector> Motor<V> {
    /// A motor at rest. It faces -z, or in 2D +x.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: MotorConfig) -> Result<Self, Error> {
        let mut motor = Self::default();
        motor.set_config(config)?;
        Ok(motor)
    }

    /// Steps the character by `dt` seconds: [`wish_in`](Self::wish_in), [`Character::step`] and
    /// [`take_report`](Self::take_report) in one call.
    pub fn step(
        &mut self,
        character: &mut Character<V>,
        world: &World<V>,
        input: MotorInput<V>,
        dt: f32,
    ) -> Report<V> {
        let wish = self.wish_in(character, world, input, dt);
        let report = character.step(world, wish, dt);
        self.take_report(character, &report);
        report
    }

    /// The first half of a step: the wish for the next `dt` seconds, to hand to a
    /// [`Crowd`](crate::Crowd). If `dt` is zero, negative or not finite, nothing changes.
    pub fn wish_in(
        &mut self,
        character: &Character<V>,
        world: &World<V>,
        input: MotorInput<V>,
        dt: f32,
    ) -> Wish<V> {
        if self.config.looks_around() && !character.config().top_down && dt > 0.0 && dt.is_finite()
        {
            let scene = Scene {
                config: &self.config,
                rider: &Rider::of(character),
                around: Surroundings::of(character, world, dt),
                input: input.lift(),
                dt,
            };
            if let Some(stroke) = self.state.inner.traverse(scene) {
                let wish = Wish::free(V::from_vec3(stroke.velocity));
                return stroke.held.map_or(wish, |part| wish.hold(part));
            }
        }
        self.wish(character, input, dt)
    }

    /// [`wish_in`](Self::wish_in) with no look at the level, so it neither mantles, climbs nor swims.
    pub fn wish(&mut self, character: &Character<V>, input: MotorInput<V>, dt: f32) -> Wish<V> {
        if !(dt > 0.0 && dt.is_finite()) {
            return Wish::default();
        }
        let drive = &mut self.state.inner;
        let plan = drive.plan(&self.config, &Rider::of(character), input.lift(), dt);
        let velocity = V::from_vec3(plan.velocity);
        let wish = if plan.launches {
            Wish::launch(velocity)
        } else {
            Wish::walk(velocity)
        };
        if input.drop_through {
            wish.drop_through()
        } else {
            wish
        }
    }

    /// The second half of a step: learns from the report what became of the last wish.
    pub fn take_report(&mut self, character: &Character<V>, report: &Report<V>) {
        let drive = &mut self.state.inner;
        drive.take(&self.config, &Rider::of(character), &Outcome::of(report));
    }

    /// Replaces its velocity, the part along up too, and for `stun` seconds lets it neither steer,
    /// brake nor jump. With little or no stun this is also a spring or a double jump, and with a velocity of zero
    /// a dead stop after a teleport. It ends a dash, and knocks it off a ladder or a ledge.
    ///
    /// A velocity that is not finite counts as zero, and so does a stun that is negative or NaN.
    #[doc(alias("knockback", "impulse", "launch"))]
    pub fn knock_back(&mut self, velocity: impl Into<V>, stun: f32) {
        let drive = &mut self.state.inner;
        *drive = Drive {
            velocity: drive::tamed(velocity.into().to_vec3()),
            facing: drive.facing,
            stun_left: scalar::clamp(stun, 0.0, config::LARGEST),
            jump_held: drive.jump_held,
            launching: true,
            moves: drive.moves.knocked(),
            ..Drive::default()
        };
    }

    /// Call it for each step that its character takes without it, as in a cutscene, so that no old velocity, launch, stun or move
    /// acts when it drives again. It keeps its facing. The buttons that are down in `input` will not count as pressed.
    #[doc(alias("reset", "stop"))]
    pub fn rest(&mut self, input: MotorInput<V>) {
        let drive = &mut self.state.inner;
        *drive = Drive {
            facing: drive.facing,
            up: drive.up,
            jump_held: input.jump,
            ..Drive::default()
        };
        drive.moves.dash_held = input.dash;
    }

    /// What it is doing, as of its last wish.
    pub fn mode(&self) -> MotorMode {
        self.state.inner.moves.mode
    }

    /// The velocity that it is trying to move at, in lengths per second. For what a wall leaves
    /// of that, see [`Report::velocity`].
    pub fn velocity(&self) -> V {
        V::from_vec3(self.state.inner.velocity)
    }

    /// The unit direction that it faces, square to up. It turns toward the stick, and with the
    /// platform under it. In 2D from the side it flips at once.
    pub fn facing(&self) -> V {
        V::from_vec3(self.state.inner.facing)
    }

    /// Turns it at once. The direction may have any length; the next step drops its part along up.
    ///
    /// # Errors
    /// If the direction is zero or not finite.
    pub fn set_facing(&mut self, facing: impl Into<V>) -> Result<(), Error> {
        let facing = facing.into();
        let drive = &mut self.state.inner;
        drive.facing = facing.to_vec3().try_normalize().ok_or_else(|| {
            Error::invalid(format!(
                "facing must be finite and not zero, but is {facing:?}"
            ))
        })?;
        drive.up = Vec3::ZERO;
        Ok(())
    }

    /// Its settings.
    pub fn config(&self) -> &MotorConfig {
        &self.config
    }

    /// Changes its settings from the next step on.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_config(&mut self, config: MotorConfig) -> Result<(), Error> {
        config.check()?;
        self.config = config;
        Ok(())
    }

    /// All that it carries from one step to the next.
    pub fn state(&self) -> MotorState<V> {
        self.state
    }

    /// Goes back to a saved state.
    pub fn restore(&mut self, state: MotorState<V>) {
        self.state = state;
    }
}
