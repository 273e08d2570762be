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
    /// See [`mantle_height`](Self::mantle_height()).
    pub mantle_height: f32,
    /// See [`mantle_speed`](Self::mantle_speed()).
    pub mantle_speed: f32,
    /// See [`ladder_tag`](Self::ladder_tag()).
    pub ladder_tag: Option<u32>,
    /// See [`climb_speed`](Self::climb_speed()).
    pub climb_speed: f32,
    /// See [`water_tag`](Self::water_tag()).
    pub water_tag: Option<u32>,
    /// See [`swim_speed`](Self::swim_speed()).
    pub swim_speed: f32,
    /// See [`wall_jump`](Self::wall_jump()).
    pub wall_jump_speed: f32,
    /// See [`wall_jump`](Self::wall_jump()).
    pub wall_jump_time: f32,
    /// See [`dash`](Self::dash()).
    pub dash_speed: f32,
    /// See [`dash`](Self::dash()).
    pub dash_time: f32,
    /// See [`dash`](Self::dash()).
    pub dash_cooldown: f32,
    pub(crate) frictions: ByTag,
    pub(crate) bounces: ByTag,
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
            mantle_height: 0.0,
            mantle_speed: 4.0 * per_metre,
            ladder_tag: None,
            climb_speed: 2.5 * per_metre,
            water_tag: None,
            swim_speed: 3.0 * per_metre,
            wall_jump_speed: 0.0,
            wall_jump_time: 0.2,
            dash_speed: 0.0,
            dash_time: 0.2,
            dash_cooldown: 0.5,
            frictions: ByTag::default(),
            bounces: ByTag::default(),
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
        self.frictions.set(tag, friction);
        self
    }

    /// Makes ground with this tag a bounce pad, which throws it up by `height` (a length) whatever the button does.
    #[doc(alias("jump pad", "spring", "trampoline"))]
    pub fn bounce(mut self, tag: u32, height: f32) -> Self {
        self.bounces.set(tag, height);
        self
    }

    /// How far above its feet a ledge may be for it to pull itself up, as a length; at 0, the default, it does not.
    /// It mantles when it pushes into a wall in the air, and [there is room](crate::Character::find_mantle).
    #[doc(alias("ledge grab", "vault"))]
    pub fn mantle_height(self, mantle_height: f32) -> Self {
        Self {
            mantle_height,
            ..self
        }
    }

    /// How fast it goes up and over a ledge, off the top of a ladder and out of a pool, in lengths per second; 4 by default.
    pub fn mantle_speed(self, mantle_speed: f32) -> Self {
        Self {
            mantle_speed,
            ..self
        }
    }

    /// The [tag](crate::Mesh::with_tag) of what it can climb; none by default.
    ///
    /// On a solid face it goes up while the stick pushes into that, and down while it pulls away. It gets on from the top
    /// by walking off there. In a closed [trigger](crate::Part::trigger), it climbs by the stick's part along up.
    #[doc(alias("climb", "rope", "vines"))]
    pub fn ladder_tag(self, tag: u32) -> Self {
        Self {
            ladder_tag: Some(tag),
            ..self
        }
    }

    /// Its speed on a ladder, in lengths per second; 2.5 by default.
    pub fn climb_speed(self, climb_speed: f32) -> Self {
        Self {
            climb_speed,
            ..self
        }
    }

    /// The [tag](crate::Mesh::with_tag) of the closed [triggers](crate::Part::trigger) that are water; none by default.
    ///
    /// Where that is deeper than 0.7 of its height, it swims and floats. The stick's part along up dives and rises.
    /// The jump button rises too, and at the surface jumps.
    #[doc(alias("swim", "buoyancy"))]
    pub fn water_tag(self, tag: u32) -> Self {
        Self {
            water_tag: Some(tag),
            ..self
        }
    }

    /// Its speed in water, in lengths per second; 3 by default.
    pub fn swim_speed(self, swim_speed: f32) -> Self {
        Self { swim_speed, ..self }
    }

    /// Lets it jump from a wall that it touches in the air, or touched within its grace time. It leaves at `speed`, in lengths
    /// per second, and cannot steer for `seconds`; 0.2 is usual. At a speed of 0, the default, it has no wall jump.
    pub fn wall_jump(self, speed: f32, seconds: f32) -> Self {
        Self {
            wall_jump_speed: speed,
            wall_jump_time: seconds,
            ..self
        }
    }

    /// Lets it [dash](super::MotorInput::dash) at `speed`, in lengths per second, for `seconds`: along the stick or its facing, and without falling.
    /// The next must wait for `cooldown` seconds more, and for the ground. At a speed of 0, the default, it has no dash.
    #[doc(alias("dodge", "roll"))]
    pub fn dash(self, speed: f32, seconds: f32, cooldown: f32) -> Self {
        Self {
            dash_speed: speed,
            dash_time: seconds,
            dash_cooldown: cooldown,
            ..self
        }
    }

    /// Whether it has a move that must look at the level.
    pub(super) fn looks_around(&self) -> bool {
        self.mantle_height > 0.0 || self.ladder_tag.is_some() || self.water_tag.is_some()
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
            ("mantle_height", self.mantle_height, LARGEST),
            ("mantle_speed", self.mantle_speed, LARGEST),
            ("climb_speed", self.climb_speed, LARGEST),
            ("swim_speed", self.swim_speed, LARGEST),
            ("wall_jump_speed", self.wall_jump_speed, LARGEST),
            ("wall_jump_time", self.wall_jump_time, LARGEST),
            ("dash_speed", self.dash_speed, LARGEST),
            ("dash_time", self.dash_time, LARGEST),
            ("dash_cooldown", self.dash_cooldown, LARGEST),
        ] {
            check_range(name, value, 0.0..=most)?;
        }
        self.frictions.check("friction")?;
        self.bounces.check("bounce")
    }
}

/// A number for each of some tags, sorted by tag.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ByTag(pub Vec<(u32, f32)>);

impl ByTag {
    fn find(&self, tag: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&tag, |&(tag, _)| tag)
    }

    fn set(&mut self, tag: u32, number: f32) {
        match self.find(tag) {
            Ok(index) => self.0[index].1 = number,
            Err(index) => self.0.insert(index, (tag, number)),
        }
    }

    pub(super) fn get(&self, tag: u32) -> Option<f32> {
        self.find(tag).ok().map(|index| self.0[index].1)
    }

    fn check(&self, name: &str) -> Result<(), Error> {
        let range = 0.0..=LARGEST;
        let mut bad = self.0.iter().filter(|(_, number)| !range.contains(number));
        bad.try_for_each(|&(tag, number)| {
            check_range(&format!("the {name} of tag {tag}"), number, range.clone())
        })
    }
}
