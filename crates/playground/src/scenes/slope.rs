//! Projection on a plane: the wanted direction, split by the ground's normal.

use surefoot::{Filter, Vec3};

use super::models::{FLOOR_FACES, mound, on_floor, rectangle};
use crate::camera::{Camera, Rig};
use crate::controls::Intent;
use crate::name::Name;
use crate::palette::{BLUE, FLOOR, GREEN, INK, ORANGE, RED, VIOLET};
use crate::scene::overview::ground;
use crate::scene::{Lesson, Scene};
use crate::sketch::{Sketch, coordinates};
use crate::view::{HERO, View};

/// The height of the ramps.
const TOP: f32 = 2.4;
/// Each lane's middle along z, and its degrees up and down along x.
const LANES: [(f32, f32, f32); 3] = [(0.0, 28.0, 42.0), (-5.0, 15.0, 20.0), (-10.0, 55.0, 35.0)];
/// Metres that a unit vector is drawn as.
const ARROW: f32 = 2.4;

fn reach(degrees: f32) -> f32 {
    TOP / degrees.to_radians().tan()
}

pub fn scene() -> Scene<Vec3> {
    let lane = |(z, up, down): (f32, f32, f32)| {
        let plan = |x| rectangle(x, z - 1.2..z + 1.2);
        mound(&plan(-reach(up)..2.0 + reach(down)), &plan(0.0..2.0), TOP)
    };
    let faces = LANES.into_iter().flat_map(lane).collect();
    let camera = Camera::new(Rig::Tracking, 12.0).facing(24.0, 19.0);
    let uphill = Intent {
        slowly: true,
        ..Intent::walking(Vec3::X)
    };
    Scene {
        name: Some(Name::Slope),
        title: "Slope".into(),
        about: "The ground's normal n splits the wanted direction w in two. Take away the part along n, and the rest lies on the slope.",
        tints: vec![(FLOOR_FACES, FLOOR)],
        lesson: Box::new(Slope),
        rehearsal: vec![(1.95, uphill)],
        ..Scene::new(on_floor(faces, [-6.6, 0.0, 0.7]), camera)
    }
}

#[derive(Clone)]
struct Slope;

impl Lesson<Vec3> for Slope {
    fn draw(&self, view: &View<Vec3>, sketch: &mut Sketch) {
        let (runner, feet) = (view.runner, view.positions[HERO]);
        let middle = feet + Vec3::Y * (runner.characters()[HERO].height() / 2.0);
        if let Some(hit) = runner.world().cast_ray(middle, -Vec3::Y, 10.0, Filter::ALL) {
            let wanted = runner
                .input(HERO)
                .velocity
                .normalize_or(runner.facing(HERO));
            let (normal, at) = (hit.normal, hit.point);
            let (across, along) = wanted.split(normal);
            sketch.dashes(middle, at, INK);
            for part in [across, along] {
                sketch.dashes(at + part * ARROW, at + wanted * ARROW, INK);
            }
            sketch.arrow(at, normal * ARROW, GREEN, "normal n");
            sketch.arrow(at, wanted * ARROW, BLUE, "wanted w");
            sketch.arrow(at, across * ARROW, RED, "along the normal: n (w·n)");
            sketch.arrow(at, along * ARROW, VIOLET, "along the slope: w − n (w·n)");
            sketch.dot(at, INK);
            sketch.label_beyond(at + wanted, at - wanted * 0.15, INK, "ground ray");
            sketch.number("normal n", coordinates(normal, 2), GREEN);
            sketch.number("wanted w", coordinates(wanted, 2), BLUE);
            sketch.number("n (w·n)", coordinates(across, 2), RED);
            sketch.number("w − n (w·n)", coordinates(along, 2), VIOLET);
            sketch.number("w·n", format!("{:.2}", wanted.dot(normal)), None);
            sketch.number("slope", format!("{:.1}°", normal.angle_to(Vec3::Y)), None);
        }
        ground(runner, sketch);
        let limit = runner.scenario().characters[HERO].max_slope;
        for (z, degrees, _) in LANES.into_iter().filter(|&(_, degrees, _)| degrees > limit) {
            let middle = Vec3::new(-0.1 * reach(degrees), 0.9 * TOP, z);
            sketch.label(middle, ORANGE, format!("{degrees}°: too steep"));
        }
    }
}
