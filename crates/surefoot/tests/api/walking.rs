//! The ways to move a body, what it reports, and worlds that change under it.

use surefoot::*;

use crate::dice::Dice;
use crate::near::near;
use crate::stage::*;

fn east(speed: f32) -> Wish {
    Wish::walk([speed, 0.0, 0.0])
}

fn wall() -> Part {
    block([2.0, 0.0, -20.0], [3.0, 9.0, 20.0])
}

#[test]
fn walks_all_the_way_round_a_small_planet() {
    let world = world_of([Part::new(Mesh::sphere(3.0, 48).unwrap())]);
    let mut body = person(&world, [0.0, 3.0, 0.0]);
    let (axis, mut degrees) = (Vec3::new(0.6, 0.0, 0.8), 0.0);
    for _ in 0..340 {
        let before = body.position();
        body.set_up(before).unwrap();
        let report = body.step(&world, Wish::walk(axis.cross(body.up()) * 4.0), DT);
        assert!(report.ground.is_grounded());
        near(body.position().length(), 3.0, 0.03);
        degrees += before.signed_angle_to(body.position(), axis);
    }
    // The centre of its round foot goes at 4, on a circle of 3.41.
    near(degrees, (340.0 * DT * 4.0 / 3.41).to_degrees(), 3.0);
}

#[test]
fn walks_onto_a_wall_when_up_turns_to_it() {
    let world = world_of([floor(), wall()]);
    let mut body = person(&world, Vec3::ZERO);
    run(&mut body, &world, east(4.0), 40);
    for tick in 1..=90 {
        let tilt = Quat::from_axis_angle(Vec3::Z, (3.0 * tick as f32).min(90.0));
        body.set_up(tilt * Vec3::Y).unwrap();
        let report = body.step(&world, Wish::walk(tilt * Vec3::X * 4.0), DT);
        assert!(report.ground.is_grounded(), "{tick}");
    }
    near(body.position().x, 2.0, SKIN);
    assert!(body.position().y > 4.0);
}

#[test]
fn a_flat_foot_stays_level_where_a_round_one_sinks() {
    let world = world_of([block([-5.0, -1.0, -5.0], [1.0, 0.0, 5.0])]);
    let height_past_edge = |flat_foot| {
        let mut body = stand(&world, Config::default().flat_foot(flat_foot), Vec3::ZERO);
        run(&mut body, &world, east(1.0), 75);
        assert!(body.is_grounded());
        body.position().y
    };
    near(height_past_edge(true), 0.0, SKIN);
    near(height_past_edge(false), -0.075, SKIN);
}

#[test]
fn root_motion_moves_by_its_length_at_any_rate_and_meets_walls() {
    let world = world_of([floor(), wall()]);
    for rate in RATES {
        let mut body = person(&world, Vec3::ZERO);
        let stride = Wish::default().displace([1.0, 0.5, 0.25]);
        body.step(&world, stride, 1.0 / rate);
        close(body.position(), [1.0, 0.0, 0.25], SKIN);
        body.step(&world, stride, 1.0 / rate);
        close(body.position(), [1.59, 0.0, 0.5], SKIN);
    }
}

#[test]
fn a_launch_replaces_the_fall_and_the_landing_reports_its_speed() {
    let world = world_of([floor()]);
    let mut body = Character::new(Config::default(), [0.0, 3.51, 0.0]).unwrap();
    run(&mut body, &world, Wish::default(), 30);
    body.step(&world, Wish::launch([0.0, 6.0, 0.0]), DT);
    near(body.vertical_speed(), 6.0 - 20.0 * DT, 1e-4);
    let reports = run(&mut body, &world, Wish::default(), 90);
    let landings: Vec<_> = reports.iter().filter_map(|report| report.landed).collect();
    assert_eq!(landings.len(), 1);
    // From a height of 1, rising at 6.
    near(landings[0], (36.0_f32 + 40.0).sqrt(), 0.02);
}

#[test]
fn a_free_move_has_no_gravity_passes_one_way_parts_and_slides_on_walls() {
    let shelf = profile(&[[-9.0, 4.0], [9.0, 4.0]]).one_way();
    let world = world_of([floor(), wall(), shelf]);
    let mut body = person(&world, Vec3::ZERO);
    run(&mut body, &world, Wish::free([4.0, 6.0, 0.0]), 60);
    run(&mut body, &world, Wish::free(Vec3::ZERO), 30);
    close(body.position(), [1.59, 6.0, 0.0], SKIN);
    run(&mut body, &world, Wish::free([0.0, -4.0, 0.0]), 60);
    near(body.position().y, 2.0, SKIN);
}

#[test]
fn reports_the_height_climbed_on_steps_but_not_on_slopes() {
    let points = [[-9.0, 0.0], [1.0, 0.0], [1.0, 0.3], [3.0, 0.3], [9.0, 2.0]];
    let world = world_of([profile(&points)]);
    let mut body = person(&world, Vec3::ZERO);
    let mut climbed = |speed, ticks| {
        let reports = run(&mut body, &world, east(speed), ticks);
        assert!(reports.iter().all(|report| report.wall.is_none()));
        reports.iter().map(|report| report.climbed).sum()
    };
    near(climbed(2.0, 60), 0.3, SKIN);
    near(climbed(2.0, 120), 0.0, 2.0 * SKIN);
    near(climbed(-2.0, 180), -0.3, 2.0 * SKIN);
}

#[test]
fn reports_its_ground_and_what_it_bumps_with_part_and_tag() {
    let tagged = |low, high, tag| Part::new(block_mesh(low, high).with_tag(tag));
    let mut world = World::new();
    let ground = world.add(tagged([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0], 3));
    let barrier = world.add(tagged([2.0, 0.0, -9.0], [3.0, 3.0, 9.0], 5));
    let mut body = person(&world, Vec3::ZERO);
    let report = run(&mut body, &world, Wish::walk([4.0, 0.0, 3.0]), 60)[59];
    let under = report.ground.contact().unwrap();
    assert_eq!((under.part, under.tag), (ground.ok(), 3));
    close(under.point, [1.59, 0.0, 3.0], SKIN);
    close(under.normal, Vec3::Y, 1e-6);
    close(report.velocity, [0.0, 0.0, 3.0], 0.01);
    close(report.wall.unwrap(), -Vec3::X, 1e-5);
    let bumps: Vec<_> = body.bumps().collect();
    assert_eq!(bumps.len(), 1);
    let (bump, contact) = (bumps[0], bumps[0].contact);
    assert_eq!((contact.part, contact.tag), (barrier.ok(), 5));
    assert_eq!(bump.character, None);
    near(bump.speed, 4.0, 1e-3);
    near(contact.point.x, 2.0, 1e-3);
}

#[test]
fn walks_on_while_the_ground_streams_in_and_out_and_falls_when_it_is_gone() {
    let chunk = |k: u32| block([-1.0, -1.0, -2.0], [1.0, 0.0, 2.0]).at([2.0 * k as f32, 0.0, 0.0]);
    let (whole, mut world) = (world_of((0..12).map(chunk)), World::new());
    let mut loaded = vec![world.add(chunk(0)).unwrap()];
    let mut body = person(&world, Vec3::ZERO);
    let mut twin = person(&whole, Vec3::ZERO);
    for k in 1..12 {
        loaded.push(world.add(chunk(k)).unwrap());
        run(&mut body, &world, east(4.0), 30);
        run(&mut twin, &whole, east(4.0), 30);
        world.remove(loaded.remove(0)).unwrap();
        close(body.position(), twin.position(), 1e-5);
    }
    run(&mut body, &world, Wish::default(), 5);
    world.remove(loaded[0]).unwrap();
    let again = world.add(chunk(11)).unwrap();
    let ground = body.step(&world, Wish::default(), DT).ground;
    assert_eq!(ground.contact().unwrap().part, Some(again));
    world.remove(again).unwrap();
    assert_eq!(body.step(&world, Wish::default(), DT).ground, Ground::Air);
}

#[test]
fn the_order_of_loading_changes_no_bit() {
    let mut dice = Dice::new(5);
    let mut parts = vec![floor(), floor().layers(3)];
    parts.extend((0..40).map(|_| {
        let place = dice.point(6.0) * Vec3::new(1.0, 0.05, 1.0);
        Part::new(Mesh::cuboid([1.5, 0.6, 1.0]).unwrap()).pose(Pose::new(place, dice.rotation()))
    }));
    let history = |parts: &[Part]| {
        let (world, mut dice) = (world_of(parts.iter().cloned()), Dice::new(6));
        let mut body = Character::new(Config::default(), [0.0, 2.0, 0.0]).unwrap();
        let leg = |_| {
            let wish = Wish::walk(dice.point(5.0) - body.position() * 0.5);
            run(&mut body, &world, wish.jump(dice.between(-9.0, 6.0)), 15);
            body.state().hash()
        };
        ((0..40).map(leg).collect::<Vec<_>>(), world.hash())
    };
    let first = history(&parts);
    for _ in 0..3 {
        (1..parts.len()).for_each(|k| parts.swap(k, dice.below(k + 1)));
        assert_eq!(history(&parts), first);
    }
}

#[test]
fn a_body_that_takes_no_steps_crosses_gentle_ground_finer_than_its_foot() {
    let crest = |k: u8| {
        [
            0.1 * f32::from(k),
            0.04 * f32::from(k % 2) + 0.01 * f32::from(k % 7 / 4),
        ]
    };
    let mut points = vec![[-3.0, 0.0]];
    points.extend((0..=40).map(crest).chain([[4.1, 0.0], [9.0, 0.0]]));
    let world = world_of([profile(&points), block([5.5, -1.0, -9.0], [9.0, 0.05, 9.0])]);
    for rate in RATES {
        let mut hero =
            Character::new(Config::default().step_height(0.0), [-1.0, 0.0, 0.0]).unwrap();
        for _ in 0..(4.0 * rate) as u32 {
            hero.step(&world, Wish::walk([2.0, 0.0, 0.0]), 1.0 / rate);
        }
        // Over all the crests, but not up the kerb beyond them.
        let x = hero.position().x;
        assert!((5.2..5.5).contains(&x), "{x} at {rate} Hz");
    }
}

#[test]
fn a_body_that_takes_no_steps_gets_over_the_top_of_a_ramp() {
    // Both orders, since the two faces tie at their edge.
    let mut points = [[-3.0, -2.0], [-1.0, -2.0], [2.0, 0.0], [30.0, 0.0]];
    for speed in 10..60_u8 {
        points.reverse();
        let world = world_of([profile(&points)]);
        let mut hero =
            Character::new(Config::default().step_height(0.0), [-2.0, -2.0, 0.0]).unwrap();
        let speed = f32::from(speed) / 10.0;
        for _ in 0..(6.0 / speed / DT) as u32 {
            let report = hero.step(&world, east(speed), DT);
            near(report.velocity.x, speed, 0.01);
        }
    }
}

#[test]
fn it_keeps_its_speed_down_a_bending_gutter_beside_a_steep_face() {
    let mut dice = Dice::new(3);
    for round in 0..60 {
        // The ground and the face are almost alike, so their crease is shallow. It bends a little at each metre.
        let mut row = |z: f32| {
            let crease = Vec3::new(0.0, -0.75 * z, z);
            let tilt = 0.4 + dice.between(-0.05, 0.05);
            [
                crease + Vec3::new(-3.0, 3.15, 0.0),
                crease,
                crease + Vec3::new(3.0, -3.0 * tilt, 0.0),
            ]
        };
        let vertices: Vec<_> = (0..14_u8).flat_map(|z| row(z.into())).collect();
        let quads = (0..13).flat_map(|row| [3 * row, 3 * row + 1]);
        let triangles: Vec<_> = quads
            .flat_map(|k| [[k, k + 1, k + 3], [k + 1, k + 4, k + 3]])
            .collect();
        let world = World::from_triangles(&vertices, &triangles).unwrap();
        let mut hero = person(&world, [0.7, -0.8, 1.0]);
        for tick in 0..70 {
            let report = hero.step(&world, Wish::walk([-2.0, 0.0, 8.0]), DT);
            assert!(
                report.velocity.z > 6.0,
                "round {round}, tick {tick}: {report:?}"
            );
        }
    }
}
