//! Avian's shapes in 2D.

#[path = "body.rs"]
mod body;
#[path = "mirror.rs"]
pub(super) mod mirror;

use avian2d as engine;
use avian2d::collision::collider::RegularPolygonColliderShape;
use avian2d::parry::shape::{SharedShape, TypedShape};
use avian2d::prelude::*;
use surefoot::{Error, Mesh, Vec2, Vec2 as V};

use super::Size;
use crate::meshes::{self, Built, SIDES};

type Segments = Vec<[Vec2; 2]>;

fn mesh_of(shape: &SharedShape, reach: f32) -> Built<V> {
    Mesh::from_segments(&segments_of(shape, reach)?).map_err(|error| error.to_string())
}

fn segments_of(shape: &SharedShape, reach: f32) -> Result<Segments, String> {
    if let Some(RegularPolygonColliderShape(polygon)) = shape.as_shape() {
        return regular(polygon.circumradius(), polygon.sides).map_err(|error| error.to_string());
    }
    Ok(match shape.as_typed_shape() {
        TypedShape::Compound(compound) => {
            let mut all = Vec::new();
            for (pose, shape) in compound.shapes() {
                let place = |end: Vec2| Vec2::from(pose.transform_point(end.into()));
                let segments = segments_of(shape, reach)?;
                all.extend(segments.iter().map(|one| one.map(place)));
            }
            all
        }
        TypedShape::HalfSpace(half_space) => {
            let along = Vec2::from(half_space.normal.perp()) * reach;
            vec![[-along, along]]
        }
        TypedShape::Segment(segment) => vec![[segment.a.into(), segment.b.into()]],
        TypedShape::Polyline(line) => indexed(line.vertices(), line.indices()),
        TypedShape::HeightField(field) => {
            let (vertices, indices) = field.to_polyline();
            indexed(&vertices, &indices)
        }
        TypedShape::Voxels(voxels) => {
            let (vertices, indices) = voxels.to_polyline();
            indexed(&vertices, &indices)
        }
        TypedShape::TriMesh(mesh) => {
            let vertices = mesh.vertices().iter().map(|one| one.extend(0.0).into());
            meshes::outline(&vertices.collect::<Vec<_>>(), mesh.indices())
        }
        TypedShape::Triangle(triangle) => closed(triangle.vertices()),
        TypedShape::ConvexPolygon(polygon) => closed(polygon.points()),
        _ => {
            let convex = shape.as_support_map().ok_or("its shape is not convex")?;
            let directions = (0..SIDES).map(|k| meshes::direction(k as f32 + 0.5));
            let furthest = directions.map(|way| convex.local_support_point(way.into()));
            closed(&furthest.collect::<Vec<_>>())
        }
    })
}

/// With a corner on top. Avian's own corners take sines from the platform, whose bits vary.
fn regular(radius: f32, sides: u32) -> Result<Segments, Error> {
    let mut alone = surefoot::World2::new();
    let part = alone.add(surefoot::Part::new(Mesh::circle(radius, sides.min(SIDES))?))?;
    let turn = |end: Vec2| Vec2::new(-end.y, end.x);
    Ok(alone
        .segments(part)
        .iter()
        .map(|one| one.map(turn))
        .collect())
}

fn indexed(vertices: &[bevy_math::Vec2], indices: &[[u32; 2]]) -> Segments {
    let end = |index: u32| vertices[index as usize].into();
    indices.iter().map(|one| one.map(end)).collect()
}

fn closed(corners: &[bevy_math::Vec2]) -> Segments {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let sides = sides.filter(|(from, to)| from != to);
    sides.map(|(&from, &to)| [from.into(), to.into()]).collect()
}

fn upright(up: V) -> Rotation {
    Rotation::from_sin_cos(-up.x, up.y)
}

fn body_shape(size: Size) -> Collider {
    if size.core_width == 0.0 {
        return Collider::capsule(size.rounding, size.core_height);
    }
    Collider::round_rectangle(size.core_width, size.core_height, size.rounding)
}
