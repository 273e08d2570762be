use bevy::prelude::*;
use bevy_surefoot::sight::Change;
use bevy_surefoot::*;

use crate::game::*;

fn changes(game: &mut Game, ticks: u32) -> Vec<(Entity, Entity, Change)> {
    game.run(ticks);
    let heard = game.heard::<Sighting>().into_iter();
    heard
        .map(|one| (one.viewer, one.target, one.change))
        .collect()
}

#[test]
fn a_guard_notices_once_it_turns_and_forgets_a_thief_that_was_despawned() {
    let mut game = Game::new();
    let sight = Sight::default().memory(1.0).unwrap();
    let guard = game.add(Viewer::new(sight).eye(Vec3::Y * 1.6).watching(2));
    game.add((cuboid(0.2, 2.4, 9.0), at(2.0, 0.0, 0.0)));
    let thief = game.add((
        Target::default().points([Vec3::Y * 1.6]).teams(2),
        at(3.0, 0.0, 0.0),
    ));
    let low = game.add((Target::default().teams(2), at(3.0, 0.0, 1.0)));
    let friend = game.add((Target::default(), at(1.0, 1.6, 0.0)));
    assert_eq!(changes(&mut game, 128), []);

    game.edit::<Transform>(guard).look_to(Vec3::X, Vec3::Y);
    assert_eq!(changes(&mut game, 128), [(guard, thief, Change::Noticed)]);
    let known = game
        .resource::<Senses>()
        .awareness(guard, thief)
        .last_known();
    assert_eq!(known, Some(Vec3::new(3.0, 0.0, 0.0).into()));

    for gone in [thief, low, friend] {
        game.despawn(gone);
    }
    let wanted = [Change::Lost, Change::Forgotten].map(|change| (guard, thief, change));
    assert_eq!(changes(&mut game, 128), wanted);
}

#[test]
fn a_2d_viewer_looks_the_other_way_when_its_parent_is_mirrored() {
    let mut game = Game::new();
    let sprite = game.add(Transform::IDENTITY);
    let guard = game.add((Viewer2::default(), ChildOf(sprite)));
    let thief = game.add((Target2::default(), at(-3.0, 0.0, 5.0)));
    assert_eq!(changes(&mut game, 128), []);
    game.edit::<Transform>(sprite).scale.x = -1.0;
    assert_eq!(changes(&mut game, 128), [(guard, thief, Change::Noticed)]);
}

#[test]
fn a_noise_is_known_by_the_entity_that_made_it() {
    let mut game = Game::new();
    let (guard, stone) = (game.add((Viewer::default(), StableId(4))), game.add(()));
    game.resource_mut::<Senses>()
        .hear(guard, stone, Vec3::Z, 0.5);
    game.run(2);
    let known: Vec<_> = game.resource::<Senses>().known_to(guard).collect();
    assert_eq!((known.len(), known[0].0), (1, stone));
    assert_eq!(known[0].1.last_known(), Some(Vec3::Z.into()));
}
