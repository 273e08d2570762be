use bevy::prelude::*;
use bevy_surefoot::*;

use crate::game::*;

/// One length in each tick of four frames.
fn running() -> (Game, Entity) {
    let mut game = Game::with(slide);
    game.set_frames_per_tick(4);
    game.add_floor();
    let hero = game.add(walker(Vec3::X / DT));
    game.run(8);
    (game, hero)
}

#[test]
fn frames_between_ticks_move_evenly_and_change_no_step() {
    let (mut game, hero) = running();
    for frame in 1..=16 {
        game.run(1);
        assert_near(
            game.translation(hero),
            Vec3::new(1.0 + frame as f32 / 4.0, SKIN, 0.0),
            1e-4,
        );
    }
    let mut plain = Game::new();
    plain.add_floor();
    let twin = plain.add(walker(Vec3::X / DT));
    plain.entity_mut(twin).remove::<Interpolated>();
    plain.run(6);
    assert_eq!(game.feet(hero), plain.translation(twin));
}

#[test]
fn a_transform_written_between_ticks_is_a_teleport() {
    let (mut game, hero) = running();
    game.run(1);
    game.edit::<Transform>(hero).translation = Vec3::new(-20.0, SKIN, 3.0);
    game.run(1);
    assert_eq!(game.translation(hero), Vec3::new(-20.0, SKIN, 3.0));
    game.run(2);
    assert_near(game.feet(hero), Vec3::new(-19.0, SKIN, 3.0), 1e-4);
}

#[test]
fn a_teleport_within_a_tick_is_not_drawn_as_a_glide() {
    fn by_transform(mut hero: Single<&mut Transform, With<Character>>) {
        hero.translation.x = -20.0;
    }
    fn by_call(mut hero: Single<&mut Character>) -> Result {
        Ok(hero.teleport([-20.0, 0.0, 0.0])?)
    }
    for calls in [false, true] {
        let (mut game, hero) = running();
        let mut schedules = game.resource_mut::<Schedules>();
        match calls {
            true => schedules.add_systems(FixedUpdate, by_call),
            false => schedules.add_systems(FixedUpdate, by_transform),
        };
        game.run(5);
        assert_near(game.translation(hero), Vec3::new(-19.0, SKIN, 0.0), 1e-3);
    }
}

#[test]
fn turning_or_sorting_it_at_every_frame_disturbs_nothing() {
    let mut game = Game::new();
    game.set_frames_per_tick(4);
    let hero = game.add(Character2::new(Config::top_down(0.4)).unwrap());
    game.edit::<Character2>(hero).wish = Wish::walk(Vec2::X / DT);
    game.run(4);
    for frame in (1..=16).map(|frame| frame as f32) {
        let mut transform = game.edit::<Transform>(hero);
        (transform.translation.z, transform.rotation) = (frame, Quat::from_rotation_z(frame));
        game.run(1);
        let transform = game.get::<Transform>(hero).unwrap();
        assert_eq!(transform.rotation, Quat::from_rotation_z(frame));
        if frame >= 4.0 {
            assert_near(
                transform.translation,
                Vec3::new(frame / 4.0, 0.0, frame),
                1e-4,
            );
        }
    }
}

#[test]
fn a_platform_that_skips_leaves_its_rider_behind() {
    for (skips, end) in [(false, 3.0), (true, 0.0)] {
        let mut game = Game::with(slide);
        game.add_floor();
        let slab = Part::from(Cuboid::new(2.0, 0.2, 2.0)).moving();
        let slab = game.add((slab, Interpolated::default()));
        let hero = game.add((Character::default(), at(0.0, 0.1, 0.0)));
        game.run(5);
        game.edit::<Transform>(slab).translation.x = 3.0;
        if skips {
            game.edit::<Interpolated>(slab).skip();
        }
        game.run(3);
        assert!((game.feet(hero).x - end).abs() < 0.01, "skips: {skips}");
    }
}

#[test]
fn a_rider_and_its_turning_platform_are_drawn_together() {
    let mut game = Game::with(|app| {
        slide(app);
        let spin = |mut disc: Single<&mut Transform, With<Part>>| disc.rotate_y(DT);
        app.add_systems(FixedUpdate, spin);
    });
    game.set_frames_per_tick(4);
    let disc = Part::from(Cylinder::new(3.0, 1.0)).moving();
    let disc = game.add((disc, Interpolated::default(), Slides(Vec3::X * 9.0)));
    let hero = game.add((Character::default(), at(2.0, 0.5, 0.0)));
    game.run(12);
    let seat = |game: &Game| {
        let [hero, disc] = [hero, disc].map(|one| game.get::<GlobalTransform>(one).unwrap());
        hero.reparented_to(disc).translation
    };
    let first = seat(&game);
    for _ in 0..50 {
        game.run(1);
        assert_near(seat(&game), first, 1e-3);
    }
    assert!(game.feet(hero).x > 3.0);
}
