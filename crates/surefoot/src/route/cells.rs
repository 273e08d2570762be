//! A map's cells one by one, for tools that work on its shape.

use super::graph::{Node, Passage};
use super::locate::End;
use super::{Gait, Map};
use crate::math::{Vec3, Vector};

/// Names a cell of one map, until that bakes the cell's tile again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellId(Node);

impl CellId {
    /// A number that is never 0, to hand to another language.
    pub fn to_bits(self) -> u64 {
        (u64::from(self.0.slot) << 32 | u64::from(self.0.cell)).wrapping_add(1)
    }

    /// The id that gave these bits. Any other number names no cell, or another one.
    pub fn from_bits(bits: u64) -> Self {
        let bits = bits.wrapping_sub(1);
        Self(Node {
            slot: (bits >> 32) as u32,
            cell: bits as u32,
        })
    }
}

/// A way from one cell into another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exit<V: Vector = Vec3> {
    /// The cell that it leads into.
    pub to: CellId,
    /// The ends of the edge that the cells share; or the start and the end of the hop.
    pub ends: [V; 2],
    /// `None` for an edge, and else the kind of hop.
    pub hop: Option<Gait>,
}

impl<V: Vector> Map<V> {
    /// The cell in which a route from this place would start.
    pub fn cell_at(&mut self, place: impl Into<V>) -> Option<CellId> {
        let spot = self.atlas.locate(self.on_plan(place), End::Start)?;
        Some(CellId(spot.node))
    }

    /// A cell's corners, in turn: the body has stood on each. There are none if the map has no such cell.
    pub fn outline(&self, cell: CellId) -> impl Iterator<Item = V> {
        let graph = &self.atlas.graph;
        let corners = self
            .node(cell)
            .map(|node| graph.tile(node).outline(graph.cell(node)));
        corners
            .into_iter()
            .flatten()
            .map(|corner| self.in_world(corner))
    }

    /// The ways out of a cell, with links whether they are on or off.
    pub fn exits(&self, cell: CellId) -> impl Iterator<Item = Exit<V>> {
        let gates = self.node(cell).map(|node| self.atlas.graph.gates(node));
        gates.into_iter().flatten().map(|gate| Exit {
            to: CellId(gate.to),
            ends: gate.ends.map(|end| self.in_world(end)),
            hop: match gate.passage {
                Passage::Portal(_) => None,
                Passage::Hop(action) => Some(self.atlas.gait(action)),
            },
        })
    }

    /// Shows the outline of each of its cells: convex pieces of ground, in which any straight line can be walked.
    /// With two corners it is a way with no room to spare, and with one a spot.
    pub fn visit_cells(&self, mut visit: impl FnMut(&[V])) {
        let mut outline = Vec::new();
        for node in self.atlas.graph.nodes() {
            outline.clear();
            outline.extend(self.outline(CellId(node)));
            visit(&outline);
        }
    }

    /// Shows the start and the end of each jump, drop, one-way step and link.
    pub fn visit_hops(&self, mut visit: impl FnMut(V, V, Gait)) {
        for exit in self
            .atlas
            .graph
            .nodes()
            .flat_map(|node| self.exits(CellId(node)))
        {
            if let Some(gait) = exit.hop {
                visit(exit.ends[0], exit.ends[1], gait);
            }
        }
    }

    fn node(&self, CellId(node): CellId) -> Option<Node> {
        let slot = self.atlas.graph.slots.get(node.slot as usize)?;
        ((node.cell as usize) < slot.tile.cells.len()).then_some(node)
    }
}
