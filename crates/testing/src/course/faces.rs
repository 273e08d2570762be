//! What only the course does to faces.

use surefoot::Vec3;
use surefoot_scene::Face;

pub fn flipped(faces: Vec<Face>) -> Vec<Face> {
    faces.into_iter().map(|[a, b, c]| [c, b, a]).collect()
}

/// The segments in which the plane `normal` · p = `at` cuts the faces.
pub fn cross_section(faces: &[Face], normal: Vec3, at: f32) -> Vec<Face> {
    let cut = |&[a, b, c]: &Face| {
        let mut crossings = [(a, b), (b, c), (c, a)].into_iter().filter_map(|(a, b)| {
            // Always from below to above, so that two faces cut their shared edge at the same point.
            let (a, b) = if a.dot(normal) < b.dot(normal) {
                (a, b)
            } else {
                (b, a)
            };
            let (low, high) = (a.dot(normal) - at, b.dot(normal) - at);
            (low < 0.0 && high >= 0.0).then(|| a + (b - a) * (low / (low - high)))
        });
        let (from, to) = (crossings.next()?, crossings.next()?);
        Some([from, to, to])
    };
    faces.iter().filter_map(cut).collect()
}
