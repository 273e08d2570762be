//! Where a character has just been.

use std::collections::VecDeque;

use surefoot::Vec3;
use surefoot_scene::{Runner, Space};

/// It has a point for every so many ticks.
const TICKS: u32 = 3;

#[derive(Clone, Default)]
pub struct Trail(VecDeque<Vec3>);

impl Trail {
    /// Keeps the last `seconds` of a character's path.
    pub fn follow<V: Space>(&mut self, runner: &Runner<V>, character: usize, seconds: f64) {
        if runner.tick().is_multiple_of(TICKS) {
            self.0
                .truncate((runner.scenario().tick_at(seconds) / TICKS) as usize);
            self.0
                .push_front(runner.characters()[character].position().to_vec3());
        }
    }

    /// The latest first.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.0.iter().copied()
    }
}
