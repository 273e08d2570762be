//! Blend spaces and rails allocate when they are built, and never after.

use std::hint::black_box;

use allocation_counter::measure;
use surefoot::Vec3;
use surefoot::blend::{Cycle, Cycles, DirectionalBlend, LineBlend};
use surefoot::rail::{Ends, Follower, Progress, Rail};

#[test]
fn evaluating_a_blend_allocates_nothing() {
    let samples = [(0.0, 0.0), (0.0, 2.0), (120.0, 2.0), (-120.0, 2.0)];
    let build = || DirectionalBlend::new(samples).unwrap();
    assert!(measure(|| drop(black_box(build()))).count_total > 0);
    let (space, line) = (build(), LineBlend::angles([0.0, 90.0]).unwrap());
    let cycles = Cycles::new([Cycle::new(1.0, 2.0); 4]).unwrap();
    let used = measure(|| {
        for speed in [0.0, 1.0, 9.0] {
            let weights = space.weights(30.0, speed);
            let rate = cycles.playback_rate(&weights, speed);
            black_box((
                line.weights(speed),
                cycles.advance(0.0, &weights, rate, 0.1),
            ));
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn following_a_rail_allocates_nothing() {
    let rail: Rail = Rail::smooth([Vec3::X, Vec3::Y, Vec3::Z], Ends::Closed).unwrap();
    let used = measure(|| {
        for follower in [false, true].map(|keep| Follower::default().keep_branch(keep)) {
            let point = follower.step(&rail, &mut Progress::default(), [0.0, 2.0, 1.0], 0.1);
            black_box(rail.rotation(point.along));
        }
    });
    assert_eq!(used.count_total, 0);
}
