use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_surefoot::avian::{Body, BodyOf, NotMirrored, Strength};
use bevy_surefoot::{Filter, Triggered, Wish};

use super::engine::prelude::*;
use super::{AvianPlugin, Character, Level, Part, Vector, block, shapes};
use crate::game::{Game, SKIN, at, warnings};

pub fn empty() -> Game {
    Game::with(|app| {
        app.add_plugins((PhysicsPlugins::default(), AvianPlugin::default()));
    })
}

/// A floor, and a hero that walks along x.
fn yard(speed: f32) -> (Game, Entity) {
    let mut game = empty();
    game.add((RigidBody::Static, block(60.0, 1.0), at(0.0, -0.5, 0.0)));
    let mut hero = Character::default();
    hero.wish = Wish::walk(Vector::X * speed);
    let hero = game.add(hero);
    (game, hero)
}

fn add_crate(game: &mut Game, x: f32, kilograms: f32) -> Entity {
    game.add((
        RigidBody::Dynamic,
        block(1.6, 1.0),
        Mass(kilograms),
        at(x, 0.5, 0.0),
    ))
}

fn feet(game: &Game, hero: Entity) -> Vector {
    game.get::<Character>(hero).unwrap().position().into()
}

fn top(game: &Game, filter: Filter) -> Option<f32> {
    let level = game.resource::<Level>();
    let hit = level.cast_ray(Vector::Y * 9.0, Vector::NEG_Y, 20.0, filter)?;
    Some((hit.point.y * 50.0).round() / 50.0)
}

#[test]
fn it_walks_on_a_floor_and_through_a_sensor() {
    let (mut game, hero) = yard(4.0);
    let sensor = game.add((block(1.0, 4.0), Sensor, at(2.0, 0.0, 0.0)));
    game.add((block(1.0, 1.0), Sensor, ChildOf(hero)));
    game.run(64);
    assert!(feet(&game, hero).distance(Vector::X * 4.0 + Vector::Y * SKIN) < 1e-3);
    let heard = game.heard::<Triggered>();
    let heard: Vec<_> = heard.iter().map(|one| (one.trigger, one.entered)).collect();
    assert_eq!(heard, [(sensor, true), (sensor, false)]);
}

#[test]
fn it_rides_the_child_collider_of_a_kinematic_platform() {
    let mut game = empty();
    let deck = (block(2.0, 1.0), at(0.0, -0.5, 0.0));
    let platform = game.add((RigidBody::Kinematic, children![deck]));
    let hero = game.add(Character::default());
    game.run(2);
    let velocity = Vector::X * 3.0 + Vector::Y;
    game.edit::<LinearVelocity>(platform).0 = velocity;
    game.run(64);
    assert!(feet(&game, hero).distance(velocity + Vector::Y * SKIN) < 1e-3);
}

#[test]
fn it_pushes_a_crate_only_if_it_has_the_strength() {
    for (kilograms, strength, goes) in [
        (1.0, 400.0, 4.0..5.5),
        (20.0, 400.0, 4.0..5.5),
        (500.0, 400.0, -0.02..0.02),
        (500.0, 2e4, 4.0..5.5),
    ] {
        let (mut game, hero) = yard(2.0);
        game.entity_mut(hero).insert(Strength(strength));
        let pushed = add_crate(&mut game, 2.0, kilograms);
        for _ in 0..192 {
            game.run(1);
            assert!(game.translation(pushed).x - feet(&game, hero).x > 1.19);
        }
        let gone = game.translation(pushed).x - 2.0;
        assert!(goes.contains(&gone), "{kilograms} kg went {gone}");
    }
}

#[test]
fn its_body_stops_a_crate_that_keeps_pressing_on_it() {
    let (mut game, hero) = yard(0.0);
    let thrown = add_crate(&mut game, -4.0, 20.0);
    game.entity_mut(thrown).insert((
        LinearVelocity(Vector::X * 8.0),
        ConstantForce(Vector::X * 150.0),
    ));
    game.run(192);
    let (hero_x, crate_x) = (feet(&game, hero).x, game.translation(thrown).x);
    assert!(
        hero_x.abs() < 0.05 && (crate_x + 1.2).abs() < 0.05,
        "{hero_x}, {crate_x}"
    );
}

#[test]
fn it_stands_still_on_a_crate_and_rides_it_when_that_is_kicked() {
    let (mut game, hero) = yard(0.0);
    let seat = add_crate(&mut game, 0.0, 20.0);
    game.edit::<Transform>(hero).translation.y = 2.0;
    game.run(128);
    assert!(
        feet(&game, hero).distance(Vector::Y) < 0.02,
        "{}",
        feet(&game, hero)
    );
    game.edit::<LinearVelocity>(seat).0 = Vector::X * 4.0;
    game.run(64);
    let gone = game.translation(seat).x;
    assert!(gone > 1.0 && feet(&game, hero).distance(Vector::X * gone + Vector::Y) < 0.03);
}

#[test]
fn its_body_crouches_with_it_and_goes_with_it() {
    let (mut game, hero) = yard(1.0);
    let other = game.add((Character::default(), at(9.0, 0.0, 0.0)));
    game.run(2);
    let body = game.get::<Body>(hero).unwrap().entity();
    assert_eq!(game.get::<BodyOf>(body).unwrap().character(), hero);
    game.edit::<Character>(hero).set_height(1.0).unwrap();
    game.run(62);
    let (position, collider) = (
        game.get::<Position>(body).unwrap(),
        game.get::<Collider>(body).unwrap(),
    );
    let bounds = collider.aabb(position.0, Rotation::IDENTITY);
    assert!(
        (bounds.max.y - 1.02).abs() < 1e-3 && (bounds.max.x - 1.41).abs() < 1e-3,
        "{bounds:?}"
    );
    game.despawn(hero);
    game.entity_mut(other).remove::<Character>();
    game.run(1);
    assert_eq!(game.query::<&BodyOf>().iter(&game).count(), 0);
}

#[test]
fn every_kind_of_shape_is_mirrored_at_its_scale() {
    let compound = vec![(Vector::Y * 0.5, Rotation::IDENTITY, block(1.0, 1.0))];
    let shared = [
        block(3.0, 2.0),
        Collider::capsule(0.5, 1.0),
        Collider::compound(compound),
    ];
    let mut game = empty();
    for shape in shapes().into_iter().chain(shared) {
        let name = format!("{shape:?}");
        let entity = game.add((shape, Transform::from_scale(Vec3::splat(2.0))));
        game.run(2);
        assert_eq!(top(&game, Filter::ALL), Some(2.0), "{name}");
        game.despawn(entity);
    }
    game.add((Collider::half_space(Vector::Y), at(70.0, 3.0, 0.0)));
    game.run(1);
    assert_eq!(top(&game, Filter::ALL), Some(3.0));
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn the_mirror_follows_changes_and_leaves_the_games_own_part_alone() {
    let mut game = empty();
    let wall = game.add((RigidBody::Static, block(2.0, 2.0)));
    type Change = fn(&mut EntityWorldMut);
    let changes: [(Change, _); 10] = [
        (|_| {}, Some(1.0)),
        (|it| _ = it.insert(block(2.0, 4.0)), Some(2.0)),
        (|it| _ = it.insert(ColliderDisabled), None),
        (|it| _ = it.remove::<ColliderDisabled>(), Some(2.0)),
        (|it| _ = it.insert(Sensor), None),
        (|it| _ = it.remove::<Sensor>(), Some(2.0)),
        (|it| _ = it.insert(CollisionLayers::from_bits(2, 1)), None),
        (|it| _ = it.insert(CollisionLayers::DEFAULT), Some(2.0)),
        (|it| _ = it.insert(NotMirrored), None),
        (|it| _ = it.remove::<NotMirrored>(), Some(2.0)),
    ];
    for (index, (change, wanted)) in changes.into_iter().enumerate() {
        change(&mut game.entity_mut(wall));
        game.run(1);
        assert_eq!(top(&game, Filter::layers(1)), wanted, "change {index}");
    }
    let own = Part::from(&Mesh::from(Rectangle::new(1.0, 6.0)));
    game.entity_mut(wall).insert(own).remove::<Collider>();
    game.run(2);
    assert!(game.resource::<Level>().part(wall).is_some());
}

#[test]
fn sleeping_crates_wake_when_it_pushes_or_leaves_them() {
    let (mut game, hero) = yard(0.0);
    let ahead = add_crate(&mut game, 2.0, 20.0);
    let hat = game.add((
        RigidBody::Dynamic,
        block(0.4, 0.4),
        LockedAxes::ROTATION_LOCKED,
        at(0.0, 2.05, 0.0),
    ));
    game.run(96);
    assert!(game.translation(hat).y > 2.0 && game.get::<Sleeping>(ahead).is_some());
    game.edit::<Character>(hero).wish = Wish::walk(Vector::X * 2.0);
    game.run(96);
    assert!(game.translation(hat).y < 0.3 && game.translation(ahead).x > 3.0);
}

#[test]
fn its_body_shoves_aside_a_sleeping_crate_that_is_not_mirrored() {
    let (mut game, hero) = yard(0.0);
    let litter = add_crate(&mut game, 2.0, 20.0);
    game.entity_mut(litter).insert(NotMirrored);
    game.run(64);
    game.edit::<Character>(hero).wish = Wish::walk(Vector::X * 2.0);
    game.run(64);
    assert!((feet(&game, hero).x - 2.0).abs() < 1e-3);
    assert!(
        game.translation(litter).x > 2.5,
        "{}",
        game.translation(litter)
    );
}

#[test]
fn the_hit_box_of_a_disabled_character_is_not_mirrored() {
    let mut game = empty();
    let hero = game.add((Character::default(), Disabled));
    let arm = game.add((Transform::IDENTITY, ChildOf(hero), Disabled));
    game.add((block(1.0, 1.0), ChildOf(arm)));
    game.run(2);
    assert_eq!(top(&game, Filter::ALL), None);
}

#[test]
fn a_collider_below_a_loop_is_mirrored() {
    // Without Avian's plugins, whose own climbs have no guard.
    let mut game = Game::without_propagation(|app| _ = app.add_plugins(AvianPlugin::default()));
    let [parent, _] = game.add_loop();
    let placed = (Transform::IDENTITY, ChildOf(parent));
    game.add((block(2.0, 2.0), CollisionLayers::DEFAULT, placed));
    game.run(1);
    assert_eq!(top(&game, Filter::ALL), Some(1.0));
}

#[test]
fn a_collider_has_no_part_while_a_character_holds_it() {
    let (mut game, hero) = yard(0.0);
    let shield = game.add((block(1.0, 1.0), at(5.0, 2.0, 0.0)));
    let has_part = |game: &mut Game| {
        game.run(1);
        game.resource::<Level>().part(shield).is_some()
    };
    assert!(has_part(&mut game));
    game.entity_mut(shield).insert(ChildOf(hero));
    assert!(!has_part(&mut game));
    game.entity_mut(shield).remove::<ChildOf>();
    assert!(has_part(&mut game));
}

#[test]
fn the_level_is_loading_until_avian_has_made_a_scenes_colliders() {
    let mut game = empty();
    let shape = ColliderConstructor::Capsule {
        radius: 1.0,
        height: 2.0,
    };
    game.add((
        ColliderConstructorHierarchy::new(shape),
        Transform::IDENTITY,
        children![Transform::IDENTITY],
    ));
    // Avian makes them in `Update`, after the frame's tick.
    game.run(1);
    assert!(game.resource::<Level>().is_loading() && top(&game, Filter::ALL).is_none());
    game.run(1);
    assert!(!game.resource::<Level>().is_loading() && top(&game, Filter::ALL).is_some());
}
