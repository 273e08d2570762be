//! A character's motor.

use surefoot::{MotorConfig, MotorState};

use crate::*;

/// How a motor feels. Every number is 0 or more.
#[export(settings)]
struct MotorConfig {
    size: u32,
    /// At full stick, in lengths per second.
    speed: f32,
    /// Lengths per second squared. Infinity is at once.
    acceleration: f32,
    /// Lengths per second squared. Infinity is at once.
    braking: f32,
    /// The share of those two that it has off the ground, up to 1.
    air_control: f32,
    /// How high the feet get while the button is held.
    jump_height: f32,
    /// How much higher a jump gets, at most, once the button is let go.
    short_jump_height: f32,
    /// For how many seconds after walking off a ledge it can still jump.
    grace_time: f32,
    /// For how many seconds a press in the air waits for the ground.
    buffer_time: f32,
    /// Degrees per second. Infinity is at once.
    turn_speed: f32,
    /// How far above its feet a ledge may be for it to pull itself up. At 0 it does not.
    mantle_height: f32,
    /// Up and over a ledge, off the top of a ladder and out of a pool, in lengths per second.
    mantle_speed: f32,
    /// The tag of the faces and closed triggers that it can climb.
    ladder_tag: u32,
    /// `ladder_tag` counts. Otherwise it climbs nothing.
    has_ladder_tag: bool,
    /// On a ladder, in lengths per second.
    climb_speed: f32,
    /// The tag of the closed triggers that it swims in.
    water_tag: u32,
    /// `water_tag` counts. Otherwise nothing is water.
    has_water_tag: bool,
    /// In water, in lengths per second.
    swim_speed: f32,
    /// How fast it leaves a wall that it jumps from, in lengths per second. At 0 it has no wall jump.
    wall_jump_speed: f32,
    /// For how many seconds it then cannot steer.
    wall_jump_time: f32,
    /// Lengths per second. At 0 it has no dash.
    dash_speed: f32,
    /// How many seconds a dash lasts.
    dash_time: f32,
    /// How many seconds the next must wait after that.
    dash_cooldown: f32,
}

/// What a motor is doing: to pick an animation by.
#[export(from = surefoot::MotorMode)]
enum MotorMode {
    /// It stands, runs, jumps or falls.
    Normal = 0,
    /// It dashes.
    Dashing = 1,
    /// It pulls itself on to a ledge.
    Mantling = 2,
    /// It is on a ladder.
    Climbing = 3,
    /// It is in water.
    Swimming = 4,
}

/// Copies the numbers that a `MotorConfig` and its C form have in common.
macro_rules! copy_numbers {
    ($from:ident => $to:ident) => {
        copy_numbers!($from => $to: speed acceleration braking air_control jump_height
            short_jump_height grace_time buffer_time turn_speed mantle_height mantle_speed
            climb_speed swim_speed wall_jump_speed wall_jump_time dash_speed dash_time dash_cooldown)
    };
    ($from:ident => $to:ident: $($field:ident)+) => {
        $($to.$field = $from.$field;)+
    };
}

impl SurefootMotorConfig {
    /// These settings, with the frictions and bounces of `config`.
    pub(crate) fn over(self, mut config: MotorConfig) -> MotorConfig {
        copy_numbers!(self => config);
        config.ladder_tag = (self.has_ladder_tag != 0).then_some(self.ladder_tag);
        config.water_tag = (self.has_water_tag != 0).then_some(self.water_tag);
        config
    }
}

impl From<MotorConfig> for SurefootMotorConfig {
    fn from(config: MotorConfig) -> Self {
        // SAFETY: any bits are a value of a `Layout`.
        let mut settings: Self = unsafe { std::mem::zeroed() };
        copy_numbers!(config => settings);
        let split = |tag: Option<u32>| (tag.unwrap_or_default(), tag.is_some().into());
        (settings.ladder_tag, settings.has_ladder_tag) = split(config.ladder_tag);
        (settings.water_tag, settings.has_water_tag) = split(config.water_tag);
        settings
    }
}

impl Default for SurefootMotorConfig {
    fn default() -> Self {
        MotorConfig::default().into()
    }
}

impl Input for SurefootMotorConfig {
    /// It is only a part of a `MotorConfig`, which has the frictions and bounces too.
    type Rust = Self;

    fn check(self) -> Outcome<Self> {
        Ok(self)
    }
}

/// Drives its character from a stick and a jump button: it speeds up, brakes, jumps and turns.
#[export(own_access, part_of = Character)]
type Motor<V> = surefoot::Motor<V>;

/// Turns frames of any length into steps of one length, and says where to draw between two of them.
#[export]
type FixedStep = surefoot::FixedStep;

#[export]
impl MotorConfig {
    /// A brisk person, in any unit of length: 1 for metres, which is what a new character's motor has, or 100 for centimetres.
    fn in_units(per_metre: f32) -> MotorConfig;
}

#[export]
impl Motor<V> {
    /// A copy of its settings, but for the frictions and bounces.
    fn config(&self) -> MotorConfig {
        self.config().clone()
    }

    /// Changes its settings. Its frictions and bounces stay.
    fn set_config(&mut self, config: MotorConfig) {
        self.set_config(config.over(self.config().clone()))?;
    }

    /// Multiplies its acceleration and braking on ground with this tag: about 0.1 for ice. Every other tag has 1.
    fn set_friction(&mut self, tag: u32, friction: f32) {
        self.set_config(self.config().clone().friction(tag, friction))?;
    }

    /// Makes ground with this tag a bounce pad, which throws it up by `height` whatever the button does.
    fn set_bounce(&mut self, tag: u32, height: f32) {
        self.set_config(self.config().clone().bounce(tag, height))?;
    }

    /// What it is doing, as of its last step.
    fn mode(&self) -> Enum<MotorMode>;

    /// Steps its character by `dt` seconds.
    fn step(self: Handle<Motor<V>>, world: &World<V>, input: MotorInput<V>, dt: f32) -> Report<V> {
        let input = input.ok_or_else(|| Failure::invalid("bypass is only for crowds".into()))?;
        with_motor(self, |character, motor| Stepped {
            report: motor.step(character, world, input, dt),
            position: character.position(),
            facing: motor.facing(),
        })?
    }

    /// Replaces the motor's velocity, and for `stun` seconds lets it neither steer, brake nor jump.
    fn knock_back(&mut self, velocity: V, stun: f32);

    /// Call it for each step that its character takes without it, so that no old velocity, launch, stun or move acts when it
    /// drives again. The buttons that are down in `input` will not count as pressed. A crowd's `travel` does this by itself.
    fn rest(&mut self, input: MotorInput<V>) {
        self.rest(input.unwrap_or_default());
    }

    /// The velocity that the motor is trying to move at.
    fn velocity(&self) -> V;

    /// The unit direction that the motor faces. At first it is -z, or in 2D +x.
    fn facing(&self) -> V;

    /// Turns the motor at once. The direction may have any length but zero.
    fn set_facing(&mut self, facing: V) -> Result<()>;

    /// A hash of its state that is the same on every machine, to compare runs by.
    fn hash(&self) -> Key {
        self.state().hash()
    }

    /// All that it carries from one step to the next, without its settings.
    fn save(&self) -> Vec<u8> {
        self.state().to_bytes()
    }

    /// Goes back to a saved state.
    fn restore(&mut self, bytes: &[u8]) {
        self.restore(MotorState::from_bytes(bytes)?)
    }
}

#[export]
impl FixedStep {
    /// A clock with `rate` steps a second, from 1 to 10,000.
    fn new(rate: f32) -> Result<Self>;

    /// The length of a step in seconds.
    fn dt(&self) -> f32;

    /// Lets a frame of this many seconds pass, and says how many steps are due. A frame counts as at most a quarter of a second.
    fn advance(&mut self, seconds: f32) -> usize;

    /// How far the frame is into the next step, from 0 to 1.
    fn share(&self) -> f32;

    /// Where to draw something that was at `before` ahead of the last step, and is at `now` after it.
    /// The picture is smooth at any frame rate, and one step behind.
    fn blend(&self, before: V, now: V) -> V {
        self.blend::<V>(before, now)
    }
}
