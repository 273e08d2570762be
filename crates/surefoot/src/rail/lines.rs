//! Tries every span of a short straight path, four at a time: for a few that is quicker than any tree.

use std::array::from_fn;

use fearless_simd::{f64x4, prelude::*, u64x4};

use super::path::{Path, Place};
use super::span::Span;
use crate::math::wide::Wide;
use crate::spatial::lanes::{Level, dispatch};

/// The most spans that are tried one and all.
const MOST_SPANS: usize = 32;

const WIDTH: usize = 4;

/// Each lane has a run of spans, one in each packet, so the lower lane wins a tie.
/// Places past the path's end repeat its last span.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
struct Packet {
    start: [[f64; WIDTH]; 3],
    end: [[f64; WIDTH]; 3],
    way: [[f64; WIDTH]; 3],
    square: [f64; WIDTH],
    spans: [u64; WIDTH],
}

#[derive(Clone, Debug)]
pub(super) struct Lines {
    packets: Vec<Packet>,
    /// Whether z is zero throughout.
    is_flat: bool,
}

impl Lines {
    /// `None` for a path that is curved, long, or a single point.
    pub fn new(path: &Path) -> Option<Self> {
        let count = path.span_count();
        let suits = matches!(path.span(0), Span::Line(a, b) if a != b) && count <= MOST_SPANS;
        let run = count.div_ceil(WIDTH);
        let packet = |first: usize| {
            let spans: [_; WIDTH] = from_fn(|lane| (first + lane * run).min(count - 1));
            let hulls = spans.map(|span| path.span(span).hull());
            let (starts, ends) = (hulls.map(|hull| hull[0]), hulls.map(|hull| hull[3]));
            let ways = from_fn(|k| ends[k] - starts[k]);
            let rows = |all: [Wide; WIDTH]| [all.map(|v| v.x), all.map(|v| v.y), all.map(|v| v.z)];
            Packet {
                start: rows(starts),
                end: rows(ends),
                way: rows(ways),
                square: ways.map(Wide::length_squared),
                spans: spans.map(|span| span as u64),
            }
        };
        suits.then(|| Self {
            packets: (0..run).map(packet).collect(),
            is_flat: (0..count).all(|span| path.span(span).hull().iter().all(|at| at.z == 0.0)),
        })
    }

    #[inline(always)]
    pub fn nearest(&self, level: Level, target: Wide) -> Place {
        if self.is_flat && target.z == 0.0 {
            self.nearest_on_axes(level, [target.x, target.y])
        } else {
            self.nearest_on_axes(level, [target.x, target.y, target.z])
        }
    }

    /// Each lane does what [`Span::nearest`] does.
    #[inline]
    fn nearest_on_axes<const N: usize>(&self, level: Level, target: [f64; N]) -> Place {
        dispatch!(level, simd => {
            let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
            let (mut least, mut ts) = (f64x4::splat(simd, f64::INFINITY), zero);
            let mut spans = u64x4::splat(simd, 0);
            for packet in &self.packets {
                // Adding to minus zero is no work at all.
                let (mut dot, mut square) = (-zero, -zero);
                for (k, &target) in target.iter().enumerate() {
                    dot += (target - load(simd, &packet.start[k])) * load(simd, &packet.way[k]);
                }
                // The hardware's own minimum will do: nothing is NaN, and the sign of zero is lost below.
                let t = (dot / load(simd, &packet.square)).max(zero).min(one);
                for (k, &target) in target.iter().enumerate() {
                    let (start, end) = (load(simd, &packet.start[k]), load(simd, &packet.end[k]));
                    let gap = start * (one - t) + end * t - target;
                    square += gap * gap;
                }
                let is_less = square.simd_lt(least);
                ts = is_less.select(t, ts);
                spans = is_less.select(u64x4::load_array_ref(simd, &packet.spans), spans);
                least = least.min(square);
            }
            let of_all = least.min(least.slide::<2>(least));
            let of_all = of_all.min(of_all.slide_within_blocks::<1>(of_all));
            let lane = least.simd_eq(of_all).to_bitmask().trailing_zeros() as usize % WIDTH;
            Place {
                span: spans.to_array()[lane] as usize,
                t: ts.abs().to_array()[lane],
            }
        })
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[f64; WIDTH]) -> f64x4<S> {
    f64x4::load_array_ref(simd, row)
}
