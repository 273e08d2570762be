//! How a motor feels.

use crate::Error;
use crate::error::check_range;

/// The largest speed, acceleration, height or time. Its square is still finite.
pub(super) const LARGEST: f32 = 1e12;

/// How a [`Motor`](super::Motor) feels. The defaults are a brisk person, in metres.
///
/// Every number is 0 or more, which [`Motor::new`](super::Motor::new) checks.
/// Gravity is the character's: see [`Config::gravity`](crate::Config::gravity()).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct MotorConfig {
    /// See [`speed`](Self::speed()).
    pub speed: f32,
    /// See [`acceleration`](Self::acceleration()).
    pub acceleration: f32,
    /// See [`braking`](Self::braking()).
    pub braking: f32,
    /// See [`air_control`](Self::air_control()).
    pub air_control: f32,
    /// See [`jump_height`](Self::jump_height()).
    pub jump_height: f32,
    /// See [`short_jump_height`](Self::short_jump_height()).
    pub short_jump_height: f32,
    /// See [`grace_time`](Self::grace_time()).
    pub grace_time: f32,
    /// See [`buffer_time`](Self::buffer_time()).
    pub buffer_time: f32,
    /// See [`turn_speed`](Self::turn_speed()).
    pub turn_speed: f32,
    /// Sorted by tag.
    frictions: Vec<(u32, f32)>,
}

impl Default for MotorConfig {
    fn default() -> Self {
        Self::in_units(1.0)
    }
}

impl MotorConfig {
    /// The defaults in another unit of length: 100 for centimetres, or the size of a tile in pixels.
    pub fn in_units(per_metre: f32) -> Self {
        Self {
            speed: 6.0 * per_metre,
            acceleration: 40.0 * per_metre,
            braking: 60.0 * per_metre,
            air_control: 0.5,
            jump_height: 1.25 * per_metre,
            short_jump_height: 0.25 * per_metre,
            grace_time: 0.1,
            buffer_time: 0.12,
            turn_speed: 720.0,
            frictions: Vec::new(),
        }
    }

    /// The speed at full stick, in lengths per second; 6 by default.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// How quickly it gains speed, in lengths per second squared; 40 by default. Infinity is at once.
    pub fn acceleration(self, acceleration: f32) -> Self {
        Self {
            acceleration,
            ..self
        }
    }

    /// How quickly it loses speed, to stop or to turn round, in lengths per second squared;
    /// 60 by default. Infinity is at once.
    pub fn braking(self, braking: f32) -> Self {
        Self { braking, ..self }
    }

    /// The share of its acceleration and braking that it has off the ground, from 0 to 1; 0.5 by default.
    pub fn air_control(self, air_control: f32) -> Self {
        Self {
            air_control,
            ..self
        }
    }

    /// How high the feet get while the button is held, as a length; 1.25 by default. At 0 it cannot jump.
    pub fn jump_height(self, jump_height: f32) -> Self {
        Self {
            jump_height,
            ..self
        }
    }

    /// How much higher a jump gets, at most, once the button is let go; 0.25 by default.
    /// At the jump's height or more, no jump is cut short.
    #[doc(alias("variable jump height", "jump cut"))]
    pub fn short_jump_height(self, short_jump_height: f32) -> Self {
        Self {
            short_jump_height,
            ..self
        }
    }

    /// For how many seconds after walking off a ledge it can still jump; 0.1 by default.
    #[doc(alias("coyote time", "coyote_time"))]
    pub fn grace_time(self, grace_time: f32) -> Self {
        Self { grace_time, ..self }
    }

    /// For how many seconds a press in the air waits for the ground; 0.12 by default.
    #[doc(alias("jump buffer", "jump_buffer"))]
    pub fn buffer_time(self, buffer_time: f32) -> Self {
        Self {
            buffer_time,
            ..self
        }
    }

    /// How quickly it turns to face the stick, in degrees per second; 720 by default.
    /// Infinity is at once. At 0 only platforms turn it.
    pub fn turn_speed(self, turn_speed: f32) -> Self {
        Self { turn_speed, ..self }
    }

    /// Multiplies acceleration and braking on ground with this [tag](crate::Mesh::with_tag):
    /// about 0.1 for ice. Every other tag has 1.
    pub fn friction(mut self, tag: u32, friction: f32) -> Self {
        match self.find(tag) {
            Ok(index) => self.frictions[index].1 = friction,
            Err(index) => self.frictions.insert(index, (tag, friction)),
        }
        self
    }

    fn find(&self, tag: u32) -> Result<usize, usize> {
        self.frictions.binary_search_by_key(&tag, |&(tag, _)| tag)
    }

    pub(super) fn friction_of(&self, tag: u32) -> f32 {
        self.find(tag).map_or(1.0, |index| self.frictions[index].1)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        for (name, value, most) in [
            ("speed", self.speed, LARGEST),
            ("acceleration", self.acceleration, f32::INFINITY),
            ("braking", self.braking, f32::INFINITY),
            ("air_control", self.air_control, 1.0),
            ("jump_height", self.jump_height, LARGEST),
            ("short_jump_height", self.short_jump_height, LARGEST),
            ("grace_time", self.grace_time, LARGEST),
            ("buffer_time", self.buffer_time, LARGEST),
            ("turn_speed", self.turn_speed, f32::INFINITY),
        ] {
            check_range(name, value, 0.0..=most)?;
        }
        self.frictions.iter().try_for_each(|&(tag, friction)| {
            check_range(
                &format!("the friction of tag {tag}"),
                friction,
                0.0..=LARGEST,
            )
        })
    }
}
