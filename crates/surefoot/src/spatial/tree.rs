//! The 8-wide tree of boxes, and walking it.

use std::ops::ControlFlow;

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::lanes::{self, LANES};
use super::{Aabb, Boxes};

/// Eight children with their boxes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Node {
    pub boxes: Boxes,
    /// A node's index, a leaf's number with [`Node::LEAF`] set, or [`Node::VACANT`].
    pub children: [u32; LANES],
}

impl Node {
    pub const LEAF: u32 = 1 << 31;
    pub const VACANT: u32 = u32::MAX;
    pub const EMPTY: Self = Self {
        boxes: Boxes::EMPTY,
        children: [Self::VACANT; LANES],
    };

    /// A bit for each child that is a node.
    #[inline(always)]
    pub fn inner<S: Simd>(&self, simd: S) -> u8 {
        let children: i32x8<S> = u32x8::load_array_ref(simd, &self.children).bitcast();
        !lanes::bits(children.simd_lt(0))
    }

    /// A bit for each child that is not vacant.
    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S) -> u8 {
        !lanes::bits(u32x8::load_array_ref(simd, &self.children).simd_eq(Self::VACANT))
    }
}

/// The root is node 0. What a leaf's number means is up to the tree's owner.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    /// No tree has more levels of nodes.
    pub const MAX_DEPTH: usize = 32;

    /// Visits each leaf that `test` picks, given the boxes of a node.
    ///
    /// Leaves come in one fixed order whatever is picked, which the walker's ties rely on.
    #[inline(always)]
    pub fn walk(
        &self,
        mut test: impl FnMut(&Boxes) -> u8,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.walk_boxes(
            #[inline(always)]
            |node| test(&node.boxes),
            #[inline(always)]
            |leaf, _| visit(leaf),
        )
    }

    /// [`walk`](Self::walk), which shows `test` the whole node and tells each leaf's box.
    #[inline(always)]
    pub fn walk_boxes(
        &self,
        test: impl FnMut(&Node) -> u8,
        visit: impl FnMut(usize, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.walk_below(0, test, visit)
    }

    /// [`walk_boxes`](Self::walk_boxes) from the node with this index down.
    #[inline(always)]
    pub(super) fn walk_below(
        &self,
        mut index: u32,
        mut test: impl FnMut(&Node) -> u8,
        mut visit: impl FnMut(usize, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Apart, since an array of pairs would be cleared field by field.
        let (mut parents, mut pendings) = ([0; Self::MAX_DEPTH], [0; Self::MAX_DEPTH]);
        let mut depth = 0;
        let mut node = &self.nodes[index as usize];
        let mut pending = test(node);
        loop {
            if pending == 0 {
                if depth == 0 {
                    return ControlFlow::Continue(());
                }
                depth -= 1;
                index = parents[depth % Self::MAX_DEPTH];
                pending = pendings[depth % Self::MAX_DEPTH];
                node = &self.nodes[index as usize];
            }
            let lane = pending.trailing_zeros() as usize % LANES;
            let child = node.children[lane];
            pending &= pending - 1;
            if child & Node::LEAF != 0 {
                visit((child & !Node::LEAF) as usize, node.boxes.get(lane))?;
            } else {
                parents[depth % Self::MAX_DEPTH] = index;
                pendings[depth % Self::MAX_DEPTH] = pending;
                depth += usize::from(pending != 0);
                index = child;
                node = &self.nodes[index as usize];
                pending = test(node);
            }
        }
    }

    /// Visits each leaf whose box overlaps `region`, which must be finite.
    #[inline(always)]
    pub fn overlapping<S: Simd>(
        &self,
        simd: S,
        region: &Aabb,
        visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.walk(
            #[inline(always)]
            |boxes| boxes.overlapping(simd, region),
            visit,
        )
    }
}
