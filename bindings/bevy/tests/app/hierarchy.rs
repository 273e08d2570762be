//! Entities that Bevy's queries pass over, and hierarchies that are loops.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_surefoot::*;

use crate::game::*;

fn cube(game: &mut Game) -> Mesh3d {
    Mesh3d(game.resource_mut::<Assets<Mesh>>().add(Cuboid::default()))
}

#[test]
fn a_part_follows_its_disabled_ancestors() {
    let mut game = Game::new();
    let top = game.add((at(5.0, 0.0, 0.0), Disabled));
    let middle = game.add((at(0.0, 1.0, 0.0), ChildOf(top), Disabled));
    let rock = game.add((cuboid(1.0, 1.0, 1.0), ChildOf(middle)));
    game.run(1);
    assert_eq!(game.top_at(5.0, 0.0), Some((rock, 1.5)));
    game.edit::<Transform>(top).translation.y = 2.0;
    game.run(1);
    assert_eq!(game.top_at(5.0, 0.0), Some((rock, 3.5)));
}

#[test]
fn a_part_notices_that_its_parent_has_lost_its_transform() {
    let mut game = Game::new();
    let parent = game.add(at(0.0, 1.0, 0.0));
    let rock = game.add((cuboid(1.0, 1.0, 1.0), ChildOf(parent)));
    game.run(1);
    game.entity_mut(parent).remove::<Transform>();
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), Some((rock, 0.5)));
}

#[test]
fn a_character_keeps_its_place_below_a_disabled_parent() {
    let mut game = Game::new();
    game.add_floor();
    let parent = game.add((at(5.0, 0.0, 0.0), Disabled));
    let hero = game.add((walker(Vec3::X), ChildOf(parent)));
    game.run(64);
    assert_near(game.feet(hero), Vec3::new(6.0, SKIN, 0.0), 1e-3);
    assert_near(game.translation(hero), Vec3::new(1.0, SKIN, 0.0), 2.0 * DT);
}

#[test]
fn a_character_that_is_disabled_between_ticks_goes_on_from_its_true_place() {
    let mut game = Game::with(|app| {
        let enable = |all: Query<Entity, With<Disabled>>, mut commands: Commands| {
            for entity in &all {
                commands.entity(entity).remove::<Disabled>();
            }
        };
        app.add_systems(FixedUpdate, enable);
    });
    game.add_floor();
    let hero = game.add(walker(Vec3::X));
    game.run(32);
    game.entity_mut(hero).insert(Disabled);
    game.run(32);
    assert_near(game.feet(hero), Vec3::new(1.0, SKIN, 0.0), 1e-3);
}

#[test]
fn a_disabled_entity_is_saved_and_restored() {
    let mut game = Game::new();
    let lift = game.add((at(0.0, 1.0, 0.0), StableId(1), Disabled));
    let saved = Level::save(&mut game).unwrap();
    game.edit::<Transform>(lift).translation.y = 2.0;
    Level::restore(&mut game, &saved).unwrap();
    assert_eq!(game.translation(lift), Vec3::Y);
}

#[test]
fn a_mesh_that_arrives_disabled_is_a_part_once_it_is_enabled() {
    let mut game = Game::new();
    let (mesh, scene) = (cube(&mut game), game.add(MeshParts::default()));
    game.run(1);
    let door = game.add((mesh, ChildOf(scene), Disabled));
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), None);
    let was_loading = game.resource::<Level>().is_loading();
    game.entity_mut(door).remove::<Disabled>();
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), Some((door, 0.5)));
    assert!(!was_loading);
}

#[test]
fn disabled_ancestors_still_decide_which_meshes_are_parts() {
    let mut game = Game::new();
    let mesh = cube(&mut game);
    let scene = game.add((MeshParts::default(), Disabled));
    let group = game.add((Transform::IDENTITY, ChildOf(scene), Disabled));
    let hero = game.add((Character::default(), ChildOf(scene), Disabled));
    let [rock, hat] = [group, hero].map(|parent| game.add((mesh.clone(), ChildOf(parent))));
    game.run(1);
    let level = game.resource::<Level>();
    assert!(level.part(rock).is_some() && level.part(hat).is_none());
}

#[test]
fn a_noise_adds_to_what_is_known_of_one_who_is_then_disabled_or_despawned() {
    let leavings: [fn(EntityWorldMut); 2] = [|mut it| _ = it.insert(Disabled), |it| it.despawn()];
    for leave in leavings {
        let mut game = Game::new();
        let guard = game.add(Viewer::default());
        let thief = game.add((Target::default(), at(0.0, 0.0, -2.0), StableId(1)));
        game.run(128);
        game.resource_mut::<Senses>()
            .hear(guard, thief, Vec3::Z, 1.0);
        leave(game.entity_mut(thief));
        game.run(1);
        let known: Vec<_> = game.resource::<Senses>().known_to(guard).collect();
        assert_eq!((known.len(), known[0].0), (1, thief));
        assert_eq!(known[0].1.last_known(), Some(Vec3::Z.into()));
    }
}

#[test]
fn a_scene_that_is_a_loop_gets_its_parts() {
    let mut game = Game::without_propagation(|_| {});
    let [scene, below] = game.add_loop();
    game.entity_mut(scene).insert(MeshParts::default());
    game.run(1);
    assert!(game.resource::<Level>().is_loading());
    let mesh = cube(&mut game);
    let rock = game.add((mesh, ChildOf(below)));
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), Some((rock, 0.5)));
    assert!(!game.resource::<Level>().is_loading());
}

#[test]
fn a_mesh_below_a_loop_is_in_no_scene() {
    let mut game = Game::without_propagation(|_| {});
    game.add(MeshParts::default());
    let (mesh, [parent, _]) = (cube(&mut game), game.add_loop());
    game.add((mesh, ChildOf(parent)));
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), None);
}
