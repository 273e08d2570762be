//! Walking a tree once for many lines that share their start.
//!
//! Each node is read and moved to the start once, and its lines go through one loop without a
//! branch. That is where the time goes when lines walk alone.

use std::ops::{Index, IndexMut};

use fearless_simd::{prelude::*, u32x8};

use super::lanes::{self, LANES, Vectors, apart};
use super::line::LEAST_TRAVEL;
use super::{Node, Tree};
use crate::math::Vec3;

/// A set of lines, one bit each.
pub(crate) type Lines = u64;

/// The most lines in a bundle.
pub(crate) const BUNDLE: usize = Lines::BITS as usize;

/// Children take their turns in the order in which they were found while fewer than this have been listed,
/// so that a node need not wait for the one before. Past it the last goes first, which keeps the list short.
const IN_ORDER: usize = 256;

/// The most children that can be listed.
const ROOM: usize = IN_ORDER + LANES * Tree::MAX_DEPTH;

/// Each line's bit, as the low and the high half of a set.
const BITS: [[u32; 2]; BUNDLE] = {
    let (mut bits, mut line) = ([[0; 2]; BUNDLE], 0);
    while line < BUNDLE {
        bits[line][line / 32] = 1 << (line % 32);
        line += 1;
    }
    bits
};

/// The lines of a set, lowest first.
#[inline(always)]
pub(crate) fn each(mut lines: Lines) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            (lines != 0).then(|| {
                let line = lines.trailing_zeros() as usize % BUNDLE;
                lines &= lines - 1;
                line
            })
        },
    )
}

/// The groups of eight lines that hold any of a set.
#[inline(always)]
pub(crate) fn groups(lines: Lines) -> impl Iterator<Item = usize> {
    (0..BUNDLE / LANES).filter(move |group| (lines >> (group * LANES)) as u8 != 0)
}

/// A number for each line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Column(pub [[f32; LANES]; BUNDLE / LANES]);

impl Column {
    pub const ZERO: Self = Self([[0.0; LANES]; BUNDLE / LANES]);
}

impl Index<usize> for Column {
    type Output = f32;
    #[inline(always)]
    fn index(&self, line: usize) -> &f32 {
        &self.0.as_flattened()[line]
    }
}

impl IndexMut<usize> for Column {
    #[inline(always)]
    fn index_mut(&mut self, line: usize) -> &mut f32 {
        &mut self.0.as_flattened_mut()[line]
    }
}

/// The children that wait their turn, each with the low and the high half of its set of lines.
/// A walk leaves nothing in it that the next one needs.
pub(crate) struct Queue([[u32; ROOM + LANES]; 3]);

impl Queue {
    pub const EMPTY: Self = Self([[0; ROOM + LANES]; 3]);
}

/// The travel of each line, in the form that boxes are tested with.
pub(crate) struct Bundle {
    inverse: [Column; 3],
    size: [Column; 3],
}

impl Bundle {
    pub const EMPTY: Self = Self {
        inverse: [Column::ZERO; 3],
        size: [Column::ZERO; 3],
    };

    /// Sets where a group of eight lines end, as seen from their start.
    #[inline]
    pub fn aim<S: Simd>(&mut self, simd: S, group: usize, travel: Vectors<S>) {
        apart!(simd, {
            let least = lanes::splat(simd, LEAST_TRAVEL);
            for (axis, travel) in [travel.x, travel.y, travel.z].into_iter().enumerate() {
                let inverse =
                    lanes::splat(simd, 1.0) / travel.abs().simd_lt(least).select(least, travel);
                self.inverse[axis].0[group] = inverse.to_array();
                self.size[axis].0[group] = inverse.abs().to_array();
            }
        })
    }

    /// Visits each leaf with those of `lines` that pass within `margin` of its box, which must cover rounding.
    /// `visit` returns the lines that go no further, and this returns all of those.
    #[inline(always)]
    pub fn walk<S: Simd>(
        &self,
        simd: S,
        (tree, Queue(queue)): (&Tree, &mut Queue),
        (start, margin): (Vec3, Vec3),
        lines: Lines,
        mut visit: impl FnMut(usize, Lines) -> Lines,
    ) -> Lines {
        let margin = margin + Vec3::splat(2.0 * LEAST_TRAVEL);
        let [children, lows, highs] = queue;
        (children[0], lows[0], highs[0]) = (0, lines as u32, (lines >> 32) as u32);
        let (mut head, mut tail, mut stopped) = (0, 1, 0);
        while head < tail {
            let next = if tail < IN_ORDER {
                head += 1;
                head - 1
            } else {
                tail -= 1;
                tail
            } % ROOM;
            let (child, lines) = (
                children[next],
                Lines::from(highs[next]) << 32 | Lines::from(lows[next]),
            );
            let lines = lines & !stopped;
            if lines == 0 {
                continue;
            }
            if child & Node::LEAF != 0 {
                stopped |= visit((child & !Node::LEAF) as usize, lines);
                continue;
            }
            let node = &tree.nodes[child as usize];
            let [low, high] = self.sort_out(simd, node, start, margin, lines);
            let met = !lanes::bits((low | high).simd_eq(0)) & node.used(simd);
            let free = tail % ROOM..tail % ROOM + LANES;
            children[free.clone()].copy_from_slice(&lanes::pack(simd, &node.children, met));
            lows[free.clone()].copy_from_slice(&lanes::pack(simd, &low.to_array(), met));
            highs[free].copy_from_slice(&lanes::pack(simd, &high.to_array(), met));
            tail += met.count_ones() as usize;
        }
        stopped
    }

    /// For each child, the low and the high half of the set of lines that meet it. Vacant ones get any.
    #[inline]
    fn sort_out<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        start: Vec3,
        margin: Vec3,
        lines: Lines,
    ) -> [u32x8<S>; 2] {
        apart!(simd, {
            let (min, max) = (
                Vectors::load(simd, &node.boxes.min),
                Vectors::load(simd, &node.boxes.max),
            );
            let (zero, one, half) = (
                lanes::splat(simd, 0.0),
                lanes::splat(simd, 1.0),
                lanes::splat(simd, 0.5),
            );
            let centre = (min + max) * half - Vectors::splat(simd, start);
            let reach = (max - min) * half + Vectors::splat(simd, margin);
            let none = u32x8::splat(simd, 0);
            let (mut low, mut high) = (none, none);
            for line in each(lines) {
                let middle = centre.scaled(&self.inverse, line);
                let span = reach.scaled(&self.size, line);
                let (near, far) = (middle - span, middle + span);
                // The hardware's own minimum will do: only vacant lanes are NaN, and the sign of zero is lost.
                let enter = near.x.max(near.y).max(near.z.max(zero));
                let meets = enter.simd_le(far.x.min(far.y).min(far.z.min(one)));
                let meets = meets.select(!none, none);
                low |= meets & BITS[line][0];
                high |= meets & BITS[line][1];
            }
            [low, high]
        })
    }
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn scaled(self, [x, y, z]: &[Column; 3], line: usize) -> Self {
        Self::new(self.x * x[line], self.y * y[line], self.z * z[line])
    }
}
