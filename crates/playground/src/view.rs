//! The run as one frame shows it, between two ticks.

use surefoot::Vec3;
use surefoot_scene::{Runner, Space};

use crate::gait::Gait;

/// The player's character.
pub const HERO: usize = 0;

pub struct View<'a, V: Space> {
    pub runner: &'a Runner<V>,
    pub positions: Vec<Vec3>,
    pub gaits: &'a [Gait],
    pub step_time: std::time::Duration,
}
