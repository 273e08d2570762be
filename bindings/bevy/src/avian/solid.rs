//! Avian's shapes in 3D.

#[path = "body.rs"]
mod body;
#[path = "mirror.rs"]
pub(super) mod mirror;

use avian3d as engine;
use avian3d::parry::shape::{SharedShape, TypedShape};
use avian3d::prelude::*;
use surefoot::{Error, Mesh, Pose, Quat, Vec3, Vec3 as V};

use super::Size;
use crate::meshes::{self, Built, SIDES};

type Triangles = Vec<[Vec3; 3]>;

fn mesh_of(shape: &SharedShape, reach: f32) -> Built<V> {
    let triangles = triangles_of(shape, reach)?;
    let indices: Vec<_> = (0..3 * triangles.len() as u32).collect();
    Mesh::from_triangles(triangles.as_flattened(), indices.as_chunks().0)
        .map_err(|error| error.to_string())
}

fn triangles_of(shape: &SharedShape, reach: f32) -> Result<Triangles, String> {
    match shape.as_typed_shape() {
        TypedShape::Compound(compound) => {
            let mut all = Vec::new();
            for (pose, shape) in compound.shapes() {
                let pose = Pose::new(pose.translation, pose.rotation);
                all.extend(placed(triangles_of(shape, reach)?, pose));
            }
            Ok(all)
        }
        TypedShape::HalfSpace(half_space) => {
            let rotation = Quat::between(Vec3::Y, half_space.normal);
            let [x, z] = [Vec3::X, Vec3::Z].map(|axis| rotation * axis * reach);
            Ok(vec![[x + z, x - z, -x - z], [x + z, -x - z, z - x]])
        }
        // Avian's own meshes of these four take sines from the platform, whose bits vary.
        TypedShape::Ball(ball) => unpack(Mesh::sphere(ball.radius, SIDES)),
        TypedShape::Capsule(capsule) => {
            let [top, bottom] = [capsule.segment.a, capsule.segment.b].map(Vec3::from);
            let height = (top - bottom).length() + 2.0 * capsule.radius;
            let upright = unpack(Mesh::capsule(capsule.radius, height, SIDES))?;
            let pose = Pose::new((top + bottom) * 0.5, Quat::between(Vec3::Y, top - bottom));
            Ok(placed(upright, pose))
        }
        TypedShape::Cylinder(it) => cylinder(it.radius, it.half_height),
        TypedShape::Cone(it) => cone(it.radius, it.half_height),
        // Avian's own meshes of these leave out the rounded border.
        TypedShape::RoundCuboid(_)
        | TypedShape::RoundTriangle(_)
        | TypedShape::RoundCylinder(_)
        | TypedShape::RoundCone(_)
        | TypedShape::RoundConvexPolyhedron(_)
        | TypedShape::Custom(_) => hull_of(shape),
        _ => {
            let mesh = Collider::from(shape.clone()).trimesh_builder().build();
            let mesh = mesh.map_err(|error| error.to_string())?;
            let corner = |index: u32| Vec3::from(mesh.vertices[index as usize]);
            Ok(mesh.indices.iter().map(|one| one.map(corner)).collect())
        }
    }
}

fn cylinder(radius: f32, half_height: f32) -> Result<Triangles, String> {
    unpack(Mesh::cylinder(radius, 2.0 * half_height, SIDES))
}

/// A cylinder whose top is drawn together into a tip.
fn cone(radius: f32, half_height: f32) -> Result<Triangles, String> {
    let mut triangles = cylinder(radius, half_height)?;
    triangles.retain(|one| one.iter().filter(|corner| corner.y > 0.0).count() < 2);
    for corner in triangles.as_flattened_mut() {
        if corner.y > 0.0 {
            *corner = Vec3::Y * half_height;
        }
    }
    Ok(triangles)
}

/// The hull of a convex shape's furthest points in many directions.
fn hull_of(shape: &SharedShape) -> Result<Triangles, String> {
    let convex = shape.as_support_map().ok_or("its shape is not convex")?;
    let mut points = Vec::new();
    for down in 0..SIDES / 2 {
        let tilt = meshes::direction(down as f32 + 0.5);
        points.extend((0..SIDES).map(|around| {
            let level = meshes::direction(around as f32 + 0.5) * tilt.y;
            convex.local_support_point([level.x, tilt.x, level.y].into())
        }));
    }
    unpack(Mesh::convex_hull(&points))
}

fn unpack(mesh: Result<Mesh, Error>) -> Result<Triangles, String> {
    let mut alone = surefoot::World::new();
    let part = mesh.and_then(|mesh| alone.add(surefoot::Part::new(mesh)));
    Ok(alone.triangles(part.map_err(|error| error.to_string())?))
}

fn placed(mut triangles: Triangles, pose: Pose) -> Triangles {
    for corner in triangles.as_flattened_mut() {
        *corner = pose.transform_point(*corner);
    }
    triangles
}

fn upright(up: V) -> Rotation {
    Rotation(Quat::between(Vec3::Y, up).into())
}

fn body_shape(size: Size) -> Collider {
    Collider::capsule(size.rounding, size.core_height)
}
