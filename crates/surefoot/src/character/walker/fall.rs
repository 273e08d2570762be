//! Coming down: landing, sliding on steep faces, and being wedged between them.

use super::footing::{Footing, Stand, Window};
use super::slide::{Attempt, Block, Blocker, Freedom, trace};
use super::{Walker, level};
use crate::character::body::EQUATOR;
use crate::character::kernel::Among;
use crate::character::planes::{self, Plane};
use crate::character::state::{Base, Stance, Support, slope_of};
use crate::math::Vec3;
use crate::math::scalar::{max, min};

/// The drop, as a share of the body's size, that tests whether a wedged body is still held.
const TEST_DROP: f32 = 1.0 / 20.0;

impl Walker<'_> {
    pub(super) fn fall(&mut self, by: f32) {
        let shortest = TEST_DROP * self.body.size;
        let mut found = self.slide_down(by);
        // Only the test drop may call it wedged, or the next step's test could set it free again.
        if found.is_none() {
            found = self.slide_down(shortest);
        }
        match found {
            Some((at, Some(stand))) => {
                let (at, stand) = self.land_sooner(at, &stand).unwrap_or((at, stand));
                self.land(&stand, at);
            }
            _ if self.is_kept_off() => self.advance(found.map_or(Vec3::ZERO, |(at, _)| at)),
            Some((at, None)) => {
                let stance = if self.is_held() {
                    Stance::Wedged
                } else {
                    Stance::Steep
                };
                self.lean_on_blocks(stance, at);
                self.advance(at);
                // On curves, a short drop can find it held where the next step's test would not.
                if stance == Stance::Wedged
                    && by < shortest
                    && self.state.support.normal.y < self.body.gentle
                    && self.slide_down(shortest).is_some()
                    && !self.is_held()
                {
                    self.state.stance = Stance::Steep;
                }
            }
            None => self.lean_on_blocks(Stance::Wedged, Vec3::ZERO),
        }
    }

    /// Keeps a body on its feet that has slipped by `slip`, if the shortest of falls would end on ground again.
    #[cold]
    pub(super) fn catch_slip(&mut self, slip: Vec3, wanted: Vec3) {
        let (bumps, wall) = (self.log.bumps.len(), self.report.wall);
        if let Some((at, Some(stand))) = self.slide_down(TEST_DROP * self.body.size) {
            let (at, stand) = self.land_sooner(at, &stand).unwrap_or((at, stand));
            let whole = slip + level(at);
            if whole.length() <= wanted.length() + self.body.slop && whole.dot(wanted) >= 0.0 {
                return self.stand_on(&stand, level(at));
            }
        }
        self.log.bumps.truncate(bumps);
        self.report.wall = wall;
    }

    /// Where a slide down a steep face meets the ground. The rest of it would be a shove that grows with the speed.
    fn land_sooner(&mut self, at: Vec3, stand: &Stand) -> Option<(Vec3, Stand)> {
        let slop = self.body.slop;
        if level(at).max_abs() <= slop || stand.rest.height <= at.y + slop {
            return None;
        }
        let slope = slope_of(stand.rest.normal);
        let straight_down = Vec3::Y * (stand.rest.height - slope.dot(at));
        let planes = &mut self.scratch.planes;
        planes.clear();
        for Block { plane, .. } in &self.scratch.blocks {
            let (normal, length) = trace(plane.normal, slope)?;
            let offset = plane.depth(straight_down) / length;
            planes.push(Plane { normal, offset });
        }
        let across = planes::nearest(planes, Vec3::ZERO)?;
        let sooner = across + Vec3::Y * min(straight_down.y + slope.dot(across), 0.0);
        if across.length_squared() >= level(at).length_squared()
            || self.broken_limit(sooner, Freedom::Any, sooner).is_some()
        {
            return None;
        }
        Some((sooner, self.try_down(sooner).ok()??))
    }

    /// Lands where a move down ends, if that needs no sliding.
    pub(super) fn touch_down(&mut self, wanted: Vec3) -> bool {
        let Ok(Some(stand)) = self.try_down(wanted) else {
            return false;
        };
        self.land(&stand, wanted);
        self.state.last_slide = Vec3::ZERO;
        true
    }

    /// Whether a neighbour that is still some way off cut the last slide short. That only delays the body.
    pub(super) fn is_kept_off(&self) -> bool {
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
            by_wall: false,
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
            // At the foot of a steep face, ground just beyond the move's end has no room yet.
            Some(_) if end.y < at.y && self.obstacle(at, Among::All).0.is_none() => Ok(None),
            Some(gap) => Err(self.block(gap, end, Freedom::Any)),
        }
    }

    /// Whether the blocks leave no way down that is steeper than walkable ground.
    fn is_held(&mut self) -> bool {
        !self.scratch.blocks.is_empty()
            && self.share_left(-Vec3::Y) <= 1.0 - self.body.gentle * self.body.gentle
    }

    /// How much of a move in `direction` is left along it, after sliding on the blocks.
    pub(super) fn share_left(&mut self, direction: Vec3) -> f32 {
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
            face: None,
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
                let room = self.room_toward(-1.0);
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
}
