//! Which cells are joined at all, so that "no way" needs no search.

use super::graph::{Graph, Node};

/// Disjoint sets of numbers. The root of each is its least member.
#[derive(Clone, Debug, Default)]
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Each member's set, numbered from 0, and how many there are.
    pub fn labels(mut self) -> (Vec<u32>, u32) {
        let mut count = 0;
        for member in 0..self.0.len() {
            // A parent is less than its child, so it has its label already.
            let parent = self.0[member] as usize;
            self.0[member] = if parent == member {
                count
            } else {
                self.0[parent]
            };
            count += u32::from(parent == member);
        }
        (self.0, count)
    }
}

/// A group is a set of cells that can all be walked between.
#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// For each tile's slot, where its islands start in `labels`.
    starts: Vec<u32>,
    labels: Vec<u32>,
    count: u32,
    /// From group to group by hops and open links, sorted.
    hops: Vec<[u32; 2]>,
}

impl Groups {
    pub fn new(graph: &Graph, is_open: impl Fn(u32) -> bool) -> Self {
        let mut total = 0;
        let sizes = graph.slots.iter().map(|slot| slot.tile.islands);
        let starts: Vec<_> = sizes.map(|size| (total, total += size).0).collect();
        let (mut sets, mut hops) = (Sets::new(total as usize), Vec::new());
        for (slot, &start) in graph.slots.iter().zip(&starts) {
            for crossing in slot
                .crossings
                .iter()
                .filter(|crossing| crossing.link.is_none_or(&is_open))
            {
                let ends @ [from, to] = [
                    start + crossing.from,
                    starts[crossing.slot as usize] + crossing.to,
                ];
                if crossing.is_portal {
                    sets.join(from, to)
                } else {
                    hops.push(ends)
                }
            }
        }
        let (labels, count) = sets.labels();
        for hop in &mut hops {
            *hop = hop.map(|island| labels[island as usize]);
        }
        hops.retain(|[from, to]| from != to);
        hops.sort_unstable();
        hops.dedup();
        Self {
            starts,
            labels,
            count,
            hops,
        }
    }

    pub fn of_island(&self, slot: u32, island: u32) -> u32 {
        self.labels[(self.starts[slot as usize] + island) as usize]
    }

    pub fn of(&self, graph: &Graph, node: Node) -> u32 {
        self.of_island(node.slot, graph.cell(node).island)
    }

    fn onward(&self, group: u32) -> impl Iterator<Item = u32> {
        let first = self.hops.partition_point(|hop| hop[0] < group);
        self.hops[first..]
            .iter()
            .take_while(move |hop| hop[0] == group)
            .map(|hop| hop[1])
    }

    pub fn leads(&self, from: u32, to: u32) -> bool {
        from == to || self.onward(from).next().is_some() && self.reached_from([from])[to as usize]
    }

    /// For each group, whether one of these leads to it.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = u32>) -> Vec<bool> {
        let (mut is_reached, mut due) = (vec![false; self.count as usize], Vec::from_iter(starts));
        while let Some(group) = due.pop() {
            if !std::mem::replace(&mut is_reached[group as usize], true) {
                due.extend(self.onward(group));
            }
        }
        is_reached
    }

    pub fn heap_size(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.labels[..]) + size_of_val(&self.hops[..])
    }
}
