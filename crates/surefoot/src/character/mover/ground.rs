//! Moving on the ground: the move is chosen on the ground plan, and the height follows from what is there.

use super::Mover;
use super::classify::{Foothold, Footing, Window};
use super::slide::{Attempt, Block, Blocker, Freedom, SAME_WAY};
use crate::character::body::EQUATOR;
use crate::character::kernel::{Among, Penetration};
use crate::character::planar::Planar;
use crate::character::state::{Base, Stance, WallContact, slope_of};
use crate::math::Vec3;
use crate::math::scalar::min;

/// A body that something steep under its foot leaves less than this share of its way does not give up
/// its support for that. It would slide down, be steered back, and so again and again.
const PRESSED: f32 = 0.1;

/// Where a move across ends.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    On(Foothold),
    /// On a step with no floor below it, at this height.
    Ledge(f32),
    /// On no ground, at the height of the plane that it followed.
    Off(f32),
}

impl Arrival {
    #[inline]
    pub fn height(&self) -> f32 {
        match self {
            Self::On(ground) => ground.rest.height,
            Self::Ledge(height) | Self::Off(height) => *height,
        }
    }
}

/// What a search for a move across has found.
struct Search {
    found: Option<(Vec3, Arrival)>,
    /// Something under the foot is more than a step up from here, so the way to it decides: there may be a tread or a lip between.
    is_doubtful: bool,
}

impl Mover<'_> {
    /// Walks until the body leaves the ground, and gives the share of the move that is then left.
    #[inline]
    pub(super) fn walk(&mut self, wanted: Vec3) -> f32 {
        self.intent.y = 0.0;
        let (substep, count) = Self::divide(wanted, self.body.substep);
        for taken in 0..count {
            let before = self.place.moved;
            let left = self.stride(substep);
            if !self.state.is_grounded() {
                return (left + (count - 1 - taken) as f32) / count as f32;
            }
            if self.place.moved == before {
                break;
            }
        }
        0.0
    }

    /// One substep. If the body leaves the ground, gives the share of it that is left.
    #[inline]
    fn stride(&mut self, mut wanted: Vec3) -> f32 {
        if self.body.config.speed_along_slope {
            wanted = along_slope(wanted, self.state.support.base.slope);
        }
        if !std::mem::take(&mut self.known.is_not_planar) && self.stride_planar(wanted) {
            return 0.0;
        }
        if wanted == Vec3::ZERO {
            (self.state.wall, self.state.last_slide) = (None, Vec3::ZERO);
            return self.stand_still();
        }
        let search = self.search(wanted, self.body.config.max_drop);
        let (fine, count) = Self::divide(wanted, self.body.fine_substep);
        if !search.is_doubtful || count == 1 {
            return self.take(wanted, search.found).unwrap_or(0.0);
        }
        for taken in 0..count {
            let found = self.search(fine, self.body.config.max_drop).found;
            match self.take(fine, found) {
                Some(left) if !self.state.is_grounded() => {
                    return (left + (count - 1 - taken) as f32) / count as f32;
                }
                Some(_) => {}
                None => break,
            }
        }
        0.0
    }

    /// A substep that something else wishes.
    pub(super) fn stride_unguarded(&mut self, wanted: Vec3) {
        let found = self.search(wanted, None).found;
        self.take(wanted, found);
    }

    fn stand_still(&mut self) -> f32 {
        self.keep_support();
        if self.state.is_grounded() { 0.0 } else { 1.0 }
    }

    /// The [first rule](crate::character::planar); false if it does not apply.
    #[inline(never)]
    fn stride_planar(&mut self, wanted: Vec3) -> bool {
        let mut planar = Planar {
            world: self.world,
            body: self.body,
            frame: self.frame,
            log: self.log,
            state: self.state,
            track: self.track,
            cache: self.cache,
        };
        let applies = planar.state.stance == Stance::Walkable
            && planar.state.support.face.is_some()
            && (self.world.moving.is_empty() || !planar.has_moving_neighbour());
        let advance = || planar.advance::<true>(wanted, self.intent, self.limits, self.place.moved);
        let Some(stride) = applies.then(advance).flatten() else {
            return false;
        };
        self.go_to(super::Place::new(
            self.state.feet,
            self.place.moved + stride.moved,
        ));
        self.report.wall = stride.wall.or(self.report.wall);
        if let Some(bump) = stride.bump {
            self.log_bump(bump);
        }
        true
    }

    /// The nearest move to `wanted` on the body's ground, or up a crease that is in its way.
    #[inline]
    fn search(&mut self, wanted: Vec3, max_drop: Option<f32>) -> Search {
        let window = self.window(wanted);
        let on_ground = self.search_in(wanted, window, max_drop);
        let slope = self.state.support.base.slope;
        let crease = (self.scratch.blocks.len() > 1)
            .then(|| self.crease())
            .flatten();
        let Some(crease) =
            crease.filter(|&crease| (crease - slope).dot(wanted) > 0.0 && !on_ground.is_doubtful)
        else {
            return on_ground;
        };
        let base = window.base.map(|base| Base {
            slope: crease,
            ..base
        });
        let up_crease = self.search_in(
            wanted,
            Window {
                base,
                is_on_floor: false,
                ..window
            },
            max_drop,
        );
        let progress = |search: &Search| search.found.map_or(0.0, |(at, _)| at.dot(wanted));
        let gain = progress(&up_crease) - progress(&on_ground);
        if gain > self.body.epsilon * wanted.length() && !up_crease.is_doubtful {
            up_crease
        } else {
            // For its blocks.
            self.search_in(wanted, window, max_drop)
        }
    }

    fn search_in(&mut self, wanted: Vec3, mut window: Window, max_drop: Option<f32>) -> Search {
        let mut is_doubtful = false;
        let found = self.slide(
            wanted,
            Freedom::Across(Vec3::ZERO),
            #[inline(always)]
            |mover, at| {
                window.is_turned = !mover.scratch.blocks.is_empty();
                let arrival = mover.try_across(at, &window, &mut is_doubtful)?;
                match max_drop {
                    Some(max_drop) => mover.guard_ledge(arrival, at, max_drop),
                    None => Ok(arrival),
                }
            },
        );
        if let Some((at, Arrival::On(Foothold { rest, .. }))) = &found {
            is_doubtful |= rest.point.y > self.highest_step(rest.point, *at, &window, None);
        }
        Search { found, is_doubtful }
    }

    /// Makes the move that was found for `wanted`, and gives the share of it that is left for the air; `None` if the body is stopped.
    #[inline]
    fn take(&mut self, wanted: Vec3, found: Option<(Vec3, Arrival)>) -> Option<f32> {
        self.bump_blocks();
        self.state.wall = None;
        let Some((at, arrival)) = found.filter(|&(at, _)| !self.state.shakes(wanted, at)) else {
            return Some(self.stand_still()).filter(|&left| left > 0.0);
        };
        let is_pressed = at.dot(wanted) < PRESSED * wanted.length_squared()
            && self
                .scratch
                .blocks
                .iter()
                .any(|block| block.normal.y > EQUATOR);
        self.state.wall = self.lone_wall();
        let (before, was_on_step) = (self.place.moved, self.state.support.on_step);
        let slope_rise = wanted.length_squared().sqrt() * self.body.gradient;
        let end = at + Vec3::Y * arrival.height();
        let reach = self.body.step + slope_rise;
        let is_supported = match &arrival {
            Arrival::On(ground) => {
                self.stand_on(ground, at);
                true
            }
            Arrival::Ledge(_) => self.snap_to_ground(end, reach, None),
            Arrival::Off(_) => self.snap_to_ground(end, reach, Some(wanted)),
        };
        let (moved, support) = (self.place.moved - before, &self.state.support);
        if !is_supported && is_pressed {
            return Some(self.stand_still()).filter(|&left| left > 0.0);
        } else if !is_supported {
            self.walk_off(end);
        } else if was_on_step || support.on_step || moved.y.abs() > slope_rise + self.body.slop {
            self.report.climbed += moved.y - support.base.slope.dot(moved);
        }
        Some(0.0)
    }

    /// The wall of the last slide, if there was just one, for the next planar move.
    #[inline]
    fn lone_wall(&self) -> Option<WallContact> {
        let (last, others) = self.scratch.blocks.split_last()?;
        let is_alone = others
            .iter()
            .all(|other| other.normal.dot(last.normal) > SAME_WAY);
        match last.source {
            Blocker::Piece(piece) if is_alone && !self.world.flat => Some(WallContact {
                part: self.part_of(last.source)?.key,
                piece: piece.index,
                normal: last.normal,
            }),
            _ => None,
        }
    }

    /// Tries a move across, on the ground or in the air.
    #[inline(always)]
    pub(super) fn try_across(
        &mut self,
        at: Vec3,
        window: &Window,
        is_doubtful: &mut bool,
    ) -> Attempt<Arrival> {
        match self.footing(at, window) {
            Footing {
                ground: Some(ground),
                is_clear: true,
                ..
            } => Ok(Arrival::On(ground)),
            footing => self.try_among_obstacles(at, window, &footing, is_doubtful),
        }
    }

    /// Tries three heights in turn: the ground's, a step up on to a ledge, and that of the plane that the body follows.
    fn try_among_obstacles(
        &mut self,
        at: Vec3,
        window: &Window,
        footing: &Footing,
        is_doubtful: &mut bool,
    ) -> Attempt<Arrival> {
        let followed = window.base.map_or(Vec3::ZERO, |base| base.slope);
        let onward = followed.dot(at);
        let (mut arrival, mut slope) = match footing.ground {
            Some(ground) => (Arrival::On(ground), slope_of(ground.rest.normal)),
            None => (Arrival::Off(onward), followed),
        };
        let Some(mut hit) = self.obstacle(at + Vec3::Y * arrival.height(), Among::All).0 else {
            return Ok(arrival);
        };

        let floor_goes_on =
            window.is_on_floor && arrival.height() >= -at.length() * self.body.gradient;
        // Feeling for a top is dear, so it waits until something low is what blocks. On the way down it is needless.
        let highest_free = min(onward, 0.0) + self.body.epsilon;
        let is_way_down =
            |height| height <= highest_free && window.base.is_some() && !floor_goes_on;
        if let Some((rest, below)) = footing.ledge
            && (hit.normal.y > EQUATOR || rest.face.y >= self.body.gentle)
            && (below.is_some() || window.base.is_some())
            && (is_way_down(rest.height) || self.levels_out(&rest, at, window, below))
        {
            let end = at + Vec3::Y * rest.height;
            let on_ledge = below.map_or(Arrival::Ledge(rest.height), |base| {
                Arrival::On(Foothold { rest, base })
            });
            match self.obstacle(end, Among::All).0 {
                Some(higher) => (hit, arrival, slope) = (higher, on_ledge, slope_of(rest.normal)),
                None if below.is_some() || is_way_down(rest.height) || self.is_supported(end) => {
                    return Ok(on_ledge);
                }
                None => {}
            }
        }

        let mut height = arrival.height();
        if height < onward - self.body.epsilon && !floor_goes_on {
            let Some(higher) = self.obstacle(at + Vec3::Y * onward, Among::All).0 else {
                return Ok(Arrival::Off(onward));
            };
            // Of the two heights, the one at which the body gets further.
            if hit.normal.y > -EQUATOR {
                (hit, height, slope) = (higher, onward, followed);
            }
        }
        if hit.normal.y > EQUATOR && footing.too_high.is_some_and(|top| top > height) {
            let point = hit.point - at;
            let is_step_from = |ground: Foothold| {
                point.y > self.highest_step(point, at, window, None)
                    && point.y <= ground.base.height_at(point) + self.body.step
            };
            *is_doubtful |= footing.ground.is_none_or(is_step_from);
        }
        Err(self.block_across(hit, at, height, slope))
    }

    /// What keeps the body out of `hit`, which it met at this height on ground of this slope.
    fn block_across(
        &mut self,
        hit: Penetration,
        at: Vec3,
        height: f32,
        slope: Vec3,
    ) -> Option<Block> {
        let block = self.block(hit, at + Vec3::Y * height, Freedom::Across(slope));
        let block = block.filter(|block| block.steers(at, self.body));
        if block.is_some() || height <= self.body.slop {
            return block;
        }
        // There is no room on top of this step, so its side is a wall.
        let side = self.obstacle(at, Among::All).0?;
        self.block(side, at, Freedom::Across(Vec3::ZERO))
    }
}

/// The move across that covers the length of `wanted` on the surface. Out of line, or every stride would work it out.
#[inline(never)]
pub(in crate::character) fn along_slope(wanted: Vec3, slope: Vec3) -> Vec3 {
    let rise = slope.dot(wanted.normalize_or_zero());
    wanted / (1.0 + rise * rise).sqrt()
}
