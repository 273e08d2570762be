//! The pieces around one character, listed for the kernels.
//!
//! A solid part that stands where its mesh was made has its own packets listed, which all
//! characters then share. The pieces of other parts are copied, in the world's coordinates.
//!
//! No result may depend on what the cache holds. So it keeps the world's coordinates and the
//! world's order (fixed before moving, then by key, then by leaf), and the kernels pick their own
//! lanes from it by a test of each one's box.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use super::kernel::BOX_ROUNDING;
use super::moment::Moment;
use super::packet::{Copied, Packet};
use super::watch::Watch;
use crate::math::Vec3;
use crate::math::scalar::clamp;
use crate::spatial::lanes::{self, LANES, Level, dispatch};
use crate::spatial::{Aabb, Boxes, Fetcher, Tree};
use crate::world::{Filter, Geometry, Placed, Triangles};

/// The margin around the body, in radii, adapts between these, shrinking while fills are large.
const MARGINS: (f32, f32) = (1.0, 4.0);
/// A fill that meets more leaves than this is large. Larger ones slow each step, smaller ones come more often.
const LARGE_FILL: usize = 16;

/// The watch reaches this many radii further, and so holds all that touches a body whose shape is in the region.
const WATCH_MARGIN: f32 = 0.05;
/// How many margins further the region reaches in the direction of travel.
const LOOK_AHEAD: f32 = 2.0;

/// A mesh of more packets than this, about 4 MB, does not stay in the processor's caches.
const VAST: usize = 10_000;
/// Of longer lists, a step reads only a part.
const FETCHED: usize = 3;

/// Among more groups than this, few of the packets that the body's box meets can touch the body itself.
const DENSE: usize = 16;

/// Eight packets' boxes, and where those packets are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub boxes: Boxes,
    /// The part whose mesh has the packet, or [`COPIED`].
    slots: [u32; LANES],
    indices: [u32; LANES],
}

const COPIED: u32 = u32::MAX;

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Cache {
    /// Counts the times that its contents have changed.
    pub fills: u64,
    pub watch: Watch,
    /// The stamp of the fixed parts.
    stamp: u64,
    /// Every fixed piece whose box overlaps this is there.
    fixed_region: Aabb,
    /// Within that, the same for moving parts.
    region: Aabb,
    pub level: Level,
    pub fetcher: Fetcher,
    pub groups: Vec<Group>,
    copies: Vec<Copied>,
    /// The groups and the copies before these hold fixed parts.
    pub fixed_groups: usize,
    fixed_copies: usize,
    /// The lanes in use in the last group, and in the last copy while that is the last packet.
    listed: usize,
    filled: usize,
    margin: f32,
    /// Whether it lists packets of a vast mesh.
    lists_vast: bool,
    /// Whether it may hold one-way pieces.
    pub has_one_way: bool,
    /// The key and slot of each part being gathered.
    parts: Vec<(u64, usize)>,
}

/// What a fill needs to know.
pub(super) struct Source<'a> {
    pub world: &'a Geometry,
    pub filter: &'a Filter,
    pub radius: f32,
    /// The way that the body goes, of any length and in the world's axes.
    pub travel: Vec3,
    pub moment: &'a Moment,
}

impl Cache {
    pub fn new() -> Self {
        Self {
            level: lanes::best_level(),
            fetcher: Fetcher::new(),
            groups: Vec::new(),
            copies: Vec::new(),
            fixed_groups: 0,
            fixed_copies: 0,
            listed: LANES,
            filled: LANES,
            fixed_region: Aabb::EMPTY,
            region: Aabb::EMPTY,
            watch: Watch::new(),
            fills: 0,
            stamp: 0,
            margin: 1.0,
            lists_vast: false,
            has_one_way: false,
            parts: Vec::new(),
        }
    }

    /// Forgets the pieces of parts that have changed, and tells whether a moving one may have met a body with this box.
    /// That must be within the watch, unless it is off.
    #[inline]
    pub fn catch_up(&mut self, world: &Geometry, body: impl Fn() -> Aabb) -> bool {
        let changes = &world.changes;
        if self.stamp != changes.stamp() {
            if !changes.spared(&self.fixed_region, self.stamp, usize::MAX) {
                self.forget();
            }
            self.stamp = changes.stamp();
        }
        if self.watch.is_current(world) {
            return false;
        }
        let (mut is_met, mut is_stale) = (self.watch.is_off(), false);
        self.watch.catch_up(self.level, world, |swept| {
            is_met |= swept.overlaps(&body());
            is_stale |= swept.overlaps(&self.region);
        });
        if is_stale {
            self.forget_moving();
        }
        is_met
    }

    /// Whether the pieces are so small or so many that whole packets should be ruled out by the body's shape.
    /// One-way pieces count from further off, so none may be among them.
    #[inline(always)]
    pub fn is_dense(&self) -> bool {
        self.groups.len() > DENSE && !self.has_one_way
    }

    /// Asks for the lists, which lie apart from the character.
    #[inline]
    pub fn fetch(&self) {
        self.fetcher
            .fetch(&self.groups[..self.groups.len().min(FETCHED)]);
        self.fetcher
            .fetch(&self.copies[..self.copies.len().min(FETCHED)]);
    }

    /// Asks for the packets of vast meshes that overlap `region`.
    #[inline]
    pub fn fetch_packets(&self, world: &Geometry, region: impl FnOnce() -> Aabb) {
        if !self.lists_vast || self.groups.len() > DENSE {
            return;
        }
        let region = region();
        for group in &self.groups {
            let near = dispatch!(self.level, simd => group.boxes.overlapping(simd, &region));
            for packet in lanes::set_lanes(near).filter_map(|lane| self.packet(world, group, lane))
            {
                self.fetcher.fetch(packet.triangles);
            }
        }
    }

    /// Every piece whose box overlaps this is there.
    #[inline(always)]
    pub fn region(&self) -> &Aabb {
        &self.region
    }

    /// For when the moment changes within a step.
    pub fn forget_moving(&mut self) {
        self.region = Aabb::EMPTY;
        self.fills += 1;
    }

    pub fn forget(&mut self) {
        self.fixed_region = Aabb::EMPTY;
        self.watch.stop();
        self.forget_moving();
    }

    #[inline(always)]
    pub fn packet<'a>(
        &'a self,
        world: &'a Geometry,
        group: &'a Group,
        lane: usize,
    ) -> Option<Packet<'a>> {
        let (slot, index) = (&group.slots[lane], group.indices[lane] as usize);
        if *slot == COPIED {
            return self.copies.get(index).map(Copied::packet);
        }
        let triangles = world.in_slot(*slot as usize)?.mesh.packets.get(index)?;
        Some(Packet::of_mesh(triangles, slot))
    }

    /// Makes it cover `needed`, and if it must ask for the fixed parts again, `wanted` too.
    #[inline(never)]
    pub fn refill(&mut self, source: &Source, needed: &Aabb, wanted: &Aabb) {
        let Source {
            world,
            radius,
            travel,
            ..
        } = *source;
        if !self.fixed_region.contains(needed) {
            let margin = self.margin * radius;
            let ahead = travel.normalize_or_zero() * (LOOK_AHEAD * margin);
            let around = needed.union(*wanted).grown(margin / 2.0);
            self.fixed_region = around.union(Aabb {
                min: around.min + ahead,
                max: around.max + ahead,
            });
            self.truncate(0, 0);
            (self.lists_vast, self.has_one_way) = (false, false);
            let Aabb { min, max } = self.fixed_region;
            let rounding = 16.0 * BOX_ROUNDING * min.abs().max(max.abs()).max_abs();
            let watched = self.fixed_region.grown(WATCH_MARGIN * radius + rounding);
            self.watch.restart(self.level, world, watched);
            let leaves = self.gather(source, &world.fixed.tree, self.fixed_region);
            (self.fixed_groups, self.fixed_copies) = (self.groups.len(), self.copies.len());
            let factor = if leaves > LARGE_FILL { 0.7 } else { 1.4 };
            self.margin = clamp(self.margin * factor, MARGINS.0, MARGINS.1);
        }
        self.truncate(self.fixed_groups, self.fixed_copies);
        self.fills += 1;
        let least = self.region.union(needed.grown(radius));
        self.region = self.watch.lasting(self.fixed_region, needed, least);
        if self.watch.has_any_in(&self.region) {
            self.gather(source, &world.moving.tree, self.region);
        }
    }

    #[inline]
    fn truncate(&mut self, groups: usize, copies: usize) {
        self.groups.truncate(groups);
        self.copies.truncate(copies);
        (self.listed, self.filled) = (LANES, LANES);
    }

    /// Adds the pieces of these parts, and counts the leaves that they came from.
    fn gather(&mut self, source: &Source, parts: &Tree, region: Aabb) -> usize {
        dispatch!(self.level, simd => self.gather_with(simd, source, parts, &region))
    }

    #[inline(always)]
    fn gather_with<S: Simd>(
        &mut self,
        simd: S,
        source: &Source,
        parts: &Tree,
        region: &Aabb,
    ) -> usize {
        self.parts.clear();
        let _ = parts.overlapping(simd, region, |slot| {
            let part = source
                .world
                .in_slot(slot)
                .filter(|part| source.filter.admits(part) && part.swept.overlaps(region));
            self.parts.extend(part.map(|part| (part.key, slot)));
            ControlFlow::Continue(())
        });
        self.parts.sort_unstable();
        let mut leaves = 0;
        for index in 0..self.parts.len() {
            let Some(part) = source.world.in_slot(self.parts[index].1) else {
                continue;
            };
            let earlier = source.moment.earlier(part);
            let part = earlier.as_ref().unwrap_or(part);
            let _ = if part.transform.is_identity && !part.one_way {
                self.filled = LANES;
                let (fetcher, mesh) = (self.fetcher, &*part.mesh);
                let is_vast = mesh.packets.len() > VAST;
                self.lists_vast |= is_vast;
                mesh.tree.walk_boxes(
                    #[inline(always)]
                    |node| {
                        let picked = node.boxes.overlapping(simd, region);
                        for lane in lanes::set_lanes(if is_vast { picked } else { 0 }) {
                            if let Some(child) = mesh.tree.nodes.get(node.children[lane] as usize) {
                                fetcher.fetch(child);
                            }
                        }
                        picked
                    },
                    #[inline(always)]
                    |leaf, bounds| {
                        leaves += 1;
                        self.list(part.id.slot, leaf, bounds);
                        if is_vast && self.groups.len() <= DENSE {
                            fetcher.fetch(&mesh.packets[leaf]);
                        }
                        ControlFlow::Continue(())
                    },
                )
            } else {
                part.pieces_in(
                    simd,
                    region,
                    #[inline(always)]
                    |triangles, boxes, picked| {
                        leaves += 1;
                        self.copy(part, triangles, boxes, picked);
                        ControlFlow::Continue(())
                    },
                )
            };
        }
        leaves
    }

    #[inline(always)]
    fn list(&mut self, slot: u32, index: usize, bounds: Aabb) {
        if self.listed == LANES {
            self.groups.push(Group {
                boxes: Boxes::EMPTY,
                slots: [0; LANES],
                indices: [0; LANES],
            });
            self.listed = 0;
        }
        let (Some(group), lane) = (self.groups.last_mut(), self.listed % LANES) else {
            return;
        };
        group.boxes.set(lane, bounds);
        (group.slots[lane], group.indices[lane]) = (slot, index as u32);
        self.listed += 1;
    }

    #[inline(always)]
    fn copy(&mut self, part: &Placed, from: &Triangles, boxes: &Boxes, picked: u8) {
        for lane in lanes::set_lanes(picked) {
            if self.filled == LANES {
                self.list(COPIED, self.copies.len(), Aabb::EMPTY);
                // Most characters need a few, and there may be very many characters.
                if self.copies.len() < LANES {
                    self.copies.reserve_exact(1);
                }
                self.copies.push(Copied::default());
                self.filled = 0;
            }
            let (Some(group), Some(copy)) = (self.groups.last_mut(), self.copies.last_mut()) else {
                return;
            };
            let (listed, to) = ((self.listed - 1) % LANES, self.filled % LANES);
            let mut normal = lanes::get_lane(&from.normals, lane);
            if part.one_way {
                self.has_one_way = true;
                copy.one_way |= 1 << to;
                if part.outward() != 0.0 {
                    copy.closed |= 1 << to;
                    normal *= part.outward();
                }
            }
            group
                .boxes
                .set(listed, group.boxes.get(listed).union(boxes.get(lane)));
            copy.triangles
                .set(to, from.get(lane), normal, from.pieces[lane]);
            copy.slots[to] = part.id.slot;
            self.filled += 1;
        }
    }

    /// Whether any piece of these parts has a box that overlaps `region`. This asks the world, and caches nothing.
    pub fn has_pieces_in(&self, source: &Source, parts: &Tree, region: &Aabb) -> bool {
        let Source { world, filter, .. } = *source;
        dispatch!(self.level, simd => parts.overlapping(simd, region, #[inline(always)] |slot| {
            match world.in_slot(slot).filter(|part| filter.admits(part)) {
                Some(part) => part.pieces_in(simd, region, |_, _, _| ControlFlow::Break(())),
                None => ControlFlow::Continue(()),
            }
        }))
        .is_break()
    }

    /// The bytes that it holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.groups.capacity() * size_of::<Group>()
            + self.copies.capacity() * size_of::<Copied>()
            + self.parts.capacity() * size_of::<(u64, usize)>()
            + self.watch.heap_size()
    }
}
