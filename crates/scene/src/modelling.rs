//! Shapes for the built-in levels, in metres with y up. Their faces are wound toward the open air.

use std::ops::Range;

use surefoot::{Quat, Vec3};

use crate::faces::{Face, cuboid, edges, quad};

/// A point of a ground plan (x, z), or of a side view (x, y).
pub type Plan = (f32, f32);
pub type Span = Range<f32>;

/// A cell size that leaves a surface uncut.
pub const WHOLE: f32 = f32::INFINITY;

pub fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    (sin as f32, cos as f32)
}

pub fn tan(degrees: f32) -> f32 {
    let (sin, cos) = sin_cos(degrees);
    sin / cos
}

/// A level vector of this length, turned from +x toward +z.
pub fn heading(length: f32, degrees: f32) -> Vec3 {
    let (sin, cos) = sin_cos(degrees);
    Vec3::new(cos, 0.0, sin) * length
}

/// A surface through a grid of points, each asked for once so that neighbours share their corners exactly.
pub fn grid(rows: usize, columns: usize, mut point: impl FnMut(usize, usize) -> Vec3) -> Vec<Face> {
    let points: Vec<Vec<Vec3>> = (0..=rows)
        .map(|row| (0..=columns).map(|column| point(row, column)).collect())
        .collect();
    let strips = points.windows(2).flat_map(|pair| {
        let (near, far) = (&pair[0], &pair[1]);
        (0..columns).flat_map(|k| quad([near[k], far[k], far[k + 1], near[k + 1]]))
    });
    strips.collect()
}

/// The line from `from` to `to` swept by `sweep`, in cells of at most `cell` a side.
pub fn sheet(from: Vec3, to: Vec3, sweep: Vec3, cell: f32) -> Vec<Face> {
    let cuts = |length: f32| ((length / cell).ceil() as usize).max(1);
    let (rows, columns) = (cuts(from.distance(to)), cuts(sweep.length()));
    grid(rows, columns, |row, column| {
        let along = if row == rows {
            to
        } else {
            from + (to - from) * (row as f32 / rows as f32)
        };
        along + sweep * (column as f32 / columns as f32)
    })
}

/// A side view swept along z; the air is on the left of the way that it is drawn.
pub fn profile(points: &[Plan], z: Span, cell: f32) -> Vec<Face> {
    let (point, sweep) = (|(x, y)| Vec3::new(x, y, z.end), Vec3::Z * (z.start - z.end));
    let sheets = edges(points, false).flat_map(|(a, b)| sheet(point(a), point(b), sweep, cell));
    sheets.collect()
}

pub fn floor(x: Span, y: f32, z: Span, cell: f32) -> Vec<Face> {
    profile(&[(x.start, y), (x.end, y)], z, cell)
}

/// Upright walls along a plan; one that is drawn along +x faces +z.
pub fn fence(points: &[Plan], y: Span, cell: f32) -> Vec<Face> {
    let (point, sweep) = (
        |(x, z)| Vec3::new(x, y.start, z),
        Vec3::Y * (y.end - y.start),
    );
    let sheets = edges(points, false).flat_map(|(a, b)| sheet(point(a), point(b), sweep, cell));
    sheets.collect()
}

pub fn block(x: Span, y: Span, z: Span) -> Vec<Face> {
    cuboid(
        Vec3::new(x.start, y.start, z.start),
        Vec3::new(x.end, y.end, z.end),
    )
}

/// A closed plan whose fence faces inward.
pub fn ring(centre: Plan, radius: f32, sides: u16) -> Vec<Plan> {
    let corners =
        (0..=sides).map(|k| heading(radius, 360.0 * f32::from(k % sides) / f32::from(sides)));
    corners
        .map(|corner| (centre.0 + corner.x, centre.1 + corner.z))
        .collect()
}

/// An outline of (radius, y), drawn from the bottom up, spun about the y axis.
pub fn lathe(outline: &[Plan], sides: u16) -> Vec<Face> {
    let mut faces = grid(outline.len() - 1, sides.into(), |row, side| {
        let (radius, y) = outline[row];
        heading(
            radius,
            360.0 * (side % usize::from(sides)) as f32 / f32::from(sides),
        ) + Vec3::Y * y
    });
    faces.retain(|[a, b, c]| a != b && b != c && c != a);
    faces
}

/// Ground with the height that `height` gives at each (x, z) of a grid.
pub fn terrain(x: Span, z: Span, cell: f32, mut height: impl FnMut(f32, f32) -> f32) -> Vec<Face> {
    let cells = |span: &Span| ((span.end - span.start) / cell).round() as usize;
    grid(cells(&z), cells(&x), |row, column| {
        let (x, z) = (x.start + column as f32 * cell, z.start + row as f32 * cell);
        Vec3::new(x, height(x, z), z)
    })
}

/// The side view of steps that go up along +x from (`x`, 0), to the top of the last riser.
pub fn flight(x: f32, rise: f32, run: f32, steps: u16) -> Vec<Plan> {
    let risers = (0..steps).map(f32::from);
    risers
        .flat_map(|k| [(x + k * run, k * rise), (x + k * run, (k + 1.0) * rise)])
        .collect()
}

pub fn moved(faces: Vec<Face>, by: impl Into<Vec3>) -> Vec<Face> {
    let by = by.into();
    faces
        .into_iter()
        .map(|face| face.map(|corner| corner + by))
        .collect()
}

pub fn turned(faces: Vec<Face>, axis: Vec3, degrees: f32) -> Vec<Face> {
    let turn = Quat::from_axis_angle(axis, degrees);
    faces
        .into_iter()
        .map(|face| face.map(|corner| turn * corner))
        .collect()
}
