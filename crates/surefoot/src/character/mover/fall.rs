//! Coming down: landing, sliding on steep faces, and being wedged between them.

use super::Mover;
use super::classify::{Foothold, Window};
use super::slide::{Attempt, Block, Blocker, Freedom, trace};
use crate::character::body::EQUATOR;
use crate::character::kernel::Among;
use crate::character::planes::{self, Plane};
use crate::character::state::{Stance, level, slope_of};
use crate::math::Vec3;
use crate::math::scalar::min;

/// How a substep down ends, with the way that it goes.
#[derive(Clone, Copy)]
pub(super) enum Descent {
    Lands(Vec3, Foothold),
    /// The blocks leave no way on that is steeper than a floor.
    Held(Vec3),
    /// Through the air, or along what is steep.
    Slides(Vec3),
    /// By a neighbour that is still some way off.
    Delayed(Vec3),
}

impl Descent {
    pub fn way(&self) -> Vec3 {
        match *self {
            Self::Lands(way, _) | Self::Held(way) | Self::Slides(way) | Self::Delayed(way) => way,
        }
    }
}

impl Mover<'_> {
    /// One substep down. If the body lands, gives what on.
    pub(super) fn fall(&mut self, by: f32) -> Option<Blocker> {
        let descent = self.descend(by);
        self.bump_blocks();
        let is_borne = self
            .scratch
            .blocks
            .iter()
            .any(|block| block.normal.y > EQUATOR);
        match descent {
            Descent::Lands(way, ground) => return Some(self.land(&ground, way)),
            Descent::Held(way) => {
                // On a curve, a short fall can find it held where the rule for support would not.
                let stance = if self.is_supported(way) {
                    Stance::Wedged
                } else {
                    Stance::Steep
                };
                (self.state.stance, self.state.support) = (stance, self.support_on_blocks(way));
            }
            Descent::Slides(way) if is_borne => {
                (self.state.stance, self.state.support) =
                    (Stance::Steep, self.support_on_blocks(way));
            }
            Descent::Slides(_) | Descent::Delayed(_) => {}
        }
        self.advance(descent.way());
        let held_by = self
            .scratch
            .blocks
            .last()
            .map_or(Blocker::Unseen, |block| block.source);
        self.state.is_grounded().then_some(held_by)
    }

    pub(super) fn land(&mut self, ground: &Foothold, at: Vec3) -> Blocker {
        let (rest, source) = (&ground.rest, Blocker::Piece(ground.rest.piece));
        self.bump(rest.point + level(at), self.tread(rest), source);
        self.stand_on(ground, at);
        source
    }

    /// Tries one substep down. Leaves what it touched in the scratch's blocks.
    pub(super) fn descend(&mut self, by: f32) -> Descent {
        let found = self.slide(Vec3::Y * -by, Freedom::Any, Self::try_down);
        match found {
            Some((at, Some(ground))) => {
                let (at, ground) = self.land_sooner(at, &ground).unwrap_or((at, ground));
                Descent::Lands(level(at) + Vec3::Y * ground.rest.height, ground)
            }
            _ if self.is_delayed() => Descent::Delayed(found.map_or(Vec3::ZERO, |(at, _)| at)),
            Some((at, None)) if !self.is_held() => Descent::Slides(at),
            _ => Descent::Held(found.map_or(Vec3::ZERO, |(at, _)| at)),
        }
    }

    fn is_held(&mut self) -> bool {
        let gentle = self.body.gentle;
        !self.scratch.blocks.is_empty()
            && -self.deflect(-Vec3::Y, |_| true).y <= 1.0 - gentle * gentle
    }

    /// Tries a move down, which ends early if it passes ground.
    pub(super) fn try_down(&mut self, at: Vec3) -> Attempt<Option<Foothold>> {
        let across = level(at);
        let mut window = Window {
            low: at.y - self.body.slop,
            high: self.body.slop + across.length() * self.body.gradient,
            ..self.window(Vec3::ZERO)
        };
        let mut probe = self.probe_ground(across, &window);
        if probe.ground.is_none() && window.flat_foot {
            // Already below the level of a ledge, it may still catch the edge with its round foot.
            window.flat_foot = false;
            probe = self.probe_ground(across, &window);
        }
        let perch = probe
            .perch()
            .filter(|_| self.levels_out(&probe, across, &window));
        let ground = perch.or(probe.ground);
        if probe.is_clear && ground.is_some() {
            return Ok(ground);
        }
        let end = ground.map_or(at, |ground| across + Vec3::Y * ground.rest.height);
        match self.obstacle(end, Among::All).0 {
            None => Ok(ground),
            Some(hit) => Err(self.block(hit, end, Freedom::Any)),
        }
    }

    /// Where a slide down a steep face meets the ground. The rest of it would be a shove that grows with the speed.
    fn land_sooner(&mut self, at: Vec3, ground: &Foothold) -> Option<(Vec3, Foothold)> {
        let (slop, rest) = (self.body.slop, &ground.rest);
        if level(at).max_abs() <= slop || rest.height <= at.y + slop {
            return None;
        }
        let slope = slope_of(rest.normal);
        let straight_down = Vec3::Y * (rest.height - slope.dot(at));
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
}
