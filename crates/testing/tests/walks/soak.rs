//! Random crowds in the built-in level, and in its cross-sections.

use surefoot::{Vec2, Vec3};
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{RandomCrowd, Runner, Scenario, Space, Stage, bounds, demo};
use surefoot_testing::course::{Frame, Placement};

use crate::course::seed;

fn soak<V: Space>(mut scenario: Scenario, crowd: &RandomCrowd) {
    crowd.add_to(&mut scenario).unwrap();
    crowd.pen_in(&mut scenario).unwrap();
    let mut runner = Runner::<V>::new(scenario).unwrap();
    let (mut counter, mut path) = (GlitchCounter::new(&runner), 0.0);
    while !runner.is_finished() {
        runner.step().unwrap();
        counter.watch(&runner);
        path += runner
            .reports()
            .iter()
            .map(|report| report.velocity.to_vec3().length() / 60.0)
            .sum::<f32>();
    }
    assert_eq!(counter.glitches(), []);
    let radii_each = path / crowd.count as f32 / crowd.body.radius;
    assert!(radii_each > 40.0, "each walked only {radii_each} radii");
    let (low, high) = bounds(runner.stage().level.faces()).unwrap();
    let mut ends = runner
        .characters()
        .iter()
        .map(|body| body.position().to_vec3());
    assert!(
        ends.all(|end| end.max(low).min(high) == end),
        "somebody got out"
    );
}

fn level(frame: Frame) -> Scenario {
    Placement::at_origin(frame).place(&demo::level(seed()))
}

#[test]
fn a_crowd_in_3d_shows_no_glitch() {
    soak::<Vec3>(level(Frame::Plain), &demo::crowd(150, seed()));
}

#[test]
fn a_crowd_in_a_junkyard_shows_no_glitch() {
    soak::<Vec3>(
        surefoot_testing::junkyard(seed()),
        &RandomCrowd::new(80, seed()),
    );
}

#[test]
fn a_crowd_from_the_side_shows_no_glitch() {
    soak::<Vec2>(level(Frame::Side), &RandomCrowd::new(60, seed()));
}

#[test]
fn a_crowd_of_boxes_in_pixels_shows_no_glitch() {
    let mut crowd = RandomCrowd::new(60, seed());
    let body = &mut crowd.body;
    (
        body.radius,
        body.height,
        body.step_height,
        body.corner_radius,
    ) = (12.8, 57.6, 11.2, Some(0.0));
    soak::<Vec2>(level(Frame::Screen), &crowd);
}

#[test]
fn a_crowd_from_above_shows_no_glitch() {
    soak::<Vec2>(level(Frame::Above), &RandomCrowd::new(100, seed()));
}

#[test]
fn the_seed_decides_the_level_and_the_crowd() {
    let build = |level_seed, crowd_seed| {
        let mut scenario = demo::level(level_seed);
        RandomCrowd::new(5, crowd_seed)
            .add_to(&mut scenario)
            .unwrap();
        scenario
    };
    assert!(build(1, 1) == build(1, 1));
    assert!(build(1, 1).characters != build(1, 2).characters);
    assert!(Stage::load(&build(1, 1)) != Stage::load(&build(2, 1)));
}

#[test]
fn a_level_without_room_is_refused() {
    let said = RandomCrowd::new(1, 1)
        .add_to(&mut Scenario::default())
        .unwrap_err();
    assert!(said.to_string().contains("no room"));
}
