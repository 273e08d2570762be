//! What a session gives to draw, between two ticks.

use surefoot::Vec3;
use surefoot::draw::Drawing;
use surefoot_scene::Space;

use super::{Placing, Session};
use crate::figure;
use crate::lens::Lens;
use crate::sketch::{Sketch, coordinates};
use crate::view::{HERO, View};

/// The hero is left out when the camera is within this many radii of its axis.
const TOO_CLOSE: f32 = 1.8;

impl<V: Space> Session<V> {
    pub(super) fn places(&self) -> (Vec<Vec3>, Vec<Placing>) {
        let characters = self.runner.characters().iter();
        let platforms = 0..self.runner.scenario().platforms.len();
        (
            characters
                .map(|character| character.position().to_vec3())
                .collect(),
            platforms
                .map(|platform| Placing::of(&self.runner, platform))
                .collect(),
        )
    }

    pub fn platform(&self, platform: usize) -> Placing {
        self.before.1[platform].lerp(Placing::of(&self.runner, platform), self.between)
    }

    pub fn lens(&mut self, dt: f32, screen: kiss3d::egui::Vec2) -> Lens {
        self.camera.lens(&self.runner, self.between, dt, screen)
    }

    /// With `contacts`, it has the hero's true shape and what that touches.
    pub fn sketch(&self, lens: &Lens, contacts: bool) -> Sketch {
        let places = self.before.0.iter().zip(self.runner.characters());
        let view = View {
            runner: &self.runner,
            positions: places
                .map(|(before, now)| before.lerp(now.position().to_vec3(), self.between))
                .collect(),
            gaits: &self.extras.gaits,
            step_time: self.step_time,
        };
        let (mut sketch, hero) = (Sketch::default(), &self.runner.characters()[HERO]);
        let (feet, top) = (view.positions[HERO], hero.up().to_vec3() * hero.height());
        let gap = lens
            .eye
            .distance(lens.eye.nearest_on_segment(feet, feet + top));
        let hidden =
            !self.scene.shows_hero || V::DIMENSIONS == 3 && gap < TOO_CLOSE * hero.radius();
        for index in usize::from(hidden)..view.positions.len() {
            figure::draw(&view, index, &mut sketch);
        }
        if contacts && !hidden {
            let report = self.runner.reports().get(HERO).copied().unwrap_or_default();
            sketch.drawing(Drawing::new().body(hero).contacts(hero, &report), 2.0);
        }
        self.extras.lesson.draw(&view, &mut sketch);
        self.draw_errand(&mut sketch);
        sketch
    }

    /// The tick, the hash, the hero's place and the scene's numbers, as `name=value` between tabs.
    pub fn numbers(&self, sketch: &Sketch) -> String {
        let (tick, hash) = (self.runner.tick(), self.runner.hash());
        let hero = coordinates(self.runner.characters()[HERO].position(), 3);
        let numbers = sketch
            .numbers
            .iter()
            .map(|number| format!("\t{}={}", number.name, number.value));
        format!(
            "tick={tick}\thash={hash:016x}\thero={hero}{}",
            numbers.collect::<String>()
        )
    }
}
