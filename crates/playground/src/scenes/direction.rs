//! The signed angle between facing and velocity, and what an animator makes of it.

use surefoot::math::{Sectors, Way, Winding};
use surefoot::{Axes, Vec3};
use surefoot_scene::Runner;
use surefoot_scene::scenario::{Clip, Move};

use super::models::{FLOOR_FACES, on_floor};
use crate::camera::{Camera, Rig};
use crate::controls::Intent;
use crate::error::Result;
use crate::gait::CLIPS;
use crate::name::Name;
use crate::palette::{BLUE, Color, FLOOR, GREEN, GREY, ORANGE, TEAL, VIOLET};
use crate::scene::{Lesson, Scene};
use crate::sketch::{Shape, Sketch};
use crate::view::{HERO, View};

const AXES: Axes = Axes::Y_UP;
/// The radius of the dial of sectors on the floor, in metres.
const DIAL: f32 = 2.3;
/// Degrees past a border that a sector holds, so that it does not flicker.
const MARGIN: f32 = 5.0;
const SECTORS: [&str; 8] = [
    "forward",
    "forward right",
    "right",
    "back right",
    "back",
    "back left",
    "left",
    "forward left",
];

pub fn scene() -> Scene<Vec3> {
    let mut scenario = on_floor(Vec::new(), [0.0; 3]);
    // Only the mouse turns it.
    scenario.characters[HERO]
        .motor
        .get_or_insert_default()
        .turn_speed = 0.0;
    for (name, direction, speed) in CLIPS {
        let mut clip = Clip::default();
        (clip.name, clip.direction, clip.speed) =
            (name.into(), (speed > 0.0).then_some(direction), speed);
        scenario.characters[HERO].clips.push(clip);
    }
    let strafe = Intent {
        aim: Some([-30.0, 0.0, 22.0].into()),
        ..Intent::walking([1.0, 0.0, 0.65])
    };
    Scene {
        name: Some(Name::Direction),
        title: "Direction".into(),
        about: "The dot product gives the angle between facing f and velocity v, and the cross product gives its side. Together they pick the clips that move the legs.",
        keys: &[
            ("WASD", "strafe"),
            ("mouse", "face"),
            ("Shift", "walk"),
            ("Space", "jump"),
            ("drag, wheel", "look"),
        ],
        tints: vec![(FLOOR_FACES, FLOOR)],
        lesson: Box::new(Direction { way: None }),
        rehearsal: vec![(1.0, strafe)],
        ..Scene::new(scenario, Camera::new(Rig::Tracking, 11.0).facing(0.0, 33.0))
    }
}

#[derive(Clone)]
struct Direction {
    way: Option<Way>,
}

impl Lesson<Vec3> for Direction {
    fn steer(&mut self, runner: &mut Runner, intent: &Intent, hero: &mut Move) -> Result {
        let offset = intent
            .aim
            .map(|aim| aim - runner.characters()[HERO].position());
        let toward = offset.and_then(|offset| offset.slide(Vec3::Y).try_normalize());
        hero.facing = toward.filter(|toward| toward.distance(runner.facing(HERO)) > 1e-4);
        Ok(())
    }

    fn observe(&mut self, runner: &Runner) {
        let sectors = Sectors::EIGHT.margin(MARGIN);
        self.way = runner
            .direction(HERO)
            .map(|degrees| sectors.way(degrees, self.way));
    }

    fn draw(&self, view: &View<Vec3>, sketch: &mut Sketch) {
        let (runner, feet) = (view.runner, view.positions[HERO]);
        let facing = runner.facing(HERO);
        dial(sketch, feet + Vec3::Y * 0.02, facing, self.way);
        sketch.plot = view.gaits.first().copied();
        let velocity = runner
            .reports()
            .get(HERO)
            .map(|report| report.velocity.slide(Vec3::Y));
        let mut values = [""; 5].map(|_| "none".to_string());
        if let Some(((velocity, signed), way)) = velocity.zip(runner.direction(HERO)).zip(self.way)
        {
            let heading = velocity.normalize_or_zero();
            let cross = facing.cross(heading);
            let side = match AXES.winding(facing, heading) {
                Winding::Clockwise => "right",
                Winding::CounterClockwise => "left",
                Winding::InLine => "in line",
            };
            sketch.wedge(feet, facing * 1.1, heading, ORANGE);
            sketch.arrow(feet, cross * (DIAL + 0.4), VIOLET, "f × v");
            sketch.arrow(feet, velocity * 0.55, GREEN, "velocity v");
            let halfway = AXES.turn(facing, signed / 2.0);
            sketch.label_beyond(feet, feet + halfway * 1.1, ORANGE, format!("{signed:+.0}°"));
            values = [
                format!("{:.2}", facing.dot(heading)),
                format!("{:.1}°", facing.angle_to(heading)),
                format!("{:+.2}: {side}", cross.y),
                format!("{signed:+.1}°"),
                SECTORS[way as usize].into(),
            ];
        }
        sketch.arrow(feet, facing * (DIAL + 0.4), BLUE, "facing f");
        let rows: [(_, Option<Color>); 5] = [
            ("cosine f·v", None),
            ("unsigned angle", None),
            ("up part of f × v", Some(VIOLET)),
            ("signed angle", Some(ORANGE)),
            ("sector", Some(TEAL)),
        ];
        for ((name, color), value) in rows.into_iter().zip(values) {
            sketch.number(name, value, color);
        }
    }
}

/// The eight sectors about the facing, with the one in force filled.
fn dial(sketch: &mut Sketch, centre: Vec3, facing: Vec3, active: Option<Way>) {
    for way in Way::ALL {
        let spoke =
            |step: u8| AXES.turn(facing, way.degrees() - 22.5 + 7.5 * f32::from(step)) * DIAL;
        sketch.traces.push(([centre, centre + spoke(0)], GREY));
        for [from, to] in (0..6).map(|step| [spoke(step), spoke(step + 1)]) {
            sketch.traces.push(([centre + from, centre + to], GREY));
            if active == Some(way) {
                sketch.solid(Shape::Patch, centre, [from, Vec3::Y, to], TEAL);
            }
        }
    }
}
