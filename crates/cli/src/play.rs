//! Playing a run to its end, timed and with a progress bar: what `run` and `demo` share.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use surefoot_scene::{Runner, Scenario, ScenarioFile, Space, Stage};

/// A run that is over sooner shows no bar.
pub const LONG_RUN: Duration = Duration::from_millis(500);
/// Far more than any machine has, and few enough to start.
const MOST_THREADS: i64 = 1024;

/// An error that can leave a thread pool.
pub type Fault = Box<dyn Error + Send + Sync>;

#[derive(clap::Args)]
pub struct Threads {
    /// Step the characters on this many threads, or with 0 on every core. No result depends on it
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=MOST_THREADS))]
    threads: u16,
}

impl Threads {
    pub fn pool(&self) -> rayon::ThreadPoolBuilder {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.into())
    }
}

/// A finished run.
pub struct Played<V: Space> {
    pub runner: Runner<V>,
    pub building: Duration,
    pub baking: Duration,
    pub stepping: Duration,
    pub threads: usize,
}

impl<V: Space> Played<V> {
    pub fn steps(&self) -> u64 {
        u64::from(self.runner.tick()) * self.runner.characters().len() as u64
    }

    /// How fast it went, in words.
    pub fn speed(&self) -> String {
        let (building, stepping) = (self.building.as_secs_f64(), self.stepping.as_secs_f64());
        let mut words = format!(
            "built in {:.1} ms, stepped in {:.1} ms",
            building * 1e3,
            stepping * 1e3
        );
        if self.steps() > 0 {
            let (each, threads) = (
                stepping * 1e9 / self.steps() as f64,
                count(self.threads, "thread"),
            );
            words += &format!(": {each:.0} ns a character step on {threads}");
        }
        if !self.runner.maps().is_empty() {
            words += &format!("; baked in {:.1} ms", self.baking.as_secs_f64() * 1e3);
        }
        words
    }

    /// How big it was, in words.
    pub fn size(&self) -> String {
        let (runner, face) = (&self.runner, ["segment", "triangle"][V::DIMENSIONS - 2]);
        format!(
            "{}, {} at {} Hz, {}",
            count(runner.characters().len(), "character"),
            count(runner.tick() as usize, "tick"),
            runner.scenario().rate,
            count(runner.stage().face_count(), face)
        )
    }
}

/// "1 tick", "2 ticks".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Makes a fault of the scenario show its line in the file, if there is one.
pub fn locate(fault: Fault, file: Option<&ScenarioFile>) -> Box<dyn Error> {
    match (fault.downcast_ref::<surefoot_scene::Error>(), file) {
        (Some(error), Some(file)) => file.locate(error.clone()).into(),
        _ => fault,
    }
}

pub fn refuse_to_overwrite<'a>(
    output: &Path,
    mut inputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<(), String> {
    let is_output = |target: PathBuf| {
        inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target))
    };
    match output.canonicalize().is_ok_and(is_output) {
        true => Err(format!(
            "will not overwrite {}, which this run reads",
            output.display()
        )),
        false => Ok(()),
    }
}

/// Plays the scenario. `watch` sees every tick from 0 on, outside the timing.
pub fn play<V: Space>(
    scenario: Scenario,
    stage: Stage,
    threads: &Threads,
    mut watch: impl FnMut(&Runner<V>) -> Result<(), Fault> + Send,
) -> Result<Played<V>, Fault> {
    let start = Instant::now();
    let mut runner = Runner::on_stage(scenario, stage)?;
    let building = start.elapsed();
    let ([baking, stepping], threads) = if threads.threads == 1 {
        (step_to_end(&mut runner, &mut watch)?, 1)
    } else {
        let pool = threads.pool().build()?;
        runner.set_parallel(true);
        (
            pool.install(|| step_to_end(&mut runner, &mut watch))?,
            pool.current_num_threads(),
        )
    };
    Ok(Played {
        runner,
        building,
        baking,
        stepping,
        threads,
    })
}

/// Gives the times for baking and for stepping.
fn step_to_end<V: Space>(
    runner: &mut Runner<V>,
    watch: &mut impl FnMut(&Runner<V>) -> Result<(), Fault>,
) -> Result<[Duration; 2], Fault> {
    let start = Instant::now();
    runner.bake()?;
    let baking = start.elapsed();
    // It draws only on a terminal, only once it is told a position, and clears itself when dropped.
    let style = ProgressStyle::with_template("{wide_bar} tick {pos} of {len}, {eta} left")?;
    let bar = ProgressBar::new(runner.scenario().ticks().into()).with_style(style);
    let (start, mut stepping) = (Instant::now(), Duration::ZERO);
    watch(runner)?;
    while !runner.is_finished() {
        stepping += runner.step_timed()?;
        watch(runner)?;
        if start.elapsed() > LONG_RUN {
            bar.set_position(runner.tick().into());
        }
    }
    Ok([baking, stepping])
}
