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
