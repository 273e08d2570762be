//! Builds a tree from the top down, splitting where the surface-area heuristic is lowest.

use super::lanes::LANES;
use super::{Aabb, Node, Tree};

/// Candidate cuts on each axis. More finds slightly better ones, and builds slower.
const BINS: usize = 16;

/// From this depth on items are halved by count, so that no input can outgrow [`Tree::MAX_DEPTH`].
const BALANCED_DEPTH: usize = Tree::MAX_DEPTH - 11;

#[derive(Clone, Copy)]
struct Item {
    bounds: Aabb,
    index: u32,
}

struct Group<'a> {
    items: &'a mut [Item],
    bounds: Aabb,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        let bounds = items
            .iter()
            .fold(Aabb::EMPTY, |all, item| all.union(item.bounds));
        Self { items, bounds }
    }
}

/// Builds a tree over finite boxes, the same on every machine.
///
/// `leaf` gets the indices of each leaf's one to eight boxes; leaves are numbered in that order.
pub(crate) fn build_tree(boxes: impl Iterator<Item = Aabb>, leaf: impl FnMut(&[u32])) -> Tree {
    let mut items: Vec<Item> = boxes
        .zip(0..)
        .map(|(bounds, index)| Item { bounds, index })
        .collect();
    let mut builder = Builder {
        nodes: Vec::new(),
        leaves: 0,
        leaf,
    };
    builder.node(Group::new(&mut items), 0);
    builder.nodes.shrink_to_fit();
    Tree {
        nodes: builder.nodes,
    }
}

struct Builder<F> {
    nodes: Vec<Node>,
    leaves: u32,
    leaf: F,
}

impl<F: FnMut(&[u32])> Builder<F> {
    fn node(&mut self, group: Group, depth: usize) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        let balanced = depth >= BALANCED_DEPTH;
        let mut groups = Vec::with_capacity(LANES);
        groups.extend((!group.items.is_empty()).then_some(group));
        while groups.len() < LANES {
            let Some(largest) = next_to_split(&groups, balanced) else {
                break;
            };
            let halves = split(groups.swap_remove(largest), balanced);
            groups.extend(halves);
        }
        for (lane, group) in groups.into_iter().enumerate() {
            self.nodes[index].boxes.set(lane, group.bounds);
            self.nodes[index].children[lane] = if group.items.len() > LANES {
                self.node(group, depth + 1)
            } else {
                self.leaf(group.items)
            };
        }
        index as u32
    }

    fn leaf(&mut self, items: &[Item]) -> u32 {
        let mut indices = [0; LANES];
        for (index, item) in indices.iter_mut().zip(items) {
            *index = item.index;
        }
        (self.leaf)(&indices[..items.len()]);
        self.leaves += 1;
        Node::LEAF | (self.leaves - 1)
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

fn split(group: Group, balanced: bool) -> [Group; 2] {
    let items = group.items;
    let cut = if balanced { None } else { partition(items) };
    let (left, right) = items.split_at_mut(cut.unwrap_or(items.len() / 2));
    [Group::new(left), Group::new(right)]
}

/// Moves the items on one side of the cheapest cut to the front, and counts them.
/// `None` if all centres are alike.
fn partition(items: &mut [Item]) -> Option<usize> {
    let centres = Aabb::of(items.iter().map(|item| item.bounds.centre()));
    let start = centres.min.to_array();
    let scale = centres
        .size()
        .to_array()
        .map(|size| if size > 0.0 { BINS as f32 / size } else { 0.0 });
    let bin = |item: &Item, axis: usize| {
        let offset = item.bounds.centre().to_array()[axis] - start[axis];
        ((offset * scale[axis]) as usize).min(BINS - 1)
    };
    let mut bins = [[(Aabb::EMPTY, 0); BINS]; 3];
    for item in items.iter() {
        for (axis, row) in bins.iter_mut().enumerate() {
            let (bounds, count) = &mut row[bin(item, axis)];
            (*bounds, *count) = (bounds.union(item.bounds), *count + 1);
        }
    }
    let cuts = bins
        .iter()
        .enumerate()
        .filter_map(|(axis, row)| Some((axis, cheapest_cut(row)?)));
    let (axis, (_, cut)) = cuts.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let mut left = 0;
    for next in 0..items.len() {
        let goes_left = bin(&items[next], axis) < cut;
        items.swap(left, next);
        left += usize::from(goes_left);
    }
    Some(left)
}

/// The cost of the cheapest cut that leaves items on both sides, and the first bin on its right.
fn cheapest_cut(bins: &[(Aabb, usize); BINS]) -> Option<(f32, usize)> {
    // A leaf costs the same however many of its lanes are filled.
    let add = |(bounds, count): &mut (Aabb, usize), bin: &(Aabb, usize)| {
        (*bounds, *count) = (bounds.union(bin.0), *count + bin.1);
        (*count > 0).then(|| bounds.half_area() * count.div_ceil(LANES) as f32)
    };
    let (mut left, mut right) = ((Aabb::EMPTY, 0), (Aabb::EMPTY, 0));
    let left_costs = bins.each_ref().map(|bin| add(&mut left, bin));
    let costs = (1..BINS)
        .rev()
        .filter_map(|cut| Some((add(&mut right, &bins[cut])? + left_costs[cut - 1]?, cut)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0))
}
