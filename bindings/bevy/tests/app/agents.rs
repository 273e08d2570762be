//! Errands, and the maps that the plugin bakes for them.

use bevy::prelude::*;
use bevy_surefoot::steer::{Status, Traveller};
use bevy_surefoot::*;

use crate::game::*;

fn going_to(goal: Vec3) -> Agent {
    let mut agent = Agent::new(Traveller::new(4.0));
    agent.go_to(goal);
    agent
}

fn status(game: &Game, agent: Entity) -> Status {
    game.get::<Agent>(agent).unwrap().status()
}

#[test]
fn each_size_of_body_gets_a_map_once_the_level_has_loaded_and_that_follows_it() {
    let mut game = Game::new();
    game.add((cuboid(12.0, 1.0, 4.0), at(0.0, -0.5, 0.0)));
    let beam = game.add((cuboid(1.0, 1.0, 4.0), at(0.0, 1.8, 0.0)));
    let scene = game.add(MeshParts::default());
    let bodies = [(1.8, -1.0), (1.0, 0.0), (1.0, 1.0)];
    let [tall, short, _] = bodies.map(|(height, z)| {
        let body = Character::new(Config::default().height(height).solid(z > 0.0)).unwrap();
        game.add((body, going_to(Vec3::new(4.0, 0.0, z)), at(-4.0, 0.0, z)))
    });
    game.run(2);
    assert!(game.resource::<Maps>().is_empty());
    game.despawn(scene);
    game.run(200);
    assert_eq!(game.resource::<Maps>().len(), 2);
    assert_eq!(
        [status(&game, tall), status(&game, short)],
        [Status::NoWay, Status::Arrived]
    );
    game.despawn(beam);
    game.run(200);
    assert_near(game.feet(tall), Vec3::new(4.0, 0.0, -1.0), 0.1);
    assert!(warnings().is_empty());
}

#[test]
fn a_motor_rests_during_an_errand_and_a_map_can_be_the_games_own() {
    let mut game = Game::new();
    game.add((cuboid(12.0, 1.0, 4.0), at(0.0, -0.5, 0.0)));
    game.add((cuboid(4.0, 1.0, 4.0), at(4.0, 0.5, 0.0)));
    game.run(1);
    let bake = route::Bake::new(Config::default()).leaps(4.0, 8.0, 2.0);
    let map = bake.bake(game.resource::<Level>().world()).unwrap();
    let (mut agent, mut motor) = (going_to(Vec3::new(5.0, 1.0, 0.0)), Motor::default());
    agent.set_map(game.resource_mut::<Maps>().add(map));
    motor.input = MotorInput::new(Vec3::NEG_X);
    let hero = game.add((agent, motor));
    game.run(200);
    assert_near(game.feet(hero), Vec3::new(5.0, 1.0, 0.0), 0.1);
    game.edit::<Agent>(hero).stop();
    game.run(32);
    assert!(game.feet(hero).x < 3.0);
}

#[test]
fn nothing_of_a_motor_comes_back_after_an_errand_or_a_wall_follower() {
    for (has_errand, holds_jump) in [(true, false), (true, true), (false, false)] {
        let mut game = Game::new();
        game.add_floor();
        let hero = game.add((Agent::new(Traveller::new(4.0)), Motor::default()));
        game.edit::<Motor>(hero).input = MotorInput::default().jump(holds_jump);
        game.run(100);
        game.edit::<Motor>(hero).knock_back([3.0, 6.0, 0.0], 5.0);
        if has_errand {
            game.edit::<Agent>(hero)
                .follow([[-20.0, 0.0, 0.0]], rail::Ends::Open);
        } else {
            let state = steer::WallState::new(Vec3::NEG_X, steer::Side::Nearer);
            let follower = WallFollower::new(steer::WallFollower::new(4.0), state);
            game.entity_mut(hero).insert(follower);
        }
        game.run(64);
        game.edit::<Agent>(hero).stop();
        game.entity_mut(hero).remove::<WallFollower>();
        let stopped = game.feet(hero);
        game.run(8);
        assert!(stopped.x < -2.0);
        assert_near(game.feet(hero), stopped, 0.001);
        if has_errand {
            assert_near(game.edit::<Motor>(hero).facing().into(), Vec3::NEG_X, 0.001);
        }
        game.edit::<Motor>(hero).input = MotorInput::new(Vec3::X);
        game.run(16);
        assert!(game.feet(hero).x > stopped.x + 0.5);
    }
}

#[test]
fn an_agents_own_motor_starts_each_errand_from_rest() {
    let mut game = Game::new();
    game.add_floor();
    let mut agent = Agent::new(Traveller::new(4.0));
    agent.set_motor(Some(surefoot::Motor::default()));
    agent.motor_mut().unwrap().knock_back([3.0, 6.0, 0.0], 5.0);
    let hero = game.add(agent);
    game.run(8);
    game.edit::<Agent>(hero)
        .follow([[-2.0, 0.0, 0.0]], rail::Ends::Open);
    game.run(100);
    assert_near(game.feet(hero), Vec3::new(-2.0, 0.0, 0.0), 0.1);
}

#[test]
fn an_agents_wish_wins_for_one_tick_unless_a_restore_forgets_it() {
    let mut game = Game::new();
    game.add_floor();
    let hero = game.add((Agent::new(Traveller::new(4.0)), Motor::default()));
    game.edit::<Motor>(hero).input = MotorInput::new(Vec3::X);
    game.run(16);
    let tick = |game: &mut Game| {
        game.run(1);
        game.get::<Character>(hero)
            .unwrap()
            .report()
            .velocity
            .into()
    };
    let saved = Level::save(&mut game).unwrap();
    game.edit::<Agent>(hero).set_wish(Wish::walk(Vec3::Z));
    assert_near(tick(&mut game), Vec3::Z, 0.01);
    assert_near(tick(&mut game), Vec3::X * 6.0, 0.01);
    game.edit::<Agent>(hero).set_wish(Wish::walk(Vec3::Z));
    Level::restore(&mut game, &saved).unwrap();
    assert_near(tick(&mut game), Vec3::X * 6.0, 0.01);
}
