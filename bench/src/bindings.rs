//! One crowd through Rust and through each binding's driver: see `bench/bindings/README.md`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use surefoot::route::Map;
use surefoot::steer::{Agent, Traffic, Traveller};
use surefoot::{Character, Config, Crowd, Vec3, Wish, World};
use surefoot_scene::Scenario;

use crate::Bench;
use crate::levels::world_of;
use crate::table::{self, figure, times};
use crate::timing::{Fastest, timed};
use crate::walkers::move_at;

const CHARACTERS: usize = 200;
const SECONDS: f64 = 5.0;
const ROUNDS: usize = 7;
/// The drivers of other libraries are too slow for more.
const PEER_ROUNDS: usize = 2;
/// What such a driver prints in place of a hash.
const PEER: &str = "-";

/// The seconds of each tick, and the hash at the end.
type Run = (Vec<f64>, String);

pub fn run(bench: &Bench) -> Result<()> {
    let mut drivers = drivers()?;
    race(bench, &drivers, false)?;
    drivers.retain(|driver| driver.ends_with("C") || driver.ends_with("C#"));
    race(bench, &drivers, true)
}

fn race(bench: &Bench, drivers: &[PathBuf], travels: bool) -> Result<()> {
    for level in &bench.levels {
        let scenario = level.with_crowd(CHARACTERS, SECONDS)?;
        let world = world_of(&scenario.level.triangles)?;
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes_of(&scenario))?;
        let mut fastest = vec![Fastest::default(); 1 + drivers.len()];
        let mut is_peer = vec![false; drivers.len()];
        for round in 0..ROUNDS {
            let mut runs = vec![in_rust(&scenario, &world, travels)?];
            for (driver, is_peer) in drivers.iter().zip(&mut is_peer) {
                if *is_peer && round >= PEER_ROUNDS {
                    runs.push(Run::default());
                    continue;
                }
                let (ticks, hash) = in_driver(driver, file.path(), travels)?;
                *is_peer = hash == PEER;
                ensure!(
                    ticks.len() == runs[0].0.len() && (*is_peer || hash == runs[0].1),
                    "{} did not take the same steps as Rust",
                    driver.display()
                );
                runs.push((ticks, hash));
            }
            for (fastest, (ticks, _)) in fastest.iter_mut().zip(runs) {
                for (tick, seconds) in ticks.into_iter().enumerate() {
                    fastest.record(tick, seconds);
                }
            }
        }
        let (count, name) = (table::count(CHARACTERS), &level.name);
        let who = if travels { " travellers" } else { "" };
        table::start(
            &format!("A crowd of {count}{who} in {name}, stepped in one call a tick."),
            &["through", "nanoseconds a step", "beside Rust"],
        );
        let names = drivers.iter().filter_map(|path| path.file_name()?.to_str());
        for (name, own) in ["Rust"].into_iter().chain(names).zip(&fastest) {
            let each = figure(own.mean() * 1e9 / CHARACTERS as f64);
            table::row(name, [each, times(own.mean() / fastest[0].mean())]);
        }
    }
    Ok(())
}

/// The files that `bench/run` has had built, in a folder for each binding.
fn drivers() -> Result<Vec<PathBuf>> {
    let built = std::env::var_os("SUREFOOT_DRIVERS").context("start this with bench/run")?;
    let mut drivers = Vec::new();
    for folder in std::fs::read_dir(built)? {
        for entry in std::fs::read_dir(folder?.path())? {
            drivers.push(entry?.path());
        }
    }
    drivers.retain(|path| path.is_file());
    drivers.sort();
    Ok(drivers)
}

fn moves(scenario: &Scenario, tick: u32) -> impl Iterator<Item = (Vec3, f32)> {
    let actors = scenario.characters.iter();
    actors.map(move |actor| move_at(scenario, actor, tick))
}

fn bytes_of(scenario: &Scenario) -> Vec<u8> {
    let faces = &scenario.level.triangles;
    let mut numbers = vec![scenario.dt()];
    let feet = scenario.characters.iter().map(|actor| &actor.position);
    let points = faces.as_flattened().iter().chain(feet);
    numbers.extend(points.flat_map(|point| point.to_array()));
    for tick in 0..scenario.ticks() {
        numbers.extend(moves(scenario, tick).flat_map(|(v, jump)| [v.x, v.y, v.z, jump]));
    }
    let counts = [faces.len() as u32, CHARACTERS as u32, scenario.ticks()];
    let words = counts
        .into_iter()
        .chain(numbers.into_iter().map(f32::to_bits));
    words.flat_map(u32::to_le_bytes).collect()
}

fn in_rust(scenario: &Scenario, world: &World, travels: bool) -> Result<Run> {
    let (actors, config) = (scenario.characters.iter(), Config::default().solid(travels));
    let characters = actors.map(|actor| Character::new(config, actor.position));
    let mut characters = characters.collect::<Result<Vec<_>, _>>()?;
    let ticks = if travels {
        travel(scenario, world, &mut characters)?
    } else {
        walk(scenario, world, &mut characters)
    };
    let hashes = characters.iter().map(|character| character.state().hash());
    Ok((ticks, format!("{:016x}", hashes.fold(0, |a, b| a ^ b))))
}

fn walk(scenario: &Scenario, world: &World, characters: &mut [Character]) -> Vec<f64> {
    let (mut crowd, mut wishes, dt) = (Crowd::new(), Vec::new(), scenario.dt());
    let step = |tick| {
        wishes.clear();
        wishes
            .extend(moves(scenario, tick).map(|(velocity, jump)| Wish::walk(velocity).jump(jump)));
        timed(|| crowd.step(world, characters, &wishes, dt).len()).0
    };
    (0..scenario.ticks()).map(step).collect()
}

fn travel(scenario: &Scenario, world: &World, characters: &mut [Character]) -> Result<Vec<f64>> {
    let mut agents = vec![Agent::new(Traveller::new(4.0)); CHARACTERS];
    for (index, agent) in agents.iter_mut().enumerate() {
        agent.go_to(scenario.characters[(index + CHARACTERS / 2) % CHARACTERS].position);
    }
    let (mut traffic, mut maps) = (Traffic::new(), [Map::bake(world, characters[0].config())?]);
    let step = |_| {
        timed(|| {
            traffic
                .step(world, &mut maps, characters, &mut agents, scenario.dt())
                .len()
        })
        .0
    };
    Ok((0..scenario.ticks()).map(step).collect())
}

fn in_driver(driver: &Path, file: &Path, travels: bool) -> Result<Run> {
    let name = driver.display();
    let output = Command::new(driver)
        .arg(file)
        .args(travels.then_some("travel"))
        .output();
    let output = output.with_context(|| format!("cannot start {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed: {complaint}");
    let text = String::from_utf8(output.stdout)?;
    let mut lines = text.lines();
    let hash = lines.next_back().unwrap_or_default().into();
    let ticks = lines.map(|line| line.parse().map(|nanoseconds: f64| nanoseconds / 1e9));
    let ticks = ticks.collect::<Result<_, _>>();
    Ok((
        ticks.with_context(|| format!("cannot read the times of {name}"))?,
        hash,
    ))
}
