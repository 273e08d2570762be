//! What is shown of any scenario: the hero's numbers, names, rails and markers.

use surefoot::draw::Drawing;
use surefoot::{Ground, Vec3};
use surefoot_scene::{Runner, Space};

use super::lesson::Lesson;
use super::trail::Trail;
use crate::palette::{self, BLUE, GREEN, GREY, ORANGE, RED, VIOLET};
use crate::sketch::{Mark, Sketch, coordinates};
use crate::view::{HERO, View};

/// With more characters than this, their names would hide them.
const MOST_NAMES: usize = 12;

#[derive(Clone, Default)]
pub struct Overview {
    trail: Trail,
}

impl<V: Space> Lesson<V> for Overview {
    fn observe(&mut self, runner: &Runner<V>) {
        if V::DIMENSIONS == 2 {
            self.trail.follow(runner, HERO, 3.0);
        }
    }

    fn draw(&self, view: &View<V>, sketch: &mut Sketch) {
        let (runner, scenario) = (view.runner, view.runner.scenario());
        let dots = self.trail.points().map(|at| Mark::Dot(at, 3.0, BLUE));
        sketch.marks.splice(..0, dots);
        for rail in runner.rails() {
            sketch.drawing(Drawing::new().rail(rail), 3.0);
        }
        for (marker, place) in scenario.markers.iter().zip(runner.markers()) {
            sketch.dot(place.to_vec3(), VIOLET);
            if scenario.markers.len() <= MOST_NAMES {
                sketch.label(place.to_vec3(), VIOLET, &marker.name);
            }
        }
        let count = scenario.characters.len();
        for index in (0..count).filter(|_| (2..=MOST_NAMES).contains(&count)) {
            let head = |index: usize| {
                view.positions[index]
                    + scenario.up_direction() * runner.characters()[index].height()
            };
            for seen in runner.seen_by(index) {
                sketch.dashes(head(index), head(seen), RED);
            }
            sketch.label(
                head(index),
                palette::of_character(index),
                &scenario.characters[index].name,
            );
        }

        let velocity = runner
            .reports()
            .get(HERO)
            .map_or(Vec3::ZERO, |report| report.velocity.to_vec3());
        sketch.number(
            "position",
            coordinates(runner.characters()[HERO].position(), 2),
            None,
        );
        sketch.number("speed", format!("{:.2}", velocity.length()), None);
        if !scenario.is_top_down() {
            ground(runner, sketch);
        }
        if count > MOST_NAMES {
            let seconds = view.step_time.as_secs_f64();
            sketch.number("characters", count, None);
            sketch.number("step time", format!("{:.2} ms", seconds * 1e3), None);
            sketch.number(
                "for each",
                format!("{:.0} ns", seconds * 1e9 / count as f64),
                None,
            );
        }
        if !runner.failures().is_empty() {
            sketch.number("failed expectations", runner.failures().len(), RED);
        }
    }
}

/// Adds what the hero stands on to the numbers.
pub fn ground<V: Space>(runner: &Runner<V>, sketch: &mut Sketch) {
    let (text, color) = match runner.reports().get(HERO).map(|report| report.ground) {
        _ if runner.is_crushed(HERO) => ("crushed", RED),
        Some(Ground::Walkable(_)) => ("walkable", GREEN),
        Some(Ground::Wedged(_)) => ("wedged", ORANGE),
        Some(Ground::Steep(_)) => ("too steep", ORANGE),
        _ => ("in the air", GREY),
    };
    sketch.number("ground", text, color);
}
