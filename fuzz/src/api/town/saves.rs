//! Saved maps, journeys, agents and snapshots: forged, and rolled back to.

use surefoot::steer::{AgentState, Journey, Traffic};
use surefoot::{CharacterState, Save, Snapshot};

use super::{Input, Space, Town};
use crate::accepted;

impl<V: Space> Town<V> {
    pub(super) fn forge(&mut self, input: &mut Input) -> Option<()> {
        let world = &self.game.world;
        match input.byte() % 8 {
            0..3 => {
                let bytes = input.tamper(self.saved_map.clone());
                (self.map, self.is_forged) = (accepted(self.bake.load(world, &bytes))?, true);
            }
            3 | 4 => self.journey = input.forge(self.journey.to_bytes(), Journey::from_bytes)?,
            5 => {
                let before = Snapshot::of(&mut self.state());
                let forged = accepted(Snapshot::from_bytes(&input.tamper(before.to_bytes())))?;
                if accepted(forged.restore(&mut self.state())).is_none() {
                    let after = Snapshot::of(&mut self.state());
                    assert_eq!(
                        after.hash(),
                        before.hash(),
                        "a refused snapshot changed the game"
                    );
                    return None;
                }
            }
            _ => {
                // One agent may be given another's state.
                let [from, to] = [(); 2].map(|()| usize::from(input.byte()) % self.agents.len());
                let state =
                    input.forge(self.agents[from].state().to_bytes(), AgentState::from_bytes)?;
                self.agents[to].restore(&state);
            }
        }
        Some(())
    }

    /// Steps that are taken again from saved bytes must end in the same bytes.
    pub(super) fn roll_back(&mut self, input: &mut Input) {
        let (ticks, dt) = (input.byte() % 8, input.dt());
        // A wish that is waiting for its step is input, not state.
        self.tick(1.0 / 60.0);
        let (saved, map) = (self.save(), self.map.clone());
        (0..ticks).for_each(|_| self.tick(dt));
        let first = self.save();

        let bodies = self.game.characters.iter_mut().zip(&mut self.agents);
        for ((character, agent), [body, mind]) in bodies.zip(&saved) {
            character.restore(CharacterState::from_bytes(body).expect("a body reads back"));
            agent.restore(&AgentState::from_bytes(mind).expect("an agent reads back"));
        }
        (self.map, self.traffic) = (map, Traffic::new());
        (0..ticks).for_each(|_| self.tick(dt));
        assert!(self.save() == first, "the steps differ after a rollback");
    }

    /// A snapshot must undo whatever came after it, so that the same steps end in the same hash.
    pub(super) fn rewind(&mut self, input: &mut Input, keeps_level: bool) {
        let (ticks, dt) = (input.byte() % 8, input.dt());
        self.tick(1.0 / 60.0);
        let saved = Snapshot::of(&mut self.state());
        (0..ticks).for_each(|_| self.tick(dt));
        let first = Snapshot::of(&mut self.state()).hash();
        self.game.change_character(input);
        if !keeps_level {
            self.game.change_world(input);
        }
        self.tick(dt);

        saved
            .restore(&mut self.state())
            .expect("a snapshot of this game is restored");
        (0..ticks).for_each(|_| self.tick(dt));
        assert_eq!(
            Snapshot::of(&mut self.state()).hash(),
            first,
            "the steps differ after a snapshot"
        );
    }

    /// With slices, so that no forged snapshot leaves the town without people.
    fn state(&mut self) -> impl Save {
        let game = &mut self.game;
        let people = (&mut game.characters[..], &mut self.agents[..]);
        (
            &mut game.world,
            &mut self.map,
            people,
            (&mut self.journey, &mut game.motor),
        )
    }

    fn save(&self) -> Vec<[Vec<u8>; 2]> {
        let bodies = self.game.characters.iter().zip(&self.agents);
        bodies
            .map(|(body, agent)| [body.state().to_bytes(), agent.state().to_bytes()])
            .collect()
    }
}
