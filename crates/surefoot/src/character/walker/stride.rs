//! Moving across: the move is chosen on the ground plan, and the height follows from the ground.

use super::footing::{Footing, Stand, Window};
use super::slide::{Attempt, Block, Freedom};
use super::{Walker, level};
use crate::character::body::EQUATOR;
use crate::character::kernel::{Among, Gap, Rest};
use crate::character::state::{Stance, slope_of};
use crate::math::Vec3;
use crate::math::scalar::{max, min};

/// A rise of more than this share of the body's size in one part of a move shows as a jump.
const POP: f32 = 0.2;
/// An edge that faces as a wall does, to this cosine, is a part of that wall. A sill beside a door's jamb is not.
const SAME_WALL: f32 = 0.999;

/// A body with less than this share of its move left is pressed into a corner.
const PRESSED: f32 = 0.2;

/// Where a move across ends.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    On(Stand),
    /// In the air, this much higher.
    Off(f32),
}

impl Walker<'_> {
    /// One part of a move on walkable ground.
    #[inline]
    pub(super) fn stride(&mut self, wanted: Vec3) {
        let wanted = if self.body.config.speed_along_slope {
            along_slope(wanted, self.state.support.base.slope)
        } else {
            wanted
        };
        let Some((at, arrival)) = self.find_stride(wanted) else {
            return;
        };
        if self.state.shakes(wanted, at) {
            return;
        }
        self.take_stride(wanted, at, &arrival);
        if matches!(arrival, Arrival::Off(_)) && at != wanted {
            self.catch_slip(at, wanted);
        } else if let Arrival::On(Stand { rest, .. }) = &arrival
            && rest.normal.y < self.body.gentle
            && rest.height > self.body.slop
            && at.length() < wanted.length()
            && self
                .scratch
                .blocks
                .iter()
                .any(|block| block.normal.y > EQUATOR)
        {
            self.stride_on(
                (wanted - at).normalize_or_zero() * (wanted.length() - at.length()),
                rest.height,
            );
        }
    }

    /// Takes what is left of a stride after an edge has `lifted` the body, which may have cleared
    /// what was in its way. Left to the next step, that would be a stumble.
    #[cold]
    fn stride_on(&mut self, left: Vec3, lifted: f32) {
        if let Some((at, arrival @ Arrival::On(stand))) = self.find_stride(left)
            && stand.rest.height > -lifted
        {
            self.take_stride(left, at, &arrival);
        }
    }

    fn find_stride(&mut self, wanted: Vec3) -> Option<(Vec3, Arrival)> {
        let mut window = self.ground_window(wanted);
        let mut expects_wall = self.state.last_slide != Vec3::ZERO;
        let found = self.slide(
            wanted,
            Freedom::Across(Vec3::ZERO),
            #[inline(always)]
            |walker, at| {
                if std::mem::take(&mut expects_wall)
                    && let Some(block) = walker.upright_wall(at)
                {
                    return Err(Some(block));
                }
                window.by_wall = !walker.scratch.blocks.is_empty();
                let arrival = walker.try_across(at, wanted, &window)?;
                if walker.is_perch_on_wall(&arrival)
                    && let Some(side) = walker.obstacle(at, Among::All).0
                {
                    return Err(walker.block(side, at, Freedom::Across(Vec3::ZERO)));
                }
                if matches!(arrival, Arrival::Off(_)) && walker.only_slips(at, wanted, &window) {
                    return Err(None);
                }
                match walker.body.config.max_drop {
                    Some(max_drop) => walker.guard_ledge(arrival, at, max_drop),
                    None => Ok(arrival),
                }
            },
        );
        self.state.lean = None;
        found
    }

    #[inline(always)]
    fn take_stride(&mut self, wanted: Vec3, at: Vec3, arrival: &Arrival) {
        if let Arrival::On(Stand { rest, base }) = arrival
            && (!rest.on_face || rest.height.abs() > self.slope_rise(wanted) + self.body.epsilon)
        {
            self.report.climbed += rest.height - base.slope.dot(at);
        }
        self.arrive(arrival, at);
        self.note_wall();
    }

    /// The most that walkable ground rises along a move.
    #[inline]
    fn slope_rise(&self, wanted: Vec3) -> f32 {
        wanted.length_squared().sqrt() * self.body.gradient
    }

    /// A wall in the way of `at` that no ground there could get the body past, which saves looking for that ground.
    fn upright_wall(&mut self, at: Vec3) -> Option<Block> {
        let base = self.state.support.base;
        let at = at + Vec3::Y * base.slope.dot(at);
        let gap = self.obstacle(at, Among::All).0?;
        let too_high = gap.point.y > max(base.height_at(gap.point), 0.0) + self.body.step;
        if too_high && gap.normal.y.abs() < EQUATOR {
            self.block(gap, at, Freedom::Across(base.slope))
        } else {
            None
        }
    }

    /// Whether it would jump up onto an edge that a wall already met keeps it from getting over, such as trim on that wall.
    #[inline(always)]
    fn is_perch_on_wall(&self, arrival: &Arrival) -> bool {
        let Arrival::On(Stand { rest, .. }) = arrival else {
            return false;
        };
        rest.height > POP * self.body.size && rest.normal.y < self.body.gentle && {
            let out = level(rest.normal).normalize_or_zero();
            self.scratch
                .blocks
                .iter()
                .any(|block| block.plane.normal.dot(out) > SAME_WALL)
        }
    }

    /// Whether a move that walls have nearly stopped would only take the body off its perch and onto
    /// a steep face at the same height, from which it would slide back.
    #[cold]
    fn only_slips(&mut self, at: Vec3, wanted: Vec3, window: &Window) -> bool {
        at.length() < PRESSED * wanted.length()
            && self
                .footing(at, window)
                .doubtful
                .is_some_and(|steep| steep.rest.height.abs() <= self.body.slop)
    }

    #[inline(always)]
    pub(super) fn arrive(&mut self, arrival: &Arrival, at: Vec3) {
        match arrival {
            Arrival::On(stand) => self.stand_on(stand, at),
            Arrival::Off(height) => {
                self.advance(at + Vec3::Y * *height);
                self.state.stance = Stance::Air;
            }
        }
    }

    /// A step and the steepest slope, up and down. Down, this is what keeps the body from hopping.
    #[inline]
    pub(super) fn ground_window(&self, wanted: Vec3) -> Window {
        let high = self.body.step + self.slope_rise(wanted);
        Window {
            low: -high,
            high,
            base: Some(self.state.support.base),
            flat_foot: self.body.config.flat_foot,
            by_wall: false,
        }
    }

    /// Tries the move `at`, which is what is left of `wanted`.
    #[inline(always)]
    pub(super) fn try_across(
        &mut self,
        at: Vec3,
        wanted: Vec3,
        window: &Window,
    ) -> Attempt<Arrival> {
        match self.footing(at, window) {
            Footing {
                best: Some(stand),
                clear: true,
                ..
            } => Ok(Arrival::On(stand)),
            footing => self.try_among_obstacles(at, wanted, window, footing),
        }
    }

    fn try_among_obstacles(
        &mut self,
        at: Vec3,
        wanted: Vec3,
        window: &Window,
        footing: Footing,
    ) -> Attempt<Arrival> {
        let Footing {
            mut best,
            mut doubtful,
            ..
        } = footing;
        if best.is_none() {
            best = doubtful.take().filter(|stand| self.levels_out(stand, at));
        }
        let old_slope = window.base.map_or(Vec3::ZERO, |base| base.slope);
        let onward = old_slope.dot(at);
        let (arrival, gap) = loop {
            let arrival = best.map_or(Arrival::Off(max(onward, 0.0)), Arrival::On);
            let Some(gap) = self.obstacle(at + Vec3::Y * arrival.height(), Among::All).0 else {
                return Ok(arrival);
            };
            // Feeling for a top is dear, so it waits until something low is what blocks.
            match doubtful.take() {
                Some(stand)
                    if gap.normal.y > EQUATOR
                        && (self.is_met_low(&stand, gap.point, at, window)
                            || self.levels_out(&stand, at)) =>
                {
                    best = Some(stand)
                }
                _ => break (arrival, gap),
            }
        };

        let Arrival::On(Stand { rest, .. }) = arrival else {
            let slope = if onward > 0.0 { old_slope } else { Vec3::ZERO };
            return Err(self.block(gap, at + Vec3::Y * arrival.height(), Freedom::Across(slope)));
        };
        let block = self.block_over(&rest, gap, at, old_slope, &footing);
        let steps_down = rest.height < onward - self.body.slop && rest.height < -self.body.slop;
        if steps_down
            && !block.is_some_and(|block| {
                self.is_wall_below(&block, &gap, wanted, at + Vec3::Y * rest.height)
            })
            && self.obstacle(at, Among::All).0.is_none()
        {
            // The ledge guard can only judge an overhang by the edge that it is over.
            let may_stay = window.by_wall && (rest.on_face || self.body.config.max_drop.is_none());
            return Ok(self.roll_off(footing.doubtful.filter(|_| may_stay)));
        }
        if block.is_some() || rest.height <= self.body.slop {
            return Err(block);
        }
        // There is no room on top of this step, so its side is a wall.
        let side = self.obstacle(at, Among::All).0;
        Err(side.and_then(|side| self.block(side, at, Freedom::Across(Vec3::ZERO))))
    }

    /// What keeps the body out of `gap`, which it met on `rest` across by `at`.
    fn block_over(
        &mut self,
        rest: &Rest,
        mut gap: Gap,
        at: Vec3,
        old_slope: Vec3,
        footing: &Footing,
    ) -> Option<Block> {
        let (mut slope, mut height) = (slope_of(rest.normal), rest.height);
        // An edge that only comes up within this move, and under what is in the way, is not what the body will follow.
        if rest.normal.y < self.body.gentle
            && gap.normal.y > 0.0
            && height < slope.dot(at) - self.body.epsilon
        {
            slope = old_slope;
            // If that is a steep face, as when the body could rest on one here, its depth lower down is known.
            if footing.doubtful.is_some_and(|steep| steep.rest.on_face) {
                height = min(height, old_slope.dot(at));
                gap.depth += gap.normal.y * (rest.height - height);
            }
        }
        self.block(gap, at + Vec3::Y * height, Freedom::Across(slope))
            .filter(|block| block.steers(at, self.body))
    }

    /// Whether what keeps the body from stepping down to `end` is a wall. These are none: the ledge that it leaves,
    /// an overhang that it would be deep in, a face less steep than the way down, and one that it does not touch yet but would stop it dead.
    fn is_wall_below(&self, block: &Block, gap: &Gap, wanted: Vec3, end: Vec3) -> bool {
        let depth_here = gap.depth + gap.normal.dot(end);
        gap.normal.dot(wanted) < 0.0
            && block.plane.normal.dot(block.normal) > 0.0
            && (block.plane.offset < -self.body.slop || depth_here > -self.body.skin)
    }

    /// Leaves the ground, unless the body is pressed against something steep that bears it at this height.
    /// From there it would only slide back, and so again and again.
    fn roll_off(&self, steep: Option<Stand>) -> Arrival {
        match steep {
            Some(mut stand) if stand.rest.height >= -self.body.slop => {
                stand.rest.height = min(stand.rest.height, 0.0);
                Arrival::On(stand)
            }
            _ => Arrival::Off(0.0),
        }
    }
}

/// The move across that covers the length of `wanted` on the surface. Out of line, or every stride would work it out.
#[inline(never)]
pub(in crate::character) fn along_slope(wanted: Vec3, slope: Vec3) -> Vec3 {
    let rise = slope.dot(wanted.normalize_or_zero());
    wanted / (1.0 + rise * rise).sqrt()
}

impl Arrival {
    #[inline]
    pub fn height(&self) -> f32 {
        match self {
            Self::On(stand) => stand.rest.height,
            Self::Off(height) => *height,
        }
    }
}
