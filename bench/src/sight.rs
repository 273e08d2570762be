//! Many viewers among many targets, all on the move.

use anyhow::Result;
use fastrand::Rng;
use surefoot::sight::{Senses, Target, Viewer};
use surefoot::{Config, Eye, Quat, Sight, Vec3, World};
use surefoot_scene::Runner;

use crate::crowd::WARM_UP;
use crate::levels::{Level, world_of};
use crate::table::{self, beside, count, figure};
use crate::timing::{Fastest, timed};
use crate::{Bench, SEED, walkers::Walkers};

/// Viewers, and as many targets.
const SIZES: [usize; 2] = [1_000, 10_000];
/// Square metres for a viewer and a target.
const ROOM: f32 = 40.0;
const EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);
const BODY: [Vec3; 3] = [Vec3::new(0.0, 0.3, 0.0), Vec3::new(0.0, 1.0, 0.0), EYE];
const ROUNDS: usize = 5;
const ROUND_TICKS: usize = 10;
const SECONDS: f64 = 2.0;
const DT: f32 = 1.0 / 60.0;

pub fn run(_: &Bench) -> Result<()> {
    senses()?;
    trace()
}

fn senses() -> Result<()> {
    let scenarios =
        SIZES.map(|size| Level::coarse(ROOM * size as f32)?.with_crowd(2 * size, SECONDS));
    let scenarios = scenarios.into_iter().collect::<Result<Vec<_>>>()?;
    let mut games = Vec::new();
    for scenario in &scenarios {
        let (world, mut random) = (world_of(&scenario.level.triangles)?, Rng::with_seed(SEED));
        let mut walkers = Walkers::new(scenario, Config::default())?;
        walkers.run(&world, WARM_UP);
        let facing = |_| Quat::from_axis_angle(Vec3::Y, 360.0 * random.f32()) * Vec3::X;
        let facings = (0..scenario.characters.len() / 2).map(facing).collect();
        games.push(Game {
            world,
            walkers,
            facings,
            senses: Senses::new(),
        });
    }
    let mut best = Fastest::default();
    for _ in 0..ROUNDS {
        for (index, game) in games.iter_mut().enumerate() {
            let seconds: Result<f64> = (0..ROUND_TICKS).map(|_| game.tick()).sum();
            best.record(index, seconds? * 1e3 / ROUND_TICKS as f64);
        }
    }
    table::start(
        &format!(
            "One `Senses::update` on coarse ground, with a viewer and a target to {ROOM} m², the default sight, \
             three points a target and no budget. In brackets, the ratio to the smaller."
        ),
        &[
            "viewers, and as many targets",
            "ms a tick",
            "lines a tick",
            "ns a line",
        ],
    );
    for (index, game) in games.iter().enumerate() {
        let (time, lines) = (best.of(index), game.senses.lines_tested());
        table::row(
            &count(SIZES[index]),
            [
                beside(time, best.of(0)),
                count(lines),
                figure(time * 1e6 / lines as f64),
            ],
        );
    }
    Ok(())
}

/// What `surefoot run --trace` does at each tick, but for writing it down.
fn trace() -> Result<()> {
    let mut runners = Vec::new();
    for size in SIZES {
        let mut scenario = Level::coarse(ROOM * size as f32)?.with_crowd(size, SECONDS)?;
        for actor in &mut scenario.characters {
            actor.sight = Some(Default::default());
        }
        let mut runner = Runner::<Vec3>::new(scenario)?;
        (0..WARM_UP).try_for_each(|_| runner.step())?;
        runners.push(runner);
    }
    let (mut best, mut seen) = (Fastest::default(), [0; SIZES.len()]);
    for _ in 0..ROUNDS {
        for (index, runner) in runners.iter_mut().enumerate() {
            let (seconds, sightings) = timed(|| {
                let sightings = |runner: &Runner| {
                    (0..SIZES[index])
                        .flat_map(|viewer| runner.seen_by(viewer))
                        .count()
                };
                runner.step().map(|()| sightings(runner))
            });
            seen[index] = sightings?;
            best.record(index, seconds * 1e3);
        }
    }
    table::start(
        &format!(
            "A scenario's step and whom each character sees, as `surefoot run --trace` asks, with a character to {ROOM} m²."
        ),
        &[
            "characters, all with sight",
            "ms a tick",
            "sightings a tick",
        ],
    );
    for (index, size) in SIZES.into_iter().enumerate() {
        table::row(
            &count(size),
            [beside(best.of(index), best.of(0)), count(seen[index])],
        );
    }
    Ok(())
}

/// The first half of the walkers watch the second.
struct Game<'a> {
    world: World,
    walkers: Walkers<'a>,
    facings: Vec<Vec3>,
    senses: Senses,
}

impl Game<'_> {
    /// Gives the seconds that sight took.
    fn tick(&mut self) -> Result<f64> {
        self.walkers.step(&self.world);
        let (sight, half) = (Sight::default(), self.facings.len());
        let bodies = (0..).zip(
            self.walkers
                .characters
                .iter()
                .map(|character| character.position()),
        );
        let viewer = |((id, feet), &facing): ((u64, Vec3), &Vec3)| {
            Viewer::new(id, &sight, Eye::new(feet + EYE, facing))
        };
        let viewers: Vec<Viewer> = bodies.clone().zip(&self.facings).map(viewer).collect();
        let targets: Vec<Target> = bodies
            .skip(half)
            .map(|(id, feet)| Target::new(id, feet).points(&BODY))
            .collect();
        let (seconds, events) = timed(|| self.senses.update(&self.world, &viewers, &targets, DT));
        events?;
        Ok(seconds)
    }
}
