//! What a body's neighbours mean for its step: how far it may go, what it stands on, and what it must get out of.

use std::ops::ControlFlow;

use super::index::Solids;
use super::solid::{Solid, Spacing};
use crate::character::Wish;
use crate::character::mover::Limit;
use crate::character::planes::Plane;
use crate::character::state::{Stance, level};
use crate::character::step::Core;
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::math::scalar::{self, clamp, max, min};

/// Overlapping bodies part by at most this share of their size in a step, so that it looks like a move.
const PARTING: f32 = 0.25;
/// Bodies this many skins apart touch. One that runs at another halves the gap at each step until then.
const TOUCH: f32 = 2.0;
/// A neighbour bears a body if the normal between them points up by this much. Below that it is at its side.
const BEARS: f32 = 0.3;
/// A normal that is shorter than this on the level gives no way to part.
const PLUMB: f32 = 1e-3;
/// How much of a deep pair's way apart is by chance.
const ASKEW: f32 = 0.4;
/// In a heap a body goes by this share of all that pushes it. A half would take long to reach the rim, and all would shake.
const IN_HEAP: f32 = 0.7;
/// Uneven ground may take a body this share of its size further than it wishes.
const UNEVEN: f32 = 0.25;
/// A body that overlaps this many is buried in a pile. It looks no further, so a pile costs no more than its size.
pub(crate) const BURIED: u32 = 12;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbours {
    /// The move out of those that it overlaps.
    pub parting: Vec3,
    /// The one that it stands on.
    pub carrier: Option<usize>,
    /// The share of its speed at which it shoves the weaker ones that are near.
    pub shove: f32,
    pub is_buried: bool,
}

impl Solids {
    /// Also lists how far the body may go toward each neighbour that its wish could bring it near.
    pub(super) fn survey(
        &self,
        index: usize,
        core: &Core,
        wish: &Wish,
        dt: f32,
        limits: &mut Vec<Limit>,
    ) -> Neighbours {
        let (own, body, widest) = (
            &self.bodies[index],
            &core.body,
            2.0 * travel(core, wish, dt),
        );
        let (mut found, mut overlaps, mut borne) = (Neighbours::default(), 0, BEARS);
        let (mut deepest, grows) = (0.0, core.state.wanted_height > core.state.height);
        limits.clear();
        let flow = self.near(index, widest, |other_index, other| {
            let offset = own.offset_from(other);
            let Spacing { gap, normal } = own.spacing(other, offset);
            if gap > widest {
                return ControlFlow::Continue(());
            }
            // Both must come to the same answer.
            let touches = gap <= TOUCH * min(own.skin, other.skin);
            let stands_on = |rider: &Solid, rise: f32| rider.is_perched && touches && rise >= BEARS;
            let rise = normal.dot(own.up);
            if stands_on(own, rise) && rise >= borne {
                (found.carrier, borne) = (Some(other_index), rise);
            }
            if gap < -body.slop {
                let across = if body.config.top_down {
                    normal
                } else {
                    normal - own.up * rise
                };
                // Bodies that are deep in each other part a little askew, or those along a wall would stay in single file.
                let is_plumb = across.length_squared() < PLUMB * PLUMB;
                // From one spot each goes to the side that it makes for, or they would then be in each other's way.
                let mut way = if is_plumb {
                    heading(core, wish, dt)
                } else {
                    across.normalize_or_zero()
                };
                if is_plumb || overlaps > 0 && gap < -PARTING * body.size {
                    way += any_way_apart(core, index, other_index)
                        * if is_plumb { 1.0 } else { ASKEW };
                }
                found.parting -= way * gap;
                (overlaps, deepest) = (overlaps + 1, max(-gap, deepest));
            }
            if other.strength < own.strength {
                let share = 1.0 - other.strength / own.strength;
                found.shove = if found.shove > 0.0 {
                    min(found.shove, share)
                } else {
                    share
                };
            }
            // What stands on a body goes along with it, so the gap between them is the rider's alone. It only leaves no room to grow.
            let bears = stands_on(other, -normal.dot(other.up));
            if normal != Vec3::ZERO && (grows || !bears) {
                let normal = if bears { -own.up } else { normal };
                let room = max(gap, 0.0) * if stands_on(own, rise) { 1.0 } else { 0.5 };
                let (normal, offset) = (core.frame.to_local(normal), core.frame.to_local(offset));
                limits.push(Limit {
                    plane: Plane {
                        normal,
                        offset: -room,
                    },
                    touching: touches,
                    point: nearest_of_core(core, offset) - normal * max(gap + own.rounding, 0.0),
                    character: other_index,
                });
            }
            if overlaps < BURIED {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        found.is_buried = flow.is_break();
        if overlaps > 0 {
            let length = min(found.parting.length(), deepest);
            // With a skin to spare, or a heap would creep on for long.
            let length = if overlaps == 1 {
                length / 2.0
            } else {
                IN_HEAP * (length + body.skin)
            };
            found.parting = found.parting.normalize_or_zero() * min(length, PARTING * body.size);
        }
        found
    }
}

/// Whether the neighbour is under the body's feet.
pub(super) fn bears(limit: &Limit) -> bool {
    limit.touching && limit.plane.normal.y >= BEARS
}

/// How far a body must rise to walk over the heads that it stands between. Its limits are then measured from there.
pub(super) fn climb(core: &Core, wish: &Wish, dt: f32, limits: &mut [Limit]) -> f32 {
    let wanted = level(wish.in_frame(&core.frame, dt).1);
    let rises = limits
        .iter()
        .filter(|limit| bears(limit))
        .map(|limit| limit.plane.depth(wanted) / limit.plane.normal.y);
    let rise = min(rises.fold(0.0, max), core.body.substep);
    for Limit { plane, .. } in limits {
        plane.offset = min(plane.offset - plane.normal.y * rise, 0.0);
    }
    rise
}

/// The furthest that a body's step can take it toward a neighbour.
fn travel(Core { body, state, .. }: &Core, wish: &Wish, dt: f32) -> f32 {
    let mut speed = wish.velocity.length();
    if state.stance != Stance::Walkable || wish.jump > 0.0 {
        speed += state.rise.abs() + wish.jump.abs() + body.config.gravity * dt;
    }
    if state.inherited != Vec3::ZERO {
        speed += state.inherited.length();
    }
    let growth = max(state.wanted_height - state.height, 0.0);
    speed * dt + wish.displacement.length() + growth + UNEVEN * body.size
}

/// From the feet to the point of a body's core that is nearest to a neighbour, which it is `offset` from.
fn nearest_of_core(core: &Core, offset: Vec3) -> Vec3 {
    let shape = core.body.shape(core.state.height);
    let middle = (shape.bottom + shape.top) / 2.0;
    Vec3::new(
        clamp(-offset.x, -shape.half_width, shape.half_width),
        clamp(middle - offset.y, shape.bottom, shape.top),
        0.0,
    )
}

/// The way that a body wishes to go, level unless it is top-down: of length 1, or zero.
#[cold]
fn heading(core: &Core, wish: &Wish, dt: f32) -> Vec3 {
    let way = wish.in_frame(&core.frame, dt).0;
    let way = if core.body.config.top_down {
        way
    } else {
        level(way)
    };
    core.frame.to_world(way.normalize_or_zero())
}

/// For two bodies on one spot: opposite ways, which differ from pair to pair so that a heap spreads out.
fn any_way_apart(core: &Core, index: usize, other: usize) -> Vec3 {
    let pair = Hasher::new()
        .word(index.min(other) as u64)
        .word(index.max(other) as u64)
        .finish();
    let (sin, cos) = scalar::sin_cos((pair % 360) as f32);
    let way = match (core.body.flat, core.body.config.top_down) {
        (false, _) => Vec3::new(cos, 0.0, sin),
        (true, true) => Vec3::new(cos, sin, 0.0),
        (true, false) => Vec3::X,
    };
    core.frame.to_world(if index < other { -way } else { way })
}
