//! Travellers that avoid each other, against DetourCrowd; and the crowds that are hardest to keep apart.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use surefoot::route::Map;
use surefoot::steer::{Agent, Traffic, Traveller};
use surefoot::{Character, Config, Crowd, Vec3, Wish, World};
use surefoot_scene::Face;
use surefoot_scene::modelling::{block, floor};

use crate::levels::world_of;
use crate::peers::Peers;
use crate::routes::recast_words;
use crate::table::{self, beside, count, figure, times};
use crate::timing::{Fastest, timed};
use crate::{Bench, SEED};

const DT: f32 = 1.0 / 60.0;
const TICKS: usize = 600;
const ROUNDS: usize = 3;
/// Metres a second.
const SPEED: f32 = 3.0;
/// A hall has this many travellers, and this many places along each side, 3 m apart.
const IN_A_HALL: usize = 1_000;
const PLACES: u16 = 33;
const HALL: f32 = 3.0 * PLACES as f32;
/// The halls along x and z, with no walls between them.
const HALLS: [[u16; 2]; 2] = [[1, 1], [5, 2]];

pub fn run(bench: &Bench) -> Result<()> {
    rush(&bench.peers)?;
    awkward()
}

/// Pillars of 1 m every 9, and for each traveller a start and a goal in its own hall.
fn halls([columns, rows]: [u16; 2]) -> (Vec<Face>, Vec<[Vec3; 2]>) {
    let [wide, deep] = [columns, rows].map(|halls| f32::from(halls) * HALL);
    let (mut faces, mut trips) = (floor(-2.0..wide, 0.0, -2.0..deep, 10.0), Vec::new());
    let mut random = Rng::with_seed(SEED);
    let grid = |columns: u16, rows: u16| {
        (0..columns).flat_map(move |i| (0..rows).map(move |k| Vec3::new(i.into(), 0.0, k.into())))
    };
    for corner in grid(columns, rows).map(|hall| hall * HALL) {
        for at in grid(PLACES / 3, PLACES / 3).map(|pillar| corner + pillar * 9.0) {
            faces.extend(block(
                at.x + 1.0..at.x + 2.0,
                0.0..4.0,
                at.z + 1.0..at.z + 2.0,
            ));
        }
        let [starts, goals] = [(); 2].map(|()| {
            let mut places: Vec<_> = grid(PLACES, PLACES)
                .map(|place| corner + place * 3.0)
                .collect();
            random.shuffle(&mut places);
            places
        });
        trips.extend(
            starts
                .into_iter()
                .zip(goals)
                .take(IN_A_HALL)
                .map(<[Vec3; 2]>::from),
        );
    }
    (faces, trips)
}

/// Records each tick's seconds, and gives the metres by which a traveller has come nearer to its goal.
fn travel(world: &World, map: &Map, trips: &[[Vec3; 2]], fastest: &mut Fastest) -> Result<f64> {
    let (mut bodies, mut agents) = (Vec::new(), Vec::new());
    for &[from, to] in trips {
        let mut agent = Agent::new(Traveller::new(SPEED));
        agent.go_to(to);
        bodies.push(Character::new(Config::default().solid(true), from)?);
        agents.push(agent);
    }
    let (mut traffic, mut maps) = (Traffic::new(), [map.clone()]);
    for tick in 0..TICKS {
        let (seconds, updated) = timed(|| {
            let updated = maps[0].update(world);
            traffic.step(world, &mut maps, &mut bodies, &mut agents, DT);
            updated
        });
        updated?;
        fastest.record(tick, seconds);
    }
    let gains = bodies
        .iter()
        .zip(trips)
        .map(|(body, [from, to])| from.distance(*to) - body.position().distance(*to));
    Ok(f64::from(gains.sum::<f32>()) / trips.len() as f64)
}

/// The same by DetourCrowd.
fn detour(peers: &Peers, fastest: &mut Fastest) -> Result<f64> {
    let mut words = recast_words("rush.obj", "rush.f32");
    words.extend([SPEED.to_string(), DT.to_string(), TICKS.to_string()]);
    let output = peers.call(&words.iter().map(String::as_str).collect::<Vec<_>>(), &[])?;
    let numbers: Result<Vec<f64>, _> = output.lines().skip(1).map(str::parse).collect();
    let numbers = numbers.context("cannot read the output of recast")?;
    ensure!(numbers.len() == TICKS + 1, "recast left out ticks");
    (0..TICKS).for_each(|tick| fastest.record(tick, numbers[tick]));
    Ok(numbers[TICKS])
}

fn rush(peers: &Peers) -> Result<()> {
    let mut runs = Vec::new();
    for (faces, trips) in HALLS.map(halls) {
        if runs.is_empty() {
            peers.write_level("rush.obj", &faces)?;
            peers.write_points("rush.f32", trips.as_flattened().iter().copied())?;
        }
        let world = world_of(&faces)?;
        runs.push((Map::bake(&world, Config::default())?, world, trips));
    }
    let mut results = [(); 3].map(|()| (Fastest::default(), 0.0));
    for _ in 0..ROUNDS {
        for ((map, world, trips), (fastest, gain)) in runs.iter().zip(&mut results) {
            *gain = travel(world, map, trips, fastest)?;
        }
        if peers.has("recast") {
            results[2].1 = detour(peers, &mut results[2].0)?;
        }
    }
    table::start(
        "Travellers that cross halls of pillars for 10 s, 1,000 to a hectare. A step includes their routes; in brackets is the ratio to the first row.",
        &["", "ns a step", "slowest tick, ms", "metres gained"],
    );
    let rows = [
        ("surefoot", &runs[0]),
        ("surefoot", &runs[1]),
        ("DetourCrowd", &runs[0]),
    ];
    let first = results[0].0.mean() * 1e9 / IN_A_HALL as f64;
    for ((name, (.., trips)), (fastest, gain)) in rows
        .into_iter()
        .zip(&results)
        .take(2 + usize::from(peers.has("recast")))
    {
        let each = fastest.mean() * 1e9 / trips.len() as f64;
        let cells = [
            beside(each, first),
            figure(fastest.slowest_from(1) * 1e3),
            figure(*gain),
        ];
        table::row(&format!("{name}, {}", count(trips.len())), cells);
    }
    Ok(())
}

/// The mean seconds of a tick, in the first second of bodies of these radii at these places.
fn first_second(world: &World, bodies: &[(f32, Vec3)], wish: Wish) -> Result<f64> {
    let (mut fastest, wishes) = (Fastest::default(), vec![wish; bodies.len()]);
    for _ in 0..ROUNDS {
        let build = |radius: f32| {
            Config::default()
                .radius(radius)
                .height(4.5 * radius)
                .solid(true)
        };
        let bodies = bodies
            .iter()
            .map(|&(radius, at)| Character::new(build(radius), at));
        let (mut bodies, mut crowd) = (bodies.collect::<Result<Vec<_>, _>>()?, Crowd::new());
        for tick in 0..60 {
            fastest.record(
                tick,
                timed(|| crowd.step(world, &mut bodies, &wishes, DT).len()).0,
            );
        }
    }
    Ok(fastest.mean())
}

fn awkward() -> Result<()> {
    let world = world_of(&floor(-200.0..200.0, 0.0, -200.0..200.0, 10.0))?;
    let places = (0..10_000_u16)
        .map(|k| Vec3::new(f32::from(k / 100) - 49.5, 0.0, f32::from(k % 100) - 49.5) * 2.0);
    let small: Vec<_> = places
        .filter(|at| at.length() > 11.0)
        .map(|at| (0.4, at))
        .collect();
    let with_giant = [&small[..], &[(10.0, Vec3::ZERO)]].concat();
    table::start(
        "Milliseconds a tick in the first second.",
        &["solid bodies", "first", "second", "ratio"],
    );
    let pairs = [
        (
            "about 10,000 that walk; with one of radius 10 among them",
            [small, with_giant],
            Wish::walk(Vec3::X * SPEED),
        ),
        (
            "a pile of 200 on one spot; of 2,000",
            [200, 2_000].map(|count| vec![(0.4, Vec3::ZERO); count]),
            Wish::default(),
        ),
    ];
    for (label, [first, second], wish) in pairs {
        let [first, second] = [
            first_second(&world, &first, wish)?,
            first_second(&world, &second, wish)?,
        ];
        table::row(
            label,
            [
                figure(first * 1e3),
                figure(second * 1e3),
                times(second / first),
            ],
        );
    }
    Ok(())
}
