use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_surefoot::*;

use crate::game::*;

#[test]
fn a_fall_ends_in_one_landing_that_names_the_floor() {
    let mut game = Game::new();
    let floor = game.add_floor();
    let hero = game.add((walker(Vec3::X), at(0.0, 2.5, 0.0)));
    game.run(64);
    assert_near(game.feet(hero), Vec3::new(1.0, SKIN, 0.0), 1e-3);
    let [landed] = game.heard::<Landed>()[..] else {
        panic!("not one landing")
    };
    assert_eq!((landed.character, landed.on), (hero, Some(floor)));
    assert!((landed.speed - 10.0).abs() < 0.1);
}

#[test]
fn a_2d_character_jumps_onto_a_one_way_ledge_and_keeps_its_z() {
    let mut game = Game::new();
    game.add((Part2::from(Rectangle::new(20.0, 1.0)), at(0.0, -0.5, -3.0)));
    let ledge = Part2::from(Segment2d::new(-Vec2::X, Vec2::X)).one_way();
    let ledge = game.add((ledge, at(0.0, 1.0, 0.0)));
    let hero = game.add((Motor2::default(), at(0.0, 0.0, 7.0)));
    game.run(2);
    game.edit::<Motor2>(hero).input = MotorInput::default().jump(true);
    game.run(64);
    assert_near(
        game.translation(hero),
        Vec3::new(0.0, 1.0 + SKIN, 7.0),
        1e-3,
    );
    assert_eq!(game.heard::<Landed>().last().unwrap().on, Some(ledge));
}

#[test]
fn it_rides_a_part_whose_parent_moves_and_falls_when_that_is_despawned() {
    let mut game = Game::with(slide);
    let lift = game.add((
        at(0.0, 0.0, 0.0),
        children![(cuboid(2.0, 1.0, 2.0).moving(), at(0.0, -0.5, 0.0))],
    ));
    let hero = game.add(Character::default());
    game.run(1);
    game.entity_mut(lift)
        .insert(Slides(Vec3::new(3.0, 1.0, 0.0)));
    game.run(64);
    assert_near(game.feet(hero), Vec3::new(3.0, 1.0 + SKIN, 0.0), 1e-3);
    game.despawn(lift);
    game.run(64);
    assert!(game.feet(hero).y < -5.0);
}

#[test]
fn a_press_that_comes_down_is_named_as_crushing() {
    let mut game = Game::with(slide);
    game.add_floor();
    let press = game.add((
        cuboid(9.0, 1.0, 9.0).moving(),
        at(0.0, 3.0, 0.0),
        Slides(-Vec3::Y),
    ));
    let hero = game.add(Character::default());
    game.run(32);
    assert_eq!(game.heard::<Crushed>(), []);
    game.run(32);
    let crushed = game.heard::<Crushed>()[0];
    assert_eq!((crushed.character, crushed.by), (hero, Some(press)));
}

#[test]
fn triggers_tell_of_entries_and_of_exits_by_despawning() {
    let mut game = Game::new();
    game.add_floor();
    let zone = || (cuboid(4.0, 4.0, 4.0).trigger(), at(3.0, 0.0, 0.0));
    let (first, second) = (
        game.add((zone(), StableId(1))),
        game.add((zone(), StableId(2))),
    );
    let hero = game.add(walker(Vec3::X));
    let play = |game: &mut Game, ticks| -> Vec<_> {
        game.run(ticks);
        let heard = game.heard::<Triggered>().into_iter();
        heard
            .map(|one| (one.character, one.trigger, one.entered))
            .collect()
    };
    assert_eq!(
        play(&mut game, 128),
        [(hero, first, true), (hero, second, true)]
    );
    game.despawn(first);
    assert_eq!(play(&mut game, 1), [(hero, first, false)]);
    game.despawn(hero);
    assert_eq!(play(&mut game, 1), [(hero, second, false)]);
}

#[test]
fn solid_characters_block_each_other_and_bumps_name_them() {
    let mut game = Game::new();
    game.add_floor();
    let solid = Character::new(Config::default().solid(true)).unwrap();
    let (hero, other) = (
        game.add(solid.clone()),
        game.add((solid, at(2.0, 0.0, 0.0))),
    );
    game.edit::<Character>(hero).wish = Wish::walk(Vec3::X * 3.0);
    game.run(64);
    assert!((game.feet(hero).x - 1.2).abs() < 0.05);
    let bump = game
        .get::<Character>(hero)
        .unwrap()
        .bumps()
        .find_map(|bump| bump.character);
    assert_eq!(
        game.resource::<Level>().character(bump.unwrap()),
        Some(other)
    );
}

#[test]
fn under_a_turned_and_scaled_parent_it_walks_in_the_world() {
    let mut game = Game::new();
    game.add_floor();
    let parent = at(5.0, 0.0, 0.0)
        .with_scale(Vec3::new(2.0, 1.0, 4.0))
        .looking_to(Vec3::X, Vec3::Y);
    let parent = game.add(parent);
    let hero = game.add((walker(Vec3::Z), at(0.0, 0.0, -1.0), ChildOf(parent)));
    game.entity_mut(hero).remove::<Interpolated>();
    game.run(64);
    assert_near(game.feet(hero), Vec3::new(9.0, SKIN, 1.0), 1e-3);
    let drawn = game.get::<GlobalTransform>(hero).unwrap().translation();
    assert_near(drawn, game.feet(hero), 1e-5);
}

#[test]
fn it_steps_in_a_schedule_of_the_games_own_and_needs_no_assets() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Rollback;

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, SurefootPlugin::new(Rollback)));
    let hero = app.world_mut().spawn(Character::default()).id();
    app.update();
    let world = app.world_mut();
    world
        .resource_mut::<Time>()
        .advance_by(std::time::Duration::from_millis(100));
    (0..10).for_each(|_| world.run_schedule(Rollback));
    assert_near(
        world.get::<Transform>(hero).unwrap().translation,
        Vec3::Y * -10.0,
        1e-3,
    );
}

#[test]
fn a_motor_sees_the_level_and_so_mantles() {
    let mut game = Game::new();
    game.add_floor();
    game.add((cuboid(40.0, 2.0, 8.0), at(20.5, 1.0, 0.0)));
    let hero = game.add(Motor::new(MotorConfig::default().mantle_height(1.5)).unwrap());
    game.run(4);
    game.edit::<Motor>(hero).input = MotorInput::new(Vec3::X).jump(true);
    game.run(128);
    assert!(game.feet(hero).x > 2.0 && game.feet(hero).y > 1.9);
}
