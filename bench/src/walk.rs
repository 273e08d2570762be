//! A random crowd against Jolt and Rapier.

use anyhow::Result;
use surefoot::Config;

use crate::levels::world_of;
use crate::race::{self, Rival};
use crate::table::{self, beside, count, figure};
use crate::{Bench, walkers::Walkers};

const CHARACTERS: usize = 200;
const SECONDS: f64 = 5.0;
/// Each with its rounds. Rapier's are so long that a third would take a quarter of the whole run.
const RIVALS: [(&str, usize, &[&str]); 3] = [
    (
        "Jolt, lean",
        race::ROUNDS,
        &["jolt", "--lean", "run", "walk.toml"],
    ),
    ("Jolt, careful", race::ROUNDS, &["jolt", "run", "walk.toml"]),
    ("Rapier, lean", 2, &["rapier", "--lean", "run", "walk.toml"]),
];

pub fn run(bench: &Bench) -> Result<()> {
    let names = RIVALS.map(|(name, ..)| name);
    let rivals = RIVALS.map(|(_, rounds, command)| Rival {
        rounds,
        command: command.into(),
        variables: Vec::new(),
    });
    table::start(
        &format!(
            "Nanoseconds a step for {CHARACTERS} characters over {SECONDS} s, and in brackets the ratio to surefoot."
        ),
        &[&["level", "triangles", "surefoot"], &names[..]].concat(),
    );
    let (mut races, mut ratios) = (Vec::new(), Vec::new());
    for level in &bench.levels {
        let scenario = level.with_crowd(CHARACTERS, SECONDS)?;
        let faces = &scenario.level.triangles;
        bench.peers.write_scenario("walk", &scenario, faces)?;
        let (world, walkers) = (
            world_of(faces)?,
            Walkers::new(&scenario, Config::default())?,
        );
        let race = race::run(&bench.peers, &scenario, (&world, &walkers), &rivals)?;
        let (ours, theirs) = (
            race.ours.nanoseconds,
            race.rivals.iter().map(|rival| rival.nanoseconds),
        );
        let cells = [count(level.faces.len()), figure(ours)].into_iter();
        table::row(
            &level.name,
            cells.chain(theirs.clone().map(|time| beside(time, ours))),
        );
        ratios.push(theirs.map(|time| time / ours).collect());
        races.push(race);
    }
    if races.len() > 1 {
        let blank = [String::new(), String::new()].into_iter();
        table::row("geometric mean", blank.chain(table::means(&ratios)));
    }

    table::start(
        "Microseconds for a tick of surefoot's whole crowd. The first fills every cache.",
        &["level", "mean", "first", "slowest later"],
    );
    for (level, race) in bench.levels.iter().zip(&races) {
        let ticks = &race.our_ticks;
        let times = [ticks.mean(), ticks.of(0), ticks.slowest_from(1)];
        table::row(&level.name, times.map(|seconds| figure(seconds * 1e6)));
    }

    let labels = bench.levels.iter().map(|level| level.name.as_str());
    race::compare_conduct(
        &[&["level", "surefoot"], &names[..]].concat(),
        labels.zip(races),
    );
    Ok(())
}
