//! Meshes, from arrays and from primitives.

use std::ffi::c_void;

use surefoot::{Mesh, Vec2, Vec3, Vector};

use crate::call::{Failure, Outcome, SurefootResult};
use crate::handles::{insert, read, write};
use crate::memory::strided;
use crate::vectors::{SurefootVec2, SurefootVec3};

/// A shape made of triangles, or in 2D of segments. Every surface is two-sided; seams, slivers and any winding are fine.
/// It holds a copy of the arrays that it was made from, and many parts can share it.
pub type SurefootMesh = u64;

objects!(Mesh<V> where V => "mesh");

unsafe fn triangles(
    indices: *const c_void,
    count: u32,
    size: u32,
    vertex_count: u32,
) -> Outcome<Vec<[u32; 3]>> {
    let count = count as usize;
    let corners: Vec<u32> = match size {
        0 if count == 0 => (0..vertex_count).collect(),
        2 => strided(indices.cast::<u16>(), count, 2, "indices")?
            .map(u32::from)
            .collect(),
        4 => strided(indices.cast::<u32>(), count, 4, "indices")?.collect(),
        _ => {
            let message = format!("index_size must be 2 or 4, or 0 with no indices, but is {size}");
            return Err(Failure::invalid(message));
        }
    };
    let (triangles, []) = corners.as_chunks() else {
        return Err(Failure::invalid(format!(
            "{} corners do not make whole triangles",
            corners.len()
        )));
    };
    Ok(triangles.to_vec())
}

/// A mesh from an engine's buffers. Each vertex begins with three floats, and `vertex_stride` is the bytes
/// from one to the next: 12 or more, or 0 for 12. There are three indices to a triangle, each of `index_size` bytes: 2 or 4.
/// If `index_size` and `index_count` are 0, every three vertices are a triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_from_triangles(
    vertices: *const c_void,
    vertex_count: u32,
    vertex_stride: u32,
    indices: *const c_void,
    index_count: u32,
    index_size: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, {
        let stride = match vertex_stride as usize {
            0 => size_of::<SurefootVec3>(),
            stride if stride >= size_of::<SurefootVec3>() => stride,
            stride => {
                let message = format!("vertex_stride must be 0 or at least 12, but is {stride}");
                return Err(Failure::invalid(message));
            }
        };
        let vertices = strided(
            vertices.cast::<SurefootVec3>(),
            vertex_count as usize,
            stride,
            "vertices",
        )?;
        let vertices: Vec<Vec3> = vertices.map(Into::into).collect();
        let triangles = triangles(indices, index_count, index_size, vertex_count)?;
        insert(Mesh::from_triangles(&vertices, &triangles)?)?
    })
}

/// A box about the origin, with these whole lengths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_cuboid(
    size: *const SurefootVec3,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::cuboid(get!(size))?)?)
}

/// A ball about the origin, with 3 to 1,024 sides around.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_sphere(
    radius: f32,
    sides: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::sphere(radius, sides)?)?)
}

/// A capsule about the origin, along y. `height` is from tip to tip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_capsule(
    radius: f32,
    height: f32,
    sides: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::capsule(radius, height, sides)?)?)
}

/// A cylinder about the origin, along y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_cylinder(
    radius: f32,
    height: f32,
    sides: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::cylinder(radius, height, sides)?)?)
}

/// The smallest convex shape around the points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_convex_hull(
    points: *const SurefootVec3,
    count: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::convex_hull(slice!(points, count))?)?)
}

/// Terrain from `count` heights along y, in rows of `columns`. Column i of row j is at x = i * spacing.x, z = j * spacing.y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_heightfield(
    heights: *const f32,
    count: u32,
    columns: u32,
    spacing: *const SurefootVec2,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(
        mesh,
        insert(Mesh::heightfield(
            slice!(heights, count),
            columns as usize,
            get!(spacing)
        )?)?
    )
}

/// A mesh from `count` points, two for each segment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh2_from_segments(
    ends: *const SurefootVec2,
    count: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, {
        let (segments, []) = slice!(ends, count).as_chunks() else {
            return Err(Failure::invalid(format!(
                "{count} ends do not make whole segments"
            )));
        };
        insert(Mesh::from_segments(segments)?)?
    })
}

/// An open chain of segments through two or more points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh2_polyline(
    points: *const SurefootVec2,
    count: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::polyline(slice!(points, count))?)?)
}

/// The closed outline through three or more corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh2_polygon(
    corners: *const SurefootVec2,
    count: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::polygon(slice!(corners, count))?)?)
}

/// A box about the origin, with this whole width and height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh2_rectangle(
    size: *const SurefootVec2,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::rectangle(get!(size))?)?)
}

/// A circle about the origin, with 3 to 1,024 sides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh2_circle(
    radius: f32,
    sides: u32,
    mesh: *mut SurefootMesh,
) -> SurefootResult {
    give!(mesh, insert(Mesh::<Vec2>::circle(radius, sides)?)?)
}

/// The number of its triangles or segments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_len(mesh: SurefootMesh, count: *mut u32) -> SurefootResult {
    fn len<V: Vector>(mesh: SurefootMesh) -> Outcome<u32> {
        Ok(read::<Mesh<V>>(mesh)?.len() as u32)
    }
    give!(count, either!(len(mesh)))
}

/// One tag for its whole surface, in the parts that are added from now on. Reports and hits give it back.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_mesh_set_tag(mesh: SurefootMesh, tag: u32) -> SurefootResult {
    fn set<V: Vector>(mesh: SurefootMesh, tag: u32) -> Outcome {
        let mut mesh = write::<Mesh<V>>(mesh)?;
        *mesh = mesh.clone().with_tag(tag);
        Ok(())
    }
    run!(either!(set(mesh, tag)))
}

/// A tag for each of its triangles or segments, in the parts that are added from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mesh_set_tags(
    mesh: SurefootMesh,
    tags: *const u32,
    count: u32,
) -> SurefootResult {
    fn set<V: Vector>(mesh: SurefootMesh, tags: &[u32]) -> Outcome {
        let mut mesh = write::<Mesh<V>>(mesh)?;
        *mesh = mesh.clone().with_tags(tags)?;
        Ok(())
    }
    run!(either!(set(mesh, slice!(tags, count))))
}
