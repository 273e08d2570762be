//! The components of those who walk.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use surefoot::steer::{self, WallState};
use surefoot::{Config, Error, MotorConfig, MotorInput, Report, Wish};

use crate::dimension::Dimension;
use crate::interpolate::Interpolated;

/// A body that walks. It has all the methods of a [`surefoot::Character`].
///
/// Its entity's [`Transform`] is at its feet. The plugin writes the translation, and writing
/// another is a [teleport](surefoot::Character::teleport). Rotation, scale and in 2D z are the
/// game's, and do not affect the body. A parent that moves does not take it along.
#[derive(Component, Clone, Debug)]
#[require(Transform, Interpolated)]
pub struct Character<V: Dimension> {
    /// What it does at every tick until this is changed, unless a [`Motor`] or a [`WallFollower`] drives it.
    pub wish: Wish<V>,
    pub(crate) body: surefoot::Character<V>,
    pub(crate) report: Report<V>,
    /// The translation and the position as the plugin left them, to notice others' changes by.
    pub(crate) translation: Option<V>,
    pub(crate) left_at: V,
    /// Among agents, one that has none is shown to them by this, which has no errand.
    pub(crate) bystander: Option<Box<steer::Agent<V>>>,
}

impl<V: Dimension> Character<V> {
    /// A character at rest, which starts where its [`Transform`] is.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: Config) -> Result<Self, Error> {
        Ok(Self {
            wish: Wish::default(),
            body: surefoot::Character::new(config, V::default())?,
            report: Report::default(),
            translation: None,
            left_at: V::default(),
            bystander: None,
        })
    }

    /// What happened in its last step. It is not saved: from a [restore](crate::generic::Level::restore)
    /// to the next step it is empty, so logic that is rolled back must use `is_grounded()` and the state.
    pub fn report(&self) -> &Report<V> {
        &self.report
    }

    /// Whether the game has put the transform somewhere else, and not the body itself.
    pub(crate) fn must_follow(&self, transform: &Transform) -> bool {
        self.body.position() == self.left_at && self.translation != Some(translation(transform))
    }
}

pub(crate) fn translation<V: Dimension>(transform: &Transform) -> V {
    V::from_vec3(transform.translation.into())
}

impl<V: Dimension> Default for Character<V> {
    fn default() -> Self {
        Self::new(Config::default()).expect("the default settings are in range")
    }
}

/// Drives its entity's [`Character`] from a stick and a jump button. It has all the methods of a [`surefoot::Motor`].
#[derive(Component, Clone, Debug, Default)]
#[require(Character<V>)]
pub struct Motor<V: Dimension> {
    /// The stick and the buttons, which hold until they are changed.
    pub input: MotorInput<V>,
    motor: surefoot::Motor<V>,
}

impl<V: Dimension> Motor<V> {
    /// A motor at rest.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: MotorConfig) -> Result<Self, Error> {
        Ok(Self {
            input: MotorInput::default(),
            motor: surefoot::Motor::new(config)?,
        })
    }
}

macro_rules! wraps {
    ($Name:ident, $field:ident) => {
        impl<V: Dimension> Deref for $Name<V> {
            type Target = surefoot::$Name<V>;

            fn deref(&self) -> &Self::Target {
                &self.$field
            }
        }

        impl<V: Dimension> DerefMut for $Name<V> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.$field
            }
        }
    };
}

wraps!(Character, body);
wraps!(Motor, motor);

/// Drives its entity's [`Character`] along walls. While it is there, a [`Motor`] is kept at rest.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Character<V>)]
#[non_exhaustive]
pub struct WallFollower<V: Dimension> {
    /// Its speed and other settings.
    pub follower: steer::WallFollower,
    /// Its facing, its side and its wall.
    pub state: WallState<V>,
}

impl<V: Dimension> WallFollower<V> {
    /// A follower that sets off in this state.
    pub fn new(follower: steer::WallFollower, state: WallState<V>) -> Self {
        Self { follower, state }
    }
}
