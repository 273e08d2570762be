//! A tree whose leaves come, go and move, each in logarithmic time and with no rebuild.
//!
//! As in an R-tree, all leaves are equally deep and a full node splits in two.

use super::lanes::LANES;
use super::{Aabb, Node, Tree};
use crate::math::Vec3;

/// A moved leaf gets this share of its size along each axis as slack, so that most moves leave the tree alone.
const SLACK: f32 = 0.25;

/// A leaf keeps the room that it had, up to this many times its size: most platforms soon come back.
const BEAT: f32 = 5.0;

/// A node and one of its lanes.
type Place = (u32, u8);

#[derive(Clone, Debug)]
pub(crate) struct DynamicTree {
    pub tree: Tree,
    /// Levels of nodes below the root.
    height: usize,
    node_places: Vec<Place>,
    leaf_places: Vec<Place>,
    spare_nodes: Vec<u32>,
    leaves: usize,
}

impl Default for DynamicTree {
    fn default() -> Self {
        Self {
            tree: Tree {
                nodes: vec![Node::EMPTY],
            },
            height: 0,
            node_places: vec![(0, 0)],
            leaf_places: Vec::new(),
            spare_nodes: Vec::new(),
            leaves: 0,
        }
    }
}

impl DynamicTree {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.leaves == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.leaves
    }

    /// Adds a leaf under a small number that is not in use.
    pub fn insert(&mut self, leaf: u32, bounds: Aabb) {
        if self.leaf_places.len() <= leaf as usize {
            self.leaf_places.resize(leaf as usize + 1, (0, 0));
        }
        let mut index = 0;
        for _ in 0..self.height {
            index = best_child(self.node(index), bounds);
        }
        self.attach(index, Node::LEAF | leaf, bounds);
        self.leaves += 1;
    }

    /// Removes a leaf that is in the tree.
    pub fn remove(&mut self, leaf: u32) {
        let (mut index, mut lane) = self.leaf_places[leaf as usize];
        loop {
            let node = &mut self.tree.nodes[index as usize];
            node.children[usize::from(lane)] = Node::VACANT;
            node.boxes.set(usize::from(lane), Aabb::EMPTY);
            if index == 0 || node.children != Node::EMPTY.children {
                break;
            }
            self.spare_nodes.push(index);
            (index, lane) = self.node_places[index as usize];
        }
        self.refit(index);
        self.leaves -= 1;
        if self.leaves == 0 {
            self.height = 0;
        }
    }

    /// Makes the box of a leaf that is in the tree hold `bounds`, and gives that box if it had to change.
    pub fn update(&mut self, leaf: u32, bounds: Aabb) -> Option<Aabb> {
        let (index, lane) = self.leaf_places[leaf as usize];
        let old = self.node(index).boxes.get(usize::from(lane));
        if old.contains(&bounds) {
            return None;
        }
        let size = bounds.size().max_abs();
        // It is likely to go on the way that it left its box.
        let ahead = ((bounds.max - old.max).max(Vec3::ZERO)
            + (bounds.min - old.min).min(Vec3::ZERO))
        .normalize_or_zero()
            * size;
        let slack = bounds.size().max(Vec3::splat(SLACK * size)) * SLACK;
        let room = Aabb {
            min: bounds.min + ahead.min(Vec3::ZERO) - slack,
            max: bounds.max + ahead.max(Vec3::ZERO) + slack,
        };
        let room = Some(room.union(old))
            .filter(|beat| beat.size().max_abs() <= BEAT * size)
            .unwrap_or(room);
        self.remove(leaf);
        self.insert(leaf, room);
        Some(room)
    }

    fn node(&self, index: u32) -> &Node {
        &self.tree.nodes[index as usize]
    }

    fn attach(&mut self, index: u32, child: u32, bounds: Aabb) {
        let node = self.node(index);
        if let Some(lane) = node
            .children
            .iter()
            .position(|&child| child == Node::VACANT)
        {
            self.put((index, lane as u8), child, bounds);
            return self.refit(index);
        }
        let mut entries = [(child, bounds); LANES + 1];
        for (lane, entry) in entries[..LANES].iter_mut().enumerate() {
            *entry = (node.children[lane], node.boxes.get(lane));
        }
        let spread = Aabb::of(entries.map(|(_, bounds)| bounds.centre())).size();
        let axis = spread
            .to_array()
            .iter()
            .position(|&size| size == spread.max_abs())
            .unwrap_or(0);
        let along = |entry: &(u32, Aabb)| entry.1.centre().to_array()[axis];
        entries.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let (first, second) = entries.split_at(LANES / 2);
        let sibling = self.new_node();
        let sibling_bounds = self.fill(sibling, second);
        if index == 0 {
            let other = self.new_node();
            let other_bounds = self.fill(other, first);
            self.fill(0, &[(other, other_bounds), (sibling, sibling_bounds)]);
            self.height += 1;
        } else {
            self.fill(index, first);
            self.refit(index);
            self.attach(self.node_places[index as usize].0, sibling, sibling_bounds);
        }
    }

    fn new_node(&mut self) -> u32 {
        self.spare_nodes.pop().unwrap_or_else(|| {
            self.tree.nodes.push(Node::EMPTY);
            self.node_places.push((0, 0));
            self.tree.nodes.len() as u32 - 1
        })
    }

    fn fill(&mut self, index: u32, entries: &[(u32, Aabb)]) -> Aabb {
        self.tree.nodes[index as usize] = Node::EMPTY;
        for (lane, &(child, bounds)) in (0..).zip(entries) {
            self.put((index, lane), child, bounds);
        }
        self.node(index).boxes.union()
    }

    fn put(&mut self, place: Place, child: u32, bounds: Aabb) {
        let node = &mut self.tree.nodes[place.0 as usize];
        node.children[usize::from(place.1)] = child;
        node.boxes.set(usize::from(place.1), bounds);
        let places = if child & Node::LEAF != 0 {
            &mut self.leaf_places
        } else {
            &mut self.node_places
        };
        places[(child & !Node::LEAF) as usize] = place;
    }

    fn refit(&mut self, mut index: u32) {
        while index != 0 {
            let bounds = self.node(index).boxes.union();
            let (parent, lane) = self.node_places[index as usize];
            self.tree.nodes[parent as usize]
                .boxes
                .set(usize::from(lane), bounds);
            index = parent;
        }
    }
}

/// The child whose box grows least by taking `bounds` in. Lengths, unlike areas, tell flat boxes apart.
fn best_child(node: &Node, bounds: Aabb) -> u32 {
    let girth = |bounds: Aabb| bounds.size().x + bounds.size().y + bounds.size().z;
    let cost = |lane: usize| {
        let own = node.boxes.get(lane);
        (girth(own.union(bounds)) - girth(own), girth(own))
    };
    let used = (0..LANES).filter(|&lane| node.children[lane] != Node::VACANT);
    let best = used
        .map(|lane| (lane, cost(lane)))
        .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    node.children[best.map_or(0, |(lane, _)| lane)]
}
