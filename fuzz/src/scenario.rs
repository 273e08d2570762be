//! A scenario: read, written back, and played for a few ticks.

use surefoot::{Vec2, Vec3};
use surefoot_scene::{Runner, ScenarioFile, Space};

use crate::{accepted, sound};

const TICKS: u32 = 24;

/// The text of a scenario file.
pub fn run(data: &[u8]) {
    let Some(file) = accepted(ScenarioFile::parse(String::from_utf8_lossy(data), "a.toml")) else {
        return;
    };
    // Files have their own targets, and this one must not open whatever path it makes up.
    if file.scenario.files().next().is_some() {
        return;
    }
    let again = ScenarioFile::parse(file.scenario.to_toml(), "a.toml").expect("it reads back");
    assert_eq!(again.scenario, file.scenario);
    let played = match file.scenario.dimensions {
        2 => play::<Vec2>(&file),
        _ => play::<Vec3>(&file),
    };
    accepted(played.map_err(|error| file.locate(error)));
}

fn play<V: Space>(file: &ScenarioFile) -> Result<(), surefoot_scene::Error> {
    let mut runner = Runner::<V>::new(file.scenario.clone())?;
    while runner.tick() < TICKS && !runner.is_finished() {
        runner.step()?;
        sound((runner.reports(), runner.markers()));
        for (index, character) in runner.characters().iter().enumerate() {
            assert!(character.position().to_vec3().is_finite());
            sound((runner.direction(index), runner.facing(index)));
            sound(runner.clips(index).collect::<Vec<_>>());
            assert!(runner.seen_by(index).all(|other| other != index));
        }
    }
    let failure = runner.failures().first();
    failure.map_or(Ok(()), |failure| Err(failure.to_error()))
}
