//! The user's own level, map or scenario, and the cases of the tests' obstacle course.

use std::io::Write;
use std::path::Path;

use surefoot::{Vec2, Vec3};
use surefoot_scene::level::{self, Selection};
use surefoot_scene::scenario::AxesName;
use surefoot_scene::{RandomCrowd, Scenario, ScenarioFile, Space};
use surefoot_testing::course::{self, Placement};

use super::course::{SIDE_VIEW, THIRD_PERSON};
use super::models::player;
use crate::camera::{Camera, Rig};
use crate::controls::Intent;
use crate::error::Result;
use crate::scene::Scene;
use crate::session::{Opened, Session};
use crate::view::HERO;

/// How to read a level or a map. A scenario says this itself.
#[derive(clap::Args)]
pub struct LevelOptions {
    /// How many of the level's units make a metre [default: 1; for a tile map, its tile size]
    #[arg(long, value_name = "UNITS", requires = "file", value_parser = positive)]
    metre: Option<f32>,
    /// What is solid: LAYER, LAYER:CLASS, LAYER:VALUE, NODE or NODE:MATERIAL; may be repeated
    #[arg(long = "layer", value_name = "NAME", requires = "file")]
    solid: Vec<String>,
    /// What is one-way, named as for --layer; may be repeated
    #[arg(long, value_name = "NAME", requires = "file")]
    one_way: Vec<String>,
    /// Take a 3D level's meshes as they are drawn, whatever it marks as colliders
    #[arg(long, requires = "file")]
    ignore_marks: bool,
    /// See a 2D map from above, without gravity
    #[arg(long, requires = "file")]
    top_down: bool,
}

fn positive(text: &str) -> std::result::Result<f32, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (1e-3..=1e5).contains(number));
    number.ok_or("expected a number from 0.001 to 100000")
}

pub fn from_file(path: &Path, options: &LevelOptions) -> Result<Opened> {
    let names_layers = !(options.solid.is_empty() && options.one_way.is_empty());
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    {
        if names_layers || options.ignore_marks || options.top_down {
            return Err(
                "a scenario has keys of its own for --layer, --one-way, --ignore-marks and --top-down".into(),
            );
        }
        let file = ScenarioFile::load(path)?;
        let opened = open(file.scenario.clone(), &title, options.metre.unwrap_or(1.0));
        return opened.map_err(|error| match error.downcast() {
            Ok(error) => file.locate(*error).into(),
            Err(other) => other,
        });
    }
    let (mut scenario, mut metre) = (Scenario::default(), 1.0);
    scenario.level.file = Some(path.into());
    scenario.solid_layers.clone_from(&options.solid);
    scenario.one_way_layers.clone_from(&options.one_way);
    scenario.level_marks = !options.ignore_marks;
    if level::is_map(path)? {
        let selection = Selection::default()
            .solid(&options.solid)
            .one_way(&options.one_way);
        let hint = if names_layers {
            ""
        } else {
            "\nLayers are named with --layer and --one-way."
        };
        let map = level::load_map(path, &selection).map_err(|error| format!("{error}{hint}"))?;
        scenario.dimensions = 2;
        if map.y_down {
            scenario.axes = AxesName::Screen;
        }
        metre = map.tile_size.unwrap_or(metre);
    } else if options.top_down {
        return Err(format!(
            "{} is a 3D level, and --top-down is for 2D maps",
            path.display()
        )
        .into());
    }
    let metre = options.metre.unwrap_or(metre);
    scenario.gravity *= if options.top_down { 0.0 } else { metre };
    open(scenario, &title, metre).map_err(|error| format!("{}: {error}", path.display()).into())
}

pub fn from_case(name: &str) -> Result<Opened> {
    let case = course::cases().into_iter().find(|case| case.name() == name);
    let case = case.ok_or(format!(
        "there is no case `{name}`; `--case list` names them"
    ))?;
    open(case.scenario(&Placement::AS_DRAWN), name, 1.0)
}

pub fn list_cases() -> Result {
    let names = course::cases()
        .into_iter()
        .map(|case| format!("{}\n", case.name()));
    Ok(std::io::stdout().write_all(names.collect::<String>().as_bytes())?)
}

fn open(mut scenario: Scenario, title: &str, metre: f32) -> Result<Opened> {
    let is_scripted = !scenario.characters.is_empty();
    if !is_scripted {
        add_hero(&mut scenario, metre)?;
    }
    Ok(match scenario.dimensions {
        2 => Session::<Vec2>::new(scene(scenario, title, is_scripted))?.into(),
        _ => {
            let mut session = Session::<Vec3>::new(scene(scenario, title, is_scripted))?;
            if !is_scripted {
                session.camera = session.camera.facing_the_open(session.runner());
            }
            session.into()
        }
    })
}

/// Of some places with room for it, the hero gets a low one, since the high ones are roofs.
fn add_hero(scenario: &mut Scenario, metre: f32) -> Result {
    let mut hero = player(Vec3::ZERO);
    if scenario.dimensions == 2 {
        // It fits through a gap of one tile.
        hero.height = 0.9;
        hero.corner_radius = (!scenario.is_top_down()).then_some(0.1 * metre);
    }
    let motor = hero.motor.get_or_insert_default();
    if scenario.dimensions == 2 {
        // Levels for platformers ask for higher jumps.
        motor.jump_height = 3.2;
    }
    let feel = [
        &mut motor.acceleration,
        &mut motor.braking,
        &mut motor.jump_height,
        &mut motor.short_jump_height,
    ];
    for length in [&mut hero.radius, &mut hero.height, &mut hero.step_height]
        .into_iter()
        .chain(feel)
    {
        *length *= metre;
    }
    if scenario.level != Default::default() {
        let (mut scouts, mut crowd) = (scenario.clone(), RandomCrowd::new(24, 1));
        crowd.body = hero.clone();
        (scouts.seconds, scouts.markers, scouts.expectations) = (0.0, Vec::new(), Vec::new());
        let stage = surefoot_scene::Stage::load(&scouts)?;
        let size = surefoot_scene::bounds(stage.level.faces())
            .map_or(Vec3::ZERO, |(low, high)| high - low);
        crowd.add_to(&mut scouts).map_err(|_| {
            let (size, height) = (size.to_array(), hero.height);
            let size = &size[..scenario.dimensions];
            format!("found no ground with room for a body {height} tall in a level of {size:?}. Try --metre, or a scenario with `level_axes` or a character's position")
        })?;
        let up = scenario.up_direction();
        scouts
            .characters
            .sort_by(|a, b| a.position.dot(up).total_cmp(&b.position.dot(up)));
        hero.position = scouts.characters[scouts.characters.len() / 3].position;
    }
    scenario.characters.push(hero);
    Ok(())
}

fn scene<V: Space>(scenario: Scenario, title: &str, is_scripted: bool) -> Scene<V> {
    let hero = &scenario.characters[HERO];
    let (camera, keys) = match V::DIMENSIONS {
        2 if scenario.is_top_down() => (
            Camera::new(Rig::Tracking, 55.0 * hero.radius),
            &[("WASD", "run"), ("Shift", "walk"), ("wheel", "zoom")][..],
        ),
        2 => (Camera::new(Rig::Tracking, 45.0 * hero.radius), SIDE_VIEW),
        _ => (Camera::new(Rig::Chase, 4.0 * hero.height), THIRD_PERSON),
    };
    let (about, seconds) = match is_scripted {
        true => (
            "The scenario plays as written. Move to take over its first character.",
            scenario.seconds.min(10.0) / 2.0,
        ),
        false if V::DIMENSIONS == 2 => ("Teal lines only stop what comes down on them.", 0.5),
        false => (
            "Green slopes can be walked up, and orange ones are too steep.",
            0.5,
        ),
    };
    Scene {
        title: title.into(),
        about,
        keys,
        is_scripted,
        rehearsal: vec![(seconds, Intent::default())],
        ..Scene::new(scenario, camera)
    }
}
