//! A game that goes back and plays its last ticks again, at every frame.

use anyhow::{Result, ensure};
use surefoot::{Character, Config};

use crate::levels::{Level, world_of};
use crate::table::{self, figure, times};
use crate::timing::{Fastest, timed};
use crate::walkers::Walkers;

const CHARACTERS: usize = 64;
const DEPTH: usize = 8;
const SECONDS: f64 = 10.0;
const ROUNDS: usize = 5;

pub fn run() -> Result<()> {
    let scenario = Level::demo().with_crowd(CHARACTERS, SECONDS)?;
    let world = world_of(&scenario.level.triangles)?;
    let (mut plain_ticks, mut rollbacks) = (Fastest::default(), Fastest::default());
    for _ in 0..ROUNDS {
        let mut plain = Walkers::new(&scenario, Config::default().solid(true))?;
        let mut rolled = plain.clone();
        // The states before each of the last ticks, in a ring.
        let mut saved = vec![Vec::new(); DEPTH];
        let save_and_step = |walkers: &mut Walkers, saved: &mut [Vec<_>]| {
            let states = &mut saved[walkers.tick as usize % DEPTH];
            states.clear();
            let (saving, ()) =
                timed(|| states.extend(walkers.characters.iter().map(Character::state)));
            saving + walkers.step(&world)
        };
        plain.run(&world, DEPTH as u32);
        for _ in 0..DEPTH {
            save_and_step(&mut rolled, &mut saved);
        }
        for frame in 0..scenario.ticks() as usize - DEPTH {
            plain_ticks.record(frame, plain.step(&world));
            save_and_step(&mut rolled, &mut saved);
            rolled.tick -= DEPTH as u32;
            let pairs = rolled
                .characters
                .iter_mut()
                .zip(&saved[rolled.tick as usize % DEPTH]);
            let (restoring, ()) =
                timed(|| pairs.for_each(|(character, &state)| character.restore(state)));
            let replaying: f64 = (0..DEPTH)
                .map(|_| save_and_step(&mut rolled, &mut saved))
                .sum();
            rollbacks.record(frame, restoring + replaying);
        }
        ensure!(
            plain.positions() == rolled.positions(),
            "rolling back changed a result"
        );
    }
    table::start(
        &format!(
            "Rolling {CHARACTERS} solid characters back by {DEPTH} ticks in the demo level: \
             restoring them, then saving and stepping each tick again."
        ),
        &[
            "rollback",
            "µs",
            "share of a 60 Hz frame",
            "against as many plain ticks",
        ],
    );
    for (label, seconds) in [
        ("mean", rollbacks.mean()),
        ("slowest", rollbacks.slowest_from(0)),
    ] {
        let share = format!("{:.1}%", 100.0 * seconds * scenario.rate);
        let ratio = seconds / (DEPTH as f64 * plain_ticks.mean());
        table::row(label, [figure(seconds * 1e6), share, times(ratio)]);
    }
    Ok(())
}
