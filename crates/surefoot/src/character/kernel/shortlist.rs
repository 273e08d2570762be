//! The pieces that a cheap test could not rule out, handed to the exact test in full packets.

use fearless_simd::prelude::*;

use super::tray::Tray;
use super::{Listing, Scope};
use crate::character::packet::Packet;
use crate::spatial::lanes::{Floats, LANES, bits, load};

#[derive(Clone, Debug, Default)]
pub(in crate::character) struct Shortlist {
    entries: Vec<Entry>,
    next: usize,
    tray: Tray,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The most that each lane could score.
    most: [f32; LANES],
    listing: Listing,
    lanes: u8,
}

impl Shortlist {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.next = 0;
    }

    /// Lists those of a packet's `lanes` that might beat `best`.
    #[inline(always)]
    pub(super) fn offer<S: Simd>(
        &mut self,
        listing: Listing,
        lanes: u8,
        most: Floats<S>,
        best: f32,
    ) {
        let lanes = lanes & bits(most.simd_gt(best));
        if lanes != 0 {
            self.entries.push(Entry {
                most: most.to_array(),
                listing,
                lanes,
            });
        }
    }

    /// The next pieces, in the order listed, that might still beat `best`: a packet, its lanes that count, and the most that each could score.
    #[inline(always)]
    pub(super) fn take<'a, S: Simd>(
        &'a mut self,
        simd: S,
        scope: Scope<'a>,
        best: f32,
    ) -> Option<(Packet<'a>, u8, Floats<S>)> {
        let mut count = 0;
        while let Some(entry) = self.entries.get(self.next) {
            let most = load(simd, &entry.most);
            let lanes = entry.lanes & bits(most.simd_gt(best));
            let added = lanes.count_ones() as usize;
            if count + added > LANES {
                break;
            }
            self.next += 1;
            let Some(packet) = scope.packet(entry.listing).filter(|_| lanes != 0) else {
                continue;
            };
            if count == 0 && self.next == self.entries.len() {
                return Some((packet, lanes, most));
            }
            self.tray.add(simd, count, &packet, lanes, &entry.most);
            count += added;
        }
        let (packet, most) = (self.tray.pieces.packet(), load(simd, &self.tray.most));
        (count > 0).then(|| (packet, u8::MAX >> (LANES - count), most))
    }

    pub fn heap_size(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>()
    }
}
