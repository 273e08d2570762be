//! Those who look, and those who are looked for.

use super::{Eye, Sight};
use crate::{Vec2, Vec3, Vector};

/// One who looks, as it is at this tick.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Viewer<'a, V: Vector = Vec3> {
    pub(super) id: u64,
    pub(super) sight: &'a Sight,
    pub(super) eye: Eye<V>,
    pub(super) watched: u32,
}

/// A [`Viewer`] in 2D.
pub type Viewer2<'a> = Viewer<'a, Vec2>;

impl<'a, V: Vector> Viewer<'a, V> {
    /// `id` is the game's own name for it, the same at every tick. It never looks at the target with that id.
    pub fn new(id: u64, sight: &'a Sight, eye: Eye<V>) -> Self {
        Self {
            id,
            sight,
            eye,
            watched: u32::MAX,
        }
    }

    /// The teams that it looks for, one bit each. The default is all.
    pub fn watching(self, teams: u32) -> Self {
        Self {
            watched: teams,
            ..self
        }
    }

    pub(super) fn lift(&self) -> Viewer<'a> {
        Viewer {
            id: self.id,
            sight: self.sight,
            eye: self.eye.lift(),
            watched: self.watched,
        }
    }
}

/// One who may be seen, as it is at this tick.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Target<'a, V: Vector = Vec3> {
    pub(super) id: u64,
    pub(super) position: V,
    offsets: &'a [V],
    pub(super) teams: u32,
    pub(super) factor: f32,
}

/// A [`Target`] in 2D.
pub type Target2<'a> = Target<'a, Vec2>;

impl<'a, V: Vector> Target<'a, V> {
    /// `id` is the game's own name for it, the same at every tick. `position` is what viewers remember.
    pub fn new(id: u64, position: impl Into<V>) -> Self {
        Self {
            id,
            position: position.into(),
            offsets: &[],
            teams: 1,
            factor: 1.0,
        }
    }

    /// The points to look at, as offsets from its position. With none, the position itself is looked at.
    pub fn points(self, offsets: &'a [V]) -> Self {
        Self { offsets, ..self }
    }

    /// The teams that it is in, one bit each. The default is 1.
    pub fn teams(self, teams: u32) -> Self {
        Self { teams, ..self }
    }

    /// A factor on how fast awareness of it grows, for light or crouching. The default is 1; at 0 it cannot be seen.
    pub fn factor(self, factor: f32) -> Self {
        Self { factor, ..self }
    }

    /// Its points in the world: at least one.
    pub(super) fn places(&self) -> impl Iterator<Item = Vec3> {
        let points = self.offsets.iter().map(|&offset| self.position + offset);
        points
            .chain(self.offsets.is_empty().then_some(self.position))
            .map(V::to_vec3)
    }
}
