//! Who enters and leaves the parts that are triggers.

use surefoot::{Error, Save, SaveVisitor, TriggerEvent, TriggersState};

use crate::*;

/// Tells when characters enter and leave triggers, at any speed. Keep one for each crowd, and one for each lone character.
#[export]
type Triggers<V> = Tripping<V>;

/// A character has entered or left a trigger.
#[export(from = TriggerEvent)]
#[derive(Default)]
struct TriggerEvent {
    size: u32,
    /// It entered.
    entered: bool,
    /// The id that it was given in the update.
    character: u64,
    /// The trigger's key.
    key: Key,
    /// The trigger; none if it was left by being removed.
    part: Option<PartId>,
}

#[derive(Default)]
pub(crate) struct Tripping<V: Vector> {
    pub(crate) triggers: surefoot::Triggers<V>,
    events: Vec<TriggerEvent>,
}

impl<V: Vector> Stateful for Tripping<V> {
    fn visit(&mut self, visitor: &mut SaveVisitor) -> Result<(), Error> {
        self.triggers.visit_state(visitor)
    }

    fn forget_tick(&mut self) {
        self.events.clear();
    }
}

impl<V: Vector> Tripping<V> {
    fn update<'a>(
        &mut self,
        world: &World<V>,
        characters: impl IntoIterator<Item = (u64, &'a Character<V>)>,
    ) -> usize {
        self.triggers
            .update(world, characters)
            .clone_into(&mut self.events);
        self.events.len()
    }
}

#[export]
impl Triggers<V> {
    /// With nobody in any trigger.
    fn new() -> Self {
        Tripping::default()
    }

    /// Call it after each step of one character, under an id of the game's choosing. It counts the events.
    fn update(&mut self, world: &World<V>, character: &Character<V>, id: u64) -> usize {
        self.update(world, [(id, character)])
    }

    /// The same for a crowd, with an id for each index. `count` is the crowd's length. Whoever is no longer listed leaves all triggers.
    fn update_crowd(&mut self, world: &World<V>, crowd: &Crowd<V>, ids: &[u64]) -> usize {
        crowd.len_as(ids.len())?;
        self.update(world, ids.iter().copied().zip(&crowd.characters))
    }

    /// The events of the last update, by id and then by key.
    fn events(&self) -> Vec<TriggerEvent> {
        self.events.iter().copied()
    }

    /// The keys of the triggers that a character was in at the last update, in rising order.
    fn around(&self, character: u64) -> Vec<Key> {
        self.triggers.around(character).collect::<Vec<_>>()
    }

    /// Who is in which trigger.
    fn save(&self) -> Vec<u8> {
        self.triggers.state().to_bytes()
    }

    /// Goes back to a saved state.
    fn restore(&mut self, bytes: &[u8]) {
        self.triggers.restore(&TriggersState::from_bytes(bytes)?)
    }
}
