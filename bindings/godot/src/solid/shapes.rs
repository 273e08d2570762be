//! Godot's 3D shapes as meshes, and as a body's outline.

use godot::classes::{
    BoxShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D, HeightMapShape3D,
    SphereShape3D, WorldBoundaryShape3D,
};
use surefoot::{Mesh, Part, World};

use super::both::body::Outline;
use super::*;
use crate::complaints::Result;

/// The sides of a round shape fall short of it by at most 0.5% of its radius.
const SIDES: u32 = 32;
/// A boundary plane is this many squares across, each so wide: one triangle that large would lose the millimetres.
const PLANE: (usize, f32) = (64, 128.0);

/// `None` for a shape that nothing can stand on or run into.
pub fn mesh_of(shape: &Gd<Shape>, _one_way: bool) -> Result<Option<Mesh>> {
    let mesh = match_class! { shape.clone(),
        cuboid @ BoxShape3D => box_mesh(cuboid.get_size())?,
        ball @ SphereShape3D => Mesh::sphere(ball.get_radius(), SIDES)?,
        capsule @ CapsuleShape => Mesh::capsule(capsule.get_radius(), capsule.get_height(), SIDES)?,
        cylinder @ CylinderShape3D => Mesh::cylinder(cylinder.get_radius(), cylinder.get_height(), SIDES)?,
        convex @ ConvexPolygonShape3D => hull(&points(&convex.get_points()))?,
        concave @ ConcavePolygonShape3D => soup(&points(&concave.get_faces()))?,
        terrain @ HeightMapShape3D => height_map(&terrain)?,
        boundary @ WorldBoundaryShape3D => plane(boundary.get_plane())?,
        _ => return Ok(None),
    };
    Ok(Some(mesh))
}

fn points(points: &PackedVector3Array) -> Vec<V> {
    points.as_slice().iter().copied().map(sf).collect()
}

/// Three corners for each triangle.
fn soup(corners: &[V]) -> Result<Mesh> {
    let triangles: Vec<_> = (0..corners.len() as u32 / 3)
        .map(|k| [3 * k, 3 * k + 1, 3 * k + 2])
        .collect();
    Ok(Mesh::from_triangles(corners, &triangles)?)
}

/// Godot allows a box with no thickness.
fn box_mesh(size: Vector) -> Result<Mesh> {
    if !size.to_array().contains(&0.0) {
        return Ok(Mesh::cuboid(sf(size))?);
    }
    let signs = (0..8).map(|k| [k & 1, k >> 1 & 1, k >> 2].map(|bit| bit as f32 - 0.5));
    hull(
        &signs
            .map(|signs| sf(size * Vector::from_array(signs)))
            .collect::<Vec<_>>(),
    )
}

/// Godot allows points that lie in one plane, as those made from a quad do.
fn hull(points: &[V]) -> Result<Mesh> {
    let error = match Mesh::convex_hull(points) {
        Ok(mesh) => return Ok(mesh),
        Err(error) => error,
    };
    if !points.iter().all(|point| point.is_finite()) {
        return Err(error.into());
    }
    let first = points.first().copied().unwrap_or_default();
    let longest = |a: V, b: V| if b.length() > a.length() { b } else { a };
    let arms = || points.iter().map(|&point| point - first);
    let across = arms().fold(V::ZERO, longest);
    let normal = arms().map(|arm| across.cross(arm)).fold(V::ZERO, longest);
    let Some(normal) = normal.try_normalize() else {
        return soup(&[]);
    };
    // A pyramid too low to matter: a thousandth of its width.
    let middle = first + arms().fold(V::ZERO, |sum, arm| sum + arm) / points.len() as f32;
    Ok(Mesh::convex_hull(
        &[points, &[middle + normal * (across.length() / 1000.0)]].concat(),
    )?)
}

/// A height that is not a number makes a hole.
fn height_map(shape: &HeightMapShape3D) -> Result<Mesh> {
    let (columns, rows) = (
        shape.get_map_width() as usize,
        shape.get_map_depth() as usize,
    );
    let heights = shape.get_map_data();
    let corner = |x: usize, z: usize| {
        let centred = |k: usize, count: usize| k as f32 - (count - 1) as f32 / 2.0;
        let height = heights.as_slice().get(z * columns + x).copied();
        V::new(
            centred(x, columns),
            height.unwrap_or(f32::NAN),
            centred(z, rows),
        )
    };
    grid(columns, rows, corner)
}

fn plane(plane: Plane) -> Result<Mesh> {
    let normal = plane
        .normal
        .try_normalized()
        .ok_or("the plane's normal is zero")?;
    let aside = if normal.x.abs() < 0.5 {
        Vector::RIGHT
    } else {
        Vector::BACK
    };
    let across = normal.cross(aside).normalized();
    let (along, middle) = (
        normal.cross(across),
        normal * (plane.d / plane.normal.length()),
    );
    let out = |k: usize| (k as f32 - (PLANE.0 / 2) as f32) * PLANE.1;
    grid(PLANE.0 + 1, PLANE.0 + 1, |x, z| {
        sf(middle + across * out(x) + along * out(z))
    })
}

/// Each square is cut along the diagonal that Godot cuts a height map by.
fn grid(columns: usize, rows: usize, corner: impl Fn(usize, usize) -> V) -> Result<Mesh> {
    let mut corners = Vec::new();
    for z in 1..rows {
        for x in 1..columns {
            let [b, c] = [corner(x, z - 1), corner(x - 1, z)];
            for triangle in [[corner(x - 1, z - 1), b, c], [b, corner(x, z), c]] {
                if triangle.iter().all(|corner| corner.y.abs() < f32::MAX) {
                    corners.extend(triangle);
                }
            }
        }
    }
    soup(&corners)
}

/// The mesh with its corners turned, scaled and sheared.
pub fn baked(mesh: &Mesh, transform: &Transform) -> Result<Mesh> {
    let mut world = World::new();
    let part = world.add(Part::new(mesh.clone()))?;
    let corners = world.triangles(part).into_iter().flatten();
    soup(
        &corners
            .map(|corner| sf(turn(transform, gd(corner))))
            .collect::<Vec<_>>(),
    )
}

pub fn outline_of(shape: &Gd<Shape>) -> Result<Option<Outline>> {
    let round =
        |radius: f32, height: f32| Outline::round(Vector::new(radius, height / 2.0, radius));
    Ok(match_class! { shape.clone(),
        capsule @ CapsuleShape => Some(round(capsule.get_radius(), capsule.get_height())),
        ball @ SphereShape3D => Some(round(ball.get_radius(), 2.0 * ball.get_radius())),
        _ => mesh_of(shape, false)?.and_then(|mesh| Outline::around(&mesh)),
    })
}

/// The shape that rays and areas meet while a body crouches.
pub fn crouched(radius: f32, height: f32, _is_box: bool) -> Gd<Shape> {
    let mut capsule = CapsuleShape::new_gd();
    capsule.set_radius(radius);
    capsule.set_height(height);
    capsule.upcast()
}
