//! The nearest walls within a narrow wedge about an eye at the origin.
//!
//! Across the wedge, directions are `from + (to - from) * u` for u from 0 to 1. The inverse of a
//! wall's depth is linear in u, so the nearest walls are the upper envelope of straight lines.

use crate::math::wide::Wide;

/// A segment in the plane z = 0, which runs from +x toward +y as seen from the origin.
pub(super) type Wall = [Wide; 2];

/// A stretch of the wedge in which one wall is nearest.
#[derive(Clone, Copy)]
struct Span {
    start: f64,
    end: f64,
    /// The inverse depth at u = 0 and at u = 1.
    nearness: [f64; 2],
    /// `None` for the far end of the wedge.
    wall: Option<usize>,
}

/// A piece of the outline: its wall, if any, and its two ends.
pub(super) type Edge = (Option<usize>, [Wide; 2]);

fn at([first, last]: [f64; 2], u: f64) -> f64 {
    first + (last - first) * u
}

/// The part of `start..end` in which a line through these values at 0 and 1 is above zero.
fn positive(line: [f64; 2], (start, end): (f64, f64)) -> Option<(f64, f64)> {
    let (first, last) = (at(line, start), at(line, end));
    let zero = || start + (end - start) * (first / (first - last));
    let part = match (first > 0.0, last > 0.0) {
        (true, true) => (start, end),
        (true, false) => (start, zero()),
        (false, true) => (zero(), end),
        (false, false) => return None,
    };
    (part.0 < part.1).then_some(part)
}

/// The edges that are seen within the triangle of the origin and two `corners`, in order.
pub(super) fn nearest_edges(corners: [Wide; 2], walls: &[Wall]) -> impl Iterator<Item = Edge> {
    let mut spans = vec![Span {
        start: 0.0,
        end: 1.0,
        nearness: [1.0; 2],
        wall: None,
    }];
    let mut next: Vec<Span> = Vec::new();
    for (index, &[p, q]) in walls.iter().enumerate() {
        let covered = positive(corners.map(|corner| p.cross(corner).z), (0.0, 1.0))
            .and_then(|part| positive(corners.map(|corner| corner.cross(q).z), part));
        let Some((first, last)) = covered else {
            continue;
        };
        let nearness = corners.map(|corner| corner.cross(q - p).z / p.cross(q).z);
        for old in spans.drain(..) {
            let shared = (
                if old.start < first { first } else { old.start },
                if last < old.end { last } else { old.end },
            );
            let lead = [0, 1].map(|k| nearness[k] - old.nearness[k]);
            let Some((start, end)) = positive(lead, shared) else {
                next.push(old);
                continue;
            };
            next.extend((old.start < start).then_some(Span { end: start, ..old }));
            match next.last_mut() {
                Some(previous) if previous.wall == Some(index) => previous.end = end,
                _ => next.push(Span {
                    start,
                    end,
                    nearness,
                    wall: Some(index),
                }),
            }
            next.extend((end < old.end).then_some(Span { start: end, ..old }));
        }
        std::mem::swap(&mut spans, &mut next);
    }
    spans.into_iter().map(move |span| {
        let point =
            |u: f64| (corners[0] + (corners[1] - corners[0]) * u) * (1.0 / at(span.nearness, u));
        (span.wall, [span.start, span.end].map(point))
    })
}
