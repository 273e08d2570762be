//! A scene: a scenario, a camera, and a lesson that draws on it.

mod lesson;
pub mod overview;
pub mod trail;

use surefoot_scene::{Scenario, Space};

pub use lesson::Lesson;

use crate::camera::Camera;
use crate::controls::Intent;
use crate::name::Name;
use crate::palette::Color;
use crate::view::HERO;

pub type Keys = &'static [(&'static str, &'static str)];

const WALKING: Keys = &[
    ("WASD", "run"),
    ("Shift", "walk"),
    ("Space", "jump"),
    ("C", "crouch"),
    ("drag, wheel", "look"),
];

pub struct Scene<V: Space> {
    /// `None` for the user's own.
    pub name: Option<Name>,
    pub title: String,
    pub about: &'static str,
    pub keys: Keys,
    /// It has at least the hero.
    pub scenario: Scenario,
    /// The length that stands for a metre, going by the hero's size.
    pub metre: f32,
    pub camera: Camera<V>,
    /// Colours for the level's first faces, by their number or as many as are left. The rest are coloured by their slope.
    pub tints: Vec<(usize, Color)>,
    pub lesson: Box<dyn Lesson<V>>,
    /// Whether the hero makes the scenario's moves until the player takes over.
    pub is_scripted: bool,
    pub shows_hero: bool,
    /// Whether it starts again when the scenario's time is up.
    pub repeats: bool,
    /// What the player does, and for how many seconds, before a screenshot.
    pub rehearsal: Vec<(f64, Intent)>,
}

impl<V: Space> Scene<V> {
    pub fn new(scenario: Scenario, camera: Camera<V>) -> Self {
        Self {
            name: None,
            title: String::new(),
            about: "",
            keys: WALKING,
            metre: scenario.characters[HERO].radius / 0.4,
            scenario,
            camera,
            tints: Vec::new(),
            lesson: Box::new(overview::Overview::default()),
            is_scripted: false,
            shows_hero: true,
            repeats: false,
            rehearsal: vec![(0.5, Intent::default())],
        }
    }
}
