//! Parts that push but do not crush, and parts that are switched off.

use surefoot::route::Map;
use surefoot::*;

use crate::setting::{Turned, settings};
use crate::stage::*;

/// A door 1.6 wide that is hinged at the origin, in a wall along x. It opens toward +z.
fn hall() -> (World, PartId) {
    let walls =
        [[-9.0, -0.1], [1.7, 9.0]].map(|[from, to]| block([from, 0.0, -0.1], [to, 3.0, 0.1]));
    let mut world = world_of(walls.into_iter().chain([floor()]));
    let door = world.add(block([0.0, 0.0, -0.05], [1.6, 2.5, 0.05]).moving());
    (world, door.unwrap())
}

fn swung(degrees: f32) -> Pose {
    Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Y, -degrees))
}

#[test]
fn a_door_opens_toward_a_body_that_leans_on_it() {
    for rate in [10.0, 60.0, 144.0] {
        for x in [0.45, 0.8, 1.2, 1.6] {
            let ((mut world, door), dt) = (hall(), 1.0 / rate);
            let (mut body, mut angle) = (person(&world, [x, 0.0, 0.5]), 0.0_f32);
            for _ in 0..rate as u32 {
                let next = (angle + 120.0 * dt).min(90.0);
                if world
                    .try_move_part(door, swung(next), [&mut body])
                    .unwrap()
                    .is_none()
                {
                    angle = next;
                }
                assert_eq!(
                    body.step(&world, Wish::walk([0.0, 0.0, -3.0]), dt).crushed,
                    None
                );
            }
            assert_eq!(angle, 90.0, "from {x} at {rate} Hz");
        }
    }
}

#[test]
fn a_door_waits_for_a_body_behind_it_and_goes_on_when_that_has_left() {
    let (mut world, door) = hall();
    world
        .add(block([-0.6, 0.0, 0.0], [-0.3, 3.0, 1.9]))
        .unwrap();
    world.add(block([-0.6, 0.0, 1.7], [3.0, 3.0, 1.9])).unwrap();
    let mut bodies = [[5.0, 0.0, 5.0], [0.3, 0.0, 1.0]].map(|feet| person(&world, feet));
    let (mut angle, mut held) = (0.0_f32, None);
    for tick in 0..200 {
        if tick == 100 {
            assert!(held == Some(1) && (40.0..85.0).contains(&angle), "{angle}");
            bodies[1].teleport([7.0, 0.0, 7.0]).unwrap();
        }
        let (next, before) = ((angle + 2.0).min(90.0), (world.poses(), bodies[1].state()));
        held = world.try_move_part(door, swung(next), &mut bodies).unwrap();
        assert_eq!(
            (world.poses() == before.0, bodies[1].state()),
            (held.is_some() || next == angle, before.1)
        );
        angle = if held.is_some() { angle } else { next };
        assert_eq!(bodies[1].step(&world, Wish::default(), DT).crushed, None);
    }
    assert_eq!(angle, 90.0);
}

#[test]
fn a_part_that_would_close_right_over_a_body_is_held_back_too() {
    for to in [0.8, 1.0, 1.2, 1.5, 3.0] {
        let mut world = world_of([floor(), block([5.0, 0.0, -9.0], [6.0, 4.0, 9.0])]);
        let ram = world
            .add(block([2.5, 0.0, -4.0], [3.5, 4.0, 4.0]).moving())
            .unwrap();
        let mut body = person(&world, [4.2, 0.0, 0.0]);
        let held = world.try_move_part(ram, Pose::at([to, 0.0, 0.0]), [&mut body]);
        assert_eq!(held, Ok(Some(0)), "to {to}");
    }
}

#[test]
fn a_row_of_solid_bodies_holds_a_part_back() {
    let mut world = world_of([floor(), block([3.0, 0.0, -3.0], [4.0, 3.0, 3.0])]);
    let ram = world
        .add(block([-1.0, 0.0, -3.0], [0.0, 3.0, 3.0]).moving())
        .unwrap();
    let mut row = [0.5, 1.5].map(|x| stand(&world, Config::default().solid(true), [x, 0.0, 0.0]));
    let (mut crowd, mut x) = (Crowd::new(), 0.0);
    for _ in 0..200 {
        if world
            .try_move_part(ram, Pose::at([x + 0.02, 0.0, 0.0]), &mut row)
            .unwrap()
            .is_none()
        {
            x += 0.02;
        }
        crowd.step(&world, &mut row, &[], DT);
    }
    assert!((1.3..1.5).contains(&x), "{x}");
}

fn a_press_and_a_lift_stop_short_of_crushing<V: Turned>() {
    for at in settings::<V>() {
        for (start, way) in [(3.0, -1.0), (-0.5, 1.0)] {
            let parts = [
                V::block([-9.0, -3.0], [9.0, -2.0]),
                V::block([-9.0, 5.0], [9.0, 6.0]),
            ];
            let mut world = world_of(parts.map(|part| at.part(part)));
            let slab = at
                .part(V::block([-2.0, 0.0], [2.0, 0.5]))
                .pose(at.pose(0.0, start));
            let slab = world.add(slab.moving()).unwrap();
            let (mut body, mut y) = (at.body::<V>(0.0, if way < 0.0 { -2.0 } else { 0.0 }), start);
            for _ in 0..at.ticks(3.0) {
                assert_eq!(
                    body.step(&world, Wish::default(), at.dt).crushed,
                    None,
                    "{at:?}"
                );
                let next = y + way * 2.0 * at.dt;
                if world
                    .try_move_part(slab, at.pose(0.0, next), [&mut body])
                    .unwrap()
                    .is_none()
                {
                    y = next;
                }
            }
            let gap = if way < 0.0 { y + 2.0 } else { 4.5 - y };
            assert!((1.79..1.83 + 2.0 * at.dt).contains(&gap), "{gap} {at:?}");
        }
    }
}

in_both_dimensions!(a_press_and_a_lift_stop_short_of_crushing);

#[test]
fn a_part_that_is_switched_off_is_met_by_nothing_until_its_poses_are_restored() {
    for moves in [false, true] {
        let bridge = block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
        let banks = [-6.0, 2.0].map(|x| block([x, -1.0, -2.0], [x + 4.0, 0.0, 2.0]));
        let mut world = world_of(banks);
        let bridge = world
            .add(if moves { bridge.moving() } else { bridge })
            .unwrap();
        let mut body = person(&world, Vec3::ZERO);
        let mut map = Map::bake(&world, Config::default()).unwrap();
        let mut is_there = |world: &World| {
            (0..9).for_each(|_| map.update(world).unwrap());
            let is_hit = world
                .cast_ray(Vec3::Y, -Vec3::Y, 9.0, Filter::ALL)
                .is_some();
            assert_eq!(map.can_reach([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]), is_hit);
            assert_eq!(world.is_enabled(bridge), is_hit);
            is_hit
        };
        let (on, hash) = (world.poses(), world.hash());
        world.set_enabled(bridge, false).unwrap();
        run(&mut body, &world, Wish::default(), 10);
        assert!(!is_there(&world) && body.position().y < -0.2 && world.hash() != hash);

        let off = Poses::from_bytes(&world.poses().to_bytes()).unwrap();
        world.restore_poses(&on).unwrap();
        assert!(is_there(&world) && world.hash() == hash);
        world.restore_poses(&off).unwrap();
        assert!(!is_there(&world));
    }
}
