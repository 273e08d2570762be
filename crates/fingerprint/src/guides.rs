//! What needs no world: facing, blend spaces and rails.

use surefoot::blend::{Cycle, Cycles, DirectionalBlend, Motion};
use surefoot::rail::{Ends, Follower, Progress, Rail};
use surefoot::{Axes, Error, Quat, Vec3};

use crate::Tally;
use crate::levels::Dimension;

const DT: f32 = 1.0 / 60.0;

pub fn facing_and_blending(tally: &mut Tally) -> Result<(), Error> {
    let clips = [
        (0.0, 0.0),
        (0.0, 2.0),
        (80.0, 1.5),
        (180.0, 1.2),
        (-100.0, 1.5),
        (20.0, 5.0),
    ];
    let space = DirectionalBlend::new(clips)?;
    let cycles =
        Cycles::new(clips.map(|(direction, speed)| {
            Cycle::new(1.0 + tally.deal(0.3), speed).direction(direction)
        }))?;
    let (axes, mut motion, mut phase) = (Axes::UNREAL, Motion::default(), 0.0);
    let (mut facing, mut rotation) = (axes.forward(), Quat::IDENTITY);
    for _ in 0..300 {
        let velocity: Vec3 = tally.deal_vector([5.0; 3]);
        facing = axes.smooth_toward(facing, velocity, 5.0, DT);
        rotation = rotation.slerp(Quat::between(facing, velocity), 0.3);
        motion.follow(
            axes.direction(velocity, facing),
            velocity.length(),
            10.0,
            DT,
        );
        let weights = space.weights(motion.direction, motion.speed);
        phase = cycles.advance(
            phase,
            &weights,
            cycles.playback_rate(&weights, motion.speed),
            DT,
        );
        tally.vectors([facing]);
        tally.numbers(<[f32; 4]>::from(rotation));
        tally.numbers(weights.iter().map(|(_, weight)| weight).chain([phase]));
    }
    Ok(())
}

pub fn rails<V: Dimension>(tally: &mut Tally) -> Result<(), Error> {
    let points = [(); 40].map(|()| tally.deal_vector::<V>([20.0; 3]));
    for rail in [
        Rail::<V>::smooth(points, Ends::Closed)?,
        Rail::<V>::polyline(points, Ends::Open)?,
    ] {
        let (follower, mut progress) = (Follower::default().speed(30.0), Progress::default());
        for _ in 0..200 {
            let target = tally.deal_vector::<V>([25.0; 3]);
            for place in [
                rail.nearest(target),
                rail.at(tally.deal(500.0)),
                follower.step(&rail, &mut progress, target, DT),
            ] {
                tally.vectors([place.position, place.tangent]);
            }
        }
    }
    Ok(())
}
