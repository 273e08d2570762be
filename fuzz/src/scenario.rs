//! A scenario: read, written back, and played for a few ticks.

use surefoot::{Vec2, Vec3};
use surefoot_scene::{Runner, Scenario, ScenarioFile, Space};

use crate::{accepted, sound};

const TICKS: u32 = 24;
/// In radii, from the origin. A wider level would make for minutes of honest baking.
const WIDEST_MAP: f32 = 100.0;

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
    if has_wide_map(&file.scenario) {
        return;
    }
    let played = match file.scenario.dimensions {
        2 => play::<Vec2>(&file),
        _ => play::<Vec3>(&file),
    };
    accepted(played.map_err(|error| file.locate(error)));
}

fn has_wide_map(scenario: &Scenario) -> bool {
    let mut points: Vec<Vec3> = scenario
        .characters
        .iter()
        .map(|actor| actor.position)
        .collect();
    let platforms = scenario.platforms.iter();
    points.extend(
        platforms
            .clone()
            .flat_map(|platform| &platform.keys)
            .map(|key| key.position),
    );
    for shapes in platforms
        .map(|platform| &platform.mesh)
        .chain([&scenario.level])
    {
        points.extend(shapes.boxes.iter().flat_map(|block| [block.min, block.max]));
        points.extend(shapes.walls.iter().flat_map(|wall| &wall.points));
        points.extend(shapes.triangles.iter().flatten());
    }
    scenario.characters.iter().any(|actor| {
        let goal = actor.go.as_ref().and_then(|go| go.to);
        let is_far = |point: &Vec3| point.length() > WIDEST_MAP * actor.radius;
        goal.is_some_and(|goal| is_far(&goal) || points.iter().any(is_far))
    })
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
