//! Loose triangles and segments, and the simple shapes that are made of them.

use std::sync::LazyLock;

use surefoot::{Mesh, Part, Vec3, World};

/// A triangle; in 2D, a segment whose last corner is repeated.
pub type Face = [Vec3; 3];

pub(crate) fn segment(from: Vec3, to: Vec3) -> Face {
    [from, to, to]
}

/// Two triangles with the winding of the four corners.
pub(crate) fn quad([a, b, c, d]: [Vec3; 4]) -> [Face; 2] {
    [[a, b, c], [a, c, d]]
}

/// Each point with the next, and if `closed` the last with the first.
pub(crate) fn edges<T: Copy>(points: &[T], closed: bool) -> impl Iterator<Item = (T, T)> {
    let ends = points
        .iter()
        .skip(1)
        .chain(points.first().filter(|_| closed));
    points.iter().copied().zip(ends.copied())
}

/// The six sides of a box, wound to face out.
pub(crate) fn cuboid(min: Vec3, max: Vec3) -> Vec<Face> {
    // Stretched corner by corner, since a size and a centre would round, and a box may be flat.
    static UNIT: LazyLock<Vec<Face>> = LazyLock::new(|| {
        let mut world = World::new();
        let part = Mesh::cuboid([1.0; 3]).and_then(|cube| world.add(Part::new(cube)));
        world.triangles(part.expect("a unit cube is within every limit"))
    });
    let stretch = |corner: Vec3| {
        let end = |coordinate: f32| if coordinate < 0.0 { min } else { max };
        Vec3::new(end(corner.x).x, end(corner.y).y, end(corner.z).z)
    };
    UNIT.iter().map(|face| face.map(stretch)).collect()
}

/// The four sides of a rectangle in 2D.
pub(crate) fn rectangle(min: Vec3, max: Vec3) -> Vec<Face> {
    let corners = [
        min,
        Vec3::new(max.x, min.y, 0.0),
        max,
        Vec3::new(min.x, max.y, 0.0),
    ];
    edges(&corners, true)
        .map(|(from, to)| segment(from, to))
        .collect()
}

/// The least and the greatest corner of the box around the faces; `None` if there are none.
pub fn bounds<'a>(faces: impl IntoIterator<Item = &'a Face>) -> Option<(Vec3, Vec3)> {
    let points = faces.into_iter().flatten().map(|&point| (point, point));
    points.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
