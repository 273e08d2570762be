//! Moving on the ground: the move is chosen on the ground plan, and the height follows from what is there.

use super::Mover;
use super::classify::{Foothold, GroundProbe, Window};
use super::slide::{Attempt, Block, Blocker, Freedom, SAME_WAY};
use crate::character::body::EQUATOR;
use crate::character::kernel::{Among, Penetration};
use crate::character::planar::Planar;
use crate::character::state::{GroundPlane, Stance, WallContact, slope_of};
use crate::math::Vec3;

/// A body that something steep under its foot leaves less than this share of its way does not give up
/// its support for that. It would slide down, be steered back, and so again and again.
const PRESSED: f32 = 0.1;

/// Where a move across ends.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    On(Foothold),
    /// On a step with no floor below it, at this height.
    Unsure(f32),
    /// On no ground, at the height of the plane that it followed.
    Off(f32),
}

impl Arrival {
    #[inline]
    pub fn height(&self) -> f32 {
        match self {
            Self::On(ground) => ground.rest.height,
            Self::Unsure(height) | Self::Off(height) => *height,
        }
    }
}

/// What came of a move that was searched for. Either way, the body may have lost the ground.
#[derive(Clone, Copy, PartialEq)]
enum Taken {
    Moved,
    Stopped,
}

impl Taken {
    /// The share of the move that was not made.
    fn left(self) -> f32 {
        f32::from(self == Self::Stopped)
    }
}

/// What a search for a move across has found.
struct Search {
    found: Option<(Vec3, Arrival)>,
    /// Something under the foot is more than a step up from here, so the way to it decides: there may be a tread or a lip between.
    needs_fine: bool,
}

impl Mover<'_> {
    /// Walks until the body leaves the ground, and gives the share of the move that is then left.
    #[inline]
    pub(super) fn walk(&mut self, wanted: Vec3) -> f32 {
        self.intent.y = 0.0;
        let (substep, count) = Self::divide(wanted, self.body.substep);
        for taken in 0..count {
            let before = self.place.moved;
            let left = self.ground_substep(substep);
            if !self.state.is_grounded() {
                return (left + (count - 1 - taken) as f32) / count as f32;
            }
            if self.place.moved == before {
                break;
            }
        }
        0.0
    }

    /// One substep. Gives the share of it that was not made, which counts if the body has left the ground.
    #[inline]
    fn ground_substep(&mut self, mut wanted: Vec3) -> f32 {
        if self.body.config.speed_along_slope {
            wanted = along_slope(wanted, self.state.support.base.slope);
        }
        if !std::mem::take(&mut self.known.is_not_planar) && self.planar_substep(wanted) {
            return 0.0;
        }
        if wanted == Vec3::ZERO {
            (self.state.wall, self.state.last_slide) = (None, Vec3::ZERO);
            self.keep_support();
            return Taken::Stopped.left();
        }
        self.searched_substep(wanted)
    }

    /// The same for a move that is not zero, without the first rule.
    #[inline]
    pub(super) fn searched_substep(&mut self, wanted: Vec3) -> f32 {
        let search = self.search(wanted, self.max_drop);
        let (fine, count) = Self::divide(wanted, self.body.fine_substep);
        if !search.needs_fine || count == 1 {
            return self.take(wanted, search.found).left();
        }
        for taken in 0..count {
            let found = self.search(fine, self.max_drop).found;
            let last = self.take(fine, found);
            if last == Taken::Stopped || !self.state.is_grounded() {
                return (last.left() + (count - 1 - taken) as f32) / count as f32;
            }
        }
        0.0
    }

    /// A substep that something else wishes.
    pub(super) fn unguarded_substep(&mut self, wanted: Vec3) {
        let found = self.search(wanted, None).found;
        self.take(wanted, found);
    }

    /// The [first rule](crate::character::planar); false if it does not apply.
    #[inline(never)]
    fn planar_substep(&mut self, wanted: Vec3) -> bool {
        let mut planar = Planar {
            world: self.world,
            body: self.body,
            frame: self.frame,
            log: self.log,
            state: self.state,
            track: self.track,
            cache: self.cache,
        };
        let applies =
            planar.state.stance == Stance::Walkable && planar.state.support.face.is_some();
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
            self.log.add_bump(bump);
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
            crease.filter(|&crease| (crease - slope).dot(wanted) > 0.0 && !on_ground.needs_fine)
        else {
            return on_ground;
        };
        let base = window.base.map(|base| GroundPlane {
            slope: crease,
            ..base
        });
        let up_crease = self.search_in(wanted, Window { base, ..window }, max_drop);
        let progress = |search: &Search| search.found.map_or(0.0, |(at, _)| at.dot(wanted));
        let gain = progress(&up_crease) - progress(&on_ground);
        if gain > self.body.epsilon * wanted.length() && !up_crease.needs_fine {
            up_crease
        } else {
            // For its blocks.
            self.search_in(wanted, window, max_drop)
        }
    }

    fn search_in(&mut self, wanted: Vec3, window: Window, max_drop: Option<f32>) -> Search {
        let mut needs_fine = false;
        let found = self.slide(
            wanted,
            Freedom::Across(Vec3::ZERO),
            #[inline(always)]
            |mover, at| {
                let ahead = if mover.state.last_slide == Vec3::ZERO {
                    None
                } else {
                    Some(mover.look_for_wall(at, &window)?)
                };
                let arrival = mover.try_across(at, &window, ahead, &mut needs_fine)?;
                match max_drop {
                    Some(max_drop) => mover.guard_ledge(arrival, at, max_drop),
                    None => Ok(arrival),
                }
            },
        );
        if let Some((at, Arrival::On(Foothold { rest, .. }))) = &found {
            needs_fine |= rest.point.y > self.highest_step(rest.point, *at, &window, None);
        }
        Search { found, needs_fine }
    }

    /// Makes the move that was found for `wanted`.
    #[inline]
    fn take(&mut self, wanted: Vec3, found: Option<(Vec3, Arrival)>) -> Taken {
        self.bump_blocks();
        self.state.wall = None;
        let Some((at, arrival)) = found.filter(|&(at, _)| !self.state.shakes(wanted, at)) else {
            self.keep_support();
            return Taken::Stopped;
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
            Arrival::Unsure(_) | Arrival::Off(_) => self.snap_to_ground(end, reach),
        };
        let (moved, support) = (self.place.moved - before, &self.state.support);
        if !is_supported && is_pressed {
            self.keep_support();
            return Taken::Stopped;
        } else if !is_supported {
            self.walk_off(end);
        } else if was_on_step || support.on_step || moved.y.abs() > slope_rise + self.body.slop {
            self.report.climbed += moved.y - support.base.slope.dot(moved);
        }
        Taken::Moved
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

    /// For a body that is likely to meet a wall: one that is upright and higher than a step blocks
    /// whatever the ground. Gives any other obstacle on the plane that the body follows.
    #[inline]
    fn look_for_wall(&mut self, at: Vec3, window: &Window) -> Attempt<Option<Penetration>> {
        let slope = window.followed();
        let hit = self.obstacle(at + Vec3::Y * slope.dot(at), Among::All).0;
        let is_wall = |hit: &Penetration| {
            hit.normal.y.abs() < EQUATOR
                && hit.point.y > self.highest_step(hit.point - at, at, window, None)
        };
        match hit.filter(is_wall) {
            Some(wall) => Err(self.block_across(wall, at, slope.dot(at), slope)),
            None => Ok(hit),
        }
    }

    /// Tries a move across, on the ground or in the air. `ahead` is the obstacle on the plane that the body follows, if that is known.
    #[inline(always)]
    pub(super) fn try_across(
        &mut self,
        at: Vec3,
        window: &Window,
        ahead: Option<Option<Penetration>>,
        needs_fine: &mut bool,
    ) -> Attempt<Arrival> {
        match self.probe_ground(at, window) {
            GroundProbe {
                ground: Some(ground),
                is_clear: true,
                ..
            } => Ok(Arrival::On(ground)),
            probe => self.try_among_obstacles(at, window, &probe, ahead, needs_fine),
        }
    }

    /// Tries three heights in turn: the ground's, that of a step up, and that of the plane that the body follows.
    fn try_among_obstacles(
        &mut self,
        at: Vec3,
        window: &Window,
        probe: &GroundProbe,
        ahead: Option<Option<Penetration>>,
        needs_fine: &mut bool,
    ) -> Attempt<Arrival> {
        let followed = window.followed();
        let onward = followed.dot(at);
        let obstacle_at = |mover: &mut Self, height: f32| {
            let known = ahead.filter(|_| (height - onward).abs() <= mover.body.epsilon / 4.0);
            known.unwrap_or_else(|| mover.obstacle(at + Vec3::Y * height, Among::All).0)
        };
        let (mut arrival, mut slope) = match probe.ground {
            Some(ground) => (Arrival::On(ground), slope_of(ground.rest.normal)),
            None => (Arrival::Off(onward), followed),
        };
        let Some(mut hit) = obstacle_at(self, arrival.height()) else {
            return Ok(arrival);
        };

        // Feeling for a top is dear, so it waits until something low is what blocks.
        if let Some((rest, below)) = probe.candidate
            && (hit.normal.y > EQUATOR || rest.face.y >= self.body.gentle)
            && (below.is_some() || window.base.is_some())
            && self.levels_out(probe, at, window)
        {
            let end = at + Vec3::Y * rest.height;
            let on_top = below.map_or(Arrival::Unsure(rest.height), |base| {
                Arrival::On(Foothold { rest, base })
            });
            match self.obstacle(end, Among::All).0 {
                Some(higher) => (hit, arrival, slope) = (higher, on_top, slope_of(rest.normal)),
                None if below.is_some() || self.is_supported(end) => return Ok(on_top),
                None => {}
            }
        }

        let mut height = arrival.height();
        if height < onward - self.body.epsilon {
            let Some(higher) = obstacle_at(self, onward) else {
                return Ok(Arrival::Off(onward));
            };
            // Of the two heights, the one at which the body gets further.
            if hit.normal.y > -EQUATOR {
                (hit, height, slope) = (higher, onward, followed);
            }
        }
        if hit.normal.y > EQUATOR && probe.too_high.is_some_and(|top| top > height) {
            let point = hit.point - at;
            let is_step_from = |ground: Foothold| {
                point.y > self.highest_step(point, at, window, None)
                    && point.y <= ground.base.height_at(point) + self.body.step
            };
            *needs_fine |= probe.ground.is_none_or(is_step_from);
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

/// The move across that covers the length of `wanted` on the surface. Out of line, or every substep would work it out.
#[inline(never)]
pub(in crate::character) fn along_slope(wanted: Vec3, slope: Vec3) -> Vec3 {
    let rise = slope.dot(wanted.normalize_or_zero());
    wanted / (1.0 + rise * rise).sqrt()
}
