//! The obstacle course, in every frame. `SUREFOOT_SEED` moves and turns the placements.

use surefoot::Vec3;
use surefoot_scene::Runner;
use surefoot_scene::referee::GlitchCounter;
use surefoot_testing::course::{self, Case, Frame, Placement};

pub fn seed() -> u64 {
    let seed = std::env::var("SUREFOOT_SEED").ok();
    seed.map_or(1, |seed| {
        seed.parse().expect("SUREFOOT_SEED is a whole number")
    })
}

/// Runs each case that fits the frame at each rate and distance; at distance 0 it is not turned either.
fn walk(frame: Frame, least_cases: usize, spots: &[(f64, f32)]) {
    walk_these(course::cases(), frame, least_cases, spots);
}

fn walk_these(mut cases: Vec<Case>, frame: Frame, least_cases: usize, spots: &[(f64, f32)]) {
    let mut failures = Vec::new();
    cases.retain(|case| case.fits(frame));
    assert!(cases.len() >= least_cases, "only {} cases", cases.len());
    let runs = cases
        .iter()
        .flat_map(|case| spots.iter().map(move |spot| (case, spot)));
    for ((case, &(rate, distance)), run) in runs.zip(seed() << 16..) {
        let placement = match distance {
            0.0 => Placement {
                rate,
                ..Placement::at_origin(frame)
            },
            _ => Placement::random(frame, rate, distance, run),
        };
        let faults = case.faults(&placement).unwrap();
        if !faults.is_empty() {
            failures.push(format!(
                "{} at {placement:?}: {}",
                case.name(),
                faults.join("; ")
            ));
        }
    }
    assert!(
        failures.is_empty(),
        "{} runs fail:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

const EVERYWHERE: [(f64, f32); 5] = [
    (60.0, 0.0),
    (30.0, 30.0),
    (60.0, 30.0),
    (144.0, 30.0),
    (60.0, 2000.0),
];
const NEARBY: [(f64, f32); 1] = [(60.0, 30.0)];

#[test]
fn as_drawn() {
    walk(Frame::Plain, 100, &EVERYWHERE[..1]);
}

#[test]
fn turned_at_30_60_and_144_hz() {
    walk(Frame::Plain, 100, &EVERYWHERE[1..4]);
}

#[test]
fn the_rough_cases_at_10_hz() {
    walk_these(
        course::rough_cases(),
        Frame::Plain,
        30,
        &[(10.0, 0.0), (10.0, 30.0)],
    );
}

#[test]
fn the_rough_cases_at_10_hz_in_2d() {
    walk_these(
        course::rough_cases(),
        Frame::Side,
        24,
        &[(10.0, 0.0), (10.0, 30.0)],
    );
}

#[test]
fn two_kilometres_from_the_origin() {
    walk(Frame::Plain, 100, &EVERYWHERE[4..]);
}

#[test]
fn in_unitys_axes() {
    walk(Frame::Unity, 100, &NEARBY);
}

#[test]
fn in_unreals_axes_and_centimetres() {
    walk(Frame::Unreal, 100, &NEARBY);
}

#[test]
fn with_a_tilted_up() {
    walk(Frame::Tilted, 100, &NEARBY);
}

#[test]
fn in_2d_from_the_side() {
    walk(Frame::Side, 60, &EVERYWHERE);
}

#[test]
fn in_2d_pixels_with_y_down() {
    walk(Frame::Screen, 60, &NEARBY);
}

#[test]
fn in_2d_from_above() {
    walk(Frame::Above, 20, &EVERYWHERE);
}

#[test]
fn a_jam_packs_rests_and_comes_apart_without_overlap() {
    let mut runner = Runner::<Vec3>::new(course::jam(seed())).unwrap();
    let (mut counter, mut ticks) = (GlitchCounter::new(&runner), vec![Vec::new()]);
    while !runner.is_finished() {
        runner.step().unwrap();
        counter.watch(&runner);
        let feet: Vec<Vec3> = runner
            .characters()
            .iter()
            .map(|body| body.position())
            .collect();
        for (index, a) in feet.iter().enumerate() {
            assert!(
                a.y < 0.05,
                "{index} leaves the floor on tick {}",
                runner.tick()
            );
            assert!(
                feet[..index].iter().all(|b| a.distance(*b) > 0.78),
                "{index} overlaps on tick {}",
                runner.tick()
            );
        }
        ticks.push(feet);
    }
    assert_eq!(counter.glitches(), []);
    let mean_x = |tick: usize| ticks[tick].iter().map(|feet| feet.x).sum::<f32>() / 60.0;
    assert!(mean_x(360) > 3.5, "it does not pack");
    assert!(
        ticks[372]
            .iter()
            .zip(&ticks[420])
            .all(|(a, b)| a.distance(*b) < 0.005),
        "it does not rest"
    );
    assert!(mean_x(420) - mean_x(540) > 6.0, "it does not come apart");
}
