//! Who enters and leaves the parts that are triggers.

use surefoot::{Character, TriggerEvent, Triggers, Vec2, Vec3, Vector, World};

use crate::call::{Outcome, SurefootResult};
use crate::character::{SurefootCharacter, inspect};
use crate::crowd::{Members, SurefootCrowd};
use crate::handles::{insert, read, write};
use crate::memory::give_list;
use crate::part::{SurefootPartId, id_or_zero};
use crate::world::SurefootWorld;

/// Tells when characters enter and leave triggers, at any speed. Keep one for each crowd, and one for each lone character.
pub type SurefootTriggers = u64;

/// A character has entered or left a trigger.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootTriggerEvent {
    pub size: u32,
    /// Flag: it entered.
    pub entered: u32,
    /// The id that it was given in the update.
    pub character: u64,
    /// The trigger's key.
    pub key: u64,
    /// The trigger; 0 if it was left by being removed.
    pub part: SurefootPartId,
}

#[derive(Default)]
pub(crate) struct Tripping<V: Vector> {
    pub(crate) triggers: Triggers<V>,
    events: Vec<TriggerEvent>,
}

objects!(Tripping<V> where V => "set of triggers");
layouts!(growing SurefootTriggerEvent);

impl From<&TriggerEvent> for SurefootTriggerEvent {
    fn from(event: &TriggerEvent) -> Self {
        Self {
            size: 0,
            entered: event.entered.into(),
            character: event.character,
            key: event.key,
            part: id_or_zero(event.part),
        }
    }
}

fn update<'a, V: Vector>(
    triggers: SurefootTriggers,
    world: SurefootWorld,
    characters: impl IntoIterator<Item = (u64, &'a Character<V>)>,
) -> Outcome<u32> {
    let world = read::<World<V>>(world)?;
    let own = &mut *write::<Tripping<V>>(triggers)?;
    own.triggers
        .update(&world, characters)
        .clone_into(&mut own.events);
    Ok(own.events.len() as u32)
}

/// With nobody in any trigger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triggers_new(triggers: *mut SurefootTriggers) -> SurefootResult {
    give!(triggers, insert(Tripping::<Vec3>::default())?)
}

/// `surefoot_triggers_new` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triggers2_new(triggers: *mut SurefootTriggers) -> SurefootResult {
    give!(triggers, insert(Tripping::<Vec2>::default())?)
}

/// Call it after each step of one character, under an id of the game's choosing. It counts the events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triggers_update(
    triggers: SurefootTriggers,
    world: SurefootWorld,
    character: SurefootCharacter,
    id: u64,
    event_count: *mut u32,
) -> SurefootResult {
    fn one<V: Vector>(
        triggers: SurefootTriggers,
        world: SurefootWorld,
        character: SurefootCharacter,
        id: u64,
    ) -> Outcome<u32> {
        inspect::<V, _>(character, |character, _| {
            update(triggers, world, [(id, character)])
        })?
    }
    give!(event_count, either!(one(triggers, world, character, id)))
}

/// The same for a crowd, with an id for each index. `count` is the crowd's length. Whoever is no longer listed leaves all triggers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triggers_update_crowd(
    triggers: SurefootTriggers,
    world: SurefootWorld,
    crowd: SurefootCrowd,
    ids: *const u64,
    count: u32,
    event_count: *mut u32,
) -> SurefootResult {
    unsafe fn all<V: Vector>(
        triggers: SurefootTriggers,
        world: SurefootWorld,
        crowd: SurefootCrowd,
        ids: *const u64,
        count: u32,
    ) -> Outcome<u32> {
        let crowd = read::<Members<V>>(crowd)?;
        let ids = slice!(ids, crowd.len_as(count)?);
        update(triggers, world, ids.iter().copied().zip(&crowd.characters))
    }
    give!(
        event_count,
        either!(all(triggers, world, crowd, ids, count))
    )
}

/// Lists the events of the last update, by id and then by key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triggers_events(
    triggers: SurefootTriggers,
    buffer: *mut SurefootTriggerEvent,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    unsafe fn list<V: Vector>(
        triggers: SurefootTriggers,
        buffer: *mut SurefootTriggerEvent,
        capacity: u32,
        count: *mut u32,
    ) -> Outcome {
        give_list(
            read::<Tripping<V>>(triggers)?.events.iter(),
            buffer,
            capacity,
            count,
        )
    }
    run!(either!(list(triggers, buffer, capacity, count)))
}
