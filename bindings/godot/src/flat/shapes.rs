//! Godot's 2D shapes as meshes, and as a body's outline.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConcavePolygonShape2D, ConvexPolygonShape2D, RectangleShape2D,
    SegmentShape2D, WorldBoundaryShape2D,
};
use surefoot::{Mesh2, Part, World2};

use super::both::body::Outline;
use super::*;
use crate::complaints::Result;

/// The sides of a round shape fall short of it by at most 0.12% of its radius.
const SIDES: u32 = 64;
/// A boundary line reaches this many segments each way, each so long: one that long would lose the fractions of a pixel.
const LINE: (i16, f32) = (1024, 512.0);

/// `None` for a shape that nothing can stand on or run into.
pub fn mesh_of(shape: &Gd<Shape>, one_way: bool) -> Result<Option<Mesh2>> {
    let mesh = match_class! { shape.clone(),
        rectangle @ RectangleShape2D => {
            let Vector { x, y } = rectangle.get_size() / 2.0;
            polygon(&[[-x, -y], [x, -y], [x, y], [-x, y]].map(V::from), one_way)?
        },
        circle @ CircleShape2D => polygon(&stadium(circle.get_radius(), 0.0), one_way)?,
        capsule @ CapsuleShape2D => {
            let radius = capsule.get_radius();
            polygon(&stadium(radius, capsule.get_height() / 2.0 - radius), one_way)?
        },
        convex @ ConvexPolygonShape2D => polygon(&points(&convex.get_points()), one_way)?,
        concave @ ConcavePolygonShape2D => Mesh2::from_segments(points(&concave.get_segments()).as_chunks().0)?,
        segment @ SegmentShape2D => Mesh2::polyline(&[segment.get_a(), segment.get_b()].map(sf))?,
        boundary @ WorldBoundaryShape2D => line(boundary.get_normal(), boundary.get_distance())?,
        _ => return Ok(None),
    };
    Ok(Some(mesh))
}

pub fn points(points: &PackedVector2Array) -> Vec<V> {
    points.as_slice().iter().copied().map(sf).collect()
}

/// Of a one-way polygon only the top is kept, or a jump that ends inside would land on its bottom.
pub fn polygon(corners: &[V], one_way: bool) -> Result<Mesh2> {
    if corners.len() < 3 {
        return Ok(Mesh2::from_segments::<V>(&[])?);
    }
    if !one_way {
        return Ok(Mesh2::polygon(corners)?);
    }
    let edges = || {
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .map(|(&a, &b)| [a, b])
    };
    let area: f32 = edges().map(|[a, b]| a.cross(b)).sum();
    let top: Vec<_> = edges()
        .filter(|[a, b]| (b.x - a.x) * area.signum() > 0.0)
        .collect();
    Ok(Mesh2::from_segments(&top)?)
}

/// Two half circles, whose centres are `reach` above and below the origin.
fn stadium(radius: f32, reach: f32) -> Vec<V> {
    let half = (0..=SIDES / 2).map(|k| {
        let turn = surefoot::Pose2::default().turned(k as f32 * (360.0 / SIDES as f32));
        turn.transform_point([radius, 0.0]) + V::new(0.0, reach)
    });
    half.clone().chain(half.map(|corner| -corner)).collect()
}

fn line(normal: Vector, distance: f32) -> Result<Mesh2> {
    let normal = normal
        .try_normalized()
        .ok_or("the boundary's normal is zero")?;
    let point = |k: i16| sf(normal * distance + normal.orthogonal() * (f32::from(k) * LINE.1));
    Ok(Mesh2::polyline(
        &(-LINE.0..=LINE.0).map(point).collect::<Vec<_>>(),
    )?)
}

/// The mesh with its corners turned, scaled and skewed.
pub fn baked(mesh: &Mesh2, transform: &Transform) -> Result<Mesh2> {
    let mut world = World2::new();
    let part = world.add(Part::new(mesh.clone()))?;
    let bake = |ends: [V; 2]| ends.map(|end| sf(turn(transform, gd(end))));
    Ok(Mesh2::from_segments(
        &world
            .segments(part)
            .into_iter()
            .map(bake)
            .collect::<Vec<_>>(),
    )?)
}

pub fn outline_of(shape: &Gd<Shape>) -> Result<Option<Outline>> {
    Ok(match_class! { shape.clone(),
        capsule @ CapsuleShape2D => Some(Outline::round(Vector::new(capsule.get_radius(), capsule.get_height() / 2.0))),
        circle @ CircleShape2D => Some(Outline::round(Vector::splat(circle.get_radius()))),
        rectangle @ RectangleShape2D => Some(Outline { is_box: true, ..Outline::round(rectangle.get_size() / 2.0) }),
        _ => mesh_of(shape, false)?.and_then(|mesh| Outline::around(&mesh)),
    })
}

/// The shape that rays and areas meet while a body crouches.
pub fn crouched(radius: f32, height: f32, is_box: bool) -> Gd<Shape> {
    if is_box {
        let mut rectangle = RectangleShape2D::new_gd();
        rectangle.set_size(Vector::new(2.0 * radius, height));
        return rectangle.upcast();
    }
    let mut capsule = CapsuleShape2D::new_gd();
    capsule.set_radius(radius);
    capsule.set_height(height);
    capsule.upcast()
}
