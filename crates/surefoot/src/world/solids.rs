//! Meshes of common shapes. Closed ones are wound so that their normals point out.

use std::ops::RangeInclusive;

use super::{MAX_COORDINATE, Mesh, Mesh2, hull};
use crate::Error;
use crate::error::check_range;
use crate::math::scalar::sin_cos;
use crate::math::{Vec2, Vec3};

/// The sides that a round shape may have. A sphere with the most has a million triangles.
const SIDES: RangeInclusive<u32> = 3..=1024;

pub(super) fn check_size(name: &str, size: f32) -> Result<(), Error> {
    check_range(name, size, 0.0..=MAX_COORDINATE)?;
    if size == 0.0 {
        return Err(Error::invalid(format!("{name} must be more than 0")));
    }
    Ok(())
}

/// The corners of a regular polygon of radius 1, from +x toward +y.
fn ring(sides: u32) -> Result<Vec<Vec2>, Error> {
    check_range(
        "the number of sides",
        sides as f32,
        *SIDES.start() as f32..=*SIDES.end() as f32,
    )?;
    let corner = |k| {
        let (sin, cos) = sin_cos(360.0 * k as f32 / sides as f32);
        Vec2::new(cos, sin)
    };
    Ok((0..sides).map(corner).collect())
}

/// Turns an outline of (radius, height) pairs about the y axis. It starts and ends on the axis, lowest first.
fn lathe(outline: &[Vec2], ring: &[Vec2]) -> Result<Mesh, Error> {
    let circle = |at: Vec2| {
        ring.iter()
            .map(move |way| Vec3::new(at.x * way.x, at.y, at.x * way.y))
    };
    let vertices: Vec<_> = outline.iter().copied().flat_map(circle).collect();
    let (sides, bands) = (ring.len() as u32, outline.len() as u32 - 1);
    let mut triangles = Vec::new();
    for band in 0..bands {
        for side in 0..sides {
            let [a, b] = [side, (side + 1) % sides].map(|side| band * sides + side);
            triangles.extend((band > 0).then_some([a, b + sides, b]));
            triangles.extend((band + 1 < bands).then_some([a, a + sides, b + sides]));
        }
    }
    Mesh::from_triangles(&vertices, &triangles)
}

/// Shapes are centred on the origin, with their axis along y; a [`Part`](super::Part) moves and turns them.
/// Round ones have their corners on the true shape, and from 3 to 1,024 `sides` around.
///
/// Each gives an error if a size is not more than 0 and at most [`MAX_COORDINATE`].
impl Mesh {
    /// A box with these whole lengths along x, y and z.
    pub fn cuboid(size: impl Into<Vec3>) -> Result<Self, Error> {
        let size = size.into();
        for length in size.to_array() {
            check_size("each side of a cuboid", length)?;
        }
        let corner =
            |k: u32| size * Vec3::from([1, 2, 4].map(|bit| if k & bit == 0 { -0.5 } else { 0.5 }));
        let faces = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        Self::from_triangles(
            &[0, 1, 2, 3, 4, 5, 6, 7].map(corner),
            triangles.as_flattened(),
        )
    }

    /// A ball.
    pub fn sphere(radius: f32, sides: u32) -> Result<Self, Error> {
        Self::capsule(radius, 2.0 * radius, sides)
    }

    /// A cylinder with round ends. `height` is from tip to tip, and at least twice the radius.
    pub fn capsule(radius: f32, height: f32, sides: u32) -> Result<Self, Error> {
        check_size("the radius", radius)?;
        check_range("a capsule's height", height, 2.0 * radius..=MAX_COORDINATE)?;
        let (ring, steps) = (ring(sides)?, sides.div_ceil(4));
        let cap = (0..=steps).map(|step| {
            let (sin, cos) = sin_cos(90.0 * step as f32 / steps as f32);
            Vec2::new(radius * cos, radius * sin + (0.5 * height - radius))
        });
        let below = cap.clone().rev().map(|at| Vec2::new(at.x, -at.y));
        let mut outline: Vec<_> = below.chain(cap).collect();
        outline.dedup();
        lathe(&outline, &ring)
    }

    /// A cylinder with flat ends.
    pub fn cylinder(radius: f32, height: f32, sides: u32) -> Result<Self, Error> {
        check_size("the radius", radius)?;
        check_size("a cylinder's height", height)?;
        let outline = [(0.0, -0.5), (radius, -0.5), (radius, 0.5), (0.0, 0.5)];
        lathe(
            &outline.map(|(x, y)| Vec2::new(x, y * height)),
            &ring(sides)?,
        )
    }

    /// The smallest convex shape around the points, where they are.
    ///
    /// # Errors
    /// If a point is not finite or beyond [`MAX_COORDINATE`], or all lie in one plane.
    pub fn convex_hull<P: Into<Vec3> + Copy>(points: &[P]) -> Result<Self, Error> {
        let points: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
        Self::from_triangles(&points, &hull::triangles(&points)?)
    }

    /// Terrain from rows of `columns` heights. The one in column i of row j is at
    /// x = i × `spacing.x`, z = j × `spacing.y`, and each cell gives two triangles, row by row.
    ///
    /// # Errors
    /// If the heights do not fill at least two whole rows of two, or one is not finite.
    pub fn heightfield(
        heights: &[f32],
        columns: usize,
        spacing: impl Into<Vec2>,
    ) -> Result<Self, Error> {
        let (spacing, count) = (spacing.into(), heights.len());
        for length in spacing.to_array() {
            check_size("a heightfield's spacing", length)?;
        }
        if columns < 2 || !count.is_multiple_of(columns) || count / columns < 2 {
            return Err(Error::invalid(format!(
                "a heightfield needs two or more whole rows of two or more heights, but got {count} heights in rows of {columns}"
            )));
        }
        let vertex = |(k, &height): (usize, &f32)| {
            Vec3::new(
                (k % columns) as f32 * spacing.x,
                height,
                (k / columns) as f32 * spacing.y,
            )
        };
        let vertices: Vec<_> = heights.iter().enumerate().map(vertex).collect();
        let cells = (0..count - columns).filter(|k| k % columns != columns - 1);
        let halves = |k| {
            let [a, b, c, d] = [k, k + columns, k + columns + 1, k + 1].map(|k| k as u32);
            [[a, b, c], [a, c, d]]
        };
        Self::from_triangles(&vertices, &cells.flat_map(halves).collect::<Vec<_>>())
    }
}

/// Each gives an error if a point is not finite or beyond [`MAX_COORDINATE`], or a size is not more than 0.
impl Mesh2 {
    /// An open chain of segments through two or more points.
    pub fn polyline<P: Into<Vec2> + Copy>(points: &[P]) -> Result<Self, Error> {
        check_count("polyline", points.len(), 2)?;
        Self::from_segments(
            &points
                .windows(2)
                .map(|ends| [ends[0], ends[1]])
                .collect::<Vec<_>>(),
        )
    }

    /// The closed outline through three or more corners, in either order. Segment i starts at corner i.
    pub fn polygon<P: Into<Vec2> + Copy>(corners: &[P]) -> Result<Self, Error> {
        check_count("polygon", corners.len(), 3)?;
        let corner = |k: usize| corners[k % corners.len()].into();
        let mut sides: Vec<[Vec2; 2]> = (0..corners.len())
            .map(|k| [corner(k), corner(k + 1)])
            .collect();
        let area =
            |&[a, b]: &[Vec2; 2]| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x);
        if sides.iter().map(area).sum::<f64>() < 0.0 {
            sides.iter_mut().for_each(|side| side.reverse());
        }
        Self::from_segments(&sides)
    }

    /// A box about the origin, with this whole width and height.
    pub fn rectangle(size: impl Into<Vec2>) -> Result<Self, Error> {
        let size = size.into();
        for length in size.to_array() {
            check_size("each side of a rectangle", length)?;
        }
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::polygon(&corners.map(|corner| size * Vec2::from(corner)))
    }

    /// A circle about the origin, as a polygon of 3 to 1,024 sides with its corners on it.
    pub fn circle(radius: f32, sides: u32) -> Result<Self, Error> {
        check_size("the radius", radius)?;
        Self::polygon(
            &ring(sides)?
                .into_iter()
                .map(|way| way * radius)
                .collect::<Vec<_>>(),
        )
    }
}

fn check_count(shape: &str, count: usize, least: usize) -> Result<(), Error> {
    if count < least {
        return Err(Error::invalid(format!(
            "a {shape} needs {least} or more points, but got {count}"
        )));
    }
    Ok(())
}
