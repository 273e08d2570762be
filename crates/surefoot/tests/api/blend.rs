//! Blend spaces, their smoothing and their shared phase.

use surefoot::Vec2;
use surefoot::blend::{
    self, Cycle, Cycles, DirectionalBlend, LineBlend, Motion, PlaneBlend, Weights,
};

use crate::dice::Dice;
use crate::near::{near, near2};

#[track_caller]
pub fn assert_shares(weights: Weights) {
    assert!(
        weights
            .iter()
            .all(|(_, weight)| weight > 0.0 && weight <= 1.0),
        "{weights:?}"
    );
    near(weights.iter().map(|(_, weight)| weight).sum(), 1.0, 1e-6);
}

#[track_caller]
fn assert_weights(weights: Weights, wanted: &[f32]) {
    assert_shares(weights);
    for (clip, &weight) in wanted.iter().enumerate() {
        near(weights.get(clip), weight, 1e-4);
    }
}

/// The largest change of any weight from one answer to the next.
fn largest_step(answers: impl Iterator<Item = Weights>) -> f32 {
    let answers: Vec<_> = answers.inspect(|&weights| assert_shares(weights)).collect();
    let steps = answers.windows(2).flat_map(|pair| {
        let clips = pair[0].iter().chain(pair[1].iter());
        clips.map(|(clip, _)| (pair[0].get(clip) - pair[1].get(clip)).abs())
    });
    steps.fold(0.0, f32::max)
}

/// Idle, then each ring of (clips, speed) from forward round to the right.
fn rings(rings: &[(u16, f32)]) -> Vec<(f32, f32)> {
    let ring = |&(clips, speed): &(u16, f32)| {
        (0..clips).map(move |k| (f32::from(k) * 360.0 / f32::from(clips), speed))
    };
    [(0.0, 0.0)]
        .into_iter()
        .chain(rings.iter().flat_map(ring))
        .collect()
}

fn mean(weights: Weights, samples: &[Vec2]) -> Vec2 {
    weights.iter().fold(Vec2::ZERO, |sum, (clip, weight)| {
        sum + samples[clip] * weight
    })
}

#[test]
fn a_line_holds_at_its_ends() {
    let space = LineBlend::new([0.0, 2.0, 6.0]).unwrap();
    assert_weights(space.weights(3.0), &[0.0, 0.75, 0.25]);
    assert_weights(space.weights(9.0), &[0.0, 0.0, 1.0]);
    assert_weights(space.weights(-1.0), &[1.0, 0.0, 0.0]);
}

#[test]
fn angles_blend_across_the_seam() {
    let space = LineBlend::angles([0.0, 90.0, 180.0, -90.0]).unwrap();
    assert_weights(space.weights(-170.0), &[0.0, 0.0, 0.8889, 0.1111]);
    assert!(largest_step((-400..400).map(|degrees| space.weights(degrees as f32))) < 0.0112);
}

#[test]
fn smoothing_goes_the_short_way_at_any_frame_rate() {
    for steps in [1, 30, 144] {
        let (mut motion, mut value) = (Motion::default(), 0.0);
        let (rate, dt) = (std::f32::consts::LN_2, 1.0 / steps as f32);
        motion.follow(170.0, 4.0, rate, 1.0);
        assert_eq!(
            (motion.direction, motion.speed),
            (170.0, 2.0),
            "from rest it does not swing round"
        );
        for _ in 0..steps {
            motion.follow(-170.0, 4.0, rate, dt);
            value = blend::smooth_toward(value, 8.0, rate, dt);
        }
        near(motion.direction.abs(), 180.0, 1e-3);
        near(motion.speed, 3.0, 1e-4);
        near(value, 4.0, 1e-4);
        motion.follow(None, 9.0, rate, 1.0);
        near(motion.direction.abs(), 180.0, 1e-3);
        near(motion.speed, 1.5, 1e-4);
    }
}

#[test]
fn inside_the_samples_their_mean_is_the_input() {
    let space = PlaneBlend::new([Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap();
    assert_weights(space.weights([0.25, 0.25]), &[0.5, 0.25, 0.25]);
}

#[test]
fn outside_the_samples_the_nearest_edge_counts() {
    let space = PlaneBlend::new([Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap();
    assert_weights(space.weights([1.0, 0.5]), &[0.0, 0.75, 0.25]);
    assert_weights(space.weights([0.0, 1e30]), &[0.0, 0.0, 1.0]);
}

#[test]
fn collinear_samples_blend_along_their_line() {
    let space = PlaneBlend::new([[0.0, 0.0], [1.0, 0.0], [3.0, 0.0]]).unwrap();
    assert_weights(space.weights([2.0, 5.0]), &[0.0, 0.5, 0.5]);
}

#[test]
fn samples_that_rounding_takes_off_a_line_are_not_hidden() {
    let on_line = |k: f32| Vec2::new(0.1, 0.37) * k;
    let space = PlaneBlend::new((0..7).map(|k| on_line(k as f32))).unwrap();
    for (clip, side) in (0..7).flat_map(|clip| [(clip, -1.0), (clip, 1.0)]) {
        near(
            space
                .weights(on_line(clip as f32) + Vec2::new(-0.37, 0.1) * side)
                .get(clip),
            1.0,
            1e-3,
        );
    }
}

#[test]
fn twins_are_refused_by_name_and_one_sample_is_enough() {
    let errors = [
        LineBlend::new([0.0, 1.0, 1.0, 2.0]).unwrap_err(),
        LineBlend::angles([0.0, 180.0, -180.0]).unwrap_err(),
        PlaneBlend::new([Vec2::X, Vec2::Y, Vec2::Y]).unwrap_err(),
        DirectionalBlend::new([(0.0, 1.0), (0.0, 0.0), (90.0, 0.0)]).unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().starts_with("samples 1 and 2"), "{error}");
    }
    assert!(LineBlend::new([]).is_err() && DirectionalBlend::new([(0.0, -1.0)]).is_err());
    assert_weights(LineBlend::new([3.0]).unwrap().weights(0.5), &[1.0]);
    assert_weights(LineBlend::angles([3.0]).unwrap().weights(0.5), &[1.0]);
    assert_weights(PlaneBlend::new([Vec2::X]).unwrap().weights(Vec2::Y), &[1.0]);
    assert_weights(
        DirectionalBlend::new([(0.0, 0.0)])
            .unwrap()
            .weights(5.0, 5.0),
        &[1.0],
    );
}

#[test]
fn no_weight_jumps_across_a_square() {
    let space = PlaneBlend::new([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::splat(1.0)]).unwrap();
    assert!(largest_step((-500..=1500).map(|x| space.weights([x as f32 / 1000.0, 0.3]))) < 0.00101);
}

#[test]
fn standing_still_plays_the_idle_clip() {
    let space = DirectionalBlend::new(rings(&[(4, 1.0)])).unwrap();
    assert_weights(space.weights(None, 0.0), &[1.0]);
    assert_weights(space.weights(77.0, 0.0), &[1.0]);
    assert_weights(space.weights(0.0, 0.5), &[0.5, 0.5]);
}

#[test]
fn rings_keep_the_speed_and_mirror_left_and_right() {
    for clips in [4, 8] {
        let samples = rings(&[(clips, 2.0), (clips, 6.0)]);
        let space = DirectionalBlend::new(samples.clone()).unwrap();
        let mirrored = |clip: usize| {
            let (direction, speed) = samples[clip];
            samples
                .iter()
                .position(|&sample| sample == ((360.0 - direction) % 360.0, speed))
                .unwrap()
        };
        for speed in [0.7, 2.0, 4.0, 6.0, 9.0] {
            let directions = (-360..=360).map(|halves| halves as f32 / 2.0);
            assert!(
                largest_step(
                    directions
                        .clone()
                        .map(|direction| space.weights(direction, speed))
                ) < 0.03
            );
            for direction in directions {
                let weights = space.weights(direction, speed);
                near(
                    weights
                        .iter()
                        .map(|(clip, weight)| samples[clip].1 * weight)
                        .sum(),
                    speed.min(6.0),
                    1e-4,
                );
                for (clip, weight) in weights.iter() {
                    near(
                        space.weights(-direction, speed).get(mirrored(clip)),
                        weight,
                        1e-4,
                    );
                    assert!(
                        speed != 2.0 || samples[clip].1 == 2.0,
                        "a walk plays only walks"
                    );
                }
            }
        }
    }
}

#[test]
fn clips_that_all_go_forward_blend_by_speed() {
    let space = DirectionalBlend::new([(0.0, 0.0), (0.0, 2.0), (0.0, 6.0)]).unwrap();
    assert_weights(space.weights(0.0, 3.0), &[0.0, 0.75, 0.25]);
    assert_weights(space.weights(180.0, 3.0), &[1.0]);
}

/// Up to 16 points, on a lattice (so many are in line or on a circle) or shaken off it.
fn scatter(dice: &mut Dice) -> Vec<Vec2> {
    let (shake, density) = ([0.0, 0.3][dice.below(2)], 1 + dice.below(5));
    let mut points = Vec::new();
    for cell in 0..16 {
        if dice.below(5) < density || cell == 15 && points.is_empty() {
            let [x, y] = [cell % 4, cell / 4].map(|k| k as f32 - 1.0 + dice.between(-shake, shake));
            points.push(Vec2::new(x, y));
        }
    }
    points
}

/// Sweeps from 0 to 1, then zooms in on the largest step: a slope shrinks away, and a jump stays.
#[track_caller]
fn assert_continuous(at: impl Fn(f32) -> Weights) {
    let (mut start, mut width) = (0.0, 1.0);
    let step = |start: f32, width: f32| largest_step([at(start), at(start + width)].into_iter());
    for _ in 0..3 {
        width /= 64.0;
        let starts = (0..64).map(|k| start + k as f32 * width);
        start = starts
            .map(|start| (start, step(start, width)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap()
            .0;
    }
    assert!(
        step(start, width) < 0.05,
        "jumps from {:?} to {:?}",
        at(start),
        at(start + width)
    );
}

#[test]
fn random_planes_keep_the_rules() {
    let mut dice = Dice::new(1);
    for _ in 0..300 {
        let samples = scatter(&mut dice);
        let space = PlaneBlend::new(samples.clone()).unwrap();
        for (clip, &sample) in samples.iter().enumerate() {
            assert_eq!(space.weights(sample).get(clip), 1.0);
        }
        let [a, b, c] = [(); 3].map(|()| samples[dice.below(samples.len())]);
        let inside = a
            .lerp(b, dice.between(0.0, 1.0))
            .lerp(c, dice.between(0.0, 1.0));
        near2(mean(space.weights(inside), &samples), inside);
        let [from, to] =
            [(); 2].map(|()| Vec2::new(dice.between(-3.0, 4.0), dice.between(-3.0, 4.0)));
        let nearest = mean(space.weights(from), &samples);
        let beyond = |&sample: &Vec2| (sample - nearest).dot(from - nearest) > 2e-3;
        assert!(
            !samples.iter().any(beyond),
            "not the nearest point of the hull"
        );
        assert_continuous(|share| space.weights(from.lerp(to, share)));
    }
}

#[test]
fn random_directional_spaces_keep_the_rules() {
    let mut dice = Dice::new(2);
    for _ in 0..300 {
        let polar = |point: Vec2| (point.signed_angle_to(Vec2::Y), point.length());
        let samples: Vec<_> = scatter(&mut dice).into_iter().map(polar).collect();
        let space = DirectionalBlend::new(samples.clone()).unwrap();
        for (clip, &(direction, speed)) in samples.iter().enumerate() {
            assert_eq!(space.weights(direction, speed).get(clip), 1.0);
        }
        let (direction, speed) = (dice.between(-180.0, 180.0), dice.between(0.0, 4.0));
        assert_continuous(|share| space.weights(share * 370.0, speed));
        assert_continuous(|share| {
            let signed = (share - 0.4) * 8.0;
            space.weights(
                direction + if signed < 0.0 { 180.0 } else { 0.0 },
                signed.abs(),
            )
        });
    }
}

#[test]
fn cycles_share_one_phase() {
    let weights = LineBlend::new([2.0, 6.0]).unwrap().weights(4.0);
    let cycles = Cycles::new([Cycle::new(1.0, 2.0), Cycle::new(0.6, 6.0)]).unwrap();
    near(cycles.seconds(&weights), 0.8, 1e-6);
    near(cycles.advance(0.0, &weights, 1.0, 0.4), 0.5, 1e-6);
    near(cycles.advance(0.75, &weights, 1.0, 0.4), 0.25, 1e-6);
    near(cycles.advance(0.25, &weights, -1.0, 0.4), 0.75, 1e-6);
    assert!(
        Cycles::new([Cycle::new(0.0, 1.0)])
            .unwrap_err()
            .to_string()
            .starts_with("cycle 0")
    );
}

#[test]
fn the_playback_rate_keeps_feet_from_sliding() {
    let half_each = LineBlend::new([0.0, 1.0]).unwrap().weights(0.5);
    let rate = |cycles: [Cycle; 2], speed| {
        Cycles::new(cycles)
            .unwrap()
            .playback_rate(&half_each, speed)
    };
    let walk = Cycle::new(1.0, 2.0);
    // The blend covers (2 + 3.6) / 2 in 0.8 seconds.
    near(rate([walk, Cycle::new(0.6, 6.0)], 7.0), 2.0, 1e-6);
    near(
        rate([walk, walk.direction(90.0)], 2.0),
        std::f32::consts::SQRT_2,
        1e-6,
    );
    assert_eq!(rate([Cycle::new(3.0, 0.0); 2], 0.0), 1.0);
}
