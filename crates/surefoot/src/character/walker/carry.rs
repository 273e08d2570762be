//! Riding moving parts.

use super::Walker;
use crate::character::kernel::Among;
use crate::math::Vec3;
use crate::math::scalar::max;
use crate::world::Pose;

impl Walker<'_> {
    /// Moves the body with its platform's change of pose, and gives the platform's velocity there.
    /// Going by velocity instead would spiral outward on a turning one.
    #[inline]
    pub(super) fn carry(&mut self, dt: f32) -> Vec3 {
        let Some(old) = self.state.anchor else {
            return Vec3::ZERO;
        };
        self.state.settled_in = None;
        match self.ground_part().map(|part| part.pose) {
            Some(new) if new != old => self.carry_between(old, new, dt),
            _ => Vec3::ZERO,
        }
    }

    fn carry_between(&mut self, old: Pose, new: Pose, dt: f32) -> Vec3 {
        // The centre of the round foot keeps its distance from a surface that tilts.
        let centre = self.frame.to_world(Vec3::Y * self.shape.bottom).to_array();
        let [from, to] = [old, new].map(|pose| pose.position.to_array().map(f64::from));
        let arm = [0, 1, 2].map(|k| self.state.feet[k] + f64::from(centre[k]) - from[k]);
        let local = old
            .wide_axes()
            .map(|axis| axis[0] * arm[0] + axis[1] * arm[1] + axis[2] * arm[2]);
        let [x, y, z] = new.wide_axes();
        let change = [0, 1, 2].map(|k| {
            (x[k] * local[0] + y[k] * local[1] + z[k] * local[2] - arm[k] + (to[k] - from[k]))
                as f32
        });
        let change = self.frame.to_local(change.into());

        let [old, new] = [old, new].map(|pose| pose.rotation.try_normalize().unwrap_or_default());
        let turn = new * old.inverse();
        let twist = turn.xyz().dot(self.state.up) * turn.w.signum();
        self.report.spin = 2.0 * libm::atan2f(twist, turn.w.abs()).to_degrees();

        self.shove(change);
        self.sunk = max(-self.moved.y, 0.0);
        self.moved / dt
    }

    /// Remembers what the next step needs to know of the moving parts under the body.
    #[inline]
    pub(super) fn note_platforms(&mut self) {
        (self.state.anchor, self.state.beneath) = (None, None);
        // Had the ground been a moving part, the look for it would have ended the calm.
        if self.world.moving.is_empty()
            || self.cache.stayed_calm() && self.cache.is_calm(&self.body.surroundings(self.state))
        {
            return;
        }
        if self.state.is_grounded() {
            self.state.anchor = self
                .ground_part()
                .filter(|part| part.moving)
                .map(|part| part.pose);
        }
        if self.has_near(Among::MovingOneWay) {
            self.find_rests(
                self.shape,
                Vec3::ZERO,
                [-self.body.size, self.body.slop],
                Among::MovingOneWay,
                true,
            );
            let gentle = self
                .scratch
                .rests
                .others
                .iter()
                .filter(|rest| rest.face.y >= self.body.gentle);
            let top = gentle.max_by(|a, b| a.height.total_cmp(&b.height));
            self.state.beneath = top
                .and_then(|rest| self.world.in_slot(rest.piece.slot as usize))
                .map(|part| part.key);
        }
    }
}
