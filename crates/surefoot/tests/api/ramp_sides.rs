//! Sloping edges and ceilings, where the length of a tick must not decide what happens.

use surefoot::{Config, Mesh, Part, Vec3, Wish, World};

use crate::stage::{floor, person, profile, stand, world_of};

const RATES: [f32; 4] = [20.0, 60.0, 144.0, 240.0];

/// A bare face on the floor that rises along x from the origin. Its open side is at z = 0.
fn ramp(degrees: f32) -> World {
    let top = 4.0 * libm::tanf(degrees.to_radians());
    let corners = [
        [0.0, 0.0, 0.0],
        [0.0, 0.0, 9.0],
        [4.0, top, 0.0],
        [4.0, top, 9.0],
    ];
    let face = Mesh::from_triangles(&corners, &[[0, 1, 2], [1, 3, 2]]).unwrap();
    world_of([floor(), Part::new(face)])
}

#[test]
fn the_side_of_a_ramp_is_a_step_where_it_is_first_touched_within_one() {
    for (degrees, rate) in [25.0_f32, 35.0, 44.0]
        .into_iter()
        .flat_map(|d| RATES.map(|r| (d, r)))
    {
        let (world, (sin, cos)) = (ramp(degrees), libm::sincosf(degrees.to_radians()));
        for (touched, climbs) in [(0.25, true), (0.33, true), (0.39, false)] {
            // The foot's centre is square to the edge from the point that it touches, and heads for that point.
            let below = 0.41 - touched;
            let (back, aside) = (
                below * sin / cos,
                (0.41 * 0.41 - below * below / (cos * cos)).sqrt(),
            );
            let (x, toward) = (
                touched * cos / sin - back,
                Vec3::new(back, 0.0, aside).normalize_or_zero(),
            );
            let mut hero = person(&world, [x, 0.0, -aside - 0.002]);
            for _ in 0..(rate * 0.3) as u32 {
                hero.step(&world, Wish::walk(toward * 5.0), 1.0 / rate);
            }
            let end = hero.position();
            assert_eq!(
                end.z > 0.3 && end.y > 0.2,
                climbs,
                "{degrees} degrees, {rate} Hz, touched at {touched}: {end:?}"
            );
        }
    }
}

#[test]
fn a_body_that_takes_no_steps_gets_onto_a_ramp_at_its_very_side() {
    let world = ramp(44.0);
    for rate in RATES {
        let mut hero = stand(
            &world,
            Config::default().step_height(0.0),
            [-1.0, 0.0, -0.025],
        );
        for _ in 0..rate as u32 {
            hero.step(&world, Wish::walk([2.0, 0.0, 0.0]), 1.0 / rate);
        }
        let end = hero.position();
        assert!(end.x > 0.95 && end.z.abs() < 0.03, "{rate} Hz: {end:?}");
    }
}

#[test]
fn a_jump_that_a_sloping_ceiling_ends_is_not_shoved_along_it() {
    let world = world_of([floor(), profile(&[[-2.0, 0.7], [2.0, 3.3]])]);
    for rate in RATES {
        let (mut hero, mut hit, mut highest) = (person(&world, [0.0; 3]), false, 0.0_f32);
        for tick in 0..rate as u32 {
            let wish = Wish::default().jump(if tick == 0 { 6.0 } else { 0.0 });
            hit |= hero.step(&world, wish, 1.0 / rate).hit_ceiling;
            highest = highest.max(hero.position().y);
        }
        let end = hero.position();
        assert!(
            hit && highest > 0.1 && end.x.abs() < 0.001,
            "{rate} Hz: {end:?}, up to {highest}"
        );
    }
}

#[test]
fn speed_does_not_get_a_body_over_the_high_lip_of_a_ramp() {
    for degrees in [10.0_f32, 25.0, 40.0] {
        for (lip, climbs) in [(0.1, true), (0.34, true), (0.42, false)] {
            let top = [8.0, lip + 8.0 * libm::tanf(degrees.to_radians())];
            let world = world_of([floor(), profile(&[[0.0, 0.0], [0.0, lip], top])]);
            // Many speeds, since it matters how near to the lip a tick begins.
            let speeds = (2..24_u8).map(|halves| f32::from(halves) / 2.0);
            for (rate, speed) in speeds.flat_map(|speed| RATES.map(|rate| (rate, speed))) {
                let mut hero = person(&world, [-1.0, 0.0, 0.0]);
                for _ in 0..(3.0 * rate / speed) as u32 {
                    hero.step(&world, Wish::walk([speed, 0.0, 0.0]), 1.0 / rate);
                }
                let end = hero.position();
                assert_eq!(
                    end.x > 1.0,
                    climbs,
                    "{degrees} degrees, lip {lip}, {rate} Hz, {speed} m/s: {end:?}"
                );
            }
        }
    }
}

#[test]
fn a_kerb_as_high_as_the_radius_is_mounted_at_a_glancing_angle() {
    let world = world_of([floor(), profile(&[[0.0, 0.0], [0.0, 0.3], [9.0, 0.3]])]);
    for rate in RATES {
        let mut hero = stand(&world, Config::default().radius(0.3), [-0.35, 0.0, 0.0]);
        for _ in 0..4 * rate as u32 {
            hero.step(&world, Wish::walk([0.15, 0.0, 1.4]), 1.0 / rate);
        }
        assert!(hero.position().x > 0.2, "{rate} Hz: {:?}", hero.position());
    }
}
