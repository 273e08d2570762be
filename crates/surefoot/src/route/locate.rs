//! From a point to its cell.

use super::atlas::Atlas;
use super::graph::{Graph, Node, Slot};
use super::plan::{Plan, View, apart, level};
use super::stride::{ARRIVAL, Stride, Walker};
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::spatial::Aabb;

/// A point this share of the spacing outside a cell is in it.
const INSIDE: f32 = 0.05;
/// A start this many spacings outside a cell has no room for a wall between.
const CUT_OFF: f32 = 0.55;
/// The end of a hop may lie this many spacings outside the cells, which keep within the ground...
const HOP_REACH: f32 = 1.25;
/// ...and any other point this many.
const REACH: f32 = 3.0;
/// The body tries the way from this many of the nearest cells.
const TRIES: usize = 6;
/// A body stops this many spacings short of a goal that is just over the brink, or twice as many.
const SHY: f32 = 0.25;

/// Where a route starts or ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub node: Node,
    /// In that cell.
    pub entry: Vec3,
    /// The point itself, or as near as the body gets to it. It can walk straight between the two.
    pub at: Vec3,
    /// For a goal that no straight walk leads to: a point between the two, by way of which it can.
    pub bend: Option<Vec3>,
}

/// A cell near a point: how far it is, and its nearest point.
pub(super) type Nearby = (f32, Node, Vec3);

impl Graph {
    /// Visits the cells within `reach` of a point on the level, and within their slack and `rise` in height.
    fn visit_near(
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

    fn nearest(
        &self,
        plan: &Plan,
        point: Vec3,
        reach: [f32; 2],
        slot: Option<u32>,
    ) -> Option<Nearby> {
        let mut best: Option<Nearby> = None;
        self.visit_near(plan, point, reach, |nearby| {
            if slot.is_none_or(|slot| slot == nearby.1.slot)
                && best.is_none_or(|best| nearby.0 < best.0)
            {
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
        let (_, node, nearest) = self.nearest(plan, point, [reach, rise], slot)?;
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

impl Walker<'_> {
    /// Walks toward a point, or short of it if it would fall there. Gives whether it can stay where it ends.
    fn approach(&mut self, point: Vec3) -> bool {
        let (start, from) = (*self.probe.state(), self.position());
        let back = level(from - point);
        [0.0, SHY, 2.0 * SHY].into_iter().any(|shy| {
            let shy = back.normalize_or_zero() * min(back.length(), shy * self.plan.spacing);
            self.probe.resume(self.world, &start);
            self.walk(point + shy) != Stride::Falls
                && (self.is_on_floor() || self.position().y >= from.y || self.can_stay())
        })
    }

    /// A stride may end part of the way down a steep face, where a body that stops slides off.
    fn can_stay(&mut self) -> bool {
        let (state, at) = (*self.probe.state(), self.position());
        let stays = self.stands_at(at);
        self.probe.resume(self.world, &state);
        stays
    }

    /// Stands the body at this very point, if it can.
    fn stands_at(&mut self, point: Vec3) -> bool {
        self.put_down(point, Vec3::Y) && self.is_by(point)
    }

    fn is_by(&self, point: Vec3) -> bool {
        self.position().distance(point) <= SHY * self.plan.spacing
    }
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
            let nearest = atlas.graph.nearest(&atlas.plan, point, [reach, 0.0], None);
            let nearest = nearest.filter(|&(_, node, _)| suits(atlas, node));
            let within = nearest.map(|(_, node, entry)| Spot {
                node,
                entry,
                at: point,
                bend: None,
            });
            within.or_else(|| atlas.walk_to_map(point, end, &suits))
        };
        find(self, point).or_else(|| {
            let is_lower = |ground: &Vec3| point.y - ground.y > self.probe.core().body.step;
            find(self, self.ground_under(point).filter(is_lower)?)
        })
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
    pub(super) fn ground_at(&self, node: Node, point: Vec3) -> Vec3 {
        let above = point + Vec3::Y * self.graph.tile(node).slack;
        self.ground_under(above).unwrap_or(point)
    }

    fn walk_to_map(
        &mut self,
        point: Vec3,
        end: End,
        suits: &impl Fn(&Self, Node) -> bool,
    ) -> Option<Spot> {
        let (spacing, body) = (self.plan.spacing, self.probe.core().body);
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.clear();
        self.graph
            .visit_near(&self.plan, point, [REACH * spacing, body.step], |one| {
                nearby.push(one)
            });
        nearby.retain(|&(_, node, _)| suits(self, node));
        nearby.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Cells that meet at a corner would all give the same walk.
        nearby.dedup_by_key(|&mut (.., entry)| entry);
        let mut best: Option<Spot> = None;
        for &(_, node, entry) in nearby.iter().take(TRIES) {
            let slack = self.graph.tile(node).slack;
            let stands = end == End::Goal && self.stand_at(node, entry);
            let mut walker = self.walker();
            if end == End::Start {
                let arrives = walker.put_down(point, Vec3::Y) && walker.walk(entry) >= Stride::Bent;
                if arrives && (walker.position().y - entry.y).abs() <= slack {
                    best = Some(Spot {
                        node,
                        entry,
                        at: point,
                        bend: None,
                    });
                    break;
                }
            } else if stands && walker.approach(point) {
                // A point that the body touches counts as reached. One inside a wall is further than that.
                let at = walker.position();
                let off = apart(at, point);
                if off <= body.config.radius
                    && (at.y - point.y).abs() <= max(body.step, spacing / 2.0) + off * body.gradient
                    && best.is_none_or(|best| off < apart(best.at, point) - ARRIVAL * spacing)
                {
                    best = Some(Spot {
                        node,
                        entry,
                        at,
                        bend: None,
                    });
                    if off <= ARRIVAL * spacing {
                        break;
                    }
                }
            }
        }
        if best.is_none() && end == End::Goal {
            best = self.walk_round_to(point, &nearby);
        }
        self.nearby = nearby;
        best
    }

    /// Stands the body at a point of a cell.
    fn stand_at(&mut self, node: Node, point: Vec3) -> bool {
        self.walker().put_down(point, Vec3::Y) || {
            let ground = self.ground_at(node, point);
            self.walker().put_down(ground, Vec3::Y)
        }
    }

    /// For a goal in a nook, at which the body can stand: two walks from one of these cells.
    fn walk_round_to(&mut self, point: Vec3, nearby: &[Nearby]) -> Option<Spot> {
        let spacing = self.plan.spacing;
        if !self.walker().stands_at(point) {
            return None;
        }
        nearby.iter().take(TRIES).find_map(|&(_, node, entry)| {
            let start = self.stand_at(node, entry).then(|| *self.probe.state())?;
            let mut walker = self.walker();
            let ring = (-1..=1_i8)
                .flat_map(|x| (-1..=1_i8).map(move |z| Vec3::new(x.into(), 0.0, z.into())));
            let is_flat = walker.plan.view == View::Side;
            ring.filter(|way| *way != Vec3::ZERO && !is_flat)
                .find_map(|way| {
                    walker.probe.resume(walker.world, &start);
                    let aim = point + way.normalize_or_zero() * spacing;
                    let bend = (walker.walk(aim) >= Stride::Bent).then(|| walker.position())?;
                    (walker.walk(point) != Stride::Falls && walker.is_by(point)).then(|| Spot {
                        node,
                        entry,
                        at: walker.position(),
                        bend: Some(bend),
                    })
                })
        })
    }
}
