//! The transforms of nodes, instances and skins.

use surefoot::Vec3;

use super::schema::Node;

/// The images of x, y and z, then the translation. In f64, so that a vertex is rounded only once.
#[derive(Clone, Copy)]
pub struct Affine([[f64; 3]; 4]);

impl Affine {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);
    pub const ZERO: Self = Self([[0.0; 3]; 4]);

    pub fn of_node(node: &Node) -> Self {
        match node.matrix {
            Some(matrix) => Self::of_matrix(matrix),
            None => Self::of_parts(node.translation, node.rotation, node.scale),
        }
    }

    pub fn of_matrix(m: [f64; 16]) -> Self {
        Self([0, 4, 8, 12].map(|column| [m[column], m[column + 1], m[column + 2]]))
    }

    pub fn of_parts(
        translation: Option<[f64; 3]>,
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
    ) -> Self {
        let [x, y, z, w] = rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
        // Rounded and quantised quaternions are not quite of unit length.
        let length_squared = x * x + y * y + z * z + w * w;
        let k = if length_squared == 0.0 {
            0.0
        } else {
            2.0 / length_squared
        };
        let [sx, sy, sz] = scale.unwrap_or([1.0; 3]);
        Self([
            [
                1.0 - k * (y * y + z * z),
                k * (x * y + z * w),
                k * (x * z - y * w),
            ]
            .map(|v| v * sx),
            [
                k * (x * y - z * w),
                1.0 - k * (x * x + z * z),
                k * (y * z + x * w),
            ]
            .map(|v| v * sy),
            [
                k * (x * z + y * w),
                k * (y * z - x * w),
                1.0 - k * (x * x + y * y),
            ]
            .map(|v| v * sz),
            translation.unwrap_or_default(),
        ])
    }

    /// `w` is 1 for a point and 0 for a direction.
    fn times(&self, [x, y, z]: [f64; 3], w: f64) -> [f64; 3] {
        let [a, b, c, d] = self.0;
        std::array::from_fn(|i| a[i] * x + b[i] * y + c[i] * z + d[i] * w)
    }

    pub fn after(&self, first: &Self) -> Self {
        let [a, b, c, d] = first.0;
        Self([
            self.times(a, 0.0),
            self.times(b, 0.0),
            self.times(c, 0.0),
            self.times(d, 1.0),
        ])
    }

    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.times(point.to_array().map(f64::from), 1.0)
            .map(|value| value as f32)
            .into()
    }

    pub fn add_weighted(&mut self, other: &Self, weight: f64) {
        let sums = self.0.as_flattened_mut().iter_mut();
        for (sum, value) in sums.zip(other.0.as_flattened()) {
            *sum += weight * value;
        }
    }

    /// Whether it shrinks everything to one point.
    pub fn is_point(&self) -> bool {
        self.0[..3] == [[0.0; 3]; 3]
    }

    /// Whether it turns a mesh inside out, so that its triangles must be wound the other way.
    pub fn mirrors(&self) -> bool {
        let [a, b, c, _] = self.0;
        let term = |i: usize, j: usize, k: usize| a[i] * (b[j] * c[k] - b[k] * c[j]);
        term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0.0
    }
}
