//! Finding the ground again, after the world has changed around a body or it was put somewhere.

use super::footing::{Footing, Window};
use super::{Walker, level};
use crate::character::kernel::{Among, Rest};
use crate::character::state::Stance;
use crate::math::Vec3;
use crate::math::scalar::max;

/// A body that is put down this close above the ground, as a share of its size, stands on it at once.
const PLACING_SNAP: f32 = 0.1;

impl Walker<'_> {
    /// Finds the ground where the body is, after the world may have changed around it.
    pub(super) fn land_again(&mut self) {
        let just_placed = self.state.stance == Stance::Placed;
        if just_placed {
            // Put down with its feet on a one-way surface, it has yet to get its skin.
            (self.state.stance, self.sunk) = (Stance::Air, self.body.skin);
        }
        let (body, flat_foot) = (self.body, self.body.config.flat_foot);
        let lift = self.sunk
            + if self.state.beneath.is_some() {
                body.size
            } else {
                body.slop
            };
        let window = match self.state.stance {
            Stance::Walkable => {
                let window = self.ground_window(Vec3::ZERO);
                Window {
                    low: window.low - body.skin,
                    high: max(window.high, lift),
                    ..window
                }
            }
            Stance::Air if just_placed => Window {
                low: -PLACING_SNAP * body.size,
                high: lift,
                base: None,
                flat_foot,
                by_wall: false,
            },
            _ if self.state.beneath.is_some() => Window {
                low: 0.0,
                high: lift,
                base: None,
                flat_foot,
                by_wall: false,
            },
            _ => return,
        };
        let Footing { best, doubtful, .. } = self.footing(Vec3::ZERO, &window);
        // A body that did not roll off something steep must not do so now for a change far away.
        let still_bears = |rest: &Rest| {
            rest.normal.y < body.gentle
                && rest.height >= -body.slop
                && rest.height * rest.normal.y <= body.slop
                && self.is_same_ground(rest)
        };
        if self.state.stance == Stance::Walkable
            && best.is_some_and(|below| below.rest.height < -body.slop)
            && self.scratch.rests.others.iter().any(still_bears)
        {
            return;
        }
        let found = doubtful
            .filter(|stand| self.levels_out(stand, Vec3::ZERO))
            .or(best)
            .and_then(|mut stand| {
                // Rounding alone must not move it, or a change far away would change its path.
                if stand.rest.height.abs() <= 2.0 * body.epsilon {
                    stand.rest.height = 0.0;
                } else if self
                    .obstacle(Vec3::Y * stand.rest.height, Among::All)
                    .0
                    .is_some()
                {
                    return None;
                }
                Some(stand)
            });
        let was_grounded = self.state.is_grounded();
        match found {
            Some(stand) if self.state.rise > 0.0 => self.advance(Vec3::Y * stand.rest.height),
            Some(stand)
                if was_grounded && stand.rest.height == 0.0 && self.is_same_ground(&stand.rest) => {
            }
            Some(stand) => {
                self.report.landed = (!was_grounded && !just_placed).then_some(-self.state.rise);
                self.stand_on(&stand, Vec3::ZERO);
                (self.state.rise, self.state.drift) = (0.0, Vec3::ZERO);
            }
            None if self.state.stance == Stance::Walkable => self.state.stance = Stance::Air,
            None => {}
        }
    }

    fn is_same_ground(&self, rest: &Rest) -> bool {
        let support = &self.state.support;
        let part = self
            .world
            .in_slot(rest.piece.slot as usize)
            .filter(|part| !part.moving);
        part.is_some_and(|part| {
            Some(part.key) == support.part && part.tags.get(rest.piece.index) == support.tag
        }) && level(rest.point - support.point).max_abs() <= self.body.epsilon
    }
}
