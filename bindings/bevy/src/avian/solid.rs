//! Avian's shapes in 3D.

#[path = "body.rs"]
mod body;
#[path = "mirror.rs"]
pub(super) mod mirror;

use avian3d as engine;
use avian3d::parry::shape::{SharedShape, TypedShape};
use avian3d::prelude::*;
use surefoot::{Mesh, Quat, Vec3, Vec3 as V};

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
                let pose = surefoot::Pose::new(pose.translation, pose.rotation);
                let place = |one: [Vec3; 3]| one.map(|corner| pose.transform_point(corner));
                all.extend(triangles_of(shape, reach)?.into_iter().map(place));
            }
            Ok(all)
        }
        TypedShape::HalfSpace(half_space) => {
            let rotation = Quat::between(Vec3::Y, half_space.normal);
            let [x, z] = [Vec3::X, Vec3::Z].map(|axis| rotation * axis * reach);
            Ok(vec![[x + z, x - z, -x - z], [x + z, -x - z, z - x]])
        }
        // Avian's own meshes of these leave out the rounded border.
        TypedShape::RoundCuboid(_)
        | TypedShape::RoundTriangle(_)
        | TypedShape::RoundCylinder(_)
        | TypedShape::RoundCone(_)
        | TypedShape::RoundConvexPolyhedron(_)
        | TypedShape::Custom(_) => hull_of(shape),
        _ => {
            let mut builder = Collider::from(shape.clone()).trimesh_builder();
            let mesh = builder.fallback_subdivisions(SIDES).build();
            let mesh = mesh.map_err(|error| error.to_string())?;
            let corner = |index: u32| Vec3::from(mesh.vertices[index as usize]);
            Ok(mesh.indices.iter().map(|one| one.map(corner)).collect())
        }
    }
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
    let mut alone = surefoot::World::new();
    let part = Mesh::convex_hull(&points).and_then(|hull| alone.add(surefoot::Part::new(hull)));
    Ok(alone.triangles(part.map_err(|error| error.to_string())?))
}

fn upright(up: V) -> Rotation {
    Rotation(Quat::between(Vec3::Y, up).into())
}

fn body_shape(size: Size) -> Collider {
    Collider::capsule(size.rounding, size.core_height)
}
