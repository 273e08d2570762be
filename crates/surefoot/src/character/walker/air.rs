//! Moving off the ground: across first, then up or down.

use super::footing::Window;
use super::slide::{Block, Blocker, Freedom};
use super::stride::Arrival;
use super::{Walker, level};
use crate::character::body::EQUATOR;
use crate::character::kernel::{Among, Gap};
use crate::character::state::Stance;
use crate::math::Vec3;
use crate::math::scalar::{clamp, min};

/// A ceiling ends a rise if less than this share of it is left after sliding: one flatter than 45 degrees.
const CEILING: f32 = 0.5;
/// Halvings in the search for the shortest nudge, which bring it within the skin.
const NUDGE_HALVINGS: u32 = 7;

impl Walker<'_> {
    /// One part of a move in the air.
    #[inline]
    pub(super) fn fly(&mut self, wanted: Vec3) {
        let (obstacle, one_way) = self.obstacle(wanted, Among::All);
        let may_land = one_way || self.body.config.flat_foot;
        self.state.stance = Stance::Air;
        if obstacle.is_none()
            && !may_land
            && self.broken_limit(wanted, Freedom::Any, wanted).is_none()
        {
            return self.advance(wanted);
        }
        if let Some(gap) = obstacle.filter(|_| !may_land && self.limits.is_empty()) {
            let is_done = if gap.normal.y.abs() < EQUATOR {
                self.brush_wall(gap, wanted)
            } else {
                gap.normal.y >= self.body.gentle && wanted.y < 0.0 && self.touch_down(wanted)
            };
            if is_done {
                return;
            }
        }
        let across = level(wanted);
        if across != Vec3::ZERO {
            let high = across.length() * self.body.gradient + self.body.slop;
            self.glide(
                across,
                &Window {
                    low: 0.0,
                    high,
                    base: None,
                    flat_foot: self.body.config.flat_foot,
                    by_wall: false,
                },
            );
            self.clip_drift();
        }
        if wanted.y > 0.0 {
            self.state.stance = Stance::Air;
            self.rise(wanted.y);
        } else if self.state.stance != Stance::Walkable && wanted.y < 0.0 {
            self.fall(-wanted.y);
        }
    }

    /// Takes the whole move along the upright wall that it met, if nothing else is there, one-way pieces included.
    fn brush_wall(&mut self, gap: Gap, wanted: Vec3) -> bool {
        let Some(block) = self.block(gap, wanted, Freedom::Across(Vec3::ZERO)) else {
            return false;
        };
        let (across, depth) = (level(wanted), block.plane.depth(wanted));
        let left = across + block.plane.normal * depth;
        if depth <= 0.0
            || !matches!(
                self.obstacle(left + Vec3::Y * wanted.y, Among::All),
                (None, false)
            )
            || self.state.shakes(across, left)
        {
            return false;
        }
        self.scratch.blocks.clear();
        self.scratch.blocks.push(block);
        self.bump(block.point, block.normal, block.source);
        self.advance(left + Vec3::Y * wanted.y);
        self.clip_drift();
        true
    }

    /// Moves across with walls taken as upright, so that steep faces give no lift.
    pub(super) fn glide(&mut self, across: Vec3, window: &Window) -> Vec3 {
        let found = self.slide(across, Freedom::Across(Vec3::ZERO), |walker, at| {
            walker.try_across(at, across, window)
        });
        let Some((at, arrival)) = found.filter(|&(at, _)| !self.state.shakes(across, at)) else {
            return Vec3::ZERO;
        };
        match arrival {
            Arrival::On(_) => self.arrive(&arrival, at),
            Arrival::Off(_) => self.advance(at),
        }
        at
    }

    /// A fixed wall takes away the part of a platform's velocity that goes into it. A moving one may be travelling along.
    fn clip_drift(&mut self) {
        let is_fixed = |block: &&Block| matches!(block.source, Blocker::Piece(piece) if self.world.in_slot(piece.slot as usize).is_some_and(|part| !part.moving));
        for block in self.scratch.blocks.iter().filter(is_fixed) {
            let normal = self.frame.to_world(block.plane.normal);
            self.state.drift -= normal * min(normal.dot(self.state.drift), 0.0);
        }
    }

    fn rise(&mut self, by: f32) {
        let wanted = Vec3::Y * by;
        if self.body.config.corner_nudge > 0.0 && self.nudge_past_corner(wanted) {
            return;
        }
        let mut found = self.slide_freely(wanted, Among::All);
        let stopped = found.is_none()
            || !self.scratch.blocks.is_empty() && self.share_left(Vec3::Y) < CEILING;
        if stopped && !self.is_kept_off() {
            self.state.rise = min(self.state.rise, 0.0);
            self.report.hit_ceiling = true;
            // Sliding on for the rest of the tick would be a shove that grows with the tick's length.
            if found.is_some_and(|at| level(at) != Vec3::ZERO) {
                let up = Vec3::Y * clamp(self.room_toward(1.0), 0.0, by);
                found = if self.is_free(up) { Some(up) } else { found };
            }
        }
        self.advance(found.unwrap_or_default());
    }

    /// How far the blocks let the body go straight up (1) or down (-1); 0 if none is that way.
    pub(super) fn room_toward(&self, sign: f32) -> f32 {
        let planes = self.scratch.blocks.iter().map(|block| block.plane);
        planes
            .filter(|plane| plane.normal.y * sign < -EQUATOR)
            .map(|plane| plane.offset / (plane.normal.y * sign))
            .reduce(min)
            .unwrap_or(0.0)
    }

    /// If a ceiling is in the way and a small shift clears it, takes the shortest such shift and the whole rise.
    fn nudge_past_corner(&mut self, wanted: Vec3) -> bool {
        let Some(ceiling) = self
            .obstacle(wanted, Among::All)
            .0
            .filter(|gap| gap.normal.y < 0.0)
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
            if side.dot(self.intent) < 0.0 || !self.is_free(wanted + side * free) {
                continue;
            }
            for _ in 0..NUDGE_HALVINGS {
                let middle = (blocked + free) / 2.0;
                *if self.is_free(wanted + side * middle) {
                    &mut free
                } else {
                    &mut blocked
                } = middle;
            }
            if self.is_free(side * free) && self.is_free(side * (free / 2.0)) {
                self.advance(wanted + side * free);
                return true;
            }
        }
        false
    }

    pub(super) fn is_free(&mut self, at: Vec3) -> bool {
        self.broken_limit(at, Freedom::Any, at).is_none()
            && self.obstacle(at, Among::All).0.is_none()
    }

    /// Sinks just below the one-way surface, which from there no longer counts, and keeps below it
    /// where the surface goes down: on a lift, and along a ramp.
    pub(super) fn drop_through(&mut self, velocity: Vec3, platform_rise: f32, dt: f32) {
        let downhill = min(self.state.support.base.slope.dot(velocity), 0.0);
        let depth = min(
            2.0 * self.body.skin - (min(platform_rise, 0.0) + downhill) * dt,
            self.body.part,
        );
        let sunk = self.slide_freely(Vec3::Y * -depth, Among::All);
        self.advance(sunk.unwrap_or_default());
        (self.state.stance, self.state.rise, self.state.beneath) = (Stance::Air, downhill, None);
    }
}
