//! The convex hull of points, by adding the furthest one at a time (Quickhull).
//!
//! Points are snapped to a fine grid of whole numbers, where "above a face" is exact.
//! So points that share a plane, as those of a box do, cannot tear the hull.

use std::collections::BTreeMap;

use super::MAX_COORDINATE;
use super::query::in_bounds;
use crate::Error;
use crate::math::Vec3;
use crate::math::wide::Wide;
use crate::spatial::Aabb;

/// Grid steps across the points' box: finer than f32, and a cross product still fits an i64.
const STEPS: f64 = (1 << 30) as f64;

type Point = [i64; 3];

struct Face {
    corners: [u32; 3],
    /// Points above it that the hull does not hold yet.
    outside: Vec<u32>,
    alive: bool,
}

struct Hull {
    points: Vec<Point>,
    faces: Vec<Face>,
    /// The face on the left of each edge.
    owners: BTreeMap<[u32; 2], usize>,
}

/// The hull's triangles, wound outward.
pub(super) fn triangles(points: &[Vec3]) -> Result<Vec<[u32; 3]>, Error> {
    if let Some(index) = points.iter().position(|&point| !in_bounds(point)) {
        return Err(Error::invalid(format!(
            "point {index} is {:?}, but each coordinate must be within ±{MAX_COORDINATE}",
            points[index].to_array()
        )));
    }
    let bounds = Aabb::of(points.iter().copied());
    let snap = |&point: &Vec3| {
        let at =
            (Wide::from(point) - bounds.min.into()) * (STEPS / f64::from(bounds.size().max_abs()));
        [at.x, at.y, at.z].map(|value| value as i64)
    };
    let mut hull = Hull {
        points: points.iter().map(snap).collect(),
        faces: Vec::new(),
        owners: BTreeMap::new(),
    };
    let [a, b, c, d] = hull.tetrahedron().ok_or_else(|| {
        Error::invalid("a convex hull needs four points that are not in one plane")
    })?;
    hull.add_faces(
        &[[a, c, b], [a, b, d], [b, c, d], [c, a, d]],
        (0..points.len() as u32).collect(),
    );
    let mut next = 0;
    while let Some(face) = hull.faces.get(next) {
        let furthest = face
            .outside
            .iter()
            .max_by_key(|&&point| hull.height(face.corners, point));
        if let Some(&apex) = furthest {
            hull.extend(next, apex);
        }
        next += 1;
    }
    let alive = hull.faces.iter().filter(|face| face.alive);
    Ok(alive.map(|face| face.corners).collect())
}

fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

impl Hull {
    fn offset(&self, from: u32, to: u32) -> Point {
        [0, 1, 2].map(|k| self.points[to as usize][k] - self.points[from as usize][k])
    }

    fn normal(&self, [a, b, c]: [u32; 3]) -> Point {
        let (u, v) = (self.offset(a, b), self.offset(a, c));
        [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
    }

    fn height(&self, face: [u32; 3], point: u32) -> i128 {
        let terms = self
            .normal(face)
            .into_iter()
            .zip(self.offset(face[0], point));
        terms
            .map(|(n, offset)| i128::from(n) * i128::from(offset))
            .sum()
    }

    /// Four points far apart, the last above the other three.
    fn tetrahedron(&self) -> Option<[u32; 4]> {
        let all = 0..self.points.len() as u32;
        let size = |vector: Point| vector.map(i64::abs).into_iter().max();
        let a = all.clone().min_by_key(|&k| self.points[k as usize])?;
        let b = all.clone().max_by_key(|&k| size(self.offset(a, k)))?;
        let c = all.clone().max_by_key(|&k| size(self.normal([a, b, k])))?;
        let d = all.max_by_key(|&k| self.height([a, b, c], k).abs())?;
        let height = self.height([a, b, c], d);
        (height != 0).then_some(if height > 0 {
            [a, b, c, d]
        } else {
            [a, c, b, d]
        })
    }

    fn add_faces(&mut self, faces: &[[u32; 3]], mut loose: Vec<u32>) {
        for &corners in faces {
            let outside = loose
                .extract_if(.., |point| self.height(corners, *point) > 0)
                .collect();
            self.owners
                .extend(edges(corners).map(|edge| (edge, self.faces.len())));
            self.faces.push(Face {
                corners,
                outside,
                alive: true,
            });
        }
    }

    /// Replaces the faces that `apex` is above, of which `first` is one, by a cone to it.
    fn extend(&mut self, first: usize, apex: u32) {
        let (mut pending, mut cone, mut loose) = (vec![first], Vec::new(), Vec::new());
        self.faces[first].alive = false;
        while let Some(index) = pending.pop() {
            loose.extend(std::mem::take(&mut self.faces[index].outside));
            for [a, b] in edges(self.faces[index].corners) {
                let beyond = self.owners[&[b, a]];
                if self.height(self.faces[beyond].corners, apex) <= 0 {
                    cone.push([a, b, apex]);
                } else if std::mem::take(&mut self.faces[beyond].alive) {
                    pending.push(beyond);
                }
            }
        }
        self.add_faces(&cone, loose);
    }
}
