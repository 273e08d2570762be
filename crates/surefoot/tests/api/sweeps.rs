//! Parts that move far in a step, stop, or teleport; and bodies that end up inside them.

use surefoot::*;

use crate::near::near;
use crate::stage::*;

in_both_dimensions!(
    a_wall_pushes_however_long_the_step,
    a_wall_that_has_stopped_sweeps_nobody,
    a_sweep_rolls_back,
    a_teleport_neither_sweeps_nor_carries,
    a_part_carries_from_its_first_move_and_through_several,
    a_wall_takes_a_body_up_a_kerb,
    a_wall_that_passes_through_a_pinned_body_crushes_it_and_lets_go,
    a_wall_gives_its_speed_to_a_body_in_the_air,
    a_landing_is_as_hard_as_the_two_speeds_differ,
    a_slab_that_slides_under_the_feet_is_stepped_on,
    a_press_at_any_pace_does_not_shoot_a_body_down_a_slope,
    a_body_inside_a_solid_is_told_so,
);

/// A floor, a wall whose face is at x = -0.5, and a body at the origin.
fn wall_and_body<V: Sideways>(
    others: impl IntoIterator<Item = Part<V>>,
) -> (World<V>, PartId, Character<V>) {
    let mut world = world_of(others.into_iter().chain([V::floor()]));
    let wall = world
        .add(V::block([-0.6, 0.0], [-0.5, 3.0]).moving())
        .unwrap();
    let body = stand(&world, Config::default(), V::default());
    (world, wall, body)
}

fn at<V: Sideways>(x: f32, y: f32) -> Pose<V> {
    Pose::at(V::xy(x, y))
}

fn a_wall_pushes_however_long_the_step<V: Sideways>() {
    for (speed, dt) in [(5.0, 0.1), (2.0, 0.25), (5.0, 1.0), (3000.0, DT)] {
        let (mut world, wall, mut body) = wall_and_body::<V>([]);
        world.move_part(wall, at(speed * dt, 0.0)).unwrap();
        let report = body.step(&world, Wish::default(), dt);
        close(body.position(), V::xy(speed * dt - 0.09, 0.01), 0.002);
        assert!(report.ground.is_grounded() && report.crushed.is_none());
        let bump = body.bumps().next().unwrap();
        assert_eq!(bump.contact.part, Some(wall));
        assert_eq!(bump.speed, 0.0, "the body wanted to go nowhere");
    }
}

#[test]
fn a_part_that_turns_about_the_body_as_it_sets_off_still_sweeps_it() {
    let mut world = world_of([floor()]);
    let wall = world
        .add(block([3.0, 0.0, -12.0], [3.1, 3.0, -5.0]).moving())
        .unwrap();
    let mut body = person(&world, [0.0, 0.0, -6.37]);
    let end = Pose::new([10.0, 0.0, 0.0], Quat::from_axis_angle(Vec3::Y, 90.0));
    world.move_part(wall, end).unwrap();
    body.step(&world, Wish::default(), DT);
    assert!(body.bumps().any(|bump| bump.contact.part == Some(wall)));
}

#[test]
fn a_move_to_the_same_pose_changes_no_state() {
    let (mut world, wall, _) = wall_and_body::<Vec3>([]);
    world.move_part(wall, at(-1.0, 0.0)).unwrap();
    let before = world.poses().to_bytes();
    world.move_part(wall, at(-1.0, 0.0)).unwrap();
    assert_eq!(world.poses().to_bytes(), before);
}

fn a_wall_that_has_stopped_sweeps_nobody<V: Sideways>() {
    let (mut world, wall, _) = wall_and_body::<V>([]);
    let mut walker = stand(&world, Config::default(), V::xy(-3.0, 0.0));
    world.move_part(wall, at(9.0, 0.0)).unwrap();
    // One is put down in its wake, and one walks into that.
    close(
        stand(&world, Config::default(), V::xy(4.0, 0.0)).position(),
        V::xy(4.0, 0.01),
        0.001,
    );
    run(&mut walker, &world, Wish::walk(V::xy(4.0, 0.0)), 60);
    close(walker.position(), V::xy(1.0, 0.01), 0.001);
}

fn a_sweep_rolls_back<V: Sideways>() {
    let (mut world, wall, mut body) = wall_and_body::<V>([]);
    world.move_part(wall, at(4.0, 0.0)).unwrap();
    // Between the move and the step, when the sweep is still to come.
    let saved = (world.poses().to_bytes(), body.state().to_bytes());
    body.step(&world, Wish::default(), DT);
    near(feet(&body).x, 3.91, 0.002);

    let (mut other_world, _, mut other) = wall_and_body::<V>([]);
    other_world
        .restore_poses(&Poses::from_bytes(&saved.0).unwrap())
        .unwrap();
    other.restore(CharacterState::from_bytes(&saved.1).unwrap());
    other.step(&other_world, Wish::default(), DT);
    assert_eq!(other.state().to_bytes(), body.state().to_bytes());
}

fn a_teleport_neither_sweeps_nor_carries<V: Sideways>() {
    let (mut world, wall, mut body) = wall_and_body::<V>([]);
    let deck = world
        .add(V::block([10.0, 2.0], [14.0, 3.0]).moving())
        .unwrap();
    let mut rider = stand(&world, Config::default(), V::xy(12.0, 3.0));
    world.teleport_part(wall, at(5.0, 0.0)).unwrap();
    world.teleport_part(deck, at(20.0, 0.0)).unwrap();
    world.move_part(deck, at(20.5, 0.0)).unwrap();
    run(&mut body, &world, Wish::default(), 60);
    run(&mut rider, &world, Wish::default(), 60);
    close(body.position(), V::xy(0.0, 0.01), 0.001);
    close(rider.position(), V::xy(12.0, 0.01), 0.001);

    let mut triggers = Triggers::new();
    let beam = world
        .add(V::block([-3.0, 0.0], [-2.0, 3.0]).moving().trigger())
        .unwrap();
    triggers.update(&world, [(0, &body)]);
    world.teleport_part(beam, at(5.0, 0.0)).unwrap();
    assert_eq!(triggers.update(&world, [(0, &body)]).len(), 0);
    world.move_part(beam, at(0.0, 0.0)).unwrap();
    assert_eq!(triggers.update(&world, [(0, &body)]).len(), 2);
}

fn a_part_carries_from_its_first_move_and_through_several<V: Sideways>() {
    let mut world = World::new();
    let deck = world.add(V::block([-1.0, -1.0], [1.0, 0.0])).unwrap();
    let mut rider = stand(&world, Config::default(), V::default());
    world.move_part(deck, at(5.0, 1.0)).unwrap();
    rider.step(&world, Wish::default(), DT);
    close(rider.position(), V::xy(5.0, 1.01), 0.001);
    for x in [7.0, 9.0, 11.0] {
        world.move_part(deck, at(x, 1.0)).unwrap();
    }
    rider.step(&world, Wish::default(), DT);
    close(rider.position(), V::xy(11.0, 1.01), 0.001);
}

fn a_wall_takes_a_body_up_a_kerb<V: Sideways>() {
    for stride in [0.004, 0.05, 1.0] {
        let (mut world, wall, mut body) = wall_and_body([V::block([1.0, 0.0], [9.0, 0.34])]);
        for tick in 1..=(3.0 / stride) as u32 {
            world
                .move_part(wall, at(stride * tick as f32, 0.0))
                .unwrap();
            assert_eq!(
                body.step(&world, Wish::default(), DT).crushed,
                None,
                "by {stride}"
            );
        }
        close(body.position(), V::xy(2.91, 0.35), 0.01);
    }
}

fn a_wall_that_passes_through_a_pinned_body_crushes_it_and_lets_go<V: Sideways>() {
    for stride in [0.02, 0.3, 4.0] {
        let (mut world, wall, mut body) = wall_and_body([V::block([1.0, 0.0], [1.1, 3.0])]);
        let mut crushers = Vec::new();
        for tick in 1..=(4.0 / stride) as u32 + 1 {
            world
                .move_part(wall, at(stride * tick as f32, 0.0))
                .unwrap();
            crushers.push(body.step(&world, Wish::default(), DT).crushed);
            assert!(feet(&body).x < 0.601, "by {stride}: {:?}", body.position());
        }
        assert!(
            crushers.contains(&Some(wall)) && crushers.last() == Some(&None),
            "by {stride}"
        );
    }
}

fn a_wall_gives_its_speed_to_a_body_in_the_air<V: Sideways>() {
    let (mut world, wall, mut body) = wall_and_body::<V>([]);
    let mut report = body.step(&world, Wish::default().jump(6.0), DT);
    for tick in 1..=20 {
        world
            .move_part(wall, at(9.0 * DT * tick.min(10) as f32, 0.0))
            .unwrap();
        report = body.step(&world, Wish::default(), DT);
    }
    close(report.carried, V::xy(9.0, 0.0), 0.01);
    near(feet(&body).x, 2.91, 0.01);
}

fn a_landing_is_as_hard_as_the_two_speeds_differ<V: Sideways>() {
    for speed in [-30.0, -2.0, 0.0, 2.0, 30.0] {
        let mut world = World::new();
        let lift = world
            .add(V::block([-2.0, -1.0], [2.0, 0.0]).moving())
            .unwrap();
        let mut body = stand(&world, Config::default(), V::default());
        let landed = (1..60).find_map(|tick| {
            world
                .move_part(lift, at(0.0, speed * DT * tick as f32))
                .unwrap();
            body.step(
                &world,
                Wish::default().jump(if tick == 3 { 6.0 } else { 0.0 }),
                DT,
            )
            .landed
        });
        near(landed.unwrap(), 6.0, 0.02);
    }
    // Met by a lift that it did not come from.
    let mut world = World::new();
    let lift = world
        .add(V::block([-2.0, -1.0], [2.0, 0.0]).moving())
        .unwrap();
    let mut body = Character::new(Config::default().gravity(0.0), V::xy(0.0, 2.0)).unwrap();
    let landed = (1..60).find_map(|tick| {
        world
            .move_part(lift, at(0.0, 7.0 * DT * tick as f32))
            .unwrap();
        body.step(&world, Wish::launch(V::xy(0.0, -1.0)), DT).landed
    });
    near(landed.unwrap(), 8.0, 0.02);
}

fn a_slab_that_slides_under_the_feet_is_stepped_on<V: Sideways>() {
    let mut world = world_of([V::floor()]);
    let slab = world
        .add(V::block([-9.0, 0.0], [-1.0, 0.1]).moving())
        .unwrap();
    let mut body = stand(&world, Config::default(), V::default());
    for tick in 1..=8 {
        world.move_part(slab, at(0.1 * tick as f32, 0.0)).unwrap();
        body.step(&world, Wish::default(), DT);
    }
    assert!(
        feet(&body).x.abs() < 0.001 && feet(&body).y > 0.03,
        "{:?}",
        body.position()
    );
}

fn a_press_at_any_pace_does_not_shoot_a_body_down_a_slope<V: Sideways>() {
    for stride in [0.0003, 0.01, 0.5] {
        let mut world = world_of([V::profile(&[[-8.0, -1.0], [8.0, 1.0]])]);
        let press = world
            .add(V::block([-6.0, 1.85], [6.0, 3.0]).moving())
            .unwrap();
        let mut body = stand(&world, Config::default(), V::default());
        let mut crushed = None;
        for tick in 1..=(0.5 / stride) as u32 {
            world
                .move_part(press, at(0.0, -stride * tick as f32))
                .unwrap();
            crushed = body.step(&world, Wish::default(), DT).crushed;
        }
        assert!(
            crushed == Some(press) && feet(&body).x.abs() < 0.05,
            "by {stride}: {:?}",
            body.position()
        );
    }
}

fn a_body_inside_a_solid_is_told_so<V: Sideways>() {
    let mut world = world_of([V::floor()]);
    let rock = world.add(V::block([-3.0, -0.5], [3.0, 4.0])).unwrap();
    let mut inside = stand(&world, Config::default(), V::default());
    let mut outside = stand(&world, Config::default(), V::xy(8.0, 0.0));
    let enclosure = |body: &mut Character<V>, world: &World<V>| {
        let reports = run(body, world, Wish::walk(V::xy(0.5, 0.0)), 5);
        assert!(
            reports
                .iter()
                .all(|report| report.enclosed == reports[0].enclosed)
        );
        reports[0].enclosed
    };
    assert_eq!(
        (
            enclosure(&mut inside, &world),
            enclosure(&mut outside, &world)
        ),
        (Some(rock), None)
    );
    world.teleport_part(rock, at(8.0, 0.0)).unwrap();
    assert_eq!(
        (
            enclosure(&mut inside, &world),
            enclosure(&mut outside, &world)
        ),
        (None, Some(rock))
    );
    world.remove(rock).unwrap();
    assert_eq!(enclosure(&mut outside, &world), None);
}
