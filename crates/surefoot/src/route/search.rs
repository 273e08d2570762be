//! A* over the cells. Each is entered at the point of its gate that best suits the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::Costs;
use super::graph::{Action, Gate, Graph, Node, Passage};
use super::links::Links;
use super::locate::Spot;
use super::plan::{Plan, View, apart, cross, dot};
use super::straighten::Funnel;
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};

/// A leap counts as this many times its length, so that a body walks where it can.
const LEAP_FACTOR: f32 = 1.5;
/// A gate with no width counts as this many spacings, so that a body goes where it has room if that is hardly further.
const SQUEEZE: f32 = 1.0;

/// How a search came to a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Visit {
    /// The search that wrote this; older ones mean nothing.
    search: u32,
    is_closed: bool,
    pub cost: f32,
    /// The cost, and the least that is left.
    estimate: f32,
    pub entry: Vec3,
    /// The cell before, and the index of its gate.
    from: Option<(Node, u32)>,
}

/// A cell to visit. The best has the least estimate, and of those came first.
type Offer = Reverse<(u64, Node)>;

/// Lists that are kept between searches only so that a search need not allocate.
#[derive(Debug, Default)]
pub(super) struct Search {
    /// For each tile's slot and each of its cells.
    visits: Vec<Vec<Visit>>,
    number: u32,
    open: BinaryHeap<Offer>,
    /// The gates of the way found, from the start.
    pub corridor: Vec<Gate>,
    pub funnel: Funnel,
}

/// There is nothing in it to keep.
impl Clone for Search {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The map as one traveller sees it.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub graph: &'a Graph,
    pub links: &'a Links,
    pub costs: &'a Costs,
    /// What a gate with no width counts as.
    pub squeeze: f32,
}

impl<'a> Terrain<'a> {
    pub fn new(graph: &'a Graph, links: &'a Links, plan: &Plan, costs: &'a Costs) -> Self {
        // From the side, no gate has any width.
        let squeeze = if plan.view == View::Side {
            0.0
        } else {
            SQUEEZE * plan.spacing
        };
        Self {
            graph,
            links,
            costs,
            squeeze,
        }
    }

    #[inline]
    pub fn factor(&self, node: Node) -> f32 {
        if self.costs.tags.is_empty() {
            1.0
        } else {
            self.costs.factor(self.graph.cell(node).tags)
        }
    }

    /// Where a body at `from` that makes for `goal` comes to a gate, where it is then, and what lies between counts as; `None` if it is shut.
    #[inline]
    pub fn pass(&self, gate: &Gate, from: Vec3, goal: Vec3) -> Option<(Vec3, Vec3, f32)> {
        let [a, b] = gate.ends;
        match gate.passage {
            Passage::Portal(_) if (a.x, a.z) == (b.x, b.z) => Some((a, a, self.squeeze)),
            Passage::Portal(_) => {
                // Where the line to the goal, or to its mirror image, crosses.
                let (edge, from, goal) = (b - a, from - a, goal - a);
                let (near, far) = (
                    cross(edge, from).abs(),
                    cross(edge, goal).abs() + f32::MIN_POSITIVE,
                );
                let (first, second) = (dot(edge, from), dot(edge, goal));
                let along = first + (second - first) * (near / (near + far));
                let point =
                    a + edge * clamp(along / max(dot(edge, edge), f32::MIN_POSITIVE), 0.0, 1.0);
                Some((point, point, 0.0))
            }
            Passage::Hop(Action::Walk) => Some((a, b, apart(a, b))),
            Passage::Hop(Action::Leap(_)) => Some((a, b, LEAP_FACTOR * a.distance(b))),
            Passage::Hop(Action::Link(number)) => {
                let link = self
                    .links
                    .all
                    .get(&number)
                    .filter(|_| self.links.is_open(number))?;
                Some((a, b, link.length))
            }
        }
    }
}

impl Search {
    #[inline]
    pub fn visit(&self, node: Node) -> &Visit {
        &self.visits[node.slot as usize][node.cell as usize]
    }

    #[inline]
    fn visit_mut(&mut self, graph: &Graph, node: Node) -> &mut Visit {
        let visits = &mut self.visits[node.slot as usize];
        if node.cell as usize >= visits.len() {
            visits.resize(graph.tile(node).cells.len(), Visit::default());
        }
        &mut visits[node.cell as usize]
    }

    /// Takes the best of the open cells and one more.
    #[inline]
    fn pop_with(&mut self, offer: Option<Offer>) -> Option<Offer> {
        let Some(offer) = offer else {
            return self.open.pop();
        };
        Some(match self.open.peek_mut() {
            Some(mut top) if *top > offer => std::mem::replace(&mut *top, offer),
            _ => offer,
        })
    }

    /// Shows the cells that can be reached, the most promising first, until `look` breaks. Gives how many it showed.
    /// Without a goal, that is the nearest first.
    #[inline]
    pub fn run(
        &mut self,
        terrain: Terrain,
        start: Spot,
        goal: Option<Spot>,
        mut look: impl FnMut(Node, &Visit) -> ControlFlow<()>,
    ) -> u32 {
        if self.number == u32::MAX {
            *self = Self::default();
        }
        self.number += 1;
        self.visits.resize_with(terrain.graph.slots.len(), Vec::new);
        self.open.clear();
        let (search, graph) = (self.number, terrain.graph);
        *self.visit_mut(graph, start.node) = Visit {
            search,
            entry: start.entry,
            ..Visit::default()
        };
        // Without a goal, costs are lengths of way.
        let squeeze = goal.map_or(0.0, |_| terrain.squeeze);
        let terrain = Terrain { squeeze, ..terrain };
        // The best of a cell's neighbours is often the next, and then need not pass through the heap.
        let mut best = Some(Reverse((0, start.node)));
        let by_short_cut = goal.map_or(0.0, |goal| terrain.links.least_after_short_cut(goal.entry));
        let (mut shown, mut pushed) = (0, 0_u32);
        while let Some(Reverse((_, node))) = self.pop_with(best.take()) {
            let visit = self.visit_mut(graph, node);
            if std::mem::replace(&mut visit.is_closed, true) {
                continue;
            }
            let here = *visit;
            shown += 1;
            if look(node, &here).is_break() {
                break;
            }
            // A body that starts on barred ground may leave it.
            let factor = terrain.factor(node);
            let (is_barred, factor) = (factor == f32::INFINITY, min(factor, super::costs::DEAREST));
            let aim = goal.map_or(here.entry, |goal| goal.entry);
            for (index, gate) in (0..).zip(graph.gates(node)) {
                let next = self.visit_mut(graph, gate.to);
                let is_known = next.search == search;
                if is_known && next.is_closed {
                    continue;
                }
                let onward = terrain.factor(gate.to);
                let passed = terrain
                    .pass(&gate, here.entry, aim)
                    .filter(|_| onward < f32::INFINITY || is_barred);
                let Some((exit, entry, extra)) = passed else {
                    continue;
                };
                let toll = terrain.costs.toll(here.entry, exit) + terrain.costs.toll(exit, entry);
                // A wide gate may have room beside what is in the way.
                let is_free = |end: &Vec3| terrain.costs.toll(here.entry, *end) == 0.0;
                let is_wide = toll > 0.0 && matches!(gate.passage, Passage::Portal(_));
                let beside = gate.ends.into_iter().find(|end| is_wide && is_free(end));
                let (exit, entry, toll) = beside.map_or((exit, entry, toll), |end| (end, end, 0.0));
                let cost = here.cost + factor * apart(here.entry, exit) + extra + toll;
                let left = match goal {
                    Some(goal) if goal.node == gate.to => {
                        apart(entry, aim) * min(onward, super::costs::DEAREST)
                            + terrain.costs.toll(entry, aim)
                    }
                    _ => min(apart(entry, aim), by_short_cut),
                };
                let estimate = cost + left;
                if !is_known || estimate < next.estimate {
                    *next = Visit {
                        search,
                        is_closed: false,
                        cost,
                        estimate,
                        entry,
                        from: Some((node, index)),
                    };
                    pushed = pushed.wrapping_add(1);
                    let rank = u64::from(estimate.to_bits()) << 32 | u64::from(pushed);
                    let mut offer = Some(Reverse((rank, gate.to)));
                    if offer > best {
                        std::mem::swap(&mut offer, &mut best);
                    }
                    if let Some(offer) = offer {
                        self.open.push(offer);
                    }
                }
            }
        }
        shown
    }

    /// Fills the corridor with the last search's way to a cell that it has shown.
    pub fn trace_back(&mut self, graph: &Graph, mut node: Node) {
        self.corridor.clear();
        while let Some((before, gate)) = self.visit(node).from {
            self.corridor.extend(graph.gates(before).nth(gate as usize));
            node = before;
        }
        self.corridor.reverse();
    }
}
