//! From a corridor of gates to the shortest line through it.

use super::graph::{Action, Gate, Node, Passage};
use super::locate::Spot;
use super::plan::{apart, cross, dot};
use super::search::Terrain;
use super::way::Waypoint;
use crate::math::Vec3;
use crate::math::scalar::min;

/// A line through more cells than this is not followed to its end.
const MOST_CELLS: u32 = 256;
/// A line passes an end of a portal if it misses by less than this share of the spacing.
const GRAZE: f32 = 0.01;

/// A point where the line bends.
#[derive(Clone, Copy, Debug)]
struct Bend {
    at: Vec3,
    /// The cell that the line goes on through, and the index of the next gate.
    node: Node,
    gate: usize,
    /// Only the shape of the cells makes it bend here, and no wall or drop.
    is_free: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Funnel {
    portals: Vec<[Vec3; 2]>,
    bends: Vec<Bend>,
}

#[derive(Clone, Copy)]
pub(super) struct Straightener<'a> {
    pub terrain: Terrain<'a>,
    pub margin: f32,
    pub spacing: f32,
}

impl Straightener<'_> {
    /// Fills `way` with the line from the start to the goal.
    pub fn line(
        &self,
        funnel: &mut Funnel,
        start: Spot,
        corridor: &[Gate],
        goal: Spot,
        way: &mut Vec<Waypoint>,
    ) {
        way.clear();
        way.push(Waypoint::new(start.at, Action::Walk));
        let (mut node, mut from, mut gates) = (start.node, start.entry, corridor);
        self.add(way, from);
        loop {
            let walked = gates
                .iter()
                .take_while(|gate| matches!(gate.passage, Passage::Portal(_)))
                .count();
            let (portals, hop) = (&gates[..walked], gates.get(walked));
            self.pull(
                funnel,
                node,
                from,
                portals,
                hop.map_or(goal.entry, |hop| hop.ends[0]),
            );
            self.add_bends(&funnel.bends, portals, way);
            let Some(&Gate {
                ends: [_, end],
                to,
                passage: Passage::Hop(action),
            }) = hop
            else {
                break;
            };
            way.push(Waypoint::new(end, action));
            (node, from, gates) = (to, end, &gates[walked + 1..]);
        }
        self.add(way, goal.at);
    }

    /// A point that is next to the last takes its place, unless that is the start or the end of a hop.
    fn add(&self, way: &mut Vec<Waypoint>, at: Vec3) {
        let count = way.len();
        match way
            .last_mut()
            .filter(|last| apart(last.at, at) <= super::stride::ARRIVAL * self.spacing)
        {
            Some(last) if count > 1 && last.by == Action::Walk => last.at = at,
            Some(_) => {}
            None => way.push(Waypoint::new(at, Action::Walk)),
        }
    }

    /// A portal's ends, each drawn in from a rim.
    #[inline]
    fn narrowed(&self, [left, right]: [Vec3; 2], rims: [bool; 2]) -> [Vec3; 2] {
        if rims == [false; 2] {
            return [left, right];
        }
        let inward = (right - left) * min(self.margin / apart(left, right), 0.5);
        [
            if rims[0] { left + inward } else { left },
            if rims[1] { right - inward } else { right },
        ]
    }

    /// The funnel algorithm. The bends include both ends.
    fn pull(&self, funnel: &mut Funnel, node: Node, from: Vec3, gates: &[Gate], to: Vec3) {
        let Funnel { portals, bends } = funnel;
        let rims = |gate: &Gate| {
            if let Passage::Portal(rims) = gate.passage {
                rims
            } else {
                [true; 2]
            }
        };
        portals.clear();
        portals.extend(
            gates
                .iter()
                .map(|gate| self.narrowed(gate.ends, rims(gate))),
        );
        portals.push([to; 2]);
        bends.clear();
        bends.push(Bend {
            at: from,
            node,
            gate: 0,
            is_free: false,
        });
        let (mut apex, mut sides, mut index) = (from, [(from, 0); 2], 0);
        'portals: while let Some(&ends) = portals.get(index) {
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let (new, own, other) = (
                    ends[side] - apex,
                    sides[side].0 - apex,
                    sides[1 - side].0 - apex,
                );
                if sign * cross(own, new) > 0.0 {
                    continue;
                }
                let (at, gate) = sides[1 - side];
                if sign * cross(other, new) >= 0.0 || gate >= index {
                    sides[side] = (ends[side], index);
                    continue;
                }
                let Gate {
                    ends: [left, right],
                    to: node,
                    ..
                } = gates[gate];
                let is_free = !rims(&gates[gate])[1 - side] && left != right;
                bends.push(Bend {
                    at,
                    node,
                    gate: gate + 1,
                    is_free,
                });
                (apex, sides, index) = (at, [(at, gate); 2], gate + 1);
                continue 'portals;
            }
            index += 1;
        }
        let node = gates.last().map_or(node, |gate| gate.to);
        bends.push(Bend {
            at: to,
            node,
            gate: gates.len(),
            is_free: false,
        });
    }

    /// Leaves out the free bends that a straight line over no dearer ground makes needless.
    fn add_bends(&self, bends: &[Bend], gates: &[Gate], way: &mut Vec<Waypoint>) {
        let mut kept = bends[0];
        for (index, bend) in bends.iter().enumerate().skip(1) {
            let is_needless = |next: &Bend| {
                let between = gates[kept.gate..next.gate]
                    .iter()
                    .map(|gate| gate.to)
                    .chain([kept.node]);
                let cheapest = between
                    .map(|node| self.terrain.factor(node))
                    .fold(f32::INFINITY, min);
                self.is_clear(kept.node, kept.at, next.at, cheapest)
            };
            if !(bend.is_free && bends.get(index + 1).is_some_and(is_needless)) {
                kept = *bend;
                self.add(way, bend.at);
            }
        }
    }

    /// Whether the straight line from a point of a cell keeps its margin, and to ground of at most this cost.
    pub fn is_clear(&self, mut node: Node, from: Vec3, to: Vec3, dearest: f32) -> bool {
        let (graph, line, mut before) = (self.terrain.graph, to - from, node);
        let graze = GRAZE * self.spacing * dot(line, line).sqrt();
        for _ in 0..MOST_CELLS {
            let is_exit = |gate: &Gate| {
                let ([left, right], Passage::Portal(rims)) = (gate.ends, gate.passage) else {
                    return false;
                };
                let is_between = |[left, right]: [Vec3; 2]| {
                    cross(line, left - from) >= -graze && cross(line, right - from) <= graze
                };
                gate.to != before
                    && cross(left - right, to - right) < 0.0
                    && cross(left - right, line) < 0.0
                    && is_between(gate.ends)
                    && is_between(self.narrowed(gate.ends, rims))
            };
            let Some(gate) = graph.gates(node).find(is_exit) else {
                let (tile, nearest) = (
                    graph.tile(node),
                    graph.tile(node).nearest(graph.cell(node), to),
                );
                return apart(nearest, to) <= GRAZE * self.spacing
                    && (nearest.y - to.y).abs() <= 2.0 * tile.slack;
            };
            if self.terrain.factor(gate.to) > dearest {
                return false;
            }
            (before, node) = (node, gate.to);
        }
        false
    }
}
