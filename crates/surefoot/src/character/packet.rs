//! Eight pieces as the kernels take them, with the parts that they belong to.

use crate::spatial::lanes::{self, LANES};
use crate::world::Triangles;

/// Up to eight pieces, wherever they are kept.
#[derive(Clone, Copy)]
pub(super) struct Packet<'a> {
    /// The normals of closed one-way parts point out.
    pub triangles: &'a Triangles,
    /// Each lane's part, or one for all.
    slots: &'a [u32],
    /// A bit for each lane.
    pub one_way: u8,
    /// A bit for each lane of a closed one-way part, whose underside is nothing to land on.
    pub closed: u8,
}

impl<'a> Packet<'a> {
    /// A packet of a solid part's own mesh.
    #[inline(always)]
    pub fn of_mesh(triangles: &'a Triangles, slot: &'a u32) -> Self {
        Self {
            triangles,
            slots: std::slice::from_ref(slot),
            one_way: 0,
            closed: 0,
        }
    }

    #[inline(always)]
    pub fn slot(&self, lane: usize) -> u32 {
        self.slots[lane & (self.slots.len() - 1)]
    }

    /// Each lane's part.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn slots(&self) -> [u32; LANES] {
        self.slots.try_into().unwrap_or([self.slots[0]; LANES])
    }
}

/// A [`Packet`] of pieces from anywhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Copied {
    pub triangles: Triangles,
    pub slots: [u32; LANES],
    pub one_way: u8,
    pub closed: u8,
}

impl Default for Copied {
    fn default() -> Self {
        Self {
            triangles: Triangles::EMPTY,
            slots: [0; LANES],
            one_way: 0,
            closed: 0,
        }
    }
}

impl Copied {
    #[inline(always)]
    pub fn packet(&self) -> Packet<'_> {
        Packet {
            triangles: &self.triangles,
            slots: &self.slots,
            one_way: self.one_way,
            closed: self.closed,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, to: usize, packet: &Packet, from: usize) {
        let source = packet.triangles;
        self.triangles.set(
            to,
            source.get(from),
            lanes::get_lane(&source.normals, from),
            source.pieces[from],
        );
        self.slots[to] = packet.slot(from);
        let copy_bit = |own: u8, other: u8| own & !(1 << to) | (other >> from & 1) << to;
        (self.one_way, self.closed) = (
            copy_bit(self.one_way, packet.one_way),
            copy_bit(self.closed, packet.closed),
        );
    }
}
