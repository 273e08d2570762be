//! A box in a platformer, and a circle seen from above.

use surefoot::*;

use crate::near::near;
use crate::stage::*;

fn shelf(y: f32) -> Part2 {
    line(&[[-3.0, y], [3.0, y]]).one_way()
}

fn walk(speed: f32) -> Wish2 {
    Wish::walk([speed, 0.0])
}

fn jump_and_land(body: &mut Character2, world: &World2, speed: f32) {
    body.step(world, Wish::default().jump(speed), DT);
    let flight = run(body, world, Wish::default(), 70);
    assert!(flight.iter().all(|report| !report.hit_ceiling));
    assert!(body.is_grounded());
}

fn all_grounded(reports: &[Report2]) -> bool {
    reports.iter().all(|report| report.ground.is_grounded())
}

#[test]
fn lands_on_a_one_way_platform_only_if_the_feet_got_above_it() {
    let world = world_of([floor2(), shelf(2.0)]);
    for (speed, height) in [(10.0, 2.0), (8.5, 0.0)] {
        let mut body = boxy(&world, [0.0, 0.0]);
        jump_and_land(&mut body, &world, speed);
        near(body.position().y, height, SKIN);
    }
}

#[test]
fn walks_through_the_side_of_a_one_way_slab() {
    let world = world_of([floor2(), rectangle([2.0, 0.8], [5.0, 1.0]).one_way()]);
    let mut body = boxy(&world, [0.0, 0.0]);
    for _ in 0..120 {
        body.step(&world, walk(4.0), DT);
        near(body.position().y, 0.0, SKIN);
    }
    near(body.position().x, 8.0, 1e-3);
}

#[test]
fn rides_a_rising_one_way_platform() {
    let mut world = world_of([floor2()]);
    let lift = world.add(shelf(2.0).moving()).unwrap();
    let mut body = boxy(&world, [0.0, 2.05]);
    for tick in 1..=60 {
        let pose = Pose::at([0.0, 3.0 * DT * tick as f32]);
        world.move_part(lift, pose).unwrap();
        assert!(body.step(&world, Wish::default(), DT).ground.is_grounded());
    }
    near(body.position().y, 5.0, SKIN);
}

#[test]
fn drops_through_one_platform_at_a_time() {
    let world = world_of([floor2(), shelf(2.0), shelf(1.5)]);
    let mut body = boxy(&world, [0.0, 2.05]);
    body.step(&world, Wish::default().drop_through(), DT);
    run(&mut body, &world, Wish::default(), 60);
    near(body.position().y, 1.5, SKIN);
}

#[test]
fn never_slips_through_a_thin_one_way_platform() {
    let world = world_of([floor2(), shelf(2.0)]);
    let mut body = boxy(&world, [3.39, 2.05]);
    for _ in 0..20 {
        jump_and_land(&mut body, &world, 6.0);
        close(body.position(), [3.39, 2.0], SKIN);
    }
    body.teleport([0.0, 21.0]).unwrap();
    body.step(&world, Wish::launch([0.0, -120.0]), DT);
    run(&mut body, &world, Wish::default(), 20);
    near(body.position().y, 2.0, SKIN);
}

#[test]
fn walks_up_a_one_way_ramp() {
    let world = world_of([line(&[[0.0, 0.0], [10.0, 5.7735]]).one_way()]);
    let mut body = boxy(&world, [1.0, 1.0]);
    let start = body.position();
    assert!(all_grounded(&run(&mut body, &world, walk(4.0), 60)));
    close(body.position() - start, [4.0, 2.309], SKIN);
}

#[test]
fn does_not_catch_on_the_seams_of_tiles() {
    let tiles = |y: f32| (-2..25).map(move |x| rectangle([x as f32, y], [x as f32 + 1.0, y + 1.0]));
    let world = world_of(tiles(-1.0).chain(tiles(3.0)));
    let mut on_floor = boxy(&world, [0.0, 0.0]);
    let mut on_ceiling = Character::new(Config::platformer(1.0).gravity(0.0), [0.0, 1.1]).unwrap();
    for (body, wish) in [
        (&mut on_floor, walk(5.0)),
        (&mut on_ceiling, Wish::launch([5.0, 2.0])),
    ] {
        let reports = run(body, &world, wish, 240);
        assert!(reports.iter().all(|report| report.wall.is_none()));
        near(body.position().x, 20.0, 1e-3);
    }
    near(on_ceiling.position().y, 1.2, SKIN);
}

#[test]
fn rests_on_a_slope_exactly_at_its_limit() {
    let world = world_of([line(&[[0.0, 0.0], [8.0, 8.0]])]);
    let mut body = boxy(&world, [4.0, 4.5]);
    let start = body.position();
    let reports = run(&mut body, &world, Wish::default(), 120);
    assert!(matches!(reports[119].ground, Ground::Walkable(_)));
    assert_eq!(body.position(), start);
}

#[test]
fn runs_down_a_slope_without_hopping() {
    let world = world_of([line(&[[0.0, 11.547], [20.0, 0.0]])]);
    let mut body = boxy(&world, [1.0, 11.3]);
    assert!(all_grounded(&run(&mut body, &world, walk(8.0), 120)));
    near(body.position().x, 17.0, SKIN);
}

#[test]
fn is_nudged_past_a_ceilings_corner_only_if_it_nearly_clears_it() {
    let jump = |ceiling_from: f32| {
        let world = world_of([floor2(), rectangle([ceiling_from, 2.5], [5.0, 3.0])]);
        let mut body = boxy(&world, [0.0, 0.0]);
        let reports = run(&mut body, &world, Wish::default().jump(10.0), 12);
        (body, reports.iter().any(|report| report.hit_ceiling))
    };
    let (free, nudged, stopped) = (jump(2.0), jump(0.3), jump(0.2));
    assert!(!nudged.1 && stopped.1);
    near(nudged.0.position().x, -0.1, SKIN);
    near(nudged.0.position().y, free.0.position().y, 1e-4);
    assert_eq!(nudged.0.vertical_speed(), free.0.vertical_speed());
    assert_eq!(stopped.0.position().x, 0.0);
}

#[test]
fn a_circle_comes_to_rest_in_a_sharp_corner() {
    let world = world_of([line(&[[-8.66, 5.0], [0.0, 0.0], [-8.66, -5.0]])]);
    let mut body = Character2::new(Config::top_down(0.5), [-5.0, 1.0]).unwrap();
    run(&mut body, &world, Wish::walk([5.0, 0.5]), 120);
    let rest = body.position();
    // The skin of 0.0125 counts twice in this corner.
    close(rest, [-1.025, 0.0], SKIN);
    for _ in 0..60 {
        body.step(&world, Wish::walk([5.0, 0.5]), DT);
        close(body.position(), rest, 1e-5);
    }
}

#[test]
fn with_y_down_a_surface_that_faces_minus_y_is_the_floor() {
    let world = world_of([line(&[[-5.0, 3.0], [5.0, 3.0]])]);
    let mut body = Character2::new(Config::platformer(1.0), [0.0, 2.0]).unwrap();
    body.set_up([0.0, -1.0]).unwrap();
    let last = run(&mut body, &world, Wish::default(), 60)[59];
    assert!(last.ground.is_grounded() && !last.hit_ceiling);
    close(last.ground.contact().unwrap().normal, [0.0, -1.0], 1e-6);
}

#[test]
fn reports_the_wall_for_a_wall_jump() {
    let world = world_of([floor2(), rectangle([1.0, 0.0], [2.0, 9.0])]);
    let mut body = boxy(&world, [0.0, 0.0]);
    let last = run(&mut body, &world, walk(4.0).jump(10.0), 20)[19];
    assert!(!last.ground.is_grounded());
    close(last.wall.unwrap(), [-1.0, 0.0], 1e-6);
}
