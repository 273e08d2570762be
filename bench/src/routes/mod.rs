//! Baking maps and finding routes, against Recast and Detour.

mod finders;
mod trips;

use anyhow::{Result, ensure};
use surefoot::route::{Budget, Map};
use surefoot::{Config, Mesh, Part};

use crate::Bench;
use crate::levels::{Level, world_of};
use crate::peers::Peers;
use crate::table::{self, beside, count, figure};
use crate::timing::{Fastest, timed};
pub use finders::recast_words;
use finders::{Finder, Found};

const TRIPS: usize = 1_000;
/// In square metres.
const AREAS: [f32; 2] = [10_000.0, 100_000.0];
/// Its size and its middle, in metres. It is tall enough to reach the ground on any of the hills.
const DOOR: [[f32; 3]; 2] = [[2.0, 8.0, 0.2], [56.0, 0.0, 56.0]];
const DOOR_ROUNDS: usize = 10;

pub fn run(bench: &Bench) -> Result<()> {
    for level in &bench.levels {
        compare(&bench.peers, level)?;
    }
    grow(&bench.peers)
}

fn compare(peers: &Peers, level: &Level) -> Result<()> {
    let world = world_of(&level.faces)?;
    let trips = trips::in_level(level, &world, TRIPS)?;
    let found = finders::race(peers, level, &world, &trips)?;
    let mut map = Map::bake(&world, Config::default())?;
    let mut walked = Vec::new();
    for found in &found {
        let walks = trips
            .iter()
            .zip(&found.routes)
            .map(|(&trip, corners)| match found.finder {
                _ if corners.is_empty() => Ok(None),
                Finder::Surefoot => trips::by_route(&world, &mut map, trip, corners),
                Finder::Recast => trips::by_corners(&world, trip, corners),
            });
        walked.push(walks.collect::<Result<Vec<_>>>()?);
    }
    let those = |holds: &dyn Fn(usize) -> bool| {
        (0..trips.len())
            .filter(|&trip| holds(trip))
            .collect::<Vec<_>>()
    };
    let routed = those(&|trip| found.iter().all(|found| !found.routes[trip].is_empty()));
    let arrived = those(&|trip| walked.iter().all(|walks| walks[trip].is_some()));
    ensure!(
        !arrived.is_empty(),
        "in {} there is no trip on which all arrive",
        level.name
    );

    let names: Vec<_> = found.iter().map(|found| found.finder.name()).collect();
    table::start(
        &format!(
            "{} trips in {}, and in brackets the ratio to surefoot.",
            count(trips.len()),
            level.name
        ),
        &[&[""], &names[..]].concat(),
    );
    let row = |label: &str, measure: &dyn Fn(usize) -> f64| {
        let others = (1..found.len()).map(|k| beside(measure(k), measure(0)));
        table::row(label, [figure(measure(0))].into_iter().chain(others));
    };
    row("bake, ms", &|k| found[k].baking * 1e3);
    row("memory, kB", &|k| found[k].bytes / 1e3);
    row("a route, µs", &|k| {
        mean(&routed, |trip| found[k].times.of(trip) * 1e6)
    });
    row("its length, m", &|k| {
        mean(&arrived, |trip| trips::length(&found[k].routes[trip]))
    });
    row("length walked, m", &|k| {
        mean(&arrived, |trip| walked[k][trip].unwrap_or_default())
    });
    table::row(
        "trips with a route",
        found.iter().map(|found| count(found.count())),
    );
    let arrivals = found.iter().zip(&walked).map(|(found, walks)| {
        let arrivals = walks.iter().flatten().count();
        format!(
            "{} ({:.1}%)",
            count(arrivals),
            100.0 * arrivals as f64 / found.count() as f64
        )
    });
    table::row("of those, arrived", arrivals);
    Ok(())
}

fn mean(trips: &[usize], measure: impl Fn(usize) -> f64) -> f64 {
    trips.iter().map(|&trip| measure(trip)).sum::<f64>() / trips.len() as f64
}

/// How the bake and a door's change grow with the level.
fn grow(peers: &Peers) -> Result<()> {
    let mut columns = vec!["m²".to_owned(), "a door's change".to_owned()];
    columns.extend(Finder::all(peers).map(|finder| format!("bake, {}", finder.name())));
    table::start(
        "Milliseconds on coarse ground, and in brackets the ratio to the smaller.",
        &columns.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    let mut smaller = None;
    for area in AREAS {
        let level = Level::coarse(area)?;
        let found = finders::race(peers, &level, &world_of(&level.faces)?, &[])?;
        let bakes = found.iter().map(|found: &Found| found.baking);
        let times: Vec<_> = [door(&level)?].into_iter().chain(bakes).collect();
        let pairs = times.iter().zip(smaller.get_or_insert(times.clone()));
        table::row(
            &count(area as usize),
            pairs.map(|(time, smaller)| beside(time * 1e3, *smaller * 1e3)),
        );
    }
    Ok(())
}

/// The seconds from adding or removing a door until the map has it.
fn door(level: &Level) -> Result<f64> {
    let (mut world, slab) = (world_of(&level.faces)?, Mesh::cuboid(DOOR[0])?);
    let (mut map, mut fastest) = (Map::bake(&world, Config::default())?, Fastest::default());
    map.set_budget(Budget::UNLIMITED);
    let mut door = None;
    for change in 0..2 * DOOR_ROUNDS {
        let before = map.hash();
        let (seconds, updated) = timed(|| {
            match door.take() {
                Some(door) => world.remove(door)?,
                None => door = Some(world.add(Part::new(slab.clone()).at(DOOR[1]))?),
            }
            map.update(&world)
        });
        updated?;
        ensure!(
            map.is_up_to_date() && map.hash() != before,
            "the map has not taken in the door"
        );
        fastest.record(change % 2, seconds);
    }
    Ok(fastest.mean())
}
