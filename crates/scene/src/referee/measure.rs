//! Distances between segments and triangles.

use super::Point;

pub(super) type Segment = [Point; 2];

/// A segment whose plan is at most this share of its length leans only by the rounding of its ends.
const UPRIGHT: f64 = 1e-4;

/// The least distance between a segment and a triangle, which may be flat or a point.
pub(super) fn triangle_gap(line: Segment, corners: [Point; 3]) -> f64 {
    let [a, b, c] = corners;
    let edges = [[a, b], [b, c], [c, a]];
    let to_edges = edges
        .iter()
        .map(|&edge| segment_gap(line, edge))
        .fold(f64::INFINITY, f64::min);
    let normal = (b - a).cross(c - a).unit();
    if normal == Point::default() {
        return to_edges;
    }
    let over_face = |point: Point| {
        edges
            .iter()
            .all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
    };
    let [start, end] = line.map(|point| (point - a).dot(normal));
    if start * end < 0.0 && over_face(line[0] + (line[1] - line[0]) * (start / (start - end))) {
        return 0.0;
    }
    let ends = line
        .into_iter()
        .zip([start, end])
        .filter(|&(point, _)| over_face(point));
    ends.map(|(_, height)| height.abs())
        .fold(to_edges, f64::min)
}

/// The nearest points are inside both segments, where the lines' are, or else one is an end.
pub(super) fn segment_gap([a, b]: Segment, [c, d]: Segment) -> f64 {
    let at_ends = (point_gap(a, [c, d]).min(point_gap(b, [c, d])))
        .min(point_gap(c, [a, b]).min(point_gap(d, [a, b])));
    let (u, v) = (b - a, d - c);
    let normal = u.cross(v);
    let share = |other: Point| (c - a).cross(other).dot(normal) / normal.dot(normal);
    let (s, t) = (share(v), share(u));
    match (0.0..=1.0).contains(&s) && (0.0..=1.0).contains(&t) {
        true => at_ends.min((a + u * s - (c + v * t)).length()),
        false => at_ends,
    }
}

/// The point of a segment that is nearest to the line through `point` along the unit vector `up`.
/// Of an upright segment, that is the top.
pub(super) fn nearest_on_plan(point: Point, [from, to]: Segment, up: Point) -> Point {
    let (along, plan) = (to - from, (to - from).across(up));
    if plan.length() <= UPRIGHT * along.length() {
        return if along.dot(up) > 0.0 { to } else { from };
    }
    from + along * ((point - from).dot(plan) / plan.dot(plan)).clamp(0.0, 1.0)
}

fn point_gap(point: Point, line: Segment) -> f64 {
    (nearest_on(point, line) - point).length()
}

fn nearest_on(point: Point, [from, to]: Segment) -> Point {
    let along = to - from;
    let share = (point - from).dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
    from + along * share.clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_gap_is_that_of_the_nearest_sampled_points() {
        const SAMPLES: u32 = 24;
        let mut random = Random::new(1);
        let share = |k: u32| f64::from(k) / f64::from(SAMPLES);
        for round in 0..60 {
            let [p, q, a, b, c] = [(); 5].map(|()| Point([(); 3].map(|()| random.share())));
            let c = if round % 3 == 0 { b } else { c };
            let mut sampled = f64::INFINITY;
            for (i, j) in (0..=SAMPLES).flat_map(|i| (0..=SAMPLES - i).map(move |j| (i, j))) {
                let on_face = a + (b - a) * share(i) + (c - a) * share(j);
                sampled = sampled.min(point_gap(on_face, [p, q]));
            }
            let gap = triangle_gap([p, q], [a, b, c]);
            assert!(
                gap <= sampled + 1e-12 && gap > sampled - 0.04,
                "{gap} against {sampled}"
            );
        }
    }
}
