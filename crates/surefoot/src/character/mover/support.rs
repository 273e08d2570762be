//! The one rule for support: a body is held up where, let go, it would come to rest within a step below.
//!
//! That is plain on a floor, and on anything low with a floor below it. Anywhere else the fall is tried.
//! So a body never leaves the ground only to slip back on to it.

use super::Mover;
use super::classify::Foothold;
use super::fall::Descent;
use super::slide::{Blocker, Freedom};
use crate::character::body::EQUATOR;
use crate::character::kernel::{Among, Rest};
use crate::character::state::{GroundPlane, Stance, Support, slope_of};
use crate::math::Vec3;
use crate::math::scalar::{max, min};

/// However low its step, a body keeps its support through a slip of this share of its size.
const SHORTEST_FALL: f32 = 0.3;
/// The first fall tried, as a share of the body's size. It is short, so that a body in a crease is found held where it is.
const TEST_FALL: f32 = 1.0 / 20.0;
/// A fall that takes more slides than this is taken to go on.
const SLIDES: u32 = 16;

/// How far the body can go straight down, and what it then touches unless that is a neighbour.
pub(super) struct Drop {
    pub depth: f32,
    pub rest: Option<Rest>,
}

/// Where a body that is let go comes to rest.
#[derive(Clone, Copy)]
pub(super) struct FallEnd {
    pub at: Vec3,
    pub stance: Stance,
    /// Around that place.
    pub support: Support,
}

impl Mover<'_> {
    /// Finds the support of a grounded body that does not move.
    pub(super) fn keep_support(&mut self) {
        let window = self.window(Vec3::ZERO);
        let probe = self.probe_ground(Vec3::ZERO, &window);
        // Rounding alone must not move it, and nor must an overlap that it could not get out of.
        let rounding = self.body.touch + min(self.state.squeeze, self.body.skin);
        let is_touched =
            |ground: &Foothold| (ground.rest.height * ground.rest.normal.y).abs() <= rounding;
        let perch = probe
            .perch()
            .filter(|_| self.state.stance == Stance::Walkable);
        if let Some(mut ground) = probe.ground.into_iter().chain(perch).find(is_touched) {
            ground.rest.height = 0.0;
            return self.stand_on(&ground, Vec3::ZERO);
        }
        if let Some(ground) = probe
            .ground
            .filter(|ground| self.has_room(Vec3::Y * ground.rest.height))
        {
            return self.stand_on(&ground, Vec3::ZERO);
        }
        if !self.snap_to_ground(Vec3::ZERO, -window.low) {
            self.walk_off(Vec3::ZERO);
        }
    }

    /// Moves to `at`, where there is no plain ground, and down by at most `reach` on to what is there;
    /// or stays and gives false if that is no support.
    pub(super) fn snap_to_ground(&mut self, at: Vec3, reach: f32) -> bool {
        let Drop { depth, rest } = self.drop(at, reach);
        let is_rounding = rest.is_some_and(|rest| depth * rest.normal.y <= self.body.touch);
        let perch = at - Vec3::Y * if is_rounding { 0.0 } else { depth };
        let Some(end_of_fall) = (depth < reach)
            .then(|| self.let_go(perch, self.longest_slip()))
            .flatten()
        else {
            return false;
        };
        let support = match rest {
            Some(rest) => {
                let rest = Rest {
                    height: 0.0,
                    point: rest.point + at - perch,
                    ..rest
                };
                let base = end_of_fall.support.base.around(perch - end_of_fall.at);
                let mut support = self.support_on(&Foothold { rest, base });
                if end_of_fall.stance == Stance::Wedged {
                    (support.normal, support.on_step) = (rest.normal, false);
                }
                support
            }
            None => end_of_fall.support.around(perch - end_of_fall.at),
        };
        self.advance(perch);
        (self.state.stance, self.state.support) = (end_of_fall.stance, support);
        true
    }

    /// Whether a body that touches something steep at `at` would be held up there.
    pub(super) fn is_supported(&mut self, at: Vec3) -> bool {
        self.let_go(at, self.longest_slip()).is_some()
    }

    pub(super) fn longest_slip(&self) -> f32 {
        max(self.body.step, SHORTEST_FALL * self.body.size)
    }

    /// Leaves the ground, having moved by `at`.
    pub(super) fn walk_off(&mut self, at: Vec3) {
        let below = at.y - self.state.support.point.y;
        self.state.fall_left = self.max_drop.map(|drop| max(drop + below, 0.0));
        self.advance(at);
        self.leave_ground();
    }

    /// Lowers the body from `at` by at most `reach`, without moving it.
    pub(super) fn drop(&mut self, at: Vec3, reach: f32) -> Drop {
        let (place, body) = (self.place, self.body);
        self.place = place.shifted(self.frame, at);
        self.find_rests(self.shape, Vec3::ZERO, [-reach, body.slop], false);
        let rests = &self.scratch.rests;
        let all = rests.floor.iter().chain(&rests.others);
        let met = all.filter(|rest| !rest.one_way || self.comes_down_on(rest, Vec3::ZERO, None));
        let mut rest = met.max_by(|a, b| a.height.total_cmp(&b.height)).copied();
        let mut depth = rest.map_or(reach, |rest| max(-rest.height, 0.0));
        // Neighbours have no rests, and nor has what the body overlaps a little already.
        let end = Vec3::Y * -depth;
        let neighbour = self
            .broken_limit(end, Freedom::Any, end)
            .map(|block| block.plane);
        let neighbour = neighbour.map(|plane| (plane.depth(end), plane.normal));
        let hit = self.obstacle(end, Among::All).0;
        let piece = hit.map(|hit| (hit.depth, hit.normal));
        if let Some((overlap, normal)) = neighbour.or(piece) {
            let higher = max(depth - overlap / max(normal.y, EQUATOR), 0.0);
            depth = if self.has_room(Vec3::Y * -higher) {
                higher
            } else {
                0.0
            };
            rest = hit.filter(|_| neighbour.is_none()).map(|hit| Rest {
                height: -depth,
                point: hit.point,
                normal: hit.normal,
                face: hit.normal,
                on_face: false,
                is_seam: false,
                one_way: false,
                piece: hit.piece,
                standing: -depth,
            });
        }
        self.place = place;
        Drop { depth, rest }
    }

    /// Tries a fall from `from`, and gives its end if that is no more than `longest` below. The body does not move.
    pub(super) fn let_go(&mut self, from: Vec3, longest: f32) -> Option<FallEnd> {
        let (place, stance) = (self.place, self.state.stance);
        std::mem::swap(&mut self.scratch.blocks, &mut self.scratch.spare_blocks);
        self.state.stance = Stance::Air;
        let (mut at, mut by, mut end_of_fall) = (from, TEST_FALL * self.body.size, None);
        for _ in 0..SLIDES {
            self.place = place.shifted(self.frame, at);
            let descent = self.descend(by);
            at += descent.way();
            let left = longest + at.y - from.y;
            let found = |stance, support| {
                Some(FallEnd {
                    at,
                    stance,
                    support,
                })
            };
            end_of_fall = match descent {
                _ if left < 0.0 => None,
                Descent::Lands(_, ground) => found(Stance::Walkable, self.support_on(&ground)),
                Descent::Held(way) => found(Stance::Wedged, self.support_on_blocks(way)),
                Descent::Delayed(_) => None,
                Descent::Slides(_) => {
                    by = self.body.substep;
                    if self.scratch.blocks.is_empty() && left > by {
                        self.place = place;
                        at.y -= max(self.drop(at, left).depth - self.body.slop, 0.0);
                    }
                    continue;
                }
            };
            break;
        }
        std::mem::swap(&mut self.scratch.blocks, &mut self.scratch.spare_blocks);
        (self.place, self.state.stance) = (place, stance);
        end_of_fall
    }

    /// Moves across by `at`, and onto the ground found there.
    #[inline(always)]
    pub(super) fn stand_on(&mut self, ground: &Foothold, at: Vec3) {
        let rest = &ground.rest;
        self.advance(Vec3::new(at.x, rest.height, at.z));
        let part = self.world.in_slot(rest.piece.slot as usize);
        self.log.ground = part.map(|part| part.id);
        // The next step is likely to look the piece up, for a planar move.
        if let Some(place) = part.and_then(|part| part.mesh.places.get(rest.piece.index as usize)) {
            self.cache.fetcher.fetch(place);
        }
        (self.state.stance, self.state.support) = (Stance::Walkable, self.support_on(ground));
    }

    /// The support of a body that has moved on to this ground.
    #[inline(always)]
    fn support_on(&self, Foothold { rest, base }: &Foothold) -> Support {
        let (part, lift) = (
            self.world.in_slot(rest.piece.slot as usize),
            Vec3::Y * rest.height,
        );
        let is_on_floor = rest.on_face && rest.face.y >= self.body.gentle;
        Support {
            point: rest.point - lift,
            normal: self.tread(rest),
            base: base.around(lift),
            tag: part.map_or(0, |part| part.tags.get(rest.piece.index)),
            one_way: rest.one_way,
            part: part.map(|part| part.key),
            face: is_on_floor.then_some(rest.piece.index),
            on_step: !(is_on_floor || rest.one_way || rest.is_seam),
        }
    }

    /// The support of a body that has moved by `way` on to the last slide's blocks. It names the one that bears most.
    pub(super) fn support_on_blocks(&mut self, way: Vec3) -> Support {
        let slope = self.crease().unwrap_or_default();
        let bearing = || {
            self.scratch
                .blocks
                .iter()
                .filter(|block| block.normal.y > EQUATOR)
        };
        let Some(block) = bearing().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)) else {
            // Nothing nameable holds it, yet it cannot go down: it must still be able to jump free.
            return Support {
                normal: Vec3::Y,
                ..Support::default()
            };
        };
        // Measured from its highest touch, the edges that hold it are steps, so it can walk out.
        let heights = bearing().map(|block| block.point.y - slope.dot(block.point));
        let height = heights.fold(f32::MIN, max);
        let part = self.part_of(block.source);
        let support = Support {
            point: block.point,
            normal: block.normal,
            base: GroundPlane { height, slope },
            tag: match (part, block.source) {
                (Some(part), Blocker::Piece(piece)) => part.tags.get(piece.index),
                _ => 0,
            },
            part: part.map(|part| part.key),
            ..Support::default()
        };
        support.around(way)
    }

    /// If the last slide's steep blocks leave no way down that is steeper than a floor, the slope
    /// of that way. A crease is a floor whose slope is that of its line.
    pub(super) fn crease(&mut self) -> Option<Vec3> {
        let gentle = self.body.gentle;
        let down = self.deflect(-Vec3::Y, |block| block.normal.y < gentle);
        // What the crease takes away from a fall is the normal of that floor.

        let normal = Vec3::Y + down;
        (-down.y <= 1.0 - gentle * gentle).then(|| slope_of(normal))
    }
}

impl Support {
    /// The same around another origin.
    fn around(self, origin: Vec3) -> Self {
        Self {
            point: self.point - origin,
            base: self.base.around(origin),
            ..self
        }
    }
}
