//! Finds the nearest point of a whole path.
//!
//! Each span lies in a capsule about its chord. A tree and the capsules, eight at a time in
//! single precision, only rule spans out; those left are solved in double precision. So the
//! answer is that of trying every span, which is what a short straight path does.

use fearless_simd::{Simd, prelude::*};

use super::lines::Lines;
use super::path::{Path, Place};
use super::span::Span;
use crate::math::Vec3;
use crate::math::wide::Wide;
use crate::spatial::lanes::{self, LANES, Rows, Vectors};
use crate::spatial::lanes::{Level, dispatch};
use crate::spatial::{Aabb, Cores, Ranking, Tree, build_tree};

/// A share of a length that covers the rounding of the few `f32` operations that measure it.
const ROUNDING: f32 = 2e-6;

/// A length whose square is still a normal `f32`; shorter ones cannot be told apart.
const TINY: f32 = 1e-18;

/// A target farther out is drawn in to here, where its squared distance still fits an `f32`
/// and rails tell apart only its direction.
const FAR: f64 = 1e15;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Capsules {
    start: Rows,
    direction: Rows,
    length: [f32; LANES],
    /// Minus infinity in an unused lane, which puts it infinitely far away.
    radius: [f32; LANES],
    spans: [u32; LANES],
}

#[derive(Clone, Debug)]
pub(super) enum Index {
    Lines(Lines),
    Tree(Tree, Vec<Capsules>),
}

impl Capsules {
    fn new(path: &Path, spans: &[u32]) -> Self {
        let mut all = Self {
            start: Rows::default(),
            direction: Rows::default(),
            length: [0.0; LANES],
            radius: [f32::NEG_INFINITY; LANES],
            spans: [0; LANES],
        };
        for (lane, &span) in spans.iter().enumerate() {
            let hull = path.span(span as usize).hull();
            let (start, end): (Vec3, Vec3) = (hull[0].narrow(), hull[3].narrow());
            let chord = Span::Line(Wide::of(start), Wide::of(end));
            let bulge = hull
                .map(|point| chord.nearest(point).1)
                .into_iter()
                .max_by(f64::total_cmp);
            lanes::set_lane(&mut all.start, lane, start);
            lanes::set_lane(&mut all.direction, lane, chord.tangent(0.0).narrow());
            all.length[lane] = start.distance(end);
            let bulge = bulge.unwrap_or(0.0).sqrt() as f32;
            all.radius[lane] = bulge + ROUNDING * (bulge + all.length[lane]) + TINY;
            all.spans[lane] = span;
        }
        all
    }

    /// For each span, a squared distance that it is no nearer than.
    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, target: Vectors<S>) -> Ranking<S> {
        let (zero, direction) = (
            lanes::splat(simd, 0.0),
            Vectors::load(simd, &self.direction),
        );
        let offset = target - Vectors::load(simd, &self.start);
        let gap = offset
            - direction
                * lanes::clamp(offset.dot(direction), zero, lanes::load(simd, &self.length));
        let least = lanes::max(gap.dot(gap).sqrt() - lanes::load(simd, &self.radius), zero);
        Ranking::new(simd, least * least)
    }
}

fn bounds(span: Span) -> Aabb {
    let Aabb { min, max } = Aabb::of(span.hull().map(Wide::narrow));
    Aabb {
        min: min.to_array().map(f32::next_down).into(),
        max: max.to_array().map(f32::next_up).into(),
    }
}

impl Index {
    pub fn new(path: &Path) -> Self {
        match Lines::new(path) {
            Some(lines) => Self::Lines(lines),
            None => {
                let count = path.span_count();
                let (tree, leaves) = build_tree(Cores::One, count, |k| bounds(path.span(k)));
                let leaves = leaves
                    .iter()
                    .map(|leaf| Capsules::new(path, leaf.indices()));
                Self::Tree(tree, leaves.collect())
            }
        }
    }

    /// A target that is not finite counts as zero.
    #[inline(always)]
    pub fn nearest(&self, path: &Path, target: Wide) -> Place {
        self.nearest_with(lanes::best_level, path, target)
    }

    #[inline(always)]
    fn nearest_with(&self, level: impl Fn() -> Level, path: &Path, mut target: Wide) -> Place {
        if !is_near(target) {
            target = drawn_in(target.x, target.y, target.z);
        }
        match self {
            Self::Lines(lines) => lines.nearest(level(), target),
            Self::Tree(tree, leaves) => search(level(), tree, leaves, path, target),
        }
    }
}

/// Whether a target is finite, and need not be drawn in.
#[inline(always)]
pub(super) fn is_near(target: Wide) -> bool {
    target.length_squared() <= FAR * FAR
}

#[cold]
fn drawn_in(x: f64, y: f64, z: f64) -> Wide {
    let target = Wide::new(x, y, z);
    Wide::of((target * (FAR / target.length())).narrow::<Vec3>())
}

fn search(level: Level, tree: &Tree, leaves: &[Capsules], path: &Path, target: Wide) -> Place {
    dispatch!(level, simd => {
        let point = Vectors::splat(simd, target.narrow_finite());
        let (mut best, mut best_square) = (Place { span: 0, t: 0.0 }, f64::INFINITY);
        tree.nearest_first(
            simd,
            point,
            #[inline(always)]
            |leaf, mut reach| {
                let capsules = &leaves[leaf];
                let ranking = capsules.rank(simd, point);
                let mut rank = ranking.first();
                while rank.is_within(reach) {
                    let span = capsules.spans[rank.lane()] as usize;
                    let (t, square) = path.span(span).nearest(target);
                    if (square, span) < (best_square, best.span) {
                        (best, best_square) = (Place { span, t }, square);
                        reach = square as f32 * (1.0 + 2.0 * ROUNDING) + TINY * TINY;
                    }
                    rank = ranking.after(rank);
                }
                reach
            },
        );
        best
    })
}

#[cfg(test)]
mod tests {
    use super::super::{Ends, build};
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn every_instruction_set_finds_what_trying_every_span_finds() {
        let mut dice = Dice::new(1);
        let places = [(10.0, 0.0), (10.0, 1e5), (1e-20, 0.0), (1e7, 0.0)];
        let cases = [1, 2, 3, 5, 6, 11, 12, 33, 34, 151].map(|count| places.map(|at| (count, at)));
        for &(count, (size, origin)) in cases.as_flattened() {
            // Those of an even count lie flat, with their targets.
            let mut point = |size| {
                let point = Wide::of(dice.point(size) + Vec3::splat(origin));
                Wide::new(point.x, point.y, point.z * f64::from(count % 2))
            };
            let points: Vec<_> = (0..count).map(|_| point(size)).collect();
            for path in [
                build::polyline(points.clone(), Ends::Open),
                // Ties: of a line that is walked both ways, and at the corners.
                build::polyline(points.clone(), Ends::Closed),
                build::smooth(points, Ends::Closed),
            ] {
                let index = Index::new(&path);
                for spread in [1.0, 3.0, 1e4].repeat(30) {
                    let target = point(size * spread);
                    let all =
                        (0..path.span_count()).map(|span| (span, path.span(span).nearest(target)));
                    let (span, (t, _)) = all.min_by(|a, b| a.1.1.total_cmp(&b.1.1)).unwrap();
                    for level in lanes::all_levels() {
                        let found = index.nearest_with(|| level, &path, target);
                        assert_eq!((found.span, found.t), (span, t), "{level:?} at {target:?}");
                    }
                }
            }
        }
    }
}
