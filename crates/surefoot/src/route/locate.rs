//! From a point to its cell.

use super::atlas::Atlas;
use super::graph::{Graph, Node, Slot};
use super::plan::{Plan, View, apart};
use super::scramble::{Bends, NEAR_GOAL};
use crate::math::Vec3;
use crate::spatial::Aabb;

/// A point this share of the spacing outside a cell is in it.
const INSIDE: f32 = 0.05;
/// A start this many spacings outside a cell has no room for a wall between.
const CUT_OFF: f32 = 0.55;
/// The end of a hop may lie this many spacings outside the cells, which keep within the ground...
const HOP_REACH: f32 = 1.25;
/// ...and any other point this many.
pub(super) const REACH: f32 = 3.0;
/// Heights within this many spacings are of one floor. That is far less than a cell's may be off, so it is no accident.
pub(super) const LEVEL: f32 = 0.2;

/// Where a route starts or ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub node: Node,
    /// In that cell.
    pub entry: Vec3,
    /// The point itself, or as near as the body gets to it. It can walk straight between the two.
    pub at: Vec3,
    /// For a goal that no straight walk leads to: the points between the two, by way of which it can.
    pub bends: Bends,
}

impl Spot {
    pub fn new(node: Node, entry: Vec3, at: Vec3) -> Self {
        Self {
            node,
            entry,
            at,
            bends: Bends::default(),
        }
    }
}

/// A cell near a point: how far it is, and its nearest point.
pub(super) type Nearby = (f32, Node, Vec3);

impl Graph {
    /// Visits the cells within `reach` of a point on the level, and within their slack and `rise` in height.
    pub(super) fn visit_near(
        &self,
        plan: &Plan,
        point: Vec3,
        [reach, rise]: [f32; 2],
        mut visit: impl FnMut(Nearby),
    ) {
        let bounds = Aabb::around(point, Vec3::splat(reach));
        let keys = plan.tiles_in(bounds.grown(plan.spacing));
        for (slot, Slot { tile, .. }) in keys.filter_map(|key| self.find(key)) {
            for cell in tile.cells_near(bounds) {
                let nearest = tile.nearest(&tile.cells[cell as usize], point);
                let (across, above) = (apart(nearest, point), (nearest.y - point.y).abs());
                if across <= reach && above <= tile.slack + rise {
                    // Heights are rough, so they count for less.
                    visit((across + above / 4.0, Node { slot, cell }, nearest));
                }
            }
        }
    }

    pub(super) fn nearest(&self, plan: &Plan, point: Vec3, reach: [f32; 2]) -> Option<Nearby> {
        let mut best: Option<Nearby> = None;
        self.visit_near(plan, point, reach, |nearby| {
            if best.is_none_or(|best| nearby.0 < best.0) {
                best = Some(nearby);
            }
        });
        best
    }

    /// The cell and the point for the end of a hop, or of a game's link.
    pub(super) fn footing(
        &self,
        plan: &Plan,
        point: Vec3,
        is_link: bool,
        slot: Option<u32>,
    ) -> Option<(Node, Vec3)> {
        let reach = plan.spacing * if is_link { REACH } else { HOP_REACH };
        let rise = if is_link { plan.spacing } else { 0.0 };
        // Either may be at the foot of a thin wall or on its top, so here heights count in full.
        let distance = |nearest: Vec3| apart(nearest, point) + (nearest.y - point.y).abs();
        let mut best: Option<Nearby> = None;
        self.visit_near(plan, point, [reach, rise], |(_, node, nearest)| {
            if slot.is_none_or(|slot| slot == node.slot)
                && best.is_none_or(|best| distance(nearest) < best.0)
            {
                best = Some((distance(nearest), node, nearest));
            }
        });
        let (_, node, nearest) = best?;
        // The body has stood at a hop's ends, but a link's may be in a wall or over a drop.
        Some((node, if is_link { nearest } else { point }))
    }
}

/// Which way the body must be able to walk between a point and the map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Start,
    Goal,
}

impl Atlas {
    /// The spot for a point on the ground, or up to the body's height above it.
    pub fn locate(&mut self, point: Vec3, end: End) -> Option<Spot> {
        self.locate_where(point, end, |_, _| true)
    }

    /// The same among the cells that `suits`. A point on the rim may belong to several.
    pub(super) fn locate_where(
        &mut self,
        point: Vec3,
        end: End,
        suits: impl Fn(&Self, Node) -> bool,
    ) -> Option<Spot> {
        if !(point.is_finite() && point.max_abs() <= 2.0 * crate::MAX_COORDINATE) {
            return None;
        }
        // A body that is at its start already needs no proof of the last bit, which thinning has cut off the cells.
        let reach = self.plan.spacing * if end == End::Start { CUT_OFF } else { INSIDE };
        let find = |atlas: &mut Self, point: Vec3| {
            let nearest = atlas.graph.nearest(&atlas.plan, point, [reach, 0.0]);
            let nearest = nearest.filter(|&(_, node, entry)| {
                // A point at the foot of a thin wall is not on its top.
                let highest = point.y + atlas.probe.core().body.step;
                suits(atlas, node)
                    && (entry.y <= highest || atlas.ground_at(node, entry).y <= highest)
            });
            let within = nearest.map(|(_, node, entry)| Spot::new(node, entry, point));
            within
                .or_else(|| (end == End::Goal).then(|| atlas.goal_beside(point, &suits))?)
                .or_else(|| atlas.walk_to_map(point, end, &suits))
        };
        let spot = find(self, point).or_else(|| {
            let is_lower = |ground: &Vec3| point.y - ground.y > self.probe.core().body.step;
            find(self, self.ground_under(point).filter(is_lower)?)
        });
        let is_there = |spot: Spot| spot.at.distance(point) <= NEAR_GOAL * self.plan.spacing;
        if end == End::Start || spot.is_some_and(is_there) {
            return spot;
        }
        self.scramble_to(point, &suits).or(spot)
    }

    /// The ground below a point, within the body's height.
    pub(super) fn ground_under(&self, point: Vec3) -> Option<Vec3> {
        if self.plan.view == View::Above {
            return None;
        }
        let body = &self.probe.core().body;
        let [from, down] =
            [point + Vec3::Y * body.skin, -Vec3::Y].map(|vector| self.plan.in_world(vector));
        let distance = self
            .scenery
            .world
            .ray_length(from, down, body.config.height)?;
        Some(point + Vec3::Y * (2.0 * body.skin - distance))
    }

    /// The ground at a point of a cell, whose own height is rough.
    pub(super) fn ground_at(&mut self, node: Node, point: Vec3) -> Vec3 {
        let is_level = |ground: &Vec3| (ground.y - point.y).abs() <= LEVEL * self.plan.spacing;
        // A ray is quicker, but passes the edge that a body hangs on.
        let ground = self.ground_by_ray(node, point).filter(is_level);
        ground
            .or_else(|| self.stand_in(node, point).then(|| self.walker().position()))
            .unwrap_or(point)
    }

    pub(super) fn ground_by_ray(&self, node: Node, point: Vec3) -> Option<Vec3> {
        self.ground_under(point + Vec3::Y * self.graph.tile(node).slack)
    }
}
