//! Lines of sight against Embree, obvhs and parry.

use anyhow::Result;
use fastrand::Rng;
use surefoot::{Filter, Mesh, Vec3, World};
use surefoot_scene::Face;

use crate::levels::{Level, faces_of, world_of};
use crate::peers::{Peers, Reading};
use crate::table::{self, beside, count, figure};
use crate::timing::timed;
use crate::{Bench, SEED};

const EYES: usize = 1_000;
const LINES_AN_EYE: usize = 200;
/// In metres.
const EYE_HEIGHT: f32 = 1.6;
const RANGE: f32 = 25.0;
const ROUNDS: usize = 3;

/// An eye, and the points that it looks at.
type Fan = (Vec3, Vec<Vec3>);

pub fn run(bench: &Bench) -> Result<()> {
    let mut results = Vec::new();
    for level in &bench.levels {
        let fans = fans_in(level)?;
        let lines = lines_in(&fans);
        results.push((
            &level.name,
            lines,
            shoot(&bench.peers, &level.faces, &fans)?,
        ));
    }
    let (ball, fans) = ball()?;
    let seams = shoot(&bench.peers, &ball, &fans)?;
    let names: Vec<&str> = seams.iter().map(|reading| reading.name.as_str()).collect();

    table::start(
        &format!(
            "Nanoseconds a line, from each of {} eyes to {LINES_AN_EYE} others within {RANGE} m, \
             and in brackets the ratio to surefoot.",
            count(EYES)
        ),
        &[&["level"], &names[..]].concat(),
    );
    let mut ratios = Vec::new();
    for (level, lines, readings) in &results {
        let times: Vec<f64> = readings
            .iter()
            .map(|reading| reading.seconds * 1e9 / *lines as f64)
            .collect();
        let (ours, others) = (times[0], times[1..].iter());
        table::row(
            level,
            [figure(ours)]
                .into_iter()
                .chain(others.clone().map(|&time| beside(time, ours))),
        );
        ratios.push(others.map(|time| time / ours).collect());
    }
    if results.len() > 1 {
        table::row(
            "geometric mean",
            [String::new()].into_iter().chain(table::means(&ratios)),
        );
    }

    table::start(
        "Lines blocked, and those that leak out of a closed ball through its corners and edges.",
        &[&["level", "lines"], &names[..]].concat(),
    );
    for (level, lines, readings) in &results {
        let blocked = readings.iter().map(|reading| reading.total as usize);
        table::row(level, [*lines].into_iter().chain(blocked).map(count));
    }
    let leaks = seams
        .iter()
        .map(|reading| lines_in(&fans) - reading.total as usize);
    table::row(
        "leaks",
        [lines_in(&fans)].into_iter().chain(leaks).map(count),
    );
    Ok(())
}

/// The best round of each library, ours first, with the number of lines that it finds blocked.
fn shoot(peers: &Peers, faces: &[Face], fans: &[Fan]) -> Result<Vec<Reading>> {
    peers.write_level("rays.obj", faces)?;
    let lines = fans
        .iter()
        .flat_map(|(eye, ends)| ends.iter().flat_map(|end| [*eye, *end]));
    peers.write_points("lines.f32", lines)?;
    let world = world_of(faces)?;
    let ours = |name: &str, blocked: fn(&World, &[Fan]) -> usize| {
        // The peers too have a round to warm the processor's caches.
        let [(first, _), (second, total)] = [(); 2].map(|()| timed(|| blocked(&world, fans)));
        Reading {
            name: name.into(),
            seconds: first.min(second),
            total: total as f64,
        }
    };
    let round = || {
        let mut readings = vec![
            ours("surefoot", blocked_by_fans),
            ours("surefoot, one by one", blocked_one_by_one),
        ];
        readings.extend(peers.readings(&["rays", "rays.obj", "lines.f32"])?);
        Ok(readings)
    };
    Reading::best_of(ROUNDS, round)
}

fn blocked_by_fans(world: &World, fans: &[Fan]) -> usize {
    let mut clear = Vec::new();
    let blocked = |(eye, ends): &Fan| {
        world.are_clear(*eye, ends, Filter::ALL, &mut clear);
        clear.iter().filter(|&&clear| !clear).count()
    };
    fans.iter().map(blocked).sum()
}

fn blocked_one_by_one(world: &World, fans: &[Fan]) -> usize {
    let blocked = |(eye, ends): &Fan| {
        ends.iter()
            .filter(|&&end| !world.is_clear(*eye, end, Filter::ALL))
            .count()
    };
    fans.iter().map(blocked).sum()
}

fn fans_in(level: &Level) -> Result<Vec<Fan>> {
    let actors = level.with_crowd(EYES, 1.0)?.characters;
    let eyes: Vec<Vec3> = actors
        .iter()
        .map(|actor| actor.position + Vec3::Y * EYE_HEIGHT)
        .collect();
    let mut random = Rng::with_seed(SEED);
    let fan = |&eye: &Vec3| {
        let near: Vec<_> = eyes
            .iter()
            .filter(|&&other| other != eye && other.distance(eye) < RANGE)
            .collect();
        (
            eye,
            (0..LINES_AN_EYE)
                .filter_map(|_| random.choice(&near).map(|&&end| end))
                .collect(),
        )
    };
    Ok(eyes.iter().map(fan).collect())
}

/// A ball away from the origin, and a line from within through each corner and each edge's middle.
fn ball() -> Result<(Vec<Face>, Vec<Fan>)> {
    let (centre, mut random) = (Vec3::new(31.0, 7.0, -18.0), Rng::with_seed(SEED));
    let faces = faces_of(Mesh::sphere(5.0, 64)?)?;
    let faces: Vec<Face> = faces
        .iter()
        .map(|face| face.map(|corner| corner + centre))
        .collect();
    let aims = faces
        .iter()
        .flat_map(|&[a, b, c]| [a, b, c, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0]);
    let through = |aims: &[Vec3]| {
        let eye = centre + Vec3::from([(); 3].map(|()| 4.0 * random.f32() - 2.0));
        (eye, aims.iter().map(|&aim| aim * 2.0 - eye).collect())
    };
    let fans = aims
        .collect::<Vec<_>>()
        .chunks(LINES_AN_EYE)
        .map(through)
        .collect();
    Ok((faces, fans))
}

fn lines_in(fans: &[Fan]) -> usize {
    fans.iter().map(|(_, ends)| ends.len()).sum()
}
