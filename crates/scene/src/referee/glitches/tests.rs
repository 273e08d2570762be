//! The counter is shown made-up walks, each with one glitch.

use super::GlitchKind::*;
use super::*;
use crate::modelling::{WHOLE, block, floor};
use crate::scenario::{Block, Key, Platform};

/// The kinds found in 40 ticks at `feet(tick)`, on a floor with a thin wall at x = 10 and a one-way shelf at y = 3 from x = -5 back.
/// They must be the same with the level at rest, and with the level and the walker sailing along together.
fn found(
    dimensions: usize,
    speed: f64,
    grounded: impl Fn(u32) -> bool,
    feet: impl Fn(f64) -> [f64; 2],
) -> Vec<GlitchKind> {
    let [still, sailing @ ..] = [[0.0, 0.0], [0.3, 0.0], [-45.0, 30.0], [7.5, -15.0]]
        .map(|drift| found_drifting(dimensions, speed, drift, &grounded, &feet));
    assert!(
        sailing.iter().all(|kinds| *kinds == still),
        "{still:?} at rest, but {sailing:?}"
    );
    still
}

fn found_drifting(
    dimensions: usize,
    speed: f64,
    [east, rise]: [f64; 2],
    grounded: impl Fn(u32) -> bool,
    feet: impl Fn(f64) -> [f64; 2],
) -> Vec<GlitchKind> {
    let depth = if dimensions == 2 { 0.0 } else { 9.0 };
    let block = |[left, bottom, right, top]: [f32; 4]| Block {
        min: Vec3::new(left, bottom, -depth),
        max: Vec3::new(right, top, depth),
    };
    let mut scenario = Scenario {
        dimensions,
        ..Scenario::default()
    };
    scenario.level.boxes = vec![
        block([-20.0, -5.0, 20.0, 0.0]),
        block([10.0, 0.0, 10.01, 4.0]),
    ];
    let mut shelf = Platform {
        one_way: true,
        ..Platform::default()
    };
    shelf.mesh.boxes.push(block([-9.0, 3.0, -5.0, 3.0]));
    scenario.platforms.push(shelf);
    scenario.characters.push(Actor::new("walker", Vec3::ZERO));
    if [east, rise] != [0.0; 2] {
        scenario.set_sail(Point([east, rise, 0.0]).narrow(), 0.0);
    }
    let sample = |tick: u32| {
        let [x, y] = feet(tick.into());
        Sample {
            feet: Point([x, y, 0.0]) + Point([east, rise, 0.0]) * scenario.time_of(tick),
            up: Vec3::Y.into(),
            height: 1.8,
            grounded: grounded(tick),
            wanted: Some(Point([speed / 60.0, 0.0, 0.0])),
            ..Sample::default()
        }
    };
    kinds(&scenario, sample)
}

fn kinds(scenario: &Scenario, sample: impl Fn(u32) -> Sample) -> Vec<GlitchKind> {
    let stage = Stage::load(scenario).unwrap();
    let mut counter = GlitchCounter::starting(scenario, &stage, 0, [sample(0)].into_iter());
    for tick in 1..40 {
        counter.gauge.go_to(scenario, tick);
        counter.judge(scenario, tick, 0, sample(tick));
    }
    counter
        .glitches()
        .iter()
        .map(|glitch| glitch.kind)
        .collect()
}

#[test]
fn walking_and_stopping_at_a_wall_are_no_glitch() {
    for dimensions in [2, 3] {
        assert_eq!(
            found(
                dimensions,
                6.0,
                |_| true,
                |tick| [(8.0 + tick / 10.0).min(9.59), 0.01]
            ),
            []
        );
    }
}

#[test]
fn each_kind_is_found_once() {
    for dimensions in [2, 3] {
        let found = |speed, grounded, feet: fn(f64) -> [f64; 2]| {
            found(dimensions, speed, |_| grounded, feet)
        };
        assert_eq!(found(0.0, true, |_| [0.0, -0.02]), [Sunk]);
        assert_eq!(
            found(30.0, true, |tick| [0.2 + tick / 2.0, 0.01]),
            [Sunk, Through]
        );
        assert_eq!(found(0.0, true, |_| [0.0, 0.055]), [Floating]);
        assert_eq!(found(0.0, false, |_| [0.0, 2.0]), [Hanging]);
        assert_eq!(found(0.0, true, |tick| [tick / 1000.0, 0.01]), [Creeping]);
        assert_eq!(
            found(6.0, true, |tick| [9.59 - tick % 2.0 / 100.0, 0.01]),
            [Shaking]
        );
        assert_eq!(found(6.0, true, |_| [0.0, 0.01]), [Snagged]);
        assert_eq!(found(3.0, true, |tick| [tick / 10.0, 0.01]), [Lurching]);
    }
}

#[test]
fn losing_the_ground_again_and_again_is_a_glitch_only_on_one_spot() {
    let flickers = |tick| tick % 4 != 0;
    assert_eq!(found(3, 6.0, flickers, |_| [9.59, 0.01]), [Jostling]);
    assert_eq!(found(3, 6.0, |tick| tick % 20 != 10, |_| [9.59, 0.01]), []);
    assert_eq!(found(3, 6.0, flickers, |tick| [tick / 10.0, 0.01]), []);
}

#[test]
fn a_round_foot_may_not_hover_over_or_beside_a_one_way_edge() {
    for dimensions in [2, 3] {
        assert_eq!(found(dimensions, 0.0, |_| true, |_| [-4.85, 3.01]), []);
        assert_eq!(
            found(dimensions, 0.0, |_| true, |_| [-4.65, 3.01]),
            [Floating]
        );
        assert_eq!(
            found(dimensions, 0.0, |_| true, |_| [-6.0, 3.06]),
            [Floating]
        );
    }
}

#[test]
fn a_long_step_is_through_a_wall_unless_it_can_have_gone_round() {
    for dimensions in [2, 3] {
        let leap = |y| {
            found(
                dimensions,
                0.0,
                |_| false,
                |tick| [if tick < 20.0 { 9.0 } else { 11.0 }, y],
            )
        };
        assert_eq!(leap(1.0), [Through]);
        assert_eq!(leap(2.9), []);
    }
}

/// A body that stands at the origin and is said to be `crushed`, while a sheet goes by `keys`.
fn beside_a_sheet(keys: [Key; 2], crushed: bool) -> Vec<GlitchKind> {
    let mut scenario = Scenario::default();
    scenario.level.triangles = floor(-9.0..9.0, 0.0, -9.0..9.0, WHOLE);
    let mut sheet = Platform {
        keys: keys.into(),
        ..Platform::default()
    };
    sheet.mesh.triangles = block(0.0..0.0, 0.0..3.0, -4.0..4.0);
    scenario.platforms.push(sheet);
    scenario.characters.push(Actor::new("walker", Vec3::ZERO));
    kinds(&scenario, |_| Sample {
        feet: Point([0.0, 0.01, 0.0]),
        up: Vec3::Y.into(),
        height: 1.8,
        grounded: true,
        crushed,
        wanted: Some(Point::default()),
        ..Sample::default()
    })
}

#[test]
fn a_platform_may_pass_through_a_body_only_by_crushing_it() {
    let sweep = [
        Key::new(0.1, [-0.7, 0.0, 0.0]),
        Key::new(0.11, [0.7, 0.0, 0.0]),
    ];
    assert_eq!(beside_a_sheet(sweep, false), [Through]);
    assert!(!beside_a_sheet(sweep, true).contains(&Through));
    let express = [
        Key::new(0.1, [-9.0, 0.0, 0.0]),
        Key::new(0.11, [9.0, 0.0, 0.0]),
    ];
    assert_eq!(beside_a_sheet(express, false), [Through]);
    let far = [
        Key::new(0.0, [3.0, 0.0, 0.0]),
        Key::new(1.0, [4.0, 0.0, 0.0]),
    ];
    assert_eq!(beside_a_sheet(far, true), [Crushed]);
}

#[test]
fn a_rider_may_roll_with_a_tilting_deck_but_not_creep_on_it() {
    let found = |creep: f64| {
        let mut scenario = Scenario::default();
        let tipped = Key {
            roll: 30.0,
            ..Key::new(1.0, Vec3::ZERO)
        };
        let mut deck = Platform {
            keys: vec![Key::default(), tipped],
            ..Platform::default()
        };
        deck.mesh.triangles = floor(-9.0..9.0, 0.0, -9.0..9.0, WHOLE);
        scenario.platforms.push(deck);
        scenario.characters.push(Actor::new("rider", Vec3::ZERO));
        kinds(&scenario, |tick| {
            let tick = f64::from(tick);
            let centre =
                Point([2.0 + creep * tick, 0.41, 0.0]).turned(Point([0.0, 0.0, -1.0]), tick / 2.0);
            Sample {
                feet: centre - Point([0.0, 0.4, 0.0]),
                up: Vec3::Y.into(),
                height: 1.8,
                grounded: true,
                wanted: Some(Point::default()),
                ..Sample::default()
            }
        })
    };
    assert_eq!([0.0, 0.008].map(found), [vec![], vec![Creeping]]);
}

#[test]
fn a_body_that_a_belt_or_a_current_leaves_behind_is_creeping() {
    let found = |from_above: bool, speed: f64| {
        let mut scenario = Scenario {
            dimensions: 2,
            ..Scenario::default()
        };
        let mut belt = Platform {
            surface_velocity: Vec3::X * 2.0,
            carrier: from_above,
            ..Platform::default()
        };
        let top = if from_above { 5.0 } else { 0.0 };
        belt.mesh.boxes.push(Block {
            min: Vec3::new(-9.0, -5.0, 0.0),
            max: Vec3::new(9.0, top, 0.0),
        });
        scenario.platforms.push(belt);
        scenario.gravity *= f32::from(!from_above);
        scenario.characters.push(Actor::new("rider", Vec3::ZERO));
        kinds(&scenario, |tick| Sample {
            feet: Point([speed * scenario.time_of(tick), 0.01, 0.0]),
            up: scenario.body_up().into(),
            height: 1.8,
            grounded: true,
            wanted: Some(Point::default()),
            ..Sample::default()
        })
    };
    for from_above in [false, true] {
        assert_eq!(
            [2.0, 1.8].map(|speed| found(from_above, speed)),
            [vec![], vec![Creeping]]
        );
    }
}

#[test]
fn a_solid_body_is_judged_unless_another_is_near() {
    let mut scenario = Scenario::default();
    scenario.level.triangles = floor(-9.0..9.0, 0.0, -9.0..9.0, WHOLE);
    scenario.characters.push(Actor {
        solid: true,
        ..Actor::new("walker", Vec3::ZERO)
    });
    let found = |height: f64, gap: fn(u32) -> f64| {
        kinds(&scenario, |tick| Sample {
            feet: Point([0.0, height, 0.0]),
            up: Vec3::Y.into(),
            height: 1.8,
            grounded: true,
            wanted: Some(Point([0.05, 0.0, 0.0])),
            neighbour: Some(gap(tick)),
            ..Sample::default()
        })
    };
    assert_eq!(found(0.01, |_| 1.0), [Snagged]);
    assert_eq!(found(0.01, |_| 0.01), []);
    assert_eq!(found(1.82, |_| 0.01), []);
    assert_eq!(found(1.82, |_| 0.1), [Floating]);
    assert_eq!(found(0.01, |tick| 0.01 - f64::from(tick) / 500.0), [Merged]);
    // These were put there, and still have time to part.
    assert_eq!(found(0.01, |_| -0.3), []);
}

#[test]
fn gaps_are_measured_between_solid_bodies_that_meet() {
    let scenario = Scenario {
        dimensions: 2,
        ..Scenario::default()
    };
    let solid = Actor {
        solid: true,
        ..Actor::default()
    };
    let boxy = Actor {
        corner_radius: Some(0.1),
        ..solid.clone()
    };
    let actors = [
        boxy,
        solid.clone(),
        Actor {
            body_mask: 2,
            ..solid.clone()
        },
        Actor::default(),
        solid,
    ];
    let places = [[0.0, 0.0], [0.7, 0.5], [0.0, 0.0], [0.0, 0.0], [-0.2, 1.9]];
    let body = |(actor, [x, y]): (&Actor, [f64; 2])| {
        (Build::new(&scenario, actor, 1.8), Point([x, y, 0.0]))
    };
    let gaps = nearest_gaps(
        &actors,
        &actors.iter().zip(places).map(body).collect::<Vec<_>>(),
    );
    let centimetres = gaps
        .into_iter()
        .map(|gap| gap.map(|gap| (100.0 * gap).round()));
    assert!(centimetres.eq([Some(-10.0), Some(-10.0), None, None, Some(10.0)]));
}
