//! In junkyards, every route can be walked, and "no way" agrees with a plain search. `SUREFOOT_SEED` gives other yards.

use std::collections::BTreeMap;

use surefoot::route::Map;
use surefoot::steer::{Journey, Status, Traveller};
use surefoot::{Character, CharacterState, Config, Scout, Vec3, Wish, World};
use surefoot_scene::{RandomCrowd, Runner};

use crate::course::seed;

const DT: f32 = 1.0 / 30.0;
/// The plain search's steps: much finer than the map's, and along other lines.
const STEP: f32 = 0.2;

/// The yard, and bodies that stand in it.
fn yard(seed: u64) -> (World, Vec<Character>) {
    let (mut scenario, crowd) = (surefoot_testing::junkyard(seed), RandomCrowd::new(24, seed));
    crowd.add_to(&mut scenario).unwrap();
    crowd.pen_in(&mut scenario).unwrap();
    let runner = Runner::<Vec3>::new(scenario).unwrap();
    let (world, mut bodies) = (runner.world().clone(), runner.characters().to_vec());
    for body in &mut bodies {
        (0..60).for_each(|_| _ = body.step(&world, Wish::default(), DT));
    }
    (world, bodies)
}

/// A place in each small cell that the body can get to by short moves on the ground.
fn flood(world: &World, body: &Character) -> Vec<Vec3> {
    let cell = |state: &CharacterState| {
        state
            .position()
            .to_array()
            .map(|along| (along / STEP).floor() as i32)
    };
    let (mut scout, mut due) = (Scout::new(), vec![body.state()]);
    let mut found = BTreeMap::from([(cell(&due[0]), due[0].position())]);
    while let Some(from) = due.pop() {
        for [x, z] in [[0.96, 0.28], [-0.28, 0.96], [-0.96, -0.28], [0.28, -0.96]] {
            let next = scout.try_move(world, body, from, [x * STEP, 0.0, z * STEP]);
            if next.ground.is_grounded()
                && found.insert(cell(&next.end), next.end.position()).is_none()
            {
                due.push(next.end);
            }
        }
    }
    found.into_values().collect()
}

#[test]
fn every_route_is_walked_to_its_end() {
    let (mut trips, mut failures) = (0, Vec::new());
    for run in (seed() << 16..).take(3) {
        let (world, bodies) = yard(run);
        let mut map = Map::bake(&world, Config::default()).unwrap();
        for (index, body) in bodies.iter().enumerate() {
            let (mut body, goal) = (body.clone(), bodies[(index + 1) % bodies.len()].position());
            let Ok(route) = map.route(body.position(), goal) else {
                continue;
            };
            let (from, mut journey) = (body.position(), Journey::to(goal));
            for _ in 0..((2.0 + route.length() / 2.0) / DT) as u32 {
                let wish = Traveller::new(4.0).by_route(&mut journey, &mut map, &body, DT);
                body.step(&world, wish, DT);
            }
            trips += 1;
            if journey.status() != Status::Arrived || body.position().distance(goal) > body.radius()
            {
                failures.push(format!(
                    "run {run}: from {from:?} to {goal:?} ends at {:?}",
                    body.position()
                ));
            }
        }
    }
    assert!(
        trips > 30 && failures.is_empty(),
        "of {trips}:\n{}",
        failures.join("\n")
    );
}

#[test]
fn the_map_reaches_what_a_plain_search_does() {
    let (world, bodies) = yard(seed());
    let mut map = Map::bake(&world, Config::default()).unwrap();
    let start = bodies
        .iter()
        .min_by(|a, b| a.position().y.total_cmp(&b.position().y))
        .unwrap();
    let places = flood(&world, start);
    let missed = places
        .iter()
        .filter(|&&place| !map.can_reach(start.position(), place))
        .count();
    // The rest are perches on edges and crannies, which a body gets to only by just the right line.
    assert!(
        places.len() > 5000 && missed * 100 < places.len(),
        "{missed} of {}",
        places.len()
    );
    for body in &bodies {
        let is_found = places
            .iter()
            .any(|place| place.distance(body.position()) < 2.0 * STEP);
        assert!(
            is_found || !map.can_reach(start.position(), body.position()),
            "{:?}",
            body.position()
        );
    }
}
