//! The triangles around one character, packed for the kernels.
//!
//! No result may depend on what the cache holds. So it keeps the world's coordinates and the
//! world's order (fixed before moving, then by key, then by leaf), and the kernels pick their own
//! lanes from it by a test of each one's box.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use crate::math::Vec3;
use crate::math::scalar::clamp;
use crate::spatial::lanes::{self, LANES};
use crate::spatial::lanes::{Level, dispatch};
use crate::spatial::{Aabb, Boxes, Tree};
use crate::world::{Filter, Geometry, Placed, Triangles};

/// The margin around the body, in radii, adapts between these so that a fill brings about [`WANTED_PACKETS`].
const MARGINS: (f32, f32) = (0.25, 4.0);
/// More packets make every step slower, fewer make fills more frequent.
const WANTED_PACKETS: usize = 4;
/// How many margins further the region reaches in the direction of travel.
const LOOK_AHEAD: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Packet {
    /// The normals of closed one-way parts point out.
    pub triangles: Triangles,
    /// Each lane's part.
    pub slots: [u32; LANES],
    /// A bit for each lane.
    pub one_way: u8,
    /// A bit for each lane of a closed one-way part, whose underside is nothing to land on.
    pub closed: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Cache {
    pub level: Level,
    pub boxes: Vec<Boxes>,
    pub packets: Vec<Packet>,
    /// The packets before this one hold fixed parts.
    pub fixed_packets: usize,
    /// Lanes in use in the last packet.
    filled: usize,
    fixed_region: Aabb,
    moving_region: Aabb,
    stamp: u64,
    margin: f32,
    /// The key and slot of each part being gathered.
    parts: Vec<(u64, usize)>,
}

/// What a fill needs to know.
pub(super) struct Source<'a> {
    pub world: &'a Geometry,
    pub filter: &'a Filter,
    pub radius: f32,
    /// The body's wanted move in this step, in the world's axes.
    pub travel: Vec3,
}

impl Cache {
    pub fn new() -> Self {
        Self {
            level: lanes::best_level(),
            boxes: Vec::new(),
            packets: Vec::new(),
            fixed_packets: 0,
            filled: LANES,
            fixed_region: Aabb::EMPTY,
            moving_region: Aabb::EMPTY,
            stamp: 0,
            margin: 1.0,
            parts: Vec::new(),
        }
    }

    /// Forgets the moving parts, and the fixed ones if they changed here.
    #[inline]
    pub fn begin_step(&mut self, world: &Geometry) {
        if self.stamp != world.changes.stamp() {
            if !world.changes.spared(&self.fixed_region, self.stamp) {
                self.fixed_region = Aabb::EMPTY;
            }
            self.stamp = world.changes.stamp();
        }
        self.truncate(self.fixed_packets);
        self.moving_region = if world.moving.is_empty() {
            self.fixed_region
        } else {
            Aabb::EMPTY
        };
    }

    /// Whether every piece whose box overlaps `needed` is there.
    #[inline(always)]
    pub fn covers(&self, needed: &Aabb) -> bool {
        self.moving_region.contains(needed)
    }

    #[inline]
    pub fn has_moving(&self) -> bool {
        self.packets.len() > self.fixed_packets
    }

    pub fn forget(&mut self) {
        self.fixed_region = Aabb::EMPTY;
    }

    /// Makes it cover `needed`.
    #[inline(never)]
    pub fn refill(&mut self, source: &Source, needed: &Aabb) {
        let Source {
            world,
            radius,
            travel,
            ..
        } = *source;
        if !self.fixed_region.contains(needed) {
            let margin = self.margin * radius;
            let ahead = travel.normalize_or_zero() * (LOOK_AHEAD * margin);
            let around = needed.grown(margin / 2.0);
            self.fixed_region = around.union(Aabb {
                min: around.min + ahead,
                max: around.max + ahead,
            });
            self.truncate(0);
            self.gather(source, &world.fixed.tree, self.fixed_region);
            self.fixed_packets = self.packets.len();
            let factor = if self.fixed_packets > WANTED_PACKETS {
                0.7
            } else {
                1.4
            };
            self.margin = clamp(self.margin * factor, MARGINS.0, MARGINS.1);
        }
        self.truncate(self.fixed_packets);
        self.moving_region = self.fixed_region;
        if !world.moving.is_empty() {
            // Moving parts are gathered anew at each step, so only this step's needs count.
            let wanted = needed.grown(radius);
            let fixed = self.fixed_region;
            self.moving_region = Aabb {
                min: wanted.min.max(fixed.min),
                max: wanted.max.min(fixed.max),
            };
            self.gather(source, &world.moving.tree, self.moving_region);
        }
    }

    #[inline]
    fn truncate(&mut self, packets: usize) {
        self.boxes.truncate(packets);
        self.packets.truncate(packets);
        self.filled = LANES;
    }

    fn gather(&mut self, source: &Source, parts: &Tree, region: Aabb) {
        dispatch!(self.level, simd => self.gather_with(simd, source, parts, &region));
    }

    #[inline(always)]
    fn gather_with<S: Simd>(&mut self, simd: S, source: &Source, parts: &Tree, region: &Aabb) {
        self.parts.clear();
        let _ = parts.overlapping(simd, region, |slot| {
            let part = source
                .world
                .in_slot(slot)
                .filter(|part| source.filter.admits(part) && part.bounds.overlaps(region));
            self.parts.extend(part.map(|part| (part.key, slot)));
            ControlFlow::Continue(())
        });
        self.parts.sort_unstable();
        for index in 0..self.parts.len() {
            let Some(part) = source.world.in_slot(self.parts[index].1) else {
                continue;
            };
            let _ = part.pieces_in(
                simd,
                region,
                #[inline(always)]
                |triangles, boxes, picked| {
                    for lane in lanes::set_lanes(picked) {
                        self.push(part, triangles, boxes, lane);
                    }
                    ControlFlow::Continue(())
                },
            );
        }
    }

    #[inline(always)]
    fn push(&mut self, part: &Placed, from: &Triangles, from_boxes: &Boxes, lane: usize) {
        if self.filled == LANES {
            self.boxes.push(Boxes::EMPTY);
            self.packets.push(Packet {
                triangles: Triangles::EMPTY,
                slots: [0; LANES],
                one_way: 0,
                closed: 0,
            });
            self.filled = 0;
        }
        let (Some(boxes), Some(packet)) = (self.boxes.last_mut(), self.packets.last_mut()) else {
            return;
        };
        let to = self.filled % LANES;
        let mut normal = lanes::get_lane(&from.normals, lane);
        if part.one_way {
            packet.one_way |= 1 << to;
            if part.outward() != 0.0 {
                packet.closed |= 1 << to;
                normal *= part.outward();
            }
        }
        boxes.set(to, from_boxes.get(lane));
        packet
            .triangles
            .set(to, from.get(lane), normal, from.pieces[lane]);
        packet.slots[to] = part.id.slot;
        self.filled += 1;
    }

    /// Whether any piece at all has a box that overlaps `region`. This asks the world, and caches nothing.
    pub fn world_has_pieces_in(&self, source: &Source, region: &Aabb) -> bool {
        let Source { world, filter, .. } = *source;
        [&world.fixed.tree, &world.moving.tree].into_iter().any(|parts| {
            dispatch!(self.level, simd => parts.overlapping(simd, region, #[inline(always)] |slot| {
                match world.in_slot(slot).filter(|part| filter.admits(part)) {
                    Some(part) => part.pieces_in(simd, region, |_, _, _| ControlFlow::Break(())),
                    None => ControlFlow::Continue(()),
                }
            }))
            .is_break()
        })
    }

    /// The bytes that it holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.boxes.capacity() * size_of::<Boxes>()
            + self.packets.capacity() * size_of::<Packet>()
            + self.parts.capacity() * size_of::<(u64, usize)>()
    }
}
