//! The loop that every kind of move shares: try it, learn a plane from what is in the way, and
//! try the nearest move that meets all planes so far.

use super::Mover;
use crate::character::body::Body;
use crate::character::kernel::{Among, Penetration, Piece};
use crate::character::planes::{self, Plane};
use crate::character::state::{State, level};
use crate::math::Vec3;
use crate::math::scalar::min;

/// After this many tries the body stays where it is. Corners take three or four.
const ROUNDS: u32 = 8;
/// Bounds the work in a dense crowd.
const MAX_PLANES: usize = 32;
/// A plane whose normal is shorter than this across the move's dimensions cannot steer the move.
const EDGE_ON: f32 = 1e-3;
/// A move that comes out of a plane at less than this sine only grazes it.
const GRAZE: f32 = 0.15;
/// A move cut to this share of the wanted one, and to no more than rounding, is no move.
const STILL: f32 = 0.05;
/// Contacts whose normals agree to this cosine are one bump, and headings that do are one heading.
pub(in crate::character) const SAME_WAY: f32 = 0.999;
/// A move that turns back by more than 120 degrees...
const REVERSAL: f32 = -0.5;
/// ...and is shorter than this share of the wanted one, is a shake between two curved contacts.
const SHAKE: f32 = 0.5;

/// The moves that a slide chooses from.
#[derive(Clone, Copy)]
pub(super) enum Freedom {
    /// Across up, with the height following ground of this slope.
    Across(Vec3),
    Any,
}

/// Something that stood in the way.
#[derive(Clone, Copy, Debug)]
pub(in crate::character) struct Block {
    pub(super) plane: Plane,
    pub(super) normal: Vec3,
    pub(super) point: Vec3,
    pub(super) source: Blocker,
}

impl Block {
    /// Whether it changes a move by more than rounding.
    #[inline]
    pub(super) fn steers(&self, tried: Vec3, body: &Body) -> bool {
        self.plane.depth(tried) > body.epsilon / 2.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Blocker {
    Piece(Piece),
    Character(usize),
    /// The ledge guard, or the room kept for a neighbour that is still some way off: no surface.
    Unseen,
}

/// The end of a try, or what was in the way; `None` if it gives no plane, and a shorter move may do.
pub(super) type Attempt<T> = Result<T, Option<Block>>;

impl Mover<'_> {
    /// The move nearest to `wanted` that `attempt` accepts, and what it said of it; `None` to stay put.
    /// Leaves what it touched in the scratch's blocks.
    #[inline(always)]
    pub(super) fn slide<T>(
        &mut self,
        wanted: Vec3,
        freedom: Freedom,
        mut attempt: impl FnMut(&mut Self, Vec3) -> Attempt<T>,
    ) -> Option<(Vec3, T)> {
        self.scratch.blocks.clear();
        self.felt = None;
        let (mut goal, mut next, mut round) = (wanted, wanted, 0);
        let result = loop {
            let block = match self.broken_limit(next, freedom, wanted) {
                Some(block) => Some(block),
                None => {
                    round += 1;
                    match attempt(self, next) {
                        Ok(outcome) => break Some((next, outcome)),
                        Err(block) => block.filter(|block| block.steers(next, self.body)),
                    }
                }
            };
            if block.is_none() {
                goal = next * 0.5;
            }
            self.scratch.blocks.extend(block);
            next = self.solve(goal);

            if round == ROUNDS
                || self.scratch.blocks.len() == MAX_PLANES
                || is_still(self.body, wanted, next)
            {
                break None;
            }
        };
        if !self.scratch.blocks.is_empty() {
            let (moved, slop) = (
                result.as_ref().map_or(Vec3::ZERO, |(at, _)| *at),
                self.body.slop,
            );
            self.scratch
                .blocks
                .retain(|block| block.plane.depth(moved) > -slop);
        }
        result
    }

    /// What is left of one substep in any direction, after sliding along all that is in the way.
    pub(super) fn slide_freely(&mut self, wanted: Vec3, among: Among) -> Option<Vec3> {
        let found = self.slide(wanted, Freedom::Any, |mover, at| {
            match mover.obstacle(at, among).0 {
                Some(hit) => Err(mover.block(hit, at, Freedom::Any)),
                None => Ok(()),
            }
        });
        found.map(|(at, ())| at)
    }

    /// What is left of a move in `direction` after sliding on those of the last slide's blocks that `count`.
    pub(super) fn deflect(&mut self, direction: Vec3, count: impl Fn(&Block) -> bool) -> Vec3 {
        let planes = &mut self.scratch.planes;
        planes.clear();
        planes.extend(
            self.scratch
                .blocks
                .iter()
                .filter(|block| count(block))
                .map(|block| Plane {
                    normal: block.normal,
                    offset: 0.0,
                }),
        );
        planes::nearest(planes, direction).unwrap_or_default()
    }

    /// Whether a neighbour that is still some way off cut the last slide short. That only delays the body.
    pub(super) fn is_delayed(&self) -> bool {
        let mut blocks = self.scratch.blocks.iter();
        blocks.any(|block| matches!(block.source, Blocker::Unseen))
    }

    fn solve(&mut self, goal: Vec3) -> Vec3 {
        let planes = &mut self.scratch.planes;
        planes.clear();
        planes.extend(self.scratch.blocks.iter().map(|block| block.plane));
        // Planes that nudge the body out of a slight overlap may leave no room between them,
        // or only room that is far off or behind it.
        let longest = goal.length() + self.body.slop;
        let backward = -self.body.slop * longest;
        let nudged = planes::nearest(planes, goal).filter(|next| {
            next.length_squared() <= longest * longest && next.dot(goal) >= backward
        });
        nudged.unwrap_or_else(|| {
            planes
                .iter_mut()
                .for_each(|plane| plane.offset = min(plane.offset, 0.0));
            planes::nearest(planes, goal).unwrap_or_default()
        })
    }

    /// The plane that keeps the body out of `hit`, which it met at `at`.
    pub(super) fn block(&mut self, hit: Penetration, at: Vec3, freedom: Freedom) -> Option<Block> {
        let tried = freedom.confine(at);
        let mut hit = hit;
        let mut plane = freedom.plane(hit.normal, hit.depth, tried);
        // Every plane must allow staying put. On a curve only the tangent at the start is sure to.
        if plane.is_none_or(|plane| plane.offset > self.body.slop) {
            plane = plane.and_then(|plane| freedom.chord(plane, tried));
            if plane.is_none() {
                hit = self.penetration_before(hit.piece, at)?;
                plane = freedom.plane(hit.normal, hit.depth, Vec3::ZERO);
            }
        }
        // Easing out of a slight overlap keeps rounding from adding up to a deep one.
        let mut plane = plane?;
        // Where the ground bends along a steep face, a move that has eased out already needs all of the way.
        let has_eased = plane.normal.dot(tried) >= self.body.epsilon / 2.0;
        plane.offset = min(
            plane.offset,
            if has_eased {
                self.body.slop
            } else {
                self.body.epsilon
            },
        );
        Some(Block {
            plane,
            normal: hit.normal,
            point: hit.point,
            source: Blocker::Piece(hit.piece),
        })
    }

    /// The neighbour in the crowd that `next` comes too close to by most.
    #[inline(always)]
    pub(super) fn broken_limit(&self, next: Vec3, freedom: Freedom, wanted: Vec3) -> Option<Block> {
        if self.limits.is_empty() {
            None
        } else {
            self.worst_limit(next, freedom, wanted)
        }
    }

    fn worst_limit(&self, next: Vec3, freedom: Freedom, wanted: Vec3) -> Option<Block> {
        let mut deepest = 2.0 * planes::ROUNDING * wanted.max_abs();
        let mut worst = None;
        for limit in self.limits {
            let depth = min(limit.plane.depth(self.place.moved), 0.0);
            if depth - limit.plane.normal.dot(next) > deepest {
                let Some(plane) = freedom.plane(limit.plane.normal, depth, Vec3::ZERO) else {
                    continue;
                };
                deepest = depth - limit.plane.normal.dot(next);
                let (normal, point) = (limit.plane.normal, limit.point - self.place.moved);
                worst = Some(Block {
                    plane,
                    normal,
                    point,
                    source: if limit.touching {
                        Blocker::Character(limit.character)
                    } else {
                        Blocker::Unseen
                    },
                });
            }
        }
        worst
    }
}

/// Whether what is left of a wanted move is no move.
#[inline]
pub(in crate::character) fn is_still(body: &Body, wanted: Vec3, left: Vec3) -> bool {
    left.max_abs() <= min(body.touch, STILL * wanted.max_abs())
}

impl State {
    /// Whether the move that a slide just found only undoes the last one. If not, it is remembered.
    #[inline]
    pub(in crate::character) fn shakes(&mut self, wanted: Vec3, found: Vec3) -> bool {
        if found == wanted {
            self.last_slide = Vec3::ZERO;
            return false;
        }
        let (last, heading) = (self.last_slide, wanted.normalize_or_zero());
        let turn = found.dot(last);
        let shakes = turn < 0.0
            && turn < REVERSAL * found.length() * last.length()
            && found.length() < SHAKE * wanted.length()
            && heading.dot(self.last_heading) > SAME_WAY;
        if !shakes {
            (self.last_slide, self.last_heading) = (found, heading);
        }
        shakes
    }
}

impl Freedom {
    #[inline]
    fn confine(self, vector: Vec3) -> Vec3 {
        match self {
            Self::Across(_) => level(vector),
            Self::Any => vector,
        }
    }

    /// For a move across that only grazes `plane`, the plane from the start to where it comes out.
    /// From the start, a piece further on shows only its near edge, which would turn the body far aside.
    fn chord(self, plane: Plane, tried: Vec3) -> Option<Plane> {
        let end = tried + plane.normal * plane.depth(tried);
        let grazes = matches!(self, Self::Across(_)) && plane.offset < GRAZE * end.length();
        grazes.then(|| Plane {
            normal: (plane.normal - end * (plane.offset / end.length_squared()))
                .normalize_or(plane.normal),
            offset: 0.0,
        })
    }

    /// The moves that undo an overlap met at `tried`. Across, a wall's plane is traced along the
    /// ground, or bodies would stall where a wall meets a ramp.
    #[inline]
    fn plane(self, normal: Vec3, depth: f32, tried: Vec3) -> Option<Plane> {
        let Self::Across(slope) = self else {
            return Some(Plane {
                normal,
                offset: normal.dot(tried) + depth,
            });
        };
        trace(normal, slope).map(|(normal, length)| Plane {
            normal,
            offset: normal.dot(tried) + depth / length,
        })
    }
}

/// The way out of a plane for a body that follows ground of this slope, and the depth undone by a unit of it.
#[inline]
pub(in crate::character) fn trace(normal: Vec3, slope: Vec3) -> Option<(Vec3, f32)> {
    let traced = level(normal) + slope * normal.y;
    let length = traced.length_squared().sqrt();
    (length > EDGE_ON).then(|| (traced / length, length))
}
