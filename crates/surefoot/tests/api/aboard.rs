//! A body that is alone with one moving part steps in that part's coordinates. The rest of the world must still count.

use allocation_counter::measure;
use surefoot::*;

use crate::near::near;
use crate::stage::*;

/// A world whose first part is a far crate, and a ship with its deck at 0.
fn harbour() -> (World, [PartId; 2]) {
    let mut world = World::new();
    let parts = [
        block([90.0, 0.0, 90.0], [91.0, 1.0, 91.0]),
        block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).moving(),
    ];
    let parts = parts.map(|part| world.add(part).unwrap());
    (world, parts)
}

fn sail(world: &mut World, ship: PartId, by: f32) {
    let pose = Pose::at(world.pose(ship).unwrap().position() + Vec3::X * by);
    world.move_part(ship, pose).unwrap();
}

#[test]
fn a_filter_ignores_aboard_just_the_part_that_it_names() {
    for (ignored, stays) in [(0, true), (1, false)] {
        let (mut world, parts @ [_, ship]) = harbour();
        let mut body = person(&world, Vec3::ZERO);
        for tick in 0..60 {
            if tick == 10 {
                let filter = Filter::ALL.ignoring(parts[ignored]);
                body.set_config(body.config().filter(filter)).unwrap();
            }
            sail(&mut world, ship, 0.05);
            body.step(&world, Wish::default(), DT);
        }
        assert_eq!(body.is_grounded(), stays);
    }
}

#[test]
fn a_passenger_cannot_grow_through_a_fixed_roof() {
    let (mut world, [_, ship]) = harbour();
    world
        .add(block([-9.0, 3.6, -9.0], [9.0, 3.7, 9.0]))
        .unwrap();
    let mut body = person(&world, Vec3::ZERO);
    body.set_height(4.0).unwrap();
    for _ in 0..30 {
        sail(&mut world, ship, 0.05);
        body.step(&world, Wish::default(), DT);
    }
    assert!(body.height() < 3.6);
    near(feet(&body).y, 0.01, 0.001);
}

#[test]
fn a_ship_that_speeds_up_under_a_jump_takes_it_into_no_trigger() {
    let (mut world, [_, ship]) = harbour();
    let beside = block([0.5, 0.0, -1.0], [2.0, 4.0, 1.0]);
    world.add(beside.trigger()).unwrap();
    let (mut body, mut triggers) = (person(&world, Vec3::ZERO), Triggers::new());
    for tick in 0..25 {
        sail(&mut world, ship, if tick == 0 { 1e-4 } else { 0.18 });
        body.step(&world, Wish::default().jump(6.0), DT);
        assert!(
            triggers.update(&world, [(1, &body)]).is_empty(),
            "tick {tick}"
        );
    }
}

#[test]
fn a_body_that_hovers_goes_on_when_the_ship_slows() {
    let (mut world, [_, ship]) = harbour();
    let mut body = stand(&world, Config::default().flat_foot(true), Vec3::ZERO);
    for tick in 0..40 {
        sail(&mut world, ship, if tick < 30 { 0.125 } else { 0.0625 });
        if tick == 5 {
            body.set_config(body.config().gravity(0.0)).unwrap();
        }
        let rise = if tick < 5 { 3.0 } else { 0.0 };
        body.step(&world, Wish::launch([0.0, rise, 0.0]), DT);
    }
    near(feet(&body).x, 40.0 * 0.125, 0.001);
}

#[test]
fn switching_parts_off_and_on_allocates_nothing_once_warm() {
    let (mut world, parts) = harbour();
    let mut switch = || {
        for on in (0..600).map(|turn| turn % 2 == 1) {
            parts
                .iter()
                .for_each(|&part| world.set_enabled(part, on).unwrap());
        }
    };
    switch();
    assert_eq!(measure(switch).count_total, 0);
}
