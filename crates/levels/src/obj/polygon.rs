//! Cuts polygons in space into triangles.

use earcut::Earcut;
use surefoot::Vec3;

use crate::error::Fault;
use crate::limits;
use crate::mesh::doubled_normal;

/// Keeps its buffers from one polygon to the next.
#[derive(Default)]
pub(crate) struct Triangulator {
    earcut: Earcut<f64>,
    flat: Vec<[f64; 2]>,
    cut: Vec<u32>,
    work: usize,
}

impl Triangulator {
    /// Adds n - 2 triangles that cover a polygon of n corners, which need not be convex or quite flat.
    pub(crate) fn add(
        &mut self,
        vertices: &[Vec3],
        corners: &[u32],
        triangles: &mut Vec<[u32; 3]>,
    ) -> Result<(), Fault> {
        let total = triangles.len() + corners.len().saturating_sub(2);
        limits::TRIANGLES.check(total)?;
        let fan = (2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]);
        let normal_of = |triangle: [u32; 3]| doubled_normal(triangle.map(|i| vertices[i as usize]));
        if corners.len() <= 3 {
            triangles.extend(fan);
            return Ok(());
        }
        let add = |a: [f64; 3], b: [f64; 3]| [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
        let normal = fan.clone().map(normal_of).fold([0.0; 3], add);
        let folds_over = |n: [f64; 3]| n[0] * normal[0] + n[1] * normal[1] + n[2] * normal[2] < 0.0;
        if !fan.clone().map(normal_of).any(folds_over) {
            triangles.extend(fan);
            return Ok(());
        }

        limits::CONCAVE_CORNERS.check(corners.len())?;
        self.work += corners.len() * corners.len();
        limits::CONCAVE_WORK.check(self.work)?;
        // Dropping a coordinate rounds nothing, so corners that coincide (a bridge to a hole) still do.
        let [x, y, z] = normal.map(f64::abs);
        let kept = if x >= y && x >= z {
            [1, 2]
        } else if y >= z {
            [2, 0]
        } else {
            [0, 1]
        };
        let flatten = |&i: &u32| kept.map(|axis| f64::from(vertices[i as usize].to_array()[axis]));
        self.flat.clear();
        self.flat.extend(corners.iter().map(flatten));
        self.earcut
            .earcut(self.flat.iter().copied(), &[], &mut self.cut);
        let cut = self.cut.as_chunks::<3>().0;
        triangles.extend(
            cut.iter()
                .map(|triangle| triangle.map(|i| corners[i as usize])),
        );
        // Ear clipping skips corners that lie on a straight edge. Each stands for a triangle of no area, which
        // is kept so that the count is the one that modelling tools show.
        triangles.resize(total.max(triangles.len()), [corners[0]; 3]);
        Ok(())
    }
}
