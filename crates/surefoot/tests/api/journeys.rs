//! Travellers who follow routes.

use surefoot::rail::Ends;
use surefoot::route::*;
use surefoot::steer::{Journey, Status, Traveller, Trip};
use surefoot::*;

use crate::routes::{BEYOND, FAR_DOOR, START, askew, hall_with, partition};
use crate::stage::*;

in_both_dimensions!(
    a_body_jumps_a_gap_and_climbs_shelves_at_any_tick_rate,
    a_motor_takes_a_run_up,
    a_new_goal_waits_until_a_jump_is_over,
    a_lift_is_waited_for_and_ridden,
    a_ladder_is_the_games_to_climb,
);

#[derive(Clone)]
struct Game<V: Vector = Vec3> {
    world: World<V>,
    map: Map<V>,
    body: Character<V>,
    journey: Journey<V>,
    dt: f32,
    walked: f32,
}

impl<V: Vector> Game<V> {
    fn new(world: World<V>, bake: &Bake<V>, config: Config, [from, to]: [V; 2]) -> Self {
        let (map, body) = (
            bake.bake(&world).unwrap(),
            Character::new(config, from).unwrap(),
        );
        Self {
            world,
            map,
            body,
            journey: Journey::to(to),
            dt: DT,
            walked: 0.0,
        }
    }

    fn tick(&mut self) -> Report<V> {
        self.map.update(&self.world).unwrap();
        let wish =
            Traveller::new(4.0).by_route(&mut self.journey, &mut self.map, &self.body, self.dt);
        let report = self.body.step(&self.world, wish, self.dt);
        self.walked += report.velocity.to_vec3().length() * self.dt;
        report
    }

    fn play(&mut self, seconds: f32) {
        (0..(seconds / self.dt) as u32).for_each(|_| _ = self.tick());
    }

    #[track_caller]
    fn arrives(&mut self, seconds: f32, at: V) {
        self.play(seconds);
        close(self.body.position(), at, 0.07);
        assert_eq!(self.journey.status(), Status::Arrived);
    }
}

fn on_foot(world: World, to: Vec3) -> Game {
    Game::new(
        world,
        &Bake::new(Config::default()),
        Config::default(),
        [START, to],
    )
}

#[test]
fn the_longest_and_the_highest_jump_are_found_at_any_angle() {
    // At these speeds the body's limits are a gap of 3.59 and a ledge of 1.02.
    let bake = Bake::new(Config::default()).leaps(5.0, 6.0, 1.5);
    for (turn, rate) in (0..).zip([20.0, 30.0, 50.0, 60.0, 144.0]) {
        let pose = askew(turn);
        for (gap, rise, is_way) in [
            (3.45, 0.0, true),
            (3.65, 0.0, false),
            (0.0, 1.0, true),
            (0.0, 1.05, false),
        ] {
            let banks = [
                block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]),
                block([2.0 + gap, -1.0, -2.0], [9.0, rise, 2.0]),
            ];
            let world = world_of(banks.map(|bank| bank.pose(pose)));
            let goal = pose.position() + pose.rotation() * Vec3::new(8.0, rise, 0.0);
            let mut game = Game::new(world, &bake, Config::default(), [pose.position(), goal]);
            assert_eq!(
                game.map.can_reach(pose.position(), goal),
                is_way,
                "{gap}, {rise}, turn {turn}"
            );
            if is_way {
                game.dt = 1.0 / rate;
                game.arrives(6.0, goal);
            }
        }
    }
}

#[test]
fn a_slab_overhead_is_jumped_on_to_from_further_off() {
    let world = hall_with([block([4.0, 2.4, -3.0], [9.0, 2.6, 3.0])]);
    let (bake, goal) = (
        Bake::new(Config::default()).leaps(5.0, 10.5, 3.0),
        Vec3::new(7.0, 2.6, 0.0),
    );
    Game::new(world, &bake, Config::default(), [START, goal]).arrives(6.0, goal);
}

fn gap<V: Sideways>(width: f32) -> World<V> {
    world_of([
        V::block([-5.0, -1.0], [4.0, 0.0]),
        V::block([4.0 + width, -1.0], [14.0, 0.0]),
    ])
}

fn a_body_jumps_a_gap_and_climbs_shelves_at_any_tick_rate<V: Sideways>() {
    let mut world = gap::<V>(1.8);
    for y in [0.7, 1.4, 2.1] {
        world
            .add(V::block([9.0, y - 0.05], [12.0, y]).one_way())
            .unwrap();
    }
    let (bake, top) = (
        Bake::new(Config::default()).leaps(4.0, 6.0, 1.0),
        V::xy(10.0, 2.1),
    );
    let game = Game::new(world, &bake, Config::default(), [V::default(), top]);
    for rate in [10.0, 30.0, 144.0] {
        let mut game = Game {
            dt: 1.0 / rate,
            ..game.clone()
        };
        game.arrives(9.0, top);
        game.journey.set_goal(V::default());
        game.arrives(9.0, V::default());
    }
}

fn a_motor_takes_a_run_up<V: Sideways>() {
    // From a standstill it would fall short.
    let (world, config, goal) = (gap::<V>(3.8), MotorConfig::default(), V::xy(12.0, 0.0));
    let mut map = Bake::new(Config::default())
        .motor(&config, 0.0)
        .bake(&world)
        .unwrap();
    for rate in RATES {
        let (mut body, mut motor) = (
            stand(&world, Config::default(), V::default()),
            Motor::new(config.clone()).unwrap(),
        );
        let mut journey = Journey::to(goal);
        for _ in 0..6 * rate as u32 {
            let input =
                Traveller::new(6.0).input_by_route(&mut journey, &mut map, &body, 1.0 / rate);
            motor.step(&mut body, &world, input, 1.0 / rate);
        }
        close(body.position(), goal, 0.1);
        assert_eq!(journey.status(), Status::Arrived);
    }
}

fn a_new_goal_waits_until_a_jump_is_over<V: Sideways>() {
    let bake = Bake::new(Config::default()).leaps(4.0, 6.0, 0.0);
    let mut game = Game::new(
        gap::<V>(1.8),
        &bake,
        Config::default(),
        [V::default(), V::xy(10.0, 0.0)],
    );
    assert!((0..200).any(|_| !game.tick().ground.is_grounded() && feet(&game.body).x > 4.5));
    game.journey.set_goal(V::xy(-2.0, 0.0));
    assert!((0..100).any(|_| game.tick().ground.is_grounded()));
    assert!(feet(&game.body).x > 5.5);
    game.arrives(5.0, V::xy(-2.0, 0.0));
}

fn a_lift_is_waited_for_and_ridden<V: Sideways>() {
    let mut world = world_of([
        V::block([-5.0, -1.0], [4.0, 0.0]),
        V::block([6.5, 4.0], [12.0, 5.0]),
    ]);
    let lift = world
        .add(V::block([4.05, -0.2], [6.45, 0.0]).moving())
        .unwrap();
    let goal = V::xy(10.0, 5.0);
    let mut game = Game::new(
        world,
        &Bake::new(Config::default()),
        Config::default(),
        [V::default(), goal],
    );
    game.tick();
    assert_eq!(game.journey.status(), Status::NoWay);
    let stops = [0.0, 5.0].map(|y| Pose::at(V::xy(0.0, y)));
    assert!(
        game.map
            .add_lift(&game.world, lift, &[stops[0], Pose::at(V::xy(0.0, 2.5))])
            .is_err()
    );
    game.map.add_lift(&game.world, lift, &stops).unwrap();
    game.world.teleport_part(lift, stops[1]).unwrap();
    // It starts at the top, and waits for two seconds at each end.
    for tick in 0..1200_u16 {
        let time = f32::from(tick) * DT % 8.0;
        let share =
            1.0 - ((time - 2.0) / 2.0).clamp(0.0, 1.0) + ((time - 6.0) / 2.0).clamp(0.0, 1.0);
        game.world
            .move_part(lift, Pose::at(V::xy(0.0, 5.0 * share)))
            .unwrap();
        let report = game.tick();
        assert!(
            report.ground.is_grounded() && report.crushed.is_none(),
            "tick {tick}"
        );
    }
    game.arrives(0.0, goal);
}

fn a_ladder_is_the_games_to_climb<V: Sideways>() {
    let (goal, top) = (V::xy(9.0, 3.0), V::xy(4.5, 3.0));
    let world = world_of([
        V::block([-5.0, -1.0], [12.0, 0.0]),
        V::block([4.0, 0.0], [12.0, 3.0]),
    ]);
    let mut game = Game::new(
        world,
        &Bake::new(Config::default()),
        Config::default(),
        [V::default(), goal],
    );
    let ladder = game.map.add_link(Link::new(V::xy(3.5, 0.0), top)).unwrap();
    game.map.switch_link(ladder, false).unwrap();
    game.play(0.5);
    assert_eq!(
        (game.journey.no_way(), game.walked < 0.02),
        (Some(NoWay::Unreachable), true)
    );
    game.map.switch_link(ladder, true).unwrap();
    game.play(3.0);
    assert_eq!(game.journey.link(), Some(ladder));
    close(game.body.position(), V::xy(3.5, 0.0), 0.05);
    // Neither a new goal nor a change to the map takes it off the ladder.
    game.journey.set_goal(V::xy(11.0, 3.0));
    game.map.remove_link(ladder).unwrap();
    game.play(0.5);
    assert_eq!(game.journey.link(), Some(ladder));
    game.body.teleport(top).unwrap();
    game.journey.finish_link();
    game.arrives(3.0, V::xy(11.0, 3.0));
    assert_eq!(
        game.map.remove_link(ladder).unwrap_err().kind(),
        ErrorKind::Stale
    );
}

#[test]
fn a_teleport_is_taken_where_it_is_shorter_even_away_from_the_goal() {
    let mut map = Map::bake(&world_of([floor()]), Config::default()).unwrap();
    let pad = map
        .add_link(
            Link::new([-20.0, 0.0, 0.0], [44.0, 0.0, 0.0])
                .length(0.0)
                .one_way(),
        )
        .unwrap();
    let takes_it = |map: &mut Map, from: f32, to: f32| {
        let route = map.route([from, 0.0, 0.0], [to, 0.0, 0.0]).unwrap();
        route
            .points()
            .iter()
            .any(|point| point.1 == Gait::Link(pad))
    };
    assert_eq!(
        [(0.0, 45.0), (0.0, 20.0), (45.0, -20.0)].map(|(from, to)| takes_it(&mut map, from, to)),
        [true, false, false]
    );
}

#[test]
fn a_long_step_does_not_overshoot_close_waypoints() {
    let (world, points) = (
        world_of([floor()]),
        [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5].map(|x| [x, 0.0, 0.0]),
    );
    let (mut body, mut trip) = (person(&world, Vec3::ZERO), Trip::default());
    let mut game = Game {
        dt: 0.1,
        ..on_foot(hall_with(partition(&[FAR_DOOR])), BEYOND)
    };
    for _ in 0..20 {
        let wish = Traveller::new(30.0).along_waypoints(&mut trip, &body, &points, Ends::Open, 0.1);
        assert!(body.step(&world, wish, 0.1).velocity.x >= 0.0);
        let wish = Traveller::new(30.0).by_route(&mut game.journey, &mut game.map, &game.body, 0.1);
        game.body.step(&game.world, wish, 0.1);
    }
    close(body.position(), [3.5, 0.01, 0.0], 0.06);
    assert_eq!(trip.status(), Status::Arrived);
    game.arrives(0.0, BEYOND);
}

#[test]
fn a_chase_neither_pauses_nor_dithers_and_searches_seldom() {
    let world = world_of([floor(), block([14.0, 0.0, -6.0], [16.0, 3.0, 6.0])]);
    let (mut game, mut last) = (on_foot(world, START), Vec3::X);
    for tick in 0..330_u16 {
        // Behind the wall it runs to and fro, so that each way round is the shorter in turn.
        let time = f32::from(tick) * DT;
        game.journey
            .set_goal([22.0 + time, 0.0, 6.0 * (time % 2.0 - 1.0).abs() - 3.0]);
        let velocity = game.tick().velocity.slide(Vec3::Y);
        assert!(
            velocity.length() > 1.9 && velocity.dot(last) > 0.0,
            "tick {tick}: {velocity:?}"
        );
        last = velocity;
    }
    assert!(game.map.searches() < 30, "{} searches", game.map.searches());
    assert!(game.walked > 21.5 && game.journey.facing().dot(last.normalize_or_zero()) > 0.9);
    game.journey.set_goal([25.0, 0.0, 0.0]);
    game.arrives(5.0, [25.0, 0.0, 0.0].into());
}

#[test]
fn a_door_that_shuts_or_opens_changes_the_way_and_one_elsewhere_does_not() {
    let mut world = world_of(partition(&[[-1.0, 1.0]]).into_iter().chain([floor()]));
    let door = world
        .add(
            block([4.9, 0.0, -1.0], [5.1, 3.0, 1.0])
                .at([0.0, 0.0, 2.2])
                .moving(),
        )
        .unwrap();
    let mut game = on_foot(world, BEYOND);
    game.play(0.1);
    game.world
        .add(block([40.0, 0.0, 40.0], [41.0, 1.0, 41.0]))
        .unwrap();
    game.play(0.1);
    assert_eq!(game.map.searches(), 1);
    game.world.move_part(door, Pose::default()).unwrap();
    game.arrives(8.0, BEYOND);
    assert!(game.walked > 20.0 && game.map.searches() == 2);
}

#[test]
fn a_body_that_is_put_elsewhere_finds_its_way_from_there() {
    let mut game = on_foot(hall_with(partition(&[FAR_DOOR])), BEYOND);
    game.arrives(6.0, BEYOND);
    game.body.teleport([3.0, 1.0, -7.0]).unwrap();
    game.arrives(8.0, BEYOND);
}

impl Game {
    /// Plays in a world that the map knows nothing of.
    fn play_in(&mut self, world: &World, seconds: f32) {
        for _ in 0..(seconds / DT) as u32 {
            self.map.update(&self.world).unwrap();
            let wish =
                Traveller::new(4.0).by_route(&mut self.journey, &mut self.map, &self.body, DT);
            self.body.step(world, wish, DT);
        }
    }
}

#[test]
fn a_way_that_keeps_failing_is_left_for_another_or_else_is_blocked() {
    let near_door = [-1.0, 1.0];
    let mut game = on_foot(hall_with(partition(&[near_door, FAR_DOOR])), BEYOND);
    game.play_in(&hall_with(partition(&[FAR_DOOR])), 30.0);
    close(game.body.position(), BEYOND, 0.07);

    let mut game = on_foot(hall_with(partition(&[near_door])), BEYOND);
    let shut = hall_with(partition(&[]));
    game.play_in(&shut, 20.0);
    for _ in 0..50 {
        game.play_in(&shut, 0.1);
        assert_eq!(game.journey.status(), Status::Blocked);
    }
    let saved = Journey::from_bytes(&game.journey.to_bytes());
    assert_eq!(saved.unwrap(), game.journey);
    game.arrives(5.0, BEYOND);
}

#[test]
fn a_jump_that_keeps_failing_is_left_for_the_long_way_round() {
    let ground = [
        block([-2.0, -2.0, -2.0], [4.0, 0.0, 9.0]),
        block([6.0, -2.0, -2.0], [12.0, 0.0, 9.0]),
        block([4.0, -2.0, -2.0], [6.0, -0.7, 7.0]),
        block([4.0, -2.0, 7.0], [6.0, 0.0, 9.0]),
    ];
    let bake = Bake::new(Config::default()).leaps(4.0, 6.0, 1.0);
    let mut game = Game::new(
        world_of(ground.clone()),
        &bake,
        Config::default(),
        [START, BEYOND],
    );
    let pane = block([5.9, 0.0, -2.0], [6.0, 4.0, 2.0]);
    game.play_in(&world_of(ground.into_iter().chain([pane])), 60.0);
    close(game.body.position(), BEYOND, 0.07);
}

#[test]
fn a_goal_that_the_body_touches_and_gets_no_nearer_to_is_reached() {
    for (short, status) in [(0.2, Status::Arrived), (0.6, Status::Blocked)] {
        let mut game = on_foot(hall_with([]), Vec3::X * (4.5 + short));
        game.play_in(&hall_with(partition(&[])), 20.0);
        assert_eq!(game.journey.status(), status);
    }
}

#[test]
fn a_way_to_a_steep_face_ends_where_the_body_can_stay() {
    let bank = || profile(&[[1.0, 0.0], [4.0, 0.9], [5.0, 0.7], [5.4, 0.0]]);
    let mut ways = 0;
    for down in 0..20_u8 {
        let down = f32::from(down) / 20.0;
        let goal = Vec3::new(5.2 + 0.4 * down, 0.65 - 0.6 * down, 0.13);
        let mut game = on_foot(hall_with([bank()]), goal);
        if let Ok(route) = game.map.route(START, goal) {
            let end = route.points().last().unwrap().0;
            game.play(6.0);
            assert_eq!(game.journey.status(), Status::Arrived, "{goal:?}");
            close(game.body.position(), end, 0.15);
            ways += 1;
        }
    }
    assert!(ways >= 10, "{ways}");
}

#[test]
fn with_no_way_it_stands_still_or_goes_as_near_as_it_can() {
    let mut game = on_foot(hall_with(partition(&[])), BEYOND);
    game.play(1.0);
    assert_eq!(
        (game.journey.status(), game.map.searches()),
        (Status::NoWay, 1)
    );
    game.journey = Journey::to(BEYOND).or_nearest();
    game.arrives(3.0, [4.49, 0.0, 0.0].into());
    game.journey.set_goal([f32::NAN; 3]);
    assert_eq!(
        (game.tick().velocity, game.journey.no_way()),
        (Vec3::ZERO, Some(NoWay::GoalOffMap))
    );
}

#[test]
fn searches_share_a_budget() {
    let mut game = on_foot(hall_with(partition(&[FAR_DOOR])), BEYOND);
    game.map.set_budget(Budget {
        cells: 1,
        ..Budget::default()
    });
    let mut journeys = vec![Journey::to(BEYOND); 5];
    for tick in 1..=7 {
        game.map.update(&game.world).unwrap();
        let wishes = journeys
            .iter_mut()
            .map(|journey| Traveller::new(4.0).by_route(journey, &mut game.map, &game.body, DT));
        assert_eq!(
            wishes.filter(|&wish| wish != Wish::default()).count(),
            tick.min(5)
        );
    }
}

#[test]
fn a_journey_rolls_back_through_its_bytes_and_allocates_nothing_on_its_way() {
    let bake = Bake::new(Config::default()).leaps(4.0, 6.0, 0.0);
    let mut game = Game::new(gap::<Vec3>(1.8), &bake, Config::default(), [START, BEYOND]);
    game.journey = game
        .journey
        .costs(Costs::default().tag(3, 2.0).barring(9).margin(0.1));
    let mut saves = Vec::new();
    for _ in 0..200 {
        saves.push((game.journey.to_bytes(), game.body.state()));
        game.tick();
    }
    let end = (game.journey.clone(), game.body.state());
    for (tick, (bytes, state)) in saves.iter().enumerate().step_by(13) {
        assert!(bytes.len() < 400);
        game.journey = Journey::from_bytes(bytes).unwrap();
        game.body.restore(*state);
        let counted = allocation_counter::measure(|| (tick..200).for_each(|_| _ = game.tick()));
        assert!(
            (game.journey.clone(), game.body.state()) == end,
            "from tick {tick}"
        );
        assert!(tick == 0 || counted.count_total == 0);
    }
}

#[test]
fn it_works_from_above_and_in_other_axes_and_units() {
    let walls = world_of([
        rectangle([4.9, -9.0], [5.1, -0.45]),
        rectangle([4.9, 0.45], [5.1, 9.0]),
    ]);
    let (config, ends) = (
        Config::top_down(0.4),
        [Vec2::new(0.0, 4.0), Vec2::new(10.0, 4.0)],
    );
    let mut game = Game::new(walls, &Bake::new(config).reachable_from(ends), config, ends);
    game.arrives(4.0, ends[1]);
    assert!(game.walked < 13.5);

    let turn = Quat::from_axis_angle(Vec3::X, 90.0);
    let parts = partition(&[FAR_DOOR])
        .into_iter()
        .chain([crate::routes::hall(Vec3::ZERO)]);
    let world =
        world_of(parts.map(|part| part.scale([100.0; 3]).pose(Pose::new(Vec3::ZERO, turn))));
    let mut map = Bake::new(Config::in_units(100.0))
        .up(Vec3::Z)
        .bake(&world)
        .unwrap();
    crate::near::near(
        map.route(START, BEYOND * 100.0).unwrap().length(),
        1700.0,
        50.0,
    );
}

#[test]
fn a_jump_that_is_cut_short_is_made_again() {
    let bake = Bake::new(Config::default()).leaps(4.0, 6.0, 0.0);
    let mut game = Game::new(gap::<Vec3>(1.8), &bake, Config::default(), [START, BEYOND]);
    assert!((0..200).any(|_| !game.tick().ground.is_grounded()));
    game.tick();
    game.body.teleport([2.0, 0.5, 0.0]).unwrap();
    game.body.step(&game.world, Wish::default(), 1.0);
    game.arrives(5.0, BEYOND);
}

#[test]
fn a_link_may_start_in_the_wall_and_across_the_border_of_a_tile() {
    let world = world_of([floor(), block([16.1, 0.0, -3.0], [22.0, 3.0, 3.0])]);
    let mut game = on_foot(world, [20.0, 3.0, 0.0].into());
    let ladder = game
        .map
        .add_link(Link::new([16.1, 0.0, 0.0], [15.8, 3.0, 0.0]))
        .unwrap();
    game.play(5.0);
    assert_eq!(game.journey.link(), Some(ladder));
    game.body.teleport([16.5, 3.0, 0.0]).unwrap();
    game.journey.finish_link();
    game.arrives(3.0, [20.0, 3.0, 0.0].into());
}

#[test]
fn a_change_in_the_corner_of_a_tile_is_noticed() {
    let (from, to) = (Vec3::new(-0.1, 0.0, 3.6), Vec3::new(3.6, 0.0, -0.1));
    let mut game = Game::new(
        world_of([floor()]),
        &Bake::new(Config::default()),
        Config::default(),
        [from, to],
    );
    game.map.set_budget(Budget::UNLIMITED);
    game.tick();
    game.world
        .add(block([1.7, 0.0, 1.7], [1.9, 2.0, 1.9]))
        .unwrap();
    game.tick();
    assert_eq!(game.map.searches(), 2);
}

#[test]
fn a_map_follows_a_level_that_streams_in_and_a_goal_that_leaves_a_wall() {
    let bake = Bake::new(Config::default()).reachable_from([START]);
    let mut game = Game::new(
        World::new(),
        &bake,
        Config::default(),
        [START, [5.1, 0.0, 0.0].into()],
    );
    game.world = hall_with([block([5.0, 0.0, -2.0], [5.5, 3.0, 2.0])]);
    game.play(1.0);
    assert_eq!(game.journey.no_way(), Some(NoWay::GoalOffMap));
    game.journey.set_goal([4.9, 0.0, 0.0]);
    game.arrives(3.0, [4.59, 0.0, 0.0].into());
}

#[test]
fn a_journey_along_a_route_keeps_its_costs() {
    let (costs, mut map) = (
        Costs::default().barring(3),
        Map::bake(&hall_with([]), Config::default()).unwrap(),
    );
    let route = map.route_with(START, BEYOND, &costs).unwrap();
    assert_eq!(Journey::along(&route), Journey::along(&route).costs(costs));
}
