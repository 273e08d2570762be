//! Lets crowds of many builds run wild at many tick rates, and counts their glitches.
//!
//!     cargo run --release -p surefoot-scene --example soak -- FIRST_SEED LAST_SEED [LEVEL...]
//!
//! Without a level it uses a new junkyard for each seed. The first glitch of each run is saved
//! in the temporary folder, as a scenario of that one character.

use std::error::Error;
use std::process::ExitCode;

use surefoot::Vec3;
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{RandomCrowd, Runner, Scenario, demo};

/// A name, the size against a person's, the slope limit, the step against that size, and the tick rate.
const BUILDS: [(&str, f32, f32, f32, f64); 8] = [
    ("person", 1.0, 45.0, 0.35, 60.0),
    ("slow-ticks", 1.0, 45.0, 0.35, 20.0),
    ("fast-ticks", 1.0, 45.0, 0.35, 240.0),
    ("small", 0.25, 45.0, 0.35, 60.0),
    ("giant", 2.5, 45.0, 0.35, 60.0),
    ("climber", 1.0, 65.0, 0.6, 60.0),
    ("timid", 1.0, 25.0, 0.15, 60.0),
    ("no-steps", 1.0, 45.0, 0.0, 144.0),
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, last, files @ ..] = &arguments[..] else {
        return Err("usage: soak FIRST_SEED LAST_SEED [LEVEL...]".into());
    };
    let (mut steps, mut glitches) = (0, 0);
    for seed in first.parse()?..=last.parse()? {
        let from_file = |file: &String| {
            let mut scenario = Scenario::default();
            scenario.level.file = Some(file.into());
            scenario
        };
        let mut levels: Vec<_> = files.iter().map(from_file).collect();
        levels.extend(files.is_empty().then(|| demo::junkyard(seed)));
        for (number, level) in levels.iter().enumerate() {
            for (name, size, max_slope, step, rate) in BUILDS {
                let (mut scenario, mut crowd) = (level.clone(), RandomCrowd::new(40, seed));
                let body = &mut crowd.body;
                (body.radius, body.height) = (0.4 * size, 1.8 * size);
                (body.max_slope, body.step_height, scenario.rate) = (max_slope, step * size, rate);
                crowd.add_to(&mut scenario)?;
                crowd.pen_in(&mut scenario)?;
                steps += crowd.count as u64 * (scenario.seconds * rate) as u64;
                glitches += soak(scenario, &format!("level{number}-{name}-{seed}"))?;
            }
        }
    }
    println!("{glitches} glitches in {steps} steps");
    Ok(ExitCode::from(u8::from(glitches > 0)))
}

fn soak(mut scenario: Scenario, name: &str) -> Result<usize, Box<dyn Error>> {
    let mut runner = Runner::<Vec3>::new(scenario.clone())?;
    let mut counter = GlitchCounter::new(&runner);
    while !runner.is_finished() {
        runner.step()?;
        let known = counter.glitches().len();
        counter.watch(&runner);
        for glitch in &counter.glitches()[known..] {
            let character = &runner.characters()[glitch.character];
            let touches = character.bumps().map(|bump| {
                (
                    bump.contact.point - character.position(),
                    bump.contact.normal,
                )
            });
            let touches: Vec<_> = touches
                .map(|(point, normal)| {
                    format!("{:.3?} facing {:.2?}", point.to_array(), normal.to_array())
                })
                .collect();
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
    Ok(counter.glitches().len())
}
