//! Standing a body on a given spot, or as near to it as there is room.

use super::Mover;
use crate::character::kernel::Among;
use crate::math::Vec3;

impl Mover<'_> {
    /// For a body whose feet are at about the height of its support's plane. Gives whether it then stands, within `reach`.
    /// It may slide down by `fall` more than a body that keeps its support.
    pub(super) fn put_down(&mut self, reach: f32, fall: f32) -> bool {
        if self.is_free {
            return self.escape(Among::All, 0.0, reach);
        }
        let probe = self.probe_ground(Vec3::ZERO, &self.window(Vec3::ZERO));
        if let Some(ground) = probe.ground
            && (probe.is_clear || self.has_room(Vec3::Y * ground.rest.height))
        {
            self.stand_on(&ground, Vec3::ZERO);
            return true;
        }
        let is_free = self.escape(Among::All, 0.0, reach);
        let end = is_free.then(|| self.let_go(Vec3::ZERO, self.longest_slip() + fall));
        end.flatten().is_some_and(|end| {
            self.advance(end.at);
            (self.state.stance, self.state.support) = (end.stance, end.support);
            true
        })
    }
}
