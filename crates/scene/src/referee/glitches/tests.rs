//! The counter is shown made-up walks, each with one glitch.

use super::GlitchKind::*;
use super::*;
use crate::scenario::{Block, Platform};

/// The kinds found in 40 ticks at `feet(tick)`, on a floor with a thin wall at x = 10 and a one-way shelf at y = 3 from x = -5 back.
fn found(
    dimensions: usize,
    speed: f64,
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
    let sample = |tick: u32| {
        let [x, y] = feet(tick.into());
        Sample {
            feet: Point([x, y, 0.0]),
            height: 1.8,
            grounded: grounded(tick),
            crushed: false,
            jumps: false,
            wanted: Some(Point([speed / 60.0, 0.0, 0.0])),
        }
    };
    let stage = Stage::load(&scenario).unwrap();
    let mut counter = GlitchCounter::starting(&scenario, &stage, [sample(0)].into_iter());
    (1..40).for_each(|tick| counter.judge(&scenario, tick, 0, sample(tick)));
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
fn a_stop_at_an_open_edge_is_a_snag_only_if_the_edge_is_within_a_step() {
    let snags = |height: f32| {
        let (mut scenario, actor) = (Scenario::default(), Actor::new("walker", Vec3::ZERO));
        let x = (height * (0.82 - height)).sqrt();
        let corners = [[x, height, -2.0], [x, height, 2.0], [3.0, height, 0.0]];
        scenario.level.triangles.push(corners.map(Vec3::from));
        let gauge = Gauge::new(&scenario, &Stage::load(&scenario).unwrap());
        let build = Build::new(&scenario, &actor, actor.height);
        !is_at_high_edge(&gauge, &actor, build, Point([0.0, 0.01, 0.0]))
    };
    assert_eq!([0.1, 0.33, 0.36].map(snags), [true, true, false]);
}
