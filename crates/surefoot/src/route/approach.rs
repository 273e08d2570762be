//! The walks between the cells and a start or a goal that lies outside them.

use super::atlas::Atlas;
use super::graph::Node;
use super::locate::{End, LEVEL, Nearby, REACH, Spot};
use super::plan::{apart, level};
use super::stride::{ARRIVAL, Stride, Walker};
use crate::math::Vec3;
use crate::math::scalar::{max, min};

/// The body tries the way from this many of the nearest cells.
const TRIES: usize = 6;
/// A body stops this many spacings short of a goal that is just over the brink, or twice as many.
const SHY: f32 = 0.25;

impl Walker<'_> {
    /// Walks toward a point, or short of it if it would fall there. `None` if it cannot stay where it ends,
    /// and else whether its strides got all the way.
    fn approach(&mut self, point: Vec3) -> Option<bool> {
        let (start, back) = (*self.probe.state(), level(self.position() - point));
        [0.0, SHY, 2.0 * SHY].into_iter().find_map(|shy| {
            let shy = back.normalize_or_zero() * min(back.length(), shy * self.plan.spacing);
            self.probe.resume(self.world, &start);
            let (stride, end) = (self.walk(point + shy), self.position());
            let stays = stride != Stride::Falls
                && (self.probe.stands_firmly() || {
                    self.probe.resume(self.world, &start);
                    self.come_to_rest(end) != Stride::Falls
                });
            stays.then(|| apart(end, point) <= ARRIVAL * self.plan.spacing)
        })
    }

    /// Whether a body that has got to this very point can stay there.
    fn fits_at(&mut self, point: Vec3) -> bool {
        let reach = SHY * self.plan.spacing;
        self.probe
            .perch(self.world, self.plan.in_world(point), reach)
            && self.position().distance(point) <= reach
    }
}

impl Atlas {
    /// For a goal on firm ground that is level with a cell, and within a radius of it. That needs no walk:
    /// whatever has room between, the body touches the goal.
    pub(super) fn goal_beside(
        &mut self,
        goal: Vec3,
        suits: &impl Fn(&Self, Node) -> bool,
    ) -> Option<Spot> {
        let (spacing, reach) = (self.plan.spacing, [self.settings.config.radius, 0.0]);
        let (_, node, entry) = self.graph.nearest(&self.plan, goal, reach)?;
        let is_level = |point: Vec3| (point.y - goal.y).abs() <= LEVEL * spacing;
        if !(is_level(entry) && suits(self, node)) {
            return None;
        }
        let mut walker = self.walker();
        let stands = walker.put_down(goal, Vec3::Y) && walker.probe.stands_firmly();
        let at = walker.position();
        (stands && is_level(at) && apart(at, goal) <= ARRIVAL * spacing)
            .then(|| Spot::new(node, entry, at))
    }

    /// The spot with a straight walk from or to one of the cells that `suits`.
    pub(super) fn walk_to_map(
        &mut self,
        point: Vec3,
        end: End,
        suits: &impl Fn(&Self, Node) -> bool,
    ) -> Option<Spot> {
        self.with_nearby(point, suits, |atlas, nearby| match end {
            End::Start => atlas.walk_from(point, nearby),
            End::Goal => atlas.walk_to(point, nearby),
        })
    }

    /// Shows the cells to try, the nearest first.
    fn with_nearby(
        &mut self,
        point: Vec3,
        suits: &impl Fn(&Self, Node) -> bool,
        find: impl FnOnce(&mut Self, &[Nearby]) -> Option<Spot>,
    ) -> Option<Spot> {
        let reach = [REACH * self.plan.spacing, self.probe.core().body.step];
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.clear();
        self.graph
            .visit_near(&self.plan, point, reach, |one| nearby.push(one));
        nearby.retain(|&(_, node, _)| suits(self, node));
        nearby.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Cells that meet at a corner would all give the same walk.
        nearby.dedup_by_key(|&mut (.., entry)| entry);
        nearby.truncate(TRIES);
        let spot = find(self, &nearby);
        self.nearby = nearby;
        spot
    }

    fn walk_from(&mut self, start: Vec3, nearby: &[Nearby]) -> Option<Spot> {
        let &(_, node, entry) = nearby.iter().find(|&&(_, node, entry)| {
            let (slack, mut walker) = (self.graph.tile(node).slack, self.walker());
            walker.put_down(start, Vec3::Y)
                && walker.walk(entry) >= Stride::Bent
                && (walker.position().y - entry.y).abs() <= slack
        })?;
        Some(Spot::new(node, entry, start))
    }

    fn walk_to(&mut self, goal: Vec3, nearby: &[Nearby]) -> Option<Spot> {
        let (spacing, body) = (self.plan.spacing, self.probe.core().body);
        let mut best: Option<Spot> = None;
        for &(_, node, entry) in nearby {
            let stands = self.stand_in(node, entry);
            let Some(is_open) = stands.then(|| self.walker().approach(goal)).flatten() else {
                continue;
            };
            // A point that the body touches counts as reached. One inside a wall is further than that.
            let at = self.walker().position();
            let off = apart(at, goal);
            if off <= body.config.radius
                && (at.y - goal.y).abs() <= max(body.step, spacing / 2.0) + off * body.gradient
                && best.is_none_or(|best| {
                    at.distance(goal) < best.at.distance(goal) - ARRIVAL * spacing
                })
            {
                best = Some(Spot::new(node, entry, at));
                let is_over = at.y > goal.y + LEVEL * spacing;
                if !is_over && (is_open || off <= (SHY + ARRIVAL) * spacing) {
                    break;
                }
            }
        }
        best
    }

    /// For a goal on a perch or in a nook, at which the body can stand.
    pub(super) fn scramble_to(
        &mut self,
        goal: Vec3,
        suits: &impl Fn(&Self, Node) -> bool,
    ) -> Option<Spot> {
        self.with_nearby(goal, suits, |atlas, nearby| {
            if nearby.is_empty() || !atlas.walker().fits_at(goal) {
                return None;
            }
            let (mut scramble, steps) = (std::mem::take(&mut atlas.scramble), atlas.probe.steps);
            scramble.begin(goal);
            for (index, &(_, node, entry)) in nearby.iter().enumerate() {
                if atlas.stand_in(node, entry) {
                    scramble.add_start(&atlas.walker(), index);
                }
            }
            let trail = scramble.run(&mut atlas.walker());
            atlas.scramble = scramble;
            // A plain step takes about as long as a cell of a search.
            atlas.work += (atlas.probe.steps - steps) as i64;
            trail.map(|trail| {
                let (_, node, entry) = nearby[trail.start];
                Spot {
                    node,
                    entry,
                    at: trail.end,
                    bends: trail.bends,
                }
            })
        })
    }

    /// Stands the body at a point of a cell.
    pub(super) fn stand_in(&mut self, node: Node, point: Vec3) -> bool {
        self.walker().put_down(point, Vec3::Y) || {
            let ground = self.ground_by_ray(node, point);
            ground.is_some_and(|ground| self.walker().put_down(ground, Vec3::Y))
        }
    }
}
