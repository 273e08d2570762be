//! Measures how sight scales, on hills of two million triangles and one thread: the time to build
//! them, and a tick of 1,000 and of 10,000 characters who all watch each other, at the same density.

use std::time::Instant;

use surefoot::sight::{Senses, Target, Viewer};
use surefoot::{Error, Eye, Mesh, Part, Sight, Vec3, World};

const COLUMNS: usize = 1001;
const SPACING: f32 = 0.7;
const AREA_EACH: f32 = 48.0;
const BODY: [Vec3; 3] = [
    Vec3::new(0.0, 0.3, 0.0),
    Vec3::new(0.0, 0.9, 0.0),
    Vec3::new(0.0, 1.6, 0.0),
];
const ROUNDS: usize = 10;

fn height(x: f32, z: f32) -> f32 {
    3.0 * (x * 0.11).sin() * (z * 0.13).cos() + 0.3 * (x * 0.9 + z * 0.7).sin()
}

fn main() -> Result<(), Error> {
    let at = |k: usize| {
        height(
            (k % COLUMNS) as f32 * SPACING,
            (k / COLUMNS) as f32 * SPACING,
        )
    };
    let heights: Vec<_> = (0..COLUMNS * COLUMNS).map(at).collect();
    let start = Instant::now();
    let hills = Mesh::heightfield(&heights, COLUMNS, [SPACING; 2])?;
    println!("{} triangles built in {:.2?}", hills.len(), start.elapsed());
    let mut world = World::new();
    world.add(Part::new(hills))?;
    let (few, many) = (best_tick(&world, 1_000)?, best_tick(&world, 10_000)?);
    println!(
        "ten times the characters take {:.1} times the time",
        many / few
    );
    Ok(())
}

/// The seconds of the fastest tick.
fn best_tick(world: &World, count: u64) -> Result<f64, Error> {
    let (sight, side) = (Sight::default(), (count as f32 * AREA_EACH).sqrt());
    let character = |id: u64| {
        // Multiples of irrational numbers spread evenly, in no order.
        let [x, z, turn] = [2.0, 3.0, 5.0].map(|n: f64| (id as f64 * n.sqrt()).fract() as f32);
        let feet = Vec3::new(x * side, height(x * side, z * side), z * side);
        let (sin, cos) = (turn * std::f32::consts::TAU).sin_cos();
        let eye = Eye::new(feet + BODY[2], [cos, 0.0, sin]);
        (
            Viewer::new(id, &sight, eye),
            Target::new(id, feet).points(&BODY),
        )
    };
    let (viewers, targets): (Vec<_>, Vec<_>) = (0..count).map(character).unzip();
    let (mut senses, mut best) = (Senses::new(), f64::MAX);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        senses.update(world, &viewers, &targets, 1.0 / 60.0)?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!(
        "{count} characters: {:.2} ms a tick, {} lines",
        best * 1e3,
        senses.lines_tested()
    );
    Ok(best)
}
