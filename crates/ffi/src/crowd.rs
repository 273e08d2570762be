//! Many characters in one call.

use std::collections::BTreeMap;

use surefoot::{Character, Config, Crowd, Motor, MotorInput, Vec2, Vec3, Vector, Wish, World};

use crate::call::{Failure, Outcome, SurefootResult};
use crate::character::{Home, SurefootCharacter};
use crate::config::SurefootConfig;
use crate::handles::{Kind, Object, discard, insert, read, write};
use crate::memory::{Input, Inputs, Layout, Outputs};
use crate::report::{Stepped, SurefootReport, SurefootReport2};
use crate::vectors::{SurefootVec2, SurefootVec3};
use crate::wish::*;
use crate::world::SurefootWorld;

/// Owns characters, steps them all in one call, and keeps the solid ones apart. It has no state of its own to save.
pub type SurefootCrowd = u64;

/// The characters lie side by side, so a step looks up no handle but the crowd's.
#[derive(Default)]
pub(crate) struct Members<V: Vector> {
    pub(crate) characters: Vec<Character<V>>,
    pub(crate) motors: Vec<Motor<V>>,
    handles: Vec<SurefootCharacter>,
    indices: BTreeMap<SurefootCharacter, usize>,
    crowd: Crowd<V>,
    wishes: Vec<Wish<V>>,
    inputs: Vec<Option<MotorInput<V>>>,
}

impl<V: Vector> Object for Members<V> {
    fn kind() -> Kind {
        Kind("crowd", V::DIMENSIONS)
    }

    fn release(&mut self, _: u64) -> Outcome {
        self.handles.drain(..).for_each(discard);
        Ok(())
    }
}

impl<V: Vector> Members<V> {
    pub(crate) fn index_of(&self, character: SurefootCharacter) -> Outcome<usize> {
        let absent = || Failure::invalid("the character is not in this crowd".into());
        self.indices.get(&character).copied().ok_or_else(absent)
    }

    pub(crate) fn remove(&mut self, character: SurefootCharacter) {
        if let Some(index) = self.indices.remove(&character) {
            self.characters.swap_remove(index);
            self.motors.swap_remove(index);
            self.handles.swap_remove(index);
            if let Some(&moved) = self.handles.get(index) {
                self.indices.insert(moved, index);
            }
        }
    }

    /// The number of characters, if `count` is that.
    pub(crate) fn len_as(&self, count: u32) -> Outcome<usize> {
        let len = self.characters.len();
        if count as usize != len {
            return Err(Failure::invalid(format!(
                "count must be the crowd's length, {len}, but is {count}"
            )));
        }
        Ok(len)
    }
}

fn add<V: Vector>(crowd: SurefootCrowd, config: Config, position: V) -> Outcome<SurefootCharacter> {
    let members = &mut *write::<Members<V>>(crowd)?;
    let character = Character::new(config, position)?;
    let handle = insert(Home::<V>::In(crowd))?;
    members.indices.insert(handle, members.handles.len());
    members.handles.push(handle);
    members.characters.push(character);
    members.motors.push(Motor::default());
    Ok(handle)
}

unsafe fn step<V: Vector>(
    crowd: SurefootCrowd,
    world: SurefootWorld,
    wishes: *const impl Input<Rust = Wish<V>>,
    count: u32,
    dt: f32,
    reports: *mut (impl Layout + From<Stepped<V>>),
) -> Outcome {
    let world = read::<World<V>>(world)?;
    let all = &mut *write::<Members<V>>(crowd)?;
    let count = all.len_as(count)?;
    let places = Outputs::new(reports, count, "reports")?;
    Inputs::new(wishes, count, "wishes")?.read_into(&mut all.wishes)?;
    let reports = all.crowd.step(&world, &mut all.characters, &all.wishes, dt);
    let stepped = reports.iter().zip(&all.characters);
    places.fill(stepped.map(|(&report, character)| Stepped {
        report,
        position: character.position(),
        facing: V::default(),
    }));
    Ok(())
}

unsafe fn step_motors<V: Vector>(
    crowd: SurefootCrowd,
    world: SurefootWorld,
    inputs: *const impl Input<Rust = Option<MotorInput<V>>>,
    wishes: *const impl Input<Rust = Wish<V>>,
    count: u32,
    dt: f32,
    reports: *mut (impl Layout + From<Stepped<V>>),
) -> Outcome {
    let world = read::<World<V>>(world)?;
    let all = &mut *write::<Members<V>>(crowd)?;
    let count = all.len_as(count)?;
    let places = Outputs::new(reports, count, "reports")?;
    Inputs::new(inputs, count, "inputs")?.read_into(&mut all.inputs)?;
    if all.inputs.iter().any(Option::is_none) {
        Inputs::new(wishes, count, "wishes")?.read_into(&mut all.wishes)?;
    }
    all.wishes.resize(count, Wish::default());
    for (index, input) in all.inputs.iter().enumerate() {
        if let Some(input) = *input {
            all.wishes[index] = all.motors[index].wish(&all.characters[index], input, dt);
        }
    }
    let reports = all.crowd.step(&world, &mut all.characters, &all.wishes, dt);
    places.fill(reports.iter().enumerate().map(|(index, report)| {
        let (character, motor) = (&all.characters[index], &mut all.motors[index]);
        let facing = all.inputs[index].map_or_else(V::default, |_| {
            motor.take_report(character, report);
            motor.facing()
        });
        Stepped {
            report: *report,
            position: character.position(),
            facing,
        }
    }));
    Ok(())
}

/// An empty crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_new(crowd: *mut SurefootCrowd) -> SurefootResult {
    give!(crowd, insert(Members::<Vec3>::default())?)
}

/// `surefoot_crowd_new` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd2_new(crowd: *mut SurefootCrowd) -> SurefootResult {
    give!(crowd, insert(Members::<Vec2>::default())?)
}

/// As `surefoot_character_new`, but at the end of a crowd. Its handle works in every function for characters and motors.
/// `surefoot_free` takes it out again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_add(
    crowd: SurefootCrowd,
    config: *const SurefootConfig,
    position: *const SurefootVec3,
    character: *mut SurefootCharacter,
) -> SurefootResult {
    give!(character, add(crowd, get!(config), get!(position))?)
}

/// `surefoot_crowd_add` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd2_add(
    crowd: SurefootCrowd,
    config: *const SurefootConfig,
    position: *const SurefootVec2,
    character: *mut SurefootCharacter,
) -> SurefootResult {
    give!(character, add(crowd, get!(config), get!(position))?)
}

/// The number of its characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_len(
    crowd: SurefootCrowd,
    count: *mut u32,
) -> SurefootResult {
    fn len<V: Vector>(crowd: SurefootCrowd) -> Outcome<u32> {
        Ok(read::<Members<V>>(crowd)?.characters.len() as u32)
    }
    give!(count, either!(len(crowd)))
}

/// A character's index in its crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_index_of(
    crowd: SurefootCrowd,
    character: SurefootCharacter,
    index: *mut u32,
) -> SurefootResult {
    fn index_of<V: Vector>(crowd: SurefootCrowd, character: SurefootCharacter) -> Outcome<u32> {
        read::<Home<V>>(character)?;
        Ok(read::<Members<V>>(crowd)?.index_of(character)? as u32)
    }
    give!(index, either!(index_of(crowd, character)))
}

/// The character at an index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_character(
    crowd: SurefootCrowd,
    index: u32,
    character: *mut SurefootCharacter,
) -> SurefootResult {
    fn at<V: Vector>(crowd: SurefootCrowd, index: u32) -> Outcome<SurefootCharacter> {
        let handles = &read::<Members<V>>(crowd)?.handles;
        handles.get(index as usize).copied().ok_or_else(|| {
            Failure::invalid(format!(
                "index must be below {}, but is {index}",
                handles.len()
            ))
        })
    }
    give!(character, either!(at(crowd, index)))
}

/// Steps each character by the wish at its index, and writes its report there. `count` is the crowd's length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_step(
    crowd: SurefootCrowd,
    world: SurefootWorld,
    wishes: *const SurefootWish,
    count: u32,
    dt: f32,
    reports: *mut SurefootReport,
) -> SurefootResult {
    run!(step::<Vec3>(crowd, world, wishes, count, dt, reports)?)
}

/// `surefoot_crowd_step` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd2_step(
    crowd: SurefootCrowd,
    world: SurefootWorld,
    wishes: *const SurefootWish2,
    count: u32,
    dt: f32,
    reports: *mut SurefootReport2,
) -> SurefootResult {
    run!(step::<Vec2>(crowd, world, wishes, count, dt, reports)?)
}

/// Steps each character by its motor and the input at its index. Those whose input has `bypass` step by the wish
/// at their index instead; if none has, `wishes` may be null. `count` is the crowd's length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_step_motors(
    crowd: SurefootCrowd,
    world: SurefootWorld,
    inputs: *const SurefootMotorInput,
    wishes: *const SurefootWish,
    count: u32,
    dt: f32,
    reports: *mut SurefootReport,
) -> SurefootResult {
    run!(step_motors::<Vec3>(
        crowd, world, inputs, wishes, count, dt, reports
    )?)
}

/// `surefoot_crowd_step_motors` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd2_step_motors(
    crowd: SurefootCrowd,
    world: SurefootWorld,
    inputs: *const SurefootMotorInput2,
    wishes: *const SurefootWish2,
    count: u32,
    dt: f32,
    reports: *mut SurefootReport2,
) -> SurefootResult {
    run!(step_motors::<Vec2>(
        crowd, world, inputs, wishes, count, dt, reports
    )?)
}
