//! Splits a group of boxes in two, where the surface-area heuristic is lowest.

use std::array::from_fn;

use fearless_simd::{f32x4, i32x4, prelude::*};

use super::lanes::{self, LANES, Level, dispatch};
use super::{Aabb, Cores};
use crate::math::{Vec3, scalar};

/// Candidate cuts on each axis. More finds slightly better ones, and builds slower.
pub(super) const BINS: usize = 16;

/// A box as its lowest corner and minus its highest, so that a union is one minimum.
/// After each corner comes a spare number.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Packed([f32; LANES]);

impl Packed {
    const EMPTY: Self = Self([f32::INFINITY; LANES]);

    #[inline]
    fn union(self, later: Self) -> Self {
        Self(from_fn(|k| scalar::min(self.0[k], later.0[k])))
    }

    #[inline]
    fn aabb(self) -> Aabb {
        let [a, b, c, _, x, y, z, _] = self.0;
        Aabb {
            min: Vec3::new(a, b, c),
            max: Vec3::new(-x, -y, -z),
        }
    }
}

/// A box, with its index in the spare numbers: 16 bits in each, which an f32 holds exactly.
#[derive(Clone, Copy)]
pub(super) struct Item(Packed);

impl Item {
    #[inline]
    pub fn new(Aabb { min, max }: Aabb, index: u32) -> Self {
        let (high, low) = ((index >> 16) as f32, (index & 0xFFFF) as f32);
        Self(Packed([
            min.x, min.y, min.z, high, -max.x, -max.y, -max.z, low,
        ]))
    }

    #[inline]
    pub fn index(&self) -> u32 {
        (self.0.0[3] as u32) << 16 | self.0.0[7] as u32
    }
}

pub(super) struct Group<'a> {
    pub items: &'a mut [Item],
    pub bounds: Aabb,
    centres: Aabb,
}

impl<'a> Group<'a> {
    pub fn new(level: Level, cores: Cores, items: &'a mut [Item]) -> Self {
        let [bounds, doubled] = cores.sum(
            items,
            &|items| dispatch!(level, simd => measure(simd, items)),
            &|[a, b], [c, d]| [a.union(c), b.union(d)],
        );
        let Aabb { min, max } = doubled.aabb();
        Self {
            items,
            bounds: bounds.aabb(),
            centres: Aabb {
                min: min * 0.5,
                max: max * 0.5,
            },
        }
    }

    /// At the cheapest cut; by count if `balanced`, or if all centres are alike.
    pub fn split(self, level: Level, cores: Cores, balanced: bool) -> [Self; 2] {
        let (items, ruler) = (self.items, Ruler::across(self.centres));
        let cut = (!balanced).then(|| ruler.cheapest_cut(level, cores, items));
        let count = match cut.flatten() {
            Some(cut) => dispatch!(level, _ => ruler.partition(items, cut)),
            None => items.len() / 2,
        };
        let (left, right) = items.split_at_mut(count);
        [
            Self::new(level, cores, left),
            Self::new(level, cores, right),
        ]
    }
}

/// The box around the items, and the one around their doubled centres.
#[inline(always)]
fn measure<S: Simd>(simd: S, items: &[Item]) -> [Packed; 2] {
    let mut bounds = lanes::load(simd, &Packed::EMPTY.0);
    let mut centres = bounds;
    for Item(item) in items {
        let item = lanes::load(simd, &item.0);
        let (low, high) = item.split();
        // This decides between the two zeros alike on every processor. To centres they are the same.
        bounds = lanes::min(bounds, item);
        centres = centres.min(item - high.combine(low));
    }
    [Packed(bounds.to_array()), Packed(centres.to_array())]
}

/// An axis, and the first bin on the right.
type Cut = (usize, usize);

/// Gives each centre a place from 0 to [`BINS`] on each axis.
struct Ruler {
    start: [f32; 4],
    scale: [f32; 4],
}

impl Ruler {
    #[inline]
    fn across(centres: Aabb) -> Self {
        let (start, size) = (centres.min, centres.size());
        let scale = |size: f32| if size > 0.0 { BINS as f32 / size } else { 0.0 };
        Self {
            start: [start.x, start.y, start.z, 0.0],
            scale: [scale(size.x), scale(size.y), scale(size.z), 0.0],
        }
    }

    /// `None` if no cut leaves items on both sides.
    fn cheapest_cut(&self, level: Level, cores: Cores, items: &[Item]) -> Option<Cut> {
        // Most groups are so small that handing their bins on would cost more than filling them.
        if cores.for_count(items.len()) == Cores::One {
            return dispatch!(level, simd => {
                let mut bins = Bins::EMPTY;
                self.fill(simd, &mut bins, items);
                bins.cheapest_cut(simd)
            });
        }
        let filled = |items: &[Item]| {
            let mut bins = Bins::EMPTY;
            dispatch!(level, simd => self.fill(simd, &mut bins, items));
            bins
        };
        let bins = cores.sum(items, &filled, &Bins::union);
        dispatch!(level, simd => bins.cheapest_cut(simd))
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, bins: &mut Bins, items: &[Item]) {
        // Neighbours share their bins, and each would wait for the one before.
        let (first, second) = items.split_at(items.len() / 2);
        for (one, other) in first.iter().zip(second) {
            self.add(simd, bins, one);
            self.add(simd, bins, other);
        }
        if let Some(odd) = second.get(first.len()) {
            self.add(simd, bins, odd);
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, bins: &mut Bins, Item(item): &Item) {
        let [low, high] = [0, 1].map(|k| f32x4::load_array_ref(simd, &item.0.as_chunks().0[k]));
        let place = ((low - high) * 0.5 - f32x4::load_array_ref(simd, &self.start))
            * f32x4::load_array_ref(simd, &self.scale);
        // A scale that has overflowed makes NaN of the start.
        let place = place.simd_gt(0.0).select(place, f32x4::splat(simd, 0.0));
        let place = place.min((BINS - 1) as f32).to_int::<i32x4<S>>().to_array();
        let item = lanes::load(simd, &item.0);
        for (axis, &bin) in place[..3].iter().enumerate() {
            let bin = bin as usize % BINS;
            let bounds = &mut bins.bounds[axis][bin].0;
            *bounds = lanes::load(simd, bounds).min(item).to_array();
            bins.counts[bin][axis] += 1;
        }
    }

    /// Moves the items on the left of a cut to the front, and counts them.
    /// The order that this leaves is that of the leaves' lanes, which breaks the walker's ties.
    #[inline(always)]
    fn partition(&self, items: &mut [Item], (axis, bin): Cut) -> usize {
        let (axis, mut left) = (axis % 4, 0);
        let (start, scale, bin) = (self.start[axis], self.scale[axis], bin as f32);
        for next in 0..items.len() {
            let Packed(item) = &items[next].0;
            let is_right = ((item[axis] - item[axis + 4]) * 0.5 - start) * scale >= bin;
            items.swap(left, next);
            left += usize::from(!is_right);
        }
        left
    }
}

struct Bins {
    bounds: [[Packed; BINS]; 3],
    counts: [[i32; 4]; BINS],
}

impl Bins {
    const EMPTY: Self = Self {
        bounds: [[Packed::EMPTY; BINS]; 3],
        counts: [[0; 4]; BINS],
    };

    fn union(self, other: Self) -> Self {
        Self {
            bounds: from_fn(|k| from_fn(|bin| self.bounds[k][bin].union(other.bounds[k][bin]))),
            counts: from_fn(|bin| from_fn(|k| self.counts[bin][k] + other.counts[bin][k])),
        }
    }

    /// Of equal ones, the last on the first axis.
    #[inline(always)]
    fn cheapest_cut<S: Simd>(&self, simd: S) -> Option<Cut> {
        let (mut left, mut right) = (Side::new(simd), Side::new(simd));
        let mut left_costs = [f32x4::splat(simd, 0.0); BINS];
        for (bin, cost) in left_costs[1..].iter_mut().enumerate() {
            *cost = left.add(simd, self, bin);
        }
        let (mut least, mut cuts) = (f32x4::splat(simd, f32::INFINITY), i32x4::splat(simd, 0));
        for bin in (1..BINS).rev() {
            let cost = right.add(simd, self, bin) + left_costs[bin];
            let is_less = cost.simd_lt(least);
            least = is_less.select(cost, least);
            cuts = is_less.select(i32x4::splat(simd, bin as i32), cuts);
        }
        let (least, cuts) = (least.to_array(), cuts.to_array());
        let axis = usize::from(least[1] < least[0]);
        let axis = if least[2] < least[axis] { 2 } else { axis };
        (cuts[axis] > 0).then_some((axis, cuts[axis] as usize))
    }
}

/// The items on one side of a cut, for all three axes at once.
struct Side<S: Simd> {
    bounds: [lanes::Floats<S>; 3],
    counts: i32x4<S>,
}

impl<S: Simd> Side<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self {
            bounds: [lanes::load(simd, &Packed::EMPTY.0); 3],
            counts: i32x4::splat(simd, 0),
        }
    }

    /// Takes in a bin, and gives the cost for each axis: NaN while it has no items.
    #[inline(always)]
    fn add(&mut self, simd: S, bins: &Bins, bin: usize) -> f32x4<S> {
        // Minus the sizes, whose products are the same.
        let mut sizes = [f32x4::splat(simd, 0.0); 3];
        for ((bounds, size), row) in self.bounds.iter_mut().zip(&mut sizes).zip(&bins.bounds) {
            *bounds = bounds.min(lanes::load(simd, &row[bin].0));
            let (low, high) = bounds.split();
            *size = low + high;
        }
        let [a, b, c] = sizes;
        let (outer, middle) = (a.zip_low(c), b.zip_low(b));
        let (x, y) = (outer.zip_low(middle), outer.zip_high(middle));
        let z = a.zip_high(c).zip_low(b.zip_high(b));
        self.counts += i32x4::load_array_ref(simd, &bins.counts[bin]);
        // A leaf costs the same however many of its lanes are filled.
        let leaves = (self.counts + (LANES as i32 - 1)) >> LANES.ilog2();
        (x * y + y * z + z * x) * leaves.to_float::<f32x4<S>>()
    }
}
