//! Measures lines of sight on one thread: `rays LEVEL SEGMENTS.f32`.
//!
//! The second file holds little-endian `f32`s, six for each line: its two ends. Lines in a row
//! that start at the same eye are tested together, as sight does. Prints `surefoot`, the million
//! lines a second of the fastest round, and how many lines are blocked.

use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use surefoot::{Filter, Vec3, World};

const ROUNDS: usize = 3;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [level, lines] = &arguments[..] else {
        return Err("usage: rays LEVEL SEGMENTS.f32".into());
    };
    let level = surefoot_scene::level::load(level)?;
    let world = World::from_triangles(&level.vertices, &level.triangles)?;
    let (eyes, ends) = read_lines(lines)?;
    let (mut best, mut blocked) = (Duration::MAX, 0);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        blocked = black_box(count_blocked(&world, black_box(&eyes), &ends));
        best = best.min(start.elapsed());
    }
    let speed = ends.len() as f64 / best.as_secs_f64() / 1e6;
    println!("surefoot {speed:.3} {blocked}");
    Ok(())
}

fn count_blocked(world: &World, eyes: &[Vec3], mut ends: &[Vec3]) -> usize {
    let (mut blocked, mut clear) = (0, Vec::new());
    for same_eye in eyes.chunk_by(|a, b| a == b) {
        let own;
        (own, ends) = ends.split_at(same_eye.len());
        world.are_clear(same_eye[0], own, Filter::ALL, &mut clear);
        blocked += clear.iter().filter(|&&clear| !clear).count();
    }
    blocked
}

fn read_lines(path: &str) -> Result<(Vec<Vec3>, Vec<Vec3>), String> {
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let (records, rest) = bytes.as_chunks::<24>();
    if records.is_empty() || !rest.is_empty() {
        return Err(format!(
            "{path} must hold one or more lines of 24 bytes, but has {} bytes",
            bytes.len()
        ));
    }
    let line = |record: &[u8; 24]| {
        let point = |axes: [usize; 3]| {
            Vec3::from(axes.map(|k| f32::from_le_bytes(record.as_chunks().0[k])))
        };
        (point([0, 1, 2]), point([3, 4, 5]))
    };
    Ok(records.iter().map(line).unzip())
}
