//! A level of two million triangles: building it, walking on it, and streaming it.

use anyhow::{Result, ensure};
use surefoot::{Config, Mesh, Part, World};
use surefoot_scene::Scenario;

use crate::levels::{Level, hills, mesh_of, world_of};
use crate::peers::Reading;
use crate::table::{self, beside, count, figure};
use crate::timing::{Fastest, timed};
use crate::{Bench, heap, walkers::Walkers};

/// The side of a cell in metres, and the cells along a side of the level and of one of its parts.
const CELL: f32 = 0.5;
const CELLS: usize = 1_000;
const PART_CELLS: usize = 100;
const CHARACTERS: usize = 1_000;
const SECONDS: f64 = 5.0;
const ROUNDS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let [small, large] = [PART_CELLS, CELLS].map(|cells| Level {
        name: "hills".into(),
        faces: hills([0, 0], cells, CELL),
    });
    build(bench, &large)?;
    let (small, large) = (
        small.with_crowd(CHARACTERS, SECONDS)?,
        large.with_crowd(CHARACTERS, SECONDS)?,
    );
    step([&small, &large])?;
    stream(&large)
}

fn build(bench: &Bench, level: &Level) -> Result<()> {
    bench.peers.write_level("large.obj", &level.faces)?;
    let (triangles, mut bytes) = (level.faces.len(), 0);
    let readings = Reading::best_of(ROUNDS, || {
        let (seconds, world) = timed(|| world_of(&level.faces));
        bytes = heap::held_by(world?);
        let (shared, mesh) = timed(|| {
            let corners = |k: u32| [3 * k, 3 * k + 1, 3 * k + 2];
            let indices: Vec<_> = (0..triangles as u32).map(corners).collect();
            Mesh::par_from_triangles(level.faces.as_flattened(), &indices)
        });
        let ours = |name: &str, seconds, total: usize| Reading {
            name: name.into(),
            seconds,
            total: total as f64,
        };
        let mut readings = vec![
            ours("surefoot", seconds, triangles),
            ours("surefoot, all cores", shared, mesh?.len()),
        ];
        readings.extend(bench.peers.readings(&["rays", "large.obj"])?);
        Ok(readings)
    })?;
    let each = figure(bytes as f64 / triangles as f64);
    table::start(
        &format!(
            "Building {} triangles, which surefoot keeps in {each} bytes each.",
            count(triangles)
        ),
        &["library", "ms", "surefoot's time against it"],
    );
    for reading in &readings {
        ensure!(
            reading.total == triangles as f64,
            "{} built another level",
            reading.name
        );
        let ratio = table::times(readings[0].seconds / reading.seconds);
        table::row(&reading.name, [figure(reading.seconds * 1e3), ratio]);
    }
    Ok(())
}

fn step(scenarios: [&Scenario; 2]) -> Result<()> {
    let worlds = [
        world_of(&scenarios[0].level.triangles)?,
        world_of(&scenarios[1].level.triangles)?,
    ];
    let mut best = Fastest::default();
    for _ in 0..ROUNDS {
        for (index, (scenario, world)) in scenarios.iter().zip(&worlds).enumerate() {
            let seconds = Walkers::new(scenario, Config::default())?.run(world, scenario.ticks());
            best.record(
                index,
                seconds * 1e9 / (CHARACTERS as f64 * f64::from(scenario.ticks())),
            );
        }
    }
    table::start(
        &format!(
            "{} characters all over a small and a large level of {CELL} m cells.",
            count(CHARACTERS)
        ),
        &["triangles", "ns a step"],
    );
    for (index, scenario) in scenarios.iter().enumerate() {
        table::row(
            &count(scenario.level.triangles.len()),
            [beside(best.of(index), best.of(0))],
        );
    }
    Ok(())
}

/// The level in parts. At each tick one is taken out and put in again, whoever stands on it.
fn stream(scenario: &Scenario) -> Result<()> {
    let across = CELLS / PART_CELLS;
    let patch = |k: usize| {
        mesh_of(&hills(
            [k % across, k / across].map(|k| k * PART_CELLS),
            PART_CELLS,
            CELL,
        ))
    };
    let meshes = (0..across * across)
        .map(patch)
        .collect::<Result<Vec<_>>>()?;
    let part = |k: usize| Part::new(meshes[k].clone()).key(k as u64);
    let pen = mesh_of(&scenario.level.triangles[2 * CELLS * CELLS..])?;
    let mut times = [(); 2].map(|()| [(); 3].map(|()| Fastest::default()));
    for _ in 0..ROUNDS {
        for (streaming, [steps, ticks, swaps]) in [false, true].into_iter().zip(&mut times) {
            let mut world = World::new();
            let mut parts = (0..meshes.len())
                .map(|k| world.add(part(k)))
                .collect::<Result<Vec<_>, _>>()?;
            world.add(Part::new(pen.clone()).key(meshes.len() as u64))?;
            let mut walkers = Walkers::new(scenario, Config::default())?;
            // The first tick fills every cache, and is not counted.
            walkers.step(&world);
            for tick in 0..scenario.ticks() as usize - 1 {
                if streaming {
                    let k = tick % parts.len();
                    let (seconds, added) =
                        timed(|| world.remove(parts[k]).and_then(|()| world.add(part(k))));
                    parts[k] = added?;
                    swaps.record(tick, seconds);
                }
                let mut total = 0.0;
                for (index, seconds) in walkers.step_each(&world).enumerate() {
                    steps.record(tick * CHARACTERS + index, seconds);
                    total += seconds;
                }
                ticks.record(tick, total);
            }
        }
    }
    table::start(
        &format!(
            "The large level in {} parts, in microseconds. Each step has its own clock here.",
            meshes.len()
        ),
        &[
            "parts",
            "mean step",
            "slowest step",
            "mean tick",
            "slowest tick",
            "slowest removal and adding",
        ],
    );
    for (label, [steps, ticks, swaps]) in ["stay", "one is swapped a tick"].into_iter().zip(times) {
        let seconds = [
            steps.mean(),
            steps.slowest_from(0),
            ticks.mean(),
            ticks.slowest_from(0),
            swaps.slowest_from(0),
        ];
        table::row(label, seconds.map(|seconds| figure(seconds * 1e6)));
    }
    Ok(())
}
