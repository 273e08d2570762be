//! What it costs to walk a level that is one moving part.

use anyhow::Result;
use surefoot::{Config, Part, Pose, Quat, Vec3, World};

use crate::crowd::WARM_UP;
use crate::levels::{mesh_of, world_of};
use crate::table::{self, beside, figure};
use crate::timing::Fastest;
use crate::{Bench, walkers::Walkers};

const CHARACTERS: usize = 200;
const SECONDS: f64 = 5.0;
const ROUNDS: usize = 3;
/// Metres a second.
const VELOCITY: Vec3 = Vec3::new(7.0, 0.0, 3.0);

/// The level's pose, so many seconds after it set off.
type Course = fn(f32) -> Pose;

const COURSES: [(&str, Course); 4] = [
    ("at rest", |_| Pose::default()),
    ("sailing", |time| Pose::at(VELOCITY * time)),
    ("turning too", |time| {
        Pose::new(VELOCITY * time, Quat::from_axis_angle(Vec3::Y, 2.0 * time))
    }),
    ("rolling too", |time| {
        let roll = Quat::from_axis_angle(Vec3::X, 3.0 * time.sin());
        Pose::new(VELOCITY * time, roll)
    }),
];

pub fn run(bench: &Bench) -> Result<()> {
    table::start(
        &format!(
            "Nanoseconds a step for {CHARACTERS} characters aboard a level that is one moving part, \
             and in brackets the ratio to the fixed level."
        ),
        &[&["level", "fixed"], &COURSES.map(|course| course.0)[..]].concat(),
    );
    for level in &bench.levels {
        let scenario = level.with_crowd(CHARACTERS, SECONDS)?;
        let (fixed, mut adrift) = (world_of(&scenario.level.triangles)?, World::new());
        let ship = adrift.add(Part::new(mesh_of(&scenario.level.triangles)?).moving())?;
        let (mut still, mut aboard) = (Fastest::default(), COURSES.map(|_| Fastest::default()));
        for _ in 0..ROUNDS {
            let start = Walkers::new(&scenario, Config::default())?;
            let mut walkers = start.clone();
            (0..scenario.ticks())
                .for_each(|tick| still.record(tick as usize, walkers.step(&fixed)));
            for ((_, course), fastest) in COURSES.iter().zip(&mut aboard) {
                let (mut world, mut walkers) = (adrift.clone(), start.clone());
                for tick in 0..scenario.ticks() {
                    let time = tick.saturating_sub(WARM_UP) as f32 * scenario.dt();
                    world.move_part(ship, course(time))?;
                    fastest.record(tick as usize, walkers.step(&world));
                }
            }
        }
        let each = |ticks: &Fastest| ticks.mean() * 1e9 / CHARACTERS as f64;
        let aboard = aboard.iter().map(|ticks| beside(each(ticks), each(&still)));
        table::row(
            &level.name,
            [figure(each(&still))].into_iter().chain(aboard),
        );
    }
    Ok(())
}
