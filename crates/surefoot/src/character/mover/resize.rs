//! Crouching and standing up.

use super::Mover;
use super::slide::Freedom;
use crate::character::kernel::{Among, Shape};
use crate::math::Vec3;
use crate::math::scalar::min;

impl Mover<'_> {
    /// Takes the wanted height if there is room for it.
    pub(super) fn resize(&mut self) {
        let shape = self.body.shape(self.state.wanted_height);
        let growth = shape.top - self.shape.top;
        let keeps_head = self.body.config.keep_head && !self.state.is_grounded();
        // How far the feet go down: as far as they can, and the head goes up by the rest.
        let stretch = match keeps_head {
            true if growth > 0.0 => self.drop(Vec3::ZERO, growth).depth,
            true => growth,
            false => 0.0,
        };
        if growth > stretch && !self.has_headroom(growth - stretch) {
            return;
        }
        if stretch != 0.0 {
            let moved = self.place.moved;
            self.advance(Vec3::Y * -stretch);
            self.place.moved = moved;
        }
        (self.state.height, self.shape) = (self.state.wanted_height, shape);
        self.track.forget();
    }

    fn has_headroom(&mut self, by: f32) -> bool {
        // Only what is above the old head can be new in the way.
        let growth = Shape {
            bottom: self.shape.top,
            top: self.shape.top + by,
            ..self.shape
        };
        let tolerated = self.body.slop + min(self.state.squeeze, self.body.skin);
        let rise = Vec3::Y * by;
        self.broken_limit(rise, Freedom::Any, rise).is_none()
            && self
                .overlap(growth, Vec3::ZERO, Among::All, tolerated + self.body.slop)
                .is_none()
    }
}
