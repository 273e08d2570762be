//! What a scene teaches.

use surefoot_scene::scenario::Move;
use surefoot_scene::{Runner, Space};

use crate::controls::Intent;
use crate::error::Result;
use crate::sketch::Sketch;
use crate::view::View;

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
