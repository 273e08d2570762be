//! Builds a tree from the top down, splitting where the surface-area heuristic is lowest.

use super::lanes::LANES;
use super::{Aabb, Node, Tree};
use crate::math::{Vec3, scalar};

/// Candidate cuts on each axis. More finds slightly better ones, and builds slower.
const BINS: usize = 16;

/// From this depth on items are halved by count, so that no input can outgrow [`Tree::MAX_DEPTH`].
const BALANCED_DEPTH: usize = Tree::MAX_DEPTH - 11;

/// A box with a spare fourth number on each side, so that a union is two vector instructions.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Padded {
    min: [f32; 4],
    max: [f32; 4],
}

impl Padded {
    const EMPTY: Self = Self {
        min: [f32::INFINITY; 4],
        max: [f32::NEG_INFINITY; 4],
    };

    #[inline(always)]
    fn add(&mut self, min: [f32; 4], max: [f32; 4]) {
        for k in 0..4 {
            self.min[k] = scalar::min(self.min[k], min[k]);
            self.max[k] = scalar::max(self.max[k], max[k]);
        }
    }

    #[inline(always)]
    fn centre(&self) -> [f32; 4] {
        std::array::from_fn(|k| (self.min[k] + self.max[k]) * 0.5)
    }

    #[inline(always)]
    fn aabb(&self) -> Aabb {
        let corner = |[x, y, z, _]: [f32; 4]| Vec3::new(x, y, z);
        Aabb {
            min: corner(self.min),
            max: corner(self.max),
        }
    }
}

/// A box, with its index in the spare numbers: 16 bits in each, which an f32 holds exactly.
#[derive(Clone, Copy)]
struct Item(Padded);

impl Item {
    fn new(Aabb { min, max }: Aabb, index: u32) -> Self {
        Self(Padded {
            min: [min.x, min.y, min.z, (index >> 16) as f32],
            max: [max.x, max.y, max.z, (index & 0xFFFF) as f32],
        })
    }

    fn index(&self) -> u32 {
        (self.0.min[3] as u32) << 16 | self.0.max[3] as u32
    }
}

struct Group<'a> {
    items: &'a mut [Item],
    bounds: Aabb,
    centres: Padded,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        let (mut bounds, mut centres) = (Padded::EMPTY, Padded::EMPTY);
        for Item(item) in items.iter() {
            bounds.add(item.min, item.max);
            centres.add(item.centre(), item.centre());
        }
        Self {
            items,
            bounds: bounds.aabb(),
            centres,
        }
    }
}

/// Builds a tree over finite boxes, the same on every machine.
///
/// `leaf` gets the indices of each leaf's one to eight boxes; leaves are numbered in that order.
pub(crate) fn build_tree(boxes: impl Iterator<Item = Aabb>, leaf: impl FnMut(&[u32])) -> Tree {
    let mut items: Vec<Item> = boxes
        .zip(0..)
        .map(|(bounds, index)| Item::new(bounds, index))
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
            *index = item.index();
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
    let cut = if balanced {
        None
    } else {
        partition(items, group.centres)
    };
    let (left, right) = items.split_at_mut(cut.unwrap_or(items.len() / 2));
    [Group::new(left), Group::new(right)]
}

/// Moves the items on one side of the cheapest cut to the front, and counts them.
/// `None` if all centres are alike.
fn partition(items: &mut [Item], centres: Padded) -> Option<usize> {
    let scale: [f32; 4] = std::array::from_fn(|k| {
        let size = centres.max[k] - centres.min[k];
        if size > 0.0 { BINS as f32 / size } else { 0.0 }
    });
    let places = |Item(item): &Item| -> [f32; 4] {
        let centre = item.centre();
        std::array::from_fn(|k| (centre[k] - centres.min[k]) * scale[k])
    };
    let mut rows = [Row::EMPTY; 3];
    for item in items.iter() {
        for (row, place) in rows.iter_mut().zip(places(item)) {
            let bin = (place as u32 as usize).min(BINS - 1);
            row.bounds[bin].add(item.0.min, item.0.max);
            row.counts[bin] += 1;
        }
    }
    let cuts = (0..3).filter_map(|axis| Some((axis, rows[axis].cheapest_cut()?)));
    let (axis, (_, cut)) = cuts.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let mut left = 0;
    for next in 0..items.len() {
        let Item(item) = &items[next];
        let place = ((item.min[axis] + item.max[axis]) * 0.5 - centres.min[axis]) * scale[axis];
        items.swap(left, next);
        left += usize::from((place as u32 as usize) < cut);
    }
    Some(left)
}

/// The bins along one axis.
struct Row {
    bounds: [Padded; BINS],
    counts: [u32; BINS],
}

impl Row {
    const EMPTY: Self = Self {
        bounds: [Padded::EMPTY; BINS],
        counts: [0; BINS],
    };

    /// The cost of the cheapest cut that leaves items on both sides, and the first bin on its right.
    fn cheapest_cut(&self) -> Option<(f32, usize)> {
        let (mut used, mut len) = ([0; BINS], 0);
        for bin in 0..BINS {
            used[len] = bin;
            len += usize::from(self.counts[bin] > 0);
        }
        let add = |(bounds, count): &mut (Padded, u32), bin: usize| {
            bounds.add(self.bounds[bin].min, self.bounds[bin].max);
            *count += self.counts[bin];
            // A leaf costs the same however many of its lanes are filled.
            bounds.aabb().half_area() * count.div_ceil(LANES as u32) as f32
        };
        let (mut left, mut right) = ((Padded::EMPTY, 0), (Padded::EMPTY, 0));
        let mut left_costs = [0.0; BINS];
        for k in 1..len {
            left_costs[k] = add(&mut left, used[k - 1]);
        }
        let mut best = (f32::INFINITY, 0);
        for k in (1..len).rev() {
            let cost = add(&mut right, used[k]) + left_costs[k];
            best = if cost < best.0 { (cost, used[k]) } else { best };
        }
        (best.1 > 0).then_some(best)
    }
}
