//! Characters, alone or in a crowd.

use surefoot::{Bump, Character, Config, Motor, Vec2, Vec3, Vector, Wish, World};

use crate::call::{Outcome, SurefootResult};
use crate::config::SurefootConfig;
use crate::crowd::{Members, SurefootCrowd};
use crate::handles::{Kind, Object, insert, read, write};
use crate::memory::{Layout, give_list};
use crate::report::*;
use crate::vectors::{SurefootVec2, SurefootVec3};
use crate::wish::{SurefootWish, SurefootWish2};
use crate::world::SurefootWorld;

/// An upright capsule (in 2D, also a box) that walks, placed by its feet. Each has a motor, which rests until it is used.
pub type SurefootCharacter = u64;

/// Where the character of a handle is kept.
pub(crate) enum Home<V: Vector> {
    Alone(Box<(Character<V>, Motor<V>)>),
    In(SurefootCrowd),
}

impl<V: Vector> Object for Home<V> {
    fn kind() -> Kind {
        Kind("character", V::DIMENSIONS)
    }

    fn release(&mut self, handle: u64) -> Outcome {
        if let Self::In(crowd) = *self {
            write::<Members<V>>(crowd)?.remove(handle);
        }
        Ok(())
    }
}

pub(crate) fn inspect<V: Vector, T>(
    handle: SurefootCharacter,
    look: impl FnOnce(&Character<V>, &Motor<V>) -> T,
) -> Outcome<T> {
    Ok(match &*read(handle)? {
        Home::Alone(own) => look(&own.0, &own.1),
        Home::In(crowd) => {
            let crowd = read::<Members<V>>(*crowd)?;
            let index = crowd.index_of(handle)?;
            look(&crowd.characters[index], &crowd.motors[index])
        }
    })
}

pub(crate) fn change<V: Vector, T>(
    handle: SurefootCharacter,
    work: impl FnOnce(&mut Character<V>, &mut Motor<V>) -> T,
) -> Outcome<T> {
    Ok(match &mut *write(handle)? {
        Home::Alone(own) => work(&mut own.0, &mut own.1),
        Home::In(crowd) => {
            let crowd = &mut *write::<Members<V>>(*crowd)?;
            let index = crowd.index_of(handle)?;
            work(&mut crowd.characters[index], &mut crowd.motors[index])
        }
    })
}

fn new<V: Vector>(config: Config, position: V) -> Outcome<SurefootCharacter> {
    let own = (Character::<V>::new(config, position)?, Motor::default());
    insert(Home::Alone(Box::new(own)))
}

fn step<V: Vector>(
    character: SurefootCharacter,
    world: SurefootWorld,
    wish: Wish<V>,
    dt: f32,
) -> Outcome<Stepped<V>> {
    let world = read::<World<V>>(world)?;
    change(character, |character, _| Stepped {
        report: character.step(&world, wish, dt),
        position: character.position(),
        facing: V::default(),
    })
}

unsafe fn bumps<V: Vector>(
    character: SurefootCharacter,
    buffer: *mut (impl Layout + From<Bump<V>>),
    capacity: u32,
    count: *mut u32,
) -> Outcome {
    inspect::<V, _>(character, |character, _| {
        give_list(character.bumps(), buffer, capacity, count)
    })?
}

fn teleport<V: Vector>(character: SurefootCharacter, position: V) -> Outcome {
    Ok(change::<V, _>(character, |character, _| {
        character.teleport(position)
    })??)
}

fn set_up<V: Vector>(character: SurefootCharacter, up: V) -> Outcome {
    Ok(change::<V, _>(character, |character, _| {
        character.set_up(up)
    })??)
}

/// Asks a character of either dimension.
macro_rules! ask {
    ($handle:ident.$method:ident) => {
        if crate::handles::is_flat($handle) {
            inspect::<Vec2, _>($handle, |character, _| character.$method())?
        } else {
            inspect::<Vec3, _>($handle, |character, _| character.$method())?
        }
    };
}

/// A character of no crowd, at rest, with +y as up. If it overlaps something, its first step gets it out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_new(
    config: *const SurefootConfig,
    position: *const SurefootVec3,
    character: *mut SurefootCharacter,
) -> SurefootResult {
    give!(character, new(get!(config), get!(position))?)
}

/// `surefoot_character_new` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character2_new(
    config: *const SurefootConfig,
    position: *const SurefootVec2,
    character: *mut SurefootCharacter,
) -> SurefootResult {
    give!(character, new(get!(config), get!(position))?)
}

/// Moves it on by `dt` seconds. If `dt` is zero, negative or not finite, nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_step(
    character: SurefootCharacter,
    world: SurefootWorld,
    wish: *const SurefootWish,
    dt: f32,
    report: *mut SurefootReport,
) -> SurefootResult {
    give!(report, step(character, world, get!(wish), dt)?)
}

/// `surefoot_character_step` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character2_step(
    character: SurefootCharacter,
    world: SurefootWorld,
    wish: *const SurefootWish2,
    dt: f32,
    report: *mut SurefootReport2,
) -> SurefootResult {
    give!(report, step(character, world, get!(wish), dt)?)
}

/// Lists what it ran into or landed on in its last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_bumps(
    character: SurefootCharacter,
    buffer: *mut SurefootBump,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    run!(bumps::<Vec3>(character, buffer, capacity, count)?)
}

/// `surefoot_character_bumps` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character2_bumps(
    character: SurefootCharacter,
    buffer: *mut SurefootBump2,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    run!(bumps::<Vec2>(character, buffer, capacity, count)?)
}

/// Where its feet are; for a top-down body, its centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_position(
    character: SurefootCharacter,
    position: *mut SurefootVec3,
) -> SurefootResult {
    give!(
        position,
        inspect::<Vec3, _>(character, |character, _| character.position())?
    )
}

/// `surefoot_character_position` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character2_position(
    character: SurefootCharacter,
    position: *mut SurefootVec2,
) -> SurefootResult {
    give!(
        position,
        inspect::<Vec2, _>(character, |character, _| character.position())?
    )
}

/// Its position with all its digits, as three doubles. In 2D the third is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_position_f64(
    character: SurefootCharacter,
    position: *mut f64,
) -> SurefootResult {
    let position = position.cast::<[f64; 3]>();
    give!(position, ask!(character.position_f64))
}

/// Puts it somewhere else, at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_teleport(
    character: SurefootCharacter,
    position: *const SurefootVec3,
) -> SurefootResult {
    run!(teleport(character, get!(position))?)
}

/// `surefoot_character_teleport` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character2_teleport(
    character: SurefootCharacter,
    position: *const SurefootVec2,
) -> SurefootResult {
    run!(teleport(character, get!(position))?)
}

/// Its unit direction against gravity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_up(
    character: SurefootCharacter,
    up: *mut SurefootVec3,
) -> SurefootResult {
    give!(
        up,
        inspect::<Vec3, _>(character, |character, _| character.up())?
    )
}

/// `surefoot_character_up` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character2_up(
    character: SurefootCharacter,
    up: *mut SurefootVec2,
) -> SurefootResult {
    give!(
        up,
        inspect::<Vec2, _>(character, |character, _| character.up())?
    )
}

/// Sets its direction against gravity, of any length. It may change at every step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_set_up(
    character: SurefootCharacter,
    up: *const SurefootVec3,
) -> SurefootResult {
    run!(set_up(character, get!(up))?)
}

/// `surefoot_character_set_up` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character2_set_up(
    character: SurefootCharacter,
    up: *const SurefootVec2,
) -> SurefootResult {
    run!(set_up(character, get!(up))?)
}

/// Whether it stood on something, or was wedged, at the end of its last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_is_grounded(
    character: SurefootCharacter,
    grounded: *mut u32,
) -> SurefootResult {
    give!(grounded, ask!(character.is_grounded))
}

/// Its speed along up, in lengths per second; 0 on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_vertical_speed(
    character: SurefootCharacter,
    speed: *mut f32,
) -> SurefootResult {
    give!(speed, ask!(character.vertical_speed))
}

/// Its height now, which is not yet the one last asked for while there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_height(
    character: SurefootCharacter,
    height: *mut f32,
) -> SurefootResult {
    give!(height, ask!(character.height))
}

/// Asks for another height, to crouch or stand. It is taken at the first step at which there is room.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_character_set_height(
    character: SurefootCharacter,
    height: f32,
) -> SurefootResult {
    fn set<V: Vector>(character: SurefootCharacter, height: f32) -> Outcome {
        Ok(change::<V, _>(character, |character, _| {
            character.set_height(height)
        })??)
    }
    run!(either!(set(character, height)))
}

/// Changes its settings at once, its size included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_set_config(
    character: SurefootCharacter,
    config: *const SurefootConfig,
) -> SurefootResult {
    fn set<V: Vector>(character: SurefootCharacter, config: Config) -> Outcome {
        Ok(change::<V, _>(character, |character, _| {
            character.set_config(config)
        })??)
    }
    run!(either!(set(character, get!(config))))
}
