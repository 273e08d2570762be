//! A character's motor.

use surefoot::{Motor, MotorConfig, MotorInput, Vec2, Vec3, Vector, World};

use crate::call::{Failure, Outcome, SurefootResult};
use crate::character::{SurefootCharacter, change, inspect};
use crate::handles::read;
use crate::memory::Input;
use crate::report::{Stepped, SurefootReport, SurefootReport2};
use crate::vectors::{SurefootVec2, SurefootVec3};
use crate::wish::{SurefootMotorInput, SurefootMotorInput2};
use crate::world::SurefootWorld;

/// How a motor feels. Every number is 0 or more. Start from `surefoot_motor_config_in_units`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootMotorConfig {
    pub size: u32,
    /// At full stick, in lengths per second.
    pub speed: f32,
    /// Lengths per second squared. Infinity is at once.
    pub acceleration: f32,
    /// Lengths per second squared. Infinity is at once.
    pub braking: f32,
    /// The share of those two that it has off the ground, up to 1.
    pub air_control: f32,
    /// How high the feet get while the button is held.
    pub jump_height: f32,
    /// How much higher a jump gets, at most, once the button is let go.
    pub short_jump_height: f32,
    /// For how many seconds after walking off a ledge it can still jump.
    pub grace_time: f32,
    /// For how many seconds a press in the air waits for the ground.
    pub buffer_time: f32,
    /// Degrees per second. Infinity is at once.
    pub turn_speed: f32,
}

layouts!(growing SurefootMotorConfig);

macro_rules! copy_settings {
    ($from:ident => $to:ident) => {
        copy_settings!($from => $to: speed acceleration braking air_control jump_height
            short_jump_height grace_time buffer_time turn_speed)
    };
    ($from:ident => $to:ident: $($field:ident)+) => {{
        $($to.$field = $from.$field;)+
        $to
    }};
}

impl From<MotorConfig> for SurefootMotorConfig {
    fn from(config: MotorConfig) -> Self {
        // SAFETY: any bits are a value of a `Layout`.
        let mut settings: Self = unsafe { std::mem::zeroed() };
        copy_settings!(config => settings)
    }
}

impl Default for SurefootMotorConfig {
    fn default() -> Self {
        MotorConfig::default().into()
    }
}

impl Input for SurefootMotorConfig {
    /// It is only a part of a `MotorConfig`, which has the frictions too.
    type Rust = Self;

    fn check(self) -> Outcome<Self> {
        Ok(self)
    }
}

fn edit_config<V: Vector>(
    character: SurefootCharacter,
    edit: &dyn Fn(MotorConfig) -> MotorConfig,
) -> Outcome {
    let set = |motor: &mut Motor<V>| motor.set_config(edit(motor.config().clone()));
    Ok(change(character, |_, motor| set(motor))??)
}

fn step<V: Vector>(
    character: SurefootCharacter,
    world: SurefootWorld,
    input: Option<MotorInput<V>>,
    dt: f32,
) -> Outcome<Stepped<V>> {
    let input = input.ok_or_else(|| Failure::invalid("bypass is only for crowds".into()))?;
    let world = read::<World<V>>(world)?;
    change(character, |character, motor| Stepped {
        report: motor.step(character, &world, input, dt),
        position: character.position(),
        facing: motor.facing(),
    })
}

fn knock_back<V: Vector>(character: SurefootCharacter, velocity: V, stun: f32) -> Outcome {
    change::<V, _>(character, |_, motor| motor.knock_back(velocity, stun))
}

fn set_facing<V: Vector>(character: SurefootCharacter, facing: V) -> Outcome {
    Ok(change::<V, _>(character, |_, motor| {
        motor.set_facing(facing)
    })??)
}

/// A brisk person, in any unit of length: 1 for metres, which is what a new character's motor has, or 100 for centimetres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_config_in_units(
    per_metre: f32,
    config: *mut SurefootMotorConfig,
) -> SurefootResult {
    give!(config, MotorConfig::in_units(per_metre))
}

/// Changes the settings of a character's motor. Its frictions stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_set_config(
    character: SurefootCharacter,
    config: *const SurefootMotorConfig,
) -> SurefootResult {
    run!({
        let settings = get!(config);
        either!(edit_config(
            character,
            &|mut config| copy_settings!(settings => config)
        ))
    })
}

/// Multiplies its acceleration and braking on ground with this tag: about 0.1 for ice. Every other tag has 1.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_motor_set_friction(
    character: SurefootCharacter,
    tag: u32,
    friction: f32,
) -> SurefootResult {
    run!(either!(
        edit_config(character, &|config| config.friction(tag, friction))
    ))
}

/// Steps a character by `dt` seconds, from a stick and a jump button: it speeds up, brakes, jumps and turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_step(
    character: SurefootCharacter,
    world: SurefootWorld,
    input: *const SurefootMotorInput,
    dt: f32,
    report: *mut SurefootReport,
) -> SurefootResult {
    give!(report, step(character, world, get!(input), dt)?)
}

/// `surefoot_motor_step` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor2_step(
    character: SurefootCharacter,
    world: SurefootWorld,
    input: *const SurefootMotorInput2,
    dt: f32,
    report: *mut SurefootReport2,
) -> SurefootResult {
    give!(report, step(character, world, get!(input), dt)?)
}

/// Replaces the motor's velocity, and for `stun` seconds lets it neither steer, brake nor jump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_knock_back(
    character: SurefootCharacter,
    velocity: *const SurefootVec3,
    stun: f32,
) -> SurefootResult {
    run!(knock_back(character, get!(velocity), stun)?)
}

/// `surefoot_motor_knock_back` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor2_knock_back(
    character: SurefootCharacter,
    velocity: *const SurefootVec2,
    stun: f32,
) -> SurefootResult {
    run!(knock_back(character, get!(velocity), stun)?)
}

/// The velocity that the motor is trying to move at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_velocity(
    character: SurefootCharacter,
    velocity: *mut SurefootVec3,
) -> SurefootResult {
    give!(
        velocity,
        inspect::<Vec3, _>(character, |_, motor| motor.velocity())?
    )
}

/// `surefoot_motor_velocity` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor2_velocity(
    character: SurefootCharacter,
    velocity: *mut SurefootVec2,
) -> SurefootResult {
    give!(
        velocity,
        inspect::<Vec2, _>(character, |_, motor| motor.velocity())?
    )
}

/// The unit direction that the motor faces. At first it is -z, or in 2D +x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_facing(
    character: SurefootCharacter,
    facing: *mut SurefootVec3,
) -> SurefootResult {
    give!(
        facing,
        inspect::<Vec3, _>(character, |_, motor| motor.facing())?
    )
}

/// `surefoot_motor_facing` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor2_facing(
    character: SurefootCharacter,
    facing: *mut SurefootVec2,
) -> SurefootResult {
    give!(
        facing,
        inspect::<Vec2, _>(character, |_, motor| motor.facing())?
    )
}

/// Turns the motor at once. The direction may have any length but zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_set_facing(
    character: SurefootCharacter,
    facing: *const SurefootVec3,
) -> SurefootResult {
    run!(set_facing(character, get!(facing))?)
}

/// `surefoot_motor_set_facing` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor2_set_facing(
    character: SurefootCharacter,
    facing: *const SurefootVec2,
) -> SurefootResult {
    run!(set_facing(character, get!(facing))?)
}
