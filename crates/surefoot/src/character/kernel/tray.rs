//! Chosen lanes of several packets, side by side in one.

use fearless_simd::prelude::*;

use crate::character::packet::{Copied, Packet};
use crate::spatial::lanes::{LANES, set_lanes};

#[derive(Clone, Debug, Default)]
pub(super) struct Tray {
    pub pieces: Copied,
    /// A number that goes with each.
    pub most: [f32; LANES],
}

impl Tray {
    /// Copies `lanes` to the tray's lanes from `start` on, which must have room. Those after are spoilt.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        _simd: S,
        start: usize,
        packet: &Packet,
        lanes: u8,
        most: &[f32; LANES],
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = _simd.level().as_avx2().filter(|_| packet.one_way == 0) {
            return self.add_rows(token, start, packet, lanes, most);
        }
        self.add_each(start, *packet, lanes, most);
    }

    #[inline(never)]
    fn add_each(&mut self, start: usize, packet: Packet, lanes: u8, most: &[f32; LANES]) {
        for (to, from) in (start..LANES).zip(set_lanes(lanes)) {
            self.pieces.set(to, &packet, from);
            self.most[to] = most[from];
        }
    }

    /// A whole row at a time. The kernel reads rows, and would have to wait for lanes that were written one by one.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn add_rows(
        &mut self,
        simd: fearless_simd::Avx2,
        start: usize,
        packet: &Packet,
        lanes: u8,
        most: &[f32; LANES],
    ) {
        let (to, from) = (&mut self.pieces, packet.triangles);
        let picks = avx::Picks::new(simd, start, lanes);
        let rows = to.triangles.corners.as_flattened_mut().iter_mut();
        for (to, from) in rows.zip(from.corners.as_flattened()) {
            picks.floats(to, from);
        }
        for (to, from) in to.triangles.normals.iter_mut().zip(&from.normals) {
            picks.floats(to, from);
        }
        picks.floats(&mut self.most, most);
        picks.words(&mut to.triangles.pieces, &from.pieces);
        picks.words(&mut to.slots, &packet.slots());
        to.one_way &= !(u8::MAX << start);
    }
}

#[cfg(target_arch = "x86_64")]
mod avx {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, f32x8, u32x8};

    use crate::spatial::lanes::LANES;

    /// For each set of lanes, their numbers in a byte each, lowest first.
    static ORDERS: [u64; 1 << LANES] = {
        let (mut orders, mut lanes) = ([0; 1 << LANES], 1_usize);
        while lanes < orders.len() {
            orders[lanes] = orders[lanes & (lanes - 1)] << 8 | lanes.trailing_zeros() as u64;
            lanes += 1;
        }
        orders
    };

    /// From each start, a mask of the lanes before it. Were it worked out, the compiler would make masked stores, which are slow.
    static KEPT: [[u32; LANES]; LANES] = {
        let (mut kept, mut start) = ([[0; LANES]; LANES], 1);
        while start < LANES {
            kept[start] = kept[start - 1];
            kept[start][start - 1] = u32::MAX;
            start += 1;
        }
        kept
    };

    /// For each lane of a row, the lane to take, or whether to keep its own.
    #[derive(Clone, Copy)]
    pub struct Picks {
        order: __m256i,
        kept: u32x8<Avx2>,
    }

    impl Picks {
        #[inline(always)]
        pub fn new(simd: Avx2, start: usize, lanes: u8) -> Self {
            let start = start % LANES;
            Self {
                order: spread(simd, ORDERS[usize::from(lanes)] << (8 * start)),
                kept: u32x8::load_array_ref(simd, &KEPT[start]),
            }
        }

        #[inline(always)]
        pub fn floats(self, to: &mut [f32; LANES], from: &[f32; LANES]) {
            let simd = self.kept.simd;
            let (old, new) = (
                f32x8::load_array_ref(simd, to),
                f32x8::load_array_ref(simd, from),
            );
            *to = self
                .merge(old.bitcast(), new.bitcast())
                .bitcast::<f32x8<_>>()
                .to_array();
        }

        #[inline(always)]
        pub fn words(self, to: &mut [u32; LANES], from: &[u32; LANES]) {
            let simd = self.kept.simd;
            let (old, new) = (
                u32x8::load_array_ref(simd, to),
                u32x8::load_array_ref(simd, from),
            );
            *to = self.merge(old, new).to_array();
        }

        #[inline(always)]
        fn merge(self, old: u32x8<Avx2>, new: u32x8<Avx2>) -> u32x8<Avx2> {
            let picked: u32x8<_> = permute(old.simd, new.into(), self.order).simd_into(old.simd);
            old & self.kept | picked & !self.kept
        }
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn spread(_simd: Avx2, bytes: u64) -> __m256i {
            _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes as i64))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn permute(_simd: Avx2, row: __m256i, order: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(row, order)
        }
    );
}
