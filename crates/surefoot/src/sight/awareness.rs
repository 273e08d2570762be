//! What one viewer knows of one target.

use super::{Look, Sight};
use crate::math::scalar;
use crate::{Vec2, Vec3, Vector};

/// A turn in what a viewer knows of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// The target is in sight, and awareness has reached 1.
    Noticed,
    /// A target that was noticed has gone out of sight. It can be noticed again.
    Lost,
    /// The memory of where the target was last seen or heard has run out.
    Forgotten,
}

/// What one viewer knows of one target: plain data, to copy for a rollback. The default knows nothing.
#[doc(alias("detection meter", "suspicion"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Awareness<V: Vector = Vec3> {
    pub(crate) level: f32,
    /// That of the last look, with the caller's factor; 0 when out of sight.
    pub(crate) strength: f32,
    pub(crate) noticed: bool,
    pub(crate) last_known: Option<V>,
    pub(crate) age: f32,
}

/// [`Awareness`] in 2D.
pub type Awareness2 = Awareness<Vec2>;

impl<V: Vector> Awareness<V> {
    /// From 0 for unaware to 1 for sure.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// Whether the last look showed the target: the argument for [`Sight::look_again`].
    pub fn is_in_sight(&self) -> bool {
        self.strength > 0.0
    }

    /// Whether the target has been [noticed](Change::Noticed) and not lost since.
    pub fn is_noticed(&self) -> bool {
        self.noticed
    }

    /// Where the target was last seen or heard, until that is forgotten.
    pub fn last_known(&self) -> Option<V> {
        self.last_known
    }

    /// The seconds since then.
    pub fn age(&self) -> Option<f32> {
        self.last_known.map(|_| self.age)
    }

    /// Takes in a look at a target at `position`, `dt` seconds after the last one.
    ///
    /// `factor` is the game's own, for light or crouching: 1 is plain to see, and 0 cannot be seen.
    pub fn update(
        &mut self,
        sight: &Sight,
        look: Look,
        position: impl Into<V>,
        factor: f32,
        dt: f32,
    ) -> Option<Change> {
        let glimpse = (look.strength() * factor, position.into());
        self.advance(sight, Some(glimpse), dt)
    }

    /// Takes in a noise at `position`: it is remembered, and the level rises by `amount`, from 0 to 1.
    /// Noticing takes sight as well.
    pub fn hear(&mut self, position: impl Into<V>, amount: f32) {
        if amount > 0.0 {
            self.level = scalar::min(self.level + amount, 1.0);
            self.remember(position.into());
        }
    }

    /// Without a new strength and position, the last look still holds.
    pub(super) fn advance(
        &mut self,
        sight: &Sight,
        glimpse: Option<(f32, V)>,
        dt: f32,
    ) -> Option<Change> {
        let dt = scalar::clamp(dt, 0.0, f32::MAX);
        self.age = scalar::min(self.age + dt, f32::MAX);
        if let Some((strength, position)) = glimpse {
            self.strength = scalar::clamp(strength, 0.0, f32::MAX);
            if self.is_in_sight() {
                self.remember(position);
            }
        }
        if self.is_in_sight() {
            let rise = scalar::max(sight.rise * dt * self.strength, 0.0);
            self.level = scalar::min(self.level + rise, 1.0);
            let noticed = !self.noticed && self.level == 1.0;
            self.noticed |= noticed;
            return noticed.then_some(Change::Noticed);
        }
        self.level = scalar::max(self.level - sight.fade * dt, 0.0);
        if std::mem::take(&mut self.noticed) {
            return Some(Change::Lost);
        }
        self.last_known
            .take_if(|_| self.age >= sight.memory)
            .map(|_| Change::Forgotten)
    }

    fn remember(&mut self, position: V) {
        if position.to_vec3().is_finite() {
            (self.last_known, self.age) = (Some(position), 0.0);
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.level == 0.0 && self.last_known.is_none() && !self.is_in_sight()
    }

    pub(super) fn cast<W: Vector>(self) -> Awareness<W> {
        Awareness {
            level: self.level,
            strength: self.strength,
            noticed: self.noticed,
            last_known: self.last_known.map(|point| W::from_vec3(point.to_vec3())),
            age: self.age,
        }
    }
}
