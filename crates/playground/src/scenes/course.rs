//! The scenes to play in: the obstacle course, alone or in a crowd, and a platformer.

use surefoot::{Vec2, Vec3};
use surefoot_scene::scenario::{Block, Key, Platform};
use surefoot_scene::{ScenarioFile, demo};

use super::models::player;
use crate::camera::{Camera, Rig};
use crate::controls::Intent;
use crate::error::Result;
use crate::name::Name;
use crate::palette;
use crate::scene::{Keys, Scene};

const SEED: u64 = 1;

pub const SIDE_VIEW: Keys = &[
    ("A D", "run"),
    ("Shift", "walk"),
    ("Space", "jump"),
    ("C", "crouch"),
    ("Q", "drop through"),
    ("wheel", "zoom"),
];
pub const THIRD_PERSON: Keys = &[
    ("WASD", "run"),
    ("Shift", "walk"),
    ("Space", "jump"),
    ("C", "crouch"),
    ("Q", "drop through"),
    ("drag, wheel", "look"),
];

pub fn court() -> Scene<Vec3> {
    let mut scenario = demo::level(SEED);
    scenario.characters.push(player(demo::START));
    let tint = |area: demo::Area| {
        let color = match area.name {
            "paving" => palette::SAND,
            "hills" => palette::GRASS,
            "temple" | "rubble" => palette::MARBLE,
            "house" | "tower" | "ramps" => palette::CLAY,
            _ => palette::WALL,
        };
        (area.faces.len(), color)
    };
    Scene {
        name: Some(Name::Course),
        title: "Obstacle course".into(),
        about: "Stairs, ramps, rubble, hills, a lift, a ferry and a turntable. Try to get stuck.",
        keys: THIRD_PERSON,
        tints: demo::areas(SEED).into_iter().map(tint).collect(),
        rehearsal: vec![(1.25, Intent::walking([0.15, 0.0, -1.0]))],
        ..Scene::new(scenario, Camera::new(Rig::Chase, 8.0).facing(24.0, 5.0))
    }
}

pub fn crowd() -> Result<Scene<Vec3>> {
    let mut scene = court();
    scene.scenario.seconds = 40.0;
    let mut crowd = demo::crowd(9_999, SEED);
    (crowd.body.radius, crowd.body.height) = (0.15, 0.7);
    crowd.add_to(&mut scene.scenario)?;
    Ok(Scene {
        name: Some(Name::Crowd),
        title: "Crowd".into(),
        about: "You and 9,999 others, each with the whole walker, stepped on all cores. They pass through each other.",
        camera: Camera::new(Rig::Tracking, 40.0).facing(20.0, 22.0),
        repeats: true,
        ..scene
    })
}

pub fn platformer() -> Result<Scene<Vec2>> {
    let text = include_str!("../../scenes/platformer.toml");
    let mut scenario = ScenarioFile::parse(text, "platformer.toml")?.scenario;
    let mut ferry = Platform::default();
    ferry.name = "ferry".into();
    ferry.mesh.boxes.push(Block {
        min: [-1.2, -0.4, 0.0].into(),
        max: [1.2, 0.0, 0.0].into(),
    });
    // To and fro for an hour.
    ferry.keys.extend((0..1200).map(|leg: u16| Key {
        at: 3.0 * f64::from(leg),
        position: [if leg.is_multiple_of(2) { 25.0 } else { 18.0 }, 3.3, 0.0].into(),
        ..Key::default()
    }));
    scenario.platforms.push(ferry);
    let run = Intent::walking(Vec3::X);
    let jump = Intent { jump: true, ..run };
    Ok(Scene {
        name: Some(Name::Platformer),
        title: "Platformer".into(),
        about: "The same walker in 2D, as a rounded box: slopes, stairs, one-way shelves and a ferry.",
        keys: SIDE_VIEW,
        rehearsal: vec![(1.35, run), (0.6, jump), (0.3, run), (0.7, jump)],
        ..Scene::new(scenario, Camera::new(Rig::Tracking, 17.0))
    })
}
