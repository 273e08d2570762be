//! Triggers, ledges, and rays at bodies.

use surefoot::*;

use crate::dice::Dice;
use crate::near::near;
use crate::stage::*;

const IN: bool = true;
const OUT: bool = false;

struct Visit<V: Vector = Vec3> {
    world: World<V>,
    body: Character<V>,
    triggers: Triggers<V>,
}

impl Visit {
    /// The trigger gets the key 1.
    fn new(trigger: Part) -> Self {
        let world = world_of([floor(), trigger.trigger().key(1)]);
        Self {
            body: person(&world, Vec3::ZERO),
            world,
            triggers: Triggers::new(),
        }
    }
}

impl<V: Vector> Visit<V> {
    fn events(&mut self) -> Vec<bool> {
        let events = self.triggers.update(&self.world, [(7, &self.body)]);
        assert!(
            events
                .iter()
                .all(|event| (event.character, event.key) == (7, 1))
        );
        events.iter().map(|event| event.entered).collect()
    }

    fn go(&mut self, by: impl Into<V>) -> Vec<bool> {
        self.body
            .step(&self.world, Wish::default().displace(by), DT);
        self.events()
    }

    fn move_trigger(&mut self, pose: Pose<V>) -> Vec<bool> {
        let trigger = self.world.find(1).unwrap();
        self.world.move_part(trigger, pose).unwrap();
        self.go(V::default())
    }
}

#[test]
fn a_room_is_entered_at_its_wall_and_not_left_in_its_middle() {
    let mut visit = Visit::new(block([2.0, -1.0, -5.0], [8.0, 5.0, 5.0]));
    let steps = [1.55, 0.1, 3.0, 3.7, 0.1].map(|x| visit.go([x, 0.0, 0.0]));
    assert_eq!(steps, [vec![], vec![IN], vec![], vec![], vec![OUT]]);
}

#[test]
fn a_plate_that_lies_flat_on_the_floor_is_stepped_on() {
    let mut visit = Visit::new(profile(&[[1.0, 0.0], [2.0, 0.0]]));
    assert_eq!(visit.go([1.5, 0.0, 0.0]), [IN]);
    assert_eq!(visit.triggers.around(7).collect::<Vec<_>>(), [1]);
    assert_eq!(visit.triggers.around(6).count(), 0);
}

#[test]
fn a_thin_trigger_is_not_missed_at_any_speed_and_counts_once() {
    for length in [3.0, 40.0, 700.0] {
        let mut visit = Visit::new(profile(&[[2.0, 0.0], [2.0, 3.0]]));
        assert_eq!(visit.go([length, 0.0, 0.0]), [IN, OUT]);
        assert_eq!(visit.events(), []);
    }
}

#[test]
fn the_real_path_counts_and_not_the_straight_line() {
    let coin = |x, y| Part::new(Mesh::sphere(0.1, 8).unwrap()).at([x, y, 0.0]);
    for (coin, events) in [(coin(9.0, 6.0), vec![IN, OUT]), (coin(9.0, 1.0), vec![])] {
        let mut visit = Visit::new(coin);
        let hill = profile(&[[1.0, 0.0], [9.0, 5.0], [17.0, 0.0]]);
        visit.world.add(hill).unwrap();
        assert_eq!(visit.go([19.0, 0.0, 0.0]), events);
    }
}

#[test]
fn a_teleport_enters_and_leaves_but_passes_nothing() {
    let mut visit = Visit::new(block([2.0, -1.0, -5.0], [8.0, 5.0, 5.0]));
    for (x, events) in [(20.0, vec![]), (5.0, vec![IN]), (-9.0, vec![OUT])] {
        visit.body.teleport([x, 0.0, 0.0]).unwrap();
        assert_eq!(visit.events(), events);
        assert_eq!(visit.go(Vec3::ZERO), []);
    }
}

#[test]
fn a_trigger_that_flies_or_swings_through_a_standing_body_is_not_missed() {
    let mut visit = Visit::new(block([3.0, 1.0, -0.1], [3.1, 1.1, 0.1]).moving());
    assert_eq!(visit.events(), []);
    assert_eq!(visit.move_trigger(Pose::at([-90.0, 0.0, 0.0])), [IN, OUT]);
    assert_eq!(visit.go(Vec3::ZERO), []);

    let mut visit = Visit::new(block([0.0, 1.0, -0.1], [5.0, 1.1, 0.1]).moving());
    visit.body.teleport([0.0, 0.0, -4.5]).unwrap();
    assert_eq!(visit.events(), []);
    let swung = |degrees| Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Y, degrees));
    assert_eq!(visit.move_trigger(swung(170.0)), [IN, OUT]);
    assert_eq!(visit.move_trigger(swung(340.0)), []);
}

#[test]
fn a_trigger_that_rides_the_same_fast_platform_is_not_touched() {
    let mut visit = Visit::new(block([0.5, 0.0, -1.0], [0.6, 2.0, 1.0]).moving());
    let deck = block([-2.0, 0.0, -2.0], [2.0, 0.1, 2.0]).moving();
    let deck = visit.world.add(deck).unwrap();
    visit.body = person(&visit.world, [0.0, 0.1, 0.0]);
    visit.events();
    for tick in 1..10 {
        let pose = Pose::at([3.0 * tick as f32, 0.0, 0.0]);
        visit.world.move_part(deck, pose).unwrap();
        assert_eq!(visit.move_trigger(pose), []);
    }
    near(visit.body.position().x, 27.0, 1e-3);
}

#[test]
fn removing_the_trigger_or_the_character_is_leaving() {
    let mut visit = Visit::new(block([-1.0; 3], [1.0; 3]));
    assert_eq!(visit.events(), [IN]);
    let saved = visit.triggers.state().clone();
    let left = visit.triggers.update(&visit.world, []).to_vec();
    assert_eq!((left[0].entered, left[0].part), (OUT, visit.world.find(1)));
    visit.triggers.restore(&saved);
    visit.world.remove(left[0].part.unwrap()).unwrap();
    let left = visit.triggers.update(&visit.world, [(7, &visit.body)]);
    assert_eq!((left.len(), left[0].entered, left[0].part), (1, OUT, None));
}

#[test]
fn a_filter_picks_triggers() {
    let mut visit = Visit::new(block([-1.0; 3], [1.0; 3]).layers(2));
    let config = Config::default().filter(Filter::layers(1));
    visit.body.set_config(config).unwrap();
    assert_eq!(visit.events(), []);
}

#[test]
fn a_box_holds_a_small_coin_and_touches_one_with_its_corner() {
    let coin = rectangle([-0.01, 1.7], [0.01, 1.72]).trigger().key(1);
    let world = world_of([floor2(), coin]);
    let mut visit = Visit {
        body: boxy(&world, [-2.0, 0.0]),
        world,
        triggers: Triggers2::new(),
    };
    let steps = [1.55, 0.06, 0.39, 9.0, -30.0].map(|x| visit.go([x, 0.0]));
    assert_eq!(steps, [vec![], vec![IN], vec![], vec![OUT], vec![IN, OUT]]);
}

#[test]
fn one_long_step_meets_the_triggers_that_many_short_ones_do() {
    let mut dice = Dice::new(3);
    let coins = (0..300).map(|key| {
        let coin = Part::new(Mesh::cuboid([0.4, 0.1, 0.2]).unwrap());
        let pose = Pose::new(dice.point(4.0), dice.rotation());
        coin.pose(pose).trigger().key(key)
    });
    let (world, mut total) = (world_of(coins), 0);
    for _ in 0..6 {
        let [from, to] = [(); 2].map(|()| dice.point(4.0));
        let mut body = Character::new(Config::default(), from).unwrap();
        let entered = |triggers: &mut Triggers, body: &Character| -> Vec<_> {
            let events = triggers.update(&world, [(0, body)]).iter();
            events.filter(|e| e.entered).map(|e| e.key).collect()
        };
        body.step(&world, Wish::free(to - from), 1.0);
        let at_once = entered(&mut Triggers::new(), &body);
        let (mut triggers, mut sampled) = (Triggers::new(), Vec::new());
        for k in 0..=500 {
            body.teleport(from.lerp(to, k as f32 / 500.0)).unwrap();
            sampled.extend(entered(&mut triggers, &body));
        }
        sampled.sort_unstable();
        assert_eq!(at_once, sampled);
        total += sampled.len();
    }
    assert!(total > 20);
}

#[test]
fn finds_the_nearest_ledge_at_any_angle() {
    for degrees in [0.0, 10.0, 77.0, 200.0] {
        let turn = Quat::from_axis_angle(Vec3::Y, degrees);
        let top = block([-9.0, -1.0, -9.0], [1.3, 0.0, 9.0]).pose(Pose::new(Vec3::ZERO, turn));
        let world = world_of([top, floor().at([0.0, -2.0, 0.0])]);
        let body = person(&world, Vec3::ZERO);
        let ledge = body.ledge(&world, 2.0, 1.0).unwrap();
        near(ledge.distance, 1.3, 0.005);
        assert!(ledge.direction.angle_to(turn * Vec3::X) < 3.0);
        assert_eq!(body.ledge(&world, 1.2, 1.0), None);
        assert_eq!(body.ledge(&world, 2.0, 2.5), None);
    }
}

#[test]
fn stairs_slopes_gaps_and_drops_behind_walls_are_no_ledges() {
    let stairs = [
        [-9.0, 0.0],
        [0.5, 0.0],
        [0.5, -0.3],
        [0.9, -0.3],
        [0.9, -0.6],
        [9.0, -6.0],
    ];
    let planks = vec![
        line(&[[-9.0, 0.0], [0.5, 0.0]]),
        line(&[[0.8, 0.0], [9.0, 0.0]]),
    ];
    let fenced = [[-9.0, 0.0], [1.0, 0.0], [1.0, 1.0]];
    for parts in [vec![line(&stairs)], planks, vec![line(&fenced)]] {
        let world = world_of(parts);
        assert_eq!(boxy(&world, [0.0, 0.0]).ledge(&world, 4.0, 0.5), None);
    }
}

#[test]
fn a_cliff_is_a_ledge_and_a_body_that_overhangs_is_at_it() {
    let world = world_of([line(&[[-4.0, -5.0], [-1.0, 0.0], [9.0, 0.0]])]);
    for (x, distance) in [(0.5, 1.5), (-1.2, 0.0)] {
        let ledge = boxy(&world, [x, 0.0]).ledge(&world, 2.0, 1.0).unwrap();
        near(ledge.distance, distance, 0.005);
        close(ledge.direction, [-1.0, 0.0], 1e-5);
    }
}

#[test]
fn a_ray_hits_the_first_solid_body_where_it_is_after_the_step() {
    let (world, mut crowd) = (world_of([floor()]), Crowd::new());
    let mut people = [(0.0, true), (2.0, false), (4.0, true), (9.0, true)]
        .map(|(x, solid)| stand(&world, Config::default().solid(solid), [x, 0.0, 0.0]));
    crowd.step(&world, &mut people, &[Wish::walk(Vec3::X); 4], 1.0);
    let (bodies, eye) = (crowd.bodies(&people), [1.0, 1.0, 0.0]);
    assert_eq!(bodies.cast_ray(eye, Vec3::X, 9.0).unwrap().distance, 0.0);
    let others = bodies.ignoring(0);
    let hit = others.cast_ray(eye, Vec3::X, f32::INFINITY).unwrap();
    assert_eq!(hit.character, 2);
    near(hit.distance, 3.6, 1e-4);
    close(hit.point, [4.6, 1.0, 0.0], 1e-4);
    close(hit.normal, -Vec3::X, 1e-4);
    assert_eq!(others.cast_ray(eye, Vec3::X, 3.5), None);
    assert_eq!(others.cast_ray(eye, Vec3::splat(f32::NAN), 9.0), None);
}

#[test]
fn a_ray_hits_the_corner_of_a_box() {
    let boxes = [Character2::new(Config::platformer(1.0).solid(true), [5.0, 0.0]).unwrap()];
    let mut crowd = Crowd2::new();
    let bodies = crowd.bodies(&boxes);
    let hit = bodies.cast_ray([0.0, 1.79], Vec2::X, 9.0).unwrap();
    close(hit.point, [4.6, 1.79], 1e-4);
    close(hit.normal, -Vec2::X, 1e-3);
    assert_eq!(bodies.cast_ray([0.0, 1.81], Vec2::X, 9.0), None);
}

#[test]
fn the_grid_finds_what_asking_each_body_alone_finds() {
    let mut dice = Dice::new(9);
    let config = Config::default().solid(true);
    let people: Vec<Character> = (0..150)
        .map(|_| Character::new(config.radius(dice.between(0.1, 0.9)), dice.point(9.0)).unwrap())
        .collect();
    let (mut crowd, mut lone, mut found, mut hits) = (Crowd::new(), Crowd::new(), Vec::new(), 0);
    let bodies = crowd.bodies(&people);
    for round in 0..100 {
        let (start, radius) = (dice.point(14.0), (round % 3) as f32);
        let shape = Capsule::new(start, start + dice.point(radius), radius);
        let way = dice.point(9.0) - start;
        let (mut casts, mut touched) = (Vec::new(), Vec::new());
        for index in 0..people.len() {
            let one = lone.bodies(&people[index..=index]);
            casts.extend(
                one.cast_capsule(shape, way, 20.0)
                    .map(|hit| (hit.distance, index)),
            );
            one.overlapping(shape, &mut found);
            touched.extend(found.first().map(|_| index));
        }
        let first = casts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        let hit = bodies.cast_capsule(shape, way, 20.0);
        assert_eq!(hit.map(|hit| (hit.distance, hit.character)), first);
        bodies.overlapping(shape, &mut found);
        assert_eq!(found, touched);
        hits += found.len();
    }
    assert!(hits > 20);
}

#[test]
fn a_long_step_through_the_air_meets_a_trigger_on_its_arc() {
    let coin = Part::new(Mesh::sphere(0.2, 8).unwrap()).at([5.0, 3.4, 0.0]);
    let (world, mut triggers) = (world_of([coin.trigger()]), Triggers::new());
    let mut body = Character::new(Config::default(), Vec3::ZERO).unwrap();
    body.step(&world, Wish::launch([10.0, 10.0, 0.0]), 1.0);
    assert_eq!(triggers.update(&world, [(1, &body)]).len(), 2);
}
