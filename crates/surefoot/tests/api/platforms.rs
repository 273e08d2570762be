//! Platforms, crushers, doors and bodies that meet.

use surefoot::*;

use crate::near::near;
use crate::stage::*;

fn deck() -> Part {
    block([-4.0, -0.5, -4.0], [4.0, 0.0, 4.0]).moving()
}

fn yawed(position: [f32; 3], degrees: f32) -> Pose {
    Pose::new(position, Quat::from_axis_angle(Vec3::Y, degrees))
}

/// A body, and one part that the test moves.
struct Ride {
    world: World,
    part: PartId,
    body: Character,
    tick: u32,
}

impl Ride {
    fn new(part: Part, fixed: impl IntoIterator<Item = Part>, feet: [f32; 3]) -> Self {
        let mut world = world_of(fixed);
        let part = world.add(part).unwrap();
        Self {
            body: person(&world, feet),
            world,
            part,
            tick: 0,
        }
    }

    /// `pose` is a function of the seconds since the start.
    fn run(&mut self, ticks: u32, wish: Wish, pose: impl Fn(f32) -> Pose) -> Vec<Report> {
        let step = |_| {
            self.tick += 1;
            let pose = pose(self.tick as f32 * DT);
            self.world.move_part(self.part, pose).unwrap();
            self.body.step(&self.world, wish, DT)
        };
        (0..ticks).map(step).collect()
    }
}

#[test]
fn a_turning_disc_brings_its_rider_back_to_the_start() {
    let mut ride = Ride::new(deck(), [], [2.0, 0.0, 0.0]);
    let start = ride.body.position();
    let reports = ride.run(240, Wish::default(), |time| yawed([0.0; 3], 90.0 * time));
    close(ride.body.position(), start, 1e-3);
    near(reports.iter().map(|report| report.spin).sum(), 360.0, 0.01);
    close(reports[9].velocity, Vec3::ZERO, 1e-4);
    near(reports[9].carried.length(), std::f32::consts::PI, 0.01);
}

#[test]
fn stays_on_a_lift_that_reverses_at_once() {
    let mut ride = Ride::new(deck(), [], [0.0; 3]);
    let lift = |time: f32| Pose::at([0.0, 2.4 * (1.0 - (time - 1.0).abs()), 0.0]);
    let reports = ride.run(120, Wish::default(), lift);
    assert!(reports.iter().all(|report| report.ground.is_grounded()));
    near(ride.body.position().y, 0.0, SKIN);
}

#[test]
fn a_jump_keeps_the_platforms_speed_and_lands_on_the_same_spot() {
    let mut ride = Ride::new(deck(), [], [0.0; 3]);
    let belt = |time| Pose::at([3.0 * time, 0.0, 0.0]);
    ride.run(10, Wish::default(), belt);
    ride.run(1, Wish::default().jump(6.0), belt);
    ride.run(35, Wish::default(), belt);
    near(ride.body.position().x, 0.5 + 1.8, SKIN);
    ride.run(14, Wish::default(), belt);
    assert!(ride.body.is_grounded());
    close(ride.body.position(), [3.0, 0.0, 0.0], SKIN);
}

#[test]
fn a_platform_does_not_carry_its_rider_through_a_wall() {
    let wall = block([5.0, 0.1, -9.0], [5.1, 3.0, 9.0]);
    let mut ride = Ride::new(deck(), [wall], [3.0, 0.0, 0.0]);
    let reports = ride.run(120, Wish::default(), |time| {
        Pose::at([3.0 * time, 0.0, 0.0])
    });
    close(ride.body.position(), [4.6, 0.0, 0.0], 1.5 * SKIN);
    assert!(reports.iter().all(|report| report.crushed.is_none()));
}

#[test]
fn a_ceiling_that_comes_down_is_named_as_the_crusher() {
    let press = block([-4.0, 3.0, -4.0], [4.0, 6.0, 4.0]).moving();
    let mut ride = Ride::new(press, [floor()], [0.0; 3]);
    for tick in 1..=120 {
        let report = ride.run(1, Wish::default(), |time| Pose::at([0.0, -time, 0.0]))[0];
        close(ride.body.position(), Vec3::ZERO, SKIN);
        if !(71..=73).contains(&tick) {
            assert_eq!(report.crushed, (tick > 72).then_some(ride.part), "{tick}");
        }
    }
}

#[test]
fn stands_up_only_where_there_is_room() {
    let world = world_of([floor(), block([1.0, 1.5, -5.0], [3.0, 2.0, 5.0])]);
    let mut body = person(&world, Vec3::ZERO);
    let level = body.position().y;
    for (asked, speed, granted) in [(1.0, 4.0, 1.0), (1.8, 0.0, 1.0), (1.8, 4.0, 1.8)] {
        body.set_height(asked).unwrap();
        run(&mut body, &world, Wish::walk([speed, 0.0, 0.0]), 30);
        assert_eq!(body.height(), granted);
        near(body.position().y, level, 1e-5);
    }
    near(body.position().x, 4.0, 1e-3);
}

fn meet(starts: [f32; 2], phases: &[[f32; 2]]) -> [Vec3; 2] {
    let (world, mut crowd) = (world_of([floor()]), Crowd::new());
    let mut pair = starts.map(|x| stand(&world, Config::default().solid(true), [x, 0.0, 0.0]));
    for speeds in phases {
        let wishes = speeds.map(|speed| Wish::walk([speed, 0.0, 0.0]));
        for _ in 0..60 {
            crowd.step(&world, &mut pair, &wishes, DT);
            assert!(pair.iter().all(|body| body.position().y.abs() < SKIN));
        }
    }
    pair.map(|body| body.position())
}

#[test]
fn two_bodies_rest_against_each_other_and_part_without_dragging() {
    let [left, right] = meet([-2.0, 2.0], &[[5.0, -5.0]]);
    near(right.x - left.x, 0.8, SKIN);
    near((left.x + right.x) / 2.0, 0.0, 0.084);
    let [gone, stayed] = meet([-2.0, 2.0], &[[5.0, -5.0], [-5.0, 0.0]]);
    assert_eq!(stayed, right);
    near(gone.x, left.x - 5.0, 1e-3);
}

#[test]
fn two_bodies_on_one_spot_part_sideways_the_same_way_every_time() {
    let [a, b] = meet([0.0; 2], &[[0.0; 2]]);
    near(a.distance(b), 0.8, SKIN);
    assert_eq!(meet([0.0; 2], &[[0.0; 2]]), [a, b]);
}

#[test]
fn a_ledge_guard_slides_along_the_edge() {
    let world = world_of([block([-5.0, -1.0, -5.0], [2.0, 0.0, 50.0])]);
    let mut body = stand(&world, Config::default().max_drop(0.5), Vec3::ZERO);
    let reports = run(&mut body, &world, Wish::walk([3.0, 0.0, 3.0]), 120);
    assert!(reports.iter().all(|report| report.ground.is_grounded()));
    close(reports[119].velocity, [0.0, 0.0, 3.0], 0.01);
}

#[test]
fn a_rising_one_way_platform_picks_up_a_body_only_from_below_its_feet() {
    let sheet = |y| profile(&[[-3.0, y], [3.0, y]]).one_way().moving();
    for (from, ends_at) in [(-0.5, 5.5), (0.6, 0.0)] {
        let mut ride = Ride::new(sheet(from), [floor()], [0.0; 3]);
        ride.run(60, Wish::default(), |time| Pose::at([0.0, 6.0 * time, 0.0]));
        near(ride.body.position().y, ends_at, SKIN);
    }
}

#[test]
fn a_sloped_one_way_platform_carries_is_climbed_and_lets_drop() {
    let ramp = profile(&[[-4.0, 1.0], [4.0, 5.0]]).one_way().moving();
    let mut ride = Ride::new(ramp, [floor()], [0.0, 3.1, 0.0]);
    let (start, drift) = (ride.body.position(), |time| Pose::at([0.0, time, time]));
    let reports = ride.run(60, Wish::walk([2.0, 0.0, 0.0]), drift);
    assert!(reports.iter().all(|report| report.ground.is_grounded()));
    close(ride.body.position() - start, [2.0, 2.0, 1.0], SKIN);
    ride.run(1, Wish::default().drop_through(), drift);
    ride.run(60, Wish::default(), drift);
    near(ride.body.position().y, 0.0, SKIN);
}

/// It reaches 2 along +x from its hinge.
fn door() -> Part {
    block([0.0, 0.05, -0.05], [2.0, 2.2, 0.05]).moving()
}

#[test]
fn a_hinged_door_pushes_a_body_the_same_on_a_lift_as_on_the_ground() {
    let pushed_to = |climb: f32| {
        let mut world = World::new();
        let [lift, door] = [deck(), door()].map(|part| world.add(part).unwrap());
        let mut body = person(&world, [1.2, 0.0, -1.0]);
        for tick in 1..=90 {
            let cabin = Pose::at([0.0, climb * DT * tick as f32, 0.0]);
            world.move_part(lift, cabin).unwrap();
            let swung = cabin.with_child(yawed([0.0; 3], tick as f32));
            world.move_part(door, swung).unwrap();
            let report = body.step(&world, Wish::default(), DT);
            assert!(report.ground.is_grounded() && report.crushed.is_none());
            let shape = Capsule::standing(body.position(), Vec3::Y, 1.8, 0.39);
            assert!(world.fits(shape, Filter::ALL));
        }
        body.position() - Vec3::Y * climb * 1.5
    };
    let on_the_ground = pushed_to(0.0);
    assert!(on_the_ground.x < -0.4, "{on_the_ground:?}");
    close(pushed_to(3.0), on_the_ground, SKIN);
}

#[test]
fn a_door_that_asks_first_stops_short_of_a_body_also_on_a_fast_lift() {
    for velocity in [Vec3::ZERO, Vec3::new(9.0, 20.0, -30.0)] {
        let mut world = World::new();
        let [lift, door] = [deck(), door()].map(|part| world.add(part).unwrap());
        let mut bodies = [[-3.0, 0.0, 3.0], [0.0, 0.0, -1.5]].map(|feet| person(&world, feet));
        let (mut angle, mut asked) = (0.0, None);
        for tick in 1..=100 {
            let cabin = Pose::at(velocity * DT * tick as f32);
            world.move_part(lift, cabin).unwrap();
            let at = |angle| cabin.with_child(yawed([0.0; 3], angle));
            asked = world.would_hit(door, at(angle + 1.0), &bodies).unwrap();
            angle += if asked.is_none() { 1.0 } else { 0.0 };
            world.move_part(door, at(angle)).unwrap();
            for body in &mut bodies {
                body.step(&world, Wish::default(), DT);
            }
            close(
                bodies[1].position() - cabin.position(),
                [0.0, 0.0, -1.5],
                SKIN,
            );
        }
        // The leaf is 0.45 from the body's axis when it is 17.5 degrees short of it.
        assert_eq!((asked, angle), (Some(1), 72.0));
    }
}

#[test]
fn a_door_would_hit_whoever_is_on_its_way_however_far_it_swings() {
    let mut world = world_of([floor()]);
    let door = world.add(door()).unwrap();
    let body = person(&world, [1.3, 0.0, -1.3]);
    let ask = |world: &World, degrees| world.would_hit(door, yawed([0.0; 3], degrees), [&body]);
    assert_eq!(ask(&world, 170.0), Ok(Some(0)));
    assert_eq!(ask(&world, -170.0), Ok(None));
    world.remove(door).unwrap();
    assert_eq!(ask(&world, 0.0).unwrap_err().kind(), ErrorKind::Stale);
}

#[test]
fn a_sliding_door_would_hit_the_corner_of_a_box() {
    let mut world = world_of([floor2()]);
    let door = world.add(rectangle([2.0, 1.75], [3.0, 4.0]).moving());
    let (door, body) = (door.unwrap(), boxy(&world, [0.0, 0.0]));
    let ask = |x: f32| world.would_hit(door, Pose::at([x, 0.0]), [&body]).unwrap();
    assert_eq!([-1.55, -1.65, -9.0].map(ask), [None, Some(0), Some(0)]);
}

#[test]
fn a_shifted_body_keeps_its_platform_and_its_speed() {
    let mut ride = Ride::new(deck(), [], [0.0; 3]);
    let pose = |time: f32| Pose::at([3.0 * time, 0.0, 0.0]);
    for _ in 0..60 {
        ride.body.shift([0.0, -0.005, 0.01]).unwrap();
        assert!(ride.run(1, Wish::default(), pose)[0].ground.is_grounded());
    }
    close(ride.body.position(), [3.0, 0.01, 0.6], 0.003);

    ride.run(1, Wish::default().jump(5.0), pose);
    let rise = ride.body.vertical_speed();
    ride.body.shift([0.1, 0.0, 0.0]).unwrap();
    assert_eq!(ride.body.vertical_speed(), rise);
    near(ride.run(1, Wish::default(), pose)[0].carried.x, 3.0, 0.01);
    assert!(ride.body.shift([f32::NAN, 0.0, 0.0]).is_err());
    assert!(ride.body.shift([9.0, 0.0, 0.0]).is_err());
}
