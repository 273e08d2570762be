//! States as bytes, which are those of Rust's `to_bytes`, and their hashes.

use surefoot::rail::Progress;
use surefoot::sight::SensesState;
use surefoot::steer::{WallState, WallState2};
use surefoot::{CharacterState, MotorState, Poses, TriggersState, Vec3, Vector, World};

use crate::call::{Outcome, SurefootResult};
use crate::character::{SurefootCharacter, change, inspect};
use crate::handles::{read, write};
use crate::memory::give_list;
use crate::rail::SurefootProgress;
use crate::senses::{Sensing, SurefootSenses};
use crate::steer::{SurefootWallState, SurefootWallState2};
use crate::triggers::{SurefootTriggers, Tripping};
use crate::world::SurefootWorld;

/// A call that lists these bytes.
macro_rules! save {
    ($bytes:expr, $buffer:ident, $capacity:ident, $count:ident) => {
        run!(give_list($bytes.into_iter(), $buffer, $capacity, $count)?)
    };
}

/// A hash of a character's state that is the same on every machine, to compare runs by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_hash(
    character: SurefootCharacter,
    hash: *mut u64,
) -> SurefootResult {
    fn hash_of<V: Vector>(character: SurefootCharacter) -> Outcome<u64> {
        inspect::<V, _>(character, |character, _| character.state().hash())
    }
    give!(hash, either!(hash_of(character)))
}

/// The same for the state of its motor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_hash(
    character: SurefootCharacter,
    hash: *mut u64,
) -> SurefootResult {
    fn hash_of<V: Vector>(character: SurefootCharacter) -> Outcome<u64> {
        inspect::<V, _>(character, |_, motor| motor.state().hash())
    }
    give!(hash, either!(hash_of(character)))
}

/// Lists the bytes of all that a character carries from one step to the next, without its settings and its motor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_save(
    character: SurefootCharacter,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    fn bytes<V: Vector>(character: SurefootCharacter) -> Outcome<Vec<u8>> {
        inspect::<V, _>(character, |character, _| character.state().to_bytes())
    }
    save!(either!(bytes(character)), buffer, capacity, count)
}

/// Goes back to a saved state. With the same settings, world and wishes, it then takes the same steps to the bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_restore(
    character: SurefootCharacter,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    fn restore<V: Vector>(character: SurefootCharacter, bytes: &[u8]) -> Outcome {
        let state = CharacterState::<V>::from_bytes(bytes)?;
        change(character, |character, _| character.restore(state))
    }
    run!(either!(restore(character, slice!(bytes, count))))
}

/// Lists the bytes of all that a character's motor carries from one step to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_save(
    character: SurefootCharacter,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    fn bytes<V: Vector>(character: SurefootCharacter) -> Outcome<Vec<u8>> {
        inspect::<V, _>(character, |_, motor| motor.state().to_bytes())
    }
    save!(either!(bytes(character)), buffer, capacity, count)
}

/// Takes a character's motor back to a saved state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_motor_restore(
    character: SurefootCharacter,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    fn restore<V: Vector>(character: SurefootCharacter, bytes: &[u8]) -> Outcome {
        let state = MotorState::<V>::from_bytes(bytes)?;
        change(character, |_, motor| motor.restore(state))
    }
    run!(either!(restore(character, slice!(bytes, count))))
}

/// Lists the bytes of the poses of a world's moving parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_save_poses(
    world: SurefootWorld,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    fn bytes<V: Vector>(world: SurefootWorld) -> Outcome<Vec<u8>> {
        Ok(read::<World<V>>(world)?.poses().to_bytes())
    }
    save!(either!(bytes(world)), buffer, capacity, count)
}

/// Puts the moving parts back where they were, by their keys. Adding and removing are not undone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_restore_poses(
    world: SurefootWorld,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    fn restore<V: Vector>(world: SurefootWorld, bytes: &[u8]) -> Outcome {
        Ok(write::<World<V>>(world)?.restore_poses(&Poses::from_bytes(bytes)?)?)
    }
    run!(either!(restore(world, slice!(bytes, count))))
}

/// Lists the bytes of all that the senses carry from tick to tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses_save(
    senses: SurefootSenses,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    fn bytes<V: Vector>(senses: SurefootSenses) -> Outcome<Vec<u8>> {
        Ok(read::<Sensing<V>>(senses)?.senses.state().to_bytes())
    }
    save!(either!(bytes(senses)), buffer, capacity, count)
}

/// Takes the senses back to a saved state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses_restore(
    senses: SurefootSenses,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    fn restore<V: Vector>(senses: SurefootSenses, state: &SensesState) -> Outcome {
        write::<Sensing<V>>(senses)?.senses.restore(state);
        Ok(())
    }
    run!(either!(restore(
        senses,
        &SensesState::from_bytes(slice!(bytes, count))?
    )))
}

/// Lists the bytes of who is in which trigger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triggers_save(
    triggers: SurefootTriggers,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    fn bytes<V: Vector>(triggers: SurefootTriggers) -> Outcome<Vec<u8>> {
        Ok(read::<Tripping<V>>(triggers)?.triggers.state().to_bytes())
    }
    save!(either!(bytes(triggers)), buffer, capacity, count)
}

/// Takes the triggers back to a saved state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triggers_restore(
    triggers: SurefootTriggers,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    fn restore<V: Vector>(triggers: SurefootTriggers, state: &TriggersState) -> Outcome {
        write::<Tripping<V>>(triggers)?.triggers.restore(state);
        Ok(())
    }
    run!(either!(restore(
        triggers,
        &TriggersState::from_bytes(slice!(bytes, count))?
    )))
}

/// Lists the bytes of a progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_progress_save(
    progress: SurefootProgress,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    save!(
        read::<Progress>(progress)?.to_bytes(),
        buffer,
        capacity,
        count
    )
}

/// Takes a progress back to a saved one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_progress_restore(
    progress: SurefootProgress,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    run!(*write::<Progress>(progress)? = Progress::from_bytes(slice!(bytes, count))?)
}

/// Lists the bytes of a wall follower's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wall_state_save(
    state: *const SurefootWallState,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    save!(get!(state).to_bytes(), buffer, capacity, count)
}

/// `surefoot_wall_state_save` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wall_state2_save(
    state: *const SurefootWallState2,
    buffer: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    save!(get!(state).to_bytes(), buffer, capacity, count)
}

/// Fills a wall follower's state from saved bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wall_state_restore(
    state: *mut SurefootWallState,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    give!(state, WallState::<Vec3>::from_bytes(slice!(bytes, count))?)
}

/// `surefoot_wall_state_restore` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wall_state2_restore(
    state: *mut SurefootWallState2,
    bytes: *const u8,
    count: u32,
) -> SurefootResult {
    give!(state, WallState2::from_bytes(slice!(bytes, count))?)
}
