//! Agents that keep out of each other's way. `surefoot-testing` has the set pieces and the random crowds.

use allocation_counter::measure;
use surefoot::rail::Ends;
use surefoot::route::{Bake, Costs, Link, Map};
use surefoot::steer::*;
use surefoot::*;

use crate::crowds::{overlap, solid};
use crate::dice::Dice;
use crate::hostile_bodies::Numbers;
use crate::stage::*;

#[derive(Clone)]
struct Game<V: Vector = Vec3> {
    world: World<V>,
    maps: Vec<Map<V>>,
    bodies: Vec<Character<V>>,
    agents: Vec<Agent<V>>,
    traffic: Traffic<V>,
}

impl<V: Vector> Game<V> {
    fn new(world: World<V>, bake: Bake<V>) -> Self {
        let maps = vec![bake.bake(&world).unwrap()];
        Self {
            world,
            maps,
            bodies: Vec::new(),
            agents: Vec::new(),
            traffic: Traffic::new(),
        }
    }

    fn add(&mut self, at: impl Into<V>) -> &mut Agent<V> {
        self.bodies.push(Character::new(solid(), at).unwrap());
        self.agents.push(Agent::new(Traveller::new(3.0)));
        self.agents.last_mut().unwrap()
    }

    fn tick(&mut self) {
        self.maps[0].update(&self.world).unwrap();
        self.traffic.step(
            &self.world,
            &mut self.maps,
            &mut self.bodies,
            &mut self.agents,
            DT,
        );
    }

    #[track_caller]
    fn play(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / DT) as u32 {
            each(self);
            self.tick();
            assert!(overlap(&self.bodies) < SKIN);
        }
    }

    #[track_caller]
    fn all_arrive(&mut self, seconds: f32, each: impl FnMut(&mut Self)) {
        self.play(seconds, each);
        let states = self
            .agents
            .iter()
            .zip(&self.bodies)
            .map(|(agent, body)| (agent.status(), feet(body)));
        assert!(
            states.clone().all(|(status, _)| status == Status::Arrived),
            "{:?}",
            states.collect::<Vec<_>>()
        );
    }

    fn states(&self) -> Vec<(CharacterState<V>, AgentState<V>)> {
        self.bodies
            .iter()
            .map(Character::state)
            .zip(self.agents.iter().map(Agent::state))
            .collect()
    }

    fn restore(&mut self, states: &[(CharacterState<V>, AgentState<V>)]) {
        for ((body, agent), state) in self.bodies.iter_mut().zip(&mut self.agents).zip(states) {
            body.restore(state.0);
            agent.restore(&state.1);
        }
    }
}

fn yard(parts: impl IntoIterator<Item = Part>) -> Game {
    let ground = block([-12.0, -1.0, -8.0], [12.0, 0.0, 8.0]);
    Game::new(
        world_of(parts.into_iter().chain([ground])),
        Bake::new(solid()),
    )
}

/// A wall across the yard that is this thick, with one opening.
fn with_door(width: f32, thickness: f32) -> Game {
    let sides = [[-8.0, -width / 2.0], [width / 2.0, 8.0]];
    yard(sides.map(|[from, to]| block([-thickness / 2.0, 0.0, from], [thickness / 2.0, 3.0, to])))
}

/// Two groups that swap sides through a door, and a bystander.
fn swapping(count: u8) -> Game {
    let mut game = with_door(1.4, 0.2);
    for k in 0..count {
        let side = if k % 2 == 0 { 1.0 } else { -1.0 };
        let at = Vec3::new(
            side * (2.0 + f32::from(k / 20)),
            0.0,
            f32::from(k / 2 % 10) - 4.5,
        );
        game.add(at).go_to(-at * 1.2);
    }
    game.add([-1.0, 0.0, 1.0]);
    game
}

#[test]
fn two_who_meet_head_on_pass_early_and_on_the_right() {
    let mut game = yard([]);
    game.add([-6.0, 0.0, 0.0]).go_to([6.0, 0.0, 0.0]);
    game.add([6.0, 0.0, 0.0]).go_to([-6.0, 0.0, 0.0]);
    let (mut last, mut passed) = (Vec3::X * 3.0, false);
    game.all_arrive(4.5, |game| {
        let [east, west] = [0, 1].map(|k| feet(&game.bodies[k]));
        let velocity = game
            .traffic
            .reports()
            .first()
            .map_or(last, |report| report.velocity);
        assert!(
            velocity.distance(last) < 0.35 && velocity.x > 2.5 || east.x > 5.0,
            "{velocity:?} at {east:?}"
        );
        assert!(game.bodies[0].bumps().all(|bump| bump.character.is_none()));
        passed |= (east.x - west.x).abs() < 0.1 && east.z > west.z + 0.8;
        last = velocity;
    });
    assert!(passed);
    close(game.agents[0].facing(), Vec3::X, 0.15);
}

/// N1.
#[test]
fn a_waypoint_is_passed_side_by_side_and_with_a_body_on_it() {
    let path = |z: f32| [[0.0, 0.0, 0.0], [6.0, 0.0, z]];
    for bystander in [[0.0, 0.0, 0.0], [0.0, 0.0, 6.0]] {
        let mut game = yard([]);
        for z in [-1.0, 1.0] {
            game.add([-3.0, 0.0, z]).follow(path(z), Ends::Open);
        }
        game.add(bystander);
        let mut plain = game.bodies.clone();
        game.all_arrive(6.0, |_| ());

        // With no avoidance, too.
        let (mut trips, mut crowd) = ([Trip::default(); 2], Crowd::new());
        for _ in 0..600 {
            let wishes = [0, 1].map(|k| {
                Traveller::new(3.0).along_waypoints(
                    &mut trips[k],
                    &plain[k],
                    &path([-3.0, 3.0][k]),
                    Ends::Open,
                    DT,
                )
            });
            crowd.step(&game.world, &mut plain, &wishes, DT);
        }
        assert_eq!(trips.map(|trip| trip.status()), [Status::Arrived; 2]);
    }
}

#[test]
fn it_waits_at_the_only_door_and_goes_on_when_that_is_free() {
    let mut game = with_door(1.2, 0.2);
    game.add([-5.0, 0.0, 0.0]).go_to([5.0, 0.0, 0.0]);
    game.add(Vec3::ZERO);
    game.play(6.0, |_| ());
    let waiting = feet(&game.bodies[0]);
    game.play(3.0, |_| ());
    assert_eq!(game.agents[0].status(), Status::Blocked);
    close(feet(&game.bodies[0]), waiting, 0.05);
    assert!(game.maps[0].searches() < 30);
    game.all_arrive(6.0, |game| {
        game.agents[1].set_wish(Wish::walk([1.0, 0.0, 1.0]))
    });
}

#[test]
fn the_higher_priority_goes_first_through_a_passage() {
    for first in [0, 1] {
        let mut game = with_door(1.0, 6.0);
        game.add([-3.0, 0.0, 0.0]).go_to([6.0, 0.0, 0.0]);
        game.add([3.0, 0.0, 0.0]).go_to([-9.0, 0.0, 0.0]);
        game.agents[first].set_priority(1);
        let mut order = Vec::new();
        game.all_arrive(12.0, |game| {
            order.extend((0..2).filter(|&k| game.agents[k].status() == Status::Arrived))
        });
        assert_eq!(order[0], first);
    }
}

#[test]
fn one_that_has_arrived_makes_way_for_the_player_and_goes_back() {
    let mut game = with_door(1.2, 0.2);
    game.add(Vec3::ZERO).go_to(Vec3::ZERO);
    game.add([-4.0, 0.0, 0.0]);
    game.all_arrive(6.0, |game| {
        game.agents[1].set_wish(Wish::walk([2.0, 0.0, 0.0]))
    });
    close(feet(&game.bodies[0]), Vec3::ZERO, 0.07);
    assert!(feet(&game.bodies[1]).x > 6.0);
}

#[test]
fn chasers_close_in_round_their_quarry_and_follow_when_it_runs() {
    let mut game = yard([]);
    game.add(Vec3::ZERO);
    (0..5_u8).for_each(|k| _ = game.add([-8.0, 0.0, f32::from(k) - 2.0]));
    for velocity in [Vec3::ZERO, Vec3::X * 4.0] {
        let mut seconds = 0.0;
        game.all_arrive(8.0, |game| {
            let quarry = game.bodies[0].position();
            game.agents[1..]
                .iter_mut()
                .for_each(|agent| agent.go_to(quarry));
            seconds += DT;
            game.agents[0].set_wish(Wish::walk(if seconds < 2.0 {
                velocity
            } else {
                Vec3::ZERO
            }));
        });
        assert!(
            game.bodies
                .iter()
                .all(|body| feet(body).distance(feet(&game.bodies[0])) < 2.0)
        );
    }
    assert!(feet(&game.bodies[0]).x > 2.0);
}

#[test]
fn avoiding_keeps_off_ledges_and_barred_ground() {
    const LAVA: u32 = 7;
    let banks =
        [[-12.0, -3.0], [3.0, 12.0]].map(|[from, to]| block([from, -1.0, -8.0], [to, 0.0, 8.0]));
    let bridge = block([-3.0, -1.0, -0.4], [3.0, 0.0, 0.4]);
    let lava = [[-8.0, -1.0], [1.0, 8.0]]
        .map(|[from, to]| Part::new(block_mesh([-3.0, -1.0, from], [3.0, 0.0, to]).with_tag(LAVA)));
    let wide = block([-3.0, -1.0, -1.0], [3.0, 0.0, 1.0]);
    for crossing in [vec![bridge], [&lava[..], &[wide]].concat()] {
        let mut game = Game::new(
            world_of(banks.clone().into_iter().chain(crossing)),
            Bake::new(solid()),
        );
        for k in 0..8_u8 {
            let at = Vec3::new(
                if k % 2 == 0 { 6.0 } else { -6.0 },
                0.0,
                f32::from(k / 2) - 1.5,
            );
            game.add(at)
                .set_journey(Journey::to(-at * 1.5).costs(Costs::default().barring(LAVA)));
        }
        game.all_arrive(30.0, |game| {
            let mut grounds = game
                .traffic
                .reports()
                .iter()
                .map(|report| report.ground.contact());
            assert!(grounds.all(|ground| ground.is_some_and(|ground| ground.tag != LAVA)));
        });
    }
}

#[test]
fn agents_with_motors_take_turns_to_jump_a_gap() {
    let banks =
        [[-12.0, -0.75], [0.75, 12.0]].map(|[from, to]| block([from, -1.0, -1.5], [to, 0.0, 1.5]));
    let feel = MotorConfig::default().speed(3.0).jump_height(1.5);
    let mut game = Game::new(world_of(banks), Bake::new(solid()).motor(&feel, 0.0));
    for k in 0..6_u8 {
        let at = Vec3::new(-3.0 - f32::from(k / 2), 0.0, f32::from(k % 2) - 0.5);
        let agent = game.add(at);
        agent.set_motor(Some(Motor::new(feel.clone()).unwrap()));
        agent.go_to(at + Vec3::X * 14.0);
    }
    game.all_arrive(20.0, |_| ());
}

#[test]
fn a_motor_rests_between_errands_and_at_links() {
    let banks =
        [[-12.0, -2.0], [2.0, 12.0]].map(|[from, to]| block([from, -1.0, -4.0], [to, 0.0, 4.0]));
    let bake = Bake::new(solid()).motor(&MotorConfig::default(), 0.0);
    let mut game = Game::new(world_of(banks), bake);
    let agent = game.add([-8.0, 0.0, 0.0]);
    agent.set_motor(Some(Motor::default()));
    agent.go_to([-3.0, 0.0, 0.0]);
    game.play(0.5, |_| ());
    let motor = |game: &mut Game| game.agents[0].motor_mut().unwrap().clone();
    assert!(motor(&mut game).velocity().x > 2.0);

    game.agents[0].stop();
    game.tick();
    assert_eq!(motor(&mut game).velocity(), Vec3::ZERO);
    assert!(motor(&mut game).facing().x > 0.9);
    let knock = |game: &mut Game| {
        let motor = game.agents[0].motor_mut().unwrap();
        motor.knock_back([0.0, 6.0, 3.0], 5.0);
        game.tick();
    };
    knock(&mut game);
    let link = Link::new([-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]);
    game.maps[0].add_link(link).unwrap();
    game.agents[0].go_to([6.0, 0.0, 0.0]);
    let keeps_its_feet = |game: &mut Game| assert!(game.bodies[0].is_grounded());
    game.play(3.0, keeps_its_feet);
    assert!(game.agents[0].journey().unwrap().link().is_some());

    knock(&mut game);
    game.bodies[0].teleport([3.0, 0.0, 0.0]).unwrap();
    game.tick();
    game.agents[0].journey_mut().unwrap().finish_link();
    game.all_arrive(3.0, keeps_its_feet);
}

#[test]
fn those_who_jump_a_gap_from_both_sides_take_turns() {
    let banks =
        [[-12.0, -1.0], [1.0, 12.0]].map(|[from, to]| block([from, -1.0, -2.0], [to, 0.0, 2.0]));
    let mut game = Game::new(world_of(banks), Bake::new(solid()).leaps(3.0, 8.0, 1.0));
    for k in 0..6_u8 {
        let at = Vec3::new(
            if k % 2 == 0 { 4.0 } else { -4.0 },
            0.0,
            1.2 * f32::from(k / 2) - 1.2,
        );
        game.add(at).go_to([-2.0 * at.x, 0.0, at.z]);
    }
    game.all_arrive(20.0, |_| ());
}

#[test]
fn agents_with_motors_stay_on_a_crowded_roof() {
    let (mut dice, feel) = (Dice::new(1), MotorConfig::default());
    let mut game = Game::new(
        world_of([block([-4.0, -1.0, -4.0], [4.0, 0.0, 4.0])]),
        Bake::new(solid()).motor(&feel, 1.0),
    );
    for k in 0..12_u8 {
        let agent = game.add([
            1.5 * f32::from(k % 4) - 2.0,
            0.0,
            1.5 * f32::from(k / 4) - 2.0,
        ]);
        agent.set_motor(Some(Motor::default()));
        agent.set_traveller(Traveller::new(dice.between(3.0, 6.0)));
    }
    game.play(120.0, |game| {
        if let Some(agent) = game.agents.get_mut(dice.below(180)) {
            agent.go_to(Vec3 {
                y: 0.0,
                ..dice.point(3.5)
            });
        }
    });
    assert!(game.bodies.iter().all(Character::is_grounded));
}

/// N6, wherever in the door the body stands, and if it has an errand but cannot move.
#[test]
fn a_body_in_a_door_sends_it_by_another() {
    let walls = [[-8.0, -0.6], [0.6, 4.4], [5.6, 8.0]]
        .map(|[from, to]| block([-0.1, 0.0, from], [0.1, 3.0, to]));
    let empty = yard(walls);
    for (place, z) in [
        [0.0, 0.0, 0.0],
        [0.0, 0.0, 0.1],
        [-0.3, 0.0, 0.0],
        [0.6, 0.0, 0.0],
    ]
    .into_iter()
    .zip([0.0, -3.0, 2.0, 0.0])
    {
        let mut game = empty.clone();
        game.add([-5.0, 0.0, z]).go_to([5.0, 0.0, 0.0]);
        game.add(place).go_to([9.0, 0.0, 0.0]);
        game.agents[1].set_traveller(Traveller::new(0.0));
        game.play(10.0, |_| ());
        assert_eq!(game.agents[0].status(), Status::Arrived, "{place:?}");
    }
}

#[test]
fn an_ogre_shoves_a_rat_out_of_a_door() {
    let (mut game, ogre) = (
        with_door(2.4, 0.4),
        solid().radius(1.0).height(3.0).strength(100.0),
    );
    game.maps = vec![Map::bake(&game.world, ogre).unwrap()];
    game.add([-6.0, 0.0, 0.0]).go_to([6.0, 0.0, 0.0]);
    game.add(Vec3::ZERO);
    game.bodies[0].set_config(ogre).unwrap();
    game.bodies[1]
        .set_config(solid().radius(0.15).height(0.4))
        .unwrap();
    (0..400).for_each(|_| game.tick());
    assert_eq!(game.agents[0].status(), Status::Arrived);
}

#[test]
fn on_waypoints_they_get_out_of_a_wedge_at_a_door_and_round_a_body_at_a_corner() {
    let mut game = with_door(1.2, 0.2);
    for (k, [x, z]) in [[-0.4, -0.32], [-0.49, 0.49], [-0.51, -1.22]]
        .into_iter()
        .enumerate()
    {
        game.add([x, 0.0, z])
            .follow([[4.0, 0.0, 0.0], [6.0, 0.0, k as f32]], Ends::Open);
    }
    game.all_arrive(12.0, |_| ());

    let mut game = yard([block([-3.0, 0.0, -3.0], [3.0, 3.0, 3.0])]);
    game.add([-3.6, 0.0, -3.6])
        .follow([[3.6, 0.0, -3.6], [3.6, 0.0, 3.6]], Ends::Open);
    game.add([3.6, 0.0, -3.6]);
    game.all_arrive(9.0, |_| ());
}

#[test]
fn a_single_point_may_be_given_at_every_tick_and_is_not_reached_from_below() {
    let mut game = yard([]);
    (0..6_u8).for_each(|k| _ = game.add([-5.0, 0.0, f32::from(k) - 2.0]));
    game.all_arrive(8.0, |game| {
        game.agents
            .iter_mut()
            .for_each(|agent| agent.follow([Vec3::ZERO], Ends::Open))
    });
    game.agents.iter_mut().for_each(Agent::stop);
    game.add([5.0, 0.0, 0.0])
        .follow([Vec3::Y * 4.0], Ends::Open);
    game.play(5.0, |_| ());
    assert_ne!(game.agents[6].status(), Status::Arrived);
}

#[test]
fn a_link_is_the_games_to_take_them_along_one_by_one() {
    let mut game = with_door(0.2, 0.2);
    game.maps[0]
        .add_link(Link::new([-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]))
        .unwrap();
    for z in [-1.0, 0.0, 1.0] {
        game.add([-6.0, 0.0, z]).go_to([6.0, 0.0, z]);
    }
    game.all_arrive(12.0, |game| {
        let is_free = game
            .bodies
            .iter()
            .all(|body| feet(body).distance(Vec3::X * 2.0) > 1.0);
        let mut both = game.bodies.iter_mut().zip(&mut game.agents);
        if let Some((body, agent)) =
            both.find(|(_, agent)| is_free && agent.journey().unwrap().link().is_some())
        {
            body.teleport([2.0, 0.0, 0.0]).unwrap();
            agent.journey_mut().unwrap().finish_link();
        }
    });
}

#[test]
fn from_the_side_they_queue() {
    let mut game = Game::new(world_of([floor2()]), Bake::new(solid()));
    (0..4_u8).for_each(|k| game.add([-f32::from(k), 0.0]).go_to([8.0, 0.0]));
    game.all_arrive(6.0, |_| ());
    assert!(game.bodies.iter().all(|body| body.position().x > 5.0));
}

#[test]
fn an_agent_alone_goes_as_its_traveller_does() {
    let mut game = with_door(1.2, 0.2);
    game.add([-5.0, 0.0, 4.0]).go_to([5.0, 0.0, 6.0]);
    let (mut body, mut journey, mut map) = (
        game.bodies[0].clone(),
        Journey::to([5.0, 0.0, 6.0]),
        game.maps[0].clone(),
    );
    game.all_arrive(6.0, |game| {
        assert_eq!(game.bodies[0].state(), body.state());
        let wish = Traveller::new(3.0).by_route(&mut journey, &mut map, &body, DT);
        body.step(&game.world, wish, DT);
    });
    game.agents[0].set_map(1);
    game.tick();
    assert_eq!(game.agents[0].status(), Status::NoWay);
}

/// The copy has no warm cache, takes no shortcut, and has its states by way of bytes.
#[test]
fn a_restored_traffic_takes_the_same_steps() {
    let mut game = swapping(16);
    game.world
        .add(block([5.0, 0.0, 6.0], [6.0, 1.0, 7.0]).moving())
        .unwrap();
    let mut copy = game.clone();
    for _ in 0..400 {
        let saved = game
            .states()
            .into_iter()
            .map(|(body, agent)| (body, AgentState::from_bytes(&agent.to_bytes()).unwrap()));
        copy.restore(&saved.collect::<Vec<_>>());
        copy.traffic = Traffic::new();
        game.tick();
        copy.tick();
        assert_eq!(game.states(), copy.states());
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_change_no_bit() {
    let mut game = swapping(140);
    let mut copy = game.clone();
    for _ in 0..200 {
        game.tick();
        copy.maps[0].update(&copy.world).unwrap();
        copy.traffic.par_step(
            &copy.world,
            &mut copy.maps,
            &mut copy.bodies,
            &mut copy.agents,
            DT,
        );
    }
    assert_eq!(game.states(), copy.states());
}

#[test]
fn a_warm_traffic_allocates_nothing() {
    let mut game = swapping(16);
    game.tick();
    let start = game.states();
    let mut play = || {
        game.restore(&start);
        measure(|| (0..100).for_each(|_| game.tick())).count_total
    };
    assert!(play() > 0);
    assert_eq!(play(), 0);
}

#[test]
fn no_number_makes_it_panic_or_keep_what_cannot_be_saved() {
    fn play<V: Sideways>(seed: u64) {
        let mut numbers = Numbers(Dice::new(seed));
        let mut game = Game::new(
            world_of([V::block([-6.0, -1.0], [6.0, 0.0])]),
            Bake::new(solid()),
        );
        (0..6).for_each(|_| _ = game.add(V::default()));
        for _ in 0..400 {
            let k = numbers.0.below(6);
            let (body, agent) = (&mut game.bodies[k], &mut game.agents[k]);
            match numbers.0.below(8) {
                0 => _ = body.set_config(numbers.config(V::DIMENSIONS == 2)),
                1 => _ = body.teleport(numbers.vector::<V>(2.0)),
                2 => _ = body.set_up(numbers.vector::<V>(0.2) + V::xy(0.0, 1.0)),
                3 => agent.set_traveller(Traveller::new(numbers.or(3.0))),
                4 => agent.follow(
                    [(); 3].map(|()| numbers.vector::<V>(3.0)),
                    [Ends::Open, Ends::Closed][k % 2],
                ),
                5 => agent.go_to(numbers.vector::<V>(2.0)),
                6 => agent.set_wish(numbers.wish()),
                _ => agent.stop(),
            }
            game.traffic.step(
                &game.world,
                &mut game.maps,
                &mut game.bodies,
                &mut game.agents[..5],
                numbers.or(0.05),
            );
            for (body, agent) in game.states() {
                assert_eq!(
                    CharacterState::from_bytes(&body.to_bytes()),
                    Ok(body),
                    "seed {seed}"
                );
                assert_eq!(
                    AgentState::from_bytes(&agent.to_bytes()),
                    Ok(agent),
                    "seed {seed}"
                );
            }
        }
    }
    for seed in 0..12 {
        play::<Vec3>(seed);
        play::<Vec2>(seed);
    }
}

#[test]
fn two_whose_goals_lie_in_a_dead_end_in_the_wrong_order_change_places() {
    let straight =
        [[0.7, 2.0], [3.0, 6.0], [5.0, 7.4]].map(|goals| (8.0, goals.map(|x| [x, 0.0, 0.0])));
    let round_a_bend = (6.9, [[6.0, 0.0, 0.0], [7.45, 0.0, 3.0]]);
    for (corner, goals) in straight.into_iter().chain([round_a_bend]) {
        let mut game = yard([
            block([0.0, 0.0, -8.0], [8.0, 3.0, -0.55]),
            block([0.0, 0.0, 0.55], [corner, 3.0, 8.0]),
            block([0.0, 0.0, 5.0], [8.0, 3.0, 8.0]),
            block([8.0, 0.0, -8.0], [9.0, 3.0, 8.0]),
        ]);
        game.add([-2.0, 0.0, 0.0]).go_to(goals[0]);
        game.add([-4.0, 0.0, 0.0]).go_to(goals[1]);
        game.all_arrive(30.0, |_| {});
        for (body, goal) in game.bodies.iter().zip(goals) {
            close(feet(body), goal, 0.1);
        }
    }
}
