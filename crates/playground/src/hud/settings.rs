//! Sliders for the hero's body and motor, and for everybody's sight.

use std::ops::RangeInclusive;

use kiss3d::egui::{RichText, Slider, SliderClamping, Ui};
use surefoot_scene::Scenario;
use surefoot_scene::scenario::{Actor, Motor, Sight};

use crate::view::HERO;

/// The part of a scenario that the sliders change.
#[derive(Clone, PartialEq)]
pub struct Settings {
    /// Has the scenario's dimensions, axes and gravity, the hero, and the first other who can see. They have no moves.
    excerpt: Scenario,
}

impl Settings {
    pub fn of(scenario: &Scenario) -> Self {
        let mut excerpt = Scenario::default();
        (excerpt.dimensions, excerpt.axes, excerpt.gravity) =
            (scenario.dimensions, scenario.axes, scenario.gravity);
        let viewer = scenario
            .characters
            .iter()
            .skip(1)
            .find(|actor| actor.sight.is_some());
        for actor in [&scenario.characters[HERO]].into_iter().chain(viewer) {
            let mut actor = actor.clone();
            (actor.moves, actor.clips) = Default::default();
            excerpt.characters.push(actor);
        }
        Self { excerpt }
    }

    /// A scenario has no key for the `speed`, which is that of each move.
    pub fn to_toml(&self, speed: f32) -> String {
        format!(
            "# The hero runs with moves of speed {speed}.\n{}",
            self.excerpt.to_toml()
        )
    }

    fn sight(&mut self) -> Option<&mut Sight> {
        self.excerpt
            .characters
            .iter_mut()
            .find_map(|actor| actor.sight.as_mut())
    }

    pub fn apply(&self, scenario: &mut Scenario) {
        let (sight, before) = (
            self.clone().sight().cloned(),
            Self::of(scenario).sight().cloned(),
        );
        for actor in scenario
            .characters
            .iter_mut()
            .filter(|actor| actor.sight == before)
        {
            actor.sight.clone_from(&sight);
        }
        scenario.gravity = self.excerpt.gravity;
        let (hero, mut tuned) = (
            &mut scenario.characters[HERO],
            self.excerpt.characters[HERO].clone(),
        );
        (tuned.position, tuned.facing) = (hero.position, hero.facing);
        (tuned.moves, tuned.clips) = (
            std::mem::take(&mut hero.moves),
            std::mem::take(&mut hero.clips),
        );
        for height in tuned.moves.iter_mut().flat_map(|next| &mut next.height) {
            *height = height.max((2.0 * tuned.radius).min(tuned.height));
        }
        *hero = tuned;
    }

    /// The ranges suit a body for which `metre` is a metre.
    pub fn sliders(&mut self, ui: &mut Ui, speed: &mut f32, metre: f32) {
        let (mut sliders, top_down) = (Sliders { ui, metre }, self.excerpt.is_top_down());
        let hero = &mut self.excerpt.characters[HERO];
        sliders.heading("Body");
        sliders.length("radius", &mut hero.radius, 0.1..=1.0);
        if !top_down {
            sliders.body(hero);
            sliders.length("gravity", &mut self.excerpt.gravity, 1.0..=60.0);
        }
        sliders.heading("Motor");
        sliders.length("speed", speed, 0.5..=20.0);
        if let Some(motor) = &mut hero.motor {
            sliders.motor(motor, top_down);
        }
        if let Some(sight) = self.sight() {
            sliders.heading("Sight");
            sliders.length("range", &mut sight.range, 1.0..=40.0);
            sliders.plain("fov", &mut sight.fov, 0.0..=360.0);
        }
    }
}

struct Sliders<'a> {
    ui: &'a mut Ui,
    metre: f32,
}

impl Sliders<'_> {
    fn body(&mut self, hero: &mut Actor) {
        self.length("height", &mut hero.height, 0.2..=3.0);
        hero.corner_radius = hero.corner_radius.map(|corner| corner.min(hero.radius));
        hero.corner_nudge = hero.corner_nudge.min(hero.radius);
        hero.height = hero
            .height
            .max(2.0 * hero.corner_radius.unwrap_or(hero.radius));
        self.plain("max_slope", &mut hero.max_slope, 0.0..=85.0);
        self.length("step_height", &mut hero.step_height, 0.0..=1.0);
        self.ui.checkbox(&mut hero.flat_foot, "flat_foot");
        self.ui
            .checkbox(&mut hero.speed_along_slope, "speed_along_slope");
    }

    fn motor(&mut self, motor: &mut Motor, top_down: bool) {
        self.length("acceleration", &mut motor.acceleration, 1.0..=150.0);
        self.length("braking", &mut motor.braking, 1.0..=150.0);
        self.plain("turn_speed", &mut motor.turn_speed, 0.0..=1440.0);
        if !top_down {
            self.plain("air_control", &mut motor.air_control, 0.0..=1.0);
            self.length("jump_height", &mut motor.jump_height, 0.0..=5.0);
            self.length("short_jump_height", &mut motor.short_jump_height, 0.0..=5.0);
            self.plain("grace_time", &mut motor.grace_time, 0.0..=0.5);
            self.plain("buffer_time", &mut motor.buffer_time, 0.0..=0.5);
        }
    }

    fn heading(&mut self, text: &str) {
        self.ui.label(RichText::new(text).size(16.0));
    }

    fn length(&mut self, key: &str, value: &mut f32, metres: RangeInclusive<f32>) {
        self.plain(
            key,
            value,
            metres.start() * self.metre..=metres.end() * self.metre,
        );
    }

    /// A value that a scenario gave stays as it is until it is edited.
    fn plain(&mut self, key: &str, value: &mut f32, range: RangeInclusive<f32>) {
        let mut shown = *value;
        let slider = Slider::new(&mut shown, range)
            .text(key)
            .clamping(SliderClamping::Edits);
        if self.ui.add(slider).changed() {
            *value = shown;
        }
    }
}
