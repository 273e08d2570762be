//! Builds a tree from the top down.

use super::lanes::{LANES, Level, best_level};
use super::split::{Group, Item};
use super::{Aabb, Cores, Node, Tree};

/// From this depth on items are halved by count, so that no input can outgrow [`Tree::MAX_DEPTH`].
const BALANCED_DEPTH: usize = Tree::MAX_DEPTH - 11;

/// The indices of one to eight boxes.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    indices: [u32; LANES],
    len: u8,
}

impl Leaf {
    #[inline]
    pub fn indices(&self) -> &[u32] {
        &self.indices[..self.len.into()]
    }
}

/// Builds a tree over `count` finite boxes, the same on every machine and on any number of cores.
pub(crate) fn build_tree(
    cores: Cores,
    count: usize,
    bounds: impl Fn(usize) -> Aabb + Send + Sync,
) -> (Tree, Vec<Leaf>) {
    let mut items = cores.list(count, |index| Item::new(bounds(index), index as u32));
    let level = best_level();
    let mut builder = Builder::new(level, cores);
    builder.node(Group::new(level, cores, &mut items), 0);
    let Builder {
        mut nodes, leaves, ..
    } = builder;
    nodes.shrink_to_fit();
    (Tree { nodes }, leaves)
}

/// Nodes and leaves are numbered depth first.
struct Builder {
    level: Level,
    cores: Cores,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

impl Builder {
    fn new(level: Level, cores: Cores) -> Self {
        Self {
            level,
            cores,
            nodes: Vec::new(),
            leaves: Vec::new(),
        }
    }

    fn node(&mut self, group: Group, depth: usize) -> u32 {
        let (index, cores) = (self.nodes.len(), self.cores.for_count(group.items.len()));
        self.nodes.push(Node::EMPTY);
        let balanced = depth >= BALANCED_DEPTH;
        let mut groups = Vec::with_capacity(LANES);
        groups.extend((!group.items.is_empty()).then_some(group));
        while groups.len() < LANES {
            let Some(largest) = next_to_split(&groups, balanced) else {
                break;
            };
            let largest = groups.swap_remove(largest);
            groups.extend(largest.split(self.level, cores, balanced));
        }
        for (lane, group) in groups.iter().enumerate() {
            self.nodes[index].boxes.set(lane, group.bounds);
        }
        if cores == Cores::One {
            for (lane, group) in groups.into_iter().enumerate() {
                self.nodes[index].children[lane] = self.child(group, depth + 1);
            }
        } else {
            let branches = cores.map(groups, |group| {
                let mut branch = Self::new(self.level, cores);
                (branch.child(group, depth + 1), branch)
            });
            for (lane, (root, branch)) in branches.into_iter().enumerate() {
                self.nodes[index].children[lane] = self.graft(root, branch);
            }
        }
        index as u32
    }

    fn child(&mut self, group: Group, depth: usize) -> u32 {
        if group.items.len() > LANES {
            return self.node(group, depth);
        }
        let mut leaf = Leaf {
            indices: [0; LANES],
            len: group.items.len() as u8,
        };
        for (index, item) in leaf.indices.iter_mut().zip(&*group.items) {
            *index = item.index();
        }
        self.leaves.push(leaf);
        Node::LEAF | (self.leaves.len() as u32 - 1)
    }

    /// Takes in a branch that was built apart, and gives the new number of its root.
    fn graft(&mut self, root: u32, branch: Self) -> u32 {
        let (nodes, leaves) = (self.nodes.len() as u32, self.leaves.len() as u32);
        let renumber = |child: u32| match child {
            Node::VACANT => child,
            Node::LEAF.. => child + leaves,
            _ => child + nodes,
        };
        self.nodes.extend(branch.nodes.iter().map(|node| Node {
            children: node.children.map(renumber),
            ..*node
        }));
        self.leaves.extend(branch.leaves);
        renumber(root)
    }
}

fn next_to_split(groups: &[Group], balanced: bool) -> Option<usize> {
    let size = |group: &Group| {
        if balanced {
            group.items.len() as f32
        } else {
            group.bounds.half_area()
        }
    };
    let too_many = groups
        .iter()
        .enumerate()
        .filter(|(_, group)| group.items.len() > LANES);
    too_many
        .max_by(|a, b| size(a.1).total_cmp(&size(b.1)))
        .map(|(index, _)| index)
}
