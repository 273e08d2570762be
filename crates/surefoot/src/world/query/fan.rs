//! Many lines from one eye, which share their way through the trees and each piece's shadow.

use fearless_simd::prelude::*;

use super::line::packet_blocks;
use super::shadow::{Ray, Shadows};
use super::{Probe, in_bounds, is_clear};
use crate::math::Vec3;
use crate::spatial::bundle::{self, BUNDLE, Bundle, Column, LEAST_TRAVEL, Lines};
use crate::spatial::lanes::{self, LANES, Vectors, apart};
use crate::spatial::lanes::{Level, dispatch};
use crate::world::{Filter, Geometry, MAX_COORDINATE, Placed, Triangles};

/// Fewer lines than this are faster one by one.
const FEWEST_LINES: usize = 4;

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
    for (ends, clear) in ends.chunks(evenly).zip(clear.chunks_mut(evenly)) {
        let lines =
            dispatch!(level, simd => Fan::new(simd, eye, ends).clear_lines(simd, geometry, filter));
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
    /// The fields of each one's [`Ray`].
    rays: [Column; 4],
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
            rays: [Column::ZERO; 4],
        };
        for (line, &end) in (0..BUNDLE).zip(ends) {
            (
                fan.travel[0][line],
                fan.travel[1][line],
                fan.travel[2][line],
            ) = end.into();
        }
        let all = Lines::MAX >> (BUNDLE - ends.len());
        for group in bundle::groups(all) {
            let (end, most) = (
                fan.travel(simd, group),
                Vectors::splat(simd, Vec3::splat(MAX_COORDINATE)),
            );
            fan.valid |= Lines::from(lanes::bits(end.abs().all_le(most))) << (group * LANES) & all;
            let travel = end - Vectors::splat(simd, eye);
            let shrink = lanes::splat(simd, 1.0) / travel.max_abs().max(LEAST_TRAVEL);
            let ([x, y, z], [a, b, c, d]) = (&mut fan.travel, &mut fan.rays);
            [x.0[group], y.0[group], z.0[group]] = travel.to_rows();
            [a.0[group], b.0[group], c.0[group]] = (travel * shrink).to_rows();
            d.0[group] = shrink.to_array();
        }
        fan
    }

    #[inline(always)]
    fn ray(&self, line: usize) -> Ray {
        let [x, y, z, shrink] = &self.rays;
        Ray {
            way: Vec3::new(x[line], y[line], z[line]),
            shrink: shrink[line],
        }
    }

    #[inline(always)]
    fn travel<S: Simd>(&self, simd: S, group: usize) -> Vectors<S> {
        let [x, y, z] = &self.travel;
        Vectors::load(simd, &[x.0[group], y.0[group], z.0[group]])
    }

    #[inline(always)]
    fn clear_lines<S: Simd>(&self, simd: S, geometry: &Geometry, filter: Filter) -> Lines {
        let (mut in_world, mut in_part) = (Bundle::EMPTY, Bundle::EMPTY);
        for group in bundle::groups(self.valid) {
            in_world.aim(simd, group, self.travel(simd, group));
        }
        let probe = Probe::line(self.eye, self.eye);
        let mut clear = self.valid;
        for parts in [&geometry.fixed, &geometry.moving] {
            if parts.is_empty() {
                continue;
            }
            clear &= !in_world.walk(
                simd,
                &parts.tree,
                (self.eye, probe.padded(0.0)),
                clear,
                #[inline(always)]
                |slot, lines| {
                    let Some(part) = geometry.in_slot(slot).filter(|part| filter.admits(part))
                    else {
                        return 0;
                    };
                    let mut bundle = &in_world;
                    if !part.transform.is_identity {
                        for group in bundle::groups(lines) {
                            let travel = self
                                .travel(simd, group)
                                .combine(simd, part.transform.inverse_columns);
                            in_part.aim(simd, group, travel);
                        }
                        bundle = &in_part;
                    }
                    bundle.walk(
                        simd,
                        &part.mesh.tree,
                        probe.local_box(part),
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
                },
            );
        }
        clear
    }

    #[inline]
    fn blocked_by<S: Simd>(
        &self,
        simd: S,
        part: &Placed,
        packet: &Triangles,
        lines: Lines,
    ) -> Lines {
        apart!(simd, {
            let shadows = Shadows::new(simd, part, packet, self.eye);
            let mut suspects = self.suspects(&shadows, lines);
            if let Some(other) = shadows.other_side() {
                suspects |= self.suspects(&other, lines);
            }
            let mut blocked = 0;
            for line in bundle::each(suspects) {
                let is_blocked = packet_blocks(
                    &shadows,
                    self.ray(line),
                    part,
                    packet,
                    [self.eye, self.ends[line]],
                );
                blocked |= Lines::from(is_blocked) << line;
            }
            blocked
        })
    }

    #[inline(always)]
    fn suspects<S: Simd>(&self, shadows: &Shadows<S>, lines: Lines) -> Lines {
        let mut suspects = 0;
        for line in bundle::each(lines) {
            suspects |= Lines::from(shadows.may_block(self.ray(line)) != 0) << line;
        }
        suspects
    }
}
