//! Moving off the ground: across first, then up or down.

use super::footing::{Footing, Stand, Window};
use super::slide::{Attempt, Block, Blocker, Freedom};
use super::stride::Arrival;
use super::{Walker, level};
use crate::character::body::EQUATOR;
use crate::character::kernel::Among;
use crate::character::planes::{self, Plane};
use crate::character::state::{Base, Stance, Support};
use crate::math::Vec3;
use crate::math::scalar::{max, min};

/// The drop, as a share of the body's size, that tests whether a wedged body is still held.
const TEST_DROP: f32 = 1.0 / 20.0;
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

    /// Moves across with walls taken as upright, so that steep faces give no lift.
    fn glide(&mut self, across: Vec3, window: &Window) -> Vec3 {
        let found = self.slide(across, Freedom::Across(Vec3::ZERO), |walker, at| {
            walker.try_across(at, across, window)
        });
        let Some((at, arrival)) = found.filter(|&(at, _)| !self.shakes(across, at)) else {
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
        let found = self.slide_freely(wanted, Among::All);
        let stopped = found.is_none()
            || !self.scratch.blocks.is_empty() && self.share_left(Vec3::Y) < CEILING;
        if stopped && !self.is_kept_off() {
            self.state.rise = min(self.state.rise, 0.0);
            self.report.hit_ceiling = true;
        }
        self.advance(found.unwrap_or_default());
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

    fn is_free(&mut self, at: Vec3) -> bool {
        self.broken_limit(at, Freedom::Any, at).is_none()
            && self.obstacle(at, Among::All).0.is_none()
    }

    fn fall(&mut self, by: f32) {
        let shortest = TEST_DROP * self.body.size;
        let mut found = self.slide_down(by);
        if found.is_none() && by > shortest {
            found = self.slide_down(shortest);
        }
        match found {
            Some((at, Some(stand))) => self.land(&stand, at),
            _ if self.is_kept_off() => self.advance(found.map_or(Vec3::ZERO, |(at, _)| at)),
            Some((at, None)) => {
                let stance = if self.is_held() {
                    Stance::Wedged
                } else {
                    Stance::Steep
                };
                self.lean_on_blocks(stance, at);
                self.advance(at);
            }
            None => self.lean_on_blocks(Stance::Wedged, Vec3::ZERO),
        }
    }

    /// Whether a neighbour that is still some way off cut the last slide short. That only delays the body.
    fn is_kept_off(&self) -> bool {
        self.scratch
            .blocks
            .iter()
            .any(|block| matches!(block.source, Blocker::Unseen))
    }

    fn land(&mut self, stand: &Stand, at: Vec3) {
        let at = level(at);
        self.stand_on(stand, at);
        self.bump(
            self.state.support.point,
            self.state.support.normal,
            Blocker::Piece(stand.rest.piece),
        );
    }

    fn slide_down(&mut self, by: f32) -> Option<(Vec3, Option<Stand>)> {
        self.slide(Vec3::Y * -by, Freedom::Any, Self::try_down)
    }

    /// Tries a move down, which ends early if it passes acceptable ground.
    fn try_down(&mut self, at: Vec3) -> Attempt<Option<Stand>> {
        let across = level(at);
        let high = self.body.slop + across.length() * self.body.gradient;
        let mut window = Window {
            low: at.y - self.body.slop,
            high,
            base: None,
            flat_foot: self.body.config.flat_foot,
        };
        let mut footing = self.footing(across, &window);
        if footing.best.is_none() && window.flat_foot {
            // Already below the level of a ledge, it may still catch the edge with its round foot.
            window.flat_foot = false;
            footing = self.footing(across, &window);
        }
        let Footing {
            best,
            doubtful,
            clear,
        } = footing;
        let stand = doubtful
            .filter(|stand| self.levels_out(stand, across))
            .or(best);
        let end = stand.map_or(at, |stand| across + Vec3::Y * stand.rest.height);
        match if clear && stand.is_some() {
            None
        } else {
            self.obstacle(end, Among::All).0
        } {
            None => Ok(stand),
            Some(gap) => Err(self.block(gap, end, Freedom::Any)),
        }
    }

    /// Whether the blocks leave no way down that is steeper than walkable ground.
    fn is_held(&mut self) -> bool {
        !self.scratch.blocks.is_empty()
            && self.share_left(-Vec3::Y) <= 1.0 - self.body.gentle * self.body.gentle
    }

    /// How much of a move in `direction` is left along it, after sliding on the blocks.
    fn share_left(&mut self, direction: Vec3) -> f32 {
        let planes = &mut self.scratch.planes;
        planes.clear();
        planes.extend(self.scratch.blocks.iter().map(|block| Plane {
            offset: 0.0,
            ..block.plane
        }));
        planes::nearest(planes, direction).map_or(0.0, |left| left.dot(direction))
    }

    /// Takes this stance on the block that bears most, for a body about to move by `at`.
    fn lean_on_blocks(&mut self, stance: Stance, at: Vec3) {
        if stance == Stance::Wedged {
            self.state.settled_in = None;
        }
        let bearing = || {
            self.scratch
                .blocks
                .iter()
                .filter(|block| block.normal.y > EQUATOR)
        };
        let Some(block) = bearing().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)) else {
            if stance == Stance::Wedged {
                // Nothing nameable holds it, yet it cannot go down: it must still be able to jump free.
                self.state.support = Support {
                    normal: Vec3::Y,
                    ..Support::default()
                };
            }
            self.state.stance = if stance == Stance::Wedged {
                stance
            } else {
                Stance::Air
            };
            return;
        };
        let highest = bearing().fold(f32::MIN, |height, block| max(height, block.point.y)) - at.y;
        let (part, tag) = match block.source {
            Blocker::Piece(piece) => {
                let part = self.world.in_slot(piece.slot as usize);
                (
                    part.map(|part| part.key),
                    part.map_or(0, |part| part.tags.get(piece.index)),
                )
            }
            _ => (None, 0),
        };
        let base = Base {
            height: highest,
            slope: Vec3::ZERO,
        };
        self.state.support = Support {
            point: block.point - at,
            normal: block.normal,
            base,
            tag,
            one_way: false,
            part,
        };
        self.state.stance = stance;
    }

    /// One part of a move while wedged: along the crease or out of it, then a test of what still holds it.
    pub(super) fn shuffle(&mut self, across: Vec3) {
        let mut went = Vec3::ZERO;
        if across != Vec3::ZERO {
            went = self.glide(
                across,
                &Window {
                    low: -self.body.epsilon,
                    ..self.ground_window(across)
                },
            );
        }
        if self.state.stance == Stance::Walkable {
            return;
        }
        let drop = TEST_DROP * self.body.size + went.length() * self.body.gradient;
        match self.slide_down(drop) {
            Some((at, Some(stand))) if level(at).max_abs() <= self.body.slop => {
                self.land(&stand, at)
            }
            found if self.is_kept_off() || found.is_some() && !self.is_held() => {
                self.state.stance = Stance::Air
            }
            _ => {
                // Straight down only, or it would creep along a crease that is not level.
                let bearing = self
                    .scratch
                    .blocks
                    .iter()
                    .filter(|block| block.plane.normal.y > EQUATOR);
                let room = bearing
                    .map(|block| -block.plane.offset / block.plane.normal.y)
                    .reduce(min)
                    .unwrap_or(0.0);
                let down = Vec3::Y * -min(room, drop);
                let down = if room > self.body.slop && self.is_free(down) {
                    down
                } else {
                    Vec3::ZERO
                };
                // Once a test finds nothing to change, more tests must not either: a change far away causes one.
                if went != Vec3::ZERO || down != Vec3::ZERO || self.has_lost_support() {
                    self.lean_on_blocks(Stance::Wedged, down);
                    self.advance(down);
                }
            }
        }
    }

    /// Whether what a wedged body leaned on is no longer among the blocks as it was.
    fn has_lost_support(&self) -> bool {
        let support = &self.state.support;
        let is_support = |block: &Block| match block.source {
            Blocker::Piece(piece) => self
                .world
                .in_slot(piece.slot as usize)
                .is_some_and(|part| Some(part.key) == support.part && !part.moving),
            _ => false,
        };
        !self.scratch.blocks.iter().any(is_support)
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
