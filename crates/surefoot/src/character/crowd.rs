//! Many characters in one call.

use std::marker::PhantomData;

use super::{Character, Report, Wish};
use crate::math::{Vec2, Vec3, Vector};
use crate::world::World;

/// Steps many characters in one call.
#[derive(Clone, Debug, Default)]
pub struct Crowd<V: Vector = Vec3> {
    reports: Vec<Report<V>>,
    dimension: PhantomData<V>,
}

/// A [`Crowd`] in 2D.
pub type Crowd2 = Crowd<Vec2>;

impl<V: Vector> Crowd<V> {
    /// A crowd that has not stepped yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Steps every character by its wish.
    pub fn step(
        &mut self,
        world: &World<V>,
        characters: &mut [Character<V>],
        wishes: &[Wish<V>],
        dt: f32,
    ) -> &[Report<V>] {
        self.reports.clear();
        self.reports.extend(
            characters
                .iter_mut()
                .zip(wishes)
                .map(|(character, &wish)| character.step(world, wish, dt)),
        );
        &self.reports
    }
}
