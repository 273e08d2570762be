//! The dot product as a view cone, and what a guard makes of a glimpse.

use surefoot::draw::Drawing;
use surefoot::sight::{Awareness, Eye, Look, Sight};
use surefoot::{Axes, Filter, Fov, Vec3};
use surefoot_scene::Runner;
use surefoot_scene::scenario::{self, Actor, Move};

use super::models::{FLOOR_FACES, circle, on_floor, prism, rectangle, strip};
use crate::camera::Camera;
use crate::controls::Intent;
use crate::error::Result;
use crate::name::Name;
use crate::palette::{AMBER, BLUE, FLOOR, GREEN, GREY, ORANGE, RED, SAND, VIOLET, WALL};
use crate::scene::{Lesson, Scene};
use crate::sketch::{Mark, Shape, Sketch};
use crate::view::{HERO, View};

const AXES: Axes = Axes::Y_UP;
const EYE_HEIGHT: f32 = 1.6;
/// How much awareness rises in a second of full view, and fades in one of none.
const RATES: [f32; 2] = [0.7, 0.25];

/// Each guard's post, the heading that it watches, and the degrees that it sweeps to either side.
const POSTS: [([f32; 3], f32, f32); 2] = [
    ([-4.5, 0.0, -2.0], 85.0, 22.0),
    ([8.5, 0.0, -4.0], 178.0, 25.0),
];

pub fn scene() -> Scene<Vec3> {
    let crates = [
        rectangle(0.2..1.2, -0.2..2.4),
        rectangle(3.4..4.4, 3.4..4.4),
        rectangle(-5.0..-4.0, 3.0..4.0),
    ];
    let walls = [
        strip([0.8, -2.9], [0.8, -5.5]),
        strip([5.0, -5.5], [5.0, -2.5]),
        circle([7.6, -0.4], 0.45),
        circle([-2.6, 3.6], 0.6),
    ];
    let crates: Vec<_> = crates.iter().flat_map(|plan| prism(plan, 1.15)).collect();
    let tints = vec![
        (FLOOR_FACES, FLOOR),
        (crates.len(), SAND),
        (usize::MAX, WALL),
    ];
    let walls = walls.iter().flat_map(|plan| prism(plan, 2.2));
    let mut scenario = on_floor(crates.into_iter().chain(walls).collect(), [2.0, 0.0, 5.6]);
    let mut sight = scenario::Sight::default();
    (sight.range, sight.fov, sight.eye_height) = (10.0, 70.0, Some(EYE_HEIGHT));
    sight.points = vec![0.9, 0.7, 0.5, 0.3, 0.1];
    for (number, (post, heading, _)) in (1..).zip(POSTS) {
        let mut guard = Actor::new(format!("guard {number}"), post);
        (guard.facing, guard.sight) = (Some(AXES.facing(heading)), Some(sight.clone()));
        scenario.characters.push(guard);
    }
    let sneak = Intent {
        slowly: true,
        ..Intent::walking([0.0, 0.0, -1.0])
    };
    Scene {
        name: Some(Name::Sight),
        title: "Sight".into(),
        about: "You are in the cone if the cosine between a guard's facing and the way to you is above that of half its view. Rays then find how much of you shows. Crouch behind a crate.",
        tints,
        lesson: Box::new(Guards::default()),
        rehearsal: vec![(2.05, sneak), (0.5, Intent::default())],
        ..Scene::new(
            scenario,
            Camera::fixed([0.9, 0.0, 0.0], 26.0).facing(0.0, 52.0),
        )
    }
}

#[derive(Clone, Default)]
struct Guards {
    seconds: f32,
    minds: [Awareness; POSTS.len()],
}

/// One guard's look at the hero.
struct Watch {
    sight: Sight,
    threshold: f32,
    eye: Vec3,
    facing: Vec3,
    points: Vec<Vec3>,
    look: Look,
}

impl Watch {
    fn of(runner: &Runner, guard: usize) -> Option<Self> {
        let keys = runner.scenario().characters[guard].sight.as_ref()?;
        let sight = Sight::new(Fov::round(keys.fov).ok()?, keys.range).ok()?;
        let sight = sight.rates(RATES[0], RATES[1]).ok()?;
        let (hero, facing) = (&runner.characters()[HERO], runner.facing(guard));
        let eye = runner.characters()[guard].position() + Vec3::Y * keys.eye_height?;
        let points = keys
            .points
            .iter()
            .map(|share| hero.position() + Vec3::Y * (share * hero.height()));
        let points: Vec<Vec3> = points.collect();
        let look = sight.look(runner.world(), Eye::new(eye, facing), &points);
        let threshold = (keys.fov / 2.0).to_radians().cos();
        Some(Self {
            sight,
            threshold,
            eye,
            facing,
            points,
            look,
        })
    }

    /// The cone at the height of the eye, laid on the floor.
    fn draw_cone(&self, runner: &Runner, mind: &Awareness, sketch: &mut Sketch) {
        let color = if mind.is_noticed() { RED } else { AMBER };
        let lay = |point: Vec3| Vec3::new(point.x, 0.03, point.z);
        let (mut drawing, apex) = (Drawing::new(), lay(self.eye));
        for line in drawing
            .cone(&self.sight, runner.world(), Eye::new(self.eye, self.facing))
            .lines()
        {
            let [from, to] = [line.from, line.to].map(lay);
            sketch.solid(Shape::Patch, apex, [from - apex, Vec3::Y, to - apex], color);
            sketch.traces.push(([from, to], color));
        }
        sketch
            .marks
            .push(Mark::Meter(self.eye + Vec3::Y * 0.9, mind.level(), color));
    }

    fn explain(&self, runner: &Runner, mind: &Awareness, sketch: &mut Sketch) {
        let (eye, facing, head) = (self.eye, self.facing, self.points[0]);
        for &point in &self.points {
            let seen = self
                .sight
                .look(runner.world(), Eye::new(eye, facing), &[point]);
            let blocker =
                runner
                    .world()
                    .cast_ray(eye, point - eye, eye.distance(point), Filter::ALL);
            match (seen, blocker) {
                (Look::Seen { .. }, _) => sketch.line(eye, point, 1.5, GREEN),
                (Look::Hidden { .. }, Some(hit)) => sketch.dashes(eye, hit.point, GREY),
                _ => {}
            }
            sketch.marks.push(Mark::Dot(
                point,
                3.5,
                if seen.is_visible() { GREEN } else { GREY },
            ));
        }
        let toward = (head - eye).normalize_or_zero();
        sketch.wedge(eye, facing * 2.4, toward, VIOLET);
        sketch.arrow(eye, facing * 3.4, ORANGE, "facing f");
        sketch.arrow(eye, toward * 3.4, BLUE, "to you d");
        let share = format!("{:.0}%", 100.0 * self.look.share());
        let verdict = match self.look {
            Look::Seen { .. } => format!("{share} of you shows"),
            Look::Hidden { .. } => "hidden".into(),
            Look::OutOfView => "out of view".into(),
            _ => "too far".into(),
        };
        sketch.label(
            head + Vec3::Y * 0.5,
            if self.look.is_visible() { GREEN } else { GREY },
            verdict,
        );

        let (place, cosine) = (AXES.locate(eye, facing, head), facing.dot(toward));
        let side = |distance: f32, [less, more]: [&str; 2]| {
            format!(
                "{:.1} m {}",
                distance.abs(),
                if distance < 0.0 { less } else { more }
            )
        };
        sketch.number("along f", side(place.ahead, ["behind", "in front"]), ORANGE);
        sketch.number("across f", side(place.right, ["left", "right"]), None);
        let sign = if cosine < self.threshold { '<' } else { '≥' };
        sketch.number(
            "cosine f·d",
            format!("{cosine:.2} {sign} {:.2}", self.threshold),
            VIOLET,
        );
        sketch.number("share seen", share, GREEN);
        sketch.number("awareness", format!("{:.2}", mind.level()), AMBER);
    }
}

impl Lesson<Vec3> for Guards {
    fn steer(&mut self, runner: &mut Runner, _: &Intent, _: &mut Move) -> Result {
        let dt = runner.scenario().dt();
        self.seconds += dt;
        for (guard, ((post, heading, sweep), mind)) in (1..).zip(POSTS.into_iter().zip(&self.minds))
        {
            let sweeping = AXES.facing(heading + sweep * (0.9 * self.seconds).sin());
            let suspect = mind.last_known().filter(|_| mind.is_noticed());
            let wanted = suspect.map_or(sweeping, |place| place - post.into());
            let mut turn = Move::default();
            turn.facing = Some(AXES.turn_toward(runner.facing(guard), wanted, 90.0, dt));
            runner.drive(guard, turn)?;
        }
        Ok(())
    }

    fn observe(&mut self, runner: &Runner) {
        let (hero, dt) = (runner.characters()[HERO].position(), runner.scenario().dt());
        for (guard, mind) in (1..).zip(&mut self.minds) {
            if let Some(watch) = Watch::of(runner, guard) {
                mind.update(&watch.sight, watch.look, hero, 1.0, dt);
            }
        }
    }

    fn draw(&self, view: &View<Vec3>, sketch: &mut Sketch) {
        let watches = (1..)
            .zip(&self.minds)
            .filter_map(|(guard, mind)| Some((Watch::of(view.runner, guard)?, mind)));
        let watches: Vec<_> = watches.collect();
        for (watch, mind) in &watches {
            watch.draw_cone(view.runner, mind, sketch);
        }
        let concern = |(watch, _): &&(Watch, _)| {
            (
                !watch.look.is_visible(),
                watch.eye.distance(watch.points[0]).to_bits(),
            )
        };
        if let Some((watch, mind)) = watches.iter().min_by_key(concern) {
            watch.explain(view.runner, mind, sketch);
        }
    }
}
