//! The run as one frame shows it, between two ticks.

use surefoot::Vec3;
use surefoot::draw::Drawing;
use surefoot_scene::{Runner, Space};

use super::{HERO, Session};
use crate::figure;
use crate::gait::Gait;
use crate::lens::Lens;
use crate::sketch::{Sketch, coordinates};

/// The hero is left out when the camera is within this many radii of its axis.
const TOO_CLOSE: f32 = 1.8;

pub struct View<'a, V: Space> {
    pub runner: &'a Runner<V>,
    pub positions: Vec<Vec3>,
    pub gaits: &'a [Gait],
    pub step_time: std::time::Duration,
}

/// Where a platform's origin and axes are.
#[derive(Clone, Copy)]
pub struct Placing {
    pub origin: Vec3,
    axes: [Vec3; 3],
}

impl Placing {
    fn of<V: Space>(runner: &Runner<V>, platform: usize) -> Self {
        let pose = runner.platform_pose(platform);
        let origin = pose.position().to_vec3();
        // A long lever keeps the digits far from the world's origin.
        let lever = 1.0 + origin.length();
        let image = |axis: Vec3| {
            (pose.transform_point(V::from_vec3(axis * lever)).to_vec3() - origin) / lever
        };
        Self {
            origin,
            axes: [Vec3::X, Vec3::Y, Vec3::Z].map(image),
        }
    }

    pub fn vector(&self, vector: Vec3) -> Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }
}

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
        let (before, now) = (self.before.1[platform], Placing::of(&self.runner, platform));
        Placing {
            origin: before.origin.lerp(now.origin, self.between),
            axes: [0, 1, 2].map(|axis| before.axes[axis].lerp(now.axes[axis], self.between)),
        }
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
