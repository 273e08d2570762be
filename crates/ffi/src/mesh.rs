//! Meshes, from arrays and from primitives.

use std::ffi::c_void;

use crate::*;

/// A shape made of triangles, or in 2D of segments. Every surface is two-sided; seams, slivers and any winding are fine.
/// It holds a copy of the arrays that it was made from, and many parts can share it.
#[export]
type Mesh<V> = surefoot::Mesh<V>;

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
    Ok(whole_triangles(&corners)?.to_vec())
}

fn whole_triangles(corners: &[u32]) -> Outcome<&[[u32; 3]]> {
    let (triangles, []) = corners.as_chunks() else {
        return Err(Failure::invalid(format!(
            "{} corners do not make whole triangles",
            corners.len()
        )));
    };
    Ok(triangles)
}

/// A box along the axes.
#[export]
#[derive(Default)]
struct Bounds<V> {
    /// Its lowest corner.
    min: V,
    /// Its highest corner.
    max: V,
}

in_both! { SurefootBounds, SurefootBounds2;
    impl From<[V; 2]> for C {
        fn from([min, max]: [V; 2]) -> Self {
            Self { min: min.into(), max: max.into() }
        }
    }
}

#[export]
impl Mesh<Vec3> {
    /// A mesh from an engine's buffers. Each vertex begins with three floats, and `vertex_stride` is the bytes
    /// from one to the next: 12 or more, or 0 for 12. There are three indices to a triangle, each of `index_size` bytes: 2 or 4.
    /// If `index_size` and `index_count` are 0, every three vertices are a triangle.
    fn from_triangles(
        vertices: *const c_void,
        vertex_count: u32,
        vertex_stride: usize,
        indices: *const c_void,
        index_count: u32,
        index_size: u32,
    ) -> Self {
        let stride = match vertex_stride {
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
        Mesh::from_triangles(
            &vertices,
            &triangles(indices, index_count, index_size, vertex_count)?,
        )?
    }

    /// A mesh that is built on all cores, with the same bits. `corners` has three indices of points for each triangle.
    /// The threads start at the first such call, and stay until the process ends.
    #[export(threads)]
    fn par_from_triangles(points: &[Vec3], corners: &[u32]) -> Self {
        Mesh::par_from_triangles(points, whole_triangles(corners)?)?
    }

    /// A box about the origin, with these whole lengths.
    fn cuboid(size: Vec3) -> Result<Self>;

    /// A ball about the origin, with 3 to 1,024 sides around.
    fn sphere(radius: f32, sides: usize) -> Result<Self>;

    /// A capsule about the origin, along y. `height` is from tip to tip.
    fn capsule(radius: f32, height: f32, sides: usize) -> Result<Self>;

    /// A cylinder about the origin, along y.
    fn cylinder(radius: f32, height: f32, sides: usize) -> Result<Self>;

    /// The smallest convex shape around the points.
    fn convex_hull(points: &[Vec3]) -> Result<Self>;

    /// Terrain from heights along y, in rows of `columns`. Column i of row j is at x = i * spacing.x, z = j * spacing.y.
    fn heightfield(heights: &[f32], columns: usize, spacing: Vec2) -> Result<Self>;
}

#[export]
impl Mesh<Vec2> {
    /// From two points for each segment.
    fn from_segments(ends: &[Vec2]) -> Self {
        let (segments, []) = ends.as_chunks() else {
            return Err(Failure::invalid(format!(
                "{} ends do not make whole segments",
                ends.len()
            )));
        };
        Mesh::from_segments(segments)?
    }

    /// An open chain of segments through two or more points.
    fn polyline(points: &[Vec2]) -> Result<Self>;

    /// The closed outline through three or more corners.
    fn polygon(corners: &[Vec2]) -> Result<Self>;

    /// A box about the origin, with this whole width and height.
    fn rectangle(size: Vec2) -> Result<Self>;

    /// A circle about the origin, with 3 to 1,024 sides.
    fn circle(radius: f32, sides: usize) -> Result<Self>;
}

#[export]
impl Mesh<V> {
    /// The number of its triangles or segments.
    fn len(&self) -> usize;

    /// The box around it; none if it is empty.
    fn bounds(&self) -> Option<Bounds<V>>;

    /// One tag for its whole surface, in the parts that are added from now on. Reports and hits give it back.
    fn set_tag(&mut self, tag: u32) {
        *self = self.clone().with_tag(tag);
    }

    /// A tag for each of its triangles or segments, in the parts that are added from now on.
    fn set_tags(&mut self, tags: &[u32]) {
        *self = self.clone().with_tags(tags)?;
    }
}
