//! The pieces that a cheap test could not rule out, handed to the exact test in full packets.

use fearless_simd::prelude::*;

use super::{Listing, Scope};
use crate::character::packet::{Copied, Packet};
use crate::spatial::lanes::{Floats, LANES, bits, load, set_lanes};

#[derive(Clone, Debug, Default)]
pub(in crate::character) struct Shortlist {
    entries: Vec<Entry>,
    next: usize,
    tray: Copied,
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

    /// The next pieces, in the order listed, that might still beat `best`.
    #[inline(always)]
    pub(super) fn take<'a, S: Simd>(
        &'a mut self,
        simd: S,
        scope: Scope<'a>,
        best: f32,
    ) -> Option<(Packet<'a>, u8)> {
        let (mut first, mut count, mut packed) = (None, 0, 0);
        while let Some(entry) = self.entries.get(self.next) {
            let lanes = entry.lanes & bits(load(simd, &entry.most).simd_gt(best));
            count += lanes.count_ones() as usize;
            if count > LANES {
                break;
            }
            self.next += 1;
            let Some(packet) = scope.packet(entry.listing).filter(|_| lanes != 0) else {
                continue;
            };
            let Some((first, first_lanes)) = &first else {
                first = Some((packet, lanes));
                continue;
            };
            if packed == 0 {
                packed = pack(&mut self.tray, 0, first, *first_lanes);
            }
            packed = pack(&mut self.tray, packed, &packet, lanes);
        }
        if packed == 0 {
            first
        } else {
            Some((self.tray.packet(), u8::MAX >> (LANES - packed)))
        }
    }

    pub fn heap_size(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>()
    }
}

/// Copies lanes to the tray from lane `start` on, and gives the next free one.
#[inline(never)]
fn pack(tray: &mut Copied, start: usize, packet: &Packet, lanes: u8) -> usize {
    set_lanes(lanes).fold(start, |to, from| {
        tray.set(to % LANES, packet, from);
        to + 1
    })
}
