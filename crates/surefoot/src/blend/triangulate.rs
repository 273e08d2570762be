//! Delaunay triangles over points on a grid, where every test is exact.

use std::collections::BTreeMap;

/// Coordinates are at most about 2^24 in size, so that the circle test fits in an `i128`.
pub(super) type Point = [i64; 2];

/// A triangle on the outline that is thinner than this share of its length comes of samples
/// that were meant to be in line. Left in, it would hide its middle sample from outside.
pub(super) const SLIVER: f64 = 1e-4;

#[derive(Clone, Debug)]
pub(super) struct Triangulation {
    /// Counter-clockwise.
    pub triangles: Vec<[usize; 3]>,
    /// Edges with the outside on their right. A lone point has one edge, to itself.
    pub outline: Vec<[usize; 2]>,
}

/// For each edge of each triangle, counter-clockwise, the third corner.
#[derive(Default)]
struct Corners(BTreeMap<[usize; 2], usize>);

impl Corners {
    fn add(&mut self, [a, b, c]: [usize; 3]) {
        self.0.extend([([a, b], c), ([b, c], a), ([c, a], b)]);
    }

    fn remove(&mut self, [a, b, c]: [usize; 3]) {
        for edge in [[a, b], [b, c], [c, a]] {
            self.0.remove(&edge);
        }
    }

    /// Adds the triangle, flipping edges until no point is in any triangle's circle.
    fn add_flipping(&mut self, points: &[Point], [a, b, new]: [usize; 3]) {
        let mut edges = vec![[a, b]];
        while let Some([a, b]) = edges.pop() {
            match self.0.get(&[b, a]) {
                Some(&far) if in_circle([a, b, new].map(|k| points[k]), points[far]) => {
                    self.remove([b, a, far]);
                    edges.extend([[a, far], [far, b]]);
                }
                _ => self.add([a, b, new]),
            }
        }
    }
}

/// Joins distinct points, sweeping over them in `order`: by x, then y.
pub(super) fn triangulate(points: &[Point], order: &[usize]) -> Triangulation {
    let mut corners = Corners::default();
    let (mut lower, mut upper) = (Vec::new(), Vec::new());
    for &new in order {
        for (chain, side) in [(&mut lower, -1), (&mut upper, 1)] {
            while let [.., a, b] = chain[..]
                && twice_area([a, b, new].map(|k: usize| points[k])).signum() == side
            {
                corners.add_flipping(points, if side > 0 { [a, b, new] } else { [b, a, new] });
                chain.pop();
            }
            chain.push(new);
        }
    }
    let lower_edges = lower.windows(2).map(|pair| [pair[0], pair[1]]);
    let mut hull: Vec<_> = lower_edges
        .chain(upper.windows(2).map(|pair| [pair[1], pair[0]]))
        .collect();
    let mut outline = if hull.is_empty() {
        vec![[0, 0]]
    } else {
        Vec::new()
    };
    while let Some([a, b]) = hull.pop() {
        match corners.0.get(&[a, b]) {
            Some(&c) if is_sliver([a, b, c].map(|k| points[k])) => {
                corners.remove([a, b, c]);
                hull.extend([[a, c], [c, b]]);
            }
            _ => outline.push([a, b]),
        }
    }
    let triangles = corners.0.into_iter().map(|([a, b], c)| [a, b, c]);
    Triangulation {
        triangles: triangles.filter(|&[a, b, c]| a < b && a < c).collect(),
        outline,
    }
}

fn twice_area([a, b, c]: [Point; 3]) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether `c` lies between `a` and `b`, and all but on their line.
fn is_sliver([a, b, c]: [Point; 3]) -> bool {
    let dot = |p: Point| (p[0] - a[0]) * (b[0] - a[0]) + (p[1] - a[1]) * (b[1] - a[1]);
    (0..=dot(b)).contains(&dot(c)) && (twice_area([a, b, c]) as f64) < SLIVER * dot(b) as f64
}

/// The circle is squeezed a little along x. Rings of clips put four points on one circle, and
/// this settles such ties alike on the left and the right, where rounding would not.
fn in_circle([a, b, c]: [Point; 3], point: Point) -> bool {
    let term = |p: Point, q: Point, r: Point| {
        let [x, y] = [0, 1].map(|axis| i128::from(p[axis] - point[axis]));
        (1025 * x * x + 1024 * y * y) * i128::from(twice_area([point, q, r]))
    };
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}
