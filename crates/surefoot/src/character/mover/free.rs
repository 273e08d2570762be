//! Moving in any direction, with no ground: swimming, flying, climbing, or any move seen from above.

use super::Mover;
use crate::character::kernel::Among;
use crate::math::Vec3;

impl Mover<'_> {
    pub(super) fn move_freely(&mut self, wanted: Vec3) {
        self.leave_ground();
        (self.state.rise, self.state.fall_left) = (0.0, None);
        let (substep, count) = Self::divide(wanted, self.body.substep);
        if count > 1 && self.is_void(substep * count as f32, 0.0) {
            return self.advance(substep * count as f32);
        }
        for _ in 0..if wanted == Vec3::ZERO { 0 } else { count } {
            let found = self.slide_freely(substep, Among::All);
            self.bump_blocks();
            match found {
                Some(at) if !self.state.shakes(substep, at) => self.advance(at),
                _ => break,
            }
        }
    }
}
