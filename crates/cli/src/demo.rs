//! `surefoot demo`: a random crowd in the built-in level.

use std::path::PathBuf;
use std::process::ExitCode;

use surefoot::Vec3;
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{RandomCrowd, Runner, Stage, demo};

use crate::play::{Fault, Threads, count, play};
use crate::{CHECK_FAILED, Outcome};

/// The most glitches that are spelled out.
const LISTED: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many characters run and jump at random
    #[arg(long, value_name = "N", default_value_t = 500)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    characters: u32,
    /// For how long, in seconds of game time
    #[arg(long, value_name = "S", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=600))]
    seconds: u16,
    /// Decides the hills, the rubble and the crowd
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also write the level and the crowd as a scenario, for `surefoot run`
    #[arg(long, value_name = "OUT.toml")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

/// What the crowd did.
#[derive(Default)]
struct Tally {
    metres: f64,
    climbed: f64,
    landings: u64,
    grounded: u64,
    at_walls: u64,
    riding: u64,
}

impl Tally {
    fn add(&mut self, runner: &Runner) {
        let dt = runner.scenario().dt();
        for report in runner.reports() {
            self.metres += f64::from(report.velocity.length() * dt);
            self.climbed += f64::from(report.climbed.max(0.0));
            self.landings += u64::from(report.landed.is_some());
            self.grounded += u64::from(report.ground.is_grounded());
            self.at_walls += u64::from(report.wall.is_some());
            self.riding += u64::from(report.carried != Vec3::ZERO);
        }
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    walk_crowd(arguments).map_err(|fault| fault as _)
}

fn walk_crowd(arguments: &Arguments) -> Result<ExitCode, Fault> {
    let mut scenario = demo::level(arguments.seed);
    scenario.seconds = arguments.seconds.into();
    RandomCrowd::new(arguments.characters as usize, arguments.seed).add_to(&mut scenario)?;
    if let Some(path) = &arguments.save {
        scenario
            .save(path)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    let stage = Stage::load(&scenario)?;

    // The referee is far slower than the walker and would push it out of the cache, so it gets a run of its own.
    let timed = play::<Vec3>(scenario.clone(), stage.clone(), &arguments.threads, |_| {
        Ok(())
    })?;
    crate::print(&format!(
        "A crowd runs and jumps at random over stairs, ramps, rubble, hills and platforms.\n\n\
         Scene     {}\nSpeed     {}",
        timed.size(),
        timed.speed()
    ))?;

    let (mut tally, mut counter) = (
        Tally::default(),
        GlitchCounter::new(&Runner::<Vec3>::on_stage(scenario.clone(), stage.clone())?),
    );
    let judged = play(scenario, stage, &arguments.threads, |runner| {
        if runner.tick() > 0 {
            tally.add(runner);
            counter.watch(runner);
        }
        Ok(())
    })?;
    let share = |steps: u64| 100.0 * steps as f64 / judged.steps() as f64;
    let (glitches, hashes) = (
        counter.glitches(),
        [timed.runner.hash(), judged.runner.hash()],
    );
    let mut lines = vec![
        format!(
            "Walked    {:.1} km, {:.0} m of it up steps, with {}",
            tally.metres / 1000.0,
            tally.climbed,
            count(tally.landings as usize, "landing")
        ),
        format!(
            "Time      {:.0}% on the ground, {:.0}% against a wall, {:.1}% carried by a platform",
            share(tally.grounded),
            share(tally.at_walls),
            share(tally.riding)
        ),
        format!(
            "Glitches  {} in {} steps, each checked against the level in f64",
            glitches.len(),
            judged.steps()
        ),
    ];
    lines.extend(
        glitches
            .iter()
            .take(LISTED)
            .map(|glitch| format!("          {glitch}")),
    );
    lines.push(match hashes {
        [first, second] if first == second => format!("Hash      {first:016x} in both runs"),
        [first, second] => format!("Hash      {first:016x}, but {second:016x} in the second run"),
    });
    crate::print(&lines.join("\n"))?;
    let sound = glitches.is_empty() && hashes[0] == hashes[1];
    Ok(if sound {
        ExitCode::SUCCESS
    } else {
        CHECK_FAILED.into()
    })
}
