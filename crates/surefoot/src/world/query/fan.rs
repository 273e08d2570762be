//! Many lines from one eye, which share their way through the trees and each piece's shadow.

use fearless_simd::prelude::*;

use super::line::any_blocks;
use super::shadow::{Forecast, Shadows};
use super::{Probe, in_bounds, is_clear};
use crate::math::Vec3;
use crate::spatial::bundle::{self, BUNDLE, Bundle, Column, Lines, Queue};
use crate::spatial::lanes::{self, LANES, Mask, Vectors, apart};
use crate::spatial::lanes::{Level, dispatch};
use crate::world::{Filter, Geometry, MAX_COORDINATE, Placed, Triangles};

/// Fewer lines than this are faster one by one.
const FEWEST_LINES: usize = 8;

/// [`is_clear`] for each of `ends`.
pub(crate) fn are_clear(
    level: Level,
    geometry: &Geometry,
    eye: Vec3,
    ends: &[Vec3],
    filter: Filter,
    clear: &mut [bool],
) {
    if ends.len() < FEWEST_LINES || !in_bounds(eye) {
        for (clear, &end) in clear.iter_mut().zip(ends) {
            *clear = is_clear(level, geometry, eye, end, filter);
        }
        return;
    }
    let evenly = ends.len().div_ceil(ends.len().div_ceil(BUNDLE));
    let mut queue = Queue::EMPTY;
    for (ends, clear) in ends.chunks(evenly).zip(clear.chunks_mut(evenly)) {
        let lines = dispatch!(level, simd => Fan::new(simd, eye, ends).clear_lines(simd, geometry, filter, &mut queue));
        for (line, clear) in clear.iter_mut().enumerate() {
            *clear = lines >> line & 1 != 0;
        }
    }
}

struct Fan<'a> {
    eye: Vec3,
    ends: &'a [Vec3],
    /// Those whose ends a world can hold.
    valid: Lines,
    travel: [Column; 3],
    /// The largest coordinate of each one's travel, and of any valid one's.
    lengths: Column,
    longest: f32,
}

impl<'a> Fan<'a> {
    /// For one to [`BUNDLE`] ends.
    #[inline(always)]
    fn new<S: Simd>(simd: S, eye: Vec3, ends: &'a [Vec3]) -> Self {
        let mut fan = Self {
            eye,
            ends,
            valid: 0,
            travel: [Column::ZERO; 3],
            lengths: Column::ZERO,
            longest: 0.0,
        };
        for (line, &end) in (0..BUNDLE).zip(ends) {
            (
                fan.travel[0][line],
                fan.travel[1][line],
                fan.travel[2][line],
            ) = end.into();
        }
        let all = Lines::MAX >> (BUNDLE - ends.len());
        let mut longest = lanes::splat(simd, 0.0);
        for group in bundle::groups(all) {
            let (end, most) = (
                fan.travel(simd, group),
                Vectors::splat(simd, Vec3::splat(MAX_COORDINATE)),
            );
            let valid = lanes::bits(end.abs().all_le(most)) & (all >> (group * LANES)) as u8;
            fan.valid |= Lines::from(valid) << (group * LANES);
            let travel = end - Vectors::splat(simd, eye);
            let [x, y, z] = &mut fan.travel;
            [x.0[group], y.0[group], z.0[group]] = travel.to_rows();
            fan.lengths.0[group] = travel.max_abs().to_array();
            longest = Mask::from_bitmask(simd, valid.into())
                .select(longest.max(travel.max_abs()), longest);
        }
        fan.longest = longest.reduce_max();
        fan
    }

    #[inline(always)]
    fn travel<S: Simd>(&self, simd: S, group: usize) -> Vectors<S> {
        let [x, y, z] = &self.travel;
        Vectors::load(simd, &[x.0[group], y.0[group], z.0[group]])
    }

    #[inline(always)]
    fn clear_lines<S: Simd>(
        &self,
        simd: S,
        geometry: &Geometry,
        filter: Filter,
        queue: &mut Queue,
    ) -> Lines {
        let mut bundle = Bundle::EMPTY;
        for group in bundle::groups(self.valid) {
            bundle.aim(simd, group, self.travel(simd, group));
        }
        let (mut clear, first) = (self.valid, geometry.level_around(self.eye));
        if let Some(part) = first.filter(|part| filter.admits(part)) {
            clear &= !self.blocked_by_part(simd, part, (&bundle, queue), clear);
        }
        if geometry.len() == usize::from(first.is_some()) {
            return clear;
        }
        let (first, mut part_queue) = (first.map(|part| part.id), Queue::EMPTY);
        for parts in [&geometry.fixed, &geometry.moving] {
            if parts.is_empty() {
                continue;
            }
            clear &= !bundle.walk(
                simd,
                (&parts.tree, &mut part_queue),
                (self.eye, Probe::line(self.eye, self.eye).padded(0.0)),
                clear,
                #[inline(always)]
                |slot, lines| match geometry.in_slot(slot) {
                    Some(part) if Some(part.id) != first && filter.admits(part) => {
                        self.blocked_by_part(simd, part, (&bundle, queue), lines)
                    }
                    _ => 0,
                },
            );
        }
        clear
    }

    /// `bundle` holds the lines in the world's axes.
    #[inline(never)]
    fn blocked_by_part<S: Simd>(
        &self,
        simd: S,
        part: &Placed,
        (bundle, queue): (&Bundle, &mut Queue),
        lines: Lines,
    ) -> Lines {
        apart!(simd, {
            let (mut in_part, mut bundle) = (None, bundle);
            if !part.transform.is_identity {
                let in_part = in_part.insert(Bundle::EMPTY);
                for group in bundle::groups(lines) {
                    let travel = self.travel(simd, group);
                    in_part.aim(
                        simd,
                        group,
                        travel.combine(simd, part.transform.inverse_columns),
                    );
                }
                bundle = in_part;
            }
            bundle.walk(
                simd,
                (&part.mesh.tree, queue),
                Probe::line(self.eye, self.eye).local_box(part),
                lines,
                #[inline(always)]
                |leaf, lines| {
                    part.with_packet(
                        simd,
                        leaf,
                        #[inline(always)]
                        |packet| self.blocked_by(simd, part, packet, lines),
                    )
                },
            )
        })
    }

    #[inline(always)]
    fn blocked_by<S: Simd>(
        &self,
        simd: S,
        part: &Placed,
        packet: &Triangles,
        lines: Lines,
    ) -> Lines {
        let shadows = Shadows::new(simd, part, packet, self.eye, self.longest);
        let (mut suspects, mut blocked) = (0, 0);
        for line in bundle::each(lines) {
            let forecast = self.forecast(&shadows, line);
            suspects |= Lines::from(forecast.may_block != 0) << line;
            blocked |= Lines::from(forecast.must_block != 0) << line;
        }
        for line in bundle::each(suspects & !blocked) {
            let pieces = self.forecast(&shadows, line).may_block;
            blocked |=
                Lines::from(any_blocks(part, packet, pieces, self.eye, self.ends[line])) << line;
        }
        blocked
    }

    #[inline(always)]
    fn forecast<S: Simd>(&self, shadows: &Shadows<S>, line: usize) -> Forecast {
        let [x, y, z] = &self.travel;
        shadows.forecast(Vec3::new(x[line], y[line], z[line]), self.lengths[line])
    }
}
