//! What moving platforms cost the characters that never touch them.

use anyhow::{Result, ensure};
use fastrand::Rng;
use surefoot::{Config, Mesh, Part, Pose, Quat, Vec3};

use crate::SEED;
use crate::crowd::ROOM;
use crate::levels::{Level, world_of};
use crate::table::{self, beside, count, figure};
use crate::timing::{Fastest, timed};
use crate::walkers::Walkers;

const CHARACTERS: usize = 1_000;
const PLATFORMS: usize = 500;
const SECONDS: f64 = 4.0;
const ROUNDS: usize = 5;
/// In metres: out of reach of a jump from the highest roof.
const OVERHEAD: f32 = 10.0;
/// The radius of a platform's round, in metres.
const ORBIT: f32 = 3.0;

pub fn run() -> Result<()> {
    let area = ROOM * CHARACTERS as f32;
    let scenario = Level::coarse(area)?.with_crowd(CHARACTERS, SECONDS)?;
    let (bare, slab) = (
        world_of(&scenario.level.triangles)?,
        Mesh::cuboid([3.0, 0.3, 3.0])?,
    );
    table::start(
        &format!(
            "{} characters, with and without {PLATFORMS} moving platforms that they never touch. \
             Nanoseconds a step, and in brackets the ratio.",
            count(CHARACTERS)
        ),
        &["platforms", "without", "with", "ns to move a platform"],
    );
    for (label, among) in [("overhead", false), ("above and below the ground", true)] {
        let mut random = Rng::with_seed(SEED);
        let centre = |k: usize| {
            let height = if among && k.is_multiple_of(2) {
                -OVERHEAD / 2.0
            } else {
                OVERHEAD
            };
            Vec3::new(
                random.f32() * area.sqrt(),
                height,
                random.f32() * area.sqrt(),
            )
        };
        let centres: Vec<Vec3> = (0..PLATFORMS).map(centre).collect();
        let [mut without, mut with, mut moving] = [(); 3].map(|()| Fastest::default());
        for _ in 0..ROUNDS {
            let mut busy = bare.clone();
            let parts = centres
                .iter()
                .map(|&centre| busy.add(Part::new(slab.clone()).at(centre).moving()));
            let parts = parts.collect::<Result<Vec<_>, _>>()?;
            let mut alone = Walkers::new(&scenario, Config::default())?;
            let mut beneath = alone.clone();
            for tick in 0..scenario.ticks() as usize {
                let turn = Quat::from_axis_angle(Vec3::Y, tick as f32);
                let pose = |centre: Vec3| Pose::new(centre + turn * (Vec3::X * ORBIT), turn);
                let mut moves = parts.iter().zip(&centres);
                let (seconds, moved) = timed(|| {
                    moves.try_for_each(|(&part, &centre)| busy.move_part(part, pose(centre)))
                });
                moved?;
                moving.record(tick, seconds);
                with.record(tick, beneath.step(&busy));
                without.record(tick, alone.step(&bare));
                let bumps = beneath
                    .characters
                    .iter()
                    .flat_map(|character| character.bumps());
                ensure!(
                    bumps
                        .filter_map(|bump| bump.contact.part)
                        .all(|part| !parts.contains(&part)),
                    "a platform touched a character"
                );
            }
            // One that passes close by changes how a step is worked out, and so its last bits.
            ensure!(
                among || alone.positions() == beneath.positions(),
                "a far platform changed a position"
            );
        }
        let [without, with] = [without, with].map(|ticks| ticks.mean() * 1e9 / CHARACTERS as f64);
        let each_move = moving.mean() * 1e9 / PLATFORMS as f64;
        table::row(
            label,
            [figure(without), beside(with, without), figure(each_move)],
        );
    }
    Ok(())
}
