//! Walking a tree from the leaves nearest to a point outward.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::lanes::{self, Floats, LANES, Vectors};
use super::{Node, Tree};

const LANE_BITS: u32 = LANES as u32 - 1;

/// A squared distance with its lane in the lowest bits. Floats that are not negative sort as their
/// bits do, so one integer minimum finds both the least distance and its lane, on any processor.
#[derive(Clone, Copy)]
pub(crate) struct Rank(u32);

impl Rank {
    #[inline(always)]
    pub fn lane(self) -> usize {
        (self.0 & LANE_BITS) as usize
    }

    /// Whether the squared distance may be at most `reach`, which is finite and not negative.
    #[inline(always)]
    pub fn is_within(self, reach: f32) -> bool {
        self.0 <= reach.to_bits() | LANE_BITS
    }
}

/// Eight squared distances, to be taken from the least up.
#[derive(Clone, Copy)]
pub(crate) struct Ranking<S: Simd>(u32x8<S>);

impl<S: Simd> Ranking<S> {
    #[inline(always)]
    pub fn new(simd: S, squares: Floats<S>) -> Self {
        let lanes = u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        Self(squares.bitcast::<u32x8<S>>() & !LANE_BITS | lanes)
    }

    #[inline(always)]
    pub fn first(self) -> Rank {
        Rank(self.0.reduce_min())
    }

    /// The next rank; after the last, one that is within no reach.
    #[inline(always)]
    pub fn after(self, rank: Rank) -> Rank {
        // Ranks already taken wrap round to the top.
        let next = rank.0 + 1;
        Rank((self.0 - next).reduce_min().saturating_add(next))
    }
}

#[inline(always)]
fn rank_children<S: Simd>(simd: S, node: &Node, point: Vectors<S>) -> Ranking<S> {
    let (below, above) = (
        Vectors::load(simd, &node.boxes.min) - point,
        point - Vectors::load(simd, &node.boxes.max),
    );
    let zero = lanes::splat(simd, 0.0);
    let gap = below.max(above).max(Vectors::new(zero, zero, zero));
    Ranking::new(simd, gap.dot(gap))
}

impl Tree {
    /// Visits each leaf whose box is within reach of `point`, nearer children first.
    ///
    /// The reach is a squared distance, at first `f32::MAX`. `visit` gets a leaf and the reach, and
    /// returns the new reach, with room for rounding.
    #[inline(always)]
    pub fn nearest_first<S: Simd>(
        &self,
        simd: S,
        point: Vectors<S>,
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        let mut parents = [(0_u32, Rank(0)); Self::MAX_DEPTH];
        let (mut depth, mut index, mut reach) = (0, 0, f32::MAX);
        let mut node = &self.nodes[0];
        let mut ranking = rank_children(simd, node, point);
        let mut rank = ranking.first();
        loop {
            if !rank.is_within(reach) {
                while !rank.is_within(reach) {
                    if depth == 0 {
                        return;
                    }
                    depth -= 1;
                    (index, rank) = parents[depth % Self::MAX_DEPTH];
                }
                node = &self.nodes[index as usize];
                ranking = rank_children(simd, node, point);
            }
            let child = node.children[rank.lane()];
            rank = ranking.after(rank);
            if child & Node::LEAF != 0 {
                reach = visit((child & !Node::LEAF) as usize, reach);
            } else {
                parents[depth % Self::MAX_DEPTH] = (index, rank);
                depth += 1;
                index = child;
                node = &self.nodes[index as usize];
                ranking = rank_children(simd, node, point);
                rank = ranking.first();
            }
        }
    }
}
