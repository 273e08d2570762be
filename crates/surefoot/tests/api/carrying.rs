//! Belts, rafts, currents and ladders: what takes a body along, other than a platform under it.

use surefoot::*;

use crate::near::near;
use crate::stage::*;

in_both_dimensions!(
    a_belt_carries_and_throws_and_fixed_ground_does_not,
    an_escalator_takes_a_body_up_its_steps,
    a_belts_speed_can_change_and_rolls_back,
    a_climber_stays_with_the_part_that_it_holds,
    a_current_takes_a_swimmer_and_not_a_walker,
);

fn a_belt_carries_and_throws_and_fixed_ground_does_not<V: Sideways>() {
    // It lies flush in the floor.
    let belt = V::block([-1.0, -0.1], [10.0, 0.0]).surface_velocity(V::xy(2.0, 0.0));
    let world = world_of([V::floor(), belt]);
    let mut body = stand(&world, Config::default(), V::default());
    let start = feet(&body).x;
    let report = run(&mut body, &world, Wish::default(), 180)[179];
    near(feet(&body).x - start, 6.0, 0.001);
    close(report.carried, V::xy(2.0, 0.0), 1e-4);
    close(report.velocity, V::default(), 1e-3);

    body.step(&world, Wish::default().jump(6.0), DT);
    let report = run(&mut body, &world, Wish::default(), 29)[28];
    assert!(!report.ground.is_grounded());
    close(report.carried, V::xy(2.0, 0.0), 1e-4);
    near(feet(&body).x - start, 7.0, 0.001);

    let report = run(&mut body, &world, Wish::default(), 300)[299];
    assert_eq!(report.carried, V::default());
    near(feet(&body).x, 10.0, 0.05);
}

fn an_escalator_takes_a_body_up_its_steps<V: Sideways>() {
    let corners = (0..10_u8)
        .map(f32::from)
        .flat_map(|k| [[0.4 * k, 0.2 * k], [0.4 * k, 0.2 * k + 0.2]]);
    let points: Vec<_> = [[-2.0, 0.0]]
        .into_iter()
        .chain(corners)
        .chain([[9.0, 2.0]])
        .collect();
    let world = world_of([V::profile(&points).surface_velocity(V::xy(1.0, 0.5))]);
    let mut body = stand(&world, Config::default(), V::xy(-1.5, 0.0));
    let start = feet(&body).x;
    assert!(
        run(&mut body, &world, Wish::default(), 360)
            .iter()
            .all(|report| report.ground.is_grounded())
    );
    close(body.position(), V::xy(start + 6.0, 2.01), 0.01);
}

fn a_belts_speed_can_change_and_rolls_back<V: Sideways>() {
    let mut world = World::new();
    let belt = world
        .add(V::floor().surface_velocity(V::xy(1.0, 0.0)))
        .unwrap();
    let mut body = stand(&world, Config::default(), V::default());
    let mut speed = |world: &World<V>| body.step(world, Wish::default(), DT).carried.to_vec3().x;
    let (fixed, hash) = (world.poses(), world.hash());
    world.set_surface_velocity(belt, V::xy(-3.0, 0.0)).unwrap();
    let changed = Poses::from_bytes(&world.poses().to_bytes()).unwrap();
    assert!(speed(&world) == -3.0 && world.hash() != hash);
    world.restore_poses(&fixed).unwrap();
    assert!(speed(&world) == 1.0 && world.hash() == hash);
    world.restore_poses(&changed).unwrap();
    assert!(
        world
            .set_surface_velocity(belt, V::xy(f32::NAN, 0.0))
            .is_err()
    );
    assert_eq!(speed(&world), -3.0);
}

fn a_climber_stays_with_the_part_that_it_holds<V: Sideways>() {
    let mut world = world_of([V::floor()]);
    let ladder = world
        .add(V::block([0.41, 0.0], [0.5, 9.0]).moving())
        .unwrap();
    let mut body = stand(&world, Config::default(), V::default());
    let mut report = Report::default();
    for tick in 1..=70 {
        world
            .move_part(ladder, Pose::at(V::xy(3.0 * DT * tick as f32, 0.0)))
            .unwrap();
        let climb = Wish::free(V::xy(0.0, 2.0)).hold(ladder);
        report = body.step(&world, if tick <= 60 { climb } else { Wish::default() }, DT);
        if tick == 60 {
            close(body.position(), V::xy(3.0, 2.01), 0.001);
            close(report.velocity, V::xy(0.0, 2.0), 0.001);
        }
    }
    // Having let go, it keeps the ladder's speed.
    near(feet(&body).x, 3.5, 0.001);
    close(report.carried, V::xy(3.0, 0.0), 0.001);
}

fn a_current_takes_a_swimmer_and_not_a_walker<V: Sideways>() {
    let water = V::block([-5.0, -0.5], [1.5, 4.0])
        .carrier()
        .surface_velocity(V::xy(1.0, 0.0));
    let world = world_of([V::floor(), water]);
    let mut body = stand(&world, Config::default(), V::default());
    assert_eq!(feet(&body).x, 0.0);
    run(&mut body, &world, Wish::free(V::default()), 61);
    near(feet(&body).x, 1.0, 0.02);
    run(&mut body, &world, Wish::free(V::default()), 60);
    near(feet(&body).x, 1.5, 0.02);
}

#[test]
fn a_raft_carries_a_body_seen_from_above_at_any_speed() {
    for ticks in [1, 60] {
        let mut world = world_of([line(&[[-9.0, 5.0], [9.0, 5.0]])]);
        let raft = world
            .add(rectangle([-0.5, -0.5], [0.5, 0.5]).moving().carrier())
            .unwrap();
        let mut bodies =
            [0.0, 1.0].map(|x| Character2::new(Config::top_down(0.4), [x, 0.0]).unwrap());
        for tick in 0..=ticks {
            let share = tick as f32 / ticks as f32;
            world.move_part(raft, Pose::at([0.0, 2.0 * share])).unwrap();
            for body in &mut bodies {
                body.step(&world, Wish::default(), DT);
            }
        }
        close(bodies[0].position(), [0.0, 2.0], 1e-4);
        assert_eq!(bodies[1].position(), Vec2::X);
        // A wall still stops its rider.
        world.move_part(raft, Pose::at([0.0, 8.0])).unwrap();
        bodies[0].step(&world, Wish::default(), DT);
        close(bodies[0].position(), [0.0, 4.59], 0.001);
    }
}

#[test]
fn a_body_that_steers_against_a_belts_speed_still_lands_on_a_ramp() {
    let belt = block([-9.0, 2.9, -2.0], [0.0, 3.0, 2.0]).surface_velocity([3.0, 0.0, 0.0]);
    let bystander = block([0.0, 0.0, 1.0], [2.0, 3.0, 1.2]).moving();
    let world = world_of([belt, bystander, profile(&[[-4.0, -2.0], [8.0, 4.0]])]);
    let mut body = Character::new(Config::default(), [-0.5, 3.0, 0.0]).unwrap();
    assert!(
        (0..99)
            .any(|_| body.step(&world, Wish::default(), DT).carried.x > 0.0
                && body.position().x > 1.0)
    );
    let mut steps = (0..40).map(|_| body.step(&world, Wish::walk([-3.0, 0.0, 0.0]), DT));
    assert!(steps.any(|report| report.landed.is_some()));
}
