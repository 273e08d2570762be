//! Whether anything lies between two points.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use super::cast::Best;
use super::shadow::{Ray, Shadows};
use super::{Among, Gap, Piece, Probe, Wide, in_bounds};
use crate::math::Vec3;
use crate::spatial::lanes;
use crate::spatial::lanes::{Level, dispatch};
use crate::world::{Filter, Geometry, PartId, Placed, Triangles};

/// Whether a piece blocks a line. This alone decides; all faster tests only predict it.
pub(super) fn blocks(piece: &Piece, from: Vec3, to: Vec3) -> bool {
    // In one order, so that both ways round alike.
    let ends = if from.to_array() < to.to_array() {
        [from, to]
    } else {
        [to, from]
    };
    let (ends, corners, slack) = (ends.map(Wide::from), piece.wide(), piece.slack());
    let [p, q, r] = corners;
    let normal = (q - p).cross(if piece.part.flat {
        Wide::new(0.0, 0.0, 1.0)
    } else {
        r - p
    });
    let [first, second] = ends.map(|end| (end - p).dot(normal));
    let off_plane = |height: f64| height * height > slack * slack * normal.length_squared();
    first * second < 0.0
        && off_plane(first)
        && off_plane(second)
        && Gap::new(ends, corners).offset().length_squared() <= slack * slack
}

/// Whether any piece of a packet blocks a line, given their shadows from its first end.
#[inline(always)]
pub(super) fn packet_blocks<S: Simd>(
    shadows: &Shadows<S>,
    ray: Ray,
    part: &Placed,
    packet: &Triangles,
    [from, to]: [Vec3; 2],
) -> bool {
    if shadows.must_block(ray) {
        return true;
    }
    let mut suspects = shadows.may_block(ray);
    if let Some(other) = shadows.other_side() {
        suspects |= other.may_block(ray);
    }
    suspects != 0 && any_blocks(part, packet, suspects, from, to)
}

#[cold]
#[inline(never)]
fn any_blocks(part: &Placed, packet: &Triangles, suspects: u8, from: Vec3, to: Vec3) -> bool {
    lanes::set_lanes(suspects).any(|lane| blocks(&Piece::new(part, packet, lane), from, to))
}

pub(crate) fn is_clear(
    level: Level,
    geometry: &Geometry,
    from: Vec3,
    to: Vec3,
    filter: Filter,
) -> bool {
    in_bounds(from)
        && in_bounds(to)
        && dispatch!(level, simd => trace(simd, geometry, from, to, filter)).is_continue()
}

#[inline(always)]
fn trace<S: Simd>(
    simd: S,
    geometry: &Geometry,
    from: Vec3,
    to: Vec3,
    filter: Filter,
) -> ControlFlow<()> {
    let (probe, ray) = (Probe::line(from, to), Ray::new(to - from));
    probe.parts(
        simd,
        geometry,
        filter,
        #[inline(always)]
        |part| {
            probe.packets(
                simd,
                part,
                #[inline(always)]
                |packet| {
                    let shadows = Shadows::new(simd, part, packet, from);
                    if packet_blocks(&shadows, ray, part, packet, [from, to]) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            )
        },
    )
}

/// The part that blocks a line nearest to `from`.
pub(crate) fn first_blocker(
    level: Level,
    geometry: &Geometry,
    from: Vec3,
    to: Vec3,
    filter: Filter,
) -> Option<PartId> {
    let (probe, ends) = (Probe::line(from, to), [from, to].map(Wide::from));
    let mut best = Best::default();
    let _ = Among::Solid(geometry, filter).search(level, &probe, &mut |piece| {
        if blocks(&piece, from, to) {
            let gap = Gap::new(ends, piece.wide());
            let share = (gap.on_axis - ends[0]).share_of(ends[1] - ends[0]);
            probe.until.set(best.offer(share as f32, gap, piece));
        }
        ControlFlow::Continue(())
    });
    Some(best.into_hit(to - from)?.part)
}
