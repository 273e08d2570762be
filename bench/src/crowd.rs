//! Solid crowds: how their cost grows with their size and falls with threads, and their memory.

use anyhow::{Result, ensure};
use surefoot::{Character, Config};

use crate::levels::{Level, world_of};
use crate::table::{self, beside, count, figure, times};
use crate::timing::Fastest;
use crate::walkers::Walkers;
use crate::{Bench, heap, rollback};

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];
/// Square metres of ground for each character.
pub const ROOM: f32 = 10.0;
/// Ticks in which everybody lands and starts to run.
pub const WARM_UP: u32 = 30;
const ROUNDS: u32 = 5;
const ROUND_TICKS: u32 = 10;
const MEMORY_CHARACTERS: usize = 500;
const MEMORY_SECONDS: f64 = 20.0;

pub fn run(bench: &Bench) -> Result<()> {
    scaling()?;
    memory(bench)?;
    rollback::run()
}

fn scaling() -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let seconds = f64::from(WARM_UP + ROUNDS * ROUND_TICKS) / 60.0;
    let scenarios = SIZES.map(|size| Level::coarse(ROOM * size as f32)?.with_crowd(size, seconds));
    let scenarios = scenarios.into_iter().collect::<Result<Vec<_>>>()?;
    let mut crowds = Vec::new();
    for scenario in &scenarios {
        let world = world_of(&scenario.level.triangles)?;
        // Not a clone, whose caches would lie more tidily in memory than those that grew.
        let warm = || {
            let mut walkers = Walkers::new(scenario, Config::default().solid(true))?;
            walkers.run(&world, WARM_UP);
            anyhow::Ok(walkers)
        };
        crowds.push((warm()?, warm()?, [warm()?, warm()?], world));
    }
    let [mut on_one, mut on_two, mut apart] = [(); 3].map(|()| Fastest::default());
    for _ in 0..ROUNDS {
        for (index, (single, double, [first, second], world)) in crowds.iter_mut().enumerate() {
            let each = 1e9 / (SIZES[index] as f64 * f64::from(ROUND_TICKS));
            on_one.record(index, each * single.run(world, ROUND_TICKS));
            let both: f64 = pool.install(|| (0..ROUND_TICKS).map(|_| double.par_step(world)).sum());
            on_two.record(index, each * both);
            let run = |walkers: &mut Walkers| walkers.run(world, ROUND_TICKS);
            let (first, second) = pool.join(|| run(first), || run(second));
            apart.record(index, each * (first + second) / 4.0);
            ensure!(
                single.positions() == double.positions(),
                "two threads changed a result"
            );
        }
    }
    table::start(
        &format!(
            "Solid characters on coarse ground, one to {ROOM} m². Nanoseconds a step, \
             and in brackets the ratio to the smallest crowd."
        ),
        &[
            "characters",
            "one thread",
            "two threads",
            "gain",
            "gain of two separate crowds",
            "ms a tick on two",
        ],
    );
    for (index, size) in SIZES.into_iter().enumerate() {
        let (one, two) = (on_one.of(index), on_two.of(index));
        let tick = figure(two * size as f64 / 1e6);
        table::row(
            &count(size),
            [
                beside(one, on_one.of(0)),
                beside(two, on_two.of(0)),
                times(one / two),
                times(one / apart.of(index)),
                tick,
            ],
        );
    }
    Ok(())
}

fn memory(bench: &Bench) -> Result<()> {
    table::start(
        &format!(
            "Bytes a solid character after {MEMORY_SECONDS} s, with its cache and its share of the crowd."
        ),
        &["level", "mean", "most", "the crowd's share"],
    );
    let coarse = Level::coarse(ROOM * MEMORY_CHARACTERS as f32)?;
    for level in [&coarse].into_iter().chain(&bench.levels) {
        let scenario = level.with_crowd(MEMORY_CHARACTERS, MEMORY_SECONDS)?;
        let mut walkers = Walkers::new(&scenario, Config::default().solid(true))?;
        walkers.run(&world_of(&scenario.level.triangles)?, scenario.ticks());
        let share = heap::held_by(walkers.crowd) / MEMORY_CHARACTERS;
        let own = walkers.characters.iter().map(Character::memory_used);
        let (mean, most) = (
            own.clone().sum::<usize>() / MEMORY_CHARACTERS,
            own.fold(0, usize::max),
        );
        table::row(&level.name, [mean + share, most + share, share].map(count));
    }
    Ok(())
}
