//! The nearest point of a rail, beside parry and kurbo.

use std::hint::black_box;

use anyhow::{Result, ensure};
use fastrand::Rng;
use kurbo::{CubicBez, Line, ParamCurveExtrema, ParamCurveNearest, Point, Rect};
use surefoot::rail::{Ends, Rail, Rail2};
use surefoot::{Vec2, Vec3};

use crate::peers::Reading;
use crate::table::{self, beside, count, figure, times};
use crate::timing::timed;
use crate::{Bench, SEED};

const PIECES: [usize; 5] = [1, 2, 10, 100, 10_000];
const TARGETS: usize = 2_000;
const ROUNDS: usize = 5;
/// A piece's length, and how far a target may be from a corner along each axis.
const PIECE: f32 = 3.0;
const SCATTER: f32 = 5.0;
/// What kurbo is asked for, and how far two libraries' mean distances may differ: about an `f32`'s rounding here.
const ACCURACY: f64 = 1e-4;

pub fn run(bench: &Bench) -> Result<()> {
    table::start(
        "Nanoseconds to find the nearest point of a winding track, and in brackets the ratio to surefoot.",
        &[
            "pieces",
            "3D polyline",
            "parry",
            "2D polyline",
            "kurbo",
            "2D Bézier",
            "kurbo",
        ],
    );
    let mut ours = Vec::new();
    for pieces in PIECES {
        let readings = compare(bench, pieces)?;
        let (mut cells, mut own_times) = (Vec::new(), Vec::new());
        for [own, peer] in readings.as_chunks().0 {
            let agree = (own.total - peer.total).abs() < ACCURACY * TARGETS as f64;
            ensure!(
                agree,
                "{} finds other points on a {} of {pieces}",
                peer.name,
                own.name
            );
            let [own, peer] = [own, peer].map(|reading| reading.seconds * 1e9 / TARGETS as f64);
            cells.extend([figure(own), beside(peer, own)]);
            own_times.push(own);
        }
        table::row(&count(pieces), cells);
        ours.push(own_times);
    }
    let growth = ours[4]
        .iter()
        .zip(&ours[3])
        .flat_map(|(long, short)| [times(long / short), String::new()]);
    table::row(
        &format!("{} against {}", count(PIECES[4]), PIECES[3]),
        growth,
    );
    Ok(())
}

/// Ours and then the peer's, for each kind of rail.
fn compare(bench: &Bench, pieces: usize) -> Result<Vec<Reading>> {
    let (points, targets) = track(pieces);
    bench
        .peers
        .write_points("points.f32", points.iter().copied())?;
    bench
        .peers
        .write_points("targets.f32", targets.iter().copied())?;
    let flatten = |points: &[Vec3]| -> Vec<Vec2> {
        points
            .iter()
            .map(|point| Vec2::new(point.x, point.z))
            .collect()
    };
    let (corners, flat_targets) = (flatten(&points), flatten(&targets));
    let handles = with_handles(&corners);

    let polyline: Rail = Rail::polyline(points, Ends::Open)?;
    let flat_polyline = Rail2::polyline(corners.clone(), Ends::Open)?;
    let bezier = Rail2::bezier(handles.clone(), Ends::Open)?;
    let lines: Vec<_> = corners
        .windows(2)
        .map(|ends| Line::new(point(ends[0]), point(ends[1])))
        .collect();
    let curve = |p: &[Vec2]| CubicBez::new(point(p[0]), point(p[1]), point(p[2]), point(p[3]));
    let curves: Vec<_> = handles
        .windows(4)
        .step_by(3)
        .map(curve)
        .map(|curve| (curve, curve.bounding_box()))
        .collect();

    let flat = |name, rail: &Rail2| {
        measure(
            name,
            &flat_targets,
            |target| rail.nearest(target),
            |target, found| found.position.distance(target).into(),
        )
    };
    let root = |_, square: f64| square.sqrt();
    Reading::best_of(ROUNDS, || {
        let mut readings = vec![measure(
            "3D polyline",
            &targets,
            |target| polyline.nearest(target),
            |target, found| found.position.distance(target).into(),
        )];
        readings.extend(
            bench
                .peers
                .readings(&["rails", "points.f32", "targets.f32"])?,
        );
        readings.extend([
            flat("2D polyline", &flat_polyline),
            measure(
                "kurbo",
                &flat_targets,
                |target| nearest_line(&lines, point(target)),
                root,
            ),
            flat("Bézier path", &bezier),
            measure(
                "kurbo",
                &flat_targets,
                |target| nearest_curve(&curves, point(target)),
                root,
            ),
        ]);
        Ok(readings)
    })
}

/// Adds up the distances, which also warms the processor's caches, and then times the bare queries.
fn measure<T: Copy, R>(
    name: &str,
    targets: &[T],
    nearest: impl Fn(T) -> R,
    distance: impl Fn(T, R) -> f64,
) -> Reading {
    let total = targets
        .iter()
        .map(|&target| distance(target, nearest(target)))
        .sum();
    let (seconds, ()) = timed(|| {
        for &target in targets {
            black_box(nearest(black_box(target)));
        }
    });
    Reading {
        name: name.into(),
        seconds,
        total,
    }
}

/// The corners of a nearly level track, and targets around it in no order.
fn track(pieces: usize) -> (Vec<Vec3>, Vec<Vec3>) {
    let mut random = Rng::with_seed(SEED);
    let mut signed = || 2.0 * random.f32() - 1.0;
    let (mut at, mut heading) = (Vec3::ZERO, 0.0_f32);
    let corner = |_| {
        heading += 0.6 * signed();
        at += Vec3::new(heading.cos(), 0.1 * signed(), heading.sin()) * PIECE;
        at
    };
    let corners: Vec<Vec3> = (0..=pieces).map(corner).collect();
    let target = |_| {
        corners[random.usize(..=pieces)]
            + Vec3::from([(); 3].map(|()| 2.0 * random.f32() - 1.0)) * SCATTER
    };
    let targets = (0..TARGETS).map(target).collect();
    (corners, targets)
}

/// The Bézier points of a smooth curve through the corners. Its ends are bent, so that a single piece is a true curve.
fn with_handles(corners: &[Vec2]) -> Vec<Vec2> {
    let tangent = |k: usize| match (corners.get(k.wrapping_sub(1)), corners.get(k + 1)) {
        (Some(&before), Some(&after)) => (after - before) / 6.0,
        _ => Vec2::new(PIECE, PIECE) / 4.0,
    };
    let piece = |k: usize| {
        [
            corners[k - 1] + tangent(k - 1),
            corners[k] - tangent(k),
            corners[k],
        ]
    };
    [corners[0]]
        .into_iter()
        .chain((1..corners.len()).flat_map(piece))
        .collect()
}

fn point(vector: Vec2) -> Point {
    Point::new(vector.x.into(), vector.y.into())
}

/// The squared distance. kurbo has no index, so this and `nearest_curve` look at every piece.
fn nearest_line(lines: &[Line], target: Point) -> f64 {
    let squares = lines
        .iter()
        .map(|line| line.nearest(target, ACCURACY).distance_sq);
    squares.fold(f64::INFINITY, f64::min)
}

/// Solves only the curves whose box is nearer than the best point so far.
fn nearest_curve(curves: &[(CubicBez, Rect)], target: Point) -> f64 {
    let starts = curves
        .iter()
        .map(|(curve, _)| curve.p0.distance_squared(target));
    let mut best = starts.fold(f64::INFINITY, f64::min);
    for (curve, bounds) in curves {
        let x = target.x.max(bounds.x0).min(bounds.x1);
        let y = target.y.max(bounds.y0).min(bounds.y1);
        if Point::new(x, y).distance_squared(target) < best {
            best = best.min(curve.nearest(target, ACCURACY).distance_sq);
        }
    }
    best
}
