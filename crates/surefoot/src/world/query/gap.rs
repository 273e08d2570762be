//! The nearest points of a segment and one piece, and how far a capsule can move before it touches.

use super::Wide;

/// Each round of a sweep at least halves what is left, even at a graze.
const SWEEP_ROUNDS: usize = 48;

/// A sweep has arrived when the gap left is this share of the slack.
const ARRIVED: f64 = 1e-3;

/// A move that nears a surface by less than this share of its length runs along it.
pub(super) const PARALLEL: f64 = f32::EPSILON as f64;

/// The nearest points of two shapes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub on_axis: Wide,
    pub on_piece: Wide,
}

impl Gap {
    /// From the piece to the axis.
    #[inline]
    pub fn offset(self) -> Wide {
        self.on_axis - self.on_piece
    }

    #[inline]
    fn or_nearer(self, other: Self) -> Self {
        if other.offset().length_squared() < self.offset().length_squared() {
            other
        } else {
            self
        }
    }

    /// Between two segments, either of which may be a point.
    pub fn of_segments([a, b]: [Wide; 2], [p, q]: [Wide; 2]) -> Self {
        let (axis, edge) = (b - a, q - p);
        let across = axis.cross(edge);
        let first = a + axis * share((p - a).cross(edge).dot(across), across.length_squared());
        let on_piece = p + edge * share((first - p).dot(edge), edge.length_squared());
        let on_axis = a + axis * share((on_piece - a).dot(axis), axis.length_squared());
        Self { on_axis, on_piece }
    }

    /// Between a segment, which may be a point, and a triangle, which may be a segment.
    pub fn new(axis: [Wide; 2], [p, q, r]: [Wide; 3]) -> Self {
        if q == r {
            return Self::of_segments(axis, [p, q]);
        }
        let normal = (q - p).cross(r - p);
        let edges = [[p, q], [q, r], [r, p]];
        let over_face = |point: Wide| {
            let inner = |&[from, to]: &[Wide; 2]| (to - from).cross(point - from).dot(normal) > 0.0;
            edges.iter().all(inner)
        };
        let heights = axis.map(|end| (end - p).dot(normal));
        if heights[0] * heights[1] < 0.0 {
            let point = axis[0] + (axis[1] - axis[0]) * (heights[0] / (heights[0] - heights[1]));
            if over_face(point) {
                return Self {
                    on_axis: point,
                    on_piece: point,
                };
            }
        }
        let [first, second, third] = edges.map(|edge| Self::of_segments(axis, edge));
        let mut nearest = first.or_nearer(second).or_nearer(third);
        for (on_axis, height) in axis.into_iter().zip(heights) {
            if over_face(on_axis) {
                let on_piece = on_axis - normal * (height / normal.length_squared());
                nearest = nearest.or_nearer(Self { on_axis, on_piece });
            }
        }
        nearest
    }
}

/// The quotient, held within 0 to 1; 0 if it has no value.
#[inline]
fn share(part: f64, whole: f64) -> f64 {
    if part <= 0.0 {
        0.0
    } else if part >= whole {
        1.0
    } else {
        part / whole
    }
}

/// How far a capsule goes along a unit `direction` until it touches a piece, and the gap there.
///
/// A piece that it would never enter by more than `slack` does not stop it, so it slides over seams.
pub(crate) fn sweep(
    axis: [Wide; 2],
    radius: f64,
    direction: Wide,
    reach: f64,
    piece: [Wide; 3],
    slack: f64,
) -> Option<(f64, Gap)> {
    // The gap is convex in the distance gone, so Newton's method closes it and never overshoots.
    let approach = |mut gone: f64, radius: f64, reach: f64| {
        for _ in 0..SWEEP_ROUNDS {
            let gap = Gap::new(axis.map(|end| end + direction * gone), piece);
            let apart = gap.offset().length();
            if apart - radius <= ARRIVED * slack {
                return Some((gone, gap));
            }
            let closing = -gap.offset().dot(direction) / apart;
            gone += (apart - radius) / closing;
            if closing <= PARALLEL || gone > reach {
                break;
            }
        }
        None
    };
    if radius <= 2.0 * slack {
        return approach(0.0, slack, reach);
    }
    let touch = approach(0.0, radius, reach)?;
    approach(touch.0, radius - slack, f64::INFINITY).and(Some(touch))
}
