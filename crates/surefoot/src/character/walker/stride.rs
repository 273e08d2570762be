//! Moving across: the move is chosen on the ground plan, and the height follows from the ground.

use super::footing::{Footing, Stand, Window};
use super::slide::{Attempt, Block, Freedom};
use super::{Walker, level};
use crate::character::body::EQUATOR;
use crate::character::kernel::Among;
use crate::character::state::{Stance, slope_of};
use crate::math::Vec3;
use crate::math::scalar::max;

/// A body that is put down this close above the ground, as a share of its size, stands on it at once.
const PLACING_SNAP: f32 = 0.1;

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
        let base = self.state.support.base;
        let wanted = if self.body.config.speed_along_slope {
            along_slope(wanted, base.slope)
        } else {
            wanted
        };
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
        let Some((at, arrival)) = found else { return };
        if self.state.shakes(wanted, at) {
            return;
        }
        if let Arrival::On(Stand { rest, base }) = &arrival
            && (!rest.on_face
                || rest.height.abs() > window.high - self.body.step + self.body.epsilon)
        {
            self.report.climbed += rest.height - base.slope.dot(at);
        }
        self.arrive(&arrival, at);
        self.note_wall();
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
        let high = self.body.step + wanted.length_squared().sqrt() * self.body.gradient;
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
        let slope = slope_of(rest.normal);
        let block = self
            .block(gap, at + Vec3::Y * rest.height, Freedom::Across(slope))
            .filter(|block| block.steers(at, self.body));
        // If something keeps it from stepping down and is no wall, it rolls off: the ledge that it
        // leaves, an overhang that it would be deep in, or a face less steep than the way down.
        let steps_down = rest.height < onward - self.body.slop && rest.height < -self.body.slop;
        let is_wall = |block: Block| {
            gap.normal.dot(wanted) < 0.0 && block.plane.normal.dot(block.normal) > 0.0
        };
        if steps_down && !block.is_some_and(is_wall) && self.obstacle(at, Among::All).0.is_none() {
            return Ok(Arrival::Off(0.0));
        }
        if block.is_some() || rest.height <= self.body.slop {
            return Err(block);
        }
        // There is no room on top of this step, so its side is a wall.
        let side = self.obstacle(at, Among::All).0;
        Err(side.and_then(|side| self.block(side, at, Freedom::Across(Vec3::ZERO))))
    }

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
                if was_grounded && stand.rest.height == 0.0 && self.is_same_ground(&stand) => {}
            Some(stand) => {
                self.report.landed = (!was_grounded && !just_placed).then_some(-self.state.rise);
                self.stand_on(&stand, Vec3::ZERO);
                (self.state.rise, self.state.drift) = (0.0, Vec3::ZERO);
            }
            None if self.state.stance == Stance::Walkable => self.state.stance = Stance::Air,
            None => {}
        }
    }

    fn is_same_ground(&self, stand: &Stand) -> bool {
        let (rest, support) = (&stand.rest, &self.state.support);
        let part = self
            .world
            .in_slot(rest.piece.slot as usize)
            .filter(|part| !part.moving);
        part.is_some_and(|part| {
            Some(part.key) == support.part && part.tags.get(rest.piece.index) == support.tag
        }) && level(rest.point - support.point).max_abs() <= self.body.epsilon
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
