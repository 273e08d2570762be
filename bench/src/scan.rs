//! A scanned floor, with triangles far smaller than a foot, against Jolt.

use anyhow::Result;
use fastrand::Rng;
use surefoot::{Config, Vec3};

use crate::levels::{Level, hills, world_of};
use crate::race::{self, Rival};
use crate::table::{self, beside, count, figure};
use crate::{Bench, SEED, walkers::Walkers};

/// The side of a cell in metres, and the cells along a side of the floor.
const CELL: f32 = 0.01;
const CELLS: usize = 600;
/// Each vertex is off the smooth ground by up to half of this, in metres.
const NOISE: f32 = 0.001;
const CHARACTERS: usize = 10;
const SECONDS: f64 = 2.0;

pub fn run(bench: &Bench) -> Result<()> {
    let roughen = |corner: Vec3| {
        let place = u64::from(corner.x.to_bits()) << 32 | u64::from(corner.z.to_bits());
        corner + Vec3::Y * (NOISE * (Rng::with_seed(SEED ^ place).fork().f32() - 0.5))
    };
    let faces = hills([0, 0], CELLS, CELL).into_iter();
    let level = Level {
        name: "scan".into(),
        faces: faces.map(|face| face.map(roughen)).collect(),
    };
    let scenario = level.with_crowd(CHARACTERS, SECONDS)?;
    let faces = &scenario.level.triangles;
    bench.peers.write_scenario("scan", &scenario, faces)?;
    let jolt = Rival {
        rounds: 2,
        command: vec!["jolt", "--lean", "run", "scan.toml"],
        variables: Vec::new(),
    };
    let walkers = Walkers::new(&scenario, Config::default())?;
    let race = race::run(
        &bench.peers,
        &scenario,
        (&world_of(faces)?, &walkers),
        &[jolt],
    )?;
    let columns = ["triangles", "surefoot", "Jolt, lean"];
    table::start(
        &format!(
            "Microseconds a step for {CHARACTERS} characters over {SECONDS} s on cells of 1 cm, \
             and in brackets the ratio to surefoot."
        ),
        &columns,
    );
    let [ours, theirs] = [&race.ours, &race.rivals[0]].map(|finish| finish.nanoseconds / 1e3);
    let label = count(level.faces.len());
    table::row(&label, [figure(ours), beside(theirs, ours)]);
    race::compare_conduct(&columns, [(label.as_str(), race)]);
    Ok(())
}
