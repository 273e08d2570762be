//! Sliding and reflection: what becomes of a heading at a wall.

use surefoot::{Filter, Vec3};
use surefoot_scene::Runner;
use surefoot_scene::scenario::{Actor, FollowWall};

use super::models::{FLOOR_FACES, circle, on_floor, prism, strip};
use crate::camera::Camera;
use crate::controls::Intent;
use crate::name::Name;
use crate::palette::{BLUE, FLOOR, GREEN, GREY, INK, ORANGE, RED, VIOLET, WALL};
use crate::scene::trail::Trail;
use crate::scene::{Lesson, Scene};
use crate::sketch::{Sketch, coordinates};
use crate::view::{HERO, View};

const FOLLOWER: usize = 1;
/// Metres that a unit vector is drawn as, and the height that it is drawn at.
const ARROW: f32 = 3.4;
const KNEE: f32 = 0.3;

const ROOM: [[f32; 2]; 7] = [
    [-8.0, 5.0],
    [-8.0, -2.0],
    [-5.0, -5.0],
    [4.0, -5.0],
    [4.0, -2.5],
    [8.0, -2.5],
    [8.0, 5.0],
];

pub fn scene() -> Scene<Vec3> {
    let sides = ROOM.iter().zip(ROOM.iter().cycle().skip(1));
    let walls = sides
        .flat_map(|(&from, &to)| [prism(&strip(from, to), 0.9), prism(&circle(from, 0.4), 1.1)]);
    let faces = walls
        .chain([prism(&circle([-3.6, 2.0], 1.0), 0.9)])
        .flatten()
        .collect();
    let mut scenario = on_floor(faces, [-6.0, 0.0, -0.2]);
    let (mut follower, mut following) = (
        Actor::new("follower", [-0.5, 0.0, 0.5]),
        FollowWall::default(),
    );
    (following.speed, following.distance) = (2.5, 0.4);
    (follower.facing, follower.follow_wall) = (Some([1.0, 0.0, 0.7].into()), Some(following));
    scenario.characters.push(follower);
    let approach = Intent {
        slowly: true,
        ..Intent::walking([1.0, 0.0, -0.9])
    };
    Scene {
        name: Some(Name::Wall),
        title: "Wall".into(),
        about: "Take the part along the wall's normal n away from the heading v once, and it slides. Take it away twice, and it reflects. The follower turns toward the slide.",
        tints: vec![(FLOOR_FACES, FLOOR), (usize::MAX, WALL)],
        lesson: Box::new(Wall::default()),
        rehearsal: vec![(5.4, Intent::default()), (0.5, approach)],
        ..Scene::new(
            scenario,
            Camera::fixed([-2.1, 0.0, 0.1], 27.5).facing(0.0, 54.0),
        )
    }
}

#[derive(Clone, Default)]
struct Wall {
    trail: Trail,
}

impl Lesson<Vec3> for Wall {
    fn observe(&mut self, runner: &Runner) {
        self.trail.follow(runner, FOLLOWER, 12.0);
    }

    fn draw(&self, view: &View<Vec3>, sketch: &mut Sketch) {
        let (runner, follower) = (view.runner, view.positions[FOLLOWER]);
        let trail = || {
            [follower]
                .into_iter()
                .chain(self.trail.points())
                .map(|at| at + Vec3::Y * 0.05)
        };
        sketch.traces.extend(
            trail()
                .zip(trail().skip(1))
                .map(|ends| (ends.into(), ORANGE)),
        );

        let (from, heading) = (view.positions[HERO] + Vec3::Y * KNEE, runner.facing(HERO));
        if let Some(hit) = runner.world().cast_ray(from, heading, 50.0, Filter::ALL) {
            let (at, normal) = (hit.point, hit.normal);
            let (slide, reflected) = (heading.slide(normal), heading.reflect(normal));
            sketch.dashes(from, at, BLUE);
            sketch.dashes(at, at + heading * ARROW, BLUE);
            sketch.dashes(at + heading * ARROW, at + reflected * ARROW, GREY);
            sketch.arrow(at - heading * ARROW, heading * ARROW, BLUE, "");
            sketch.arrow(at, normal * ARROW, GREEN, "normal n");
            sketch.arrow(at, slide * ARROW, VIOLET, "slide");
            sketch.arrow(at, reflected * ARROW, RED, "reflected");
            sketch.dot(at, INK);
            let middle = at - heading * (0.5 * ARROW);
            sketch.label_beyond(middle + normal, middle, BLUE, "incoming v");
            sketch.number("incoming v", coordinates(heading, 2), BLUE);
            sketch.number("normal n", coordinates(normal, 2), GREEN);
            sketch.number("v − n (v·n)", coordinates(slide, 2), VIOLET);
            sketch.number("v − 2n (v·n)", coordinates(reflected, 2), RED);
            sketch.number("v·n", format!("{:.2}", heading.dot(normal)), None);
        }

        let body = &runner.characters()[FOLLOWER];
        let velocity = runner
            .reports()
            .get(FOLLOWER)
            .map_or(Vec3::ZERO, |report| report.velocity);
        sketch.arrow(follower, velocity * 0.6, ORANGE, "");
        sketch.label(
            follower + Vec3::Y * (body.height() + 0.3),
            ORANGE,
            "follower",
        );
        sketch.number("follower", coordinates(body.position(), 1), ORANGE);
    }
}
