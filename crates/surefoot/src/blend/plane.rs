//! Blending over two free axes.

use super::triangulate::{Triangulation, triangulate};
use super::{Weights, check_samples, sorted_clips};
use crate::Error;
use crate::math::Vec2;
use crate::math::wide::Wide;

/// Samples and inputs snap to a grid with up to 2 to this power of steps across the samples.
/// That is as fine as an `f32`, and makes areas exact: no input can fall between two triangles.
const GRID_BITS: i32 = 24;

/// Clips anywhere on two free axes, joined into triangles. At most three play at once.
///
/// Among the samples, their weighted mean is the input. Outside them, the nearest point of their
/// outline counts, so give both axes a like scale. Samples may lie on one line.
#[derive(Clone, Debug)]
pub struct PlaneBlend {
    grid: Grid,
    /// The samples on the grid.
    points: Vec<Wide>,
    pub(super) mesh: Triangulation,
}

#[derive(Clone, Copy, Debug)]
struct Grid {
    origin: Wide,
    scale: f64,
}

impl Grid {
    fn over(samples: &[Vec2]) -> Self {
        let corner =
            |pick: fn(Vec2, Vec2) -> Vec2| Wide::of(samples.iter().copied().fold(samples[0], pick));
        let size = corner(Vec2::max) - corner(Vec2::min);
        let (_, exponent) = libm::frexp(if size.x > size.y { size.x } else { size.y });
        let scale = libm::ldexp(1.0, GRID_BITS - exponent);
        Self {
            origin: Self {
                origin: Wide::ZERO,
                scale,
            }
            .snap(Wide::of(samples[0])),
            scale,
        }
    }

    fn snap(&self, point: Wide) -> Wide {
        let [x, y] = [point.x, point.y].map(|value| libm::round(value * self.scale));
        Wide::new(x, y, 0.0) - self.origin
    }
}

impl PlaneBlend {
    /// Clips at these points.
    ///
    /// # Errors
    /// If there is no sample, one is not finite, or two are in the same place.
    pub fn new(samples: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self, Error> {
        Self::build(&samples.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    pub(super) fn build(samples: &[Vec2]) -> Result<Self, Error> {
        check_samples(samples.iter().map(|sample| sample.is_finite()))?;
        let grid = Grid::over(samples);
        let points: Vec<_> = samples
            .iter()
            .map(|&sample| grid.snap(Wide::of(sample)))
            .collect();
        let whole: Vec<_> = points
            .iter()
            .map(|point| [point.x as i64, point.y as i64])
            .collect();
        let mesh = triangulate(&whole, &sorted_clips(&whole)?);
        Ok(Self { grid, points, mesh })
    }

    /// The weights at `point`. One that is not finite counts as zero.
    pub fn weights(&self, point: impl Into<Vec2>) -> Weights {
        self.weights_at(Wide::of(point.into()))
    }

    pub(super) fn weights_at(&self, point: Wide) -> Weights {
        let point = self.grid.snap(point);
        let mut triangles = self.mesh.triangles.iter();
        triangles
            .find_map(|&clips| self.within(clips, point))
            .unwrap_or_else(|| self.on_outline(point))
    }

    fn within(&self, [a, b, c]: [usize; 3], point: Wide) -> Option<Weights> {
        let area = |from: usize, to: usize| {
            let area = (self.points[to] - self.points[from])
                .cross(point - self.points[from])
                .z;
            (area >= 0.0).then_some(area)
        };
        Some(Weights::new([
            (a, area(b, c)?),
            (b, area(c, a)?),
            (c, area(a, b)?),
        ]))
    }

    fn on_outline(&self, point: Wide) -> Weights {
        let mut best = (
            self.mesh.outline[0],
            0.0,
            self.points[self.mesh.outline[0][0]],
        );
        for &edge in &self.mesh.outline {
            let [a, b] = edge.map(|clip| self.points[clip]);
            let share = (point - a).share_of(b - a).clamp(0.0, 1.0);
            let nearest = a + (b - a) * share;
            // The difference of the two squared distances, in a form that a far input cannot swamp.
            if (nearest - best.2).dot((nearest - point) + (best.2 - point)) < 0.0 {
                best = (edge, share, nearest);
            }
        }
        let ([from, to], share, _) = best;
        Weights::between(from, to, share)
    }
}
