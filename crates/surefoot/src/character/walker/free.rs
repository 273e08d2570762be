//! Moving in any direction, with no ground.

use super::Walker;
use super::slide::Freedom;
use crate::character::kernel::Among;
use crate::character::state::Stance;
use crate::math::Vec3;

/// From this many parts on, asking the world whether the whole way is empty is cheaper than going it.
const LONG_MOVE: u32 = 4;

impl Walker<'_> {
    /// A wished free move: swimming, flying, or any move seen from above.
    pub(super) fn fly_freely(&mut self, wanted: Vec3) {
        (self.state.stance, self.state.rise, self.state.drift) = (Stance::Air, 0.0, Vec3::ZERO);
        let (part, count) = self.divide(wanted);
        if wanted == Vec3::ZERO || self.cross_void(part, count) {
            return;
        }
        for _ in 0..count {
            let Some(at) = self
                .slide_freely(part, Among::All)
                .filter(|&at| !self.state.shakes(part, at))
            else {
                break;
            };
            self.advance(at);
        }
    }

    /// A move that the body did not wish, and that only the fixed level can stop.
    pub(super) fn shove(&mut self, wanted: Vec3) {
        let (part, count) = self.divide(wanted);
        for _ in 0..count {
            let Some(at) = self.slide_freely(part, Among::Fixed) else {
                break;
            };
            self.advance(at);
        }
    }

    /// What is left of one part of a move after sliding along all that is in the way.
    pub(super) fn slide_freely(&mut self, wanted: Vec3, among: Among) -> Option<Vec3> {
        let found = self.slide(wanted, Freedom::Any, |walker, at| {
            match walker.obstacle(at, among).0 {
                Some(gap) => Err(walker.block(gap, at, Freedom::Any)),
                None => Ok(()),
            }
        });
        found.map(|(at, ())| at)
    }

    /// Makes a long move at once if nothing at all is near its way.
    pub(super) fn cross_void(&mut self, part: Vec3, count: u32) -> bool {
        let whole = part * count as f32;
        if count < LONG_MOVE || self.broken_limit(whole, Freedom::Any, whole).is_some() {
            return false;
        }
        let [start, end] =
            [Vec3::ZERO, whole].map(|at| self.placement(self.shape, at).bounds(0.0, 0.0));
        let empty = !self
            .cache
            .world_has_pieces_in(&self.source(), &start.union(end));
        if empty {
            self.advance(whole);
        }
        empty
    }
}
