//! How near solid characters are to each other.

use super::measure::segment_gap;
use super::{Build, Point};
use crate::scenario::Actor;

/// For each character, the gap to the nearest solid one that it meets; `None` if that is more than their sizes away.
pub(super) fn nearest_gaps(actors: &[Actor], bodies: &[(Build, Point)]) -> Vec<Option<f64>> {
    let mut gaps = vec![None::<f64>; actors.len()];
    let span = |index: usize| {
        let (build, feet) = bodies[index];
        let (middle, size) = (build.centre(feet).0[0], build.height + 2.0 * build.radius);
        middle - size..middle + size
    };
    let mut solid: Vec<_> = (0..actors.len())
        .filter(|&index| actors[index].solid)
        .collect();
    solid.sort_by(|&a, &b| span(a).start.total_cmp(&span(b).start));
    for (place, &a) in solid.iter().enumerate() {
        let (reach, meets) = (span(a).end, |a: usize, b: usize| {
            actors[a].body_mask & actors[b].body_layers != 0
        });
        for &b in solid[place + 1..]
            .iter()
            .take_while(|&&b| span(b).start < reach)
        {
            let [(one, at), (other, other_at)] = [bodies[a], bodies[b]];
            let sizes = one.height + other.height + 2.0 * (one.radius + other.radius);
            if meets(a, b) && meets(b, a) && (at - other_at).length() < sizes {
                let gap = gap(bodies[a], bodies[b]);
                for index in [a, b] {
                    gaps[index] = Some(gaps[index].map_or(gap, |least| least.min(gap)));
                }
            }
        }
    }
    gaps
}

fn gap(one: (Build, Point), other: (Build, Point)) -> f64 {
    let axis = |(build, feet): (Build, Point)| {
        let half = build.up * (build.height / 2.0 - build.rounding);
        [build.centre(feet) - half, build.centre(feet) + half]
    };
    // A 2D box is its axis, drawn out to either side.
    let side = one.0.up.cross(Point([0.0, 0.0, 1.0]));
    let width = one.0.radius - one.0.rounding + other.0.radius - other.0.rounding;
    let offset = other.0.centre(other.1) - one.0.centre(one.1);
    let nearer = axis(one).map(|end| end + side * offset.dot(side).clamp(-width, width));
    segment_gap(nearer, axis(other)) - one.0.rounding - other.0.rounding
}
