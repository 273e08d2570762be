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
/// Each round only shortens the line, so to stop early costs a little length and nothing else.
const MOST_ROUNDS: u32 = 8;
/// A corridor is not led round a corner where more cells than this meet.
const MOST_ROUND_A_CORNER: usize = 16;

/// A point where the line bends.
#[derive(Clone, Copy, Debug)]
struct Bend {
    at: Vec3,
    /// The cell that the line goes on through, and the index of the next gate.
    node: Node,
    gate: usize,
    /// Which end of the last gate it is, if only the shape of the cells makes it bend here, and no wall or drop.
    free_end: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Funnel {
    gates: Vec<Gate>,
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
            let to = hop.map_or(goal.entry, |hop| hop.ends[0]);
            portals.clone_into(&mut funnel.gates);
            for _ in 0..MOST_ROUNDS {
                self.pull(funnel, node, from, to);
                self.drop_needless_bends(funnel);
                if !self.pass_free_bends(funnel, node) {
                    break;
                }
            }
            for bend in &funnel.bends[1..] {
                self.add(way, bend.at);
            }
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
        for &at in goal.bends.points().iter().chain([&goal.at]) {
            self.add(way, at);
        }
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
    fn pull(&self, funnel: &mut Funnel, node: Node, from: Vec3, to: Vec3) {
        let Funnel {
            gates,
            portals,
            bends,
        } = funnel;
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
            free_end: None,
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
                    free_end: is_free.then_some(1 - side),
                });
                (apex, sides, index) = (at, [(at, gate); 2], gate + 1);
                continue 'portals;
            }
            index += 1;
        }
        bends.push(Bend {
            at: to,
            node: cell_after(node, gates),
            gate: gates.len(),
            free_end: None,
        });
    }

    /// Leaves out the free bends that a straight line over no dearer ground makes needless,
    /// and the bends at rims that only those had called for.
    fn drop_needless_bends(&self, funnel: &mut Funnel) {
        let Funnel { gates, bends, .. } = funnel;
        let sees = |from: Bend, to: Bend| {
            let cheapest = self.cheapest(from.node, &gates[from.gate..to.gate]);
            self.is_clear(from.node, from.at, to.at, cheapest)
        };
        let (mut count, mut follows_a_gap) = (1, false);
        for index in 1..bends.len() {
            let bend = bends[index];
            let is_in_doubt = follows_a_gap || bends[count - 1].free_end.is_some();
            let mut has_dropped = false;
            while is_in_doubt && count > 1 && sees(bends[count - 2], bend) {
                (count, has_dropped) = (count - 1, true);
            }
            (bends[count], follows_a_gap) = (bend, has_dropped);
            count += 1;
        }
        bends.truncate(count);
    }

    fn cheapest(&self, first: Node, gates: &[Gate]) -> f32 {
        let factors = gates.iter().map(|gate| self.terrain.factor(gate.to));
        factors.fold(self.terrain.factor(first), min)
    }

    /// Leads the gates past the inner side of each free bend, so that the next pull is not caught on it.
    /// Gives whether any changed.
    fn pass_free_bends(&self, funnel: &mut Funnel, start: Node) -> bool {
        let Funnel { gates, bends, .. } = funnel;
        let (mut untouched, mut has_changed) = (gates.len(), false);
        // From the last, so that the indices of the others still hold.
        for bend in bends.iter().rev() {
            let Some(side) = bend.free_end.filter(|_| bend.gate <= untouched) else {
                continue;
            };
            let touches = |gate: &&Gate| self.is_at(gate.ends[side], bend.at);
            let first = bend.gate - gates[..bend.gate].iter().rev().take_while(touches).count();
            let end = bend.gate
                + gates[bend.gate..untouched]
                    .iter()
                    .take_while(touches)
                    .count();
            let (before, after) = (
                cell_after(start, &gates[..first]),
                cell_after(start, &gates[..end]),
            );
            let (old, dearest) = (gates.len(), self.cheapest(before, &gates[first..end]));
            if self.go_round(bend.at, 1 - side, [before, after], dearest, gates) {
                let added = gates.len() - old;
                gates[end..].rotate_right(added);
                gates.drain(first..end);
                (untouched, has_changed) = (first, true);
            } else {
                gates.truncate(old);
            }
        }
        if has_changed {
            drop_returns(start, gates);
        }
        has_changed
    }

    fn is_at(&self, end: Vec3, corner: Vec3) -> bool {
        apart(end, corner) <= GRAZE * self.spacing
    }

    /// Appends the gates that have a corner on one side, from one cell on. Gives whether they came to the other.
    fn go_round(
        &self,
        corner: Vec3,
        side: usize,
        [mut node, last]: [Node; 2],
        dearest: f32,
        gates: &mut Vec<Gate>,
    ) -> bool {
        for _ in 0..MOST_ROUND_A_CORNER {
            let is_next = |gate: &Gate| {
                matches!(gate.passage, Passage::Portal(rims) if !rims[side])
                    && self.is_at(gate.ends[side], corner)
                    && !self.is_at(gate.ends[1 - side], corner)
                    && (gate.to == last || self.terrain.factor(gate.to) <= dearest)
            };
            let Some(gate) = self.terrain.graph.gates(node).find(is_next) else {
                return false;
            };
            gates.push(gate);
            node = gate.to;
            if node == last {
                return true;
            }
        }
        false
    }

    /// Whether the straight line from a point of a cell keeps its margin, and to ground of at most this cost.
    pub fn is_clear(&self, mut node: Node, from: Vec3, to: Vec3, dearest: f32) -> bool {
        if self.terrain.costs.toll(from, to) > 0.0 {
            return false;
        }
        let (graph, line, mut before) = (self.terrain.graph, to - from, node);
        let graze = GRAZE * self.spacing * dot(line, line).sqrt();
        for _ in 0..MOST_CELLS {
            let is_exit = |gate: &Gate| {
                let ([left, right], Passage::Portal(rims)) = (gate.ends, gate.passage) else {
                    return false;
                };
                let is_between = |[left, right]: [Vec3; 2]| {
                    min(cross(line, left - from), -cross(line, right - from)) >= -graze
                };
                // The first test rules out all other gates but those that the line grazes.
                is_between(gate.ends)
                    && gate.to != before
                    && cross(left - right, to - right) < 0.0
                    && cross(left - right, line) < 0.0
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

fn cell_after(start: Node, gates: &[Gate]) -> Node {
    gates.last().map_or(start, |gate| gate.to)
}

/// Takes out each step into a cell and straight back, which the funnel cannot follow.
fn drop_returns(start: Node, gates: &mut Vec<Gate>) {
    let mut count = 0;
    for index in 0..gates.len() {
        if count > 0 && gates[index].to == cell_after(start, &gates[..count - 1]) {
            count -= 1;
        } else {
            gates[count] = gates[index];
            count += 1;
        }
    }
    gates.truncate(count);
}
