//! The walker where two of its features meet.

use surefoot::{
    Character, Character2, Config, Crowd, Ground, Mesh, Mesh2, Part, PartId, Pose, Quat, Vec3,
    Wish, World, World2,
};

const DT: f32 = 1.0 / 60.0;

/// A wide slab whose top is at its pose.
fn slab() -> Part {
    let top = [[-30.0, 0.0, -30.0], [-30.0, 0.0, 90.0], [90.0, 0.0, -30.0]];
    Part::new(Mesh::from_triangles(&top, &[[0, 1, 2]]).unwrap())
}

fn world_of(parts: impl IntoIterator<Item = Part>) -> (World, Vec<PartId>) {
    let mut world = World::new();
    let ids = parts
        .into_iter()
        .map(|part| world.add(part).unwrap())
        .collect();
    (world, ids)
}

fn body(config: Config, position: [f32; 3]) -> Character {
    Character::new(config, position).unwrap()
}

#[test]
fn flipping_up_leaves_the_floor_on_its_own_side() {
    let (world, _) = world_of([slab(), slab().at([0.0, 5.0, 0.0])]);
    let mut hero = body(Config::default(), [0.0; 3]);
    hero.step(&world, Wish::default(), DT);
    hero.set_up(-Vec3::Y).unwrap();
    for _ in 0..60 {
        hero.step(&world, Wish::default(), DT);
    }
    assert!(hero.is_grounded() && (hero.position().y - 4.99).abs() < 1e-3);
}

#[test]
fn a_slow_free_move_leaves_a_moving_deck() {
    let (world, _) = world_of([slab().moving()]);
    let mut hero = body(Config::default(), [0.0; 3]);
    for _ in 0..60 {
        hero.step(&world, Wish::free([0.0, 1.0, 0.0]), DT);
    }
    assert!((hero.position().y - 1.01).abs() < 1e-3);
}

#[test]
fn a_jump_against_a_crate_or_a_rider_on_a_train_keeps_its_speed() {
    for behind_a_rider in [false, true] {
        let freight = Part::new(Mesh::cuboid([1.0, 6.0, 4.0]).unwrap()).moving();
        let (mut world, ids) = world_of([slab().moving(), freight.at([2.0, 0.0, 0.0])]);
        let solid = Config::default().solid(true);
        let mut bodies = vec![body(solid, [0.0; 3])];
        bodies.extend(behind_a_rider.then(|| body(solid, [1.0, 0.0, 0.0])));
        let mut crowd = Crowd::new();
        for tick in 1..=90 {
            let x = 10.0 * DT * tick as f32;
            world.move_part(ids[0], Pose::at([x, 0.0, 0.0])).unwrap();
            world
                .move_part(ids[1], Pose::at([x + 2.0, 0.0, 0.0]))
                .unwrap();
            let wish = Wish::walk([2.0, 0.0, 0.0]).jump(if tick == 50 { 6.0 } else { 0.0 });
            crowd.step(&world, &mut bodies, &[wish], DT);
        }
        assert!(bodies[0].position().x > 14.7, "{:?}", bodies[0].position());
    }
}

#[test]
fn a_body_lands_on_a_head_only_when_it_gets_there_and_is_not_grown_into() {
    let ((world, _), solid) = (world_of([slab()]), Config::default().solid(true));
    let mut bodies = [
        body(solid, [0.0, 7.0, 0.0]),
        body(solid.height(1.0), [0.0; 3]),
    ];
    let (mut crowd, mut landings) = (Crowd::new(), Vec::new());
    for _ in 0..90 {
        let landed = crowd.step(&world, &mut bodies, &[], DT)[0].landed;
        landings.extend(landed.map(|_| bodies[0].position().y));
    }
    assert!(
        matches!(landings[..], [height] if height < 1.05),
        "{landings:?}"
    );
    bodies[1].set_height(1.8).unwrap();
    crowd.step(&world, &mut bodies, &[], DT);
    assert_eq!(bodies[1].height(), 1.0);
}

#[test]
fn dropping_works_on_a_sinking_lift_and_down_a_ramp() {
    let (mut world, ids) = world_of([slab().one_way().moving()]);
    let mut hero = body(Config::default(), [0.0; 3]);
    hero.step(&world, Wish::default(), DT);
    for tick in 1..=60 {
        world
            .move_part(ids[0], Pose::at([0.0, -3.0 * DT * tick as f32, 0.0]))
            .unwrap();
        hero.step(
            &world,
            if tick == 10 {
                Wish::default().drop_through()
            } else {
                Wish::default()
            },
            DT,
        );
    }
    assert!(hero.position().y < -8.0);

    let mut world = World2::new();
    world
        .add(Part::new(Mesh2::polyline(&[[-10.0, 6.0], [100.0, -60.0]]).unwrap()).one_way())
        .unwrap();
    let mut hero = Character2::new(Config::default(), [0.0, 0.1]).unwrap();
    for tick in 0..60 {
        assert!(tick != 30 || hero.is_grounded());
        let wish = Wish::walk([5.0, 0.0]);
        hero.step(
            &world,
            if tick == 30 {
                wish.drop_through()
            } else {
                wish
            },
            DT,
        );
    }
    assert!(!hero.is_grounded() && hero.position().y < -5.0);
}

#[test]
fn a_sinking_lift_leaves_its_rider_on_a_one_way_floor() {
    for speed in [1.0, 3.1, 7.0] {
        let (mut world, ids) = world_of([slab().moving(), slab().one_way().at([0.0, -0.53, 0.0])]);
        let mut hero = body(Config::default(), [0.0; 3]);
        for tick in 0..60 {
            world
                .move_part(ids[0], Pose::at([0.0, -speed * DT * tick as f32, 0.0]))
                .unwrap();
            hero.step(&world, Wish::default(), DT);
        }
        assert!(
            (hero.position().y + 0.52).abs() < 1e-3,
            "at {speed}: {:?}",
            hero.position()
        );
    }
}

#[test]
fn a_round_foot_does_not_hover_beside_a_one_way_edge() {
    let (world, _) = world_of([slab().one_way()]);
    let mut hero = body(Config::default(), [-29.5, 0.0, 0.0]);
    while hero
        .step(&world, Wish::walk([-0.5, 0.0, 0.0]), DT)
        .ground
        .is_grounded()
    {}
    assert!(
        (-30.2..-30.1).contains(&hero.position().x),
        "{:?}",
        hero.position()
    );
}

#[test]
fn a_placed_body_crouches() {
    let mut remote = body(Config::default(), [0.0, 3.0, 0.0]);
    remote.set_height(1.0).unwrap();
    remote.step(&World::new(), Wish::placed(), DT);
    assert_eq!((remote.height(), remote.position().y), (1.0, 3.0));
}

#[test]
fn a_change_far_away_does_not_stir_a_wedged_body() {
    let mut world =
        World2::from_segments(&[[[-3.0, 5.0], [0.0, 0.0]], [[0.0, 0.0], [2.0, 5.0]]]).unwrap();
    let mut hero = Character2::new(Config::default(), [0.3, 4.0]).unwrap();
    for _ in 0..120 {
        hero.step(&world, Wish::default(), DT);
    }
    let before = hero.state();
    world
        .add(Part::new(Mesh2::circle(1.0, 8).unwrap()).at([500.0, 0.0]))
        .unwrap();
    assert!(matches!(
        hero.step(&world, Wish::default(), DT).ground,
        Ground::Wedged(_)
    ));
    assert_eq!(hero.state(), before);
}

#[test]
fn root_motion_from_above_bumps_with_its_speed() {
    let world = World2::from_segments(&[[[0.45, -5.0], [0.45, 5.0]]]).unwrap();
    let mut hero = Character2::new(Config::top_down(0.4), [0.0, 0.0]).unwrap();
    hero.step(&world, Wish::default().displace([0.1, 0.0]), DT);
    assert!(hero.bumps().any(|bump| (bump.speed - 6.0).abs() < 1e-3));
}

#[test]
fn the_ledge_guard_holds_on_a_steep_roof() {
    let roof = [
        [-4.0, -3.7, -4.0],
        [4.0, 3.7, -4.0],
        [4.0, 3.7, 4.0],
        [-4.0, -3.7, 4.0],
    ];
    let world = World::from_triangles(&roof, &[[0, 1, 2], [0, 2, 3]]).unwrap();
    for (turn, dt) in (0..24).zip([1.0 / 30.0, DT, 1.0 / 144.0].into_iter().cycle()) {
        let velocity = Quat::from_axis_angle(Vec3::Y, 15.0 * turn as f32 + 4.0) * Vec3::X * 4.0;
        let mut hero = body(Config::default().max_drop(1.0), [0.0, 0.16, 0.0]);
        for _ in 0..(3.0 / dt) as u32 {
            let report = hero.step(&world, Wish::walk(velocity), dt);
            assert!(
                report.ground.is_grounded(),
                "turn {turn}: {:?}",
                hero.position()
            );
        }
        assert!(hero.position().length() > 3.0);
    }
}
