//! Projection on a line: the point of a rail that is nearest to the mouse.

use surefoot::draw::Drawing;
use surefoot::rail::{Follower, Progress, Rail2};
use surefoot::{Vec2, Vec3, Vector};
use surefoot_scene::scenario::Move;
use surefoot_scene::{Runner, ScenarioFile};

use crate::camera::Camera;
use crate::controls::Intent;
use crate::error::Result;
use crate::figure::disc;
use crate::name::Name;
use crate::palette::{BLUE, Color, GREEN, GREY, INK, MIST, ORANGE, RED, TEAL, VIOLET};
use crate::scene::{Lesson, Scene};
use crate::sketch::{Mark, Sketch, coordinates};
use crate::view::{HERO, View};

/// In pixels: a monster's radius, and how far a rail's line is shown beyond its ends.
const MONSTER: f32 = 21.0;
const BEYOND: f32 = 150.0;

pub fn scene() -> Result<Scene<Vec2>> {
    let scenario =
        ScenarioFile::parse(include_str!("../../scenes/rail.toml"), "rail.toml")?.scenario;
    let point = Intent {
        aim: Some([790.0, 400.0, 0.0].into()),
        ..Intent::default()
    };
    Ok(Scene {
        name: Some(Name::Rail),
        title: "Rail".into(),
        about: "The share t = (p − a)·(b − a) / |b − a|² says how far along the segment the mouse is. On a curve, the nearest point is where the way to the mouse is square to the tangent.",
        keys: &[
            ("mouse", "lead the monsters"),
            ("M", "past the ends: clamp, hold or run on"),
        ],
        lesson: Box::new(Monsters::default()),
        shows_hero: false,
        rehearsal: vec![(0.1, point)],
        ..Scene::new(scenario, Camera::fixed([640.0, 360.0, 0.0], 720.0))
    })
}

#[derive(Clone, Copy, Default)]
enum PastEnds {
    #[default]
    Clamp,
    Hold,
    RunOn,
}

#[derive(Clone, Default)]
struct Monsters {
    past_ends: PastEnds,
    /// Where each was when the mouse was last beside its rail.
    held: [Progress; 2],
}

impl Monsters {
    fn position(&self, runner: &Runner<Vec2>, index: usize) -> Vec2 {
        let (rail, mouse) = (&runner.rails()[index], runner.characters()[HERO].position());
        let nearest = runner.markers()[index];
        match self.past_ends {
            PastEnds::Clamp => nearest,
            PastEnds::Hold => rail.at(self.held[index].along()).position,
            PastEnds::RunOn => {
                nearest + (mouse - nearest).project_onto(rail.nearest(mouse).tangent)
            }
        }
    }
}

impl Lesson<Vec2> for Monsters {
    fn steer(&mut self, runner: &mut Runner<Vec2>, intent: &Intent, hero: &mut Move) -> Result {
        let mouse = runner.characters()[HERO].position().to_vec3();
        let way = intent
            .aim
            .map(|aim| aim - mouse)
            .filter(|way| way.length() > 0.01);
        *hero = Move::new(0.0, way.unwrap_or(Vec3::ZERO) / runner.scenario().dt());
        Ok(())
    }

    fn observe(&mut self, runner: &Runner<Vec2>) {
        let (follower, mouse) = (
            Follower::default().hold_past_ends(true),
            &runner.characters()[HERO],
        );
        for (rail, held) in runner.rails().iter().zip(&mut self.held) {
            follower.step(rail, held, mouse.position(), runner.scenario().dt());
        }
    }

    fn switch(&mut self) {
        self.past_ends = match self.past_ends {
            PastEnds::Clamp => PastEnds::Hold,
            PastEnds::Hold => PastEnds::RunOn,
            PastEnds::RunOn => PastEnds::Clamp,
        };
    }

    fn draw(&self, view: &View<Vec2>, sketch: &mut Sketch) {
        let (runner, mouse) = (view.runner, view.runner.characters()[HERO].position());
        let [segment, curve] = runner.rails() else {
            return;
        };
        let (p, places) = (
            mouse.to_vec3(),
            [0, 1].map(|index| self.position(runner, index)),
        );
        for (rail, place) in [segment, curve].into_iter().zip(places) {
            track(rail, sketch);
            sketch.dashes(p, place.to_vec3(), GREY);
        }
        let [a, b] = [0.0, segment.length()].map(|along| segment.at(along).position.to_vec3());
        let along = (p - a).project_onto(b - a);
        let lift = (b - a).cross(Vec3::Z).normalize_or_zero() * 40.0;
        sketch.arrow(a, p - a, BLUE, "");
        sketch.arrow(a + lift, along, GREEN, "");
        for foot in [a, a + along] {
            sketch.dashes(foot, foot + lift, GREY);
        }
        let tangent = curve.nearest(places[1]).tangent.to_vec3();
        sketch.arrow(places[1].to_vec3(), tangent * 130.0, ORANGE, "tangent");
        for (place, color) in places.into_iter().zip([RED, TEAL]) {
            square_corner(place, mouse, sketch, runner.rails());
            monster(place.to_vec3(), p, color, sketch);
        }
        sketch.marks.push(Mark::Dot(p, 7.0, BLUE));
        sketch.label_beyond(a, p, BLUE, "mouse p");
        sketch.label_beyond(b + lift * 9.0, a, VIOLET, "a");
        sketch.label_beyond(a + lift * 9.0, b, VIOLET, "b");
        sketch.label_beyond(
            a + along / 2.0,
            a + lift * 1.3 + along / 2.0,
            GREEN,
            "t (b − a)",
        );
        sketch.label_beyond(a + along / 2.0, a.lerp(p, 0.5) - lift * 0.4, BLUE, "p − a");

        sketch.number("mouse", coordinates(mouse, 0), BLUE);
        sketch.number(
            "t",
            format!("{:.3}", (p - a).length_along(b - a) / segment.length()),
            GREEN,
        );
        sketch.number("monster", coordinates(places[0], 0), RED);
        sketch.number("curve monster", coordinates(places[1], 0), TEAL);
        sketch.number(
            "along the curve",
            format!(
                "{:.0} of {:.0}",
                curve.nearest(places[1]).along,
                curve.length()
            ),
            None,
        );
        sketch.number(
            "past the ends",
            ["clamp", "hold", "run on"][self.past_ends as usize],
            None,
        );
    }
}

fn track(rail: &Rail2, sketch: &mut Sketch) {
    for (end, out) in [(rail.at(0.0), -BEYOND), (rail.at(rail.length()), BEYOND)] {
        sketch.dashes(
            end.position.to_vec3(),
            (end.position + end.tangent * out).to_vec3(),
            MIST,
        );
    }
    sketch.drawing(Drawing::new().rail(rail), 5.0);
}

/// The sign of a right angle, if the way to the mouse leaves a rail at one.
fn square_corner(place: Vec2, mouse: Vec2, sketch: &mut Sketch, rails: &[Rail2]) {
    let across = (mouse - place).normalize_or_zero() * (1.8 * MONSTER);
    let is_foot = |rail: &Rail2| {
        let nearest = rail.nearest(mouse);
        nearest.position.distance(place) < 0.5 && nearest.tangent.dot(across).abs() < 0.5
    };
    if rails.iter().any(is_foot) {
        let corner = place + across + across.perpendicular();
        for end in [place + across, place + across.perpendicular()] {
            sketch.line(corner.to_vec3(), end.to_vec3(), 1.5, GREY);
        }
    }
}

fn monster(at: Vec3, mouse: Vec3, color: Color, sketch: &mut Sketch) {
    let point = |x: f32, y: f32| at + Vec3::new(x, y, 0.0) * MONSTER;
    for side in [-1.0, 1.0] {
        let horn = vec![
            point(side * 0.95, -0.2),
            point(side * 0.95, -1.35),
            point(side * 0.2, -0.9),
        ];
        sketch.marks.push(Mark::Area(horn, color));
    }
    disc(sketch, at, MONSTER, color);
    for eye in [point(-0.38, -0.15), point(0.38, -0.15)] {
        disc(sketch, eye, 0.33 * MONSTER, Color::WHITE);
        disc(
            sketch,
            eye + (mouse - eye).normalize_or_zero() * (0.15 * MONSTER),
            0.17 * MONSTER,
            INK,
        );
    }
}
