//! Moving off the ground, on the exact parabola. Where something is in the way, a substep goes up, then across, then down.

use super::ground::Arrival;
use super::slide::{Block, Blocker, Freedom};
use super::{MAX_SUBSTEPS, Mover};
use crate::character::body::EQUATOR;
use crate::character::kernel::{Among, Penetration};
use crate::character::state::{Stance, level};
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};

/// A surface whose normal points down by more is a ceiling, and ends a rise: one flatter than 45 degrees.
pub(super) const CEILING: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// Halvings in the search for the shortest nudge, which bring it within the skin.
const NUDGE_HALVINGS: u32 = 7;

impl Mover<'_> {
    /// Flies for `seconds`, steering by `wanted` meanwhile. If the body lands, gives the share of the time that is left.
    #[inline]
    pub(super) fn fly(&mut self, wanted: Vec3, seconds: f32) -> f32 {
        let (gravity, longest) = (self.body.config.gravity, self.body.substep);
        let fastest = MAX_SUBSTEPS as f32 * longest / max(self.dt, f32::MIN_POSITIVE);
        let start = wanted + (self.coast() + Vec3::Y * self.state.rise) * seconds;
        let sag = gravity * seconds * seconds;
        let fastest_way = Vec3 {
            y: max(start.y.abs(), (start.y - sag).abs()),
            ..start
        };
        let (_, mut count) = Self::divide(fastest_way, longest);
        let whole = start - Vec3::Y * (sag / 2.0);
        let is_void = (2..MAX_SUBSTEPS).contains(&count)
            && self.state.fall_left.is_none()
            && self.is_void(whole, sag / 8.0);
        if is_void {
            count = 1;
        }
        let (steered, lasts) = (wanted / count as f32, seconds / count as f32);
        for taken in 1..=count {
            let (rise, height) = (self.state.rise, self.place.moved.y);
            let mut way =
                steered + (self.coast() + Vec3::Y * (rise - 0.5 * gravity * lasts)) * lasts;
            self.state.rise = clamp(rise - gravity * lasts, -fastest, fastest);
            (self.intent.y, self.state.stance) = (self.state.rise, Stance::Air);
            if count == MAX_SUBSTEPS {
                way = way.normalize_or_zero() * min(way.length(), longest);
            }
            let ground = if is_void {
                self.advance(way);
                None
            } else {
                self.fly_substep(way)
            };
            self.not_own_move += self.coast() * lasts;
            let fallen = height - self.place.moved.y;
            if let Some(left) = &mut self.state.fall_left {
                *left = max(*left - fallen, 0.0);
            }
            if let Some(ground) = ground {
                self.note_landing(ground, rise, fallen);
                return (count - taken) as f32 / count as f32;
            }
        }
        0.0
    }

    /// The part of the inherited velocity that the carry has left to the move.
    #[inline]
    fn coast(&self) -> Vec3 {
        if self.move_adds_inherited {
            self.frame.to_local(self.state.inherited)
        } else {
            Vec3::ZERO
        }
    }

    /// For a body whose own speed was `rise` before it had `fallen` on to its ground.
    fn note_landing(&mut self, ground: Blocker, rise: f32, fallen: f32) {
        let ground = self.velocity_of(ground, self.state.support.point).y;
        let (coast, inherited) = (self.coast().y, self.frame.to_local(self.state.inherited).y);
        let rise = rise + coast;
        let squared = min(rise, 0.0) * rise + 2.0 * self.body.config.gravity * max(fallen, 0.0);
        self.note_impact(squared.sqrt() + ground - (inherited - coast));
        (self.state.rise, self.state.fall_left) = (0.0, None);
    }

    /// If the body lands, gives what on.
    #[inline]
    fn fly_substep(&mut self, mut way: Vec3) -> Option<Blocker> {
        if self.state.fall_left.is_none() {
            let found = self.obstacle(way, Among::All);
            if self.is_open(found) && self.broken_limit(way, Freedom::Any, way).is_none() {
                self.advance(way);
                return None;
            }
            if found.0.is_some_and(|hit| hit.normal.y.abs() < EQUATOR)
                && self.slide_along_upright_walls(way, found)
            {
                return None;
            }
            if let Some(hit) = found.0 {
                way -= self.sweep_to_edge(way, hit);
            }
        }
        if way.y > 0.0 {
            self.ascend(way.y);
        }
        let ground = self.fly_across(way);
        if ground.is_some() || way.y >= 0.0 {
            return ground;
        }
        self.fall(-way.y)
    }

    /// Goes as far as the first touch of an edge under the foot, so that the substep's length does not decide whether it is caught.
    fn sweep_to_edge(&mut self, way: Vec3, hit: Penetration) -> Vec3 {
        let share = 1.0 + hit.depth / hit.normal.dot(way);
        let is_aslant = (EQUATOR..1.0 - EQUATOR).contains(&hit.normal.y) && way.y < 0.0;
        let first = way
            * if is_aslant && (0.0..1.0).contains(&share) {
                share
            } else {
                0.0
            };
        if first.length() <= self.body.fine_substep || !self.is_open_at(first) {
            return Vec3::ZERO;
        }
        self.advance(first);
        first
    }

    fn is_open_at(&mut self, at: Vec3) -> bool {
        let found = self.obstacle(at, Among::All);
        self.is_open(found) && self.broken_limit(at, Freedom::Any, at).is_none()
    }

    /// Whether a place with this [obstacle](Self::obstacle) is in open air. One-way pieces, and edges
    /// under a flat foot, hold a body that does not overlap them.
    #[inline]
    fn is_open(&self, (hit, is_near_one_way): (Option<Penetration>, bool)) -> bool {
        hit.is_none() && !is_near_one_way && !self.body.config.flat_foot
    }

    /// Takes the whole substep if nothing but upright walls is in its way. `first` is the obstacle at its end.
    fn slide_along_upright_walls(&mut self, way: Vec3, first: (Option<Penetration>, bool)) -> bool {
        let (across, lift, mut first) = (level(way), Vec3::Y * way.y, Some(first));
        let found = self.slide(across, Freedom::Across(Vec3::ZERO), |mover, at| {
            let known = first.take().filter(|_| at == across);
            match known.unwrap_or_else(|| mover.obstacle(at + lift, Among::All)) {
                (Some(hit), _) if hit.normal.y.abs() < EQUATOR => {
                    Err(mover.block(hit, at + lift, Freedom::Across(Vec3::ZERO)))
                }
                found => Ok(mover.is_open(found)),
            }
        });
        let Some((at, true)) = found else {
            return false;
        };
        if self.broken_limit(at + lift, Freedom::Any, way).is_some()
            || self.state.shakes(across, at)
        {
            return false;
        }
        self.meet_walls();
        self.advance(at + lift);
        true
    }

    /// Reports what a slide across has touched, and takes away the inherited velocity into it.
    fn meet_walls(&mut self) {
        self.bump_blocks();
        for index in 0..self.scratch.blocks.len() {
            let block = self.scratch.blocks[index];
            self.clip_velocity(block.point, block.plane.normal, block.source);
        }
    }

    /// The part of a substep that is across, with walls taken as upright so that steep faces give no lift.
    fn fly_across(&mut self, way: Vec3) -> Option<Blocker> {
        let across = level(way);
        if across == Vec3::ZERO {
            return None;
        }
        let window = self.window(across);
        let found = self.slide(across, Freedom::Across(Vec3::ZERO), |mover, at| {
            let found = mover.obstacle(at, Among::All);
            let arrival = if mover.is_open(found) {
                Arrival::Off(0.0)
            } else {
                mover.try_across(at, &window, Some(found.0), &mut false)?
            };
            match (mover.state.fall_left, arrival) {
                (Some(left), Arrival::Off(_)) if !mover.lands_above(at, -left) => Err(None),
                _ => Ok(arrival),
            }
        });
        self.meet_walls();
        let (at, arrival) = found.filter(|&(at, _)| !self.state.shakes(across, at))?;
        if let Arrival::On(ground) = arrival {
            // Being lifted over an edge is paid for out of the rise, so that it never adds to a jump.
            let (rest, rise) = (&ground.rest, self.state.rise + self.coast().y);
            let left = max(rise, 0.0) * rise - 2.0 * self.body.config.gravity * rest.height;
            let is_outrun = rest.on_face && ground.base.slope.dot(at) > way.y;
            if way.y <= 0.0 || is_outrun {
                return Some(self.land(&ground, at));
            }
            self.state.rise += max(left, 0.0).sqrt() - max(rise, 0.0);
        }
        self.advance(at + Vec3::Y * arrival.height());
        None
    }

    fn ascend(&mut self, by: f32) {
        let wanted = Vec3::Y * by;
        if self.body.config.corner_nudge > 0.0 && self.nudge_past_corner(wanted) {
            return;
        }
        let mut found = self.slide_freely(wanted, Among::All);
        self.bump_blocks();
        let is_stopped = found.is_none()
            || !self.scratch.blocks.is_empty()
                && self.deflect(Vec3::Y, |_| true).y < CEILING * CEILING;
        if is_stopped && !self.is_delayed() {
            let blocks = self.scratch.blocks.iter();
            let ceiling = blocks
                .min_by(|a, b| a.normal.y.total_cmp(&b.normal.y))
                .copied();
            match ceiling {
                Some(Block {
                    point,
                    source: source @ Blocker::Piece(_),
                    ..
                }) => self.clip_velocity(point, -Vec3::Y, source),
                _ => self.state.rise = min(self.state.rise, 0.0),
            }
            self.report.hit_ceiling = true;
            // Sliding on for the rest of the substep would be a shove that grows with its length.
            if found.is_some_and(|at| level(at) != Vec3::ZERO) {
                let overhead = self
                    .scratch
                    .blocks
                    .iter()
                    .filter(|block| block.normal.y < -EQUATOR);
                let room = overhead.map(|block| block.plane.offset / block.plane.normal.y);
                let up = Vec3::Y * max(room.fold(by, min), 0.0);
                found = if self.has_room(up) { Some(up) } else { found };
            }
        }
        self.advance(found.unwrap_or_default());
    }

    /// If a ceiling is in the way and a small shift clears it, takes the shortest such shift and the whole rise.
    fn nudge_past_corner(&mut self, wanted: Vec3) -> bool {
        let Some(ceiling) = self
            .obstacle(wanted, Among::All)
            .0
            .filter(|hit| hit.normal.y < 0.0)
        else {
            return false;
        };
        let sides = if self.world.flat {
            [Some(Vec3::X), Some(-Vec3::X)]
        } else {
            [level(ceiling.normal).try_normalize(), None]
        };
        for side in sides.into_iter().flatten() {
            let (mut blocked, mut free) = (0.0, self.body.config.corner_nudge + self.body.skin);
            // A nudge against the way that it steers would feel like a shove.
            if side.dot(self.intent) < 0.0 || !self.has_room(wanted + side * free) {
                continue;
            }
            for _ in 0..NUDGE_HALVINGS {
                let middle = (blocked + free) / 2.0;
                *if self.has_room(wanted + side * middle) {
                    &mut free
                } else {
                    &mut blocked
                } = middle;
            }
            if self.has_room(side * free) && self.has_room(side * (free / 2.0)) {
                self.advance(wanted + side * free);
                return true;
            }
        }
        false
    }

    /// Sinks just below the one-way surface, which from there no longer counts. Gives the speed
    /// along up that keeps the body below it along a ramp.
    pub(super) fn drop_through(&mut self) -> f32 {
        let downhill = min(self.state.support.base.slope.dot(level(self.intent)), 0.0);
        let depth = min(2.0 * self.body.skin - downhill * self.dt, self.body.substep);
        let sunk = self.slide_freely(Vec3::Y * -depth, Among::All);
        self.advance(sunk.unwrap_or_default());
        downhill
    }
}
