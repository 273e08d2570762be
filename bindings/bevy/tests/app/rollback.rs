use bevy::prelude::*;
use bevy_surefoot::steer::{Side, WallState};
use bevy_surefoot::*;

use crate::game::*;

const HERO: StableId = StableId(1);

/// Everything that has state, in entities that are numbered by `order`.
fn yard(order: [usize; 7]) -> Game {
    let mut game = Game::with(slide);
    let spawned = [(); 7].map(|()| game.add(()));
    let [hero, patrol, twin, raft, gate, zone, room] = order.map(|index| spawned[index]);
    let solid = Character::new(Config::default().solid(true)).unwrap();
    let follower = WallFollower::new(
        steer::WallFollower::new(3.0),
        WallState::new(Vec3::X, Side::Left),
    );
    game.entity_mut(hero).insert((
        HERO,
        solid.clone(),
        Motor::default(),
        Target::default(),
        at(0.0, 0.5, 0.0),
    ));
    game.entity_mut(patrol).insert((
        StableId(2),
        solid.clone(),
        follower,
        Viewer::default(),
        at(0.0, 0.0, 4.0),
    ));
    game.entity_mut(twin)
        .insert((StableId(3), solid, at(0.0, 0.0, 4.0)));
    game.entity_mut(raft).insert((
        StableId(4),
        Slides(Vec3::X),
        Interpolated::default(),
        at(0.0, 0.0, 0.0),
        children![(cuboid(3.0, 0.6, 3.0).moving(), StableId(6))],
    ));
    game.entity_mut(gate)
        .insert((StableId(5), cuboid(1.0, 2.0, 1.0), at(3.0, 1.0, -2.0)));
    game.entity_mut(zone)
        .insert((cuboid(2.0, 9.0, 9.0).trigger(), at(2.0, 0.0, 0.0)));
    game.entity_mut(room)
        .insert((cuboid(12.0, 8.0, 12.0), at(0.0, 4.0, 0.0)));
    game
}

fn find(game: &mut Game, id: StableId) -> Entity {
    let mut all = game.query::<(Entity, &StableId)>();
    all.iter(game).find(|one| *one.1 == id).unwrap().0
}

/// The state after each tick.
fn play(game: &mut Game, ticks: std::ops::Range<u32>) -> Vec<Vec<u8>> {
    let (hero, gate) = (find(game, HERO), find(game, StableId(5)));
    let tick = |tick| {
        let stick = if tick < 30 {
            Vec3::ZERO
        } else {
            Vec3::new(1.0, 0.0, -0.5)
        };
        game.edit::<Motor>(hero).input = MotorInput::new(stick).jump(tick % 50 > 35);
        if tick == 60 {
            game.edit::<Transform>(gate).translation.z += 1.0;
        }
        game.run(1);
        Level::save(game).unwrap()
    };
    ticks.map(tick).collect()
}

#[test]
fn a_replay_gives_the_same_bytes_here_and_in_an_app_with_other_entities() {
    let mut game = yard([0, 1, 2, 3, 4, 5, 6]);
    let first = play(&mut game, 0..120);
    assert!(first.windows(2).all(|pair| pair[0] != pair[1]));
    let hashes: Vec<_> = first.iter().map(|saved| Level::hash_of(saved)).collect();
    assert!(hashes.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(!game.heard::<Triggered>().is_empty());

    let mut other = yard([6, 5, 4, 3, 2, 1, 0]);
    assert!(play(&mut other, 0..120) == first);
    for from in [90, 20, 45] {
        for game in [&mut game, &mut other] {
            Level::restore(game, &first[from - 1]).unwrap();
            assert!(Level::save(game).unwrap() == first[from - 1]);
            assert!(
                play(game, from as u32..120) == first[from..],
                "from tick {from}"
            );
        }
    }
}

#[test]
fn a_saved_game_loads_into_an_app_that_has_not_ticked_yet() {
    let first = play(&mut yard([0, 1, 2, 3, 4, 5, 6]), 0..60);
    let mut fresh = yard([3, 2, 1, 0, 6, 5, 4]);
    Level::restore(&mut fresh, &first[19]).unwrap();
    assert!(play(&mut fresh, 20..60) == first[20..]);
}

#[test]
fn a_teleport_that_is_still_to_come_is_saved() {
    let mut game = Game::new();
    let hero = game.add(Character::default());
    game.run(5);
    game.edit::<Transform>(hero).translation.x = 30.0;
    let saved = Level::save(&mut game).unwrap();
    game.run(5);
    let first = game.feet(hero);
    Level::restore(&mut game, &saved).unwrap();
    game.run(5);
    assert_eq!((game.feet(hero), first.x), (first, 30.0));
}

#[test]
fn a_restore_leaves_no_report_from_the_future() {
    let mut game = Game::new();
    game.add((cuboid(9.0, 1.0, 9.0), at(0.0, -0.5, 0.0)));
    let hero = game.add((Character::default(), at(0.0, 1.0, 0.0)));
    game.run(1);
    let saved = Level::save(&mut game).unwrap();
    game.run(60);
    assert!(game.edit::<Character>(hero).report().ground.is_grounded());
    Level::restore(&mut game, &saved).unwrap();
    assert_eq!(*game.edit::<Character>(hero).report(), Default::default());
}

#[test]
fn damaged_short_or_2d_bytes_are_refused_and_change_nothing() {
    let mut game = yard([0, 1, 2, 3, 4, 5, 6]);
    let states = play(&mut game, 0..10);
    for index in 0..states[0].len() {
        let mut damaged = states[0].clone();
        damaged[index] ^= 4;
        assert!(Level::restore(&mut game, &damaged).is_err());
        assert!(Level::restore(&mut game, &states[0][..index]).is_err());
    }
    let flat = Level2::save(&mut game).unwrap();
    let error = Level::restore(&mut game, &flat).unwrap_err();
    assert!(error.to_string().contains("it is a 2D"), "{error}");
    assert!(Level::save(&mut game).unwrap() == states[9]);
    assert!(Level::save(&mut World::new()).is_err());
}

#[test]
fn a_part_without_an_id_keeps_to_its_transform() {
    let mut game = Game::new();
    let lift = game.add(cuboid(1.0, 2.0, 1.0).moving());
    game.run(1);
    let saved = Level::save(&mut game).unwrap();
    game.edit::<Transform>(lift).translation.y = 3.0;
    game.run(1);
    Level::restore(&mut game, &saved).unwrap();
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), Some((lift, 4.0)));
}

#[test]
fn a_level_that_was_saved_without_agents_by_the_first_version_opens() {
    let mut game = yard([0, 1, 2, 3, 4, 5, 6]);
    game.run(20);
    let saved = Level::save(&mut game).unwrap();
    let (mut old, mut rest) = (b"SFBEVY\x01\x00".to_vec(), &saved[8..saved.len() - 8]);
    for place in 0.. {
        let Some(length) = rest.first_chunk().copied().map(u32::from_le_bytes) else {
            break;
        };
        let field = rest.split_off(..4 + length as usize).unwrap();
        if place < 3 || (place - 3) % 7 < 6 {
            old.extend(field);
        }
    }
    let add = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    old.extend(old.iter().fold(0xcbf2_9ce4_8422_2325, add).to_le_bytes());
    game.run(20);
    Level::restore(&mut game, &old).unwrap();
    assert!(old.len() < saved.len() && Level::save(&mut game).unwrap() == saved);
}
