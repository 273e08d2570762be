//! From Bevy's meshes to the library's.

use std::collections::BTreeMap;

use bevy_mesh::PrimitiveTopology;
use surefoot::{Error, Filter, Mesh, Quat, Vec2, Vec3, Vector, World};

use crate::dimension::Dimension;
use crate::placement::Stretch;

/// The sides around a ball, a cylinder or a circle. They stray from it by 0.5% of its radius.
pub(crate) const SIDES: u32 = 32;

/// +x, turned toward +y by this many of [`SIDES`].
pub(crate) fn direction(sides: f32) -> Vec2 {
    let rotation = Quat::from_axis_angle(Vec3::Z, sides * 360.0 / SIDES as f32);
    Vec2::from_vec3(rotation * Vec3::X)
}

/// A mesh, or why there is none.
pub(crate) type Built<V> = Result<Mesh<V>, String>;

pub(crate) fn convert<V: Dimension>(mesh: &bevy_mesh::Mesh) -> Built<V> {
    let unreadable = |_| "the mesh's asset_usage lacks MAIN_WORLD, so its data is gone";
    let positions = mesh
        .try_attribute_option(bevy_mesh::Mesh::ATTRIBUTE_POSITION)
        .map_err(unreadable)?
        .and_then(|values| values.as_float3())
        .ok_or("the mesh has no positions")?;
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(unreadable)? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let triangles = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => indices.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => {
            let restart = match mesh.try_indices_option() {
                Ok(Some(bevy_mesh::Indices::U16(_))) => u16::MAX.into(),
                _ => u32::MAX,
            };
            let strips = indices.split(|&index| index == restart);
            strips.flat_map(triangles_of_strip).collect()
        }
        other => return Err(format!("the mesh is a {other:?}, and has no triangles")),
    };
    let count = positions.len();
    if let Some(index) = triangles.iter().flatten().find(|&&i| i as usize >= count) {
        return Err(format!(
            "the mesh has the index {index}, but {count} vertices"
        ));
    }
    let vertices: Vec<Vec3> = positions.iter().map(|&position| position.into()).collect();
    V::mesh_of_triangles(&vertices, &triangles).map_err(|error| error.to_string())
}

fn triangles_of_strip(strip: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let wound = |(k, &[a, b, c]): (usize, &[u32; 3])| [[a, b, c], [b, a, c]][k % 2];
    strip.array_windows().enumerate().map(wound)
}

/// The edges that only one triangle has. Vertices in one place count as one.
pub(crate) fn outline(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<[Vec2; 2]> {
    // Adding zero turns -0 into 0.
    let bits = |point: Vec2| point.to_array().map(|value| (value + 0.0).to_bits());
    let mut edges = BTreeMap::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| Vec2::from_vec3(vertices[index as usize]));
        if bits(a) == bits(b) || bits(b) == bits(c) || bits(c) == bits(a) {
            continue;
        }
        for edge in [[a, b], [b, c], [c, a]] {
            let mut ends = edge.map(bits);
            ends.sort_unstable();
            let shared = |edge: &mut Option<_>| *edge = None;
            edges.entry(ends).and_modify(shared).or_insert(Some(edge));
        }
    }
    edges.into_values().flatten().collect()
}

/// A part can only be scaled along its own axes, so any other stretch goes into a copy of its mesh.
pub(crate) fn stretched<V: Dimension>(mesh: Mesh<V>, stretch: Stretch) -> Result<Mesh<V>, Error> {
    let mut alone = World::new();
    let part = alone.add(surefoot::Part::new(mesh))?;
    let map = |point: V| V::from_vec3(stretch.apply(point.to_vec3()));
    let (mesh, middles) = V::mapped(&alone, part, map)?;
    let tag_at = |middle| {
        let nearest = alone.nearest_point(middle, f32::INFINITY, Filter::ALL);
        nearest.map_or(0, |hit| hit.tag)
    };
    mesh.with_tags(&middles.into_iter().map(tag_at).collect::<Vec<_>>())
}
