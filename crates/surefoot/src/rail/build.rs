//! From a caller's points to a path.

use super::Ends;
use super::path::Path;
use super::span::Curve;
use crate::math::Vec3;
use crate::math::wide::Wide;
use crate::{Error, MAX_COORDINATE};

pub(super) fn checked(points: Vec<Vec3>) -> Result<Vec<Wide>, Error> {
    if points.is_empty() {
        return Err(Error::invalid("a rail needs at least one point"));
    }
    for (index, point) in points.iter().enumerate() {
        let mut values = point.to_array().into_iter();
        if let Some(value) = values.find(|value| !(0.0..=MAX_COORDINATE).contains(&value.abs())) {
            return Err(Error::invalid(format!(
                "point {index} of the rail has the coordinate {value}, but each must be within ±{MAX_COORDINATE}"
            )));
        }
    }
    Ok(points.into_iter().map(Wide::of).collect())
}

/// The points without repeats, and on a closed rail with the start again at the end.
fn route(mut points: Vec<Wide>, ends: Ends) -> Vec<Wide> {
    if ends == Ends::Closed {
        points.push(points[0]);
    }
    points.dedup();
    points
}

pub(super) fn polyline(points: Vec<Wide>, ends: Ends) -> Path {
    Path::straight(&route(points, ends), ends)
}

pub(super) fn smooth(points: Vec<Wide>, ends: Ends) -> Path {
    let points = route(points, ends);
    let count = points.len();
    if count < 3 {
        return Path::straight(&points, ends);
    }
    let (before, after) = match ends {
        Ends::Closed => (points[count - 2], points[1]),
        Ends::Open => (
            points[0] * 2.0 - points[1],
            points[count - 1] * 2.0 - points[count - 2],
        ),
    };
    let padded = [&[before], &points[..], &[after]].concat();
    let curves = padded.windows(4).map(|p| {
        Curve([
            p[1],
            handle(p[0], p[1], p[2]),
            handle(p[3], p[2], p[1]),
            p[2],
        ])
    });
    Path::curved(points[0], curves, ends)
}

/// The Bézier handle that leaves `point` toward `next`. Each piece is given the square root of its
/// length as its time, and the velocity at a point is that of the parabola through its neighbours.
fn handle(previous: Wide, point: Wide, next: Wide) -> Wide {
    let (arriving, leaving) = (point - previous, next - point);
    let (before, after) = (arriving.length().sqrt(), leaving.length().sqrt());
    if before == 0.0 {
        return point + leaving * (1.0 / 3.0);
    }
    let velocity =
        (arriving * (after / before) + leaving * (before / after)) * (1.0 / (before + after));
    point + velocity * (after / 3.0)
}

pub(super) fn bezier(mut points: Vec<Wide>, ends: Ends) -> Result<Path, Error> {
    let (count, start, end) = (points.len(), points[0], points[points.len() - 1]);
    match (ends, count % 3) {
        (Ends::Open, 1) => {}
        (Ends::Closed, 0) => points.push(start),
        (Ends::Closed, 1) => {
            let third = (start - end) * (1.0 / 3.0);
            points.extend([end + third, start - third, start]);
        }
        _ => {
            return Err(Error::invalid(format!(
                "a Bézier rail needs a start and then 3 points for each curve (4, 7, 10 and so on), but has {count}"
            )));
        }
    }
    let curves = points
        .windows(4)
        .step_by(3)
        .map(|p| Curve([p[0], p[1], p[2], p[3]]));
    Ok(Path::curved(start, curves, ends))
}
