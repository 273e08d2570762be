//! A* over the cells. Each is entered at the point of its gate that best suits the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::Costs;
use super::costs::DEAREST;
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

/// One way into a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub entry: Vec3,
    pub cost: f32,
    /// The cost, and the least that is left.
    estimate: f32,
    node: Node,
    /// The index of the visit before, and of the gate from its cell.
    from: [u32; 2],
}

/// What a search knows of a cell. It is small, since a search reads these all over the map.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The search that wrote this; older ones mean nothing.
    search: u32,
    /// The bits of the best estimate, which sort as that does. Once the cell is shown, the inverted index of its visit.
    best: i32,
}

/// The bits of a visit's estimate, and below them its index. So the best has the least estimate, and of those came first.
type Offer = Reverse<u64>;

/// Lists that are kept between searches only so that a search need not allocate.
#[derive(Debug, Default)]
pub(super) struct Search {
    /// For each tile's slot and each of its cells.
    marks: Vec<Vec<Mark>>,
    number: u32,
    /// The first is the start.
    visits: Vec<Visit>,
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
    #[inline(always)]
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
                let per_edge = 1.0 / max(dot(edge, edge), f32::MIN_POSITIVE);
                let [first, second] = [from, goal].map(|end| dot(edge, end));
                let along = first + (second - first) * (near / (near + far));
                let point = a + edge * clamp(along * per_edge, 0.0, 1.0);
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

    /// Where a body enters the cell beyond a gate, and the cost of its whole way to there. The factors are this cell's and that one's.
    #[inline(always)]
    fn cross(
        &self,
        gate: &Gate,
        here: &Visit,
        [factor, onward]: [f32; 2],
        goal: Vec3,
    ) -> Option<(Vec3, f32)> {
        // A body that starts on barred ground may leave it.
        if onward == f32::INFINITY && factor < f32::INFINITY {
            return None;
        }
        let (mut exit, mut entry, mut extra) = self.pass(gate, here.entry, goal)?;
        if self.costs.has_tolls() {
            let toll = self.costs.toll(here.entry, exit) + self.costs.toll(exit, entry);
            // A wide gate may have room beside what is in the way.
            let is_wide = toll > 0.0 && matches!(gate.passage, Passage::Portal(_));
            let is_free = |end: &Vec3| is_wide && self.costs.toll(here.entry, *end) == 0.0;
            match gate.ends.into_iter().find(is_free) {
                Some(end) => (exit, entry) = (end, end),
                None => extra += toll,
            }
        }
        Some((
            entry,
            here.cost + extra + min(factor, DEAREST) * apart(here.entry, exit),
        ))
    }
}

impl Search {
    #[inline]
    fn mark(&mut self, graph: &Graph, node: Node) -> &mut Mark {
        let marks = &mut self.marks[node.slot as usize];
        if node.cell as usize >= marks.len() {
            marks.resize(graph.tile(node).cells.len(), Mark::default());
        }
        &mut marks[node.cell as usize]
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
        self.marks.resize_with(terrain.graph.slots.len(), Vec::new);
        self.open.clear();
        self.visits.clear();
        self.visits.push(Visit {
            entry: start.entry,
            cost: 0.0,
            estimate: 0.0,
            node: start.node,
            from: [0; 2],
        });
        let (search, graph) = (self.number, terrain.graph);
        *self.mark(graph, start.node) = Mark { search, best: 0 };
        // Without a goal, costs are lengths of way.
        let squeeze = goal.map_or(0.0, |_| terrain.squeeze);
        let terrain = Terrain { squeeze, ..terrain };
        // The best of a cell's neighbours is often the next, and then need not pass through the heap.
        let mut best = Some(Reverse(0));
        let by_short_cut = goal.map_or(0.0, |goal| terrain.links.least_after_short_cut(goal.entry));
        let mut shown = 0;
        while let Some(Reverse(offer)) = self.pop_with(best.take()) {
            let (current, first) = (offer as u32, self.visits.len());
            let here @ Visit { node, .. } = self.visits[current as usize];
            let mark = &mut self.marks[node.slot as usize][node.cell as usize];
            if mark.best < 0 {
                continue;
            }
            mark.best = !(current as i32);
            shown += 1;
            if look(node, &here).is_break() {
                break;
            }
            // No choice hangs on a visit until all are reckoned, so the processor works on several at once.
            let (factor, aim) = (
                terrain.factor(node),
                goal.map_or(here.entry, |goal| goal.entry),
            );
            for (index, gate) in (0..).zip(graph.gates(node)) {
                let next = self.mark(graph, gate.to);
                next.best = if next.search == search {
                    next.best
                } else {
                    i32::MAX
                };
                next.search = search;
                if next.best < 0 {
                    continue;
                }
                let onward = terrain.factor(gate.to);
                let Some((entry, cost)) = terrain.cross(&gate, &here, [factor, onward], aim) else {
                    continue;
                };
                let left = match goal {
                    Some(goal) if goal.node == gate.to => {
                        apart(entry, aim) * min(onward, DEAREST) + terrain.costs.toll(entry, aim)
                    }
                    _ => min(apart(entry, aim), by_short_cut),
                };
                self.visits.push(Visit {
                    entry,
                    cost,
                    estimate: cost + left,
                    node: gate.to,
                    from: [current, index],
                });
            }
            for (index, visit) in (first as u64..).zip(&self.visits[first..]) {
                let next = &mut self.marks[visit.node.slot as usize][visit.node.cell as usize];
                let bits = visit.estimate.abs().to_bits();
                if (bits as i32) < next.best {
                    next.best = bits as i32;
                    let offer = Reverse(u64::from(bits) << 32 | index);
                    if let Some(other) = best.replace(best.map_or(offer, |best| best.max(offer))) {
                        self.open.push(other.min(offer));
                    }
                }
            }
        }
        shown
    }

    /// Fills the corridor with the last search's way to a cell that it has shown.
    pub fn trace_back(&mut self, graph: &Graph, node: Node) {
        self.corridor.clear();
        let mut index = !self.marks[node.slot as usize][node.cell as usize].best as usize;
        while index != 0 {
            let [before, gate] = self.visits[index].from.map(|index| index as usize);
            self.corridor
                .extend(graph.gates(self.visits[before].node).nth(gate));
            index = before;
        }
        self.corridor.reverse();
    }
}
