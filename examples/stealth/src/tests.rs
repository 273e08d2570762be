use surefoot::Vec2;

use crate::game::{Game, Outcome, TICKS_A_SECOND};
use crate::guard::Task;
use crate::level::{BEATS, LOOT, TILE, centre};

const TO_THE_DOOR: [[i32; 2]; 3] = [[5, 12], [6, 8], [6, 7]];

/// Steers the thief through these cells, unless the game ends first.
fn go(game: &mut Game, route: &[[i32; 2]], run: bool) {
    for &cell in route {
        for tick in 0.. {
            let way = centre(cell) - game.thief().position();
            if way.length() < TILE / 4.0 || game.outcome.is_some() {
                break;
            }
            assert!(tick < 1000, "stuck on the way to {cell:?}");
            game.tick(way.normalize_or_zero(), run).unwrap();
        }
    }
}

/// Stands still until something is so, which must be within a minute.
#[track_caller]
fn wait(game: &mut Game, until: impl Fn(&Game) -> bool) {
    for _ in 0..60 * TICKS_A_SECOND as u32 {
        if until(game) {
            return;
        }
        game.tick(Vec2::ZERO, false).unwrap();
    }
    panic!("waited in vain, with the outcome {:?}", game.outcome);
}

fn is_at(game: &Game, guard: usize, cell: [i32; 2]) -> bool {
    game.bodies[guard].position().distance(centre(cell)) < TILE / 2.0
}

/// Trails the first guard round the hall, and hides in the vault until the second has passed.
fn shadow_the_guards(run: bool) -> Option<Outcome> {
    let mut game = Game::new().unwrap();
    let goes = |game: &Game, guard: usize, cell, way: Vec2| {
        game.outcome.is_some()
            || is_at(game, guard, cell) && game.guards[guard].facing.dot(way) > 0.9
    };
    go(&mut game, &TO_THE_DOOR, run);
    wait(&mut game, |game| goes(game, 0, [9, 3], -Vec2::Y));
    go(&mut game, &[[6, 6], [9, 6], [10, 3], [13, 3]], run);
    wait(&mut game, |game| goes(game, 0, [17, 6], Vec2::Y));
    go(&mut game, &[[16, 3], [18, 8]], run);
    wait(&mut game, |game| goes(game, 1, [21, 8], -Vec2::Y));
    go(&mut game, &[[18, 9], [20, 9], [23, 8]], run);
    wait(&mut game, |game| goes(game, 1, [21, 9], Vec2::Y));
    go(&mut game, &[[21, 8], [21, 6], [23, 5], LOOT], run);
    game.outcome
}

#[test]
fn sneaking_behind_the_guards_wins() {
    assert_eq!(shadow_the_guards(false), Some(Outcome::Won));
}

#[test]
fn running_the_same_way_is_heard_and_caught() {
    assert_eq!(shadow_the_guards(true), Some(Outcome::Caught));
}

#[test]
fn sneaking_straight_for_the_loot_is_seen_and_caught() {
    let mut game = Game::new().unwrap();
    go(&mut game, &TO_THE_DOOR, false);
    go(
        &mut game,
        &[[6, 6], [9, 6], [10, 10], [20, 10], [21, 6], LOOT],
        false,
    );
    assert_eq!(game.outcome, Some(Outcome::Caught));
}

#[test]
fn a_noise_behind_a_wall_draws_a_guard_who_then_goes_back_to_the_beat() {
    let mut game = Game::new().unwrap();
    go(&mut game, &[[6, 12], [6, 11]], false);
    wait(&mut game, |game| is_at(game, 0, [9, 11]));
    go(&mut game, &[[6, 9], [6, 12]], true);
    assert_eq!(game.guards[0].task, Task::Search);
    assert!(!game.awareness(0).is_in_sight());

    // The wall is as near to the noise as it gets.
    wait(&mut game, |game| game.bodies[0].position().x < 8.5 * TILE);
    wait(&mut game, |game| game.guards[0].task == Task::Return);
    wait(&mut game, |game| is_at(game, 0, BEATS[0][1]));
    assert_eq!((game.guards[0].task, game.outcome), (Task::Patrol, None));
}
