//! Once its buffers have grown, a step allocates nothing.

use allocation_counter::measure;
use surefoot::*;

use crate::rollback::Game;
use crate::stage::*;

#[test]
fn a_tick_with_a_motor_a_lift_and_triggers_allocates_nothing() {
    let mut game = Game::new();
    let mut play = |ticks: std::ops::Range<u32>| {
        measure(|| ticks.for_each(|tick| _ = game.tick(tick))).count_total
    };
    assert!(play(0..140) > 0);
    assert_eq!(play(140..200), 0);
}

#[test]
fn a_solid_crowd_on_steps_allocates_nothing() {
    let steps = profile(&[[-9.0, 0.0], [1.0, 0.0], [1.0, 0.2], [2.0, 0.2], [3.0, 3.0]]);
    let (world, mut crowd) = (world_of([steps]), Crowd::new());
    let config = Config::default().solid(true);
    let mut people = [-3.0, -2.0, -1.0, 0.0].map(|x| stand(&world, config, [x, 0.0, 0.1 * x]));
    let start = people.each_ref().map(Character::state);
    let mut play = || {
        for (body, state) in people.iter_mut().zip(start) {
            body.restore(state);
        }
        for _ in 0..90 {
            crowd.step(&world, &mut people, &[Wish::walk([4.0, 0.0, 0.0]); 4], DT);
        }
    };
    play();
    assert_eq!(measure(play).count_total, 0);
}
