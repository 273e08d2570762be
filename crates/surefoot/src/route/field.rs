//! One search that serves all the bodies that have one goal.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::marker::PhantomData;

use super::graph::{Gate, Node};
use super::locate::End;
use super::plan::{TileKey, apart};
use super::search::Terrain;
use super::{Costs, Map, NoWay, Route};
use crate::math::{Vec2, Vec3, Vector};

/// The way to one goal from everywhere on a map: see [`Map::field`].
#[doc(alias = "flow field")]
#[derive(Clone, Debug)]
pub struct Field<V: Vector = Vec3> {
    goal: Vec3,
    costs: Costs,
    stamp: u64,
    /// For each tile and each of its cells, the index of the gate to leave by.
    exits: BTreeMap<TileKey, Vec<Option<u32>>>,
    dimension: PhantomData<V>,
}

/// A [`Field`] in 2D.
pub type Field2 = Field<Vec2>;

impl<V: Vector> Map<V> {
    /// Searches once from a goal over the whole map. [`route_in`](Self::route_in) then needs no search of the map.
    ///
    /// # Errors
    /// If the goal is off the map.
    pub fn field(&mut self, goal: impl Into<V>, costs: &Costs) -> Result<Field<V>, NoWay> {
        let goal = self.on_plan(goal);
        let atlas = &mut self.atlas;
        let end = atlas.locate(goal, End::Goal).ok_or(NoWay::GoalOffMap)?;
        let graph = &atlas.graph;
        let terrain = Terrain::new(graph, &atlas.links, &atlas.plan, costs);
        let numbered = |node| {
            (0..)
                .zip(graph.gates(node))
                .map(move |(index, gate): (u32, Gate)| (gate, node, index))
        };
        let mut inward: Vec<_> = graph.nodes().flat_map(numbered).collect();
        inward.sort_by_key(|(gate, ..)| gate.to);

        let cells = |(&key, &slot): (&TileKey, &u32)| {
            (key, vec![None; graph.slots[slot as usize].tile.cells.len()])
        };
        let mut exits: BTreeMap<_, _> = graph.by_key.iter().map(cells).collect();
        // Each offer is a cell, its gate and where that is left. The heap has its cost and its index.
        let (mut offers, mut open) = (
            vec![(end.node, 0, end.entry)],
            BinaryHeap::from([Reverse((0, 0))]),
        );
        while let Some(Reverse((cost, offer))) = open.pop() {
            let (node, gate, exit): (Node, u32, Vec3) = offers[offer];
            let known = exits
                .get_mut(&graph.tile(node).key)
                .map(|exits| &mut exits[node.cell as usize]);
            let Some(known @ None) = known else { continue };
            *known = Some(gate);
            let (factor, first) = (
                terrain.factor(node),
                inward.partition_point(|entry| entry.0.to < node),
            );
            for &(gate, before, index) in inward[first..]
                .iter()
                .take_while(|entry| entry.0.to == node && factor.is_finite())
            {
                if let Some((leaves, enters, extra)) = terrain.pass(&gate, exit, exit) {
                    let cost = f32::from_bits(cost) + factor * apart(enters, exit) + extra;
                    open.push(Reverse((cost.to_bits(), offers.len())));
                    offers.push((before, index, leaves));
                }
            }
        }
        atlas.searches += 1;
        Ok(Field {
            goal,
            costs: costs.clone(),
            stamp: atlas.stamp,
            exits,
            dimension: PhantomData,
        })
    }

    /// The route from a place to a field's goal. It can be a little longer than [`route`](Self::route)'s.
    /// If the map has changed since the field was made, that is made again first.
    ///
    /// # Errors
    /// If there is no way.
    pub fn route_in(
        &mut self,
        field: &mut Field<V>,
        from: impl Into<V>,
    ) -> Result<Route<V>, NoWay> {
        if field.stamp != self.atlas.stamp {
            *field = self.field(self.in_world(field.goal), &field.costs)?;
        }
        let from = self.on_plan(from);
        let atlas = &mut self.atlas;
        let start = atlas.locate(from, End::Start).ok_or(NoWay::StartOffMap)?;
        let goal = atlas
            .locate(field.goal, End::Goal)
            .ok_or(NoWay::GoalOffMap)?;
        let (graph, corridor, mut node) = (&atlas.graph, &mut atlas.search.corridor, start.node);
        corridor.clear();
        // No way is longer, unless the field is of another map with the same stamp.
        let longest = field.exits.values().map(Vec::len).sum();
        while node != goal.node {
            let exit = field
                .exits
                .get(&graph.tile(node).key)
                .and_then(|exits| *exits.get(node.cell as usize)?);
            let gate = exit
                .and_then(|exit| graph.gates(node).nth(exit as usize))
                .filter(|_| corridor.len() < longest);
            let gate = gate.ok_or(NoWay::Unreachable)?;
            corridor.push(gate);
            node = gate.to;
        }
        let mut way = Vec::new();
        atlas.straighten(&field.costs, start, goal, &mut way);
        Ok(Route::new(atlas, way, &field.costs))
    }
}
