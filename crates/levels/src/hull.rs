//! Convex hulls by Quickhull (Barber, Dobkin and Huhdanpaa), in whole numbers, so that every machine gets the same one.

use std::collections::HashMap;

use surefoot::Vec3;

use crate::error::Fault;
use crate::limits::Budget;

/// Steps across the points' box along each axis: finer than an f32, and few enough that a volume fits an i128.
const STEPS: f64 = (1 << 30) as f64;
/// What making a face counts for, in tests of a point against one. This also bounds the memory.
const FACE_WORK: usize = 50;

type Point = [i64; 3];

struct Face {
    /// Anticlockwise from outside.
    corners: [usize; 3],
    normal: [i64; 3],
    /// The points that wait in front of it.
    outside: Vec<usize>,
    is_buried: bool,
}

struct Hull<'a> {
    points: Vec<Point>,
    faces: Vec<Face>,
    /// The latest face on the left of each edge.
    edges: HashMap<[usize; 2], usize>,
    work: &'a mut Budget,
}

/// The hull of the corners of `triangles`, as triangles of the same `vertices`. Points in a plane give their
/// polygon, and points in a line nothing.
pub(crate) fn hull(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    work: &mut Budget,
) -> Result<Vec<[u32; 3]>, Fault> {
    work.spend(3 * triangles.len())?;
    let mut used = triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    let corners = Vec::from_iter(used.iter().map(|&index| vertices[index as usize]));
    if !corners.iter().all(|corner| corner.is_finite()) {
        return Err("a vertex is not finite".into());
    }
    let mut hull = Hull {
        points: on_grid(&corners),
        faces: Vec::new(),
        edges: HashMap::new(),
        work,
    };
    let Some([a, b, c, d]) = hull.first_corners() else {
        return Ok(Vec::new());
    };
    let everything = (0..hull.points.len()).collect();
    hull.add_faces(&[[a, c, b], [a, b, d], [b, c, d], [c, a, d]], everything)?;
    let mut next = 0;
    while let Some(face) = hull.faces.get(next) {
        let height = |&&point: &&usize| hull.height(face, point);
        if let Some(&farthest) = face.outside.iter().max_by_key(height) {
            hull.grow(next, farthest)?;
        }
        next += 1;
    }
    let is_real = |face: &&Face| !face.is_buried && face.corners.iter().all(|&i| i < used.len());
    let faces = hull.faces.iter().filter(is_real);
    Ok(faces.map(|face| face.corners.map(|i| used[i])).collect())
}

fn on_grid(corners: &[Vec3]) -> Vec<Point> {
    let end = |pick: fn(Vec3, Vec3) -> Vec3| {
        let corner = corners.iter().copied().reduce(pick).unwrap_or_default();
        corner.to_array().map(f64::from)
    };
    let (min, max) = (end(Vec3::min), end(Vec3::max));
    let place = |corner: &Vec3| {
        let share = |i: usize| (f64::from(corner.to_array()[i]) - min[i]) / (max[i] - min[i]);
        // Along an axis with no extent the share is NaN, which becomes 0.
        [0, 1, 2].map(|i| (share(i) * STEPS).round() as i64)
    };
    corners.iter().map(place).collect()
}

impl Hull<'_> {
    /// A tetrahedron whose last corner is in front of the other three.
    fn first_corners(&mut self) -> Option<[usize; 4]> {
        let all = 0..self.points.len();
        let a = all.clone().min_by_key(|&i| self.points[i])?;
        let b = all.clone().max_by_key(|&i| self.points[i])?;
        let breadth = |&i: &usize| self.face([a, b, i]).normal.map(i64::abs).into_iter().max();
        let c = all.clone().max_by_key(breadth)?;
        let base = self.face([a, b, c]);
        if base.normal == [0; 3] {
            return None;
        }
        let d = all.max_by_key(|&i| self.height(&base, i).abs())?;
        Some(match self.height(&base, d) {
            1.. => [a, b, c, d],
            ..0 => [a, c, b, d],
            // A made-up tip turns flat points into a pyramid, of which only the base is kept.
            0 => {
                let tip = [0, 1, 2].map(|i| self.points[a][i] + base.normal[i].signum());
                self.points.push(tip);
                [a, b, c, self.points.len() - 1]
            }
        })
    }

    fn face(&self, corners: [usize; 3]) -> Face {
        let [a, b, c] = corners.map(|i| self.points[i]);
        let [u, v] = [b, c].map(|end| [0, 1, 2].map(|i| end[i] - a[i]));
        Face {
            corners,
            normal: [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]),
            outside: Vec::new(),
            is_buried: false,
        }
    }

    /// Positive in front of the face, and in proportion to the distance.
    fn height(&self, face: &Face, point: usize) -> i128 {
        let (from, to) = (self.points[face.corners[0]], self.points[point]);
        let term = |i: usize| i128::from(face.normal[i]) * i128::from(to[i] - from[i]);
        term(0) + term(1) + term(2)
    }

    /// Replaces the faces that `tip` sees, of which `first` is one, with a cone from it.
    fn grow(&mut self, first: usize, tip: usize) -> Result<(), Fault> {
        let (mut cone, mut loose, mut seen) = (Vec::new(), Vec::new(), vec![first]);
        self.faces[first].is_buried = true;
        while let Some(index) = seen.pop() {
            loose.extend(std::mem::take(&mut self.faces[index].outside));
            for [from, to] in edges(self.faces[index].corners) {
                let next = self.edges[&[to, from]];
                if self.height(&self.faces[next], tip) <= 0 {
                    cone.push([from, to, tip]);
                } else if !std::mem::replace(&mut self.faces[next].is_buried, true) {
                    seen.push(next);
                }
            }
        }
        self.add_faces(&cone, loose)
    }

    /// Each of the `loose` points goes to a face that it is in front of, or is dropped.
    fn add_faces(&mut self, faces: &[[usize; 3]], mut loose: Vec<usize>) -> Result<(), Fault> {
        for &corners in faces {
            self.work.spend(FACE_WORK + loose.len())?;
            let mut face = self.face(corners);
            face.outside = (loose.extract_if(.., |&mut i| self.height(&face, i) > 0)).collect();
            self.edges
                .extend(edges(corners).map(|edge| (edge, self.faces.len())));
            self.faces.push(face);
        }
        Ok(())
    }
}

fn edges([a, b, c]: [usize; 3]) -> [[usize; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}
