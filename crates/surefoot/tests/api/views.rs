//! What is drawn: the camera, places between steps, and feet.

use surefoot::*;

use crate::dice::Dice;
use crate::near::{near, near3};
use crate::setting::{Turned, settings};
use crate::stage::*;

fn stairs<V: Sideways>() -> Part<V> {
    let treads = (0..12).flat_map(|k| {
        [
            [0.3 * k as f32, 0.2 * k as f32],
            [0.3 * k as f32, 0.2 * (k + 1) as f32],
        ]
    });
    let points: Vec<_> = [[-20.0, 0.0]]
        .into_iter()
        .chain(treads)
        .chain([[20.0, 2.4]])
        .collect();
    V::profile(&points)
}

#[test]
fn the_camera_is_never_in_or_behind_anything_as_it_is_drawn() {
    let mut dice = Dice::new(3);
    for rate in [10.0, 60.0] {
        let mut world = world_of([floor(), block([-9.0, 2.2, -9.0], [0.0, 2.4, 9.0])]);
        for _ in 0..60 {
            let slab = Part::new(Mesh::cuboid([0.02, 3.0, 2.0]).unwrap());
            world
                .add(slab.pose(Pose::new(
                    dice.point(9.0) * Vec3::new(1.0, 0.3, 1.0),
                    dice.rotation(),
                )))
                .unwrap();
        }
        let fan = world
            .add(block([-9.0, 2.5, -0.1], [9.0, 5.0, 0.1]).moving())
            .unwrap();
        let (mut body, dt) = (
            Character::new(Config::default(), [12.0, 0.0, 0.0]).unwrap(),
            1.0 / rate,
        );
        let (mut camera, mut motor) = (FollowCamera::new(&world, &body, 5.0), Motor::default());
        let (mut goal, mut nearest, mut furthest) = (Vec3::ZERO, f32::MAX, 0.0_f32);
        for tick in 0..900 {
            if tick % (rate as u32) == 0 {
                (goal, camera.offset) = (dice.point(9.0), dice.point(0.7));
            }
            let turn = Quat::from_axis_angle(Vec3::Y, 100.0 * dt * tick as f32);
            world.move_part(fan, Pose::new(Vec3::ZERO, turn)).unwrap();
            let input = MotorInput::new(goal - body.position())
                .jump(tick % 40 > 30 && body.position().x < -1.0);
            let report = motor.step(&mut body, &world, input, dt);
            camera.follow(&world, &body, &report, dt);
            for share in [0.1, 0.5, 1.0] {
                let view = camera.view(&world, &body, dice.point(1.0), share, 1.0);
                let mut drawn = world.clone();
                drawn
                    .teleport_part(fan, camera.interpolator().pose(&world, fan, share).unwrap())
                    .unwrap();
                let wall = drawn.nearest_point(view.eye, 0.98 * view.clearance, Filter::ALL);
                assert!(
                    wall.is_none() && drawn.is_clear(view.focus, view.eye, Filter::ALL),
                    "{tick} {wall:?}"
                );
                let length = view.eye.distance(view.focus);
                (nearest, furthest) = (nearest.min(length), furthest.max(length));
            }
        }
        assert!(nearest < 0.1 && furthest > 4.9);
    }
}

#[test]
fn in_a_fast_train_the_camera_and_the_body_stand_still_in_their_carriage() {
    let mut world = World::new();
    let carriage = world
        .add(block([-2.0, 0.0, -2.0], [2.0, 3.0, 2.0]).moving())
        .unwrap();
    let mut body = person(&world, [1.0, 0.02, 0.0]);
    let (mut camera, mut first) = (FollowCamera::new(&world, &body, 9.0), None);
    for tick in 1..40 {
        let pose = Pose::new(
            [4.0 * tick as f32, 0.0, 0.0],
            Quat::from_axis_angle(Vec3::Y, 20.0 * tick as f32),
        );
        world.move_part(carriage, pose).unwrap();
        let report = body.step(&world, Wish::default(), 0.1);
        camera.follow(&world, &body, &report, 0.1);
        for share in [0.0, 0.3, 0.6, 0.9] {
            let drawn = camera.interpolator().pose(&world, carriage, share).unwrap();
            close(
                camera.interpolator().position(share),
                drawn.transform_point([1.0, 0.01, 0.0]),
                0.005,
            );
            let eye = camera
                .view(&world, &body, drawn.rotation() * Vec3::X, share, 0.025)
                .eye;
            let aboard = drawn.rotation().inverse() * (eye - drawn.position());
            close(aboard, *first.get_or_insert(aboard), 0.005);
        }
    }
    near(first.unwrap().x, -1.8, 0.01);
}

#[test]
fn a_part_that_has_stopped_and_a_teleport_are_not_blended() {
    let mut world = world_of([floor()]);
    let part = world.add(block([5.0; 3], [6.0; 3]).moving()).unwrap();
    let mut body = person(&world, Vec3::ZERO);
    let mut drawn = Interpolator::new(&world, &body);
    world.move_part(part, Pose::at(Vec3::X)).unwrap();
    for (x, wanted) in [(0.0, 0.5), (20.0, 1.0)] {
        body.teleport([x, 0.01, 0.0]).unwrap();
        let report = body.step(&world, Wish::default(), DT);
        drawn.follow(&world, &body, &report, DT);
        near(
            drawn.pose(&world, part, 0.5).unwrap().position().x,
            wanted,
            1e-6,
        );
        near(drawn.position(0.5).x, x, 1e-6);
    }
}

fn stairs_are_smooth_to_the_camera_and_to_a_walk_cycle<V: Turned>() {
    for at in &settings::<V>()[..4] {
        let (world, mut body) = (world_of([at.part(stairs::<V>())]), at.body::<V>(-2.0, 0.0));
        let mut camera = FollowCamera::new(&world, &body, at.unit);
        let mut heights = Vec::new();
        for _ in 0..at.ticks(4.0) {
            let report = body.step(&world, Wish::walk(at.way::<V>(1.5, 0.0) * at.unit), at.dt);
            close(
                report.level_velocity(&body) / at.unit,
                at.way::<V>(1.5, 0.0),
                0.02,
            );
            camera.follow(&world, &body, &report, at.dt);
            let focus = camera.view(&world, &body, V::default(), 1.0, at.dt).focus;
            heights.push([body.position(), focus].map(|place| at.seen(place).y));
        }
        let [feet, focus] = [0, 1].map(|k| {
            let jolts = heights[3..]
                .windows(3)
                .map(|run| (run[0][k] - 2.0 * run[1][k] + run[2][k]).abs());
            jolts.fold(0.0, f32::max)
        });
        assert!(focus < feet / 3.0, "{focus} against {feet} in {at:?}");
    }
}

fn feet_rest_on_treads_and_along_slopes_and_not_over_a_drop_or_in_a_wall<V: Turned>() {
    for at in settings::<V>() {
        let foot = |level: Part<V>, [x, y]: [f32; 2], heel: f32| {
            let (world, mut body) = (world_of([at.part(level)]), at.body::<V>(x, y));
            run(&mut body, &world, Wish::default(), 40);
            let feet = at.seen(body.position());
            let [heel, toe] = [heel, heel + 0.2].map(|x| at.way::<V>(x - feet.x, 0.3) * at.unit);
            let foot = body.place_foot(&world, heel, toe)?;
            let lean = foot.normal.to_vec3().dot(at.way::<V>(1.0, 0.0).to_vec3());
            Some(Vec3::new(feet.y + foot.lift / at.unit, lean, 0.0))
        };
        for (heel, height) in [(0.95, 0.8), (1.1, 1.0), (1.25, 1.0), (0.65, 0.6)] {
            close(
                foot(stairs(), [1.0, 1.3], heel).unwrap(),
                [height, 0.0, 0.0],
                0.002,
            );
        }
        let ramp = || V::profile(&[[-8.0, -6.0], [0.0, 0.0], [3.0, 0.0], [3.0, 5.0]]);
        close(
            foot(ramp(), [-2.0, -1.0], -2.4).unwrap(),
            [-1.725, -0.6, 0.0],
            0.002,
        );
        close(foot(ramp(), [0.0, 0.1], -0.05).unwrap(), [0.0; 3], 0.002);
        assert_eq!(foot(ramp(), [2.5, 0.1], 3.1), None);
        let ledge = || V::block([-9.0, -9.0], [0.0, 0.0]);
        close(foot(ledge(), [-0.1, 0.1], -0.05).unwrap(), [0.0; 3], 0.002);
        assert_eq!(foot(ledge(), [-0.1, 0.1], 0.1), None);
    }
}

in_both_dimensions!(
    stairs_are_smooth_to_the_camera_and_to_a_walk_cycle,
    feet_rest_on_treads_and_along_slopes_and_not_over_a_drop_or_in_a_wall,
);

#[test]
fn any_numbers_give_a_finite_view_and_do_not_spoil_the_next() {
    let numbers = [
        f32::NAN,
        f32::INFINITY,
        f32::MIN,
        f32::MAX,
        -1.0,
        0.0,
        1e-40,
        1.0,
    ];
    let (world, mut dice) = (
        world_of([floor(), block([0.5, 0.0, -1.0], [2.0, 1.0, 1.0])]),
        Dice::new(1),
    );
    let mut body = person(&world, Vec3::ZERO);
    let report = body.step(&world, Wish::default(), DT);
    let mut camera = FollowCamera::new(&world, &body, 1.0);
    let mut any = || numbers[dice.below(numbers.len())];
    for _ in 0..2000 {
        (camera.distance, camera.height, camera.recovery) = (any(), any(), any());
        camera.offset = Vec3::new(any(), any(), any());
        camera.follow(&world, &body, &report, any());
        let view = camera.view(&world, &body, [any(), any(), any()], any(), any());
        assert!(view.eye.is_finite() && view.focus.is_finite(), "{camera:?}");
        let foot = body.place_foot(&world, [any(), any(), any()], [any(), any(), any()]);
        assert!(foot.is_none_or(|foot| foot.lift.is_finite() && foot.normal.is_finite()));
        let mantle = body.find_mantle(&world, [any(), any(), any()], any());
        assert!(mantle.is_none_or(|mantle| mantle.landing.is_finite()));
    }
    (
        camera.distance,
        camera.height,
        camera.recovery,
        camera.offset,
    ) = (2.0, 0.5, 4.0, Vec3::ZERO);
    near3(
        camera
            .view(&world, &body, Axes::Y_UP.aim(90.0, -30.0), 1.0, 9.0)
            .eye,
        [-1.732, 1.91, 0.0],
    );
    near(
        body.find_mantle(&world, Vec3::X, 2.0).unwrap().height,
        0.99,
        0.001,
    );
}
