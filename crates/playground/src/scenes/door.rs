//! Two groups of agents that swap rooms through one door, with the hero in their way.

use surefoot::Vec3;
use surefoot_scene::scenario::{Actor, Go};

use super::models::{FLOOR_FACES, on_floor, prism, rectangle};
use crate::camera::{Camera, Rig};
use crate::controls::Intent;
use crate::name::Name;
use crate::palette::{FLOOR, WALL};
use crate::scene::Scene;

/// The width of the door, in metres.
const DOOR: f32 = 1.9;

pub fn scene() -> Scene<Vec3> {
    let walls =
        [-12.0..-DOOR / 2.0, DOOR / 2.0..12.0].map(|z| prism(&rectangle(-0.2..0.2, z), 1.0));
    let mut scenario = on_floor(walls.concat(), [-2.0, 0.0, 3.5]);
    scenario.seconds = 30.0;
    for hero in &mut scenario.characters {
        (hero.solid, hero.strength) = (true, 1.0);
    }
    for k in 0..40_u8 {
        let side = if k % 2 == 0 { 1.0 } else { -1.0 };
        let start = Vec3::new(
            side * (5.0 + 1.5 * f32::from(k / 10)),
            0.0,
            1.5 * f32::from(k / 2 % 5) - 3.0,
        );
        let mut agent = Actor::new(format!("agent {k}"), start);
        let goal = Vec3::new(start.x - side * 14.5, 0.0, start.z);
        (agent.solid, agent.go) = (true, Some(Go::to(goal, 2.4 + 0.1 * f32::from(k % 7))));
        scenario.characters.push(agent);
    }
    Scene {
        name: Some(Name::Door),
        title: "Door".into(),
        about: "Forty agents swap rooms through one door. They make way for you, and you are strong enough to shove them.",
        tints: vec![(FLOOR_FACES, FLOOR), (usize::MAX, WALL)],
        repeats: true,
        rehearsal: vec![(6.0, Intent::default())],
        ..Scene::new(
            scenario,
            Camera::new(Rig::Tracking, 17.0).facing(12.0, 52.0),
        )
    }
}
