use surefoot::{MotorInput, MotorMode, Snapshot, Vec3};

use crate::demo::Demo;
use crate::game::{Game, Outcome, SNEAK, THIEF};
use crate::guard::Task;
use crate::level::HINGE;

/// Plays the script to its end, and shows each tick with its input.
fn play_demo(mut watch: impl FnMut(&mut Game, MotorInput)) -> Game {
    let (mut game, mut demo) = (Game::new().unwrap(), Demo::default());
    for _ in 0..3600 {
        let input = demo.input(&game);
        game.tick(input).unwrap();
        watch(&mut game, input);
        if game.outcome().is_some() {
            return game;
        }
    }
    panic!("the thief is stuck at {:?}", game.bodies[THIEF].position());
}

/// Plays with one input until something is so, which must be within a minute.
#[track_caller]
fn play_until(game: &mut Game, input: MotorInput, is_so: impl Fn(&Game) -> bool) {
    let mut ticks = (0..3600).map(|_| game.tick(input).is_ok() && is_so(game));
    assert!(ticks.any(|is_so| is_so), "it never came to that");
}

fn all_do(game: &Game, task: Task) -> bool {
    game.guards.iter().all(|guard| guard.task == task)
}

#[test]
fn the_script_makes_every_move_takes_a_blow_and_wins() {
    use MotorMode::*;
    let mut modes = Vec::new();
    let game = play_demo(|game, _| modes.push(game.motor.mode()));
    modes.dedup();
    modes.retain(|&mode| mode != Normal);
    assert_eq!(
        modes,
        [Swimming, Mantling, Climbing, Mantling, Dashing, Mantling]
    );
    assert_eq!((game.outcome(), game.lives), (Some(Outcome::Won), 2));
}

#[test]
fn the_guards_chase_through_the_door_and_go_back_to_their_beats() {
    let mut game = play_demo(|game, _| {
        assert!(game.reports().iter().all(|report| report.crushed.is_none()));
    });
    let inside = |game: &Game| {
        let guards = game.bodies[..THIEF].iter();
        guards.filter(|body| body.position().z < HINGE.z).count()
    };
    assert!(all_do(&game, Task::Chase) && inside(&game) == THIEF);
    play_until(&mut game, MotorInput::default(), |game| {
        all_do(game, Task::Patrol) && inside(game) == 0 && game.door == 0.0
    });
}

#[test]
fn running_behind_a_guard_is_heard_and_sneaking_is_not() {
    for (speed, is_heard) in [(SNEAK, false), (6.0, true)] {
        let mut game = Game::new().unwrap();
        game.bodies[THIEF].teleport([8.3, 0.0, -4.5]).unwrap();
        let input = MotorInput::new(-Vec3::Z).speed(speed);
        play_until(&mut game, input, |game| {
            game.bodies[THIEF].position().z < -6.2
        });
        assert_eq!(game.guards[2].task == Task::Search, is_heard);
        assert!(!game.awareness(2).is_in_sight());
    }
}

#[test]
fn a_thief_who_stands_in_the_yard_is_seen_and_caught() {
    let mut game = Game::new().unwrap();
    game.bodies[THIEF].teleport([-3.0, 0.0, -7.0]).unwrap();
    play_until(&mut game, MotorInput::default(), |game| {
        game.outcome() == Some(Outcome::Caught)
    });
}

/// As over a network: it guesses some ticks of input wrongly, rolls back, and plays the real one.
#[test]
fn wrong_guesses_that_are_rolled_back_leave_no_trace() {
    let (mut peer, mut confirmed, mut tick) = (Game::new().unwrap(), Snapshot::new(), 0);
    play_demo(|game, input| {
        tick += 1;
        confirmed.save(&mut peer);
        for _ in 0..tick % 8 {
            peer.tick(MotorInput::new(Vec3::X).jump(true).dash(tick % 3 == 0))
                .unwrap();
        }
        confirmed.restore(&mut peer).unwrap();
        peer.tick(input).unwrap();
        confirmed.save(&mut peer);
        assert_eq!(
            confirmed.hash(),
            Snapshot::of(game).hash(),
            "at tick {tick}"
        );
    });
    assert_eq!(peer.outcome(), Some(Outcome::Won));
}

#[test]
fn a_saved_game_goes_on_the_same_way_in_a_new_one() {
    let (mut peer, mut tick) = (Game::new().unwrap(), 0);
    play_demo(|game, input| {
        tick += 1;
        if tick % 250 == 0 {
            peer = Game::new().unwrap();
            let bytes = Snapshot::of(game).to_bytes();
            Snapshot::from_bytes(&bytes)
                .unwrap()
                .restore(&mut peer)
                .unwrap();
        } else {
            peer.tick(input).unwrap();
        }
        assert_eq!(
            Snapshot::of(&mut peer).hash(),
            Snapshot::of(game).hash(),
            "at tick {tick}"
        );
    });
}
