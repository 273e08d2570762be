//! What moving parts cost: first the characters that never touch them, and then those aboard.

use anyhow::{Result, ensure};
use fastrand::Rng;
use surefoot::{Config, Mesh, Part, Pose, Quat, Vec3};
use surefoot_scene::Scenario;

use crate::crowd::ROOM;
use crate::levels::{Level, world_of};
use crate::table::{self, beside, count, figure};
use crate::timing::{Fastest, timed};
use crate::walkers::Walkers;
use crate::{Bench, SEED, aboard};

const CHARACTERS: usize = 1_000;
const PLATFORMS: usize = 500;
const SECONDS: f64 = 4.0;
const ROUNDS: usize = 5;
/// The radius of a platform's round, in metres.
const ORBIT: f32 = 3.0;

/// A name, the heights of the platforms' two halves in metres, and whether they move. The ground is
/// within 1.6 m of 0 and the roofs 2.5 m over that, so that the last ones nearly meet feet and heads.
const LAYOUTS: [(&str, [f32; 2], bool); 4] = [
    ("10 m overhead", [10.0, 10.0], true),
    ("half of them 5 m below", [-5.0, 10.0], true),
    ("2.5 m below and 7.5 m above", [-2.5, 7.5], true),
    ("the same at rest, against fixed ones", [-2.5, 7.5], false),
];

pub fn run(bench: &Bench) -> Result<()> {
    untouched()?;
    aboard::run(bench)
}

fn untouched() -> Result<()> {
    let area = ROOM * CHARACTERS as f32;
    let scenario = on_the_ground(Level::coarse(area)?.with_crowd(2 * CHARACTERS, SECONDS)?)?;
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
    for (label, heights, move_about) in LAYOUTS {
        let mut random = Rng::with_seed(SEED);
        let centre = |k: usize| {
            let mut anywhere = || random.f32() * area.sqrt();
            Vec3::new(anywhere(), heights[k % 2], anywhere())
        };
        let centres: Vec<Vec3> = (0..PLATFORMS).map(centre).collect();
        let [mut without, mut with, mut moving] = [(); 3].map(|()| Fastest::default());
        for _ in 0..ROUNDS {
            let [mut busy, mut bare] = [bare.clone(), bare.clone()];
            for &centre in centres.iter().filter(|_| !move_about) {
                bare.add(Part::new(slab.clone()).at(centre))?;
            }
            let parts = centres
                .iter()
                .map(|&centre| busy.add(Part::new(slab.clone()).at(centre).moving()));
            let parts = parts.collect::<Result<Vec<_>, _>>()?;
            let mut alone = Walkers::new(&scenario, Config::default())?;
            let mut beneath = alone.clone();
            for tick in 0..scenario.ticks() as usize {
                let turn = Quat::from_axis_angle(Vec3::Y, tick as f32);
                let pose = |centre: Vec3| match move_about {
                    true => Pose::new(centre + turn * (Vec3::X * ORBIT), turn),
                    false => Pose::at(centre),
                };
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
            ensure!(
                alone.positions() == beneath.positions(),
                "a platform changed a position"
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

/// Keeps enough of those who never fall off the edge, and so never come under the ground.
fn on_the_ground(mut scenario: Scenario) -> Result<Scenario> {
    let world = world_of(&scenario.level.triangles)?;
    let mut walkers = Walkers::new(&scenario, Config::default())?;
    walkers.run(&world, scenario.ticks());
    let mut ends = walkers.positions().into_iter();
    let stays = |[_, height, _]: [f64; 3]| height > -1.7;
    scenario
        .characters
        .retain(|_| ends.next().is_some_and(stays));
    scenario.characters.truncate(CHARACTERS);
    Ok(scenario)
}
