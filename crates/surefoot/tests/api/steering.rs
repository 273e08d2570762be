//! Wall following, and walking to a point or along a path.

use surefoot::rail::{Ends, Rail};
use surefoot::steer::{Side, Status, Traveller, Trip, WallFollower, WallState};
use surefoot::{
    Axes, Axes2, Character, Config, Mesh, Part, Pose, Quat, Vec2, Vec3, Vector, Wish, World,
};

use crate::near::{near, near2, near3};

const AXES: Axes = Axes::Y_UP;
const DT: f32 = 1.0 / 60.0;
const FLOOR: [[f32; 3]; 2] = [[-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]];
const PILLAR: [[f32; 3]; 2] = [[2.0, 0.0, -2.0], [6.0, 3.0, 2.0]];

fn blocks(corners: &[[[f32; 3]; 2]], origin: Vec3) -> World {
    let mut world = World::new();
    for [min, max] in corners.iter().map(|pair| pair.map(Vec3::from)) {
        let block = Part::new(Mesh::cuboid(max - min).unwrap());
        world.add(block.at(origin + (min + max) / 2.0)).unwrap();
    }
    world
}

fn person(feet: impl Into<Vec3>) -> Character {
    Character::new(Config::default(), feet).unwrap()
}

/// Where a follower that sets off along +x is after each tick.
fn follow<V: Vector>(
    world: &World<V>,
    mut body: Character<V>,
    (follower, side): (WallFollower, Side),
    [seconds, rate]: [u16; 2],
) -> Vec<V> {
    let (mut state, dt) = (
        WallState::new(V::from_vec3(Vec3::X), side),
        1.0 / f32::from(rate),
    );
    let tick = |_| {
        let wish = follower.wish(&mut state, world, &mut body, dt);
        body.step(world, wish, dt);
        body.position()
    };
    (0..seconds * rate).map(tick).collect()
}

/// The path from the origin inside an outline, seen from above.
fn follow_inside(outline: &[[f32; 2]], follower: WallFollower, side: Side) -> Vec<Vec2> {
    let mut world = World::new();
    world
        .add(Part::new(Mesh::polygon(outline).unwrap()))
        .unwrap();
    let body = Character::new(Config::top_down(0.4), Vec2::ZERO).unwrap();
    follow(&world, body, (follower, side), [60, 30])
}

#[test]
fn the_way_along_a_wall_is_level_and_a_floor_is_no_wall() {
    let way = |normal: [f32; 3]| AXES.along_wall([0.6, 0.0, 0.8], normal, &mut Side::Nearer);
    near3(way([0.0, 0.0, -1.0]), Vec3::X);
    near3(way([0.0, 0.6, -0.8]), Vec3::X);
    for no_wall in [[0.0, 1.0, 0.0], [0.0, 1.0, -0.1], [0.0; 3], [f32::NAN; 3]] {
        near3(way(no_wall), [0.6, 0.0, 0.8]);
    }
}

#[test]
fn head_on_it_turns_as_told_in_any_axes() {
    near3(AXES.along_wall(Vec3::X, -Vec3::X, &mut Side::Left), Vec3::Z);
    near3(
        Axes::UNITY.along_wall(Vec3::X, -Vec3::X, &mut Side::Left),
        -Vec3::Z,
    );
    near2(
        Axes2::Y_UP.along_wall(Vec2::X, -Vec2::X, &mut Side::Left),
        -Vec2::Y,
    );
    near2(
        Axes2::SCREEN.along_wall(Vec2::X, -Vec2::X, &mut Side::Left),
        Vec2::Y,
    );
}

#[test]
fn a_wobbling_normal_does_not_swap_the_side() {
    let mut side = Side::Nearer;
    let ways = [0.5, -0.5, 0.5, -0.5]
        .map(|wobble| AXES.along_wall(Vec3::X, AXES.turn(-Vec3::X, wobble), &mut side));
    assert!(ways.iter().all(|way| way.dot(ways[0]) > 0.99), "{ways:?}");
}

#[test]
fn the_turn_is_the_same_at_any_rate_and_in_one_long_step() {
    for steps in [1_u8, 5, 15, 72] {
        let (mut heading, mut side) = (Vec3::X, Side::Left);
        for _ in 0..steps {
            let way = AXES.along_wall(heading, -Vec3::X, &mut side);
            heading = AXES.smooth_toward(heading, way, 5.0, 0.5 / f32::from(steps));
        }
        near(heading.angle_to(Vec3::Z), 7.388, 0.002);
        near(heading.angle_to(Vec3::X), 82.612, 0.002);
    }
}

#[test]
fn at_an_inner_corner_the_wall_stays_on_its_side() {
    near3(
        AXES.along_wall(Vec3::X, -Vec3::X, &mut Side::Right),
        -Vec3::Z,
    );
    let room = [[-5.0, -0.7], [5.0, -0.7], [5.0, 9.0], [-5.0, 9.0]];
    let path = follow_inside(&room, WallFollower::new(2.0), Side::Right);
    for pair in path[300..].windows(2) {
        let gap = 5.0 - pair[0].x.abs();
        assert!(gap > 0.55, "{pair:?} is too near the wall");
        let round = (pair[0] - Vec2::new(0.0, 4.0)).cross(pair[1] - pair[0]);
        assert!(round > 0.0, "{pair:?} goes the wrong way");
    }
}

#[test]
fn a_lap_of_a_pillar_is_its_outline_and_one_circle() {
    let slim = Config::default().radius(0.25).step_height(0.2);
    let body = Character::new(slim, Vec3::ZERO).unwrap();
    let follower = WallFollower::new(2.0).distance(0.25);
    let path = follow(
        &blocks(&[FLOOR, PILLAR], Vec3::ZERO),
        body,
        (follower, Side::Left),
        [25, 60],
    );
    let passes = |k: &usize| path[*k].z < 1.0 && path[k + 1].z >= 1.0 && path[*k].x < 4.0;
    let laps: Vec<_> = (0..path.len() - 1).filter(passes).collect();
    near((laps[1] - laps[0]) as f32 * 2.0 * DT, 19.14, 0.4);
    near(path[laps[1]].x, 1.5, 0.02);
}

#[test]
fn the_path_is_the_same_anywhere_and_at_any_rate() {
    let run = |origin: Vec3, rate| {
        let (world, follower) = (blocks(&[FLOOR, PILLAR], origin), WallFollower::new(3.0));
        let path = follow(&world, person(origin), (follower, Side::Right), [8, rate]);
        let each_second = path
            .chunks(rate.into())
            .map(|second| second[second.len() - 1] - origin);
        each_second.collect::<Vec<_>>()
    };
    let usual = run(Vec3::ZERO, 60);
    assert!(usual.iter().any(|at| at.x > 6.0), "{usual:?}");
    for (origin, rate, within) in [
        ([100.0, 0.0, -50.0], 60, 0.02),
        ([2000.0, 30.0, 2000.0], 60, 0.02),
        ([0.0; 3], 10, 0.2),
        ([0.0; 3], 30, 0.2),
        ([0.0; 3], 144, 0.2),
    ] {
        for (here, there) in usual.iter().zip(run(origin.into(), rate)) {
            assert!(
                here.distance(there) < within,
                "{origin:?} at {rate} Hz: {here:?}, {there:?}"
            );
        }
    }
}

#[test]
fn it_goes_to_the_end_of_a_narrow_passage_and_comes_out_again() {
    for (half, side) in [
        (0.5, Side::Left),
        (0.5, Side::Right),
        (0.65, Side::Left),
        (1.0, Side::Right),
    ] {
        let outline = [
            [-3.0, -4.0],
            [3.0, -4.0],
            [3.0, 2.0 - half],
            [9.0, 2.0 - half],
            [9.0, 2.0 + half],
            [3.0, 2.0 + half],
            [3.0, 6.0],
            [-3.0, 6.0],
        ];
        let path = follow_inside(&outline, WallFollower::new(2.0), side);
        let end = path.iter().position(|at| at.x > 8.0);
        let out = end.is_some_and(|end| path[end..].iter().any(|at| at.x < -2.0));
        assert!(
            out,
            "{half} {side:?}: at the end at {end:?}, last at {:?}",
            path.last()
        );
    }
}

#[test]
fn it_gets_out_of_a_sharp_wedge() {
    for side in [Side::Left, Side::Right] {
        let wedge = [[-4.0, -2.5], [12.0, 0.3], [-4.0, 2.5]];
        let path = follow_inside(&wedge, WallFollower::new(2.0), side);
        let last_half = &path[path.len() / 2..];
        assert!(last_half.iter().any(|at| at.x > 6.0), "{side:?}");
        assert!(last_half.iter().any(|at| at.x < -3.0), "{side:?}");
    }
}

#[test]
fn steps_and_ramps_are_ground() {
    let step = [[1.0, 0.0, -9.0], [20.0, 0.3, 9.0]];
    let mut world = blocks(&[FLOOR, step], Vec3::ZERO);
    let ramp = [[3.0, 0.3, -9.0], [3.0, 0.3, 9.0], [13.0, 7.3, 0.0]];
    world
        .add(Part::new(
            Mesh::from_triangles(&ramp, &[[0, 1, 2]]).unwrap(),
        ))
        .unwrap();
    let path = follow(
        &world,
        person(Vec3::ZERO),
        (WallFollower::new(2.0), Side::Left),
        [4, 60],
    );
    let end = path[path.len() - 1];
    assert!(end.x > 7.9 && end.y > 3.5 && end.z.abs() < 0.01, "{end:?}");
}

#[test]
fn with_a_ledge_guard_it_laps_a_roof_clear_of_the_edge() {
    for yaw in [0.0, 7.0, 40.0] {
        let (mut world, turn) = (World::new(), Quat::from_axis_angle(Vec3::Y, yaw));
        let roof = Part::new(Mesh::cuboid([8.0, 1.0, 8.0]).unwrap());
        world
            .add(roof.pose(Pose::new([0.0, -0.5, 0.0], turn)))
            .unwrap();
        let body = Character::new(Config::default().max_drop(0.5), Vec3::ZERO).unwrap();
        let path = follow(&world, body, (WallFollower::new(2.0), Side::Left), [20, 60]);
        let path: Vec<_> = path.iter().map(|&at| turn.inverse() * at).collect();
        assert!(
            path.iter().all(|at| at.x.abs().max(at.z.abs()) < 4.1),
            "{yaw}"
        );
        for corner in [
            [4.0, 0.0, 4.0],
            [-4.0, 0.0, 4.0],
            [-4.0, 0.0, -4.0],
            [4.0, 0.0, -4.0],
        ] {
            assert!(
                path.iter().any(|at| at.distance(corner.into()) < 1.0),
                "{yaw}: {corner:?}"
            );
        }
    }
}

#[test]
fn from_the_side_it_turns_back_at_walls() {
    let mut world = World::new();
    let tub = Mesh::polyline(&[[-3.0, 3.0], [-3.0, 0.0], [3.0, 0.0], [3.0, 3.0]]);
    world.add(Part::new(tub.unwrap())).unwrap();
    let body = Character::new(Config::default(), Vec2::ZERO).unwrap();
    let path = follow(
        &world,
        body,
        (WallFollower::new(2.0), Side::Nearer),
        [6, 60],
    );
    near(path.iter().map(|at| at.x).fold(0.0, f32::max), 2.3, 0.06);
    near(path.iter().map(|at| at.x).fold(0.0, f32::min), -2.3, 0.06);
}

#[test]
fn feeling_leaves_the_character_as_it_was_and_a_rollback_repeats() {
    let (world, follower) = (blocks(&[FLOOR, PILLAR], Vec3::ZERO), WallFollower::new(3.0));
    let run = |body: &mut Character, state: &mut WallState| {
        for _ in 0..100 {
            let before = body.state();
            let wish = follower.wish(state, &world, body, DT);
            assert_eq!((body.state(), body.bumps().len()), (before, 0));
            body.step(&world, wish, DT);
        }
        (body.state(), *state)
    };
    let (mut body, mut state) = (person(Vec3::ZERO), WallState::new(Vec3::X, Side::Nearer));
    let (saved, mut saved_state) = run(&mut body, &mut state);
    let mut other = person(Vec3::ZERO);
    other.restore(saved);
    assert_eq!(
        run(&mut body, &mut state),
        run(&mut other, &mut saved_state)
    );
}

/// Walks from the origin until the trip ends: how, where and after how many seconds.
fn travel(
    world: &World,
    rate: u16,
    mut wish: impl FnMut(&mut Trip, &Character, f32) -> Wish,
) -> (Status, Vec<Vec3>, f32) {
    let (mut body, mut trip, dt) = (person(Vec3::ZERO), Trip::default(), 1.0 / f32::from(rate));
    let mut path = Vec::new();
    while trip.status() == Status::Walking && path.len() < 30 * usize::from(rate) {
        let wish = wish(&mut trip, &body, dt);
        body.step(world, wish, dt);
        path.push(body.position());
    }
    let seconds = path.len() as f32 * dt;
    (trip.status(), path, seconds)
}

#[test]
fn it_slows_to_arrive_in_the_same_time_at_any_rate() {
    let (world, traveller) = (
        blocks(&[FLOOR], Vec3::ZERO),
        Traveller::new(4.0).tolerance(0.001),
    );
    for rate in [10, 60, 144] {
        let (status, path, seconds) = travel(&world, rate, |trip, body, dt| {
            traveller.to_point(trip, body, [8.0, 0.0, 0.0], dt)
        });
        assert_eq!(status, Status::Arrived);
        near(seconds, 2.2, 0.02 + 1.0 / f32::from(rate));
        near(path[2 * usize::from(rate) - 1].x, 7.8, 0.01);
        assert!(path.iter().all(|at| at.x < 8.0001));
    }
}

#[test]
fn a_wall_or_another_floor_is_blocked() {
    let (world, traveller) = (blocks(&[FLOOR, PILLAR], Vec3::ZERO), Traveller::new(4.0));
    for target in [[8.0, 0.0, 0.5], [-3.0, 5.0, 0.0], [f32::NAN; 3]] {
        let (status, _, seconds) = travel(&world, 60, |trip, body, dt| {
            traveller.to_point(trip, body, target, dt)
        });
        assert!(
            status == Status::Blocked && seconds < 3.0,
            "{target:?}: {status:?} at {seconds}"
        );
    }
}

#[test]
fn it_walks_on_when_the_way_opens() {
    let (mut body, mut trip) = (person(Vec3::ZERO), Trip::default());
    for (level, wanted) in [
        (&[FLOOR, PILLAR][..], Status::Blocked),
        (&[FLOOR], Status::Arrived),
    ] {
        let world = blocks(level, Vec3::ZERO);
        for _ in 0..240 {
            let wish = Traveller::new(4.0).to_point(&mut trip, &body, [8.0, 0.0, 0.0], DT);
            body.step(&world, wish, DT);
        }
        assert_eq!(trip.status(), wanted);
    }
}

#[test]
fn waypoints_on_a_wall_and_rails_lead_round_it() {
    let (world, traveller) = (blocks(&[FLOOR, PILLAR], Vec3::ZERO), Traveller::new(4.0));
    let points = [
        [0.0, 0.0, 0.0],
        [1.7, 0.0, 2.3],
        [1.7, 0.0, 2.3],
        [6.3, 0.0, 2.3],
        [8.0, 0.0, 0.0],
    ];
    let rail = Rail::polyline(points, Ends::Open).unwrap();
    for (status, path, seconds) in [
        travel(&world, 60, |trip, body, dt| {
            traveller.along_waypoints(trip, body, &points, Ends::Open, dt)
        }),
        travel(&world, 60, |trip, body, dt| {
            traveller.along_rail(trip, body, &rail, dt)
        }),
    ] {
        assert_eq!(status, Status::Arrived);
        assert!(path[path.len() - 1].distance([8.0, 0.0, 0.0].into()) < 0.06);
        near(seconds, rail.length() / 4.0 + 0.2, 0.3);
    }
}

#[test]
fn a_patrol_goes_round_for_ever_and_through_its_own_crossing() {
    let (world, traveller) = (blocks(&[FLOOR], Vec3::ZERO), Traveller::new(4.0));
    let eight = [
        [0.0, 0.0, 0.0],
        [6.0, 0.0, 6.0],
        [6.0, 0.0, 0.0],
        [0.0, 0.0, 6.0],
    ];
    let rail = Rail::smooth(eight, Ends::Closed).unwrap();
    for (status, path, _) in [
        travel(&world, 30, |trip, body, dt| {
            traveller.along_waypoints(trip, body, &eight, Ends::Closed, dt)
        }),
        travel(&world, 30, |trip, body, dt| {
            traveller.along_rail(trip, body, &rail, dt)
        }),
    ] {
        let at_corner = |at: &Vec3| {
            eight
                .iter()
                .position(|&corner| at.distance(corner.into()) < 0.6)
        };
        let mut visits: Vec<_> = path.iter().filter_map(at_corner).collect();
        visits.dedup();
        assert_eq!(
            (status, &visits[..9]),
            (Status::Walking, &[0, 1, 2, 3, 0, 1, 2, 3, 0][..])
        );
    }
}

#[test]
fn hostile_numbers_leave_everything_finite() {
    let numbers = [0.0, -1.0, 1e-40, 2.0, 1e30, f32::INFINITY, f32::NAN];
    let world = blocks(&[FLOOR, PILLAR], Vec3::ZERO);
    let rail = Rail::segment([0.0; 3], [1.0; 3]).unwrap();
    for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
        for (speed, other, dt) in [(a, b, DT), (a, 1.0, b), (2.0, a, b)] {
            let mut body = person([1.5, 0.0, 0.0]);
            let mut state = WallState::<Vec3>::new([other, 0.0, 1.0], Side::Nearer);
            assert!(state.facing.is_finite());
            let follower = WallFollower::new(speed).distance(other).turn_rate(other);
            let traveller = Traveller::new(speed)
                .braking_time(other)
                .tolerance(other)
                .patience(other);
            let mut trip = Trip::from_along(other);
            let wishes = [
                follower.wish(&mut state, &world, &mut body, dt),
                traveller.along_rail(&mut trip, &body, &rail, dt),
                traveller.to_point(&mut trip, &body, [other; 3], dt),
                traveller.along_waypoints(&mut trip, &body, &[[other; 3]; 3], Ends::Closed, dt),
            ];
            let text = format!("{wishes:?} {trip:?} {:?}", state.wall);
            assert!(
                !text.contains("NaN") && !text.contains("inf"),
                "{speed} {other} {dt}: {text}"
            );
        }
    }
}
