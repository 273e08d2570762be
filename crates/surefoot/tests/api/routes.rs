//! Baking maps, and what they answer.

use std::collections::HashSet;

use surefoot::route::*;
use surefoot::*;

use crate::near::near;
use crate::stage::*;

/// A floor from -3 to 13 along x, and from -8 to 8 along z, moved by `shift`.
pub fn hall(shift: Vec3) -> Part {
    block([-3.0, -1.0, -8.0], [13.0, 0.0, 8.0]).at(shift)
}

/// A wall across the hall at x = 5, which is open from z to z.
pub fn partition(openings: &[[f32; 2]]) -> Vec<Part> {
    let edges = [&[-9.0], openings.as_flattened(), &[9.0]].concat();
    let pieces = edges
        .chunks(2)
        .map(|span| block([4.9, 0.0, span[0]], [5.1, 4.0, span[1]]));
    pieces.collect()
}

pub fn hall_with(parts: impl IntoIterator<Item = Part>) -> World {
    world_of(parts.into_iter().chain([hall(Vec3::ZERO)]))
}

pub const START: Vec3 = Vec3::ZERO;
pub const BEYOND: Vec3 = Vec3::new(10.0, 0.0, 0.0);
pub const FAR_DOOR: [f32; 2] = [6.0, 7.9];

/// One of many ways to lie on the lattice and across the tiles.
pub fn askew(turn: u8) -> Pose {
    let turn = f32::from(turn);
    Pose::new(
        [0.37 * turn, 0.0, -0.613 * turn],
        Quat::from_axis_angle(Vec3::Y, 31.7 * turn),
    )
}

fn length(world: &World, config: Config) -> Result<f32, NoWay> {
    let mut map = Map::bake(world, config).unwrap();
    map.route(START, BEYOND).map(|route| route.length())
}

fn places(route: &Route) -> Vec<Vec3> {
    route.points().iter().map(|point| point.0).collect()
}

#[test]
fn open_ground_is_crossed_in_one_leg_and_a_corner_with_a_margin() {
    let mut map = Map::bake(&world_of([floor()]), Config::default()).unwrap();
    for to in [
        [40.0, 0.0, 33.0],
        [-47.0, 0.0, 16.0],
        [16.0, 0.0, 16.0],
        [31.0, 0.0, -45.0],
    ] {
        assert_eq!(
            places(&map.route([-31.0, 0.0, -17.5], to).unwrap()).len(),
            2,
            "{to:?}"
        );
    }
    let world = hall_with(partition(&[[2.0, 7.0]]));
    let mut map = Map::bake(&world, Config::default()).unwrap();
    for margin in [0.0, 0.6] {
        let route = map
            .route_with(START, BEYOND, &Costs::default().margin(margin))
            .unwrap();
        let widest = places(&route)
            .iter()
            .map(|point| point.z)
            .fold(0.0, f32::max);
        near(widest, 2.55 + margin, 0.3);
    }
}

#[test]
fn each_body_has_the_doors_that_it_fits_at_any_angle() {
    let parts = || {
        partition(&[[-0.45, 0.45], FAR_DOOR])
            .into_iter()
            .chain([hall(Vec3::ZERO)])
    };
    for yaw in [0.0, 13.0, 45.0, 71.0, 160.0] {
        let pose = Pose::new([0.13, 0.0, 0.07], Quat::from_axis_angle(Vec3::Y, yaw));
        let world = world_of(parts().map(|part| part.pose(pose)));
        for (radius, is_straight) in [(0.3, true), (0.43, true), (0.45, false), (0.6, false)] {
            let mut map = Map::bake(&world, Config::default().radius(radius)).unwrap();
            let route = map
                .route(pose.position(), pose.position() + pose.rotation() * BEYOND)
                .unwrap();
            assert_eq!(
                route.length() < 10.5,
                is_straight,
                "radius {radius} at {yaw} degrees"
            );
        }
    }
}

#[test]
fn a_route_does_not_bend_on_open_ground_however_the_tiles_lie() {
    let parts = || {
        let crate_by_the_way = block([4.5, 0.0, -2.0], [5.5, 2.0, 1.0]);
        (partition(&[FAR_DOOR]).into_iter()).chain([hall(Vec3::ZERO), crate_by_the_way])
    };
    let jamb = Vec3::new(5.0, 0.0, FAR_DOOR[0]);
    for turn in 0..60 {
        let shift = [0.37 * turn as f32, 0.0, -0.61 * turn as f32];
        let pose = Pose::new(shift, Quat::from_axis_angle(Vec3::Y, 31.0 * turn as f32));
        let placed = |point: Vec3| pose.position() + pose.rotation() * point;
        let world = world_of(parts().map(|part| part.pose(pose)));
        let mut map = Map::bake(&world, Config::default()).unwrap();
        for z in [-7.0, -3.0, 0.0, 3.0] {
            let [from, to] = [-1.0, 11.0].map(|x| placed(Vec3::new(x, 0.0, z)));
            let points = places(&map.route(from, to).unwrap());
            for bend in &points[1..points.len() - 1] {
                let from_the_wall = (*bend - placed(jamb)).dot(pose.rotation() * Vec3::X);
                let is_at_the_rim = from_the_wall.abs() > 7.5;
                assert!(
                    is_at_the_rim || bend.distance(placed(jamb)) < 2.0,
                    "turn {turn}: {points:?}"
                );
            }
        }
    }
}

#[test]
fn hairpins_are_tight_however_the_lattice_lies() {
    let walls = [(2.0, -9.0, 6.0), (5.0, -6.0, 9.0), (8.0, -9.0, 6.0)];
    for turn in (0..200).step_by(2) {
        let pose = askew(turn);
        let walls = walls.map(|(x, from, to)| block([x - 0.1, 0.0, from], [x + 0.1, 4.0, to]));
        let world = world_of(
            walls
                .into_iter()
                .chain([hall(Vec3::ZERO)])
                .map(|part| part.pose(pose)),
        );
        let mut map = Map::bake(&world, Config::default()).unwrap();
        let route = map.route(pose.position(), pose.position() + pose.rotation() * BEYOND);
        // Arcs that keep just the margin make 42.9.
        near(route.unwrap().length(), 42.8, 0.8);
    }
}

#[test]
fn a_goal_just_over_the_brink_counts_as_at_it() {
    let mut map = Map::bake(&hall_with([]), Config::default()).unwrap();
    close(
        map.route(START, [13.35, 0.0, 1.0]).unwrap().end(),
        [13.25, -0.05, 1.0],
        0.1,
    );
    assert_eq!(map.route(START, [13.6, 0.0, 1.0]), Err(NoWay::GoalOffMap));
}

#[test]
fn exits_lead_to_just_the_cells_that_can_be_reached() {
    let table = block([8.0, 0.0, -1.0], [10.0, 0.9, 1.0]);
    let world = hall_with(partition(&[FAR_DOOR]).into_iter().chain([table]));
    for jump in [0.0, 6.0] {
        let mut map = Bake::new(Config::default())
            .leaps(4.0, jump, 1.0)
            .bake(&world)
            .unwrap();
        let (mut due, mut reached) = (Vec::from_iter(map.cell_at(START)), HashSet::new());
        while let Some(cell) = due.pop() {
            if reached.insert(cell) {
                due.extend(map.exits(cell).map(|exit| exit.to));
            }
        }
        let [floor, top] = [[11.0, 0.0, 4.0], [9.0, 0.9, 0.0]].map(|at| map.cell_at(at).unwrap());
        assert!(reached.contains(&floor) && reached.contains(&top) == (jump > 0.0));
        assert!(map.outline(top).count() > 2 && map.outline(top).all(|corner| corner.y > 0.7));
        let empty = Map::bake(&World::<Vec3>::new(), Config::default()).unwrap();
        assert_eq!(empty.outline(top).count() + empty.exits(top).count(), 0);
    }
}

#[test]
fn a_map_can_be_made_to_reach_from_another_place() {
    let far = Vec3::X * 200.0;
    let bake = Bake::new(Config::default()).reachable_from([START]);
    let mut map = bake.bake(&hall_with([hall(far)])).unwrap();
    assert_eq!(map.route(far, far + BEYOND), Err(NoWay::StartOffMap));
    map.reach_from(far).unwrap();
    near(map.route(far, far + BEYOND).unwrap().length(), 10.0, 0.01);
    assert!(map.reach_from([f32::NAN; 3]).is_err());
}

#[test]
fn a_goal_off_the_map_has_no_way_but_a_nearest_place() {
    let table = block([8.0, 0.0, -1.0], [10.0, 0.9, 1.0]);
    let wall = block([4.0, 0.0, 2.0], [4.4, 3.0, 6.0]);
    let mut map = Map::bake(&hall_with([table, wall]), Config::default()).unwrap();
    for (goal, why, within) in [
        ([9.0, 0.9, 0.0], NoWay::Unreachable, 2.0),
        ([4.1, 0.0, 4.0], NoWay::GoalOffMap, 0.8),
        ([2.0, 3.0, 0.0], NoWay::GoalOffMap, 3.1),
        ([2.0, -3.0, 0.0], NoWay::GoalOffMap, 3.1),
        ([90.0, 0.0, 0.0], NoWay::GoalOffMap, 77.5),
    ] {
        assert_eq!(map.route(START, goal), Err(why), "{goal:?}");
        assert!(!map.can_reach(START, goal));
        let end = map
            .route_toward(START, goal, &Costs::default())
            .unwrap()
            .end();
        assert!(
            end.y.abs() < 0.05 && end.distance(goal.into()) < within,
            "{goal:?}: {end:?}"
        );
    }
    // One that the body touches, or that is at its chest, counts.
    close(
        map.route(START, [3.9, 0.0, 4.0]).unwrap().end(),
        [3.59, 0.01, 4.0],
        0.1,
    );
    close(
        map.route(START, [2.0, 1.4, 0.0]).unwrap().end(),
        [2.0, 0.01, 0.0],
        0.02,
    );
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        assert_eq!(map.route(START, [bad, 0.0, 0.0]), Err(NoWay::GoalOffMap));
        assert_eq!(map.route([0.0, bad, 0.0], START), Err(NoWay::StartOffMap));
        assert_eq!(map.random_place([bad; 3], 5.0, 1), None);
        let nearest = map.route_toward(START, [bad, 0.0, 0.0], &Costs::default());
        assert!(nearest.is_err() || nearest.is_ok_and(|route| route.length().is_finite()));
    }
}

#[test]
fn a_route_is_the_same_in_a_vast_level_and_across_the_border_of_a_tile() {
    let route_at = |shift: Vec3, half: f32| {
        let stairs = [0_u8, 1, 2, 3]
            .map(f32::from)
            .map(|k| block([7.0 + 0.3 * k, 0.0, -8.0], [13.0, 0.2 + 0.2 * k, 8.0]));
        let parts = partition(&[[1.0, 1.9]])
            .into_iter()
            .chain(stairs)
            .map(|part| part.at(shift));
        let world =
            world_of(parts.chain([block([-half, -1.0, -half], [half, 0.0, half]).at(shift)]));
        let bake = Bake::new(Config::default())
            .within(shift - Vec3::splat(3.0), shift + Vec3::splat(12.0));
        let route = bake
            .bake(&world)
            .unwrap()
            .route(shift, shift + Vec3::new(10.0, 0.8, 0.0))
            .unwrap();
        (route.length(), places(&route))
    };
    let (length, small) = route_at(Vec3::ZERO, 14.0);
    let (_, vast) = route_at(Vec3::ZERO, 1000.0);
    assert_eq!(small.len(), vast.len());
    small
        .into_iter()
        .zip(vast)
        .for_each(|(a, b)| close(a, b, 0.05));
    // Tiles meet at 16: in the door, and on the stairs.
    for shift in [
        [11.0, 0.0, 14.55],
        [8.6, 0.0, 15.0],
        [1995.0, 3.0, -1001.45],
    ] {
        near(route_at(shift.into(), 14.0).0, length, 0.25);
    }
}

#[test]
fn dear_ground_is_gone_round_if_that_is_cheaper_and_barred_ground_always() {
    const MUD: u32 = 4;
    for (half_width, factor, goes_round) in [
        (5.0, 10.0, true),
        (19.0, 10.0, false),
        (5.0, 1.0, false),
        (19.0, f32::INFINITY, true),
    ] {
        let mud = block_mesh([4.0, -0.5, -half_width], [6.0, 0.0, half_width]).with_tag(MUD);
        let world = world_of([
            block([-3.0, -1.0, -25.0], [13.0, 0.0, 25.0]),
            Part::new(mud),
        ]);
        let costs = if factor.is_finite() {
            Costs::default().tag(MUD, factor)
        } else {
            Costs::default().barring(MUD)
        };
        let mut map = Map::bake(&world, Config::default()).unwrap();
        let points = places(&map.route_with(START, BEYOND, &costs).unwrap());
        let on_legs = points
            .windows(2)
            .flat_map(|leg| (0..200_u8).map(|k| leg[0].lerp(leg[1], f32::from(k) / 200.0)));
        let in_mud = on_legs
            .filter(|at| (4.2..5.8).contains(&at.x) && at.z.abs() < half_width - 0.2)
            .count();
        assert_eq!(
            in_mud == 0,
            goes_round,
            "{half_width} wide at {factor}: {points:?}"
        );
        // A body may leave barred ground, but never enters it.
        assert!(map.route_with([5.0, 0.0, 0.0], BEYOND, &costs).is_ok());
        assert_eq!(
            map.route_with(START, [5.0, 0.0, 0.0], &costs).is_ok(),
            factor.is_finite()
        );
    }
}

#[test]
fn a_noise_goes_round_a_wall_and_not_through_it() {
    let world = world_of([floor(), block([1.4, 0.0, -20.0], [1.6, 4.0, 20.0])]);
    let mut map = Map::bake(&world, Config::default()).unwrap();
    let (noise, ear) = ([3.0, 0.5, 0.0], [0.0, 1.6, 0.0]);
    assert!(!map.is_heard(noise, ear, 15.0) && map.is_heard(noise, ear, 45.0));
    assert!(
        map.is_heard([-14.0, 0.0, 0.0], ear, 15.0) && !map.is_heard([-16.0, 0.0, 0.0], ear, 15.0)
    );
}

#[test]
fn a_hiding_place_is_out_of_sight_and_near() {
    let world = hall_with([block([4.0, 0.0, 2.0], [5.0, 3.0, 4.0])]);
    let mut map = Map::bake(&world, Config::default()).unwrap();
    let (sight, eye) = (
        Sight::new(Fov::round(360.0).unwrap(), 50.0).unwrap(),
        Eye::new([-2.0, 1.6, 3.0], Vec3::X),
    );
    let place = map
        .hiding_place([6.0, 0.0, -3.0], 20.0, &world, &sight, eye)
        .unwrap();
    assert!(!sight.look(&world, eye, &[place + Vec3::Y]).is_visible());
    assert!(
        place.x > 5.0 && place.distance([6.0, 0.0, -3.0].into()) < 6.2,
        "{place:?}"
    );
    assert_eq!(
        map.hiding_place([6.0, 0.0, -3.0], 3.0, &world, &sight, eye),
        None
    );
}

#[test]
fn random_places_can_be_reached_and_follow_from_their_seeds() {
    let mut map = Map::bake(&hall_with(partition(&[])), Config::default()).unwrap();
    let all: Vec<_> = (0..200)
        .map(|seed| map.random_place(START, 100.0, seed).unwrap())
        .collect();
    assert!(
        all.iter()
            .all(|&place| place.x < 4.6 && map.can_reach(START, place))
    );
    let on_the_left = all.iter().filter(|place| place.z < 0.0).count();
    assert!((70..130).contains(&on_the_left), "{on_the_left}");
    assert_eq!(map.random_place(START, 100.0, 7), Some(all[7]));
    assert!((0..50).all(|seed| map.random_place(START, 2.0, seed).unwrap().length() < 2.1));
}

#[test]
fn a_field_serves_every_start_with_one_search_and_notices_changes() {
    let mut world = hall_with(partition(&[[-1.0, 1.0], FAR_DOOR]));
    let mut map = Map::bake(&world, Config::default()).unwrap();
    let starts = [-7.0, -3.0, 0.0, 4.0, 7.0].map(|z| Vec3::new(-1.0, 0.0, z));
    let lengths = starts.map(|start| map.route(start, BEYOND).unwrap().length());
    let (before, mut field) = (
        map.searches(),
        map.field(BEYOND, &Costs::default()).unwrap(),
    );
    for (start, length) in starts.into_iter().zip(lengths) {
        near(
            map.route_in(&mut field, start).unwrap().length() / length,
            1.0,
            0.15,
        );
    }
    assert_eq!(map.searches(), before + 1);
    world.add(block([4.9, 0.0, -1.0], [5.1, 4.0, 1.0])).unwrap();
    map.set_budget(Budget::UNLIMITED);
    map.update(&world).unwrap();
    assert!(map.route_in(&mut field, START).unwrap().length() > 15.0);
}

#[test]
fn a_small_budget_spreads_a_tile_over_ticks_and_gives_the_same_map() {
    let mut world = world_of([block([1.0, -1.0, 1.0], [15.0, 0.0, 15.0])]);
    let mut map = Map::bake(&world, Config::default()).unwrap();
    map.set_budget(Budget {
        steps: 1,
        ..Budget::default()
    });
    world.add(block([7.0, 0.0, 4.0], [8.0, 3.0, 12.0])).unwrap();
    let (before, mut updates) = (map.hash(), 1);
    map.update(&world).unwrap();
    while !map.is_up_to_date() {
        // A search between two stages uses the same body as the bake.
        assert!(map.hash() == before && map.route([2.0, 0.0, 8.0], [14.9, 0.0, 8.0]).is_ok());
        map.update(&world).unwrap();
        updates += 1;
    }
    assert!(updates >= 3, "{updates}");
    assert_eq!(
        map.hash(),
        Map::bake(&world, Config::default()).unwrap().hash()
    );
}

#[test]
fn after_any_changes_a_map_is_what_a_new_bake_gives() {
    let (mut dice, mut world, mut crates) = (
        crate::dice::Dice::new(3),
        world_of([block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])]),
        Vec::new(),
    );
    let bake = Bake::new(Config::default()).leaps(4.0, 6.0, 2.0);
    let mut map = bake.bake(&world).unwrap();
    for round in 0..12 {
        let pose = Pose::new(
            dice.point(1.0) * Vec3::new(22.0, 0.3, 22.0),
            Quat::from_axis_angle(Vec3::Y, dice.between(0.0, 90.0)),
        );
        match round % 4 {
            2 => world
                .move_part(crates[dice.below(crates.len())], pose)
                .unwrap(),
            3 => world.remove(crates.swap_remove(0)).unwrap(),
            _ => crates.push(
                world
                    .add(Part::new(Mesh::cuboid([5.0, 1.4, 2.0]).unwrap()).pose(pose))
                    .unwrap(),
            ),
        }
        // Changes also come while tiles are still due.
        (0..if round % 3 == 0 { 1 } else { 40 }).for_each(|_| map.update(&world).unwrap());
        if round % 3 != 0 {
            let fresh = bake.bake(&world).unwrap();
            let outlines = |map: &Map| {
                let mut all = Vec::new();
                map.visit_cells(|outline| all.push(outline.to_vec()));
                map.visit_hops(|from, to, _| all.push(vec![from, to]));
                all
            };
            assert!(
                map.is_up_to_date() && outlines(&map) == outlines(&fresh),
                "round {round}"
            );
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_change_no_bit() {
    let world = world_of(partition(&[FAR_DOOR]).into_iter().chain([floor()]));
    let bake = Bake::new(Config::default());
    assert!(
        bake.bake(&world).unwrap().to_bytes() == bake.parallel().bake(&world).unwrap().to_bytes()
    );
}

#[test]
fn only_what_can_be_reached_is_baked_until_a_door_opens() {
    let walls = [
        [-3.0, -3.0, 3.0, -2.8],
        [-3.0, 2.8, 3.0, 3.0],
        [-3.0, -3.0, -2.8, 3.0],
    ];
    let walls = walls.map(|[x0, z0, x1, z1]| block([x0, 0.0, z0], [x1, 3.0, z1]));
    let mut world = world_of(walls.into_iter().chain([floor()]));
    let door = world.add(block([2.8, 0.0, -3.0], [3.0, 3.0, 3.0])).unwrap();
    let mut map = Bake::new(Config::default())
        .reachable_from([START])
        .bake(&world)
        .unwrap();
    let whole = Map::bake(&world, Config::default()).unwrap();
    assert!(map.memory_used() * 3 < whole.memory_used());
    assert_eq!(map.route(START, [45.0, 0.0, 0.0]), Err(NoWay::GoalOffMap));
    world.remove(door).unwrap();
    (0..60).for_each(|_| map.update(&world).unwrap());
    near(
        map.route(START, [45.0, 0.0, 0.0]).unwrap().length(),
        45.0,
        0.01,
    );
}

#[test]
fn a_saved_map_loads_only_for_its_level_and_its_body() {
    let mut world = hall_with(partition(&[[-1.0, 1.0], FAR_DOOR]));
    let door = world
        .add(block([4.9, 0.0, -1.0], [5.1, 3.0, 1.0]).moving())
        .unwrap();
    let bake = Bake::new(Config::default()).leaps(4.0, 6.0, 1.0);
    let mut map = bake.bake(&world).unwrap();
    let bytes = map.to_bytes();
    let mut loaded = bake.load(&world, &bytes).unwrap();
    assert_eq!(
        (loaded.hash(), loaded.route(START, BEYOND)),
        (map.hash(), map.route(START, BEYOND))
    );

    world.move_part(door, Pose::at([0.0, 0.0, -2.2])).unwrap();
    assert!(
        bake.load(&world, &bytes)
            .unwrap()
            .route(START, BEYOND)
            .unwrap()
            .length()
            < 10.1
    );
    let refusal =
        |bake: &Bake, world: &World, bytes: &[u8]| bake.load(world, bytes).unwrap_err().to_string();
    assert!(refusal(&Bake::new(Config::default()), &world, &bytes).contains("another body"));
    assert!(refusal(&bake, &hall_with([]), &bytes).contains("another level"));
    assert!(refusal(&bake, &world, &bytes[..bytes.len() - 1]).contains("damaged"));
    assert!(refusal(&bake, &world, &world.poses().to_bytes()).contains("it is a 3D Poses"));
}

#[test]
fn a_level_too_large_and_bad_settings_are_refused() {
    let world = world_of([block([-5e4, -1.0, -5e4], [5e4, 0.0, 5e4])]);
    let refusal = Map::bake(&world, Config::default()).unwrap_err();
    assert!(refusal.kind() == ErrorKind::TooLarge && refusal.to_string().contains("Bake::within"));
    let bake = || Bake::new(Config::default());
    for bad in [
        bake().up(Vec3::ZERO),
        bake().leaps(f32::NAN, 1.0, 1.0),
        bake().within([f32::NAN; 3], Vec3::X),
        bake().reachable_from([[f32::INFINITY; 3]]),
    ] {
        assert_eq!(
            bad.bake(&hall_with([])).unwrap_err().kind(),
            ErrorKind::Invalid
        );
    }
    // Far-flung islands are not too large, and nothing at all is no fault.
    assert!(length(&hall_with([hall(Vec3::X * 9e4)]), Config::default()).is_ok());
    assert_eq!(
        length(&World::new(), Config::default()),
        Err(NoWay::StartOffMap)
    );
}

#[test]
fn a_map_and_a_route_can_be_drawn() {
    let mut map = Map::bake(&hall_with(partition(&[FAR_DOOR])), Config::default()).unwrap();
    let (route, mut drawing) = (map.route(START, BEYOND).unwrap(), draw::Drawing::new());
    drawing.map(&map).route(&route);
    let count = |color| {
        drawing
            .lines()
            .iter()
            .filter(|line| line.color == color)
            .count()
    };
    assert!(count(draw::Color::MAP) > 8 && count(draw::Color::ROUTE) == route.points().len() - 1);
}
