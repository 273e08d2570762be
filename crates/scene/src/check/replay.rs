//! The way to a finding, as a scenario's moves and keys.

use surefoot::Vec3;

use super::explore::{Departure, Search, start_of};
use super::moves::{Plan, Trial};
use crate::scenario::{Key, Move};
use crate::{Scenario, Space};

/// A replay goes on for this many seconds after its last move.
const AFTERMATH: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Replay {
    moves: Vec<Move>,
    /// Each machine's index among the platforms, and keys that run it when the body waits for it.
    keys: Vec<(usize, Vec<Key>)>,
    seconds: f64,
}

impl Replay {
    /// `scene` is the one that was searched.
    pub fn in_scene(&self, scene: &Scenario) -> Scenario {
        let mut scene = scene.clone();
        scene.characters[0].moves.clone_from(&self.moves);
        for (index, keys) in &self.keys {
            if let Some(platform) = scene.platforms.get_mut(*index) {
                platform.keys.clone_from(keys);
            }
        }
        scene.seconds = self.seconds;
        scene
    }
}

impl<V: Space> Search<'_, V> {
    /// All the moves from the start that end with this one.
    pub fn replay(&self, last: Departure) -> Replay {
        let (scene, machines) = (&self.setting.scene, &self.setting.machines);
        let mut trial = Trial::new(self.setting);
        let (mut inputs, mut runs) = (Vec::new(), vec![Vec::new(); machines.len()]);
        for (from, plan) in self.way_back(last).collect::<Vec<_>>().into_iter().rev() {
            trial.make(start_of(self.setting, &self.places, from), plan);
            if let Plan::Call { machine, leg } = plan {
                let (keys, machine) = (&mut runs[machine], &machines[machine]);
                let leg = machine.legs[leg];
                // With a key on every tick, no rounding depends on when the leg starts.
                let start = [machine.stops[usize::from(leg.from)]].into_iter();
                let ticks = (inputs.len() as u32..).zip(start.chain(machine.run(scene, leg)));
                keys.extend(ticks.map(|(tick, key)| Key {
                    at: scene.time_of(tick),
                    ..key
                }));
            }
            inputs.append(&mut trial.inputs);
        }
        inputs.push(Move::default());

        let (mut moves, mut velocity) = (Vec::new(), Vec3::ZERO);
        let seconds = scene.time_of(inputs.len() as u32 + scene.tick_at(AFTERMATH));
        for (tick, input) in (0..).zip(inputs) {
            if input != Move::new(0.0, std::mem::replace(&mut velocity, input.velocity)) {
                moves.push(Move {
                    at: scene.time_of(tick),
                    ..input
                });
            }
        }
        let keys = machines.iter().zip(runs).map(|(machine, mut keys)| {
            if keys.is_empty() {
                keys = machine.idle_keys(seconds);
            }
            (machine.index, keys)
        });
        Replay {
            moves,
            keys: keys.collect(),
            seconds,
        }
    }
}
