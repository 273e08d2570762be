//! Rays at characters, belts and carriers.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_surefoot::surefoot::Capsule;
use bevy_surefoot::*;

use crate::game::*;

#[test]
fn rays_and_overlaps_name_solid_characters_at_their_present_height() {
    let mut game = Game::new();
    game.add_floor();
    let solid = Character::new(Config::default().solid(true)).unwrap();
    let [shooter, crouching, far] =
        [0.0, 3.0, 6.0].map(|x| game.add((solid.clone(), at(x, 0.0, 0.0))));
    game.add((Character::default(), at(1.5, 0.0, 0.0)));
    game.edit::<Character>(crouching).set_height(1.0).unwrap();
    game.run(2);
    let ask = move |mut bodies: Bodies| {
        let others = bodies.index().ignoring(shooter);
        let hit = |height: f32| {
            others
                .cast_ray(Vec3::Y * height, Vec3::X, 9.0)
                .map(|hit| hit.character)
        };
        assert_eq!(
            [hit(0.5), hit(1.3), hit(3.0)],
            [Some(crouching), Some(far), None]
        );
        let ball = Capsule::ball(Vec3::Y * 0.5, 0.5);
        let distance = others.cast_capsule(ball, Vec3::X, 9.0).unwrap().distance;
        assert!((distance - 2.1).abs() < 0.01);
        assert_eq!(bodies.index().overlapping(ball), [shooter]);
    };
    game.run_system_once(ask).unwrap();
}

#[test]
fn belts_and_currents_carry() {
    let mut game = Game::new();
    #[cfg(feature = "rayon")]
    game.resource_mut::<Level>().set_parallel(true);
    game.add((
        cuboid(20.0, 1.0, 4.0).surface_velocity(Vec3::X),
        at(0.0, -0.5, 0.0),
    ));
    let river = game.add((
        cuboid(20.0, 4.0, 4.0)
            .carrier()
            .surface_velocity(Vec3::NEG_X),
        at(0.0, 0.0, 9.0),
    ));
    let rider = game.add(Character::default());
    let raft = game.add((
        Character::new(Config::top_down(0.5)).unwrap(),
        at(0.0, 0.0, 9.0),
    ));
    game.run(64);
    assert_near(game.feet(rider), Vec3::X, 0.05);
    assert_near(game.feet(raft), Vec3::new(-1.0, 0.0, 9.0), 0.05);
    let around = |character| {
        game.resource::<Level>()
            .triggers_around(character)
            .collect::<Vec<_>>()
    };
    assert_eq!([around(rider), around(raft)], [vec![], vec![river]]);
}
