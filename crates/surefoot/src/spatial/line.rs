//! Walking a tree with one line.
//!
//! A line meets few nodes, so its time goes on waiting: for one node's result before the next can be
//! read, and after each wrong guess at a branch. It walks level by level, where those waits overlap.

use std::ops::ControlFlow;

use fearless_simd::{f32x4, prelude::*};

use super::lanes::{self, LANES, Vectors};
use super::{Boxes, Node, Tree};
use crate::math::Vec3;

/// Stands in for a travel of zero along an axis, so that no product overflows.
pub(crate) const LEAST_TRAVEL: f32 = 1e-18;

/// The most nodes of one level that are opened side by side: their children fill a `u64`.
const WIDTH: usize = u64::BITS as usize / LANES;

/// A line, in the form that boxes are tested with.
#[derive(Clone, Copy)]
pub(crate) struct Line<S: Simd> {
    inverse: Vectors<S>,
    /// Its start plus and minus the margin, times `inverse`.
    high: Vectors<S>,
    low: Vectors<S>,
}

impl<S: Simd> Line<S> {
    /// It meets the boxes that it passes within `margin` of, which must cover rounding.
    #[inline(always)]
    pub fn new(simd: S, (start, margin): (Vec3, Vec3), travel: Vec3) -> Self {
        let (start, travel) = (row(simd, start), row(simd, travel));
        let margin = row(simd, margin) + 2.0 * LEAST_TRAVEL;
        let inverse = 1.0 / travel.abs().max(LEAST_TRAVEL).copysign(travel);
        Self {
            inverse: spread(inverse),
            high: spread((start + margin) * inverse),
            low: spread((start - margin) * inverse),
        }
    }

    /// A bit for each box that it meets, and for each empty one.
    #[inline(always)]
    fn meeting(&self, simd: S, boxes: &Boxes) -> u8 {
        let (min, max) = (
            Vectors::load(simd, &boxes.min),
            Vectors::load(simd, &boxes.max),
        );
        let Self { inverse, high, low } = *self;
        let (a, d) = (
            min.x.mul_sub(inverse.x, high.x),
            max.x.mul_sub(inverse.x, low.x),
        );
        let (b, e) = (
            min.y.mul_sub(inverse.y, high.y),
            max.y.mul_sub(inverse.y, low.y),
        );
        let (c, f) = (
            min.z.mul_sub(inverse.z, high.z),
            max.z.mul_sub(inverse.z, low.z),
        );
        // The hardware's own minimum will do: nothing is NaN, and the sign of zero is lost.
        let enter = a.min(d).max(0.0).max(b.min(e).max(c.min(f)));
        let leave = a.max(d).min(1.0).min(b.max(e).min(c.max(f)));
        lanes::bits(enter.simd_le(leave))
    }

    /// Visits each leaf that it meets, in no fixed order.
    #[inline(always)]
    pub fn walk(
        &self,
        simd: S,
        tree: &Tree,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The children of the nodes that were opened on the last level and on this one.
        let mut children = [[[0; LANES]; WIDTH]; 2];
        let [mut last, mut next] = children.each_mut();
        let (mut nodes, mut leaves) = self.open(simd, &tree.nodes[0], &mut last[0]);
        while nodes | leaves != 0 {
            let (mut slot, mut next_nodes, mut next_leaves) = (0, 0, 0);
            while nodes.count_ones() as usize > WIDTH {
                self.walk_deep(simd, tree, take(&mut nodes, last), &mut visit)?;
            }
            while nodes != 0 {
                let index = take(&mut nodes, last);
                let met = self.open(simd, &tree.nodes[index as usize], &mut next[slot % WIDTH]);
                next_nodes |= met.0 << (slot * LANES);
                next_leaves |= met.1 << (slot * LANES);
                slot += 1;
            }
            while leaves != 0 {
                visit((take(&mut leaves, last) & !Node::LEAF) as usize)?;
            }
            (nodes, leaves, last, next) = (next_nodes, next_leaves, next, last);
        }
        ControlFlow::Continue(())
    }

    /// For a level too wide to be opened side by side.
    #[inline(always)]
    fn walk_deep(
        &self,
        simd: S,
        tree: &Tree,
        index: u32,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        tree.walk_below(
            index,
            #[inline(always)]
            |node| self.meeting(simd, &node.boxes) & node.used(simd),
            #[inline(always)]
            |leaf, _| visit(leaf),
        )
    }

    /// Notes a node's children, and gives a bit for each node and for each leaf that it meets among them.
    #[inline(always)]
    fn open(&self, simd: S, node: &Node, children: &mut [u32; LANES]) -> (u64, u64) {
        let (met, inner) = (
            u64::from(self.meeting(simd, &node.boxes)),
            u64::from(node.inner(simd)),
        );
        *children = node.children;
        (met & inner, met & !inner & u64::from(node.used(simd)))
    }
}

/// Clears the lowest bit, and gives its child.
#[inline(always)]
fn take(bits: &mut u64, children: &[[u32; LANES]; WIDTH]) -> u32 {
    let child = children.as_flattened()[bits.trailing_zeros() as usize % (WIDTH * LANES)];
    *bits &= *bits - 1;
    child
}

#[inline(always)]
fn row<S: Simd>(simd: S, Vec3 { x, y, z }: Vec3) -> f32x4<S> {
    f32x4::load_array_ref(simd, &[x, y, z, z])
}

#[inline(always)]
fn spread<S: Simd>(row: f32x4<S>) -> Vectors<S> {
    let [x, y, z, _] = row.to_array();
    Vectors::splat(row.simd, Vec3::new(x, y, z))
}
