//! The moving parts around one body, so that those at rest and those that pass by cost it next to nothing.

use std::ops::ControlFlow;

use crate::math::scalar::max;
use crate::spatial::Aabb;
use crate::spatial::lanes::{Level, dispatch};
use crate::world::Geometry;

/// Going through more changes than this costs more than asking the tree again.
const RECENT: usize = 16;

/// Holds every moving part whose box in the world's tree reaches one region. No other can come there unnoticed.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Watch {
    /// The world's stamps, for its moves and for the boxes of its tree, when it was last looked at.
    moves: u64,
    rooms: u64,
    /// Whether it has a region, and no part is there.
    is_quiet: bool,
    parts: Vec<Watched>,
    region: Aabb,
}

/// A part as it was last seen.
#[derive(Clone, Copy, Debug)]
struct Watched {
    slot: u32,
    stamp: Option<u64>,
    swept: Aabb,
    /// Whether it had changed since the look before.
    is_restless: bool,
}

impl Watch {
    pub fn new() -> Self {
        Self {
            moves: 0,
            rooms: 0,
            is_quiet: false,
            parts: Vec::new(),
            region: Aabb::EMPTY,
        }
    }

    /// Whether no moving part has changed since it caught up.
    #[inline(always)]
    pub fn is_current(&self, world: &Geometry) -> bool {
        self.moves == world.moves
    }

    /// Whether no moving part has come to the region, nor can have, since it caught up.
    #[inline(always)]
    pub fn is_undisturbed(&self, world: &Geometry) -> bool {
        self.is_quiet & (self.rooms == world.moving_changes.stamp())
    }

    pub fn holds(&self, bounds: &Aabb) -> bool {
        self.region.contains(bounds)
    }

    pub fn is_off(&self) -> bool {
        self.region.is_empty()
    }

    pub fn stop(&mut self) {
        self.parts.clear();
        (self.region, self.is_quiet) = (Aabb::EMPTY, false);
    }

    /// Watches another region, from now on.
    pub fn restart(&mut self, level: Level, world: &Geometry, region: Aabb) {
        self.parts.clear();
        (self.region, self.rooms) = (region, world.moving_changes.stamp());
        if !world.moving.is_empty() {
            self.enlist(level, world);
        }
        self.catch_up(level, world, |_| {});
        for seen in &mut self.parts {
            seen.is_restless = false;
        }
    }

    /// Shows the box, before and after, of each part in the region that has changed.
    #[inline]
    pub fn catch_up(&mut self, level: Level, world: &Geometry, mut show: impl FnMut(&Aabb)) {
        let rooms = &world.moving_changes;
        if self.rooms != rooms.stamp() && !rooms.spared(&self.region, self.rooms, RECENT) {
            self.enlist(level, world);
        }
        (self.moves, self.rooms) = (world.moves, rooms.stamp());
        self.is_quiet = self.parts.is_empty() && !self.is_off();
        let region = &self.region;
        for seen in &mut self.parts {
            let part = world.in_slot(seen.slot as usize);
            let stamp = part.map(|part| part.stamp);
            seen.is_restless = stamp != seen.stamp;
            if seen.is_restless {
                let swept = part.map_or(Aabb::EMPTY, |part| part.swept);
                for swept in [&seen.swept, &swept] {
                    if swept.overlaps(region) {
                        show(swept);
                    }
                }
                (seen.stamp, seen.swept) = (stamp, swept);
            }
        }
    }

    /// As much of `region` around `needed` as will last: the pieces of a part in motion are gathered anew at each step.
    /// If one is in `needed` itself, that is no more than `least`.
    pub fn lasting(&self, mut region: Aabb, needed: &Aabb, least: Aabb) -> Aabb {
        for Watched { swept, .. } in self.parts.iter().filter(|seen| seen.is_restless) {
            if swept.overlaps(needed) {
                region = region.intersection(least);
            } else if swept.overlaps(&region) {
                region = cut_between(region, needed, swept);
            }
        }
        region.union(*needed)
    }

    /// Whether any of the parts is in `region`, or went through it in its last move.
    pub fn has_any_in(&self, region: &Aabb) -> bool {
        self.parts.iter().any(|seen| seen.swept.overlaps(region))
    }

    pub fn heap_size(&self) -> usize {
        self.parts.capacity() * size_of::<Watched>()
    }

    /// Keeps the parts that were seen in the region, and adds the others that the tree has there as unseen.
    #[inline(never)]
    fn enlist(&mut self, level: Level, world: &Geometry) {
        let region = &self.region;
        self.parts.retain(|seen| seen.swept.overlaps(region));
        let add = |slot| {
            self.parts.push(Watched {
                slot: slot as u32,
                stamp: None,
                swept: Aabb::EMPTY,
                is_restless: false,
            });
            ControlFlow::Continue(())
        };
        if !region.is_empty() {
            let _ = dispatch!(level, simd => world.moving.tree.overlapping(simd, region, add));
        }
        self.parts
            .sort_unstable_by_key(|seen| (seen.slot, seen.stamp.is_none()));
        self.parts.dedup_by_key(|seen| seen.slot);
    }
}

/// Ends `region` half way across the widest gap between two boxes that are apart.
fn cut_between(region: Aabb, kept: &Aabb, other: &Aabb) -> Aabb {
    let (above, below) = (
        (other.min - kept.max).to_array(),
        (kept.min - other.max).to_array(),
    );
    let (mut low, mut high) = (region.min.to_array(), region.max.to_array());
    let gap = |axis: usize| max(above[axis], below[axis]);
    let axis = (1..3).fold(
        0,
        |best, axis| if gap(axis) > gap(best) { axis } else { best },
    );
    if above[axis] > below[axis] {
        high[axis] = other.min.to_array()[axis] - gap(axis) / 2.0;
    } else {
        low[axis] = other.max.to_array()[axis] + gap(axis) / 2.0;
    }
    region.intersection(Aabb {
        min: low.into(),
        max: high.into(),
    })
}
