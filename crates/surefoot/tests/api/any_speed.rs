//! On fixed ground, an outcome follows from the geometry: not from the speed, the tick rate or the way there.

use surefoot::*;

use crate::near::near;
use crate::stage::*;

in_both_dimensions!(
    the_highest_ledge_that_a_jump_gains,
    the_highest_ledge_that_a_fall_catches,
    the_highest_lip_of_a_ramp,
    the_thinnest_treads,
    a_flush_patch_has_its_tag_whether_walked_or_jumped_on,
    a_ramp_of_many_faces_is_no_step,
    a_motor_jumps_clear_of_a_ramp,
    a_crouch_that_keeps_the_head_gains_a_higher_ledge,
    legs_that_stretch_in_the_air_stop_at_the_ground,
);

/// Speeds, and the lengths of their ticks.
const PACES: [(f32, f32); 6] = [
    (1.5, DT),
    (4.0, 1.0 / 144.0),
    (4.0, DT),
    (4.7, 0.1),
    (9.0, 1.0 / 30.0),
    (20.0, DT),
];

/// At every pace, `passes` must turn from true to false, as a length grows from `low` to `high`, within `within` of `expected`.
#[track_caller]
fn has_threshold(
    [low, high]: [f32; 2],
    expected: f32,
    within: f32,
    passes: impl Fn(f32, f32, f32) -> bool,
) {
    for (speed, dt) in PACES {
        for k in 0..=40_u8 {
            let length = low + (high - low) * f32::from(k) / 40.0;
            let is_right = (length - expected).abs() <= within
                || passes(length, speed, dt) == (length < expected);
            assert!(is_right, "{length} at {speed} in ticks of {dt}");
        }
    }
}

fn go<V: Sideways>(body: &mut Character<V>, world: &World<V>, speed: f32, dt: f32, seconds: f32) {
    for _ in 0..(seconds / dt) as u32 {
        body.step(world, Wish::walk(V::xy(speed, 0.0)), dt);
    }
}

/// The round foot stands on an edge that it touches within 45 degrees of its lowest point.
const CATCH: f32 = 0.4 - 0.41 * std::f32::consts::FRAC_1_SQRT_2;

fn the_highest_ledge_that_a_jump_gains<V: Sideways>() {
    has_threshold([0.9, 1.3], 0.91 + CATCH, 0.02, |height, speed, dt| {
        // It is met at the top of the jump.
        let x = 0.3 * speed + 0.29;
        let world = world_of([V::floor(), V::block([x, 0.0], [99.0, height])]);
        let mut body = stand(&world, Config::default(), V::default());
        body.step(&world, Wish::walk(V::xy(speed, 0.0)).jump(6.0), dt);
        go(&mut body, &world, speed, dt, 1.0);
        feet(&body).y > 0.5
    });
}

fn the_highest_ledge_that_a_fall_catches<V: Sideways>() {
    has_threshold([-0.2, 0.4], CATCH, 0.025, |height, speed, dt| {
        // After half a second the feet are at 0, and the edge is where that would just catch it.
        let world = world_of([V::block([0.5 * speed + 0.29, -30.0], [99.0, height])]);
        let mut body = Character::new(Config::default(), V::xy(0.0, 0.5 * speed)).unwrap();
        for _ in 0..(1.5 / dt) as u32 {
            let wish = if body.is_grounded() {
                Wish::default()
            } else {
                Wish::launch(V::xy(speed, -speed))
            };
            body.set_config(Config::default().gravity(0.0)).unwrap();
            body.step(&world, wish, dt);
        }
        feet(&body).y > -0.5
    });
}

fn the_highest_lip_of_a_ramp<V: Sideways>() {
    // Without a step, the round foot still touches a lip of up to 0.12 gently.
    for (step, highest, within) in [(0.0, 0.12, 0.015), (0.2, 0.2, 0.002), (0.35, 0.35, 0.002)] {
        has_threshold([0.0, 0.5], highest, within, |lip, speed, dt| {
            let ramp = [[-9.0, 0.0], [1.0, 0.0], [1.0, lip], [41.0, lip + 30.0]];
            let world = world_of([V::profile(&ramp)]);
            let mut body = stand(&world, Config::default().step_height(step), V::default());
            go(&mut body, &world, speed, dt, 1.5);
            feet(&body).x > 1.5
        });
    }
}

fn the_thinnest_treads<V: Sideways>() {
    // The foot must touch one edge gently before it meets the next: from a depth of 0.115 on.
    has_threshold([-0.3, -0.02], -0.115, 0.02, |less, speed, dt| {
        let corners = (0..8_u8)
            .map(f32::from)
            .flat_map(|k| [[-less * k, 0.3 * k], [-less * k, 0.3 * k + 0.3]]);
        let points: Vec<_> = [[-9.0, 0.0]]
            .into_iter()
            .chain(corners)
            .chain([[99.0, 2.4]])
            .collect();
        let world = world_of([V::profile(&points)]);
        let mut body = stand(&world, Config::default(), V::xy(-1.0, 0.0));
        go(&mut body, &world, speed, dt, 3.0);
        feet(&body).y > 2.0
    });
}

fn a_flush_patch_has_its_tag_whether_walked_or_jumped_on<V: Sideways>() {
    // The higher tag wins, and of equal tags the lower key.
    for (tags, keys, winner) in [
        ([0, 7], [1, 2], 2),
        ([0, 7], [2, 1], 1),
        ([9, 7], [2, 1], 2),
        ([0, 0], [2, 1], 1),
    ] {
        let meshes = [
            V::block_mesh([-9.0, -1.0], [9.0, 0.0]),
            V::block_mesh([1.0, -0.1], [3.0, 0.0]),
        ];
        let parts = (0..2).map(|k| Part::new(meshes[k].clone().with_tag(tags[k])).key(keys[k]));
        let world = world_of(parts);
        for jump in [0.0, 4.0] {
            let mut body = stand(&world, Config::default(), V::default());
            body.step(&world, Wish::default().jump(jump), DT);
            let ground = run(&mut body, &world, Wish::walk(V::xy(4.0, 0.0)), 30)[29].ground;
            assert_eq!(
                ground.contact().unwrap().part,
                world.find(winner),
                "{tags:?} {keys:?} {jump}"
            );
            let ground = run(&mut body, &world, Wish::walk(V::xy(4.0, 0.0)), 16)[15].ground;
            assert_eq!(ground.contact().unwrap().tag, tags[0]);
        }
    }
}

fn a_ramp_of_many_faces_is_no_step<V: Sideways>() {
    for width in [0.03, 0.25, 1.0] {
        let hill = |x: f32| [x, 1.5 - 1.5 * libm::cosf(x / 2.0)];
        let points: Vec<_> = (-2..(14.0 / width) as i32)
            .map(|k| hill(k as f32 * width))
            .collect();
        let world = world_of([V::profile(&points)]);
        for (speed, dt) in PACES {
            let mut body = stand(&world, Config::default(), V::default());
            while feet(&body).x < 11.0 {
                assert_eq!(
                    body.step(&world, Wish::walk(V::xy(speed, 0.0)), dt).climbed,
                    0.0
                );
            }
        }
    }
}

fn a_motor_jumps_clear_of_a_ramp<V: Sideways>() {
    for (rise, speed) in [(0.839, 6.0), (0.577, 9.0)] {
        let world = world_of([V::profile(&[[-9.0, -9.0 * rise], [90.0, 90.0 * rise]])]);
        let (mut body, mut motor) = (
            stand(&world, Config::default(), V::xy(0.0, 0.2)),
            Motor::default(),
        );
        let over = |body: &Character<V>| feet(body).y - rise * feet(body).x;
        let (standing, mut highest, mut landings) = (over(&body), 0.0, 0);
        for tick in 0..120 {
            let input = MotorInput::new(V::xy(1.0, 0.0))
                .speed(speed)
                .jump(tick >= 40);
            let report = motor.step(&mut body, &world, input, DT);
            let clearance = over(&body) - standing;
            (highest, landings) = (
                clearance.max(highest),
                landings + u8::from(report.landed.is_some()),
            );
            assert!(
                report.ground.is_grounded() || clearance > 0.001,
                "it skims at tick {tick}"
            );
            near(
                report.velocity.to_vec3().x,
                speed,
                if tick < 40 { speed } else { 0.01 },
            );
        }
        assert!(highest >= 0.25 && landings == 1, "{highest}");
    }
}

fn a_crouch_that_keeps_the_head_gains_a_higher_ledge<V: Sideways>() {
    let world = world_of([V::floor(), V::block([1.5, 0.0], [9.0, 1.4])]);
    for keep_head in [false, true] {
        let mut body = stand(&world, Config::default().keep_head(keep_head), V::default());
        let forward = Wish::walk(V::xy(4.0, 0.0));
        body.step(&world, forward.jump(6.0), DT);
        let mut upright = body.clone();
        body.set_height(1.0).unwrap();
        let reports = [&mut body, &mut upright].map(|body| body.step(&world, forward, DT));
        near(
            feet(&body).y - feet(&upright).y,
            if keep_head { 0.8 } else { 0.0 },
            1e-5,
        );
        assert_eq!(reports[0].velocity, reports[1].velocity);
        run(&mut body, &world, forward, 60);
        body.set_height(1.8).unwrap();
        body.step(&world, Wish::default(), DT);
        near(feet(&body).y, if keep_head { 1.41 } else { 0.01 }, 1e-4);
        assert_eq!(body.height(), 1.8);
    }
}

fn legs_that_stretch_in_the_air_stop_at_the_ground<V: Sideways>() {
    for ground in [V::floor(), V::floor().one_way()] {
        let world = world_of([ground]);
        for (start, end) in [(2.0, 1.2), (0.3, 0.01)] {
            let mut body =
                Character::new(Config::default().gravity(0.0).keep_head(true), V::default())
                    .unwrap();
            body.set_height(1.0).unwrap();
            body.step(&world, Wish::placed(), DT);
            body.teleport(V::xy(0.0, start)).unwrap();
            body.set_height(1.8).unwrap();
            body.step(&world, Wish::default(), DT);
            near(feet(&body).y, end, 1e-4);
            assert_eq!(body.height(), 1.8);
        }
    }
}

#[test]
fn a_ditch_is_a_floor_whose_slope_is_that_of_its_line() {
    // It begins on level ground. Its slope limit of 45 degrees is a rise of 1.
    has_threshold([0.0, 1.6], 1.0, 0.02, |rise, speed, dt| {
        let row = |x: f32| {
            [
                [x, rise * x + 8.0, -3.0],
                [x, rise * x, 0.0],
                [x, rise * x + 8.0, 3.0],
            ]
        };
        let triangles = [[0, 1, 3], [1, 4, 3], [1, 2, 4], [2, 5, 4]];
        let ditch = Mesh::from_triangles(&[row(-9.0), row(60.0)].concat(), &triangles).unwrap();
        let world = world_of([Part::new(ditch), floor().at([0.0, -0.1, 0.0])]);
        let mut body = Character::new(Config::default(), [-2.0, 1.0, 0.0]).unwrap();
        run(&mut body, &world, Wish::default(), 60);
        let start = feet(&body).x;
        for _ in 0..(2.0 / dt).round() as u32 {
            assert!(
                body.step(&world, Wish::walk([speed, 0.0, 0.3]), dt)
                    .ground
                    .is_grounded()
            );
        }
        feet(&body).x - start > 1.9 * speed
    });
}
