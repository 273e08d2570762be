//! Routes over ground that is finer than a map's lattice: crests, rocks and rims.

use surefoot::route::{Costs, Link, Map};
use surefoot::steer::{Journey, Status, Traveller};
use surefoot::*;

use crate::dice::Dice;
use crate::routes::{BEYOND, START, askew};
use crate::stage::*;

/// Where a journey ends, if it has arrived, and has never left the ground.
fn travel(world: &World, map: &mut Map, [from, to]: [Vec3; 2], rate: f32) -> Option<Vec3> {
    let (mut body, mut journey) = (person(world, from), Journey::to(to));
    let keeps_its_feet = (0..6 * rate as u32).all(|_| {
        let wish = Traveller::new(4.0).by_route(&mut journey, map, &body, 1.0 / rate);
        body.step(world, wish, 1.0 / rate).ground.is_grounded()
    });
    (keeps_its_feet && journey.status() == Status::Arrived).then(|| body.position())
}

#[test]
fn a_ridge_and_a_wall_with_no_thickness_are_walked_along() {
    for (turn, half_width) in (0..12).zip([0.0, 1.0, 2.0].into_iter().cycle()) {
        let pose = askew(turn);
        let corners = [[0.0, 0.0], [-3.0, half_width], [-3.0, -half_width]];
        let vertices = [2.0, 8.0].map(|x| corners.map(|[y, z]| [x, y, z]));
        let sides = [[0, 1, 4], [0, 4, 3], [0, 2, 5], [0, 5, 3]];
        let parts = [
            block([-2.0, -3.0, -2.0], [2.0, 0.0, 2.0]),
            Part::new(Mesh::from_triangles(vertices.as_flattened(), &sides).unwrap()),
            block([8.0, -3.0, -2.0], [12.0, 0.0, 2.0]),
        ];
        let world = world_of(parts.map(|part| part.pose(pose)));
        let mut map = Map::bake(&world, Config::default()).unwrap();
        let ends = [START, BEYOND].map(|end| pose.position() + pose.rotation() * end);
        for rate in RATES {
            let end = travel(&world, &mut map, ends, rate);
            close(
                end.unwrap_or_else(|| panic!("turn {turn} at {rate}")),
                ends[1],
                0.07,
            );
        }
    }
}

#[test]
fn the_edges_within_a_wall_are_no_ground() {
    let courses = [0.0, 0.7, 1.4, 1.4, 2.1, 2.8].map(|y| [5.0, y]);
    let map = Map::bake(&world_of([floor(), profile(&courses)]), Config::default()).unwrap();
    let mut on_top = 0;
    map.visit_cells(|outline| {
        assert!(
            outline.iter().all(|at| at.y < 0.1 || at.y > 2.7),
            "{outline:?}"
        );
        on_top += usize::from(outline[0].y > 2.7);
    });
    assert!(on_top > 0);
}

/// A wall with no thickness between two points of x and z, from below the floor.
fn sheet([[x0, z0], [x1, z1]]: [[f32; 2]; 2], top: f32) -> Part {
    let corners = [[x0, -3.0, z0], [x1, -3.0, z1], [x1, top, z1], [x0, top, z0]];
    Part::new(Mesh::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap())
}

#[test]
fn a_route_does_not_cut_the_bends_of_a_crest() {
    let bends = [
        [2.0, -0.73],
        [3.5, -1.04],
        [5.0, 1.28],
        [6.5, -0.47],
        [8.0, 0.65],
    ];
    let walls = bends.windows(2).map(|ends| sheet([ends[0], ends[1]], 0.0));
    let banks = [-2.0, 8.0].map(|x| block([x, -3.0, -2.0], [x + 4.0, 0.0, 2.0]));
    let world = world_of(walls.chain(banks));
    let mut map = Map::bake(&world, Config::default()).unwrap();
    for rate in RATES {
        close(
            travel(&world, &mut map, [START, BEYOND], rate).unwrap(),
            BEYOND,
            0.07,
        );
    }
}

#[test]
fn places_on_a_crest_are_at_its_height() {
    let stand = block([-2.0, 0.0, -1.0], [0.0, 1.0, 1.0]);
    let world = world_of([floor(), stand, sheet([[0.0, 0.1], [6.0, 0.1]], 1.0)]);
    let (mut map, start) = (
        Map::bake(&world, Config::default()).unwrap(),
        [-1.0, 1.0, 0.0],
    );
    let nearest = map.nearest_place(start, 20.0, |at| at.x > 4.0).unwrap();
    let toward = map.route_toward(start, [4.0, 4.0, 0.1], &Costs::default());
    let random = (0..50).map(|seed| map.random_place(start, 8.0, seed).unwrap());
    for place in random.chain([nearest, toward.unwrap().end()]) {
        assert!(place.y > 0.9, "{place:?}");
    }
}

#[test]
fn the_foot_of_a_low_fence_is_not_its_top() {
    for top in [0.4, 0.5, 0.7, 1.2] {
        let world = world_of([floor(), sheet([[2.0, -50.0], [2.0, 50.0]], top)]);
        let mut map = Map::bake(&world, Config::default()).unwrap();
        for x in [1.75, 1.98] {
            close(
                map.route(START, [x, 0.0, 0.3]).unwrap().end(),
                [1.59, 0.0, 0.3],
                0.1,
            );
        }
        assert!(!map.can_reach(START, BEYOND));
        map.add_link(Link::new([1.9, 0.0, 0.2], [2.1, 0.0, 0.2]))
            .unwrap();
        assert!(map.can_reach(START, BEYOND), "{top}");
    }
}

in_both_dimensions!(a_gap_that_only_a_long_stride_clears_is_no_way);

fn a_gap_that_only_a_long_stride_clears_is_no_way<V: Sideways>() {
    let (config, shallow) = match V::DIMENSIONS {
        2 => (Config::platformer(1.0), 0.6),
        _ => (Config::default(), 1.0),
    };
    for (depth, edge) in [shallow, 9.0]
        .into_iter()
        .cycle()
        .zip([2.0, 2.05, 2.1, 2.2, 2.3, 2.4])
    {
        for (gap, is_way) in [(0.5, true), (0.84, false), (0.9, false), (0.96, false)] {
            let world = world_of([
                V::block([-2.0, -9.0], [edge, 0.0]),
                V::block([edge, -10.0], [edge + gap, -depth]),
                V::block([edge + gap, -9.0], [8.0, 0.0]),
            ]);
            let mut map = Map::bake(&world, config).unwrap();
            for beyond in [0.0, 3.0] {
                let goal = V::xy(edge + gap + beyond, 0.0);
                assert_eq!(
                    map.can_reach(V::default(), goal),
                    is_way,
                    "{gap} at {edge}, to {goal:?}"
                );
            }
        }
    }
}

/// Small leaves round a trunk, which a body can climb from some sides.
fn bush(dice: &mut Dice) -> [Part; 2] {
    let middle = Vec3::new(dice.between(3.5, 4.5), 0.3, dice.between(-0.5, 0.5));
    let leaves = [(); 30].map(|()| {
        let stalk = middle + dice.point(0.3) + dice.point(0.3).slide(Vec3::Y);
        [(); 3].map(|()| stalk + dice.point(0.06))
    });
    let triangles: Vec<_> = (0..30)
        .map(|k| [0, 1, 2].map(|corner| 3 * k + corner))
        .collect();
    [
        Part::new(Mesh::from_triangles(leaves.as_flattened(), &triangles).unwrap()),
        block([-0.1, -0.3, -0.1], [0.1, 2.0, 0.1]).at(middle),
    ]
}

/// Places more than a step off the floor, which a body has passed as it ran about in the bush.
fn perches(world: &World, dice: &mut Dice) -> Vec<Vec3> {
    let (mut body, mut found) = (person(world, START), Vec::<Vec3>::new());
    for _ in 0..300 {
        let aim = Vec3::new(dice.between(2.5, 5.5), 0.0, dice.between(-1.5, 1.5));
        let way = (aim - body.position()).slide(Vec3::Y).normalize_or_zero();
        run(&mut body, world, Wish::walk(way * 4.0), 8);
        let at = body.position();
        if body.is_grounded() && at.y > 0.4 && found.iter().all(|other| other.distance(at) > 0.2) {
            found.push(at);
        }
    }
    found
}

#[test]
fn a_goal_in_a_bush_is_climbed_to() {
    let (mut dice, mut goals, mut routes, mut arrivals) = (Dice::new(1), 0, 0, 0);
    for _ in 0..60 {
        let ground = block([-2.0, -1.0, -4.0], [8.0, 0.0, 4.0]);
        let world = world_of(bush(&mut dice).into_iter().chain([ground]));
        let mut map = Map::bake(&world, Config::default()).unwrap();
        for (goal, rate) in perches(&world, &mut dice)
            .into_iter()
            .zip(RATES.into_iter().cycle())
        {
            let is_there = |end: Vec3| end.distance(goal) < 0.25;
            goals += 1;
            routes += u32::from(
                map.route(START, goal)
                    .is_ok_and(|route| is_there(route.end())),
            );
            arrivals +=
                u32::from(travel(&world, &mut map, [START, goal], rate).is_some_and(is_there));
        }
    }
    // The rest take a lucky line or a lucky stride.
    assert!(
        goals > 400 && 100 * routes > 96 * goals && 100 * arrivals > 92 * goals,
        "of {goals}, {routes} have a route and {arrivals} are reached"
    );
}
