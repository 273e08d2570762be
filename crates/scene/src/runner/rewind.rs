//! Steering a run by hand, going back in it, and keeping it as a replay.

use surefoot::{CharacterState, Poses};

use super::{Progress, Runner, Space};
use crate::scenario::Move;
use crate::{Error, Scenario};

/// One tick of a run, to go back to. It holds no geometry.
#[derive(Clone, Debug)]
pub struct Snapshot<V: Space> {
    progress: Progress<V>,
    states: Vec<CharacterState<V>>,
    poses: Poses<V>,
}

impl<V: Space> Snapshot<V> {
    /// The tick that it was taken at.
    pub fn tick(&self) -> u32 {
        self.progress.tick
    }
}

impl<V: Space> Runner<V> {
    /// The run as it is now.
    pub fn snapshot(&self) -> Snapshot<V> {
        Snapshot {
            progress: self.now.clone(),
            states: self
                .characters
                .iter()
                .map(|character| character.state())
                .collect(),
            poses: self.set.world.poses(),
        }
    }

    /// Goes to a snapshot of this run. Stepping on repeats what happened, bit for bit, until
    /// [`drive`](Self::drive) changes it; snapshots of later ticks are then of another run.
    ///
    /// # Errors
    /// If the snapshot is of a run with other numbers of characters, markers or expectations.
    pub fn restore(&mut self, snapshot: &Snapshot<V>) -> Result<(), Error> {
        let counts = |run: &Progress<V>| {
            [
                run.scripts.len(),
                run.markers.positions.len(),
                run.failed.len(),
            ]
        };
        if counts(&snapshot.progress) != counts(&self.now) {
            return Err(Error::new("the snapshot is of another scenario"));
        }
        self.surroundings.take();
        self.set.world.restore_poses(&snapshot.poses)?;
        for (character, state) in self.characters.iter_mut().zip(&snapshot.states) {
            character.restore(*state);
        }
        self.now.clone_from(&snapshot.progress);
        Ok(())
    }

    /// Replaces all of a character's coming moves by `input`, which starts with the next step
    /// whatever its `at`. Call it as often as every tick: only changes are recorded.
    ///
    /// # Errors
    /// If a scenario could not hold the move. Nothing changes then.
    pub fn drive(&mut self, character: usize, mut input: Move) -> Result<(), Error> {
        input.at = self.scenario.time_of(self.now.tick);
        self.scenario
            .check_move(&self.scenario.characters[character], &input)?;
        let (script, moves) = (
            &self.now.scripts[character],
            &mut self.scenario.characters[character].moves,
        );
        moves.truncate(script.begun);
        if input
            != (Move {
                at: input.at,
                ..script.current.lasting()
            })
        {
            moves.push(input);
        }
        Ok(())
    }

    /// The run so far, driven moves included, as a scenario that plays to the same [`hash`](Self::hash).
    pub fn replay(&self) -> Scenario {
        let mut replay = self.scenario.clone();
        replay.seconds = replay.time_of(self.now.tick);
        replay.expectations.clear();
        for (actor, script) in replay.characters.iter_mut().zip(&self.now.scripts) {
            actor.moves.truncate(script.begun);
        }
        replay
    }
}
