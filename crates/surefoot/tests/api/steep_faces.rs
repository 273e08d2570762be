//! The foot of a steep face, where a body must find its ground once and keep it.

use surefoot::{Character, Config, Ground, Wish, World};

use crate::stage::{block, floor, profile, stand, world_of};

const RATES: [f32; 4] = [20.0, 60.0, 144.0, 240.0];

/// A floor, and a face that rises from x = 0. Also the x of a body that touches both.
fn bank(degrees: f32) -> (World, f32) {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    let face = profile(&[[0.0, 0.0], [9.0 * cos, 9.0 * sin]]);
    (world_of([floor(), face]), -0.41 * (1.0 - cos) / sin)
}

#[test]
fn a_slow_slide_reaches_the_floor() {
    for (degrees, rate) in [47.0, 55.0, 70.0]
        .into_iter()
        .flat_map(|d| RATES.map(|r| (d, r)))
    {
        let (world, foot) = bank(degrees);
        for tenths in 1..40 {
            // It starts on the face and rising, so that it is not put on the floor at once.
            let height = tenths as f32 * 2e-4;
            let x = foot + height / libm::tanf(degrees.to_radians());
            let mut hero = Character::new(Config::default(), [x, 0.01 + height, 0.0]).unwrap();
            let mut ground = hero
                .step(&world, Wish::launch([0.0, 1e-3, 0.0]), 1.0 / rate)
                .ground;
            for _ in 0..(rate / 4.0) as u32 {
                let now = hero
                    .step(&world, Wish::walk([1.0, 0.0, 1.0]), 1.0 / rate)
                    .ground;
                assert!(
                    matches!(now, Ground::Walkable(_)) || !ground.is_grounded(),
                    "{degrees} degrees, {rate} Hz, from {height}: {now:?} after {ground:?}"
                );
                ground = now;
            }
            assert!(
                matches!(ground, Ground::Walkable(_)),
                "{degrees} degrees, {rate} Hz, from {height}"
            );
        }
    }
}

#[test]
fn a_fall_that_grazes_the_face_is_not_shoved_out_over_the_floor() {
    let (world, foot) = bank(50.0);
    for rate in RATES {
        for height in [1.0, 1.3, 1.7, 2.2, 3.0] {
            let mut hero = Character::new(Config::default(), [foot + 0.005, height, 0.0]).unwrap();
            for _ in 0..rate as u32 {
                hero.step(&world, Wish::default(), 1.0 / rate);
            }
            let end = hero.position();
            assert!(
                hero.is_grounded() && (end.x - foot).abs() < 0.01,
                "{rate} Hz, from {height}: {end:?}"
            );
        }
    }
}

/// Walks from a kerb against a bank, over the ditch between them, and then rests. Its twin does so
/// while parts come in far away.
fn press_over_a_ditch(config: Config, degrees: f32, kerb: f32, width: f32, rate: f32) {
    let case = format!("{degrees} degrees, {kerb} high, {width} wide, {rate} Hz");
    let (mut world, _) = bank(degrees);
    world
        .add(block([-9.0, 0.0, -20.0], [-width, kerb, 20.0]))
        .unwrap();
    let mut changing = world.clone();
    let mut hero = stand(&world, config, [-width - 0.5, kerb, 0.0]);
    let (mut twin, mut slips) = (hero.clone(), 0);
    for tick in 0..2 * rate as u32 {
        let x = 100.0 + tick as f32;
        changing
            .add(block([x, 0.0, 0.0], [x + 0.5, 1.0, 1.0]))
            .unwrap();
        let speed = if tick as f32 <= 1.8 * rate { 1.0 } else { 0.0 };
        let wish = Wish::walk([1.5 * speed, 0.0, 0.2 * speed]);
        let was_grounded = hero.is_grounded();
        hero.step(&world, wish, 1.0 / rate);
        twin.step(&changing, wish, 1.0 / rate);
        slips += u32::from(was_grounded && !hero.is_grounded());
        assert_eq!(hero.state(), twin.state(), "{case}, tick {tick}");
    }
    let end = hero.position();
    assert!(
        slips <= 1 && end.z > 0.3,
        "{case}: {slips} slips, to {end:?}"
    );
}

#[test]
fn a_body_pressed_over_a_ditch_settles_whatever_changes_far_away() {
    let low_steps = Config::default().step_height(0.2);
    for rate in RATES {
        for width in (0..30).map(|k| 0.2 + 0.015 * k as f32) {
            press_over_a_ditch(Config::default(), 54.0, 0.28, width, rate);
            press_over_a_ditch(Config::default().max_drop(1.0), 54.0, 0.28, width, rate);
            press_over_a_ditch(low_steps, 70.0, 0.28, width, rate);
            press_over_a_ditch(low_steps, 60.0, 0.18, width, rate);
        }
    }
}

#[test]
fn a_tall_wall_that_leans_back_a_little_keeps_a_body_out() {
    for lean in [0.0005, 0.002, 0.004, 0.008] {
        let world = world_of([floor(), profile(&[[0.0, 0.0], [30.0 * lean, 30.0]])]);
        let mut body = stand(&world, Config::default(), [-1.0, 0.0, 0.3]);
        for _ in 0..600 {
            body.step(&world, Wish::walk([0.1, 0.0, 0.0]), 1.0 / 60.0);
        }
        let gap = 0.4 * lean - body.position().x - 0.4;
        assert!(
            (gap - 0.01).abs() < 0.0025,
            "a gap of {gap} at a lean of {lean}"
        );
    }
}
