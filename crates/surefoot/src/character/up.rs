//! Turning a body to a new up.

use super::frame::Frame;
use super::state::{GroundPlane, Stance};
use super::step::Core;
use crate::math::Vec3;

/// Past a turn with this cosine, a little over a right angle, a body that turned about its foot would dip into its floor.
const OVERTURNED: f32 = -0.1;

impl Core {
    pub(super) fn set_up(&mut self, up: Vec3) {
        let state = &mut self.state;
        if up == state.up {
            return;
        }
        let old = std::mem::replace(&mut self.frame, Frame::new(up));
        if state.stance != Stance::Placed && up.dot(state.up) < OVERTURNED {
            state.stance = Stance::Air;
        }
        let shape = self.body.shape(state.height);
        let pivot = match state.stance {
            Stance::Placed => 0.0,
            Stance::Air => (shape.bottom + shape.top) / 2.0,
            _ => shape.bottom,
        };
        let shift = (state.up - up) * pivot;
        for (coordinate, change) in state.feet.iter_mut().zip(shift.to_array()) {
            *coordinate += f64::from(change);
        }

        if state.is_grounded() {
            let support = &mut state.support;
            support.point = self.frame.to_local(old.to_world(support.point) - shift);
            // However often it is turned, it must stay within what a saved state may hold.
            let normal = self.frame.to_local(old.to_world(support.normal));
            support.normal = normal.normalize_or_zero();
            let gentle = support.normal.y >= self.body.gentle;
            support.base =
                GroundPlane::through(support.point, if gentle { support.normal } else { Vec3::Y });
        } else {
            // Its flight goes on as it was; only what counts as rising changes.
            let velocity = state.up * state.rise + state.inherited;
            state.rise = velocity.dot(up) - state.inherited.dot(state.up);
            state.inherited = velocity - up * state.rise;
        }
        (state.up, state.wall) = (up, None);
        self.invalidate();
    }
}
