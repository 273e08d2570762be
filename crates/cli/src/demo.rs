//! `surefoot demo`: a random crowd in the built-in level, or in a scenario's.

use std::path::PathBuf;
use std::process::ExitCode;

use surefoot::{Vec2, Vec3};
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::scenario::limits;
use surefoot_scene::{RandomCrowd, Runner, Scenario, ScenarioFile, Space, Stage, demo};

use crate::play::{Fault, Played, Threads, count, locate, play, refuse_to_overwrite};
use crate::plot::cannot_write;
use crate::{CHECK_FAILED, Outcome};

/// The most glitches that are spelled out.
const LISTED: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// Use this scenario's level and platforms, and the body of its first character
    scenario: Option<PathBuf>,
    /// How many characters run and jump at random
    #[arg(long, value_name = "N", default_value_t = 500)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::CHARACTERS)))]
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
    path: f64,
    climbed: f64,
    landings: u64,
    grounded: u64,
    at_walls: u64,
    riding: u64,
}

impl Tally {
    fn add<V: Space>(&mut self, runner: &Runner<V>) {
        let dt = runner.scenario().dt();
        for (index, report) in runner.reports().iter().enumerate() {
            self.path += f64::from(report.velocity.to_vec3().length() * dt);
            self.climbed += f64::from(report.climbed.max(0.0));
            self.landings += u64::from(report.landed.is_some());
            self.grounded += u64::from(runner.is_grounded(index));
            self.at_walls += u64::from(report.wall.is_some());
            self.riding += u64::from(report.carried != V::default());
        }
    }

    fn lines<V: Space>(&self, played: &Played<V>, unit: &str) -> Vec<String> {
        let share = |steps: u64| 100.0 * steps as f64 / played.steps() as f64;
        let [grounded, at_walls, riding] = [self.grounded, self.at_walls, self.riding].map(share);
        let (path, climbed, landings) = (
            self.path,
            self.climbed,
            count(self.landings as usize, "landing"),
        );
        vec![
            format!("Walked    {path:.0} {unit}, {climbed:.0} of them up steps, with {landings}"),
            format!(
                "Time      {grounded:.0}% on the ground, {at_walls:.0}% at a wall, {riding:.1}% carried"
            ),
        ]
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let file = arguments
        .scenario
        .as_ref()
        .map(ScenarioFile::load)
        .transpose()?;
    let outcome =
        populate(file.as_ref(), arguments).and_then(|scenario| match scenario.dimensions {
            2 => walk::<Vec2>(scenario, arguments),
            _ => walk::<Vec3>(scenario, arguments),
        });
    outcome.map_err(|fault| locate(fault, file.as_ref()))
}

fn populate(file: Option<&ScenarioFile>, arguments: &Arguments) -> Result<Scenario, Fault> {
    let mut scenario =
        file.map_or_else(|| demo::level(arguments.seed), |file| file.scenario.clone());
    let crowd = if file.is_some() {
        RandomCrowd::new
    } else {
        demo::crowd
    };
    let mut crowd = crowd(arguments.characters as usize, arguments.seed);
    crowd.body = scenario.characters.drain(..).next().unwrap_or_default();
    scenario.seconds = arguments.seconds.into();
    scenario.markers.clear();
    scenario.expectations.clear();
    crowd.add_to(&mut scenario)?;
    if file.is_some() {
        crowd.pen_in(&mut scenario)?;
    }
    if let Some(path) = &arguments.save {
        refuse_to_overwrite(path, scenario.files().chain(&arguments.scenario))?;
        let saved = scenario.save(path);
        saved.map_err(cannot_write(path))?;
    }
    Ok(scenario)
}

fn walk<V: Space>(scenario: Scenario, arguments: &Arguments) -> Result<ExitCode, Fault> {
    let (stage, threads) = (Stage::load(&scenario)?, &arguments.threads);
    let (place, unit) = match &arguments.scenario {
        Some(path) => (format!("in {}", path.display()), "units"),
        None => (
            "over stairs, ramps, rubble, hills and platforms".into(),
            "m",
        ),
    };
    let timed = play::<V>(scenario.clone(), stage.clone(), threads, |_| Ok(()))?;
    crate::print(&format!("A crowd runs and jumps at random {place}.\n"))?;
    crate::print(&format!(
        "Scene     {}\nSpeed     {}",
        timed.size(),
        timed.speed()
    ))?;

    // The referee is far slower than the walker and would push it out of the cache, so it gets a run of its own.
    let (mut tally, mut counter) = (Tally::default(), None::<GlitchCounter>);
    let judged = play::<V>(scenario, stage, threads, |runner| {
        tally.add(runner);
        match &mut counter {
            Some(counter) => counter.watch(runner),
            None => counter = Some(GlitchCounter::new(runner)),
        }
        Ok(())
    })?;
    let glitches = counter.as_ref().map_or(&[][..], GlitchCounter::glitches);
    let (first, second) = (timed.runner.hash(), judged.runner.hash());
    let mut lines = tally.lines(&judged, unit);
    lines.push(format!(
        "Glitches  {} in {} steps",
        glitches.len(),
        judged.steps()
    ));
    lines.extend(
        glitches
            .iter()
            .take(LISTED)
            .map(|glitch| format!("          {glitch}")),
    );
    lines.push(match first == second {
        true => format!("Hash      {first:016x}, in both runs"),
        false => format!("Hash      {first:016x}, but {second:016x} in the second run"),
    });
    crate::print(&lines.join("\n"))?;
    let sound = glitches.is_empty() && first == second;
    Ok(if sound {
        ExitCode::SUCCESS
    } else {
        CHECK_FAILED.into()
    })
}
