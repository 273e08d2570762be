//! Random crowds in the built-in level, and in its cross-sections.

use surefoot::{Vec2, Vec3};
use surefoot_scene::course::{Frame, Placement};
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{RandomCrowd, Runner, Scenario, Space, Stage, bounds, demo};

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
    soak::<Vec3>(demo::junkyard(seed()), &RandomCrowd::new(80, seed()));
}

/// One member of a crowd of forty in a junkyard, with its size against a person's.
fn alone_in_junkyard(seed: u64, member: usize, [size, max_slope, step]: [f32; 3], rate: f64) {
    let (mut scenario, mut crowd) = (demo::junkyard(seed), RandomCrowd::new(40, seed));
    let body = &mut crowd.body;
    (body.radius, body.height) = (0.4 * size, 1.8 * size);
    (body.max_slope, body.step_height, scenario.rate) = (max_slope, step * size, rate);
    crowd.add_to(&mut scenario).unwrap();
    crowd.pen_in(&mut scenario).unwrap();
    scenario.characters = vec![scenario.characters.swap_remove(member)];
    let mut runner = Runner::<Vec3>::new(scenario).unwrap();
    let mut counter = GlitchCounter::new(&runner);
    while !runner.is_finished() {
        runner.step().unwrap();
        counter.watch(&runner);
    }
    assert_eq!(counter.glitches(), []);
}

#[test]
fn a_body_that_rounds_a_wall_does_not_hop_on_and_off_its_trim() {
    alone_in_junkyard(17, 30, [1.0, 45.0, 0.35], 240.0);
    alone_in_junkyard(17, 8, [2.5, 45.0, 0.35], 60.0);
}

#[test]
fn a_body_rolls_off_an_overhang_that_it_cannot_step_down_from() {
    alone_in_junkyard(21, 37, [1.0, 65.0, 0.6], 60.0);
}

#[test]
fn a_body_pressed_into_a_steep_corner_does_not_slip_off_and_on_its_perch() {
    alone_in_junkyard(21, 15, [0.25, 45.0, 0.35], 60.0);
}

#[test]
fn a_body_that_brushes_along_trim_does_not_perch_on_it() {
    alone_in_junkyard(219, 38, [1.0, 65.0, 0.6], 60.0);
    alone_in_junkyard(423, 26, [1.0, 65.0, 0.6], 60.0);
    alone_in_junkyard(255, 18, [1.0, 45.0, 0.35], 60.0);
}

#[test]
fn a_body_rolls_off_a_sloping_edge_at_full_speed() {
    alone_in_junkyard(224, 7, [1.0, 45.0, 0.35], 60.0);
}

#[test]
fn a_long_stride_goes_up_the_side_of_a_ramp_to_its_crest() {
    alone_in_junkyard(70, 33, [2.5, 45.0, 0.35], 60.0);
    alone_in_junkyard(446, 39, [2.5, 45.0, 0.35], 60.0);
    alone_in_junkyard(683, 31, [2.5, 45.0, 0.35], 60.0);
}

#[test]
fn a_body_climbs_a_crease_without_zigzags() {
    alone_in_junkyard(677, 37, [1.0, 45.0, 0.35], 240.0);
}

#[test]
fn a_body_stays_on_a_sloping_edge_that_it_goes_down_along() {
    alone_in_junkyard(756, 3, [1.0, 45.0, 0.35], 20.0);
}

#[test]
fn an_edge_under_a_steep_face_does_not_turn_the_body_back() {
    alone_in_junkyard(855, 12, [1.0, 45.0, 0.35], 60.0);
    alone_in_junkyard(920, 31, [1.0, 45.0, 0.35], 20.0);
}

#[test]
fn a_perched_body_goes_on_to_a_lower_steep_face() {
    alone_in_junkyard(275, 11, [1.0, 45.0, 0.35], 20.0);
}

#[test]
fn a_body_keeps_its_ground_along_the_edge_of_a_ramp() {
    alone_in_junkyard(1, 29, [1.0, 45.0, 0.0], 144.0);
    alone_in_junkyard(12, 1, [1.0, 45.0, 0.0], 144.0);
}

#[test]
fn a_body_keeps_its_ground_between_an_edge_and_a_steep_face() {
    alone_in_junkyard(60, 6, [1.0, 25.0, 0.15], 60.0);
    alone_in_junkyard(68, 3, [1.0, 45.0, 0.35], 240.0);
}

#[test]
fn a_wall_that_is_only_brushed_does_not_take_a_rock_from_under_the_body() {
    alone_in_junkyard(23, 17, [2.5, 45.0, 0.35], 60.0);
}

#[test]
fn a_body_that_slides_out_of_a_curved_crease_is_not_wedged_by_turns() {
    alone_in_junkyard(5, 32, [1.0, 45.0, 0.35], 60.0);
    alone_in_junkyard(166, 30, [2.5, 45.0, 0.35], 60.0);
    alone_in_junkyard(1169, 32, [1.0, 45.0, 0.35], 240.0);
}

#[test]
fn a_slip_of_a_few_millimetres_does_not_cost_the_ground() {
    alone_in_junkyard(104, 39, [1.0, 25.0, 0.15], 60.0);
    alone_in_junkyard(120, 26, [1.0, 45.0, 0.0], 144.0);
    alone_in_junkyard(121, 21, [1.0, 45.0, 0.0], 144.0);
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
