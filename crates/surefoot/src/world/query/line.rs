//! Whether anything lies between two points.

use std::ops::ControlFlow;

use super::cast::Best;
use super::shadow::Shadows;
use super::{Among, Gap, Piece, Probe, Wide, in_bounds};
use crate::math::Vec3;
use crate::spatial::lanes;
use crate::spatial::lanes::{Level, Parcel, dispatch};
use crate::spatial::line::Line;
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

/// Whether any of the suspects in a packet blocks a line.
#[cold]
#[inline(never)]
pub(super) fn any_blocks(
    part: &Placed,
    packet: &Triangles,
    suspects: u8,
    from: Vec3,
    to: Vec3,
) -> bool {
    lanes::set_lanes(suspects).any(|lane| blocks(&Piece::new(part, packet, lane), from, to))
}

#[inline]
pub(crate) fn is_clear(
    level: Level,
    geometry: &Geometry,
    from: Vec3,
    to: Vec3,
    filter: Filter,
) -> bool {
    let ends = [Parcel::new(from), Parcel::new(to)];
    if !in_bounds(to) {
        return false;
    }
    let Some(first) = geometry.level_around(from) else {
        return in_bounds(from) && passes_others(level, geometry, None, &ends, filter);
    };
    (!filter.admits(first) || passes(level, first, &ends))
        && (geometry.len() == 1 || passes_others(level, geometry, Some(first.id), &ends, filter))
}

/// Whether a line passes all parts but `first`.
fn passes_others(
    level: Level,
    geometry: &Geometry,
    first: Option<PartId>,
    ends: &[Parcel; 2],
    filter: Filter,
) -> bool {
    dispatch!(level, simd => {
        let probe = Probe::line(ends[0].get(), ends[1].get());
        // These trees' boxes have room for their own rounding.
        let line = Line::new(simd, (probe.origin, probe.padded(0.0)), probe.travel);
        let visit = |slot| match geometry.in_slot(slot) {
            Some(part) if Some(part.id) != first && filter.admits(part) && !passes(level, part, ends) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        for parts in [&geometry.fixed, &geometry.moving] {
            if !parts.is_empty() && line.walk(simd, &parts.tree, visit).is_break() {
                return false;
            }
        }
        true
    })
}

/// Whether no piece of one part blocks a line.
#[inline(never)]
fn passes(level: Level, part: &Placed, ends: &[Parcel; 2]) -> bool {
    dispatch!(level, simd => {
        let (from, to) = (ends[0].get(), ends[1].get());
        let probe = Probe::line(from, to);
        let (mut travel, length) = (probe.travel, probe.travel.max_abs());
        if !part.transform.is_identity {
            travel = part.transform.vector_to_local(travel);
        }
        let walked = Line::new(simd, probe.local_box(part), travel).walk(
            simd,
            &part.mesh.tree,
            #[inline(always)]
            |leaf| part.with_packet(simd, leaf, #[inline(always)] |packet| {
                let forecast = Shadows::new(simd, part, packet, from, length).forecast(probe.travel, length);
                let suspects = forecast.may_block;
                if suspects != 0 && (forecast.must_block != 0 || any_blocks(part, packet, suspects, from, to)) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            }),
        );
        walked.is_continue()
    })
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
