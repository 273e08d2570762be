//! The scenes: each a scenario, a camera, and a lesson that draws on it.

mod course;
mod direction;
mod models;
mod overview;
mod own;
mod rail;
mod sight;
mod slope;
mod trail;
mod wall;

use surefoot::{Vec2, Vec3};
use surefoot_scene::scenario::Move;
use surefoot_scene::{Runner, Scenario, Space};

pub use own::{LevelOptions, from_case, from_file, list_cases};

use crate::Result;
use crate::camera::Camera;
use crate::controls::Intent;
use crate::palette::Color;
use crate::session::{HERO, Session, View};
use crate::sketch::Sketch;

pub type Keys = &'static [(&'static str, &'static str)];

const WALKING: Keys = &[
    ("WASD", "run"),
    ("Shift", "walk"),
    ("Space", "jump"),
    ("C", "crouch"),
    ("drag, wheel", "look"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Name {
    /// Projection on a plane: walk over ramps
    Slope,
    /// The signed angle, sectors and a blend space: strafe while facing the mouse
    Direction,
    /// Sliding and reflection: meet walls and follow them
    Wall,
    /// The dot product as a view cone: sneak past guards
    Sight,
    /// Projection on a line: lead a monster along a rail
    Rail,
    /// The obstacle course, in the third person
    Course,
    /// A 2D platformer
    Platformer,
    /// 10,000 characters, with the step time
    Crowd,
}

impl Name {
    pub const ALL: [Self; 8] = [
        Self::Slope,
        Self::Direction,
        Self::Wall,
        Self::Sight,
        Self::Rail,
        Self::Course,
        Self::Platformer,
        Self::Crowd,
    ];

    pub fn open(self) -> Result<Opened> {
        Ok(match self {
            Self::Slope => Session::new(slope::scene())?.into(),
            Self::Direction => Session::new(direction::scene())?.into(),
            Self::Wall => Session::new(wall::scene())?.into(),
            Self::Sight => Session::new(sight::scene())?.into(),
            Self::Rail => Session::new(rail::scene()?)?.into(),
            Self::Course => Session::new(course::court())?.into(),
            Self::Platformer => Session::new(course::platformer()?)?.into(),
            Self::Crowd => Session::new(course::crowd()?)?.into(),
        })
    }
}

pub enum Opened {
    Flat(Box<Session<Vec2>>),
    Solid(Box<Session<Vec3>>),
}

impl From<Session<Vec2>> for Opened {
    fn from(session: Session<Vec2>) -> Self {
        Self::Flat(Box::new(session))
    }
}

impl From<Session<Vec3>> for Opened {
    fn from(session: Session<Vec3>) -> Self {
        Self::Solid(Box::new(session))
    }
}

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
    pub camera: Camera,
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
    fn new(scenario: Scenario, camera: Camera) -> Self {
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

/// What a scene adds to its scenario. A copy of it is kept with each moment, for rewinding.
pub trait Lesson<V: Space>: dyn_clone::DynClone {
    /// Before each tick: may change the hero's move, and drive the others.
    fn steer(&mut self, _runner: &mut Runner<V>, _intent: &Intent, _hero: &mut Move) -> Result {
        Ok(())
    }

    /// After each tick.
    fn observe(&mut self, _runner: &Runner<V>) {}

    /// Goes to its next mode, if it has modes.
    fn switch(&mut self) {}

    fn draw(&self, view: &View<V>, sketch: &mut Sketch);
}

dyn_clone::clone_trait_object!(<V> Lesson<V> where V: Space);
