//! Trying a move without making it.

use surefoot::*;

use crate::dice::Dice;
use crate::stage::*;

in_both_dimensions!(
    a_trial_tells_of_steps_walls_and_drops,
    a_trial_on_a_train_starts_from_where_that_has_gone
);

fn a_trial_tells_of_steps_walls_and_drops<V: Sideways>() {
    let wall = V::block([5.0, 0.0], [6.0, 3.0]).key(1);
    let world = world_of([
        V::block([-2.0, -1.0], [9.0, 0.0]),
        V::block([2.0, 0.0], [5.0, 0.3]),
        wall,
    ]);
    let body = stand(&world, Config::default(), V::default());
    let mut scout = Scout::new();
    let tried = scout.try_move(&world, &body, body.state(), V::xy(20.0, 0.0));
    assert_eq!(tried, body.try_move(&world, V::xy(20.0, 0.0)));
    close(tried.end.position(), V::xy(4.59, 0.31), 0.001);
    close(tried.moved, V::xy(4.59, 0.3), 0.001);
    assert!(tried.ground.is_grounded() && tried.wall == Some(V::xy(-1.0, 0.0)));
    assert!(
        scout
            .contacts()
            .any(|contact| contact.part == world.find(1))
    );

    // Back, and over the edge: no time passes, so it does not fall until it is told to.
    let off = scout.try_move(&world, &body, tried.end, V::xy(-8.0, 0.0));
    assert!(off.ground == Ground::Air && off.end.position().to_vec3().y > -0.2);
    let down = scout.try_move(&world, &body, off.end, V::xy(0.0, -3.0));
    close(down.moved, V::xy(0.0, -3.0), 1e-4);
    let guard = stand(&world, Config::default().max_drop(1.0), V::default());
    assert!(
        scout
            .try_move(&world, &guard, guard.state(), V::xy(-8.0, 0.0))
            .ground
            .is_grounded()
    );
    assert_eq!(
        body.try_move(&world, V::xy(f32::NAN, 0.0)).moved,
        V::default()
    );
}

fn a_trial_on_a_train_starts_from_where_that_has_gone<V: Sideways>() {
    let mut world = World::new();
    let train = world
        .add(V::profile(&[[-3.0, 0.0], [2.0, 0.0], [2.0, 3.0]]).moving())
        .unwrap();
    let body = stand(&world, Config::default(), V::default());
    world.move_part(train, Pose::at(V::xy(-7.0, 0.0))).unwrap();
    let tried = body.try_move(&world, V::xy(5.0, 0.0));
    close(tried.moved, V::xy(1.59, 0.0), 0.001);
    close(tried.end.position(), V::xy(-5.41, 0.01), 0.001);
}

#[test]
fn on_the_ground_a_trial_ends_where_the_step_does_to_the_bit() {
    let (mut dice, mut scout, mut turned) = (Dice::new(5), Scout::new(), 0);
    let mut rock = || {
        let pose = Pose::new(dice.point(6.0) * Vec3::new(1.0, 0.05, 1.0), dice.rotation());
        Part::new(Mesh::cuboid([1.5, 0.4, 1.0]).unwrap()).pose(pose)
    };
    let world = world_of((0..50).map(|_| rock()).chain([floor()]));
    let mut body = stand(&world, Config::default(), [8.0, 0.0, 0.0]);
    for _ in 0..2000 {
        let offset = dice.point(0.6) - body.position() * 0.05;
        let (tried, was_grounded) = (
            scout.try_move(&world, &body, body.state(), offset),
            body.is_grounded(),
        );
        let report = body.step(&world, Wish::default().displace(offset), DT);
        if was_grounded && report.landed.is_none() && report.ground.is_grounded() {
            assert_eq!(
                (tried.end, tried.ground, tried.wall),
                (body.state(), report.ground, report.wall)
            );
            turned += u32::from(report.wall.is_some());
        }
    }
    assert!(turned > 200, "{turned}");
}
