//! Lets crowds of many builds run wild at many tick rates, and counts their glitches.
//!
//!     cargo run --release -p surefoot-testing --example soak -- FIRST_SEED LAST_SEED [LEVEL...]
//!
//! Without a level it uses a new junkyard for each seed. Each level is run `still`, and `sailing` as one
//! platform at a steady velocity; a junkyard also with `machines` in it. `SOAK_SETTING` and `SOAK_BUILD`
//! choose one setting and one build by name. The first glitch of each run is saved in the temporary
//! folder, as a scenario of that one character.

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use surefoot::Vec3;
use surefoot_scene::referee::{GlitchCounter, GlitchKind};
use surefoot_scene::{RandomCrowd, Runner, Scenario};

/// A name, the size against a person's, the slope limit, the step against that size, and the tick rate.
const BUILDS: [(&str, f32, f32, f32, f64); 9] = [
    ("person", 1.0, 45.0, 0.35, 60.0),
    ("slow-ticks", 1.0, 45.0, 0.35, 20.0),
    ("fast-ticks", 1.0, 45.0, 0.35, 240.0),
    ("small", 0.25, 45.0, 0.35, 60.0),
    ("giant", 2.5, 45.0, 0.35, 60.0),
    ("climber", 1.0, 65.0, 0.6, 60.0),
    ("timid", 1.0, 25.0, 0.15, 60.0),
    ("no-steps", 1.0, 45.0, 0.0, 144.0),
    ("ten-hertz", 1.0, 45.0, 0.35, 10.0),
];
const SETTINGS: [&str; 3] = ["still", "machines", "sailing"];
/// Metres a second. The seed and the build pick one.
const VOYAGES: [[f32; 3]; 8] = [
    [0.4, 0.0, -0.3],
    [3.0, 0.0, 4.0],
    [-32.0, 0.0, 24.0],
    [0.0, 3.0, 0.0],
    [0.0, 25.0, 0.0],
    [0.0, -4.0, 0.0],
    [0.0, -25.0, 0.0],
    [12.0, -7.0, -15.0],
];
/// Seconds by which the largest body has landed, and none has set off.
const LANDED: f64 = 0.2;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, last, files @ ..] = &arguments[..] else {
        return Err("usage: soak FIRST_SEED LAST_SEED [LEVEL...]".into());
    };
    let builds = chosen("SOAK_BUILD", &BUILDS.map(|build| build.0))?;
    let settings = chosen("SOAK_SETTING", &SETTINGS)?;
    let mut tallies = BTreeMap::<_, Tally>::new();
    for seed in first.parse()?..=last.parse()? {
        for setting in settings.iter().map(|&index| SETTINGS[index]) {
            for (number, level) in levels(files, setting, seed).iter().enumerate() {
                for &build in &builds {
                    let mut scenario = peopled(level.clone(), build, seed)?;
                    if setting == "sailing" {
                        let voyage = (seed as usize).wrapping_add(build) % VOYAGES.len();
                        scenario.set_sail(VOYAGES[voyage].into(), LANDED);
                    }
                    let name = format!("{setting}{number}-{}-{seed}", BUILDS[build].0);
                    soak(scenario, &name, tallies.entry(setting).or_default())?;
                }
            }
        }
    }
    if tallies.is_empty() {
        return Err(
            "nothing was run: the seeds are out of order, or a level was given with `machines`"
                .into(),
        );
    }
    let (mut steps, mut glitches) = (0, 0);
    for (setting, tally) in &tallies {
        println!("{setting}: {:?} in {} steps", tally.kinds, tally.steps);
        steps += tally.steps;
        glitches += tally.kinds.values().sum::<usize>();
    }
    println!("{glitches} glitches in {steps} steps");
    Ok(ExitCode::from(u8::from(glitches > 0)))
}

#[derive(Default)]
struct Tally {
    steps: u64,
    kinds: BTreeMap<GlitchKind, usize>,
}

/// The index of the name that an environment variable gives; without one, all.
fn chosen(variable: &str, names: &[&str]) -> Result<Vec<usize>, String> {
    let Ok(name) = std::env::var(variable) else {
        return Ok((0..names.len()).collect());
    };
    let index = names.iter().position(|&known| known == name);
    let unknown = || format!("{variable} must be one of {}", names.join(", "));
    Ok(vec![index.ok_or_else(unknown)?])
}

fn levels(files: &[String], setting: &str, seed: u64) -> Vec<Scenario> {
    let from_file = |file: &String| {
        let mut scenario = Scenario::default();
        scenario.level.file = Some(file.into());
        scenario
    };
    match (files, setting) {
        ([], "machines") => vec![surefoot_testing::junkyard_with_machines(seed)],
        ([], _) => vec![surefoot_testing::junkyard(seed)],
        (_, "machines") => Vec::new(),
        _ => files.iter().map(from_file).collect(),
    }
}

fn peopled(mut scenario: Scenario, build: usize, seed: u64) -> Result<Scenario, Box<dyn Error>> {
    let (_, size, max_slope, step, rate) = BUILDS[build];
    let mut crowd = RandomCrowd::new(40, seed);
    let body = &mut crowd.body;
    (body.radius, body.height) = (0.4 * size, 1.8 * size);
    (body.max_slope, body.step_height, scenario.rate) = (max_slope, step * size, rate);
    crowd.add_to(&mut scenario)?;
    crowd.pen_in(&mut scenario)?;
    Ok(scenario)
}

fn soak(mut scenario: Scenario, name: &str, tally: &mut Tally) -> Result<(), Box<dyn Error>> {
    let mut runner = Runner::<Vec3>::new(scenario.clone())?;
    let mut counter = GlitchCounter::new(&runner);
    while !runner.is_finished() {
        runner.step()?;
        tally.steps += runner.characters().len() as u64;
        let known = counter.glitches().len();
        counter.watch(&runner);
        for glitch in &counter.glitches()[known..] {
            *tally.kinds.entry(glitch.kind).or_default() += 1;
            let character = &runner.characters()[glitch.character];
            let touches = character.bumps().map(|bump| {
                let point = bump.contact.point - character.position();
                format!(
                    "{:.3?} facing {:.2?}",
                    point.to_array(),
                    bump.contact.normal.to_array()
                )
            });
            let touches: Vec<_> = touches.collect();
            println!("{name}: {glitch}, touching {}", touches.join(" and "));
        }
    }
    if let Some(first) = counter.glitches().first() {
        scenario.characters = vec![scenario.characters.swap_remove(first.character)];
        scenario.seconds = f64::from(first.tick) / scenario.rate;
        let path = std::env::temp_dir().join(format!("{name}.toml"));
        std::fs::write(&path, scenario.to_toml())?;
        println!("saved {}", path.display());
    }
    Ok(())
}
