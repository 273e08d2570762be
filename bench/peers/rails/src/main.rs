//! The nearest point of a polyline, by parry: `rails POINTS.f32 TARGETS.f32`.
//!
//! Both files hold little-endian `f32`, three for each point. Prints `parry`, the seconds for all
//! targets in the fastest round, and the sum of the distances.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use parry3d::math::Vector;
use parry3d::query::PointQuery;
use parry3d::shape::{Polyline, Segment};

/// The first round warms the processor's caches.
const ROUNDS: usize = 2;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [points, targets] = &args[..] else {
        bail!("usage: rails POINTS.f32 TARGETS.f32");
    };
    let (points, targets) = (read_points(points)?, read_points(targets)?);
    match points[..] {
        [from, to] => measure(&Segment::new(from, to), &targets),
        _ => measure(&Polyline::new(points, None), &targets),
    }
    Ok(())
}

fn read_points(path: &str) -> Result<Vec<Vector>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {path}"))?;
    let numbers: Vec<f32> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| f32::from_le_bytes(word))
        .collect();
    Ok(numbers.chunks_exact(3).map(Vector::from_slice).collect())
}

fn measure(path: &impl PointQuery, targets: &[Vector]) {
    let nearest = |target| path.project_local_point(target, false).point;
    let mut best = Duration::MAX;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for &target in targets {
            black_box(nearest(black_box(target)));
        }
        best = best.min(start.elapsed());
    }
    let distances = targets
        .iter()
        .map(|&target| f64::from(nearest(target).distance(target)));
    println!("parry {} {}", best.as_secs_f64(), distances.sum::<f64>());
}
