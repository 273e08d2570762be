//! Whether anything lies between two points.

use std::ops::ControlFlow;

use super::cast::Best;
use super::{Among, Gap, Piece, Probe, Wide, in_bounds};
use crate::math::Vec3;
use crate::spatial::lanes::{Level, dispatch};
use crate::world::{Filter, Geometry, PartId};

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

pub(crate) fn is_clear(
    level: Level,
    geometry: &Geometry,
    from: Vec3,
    to: Vec3,
    filter: Filter,
) -> bool {
    if !(in_bounds(from) && in_bounds(to)) {
        return false;
    }
    let probe = Probe::line(from, to);
    let test = |piece| {
        if blocks(&piece, from, to) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    dispatch!(level, simd => probe.parts(simd, geometry, filter, #[inline(always)] |part| probe.pieces(simd, part, test)))
        .is_continue()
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
