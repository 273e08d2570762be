//! Rails: nearest points, distances, orientation and followers.

use kurbo::{CubicBez, ParamCurveArclen, ParamCurveNearest};
use surefoot::rail::Ends::{self, Closed, Open};
use surefoot::rail::{Follower, Progress, Rail, Rail2};
use surefoot::{Axes, Vec2, Vec3, Vector};

use crate::dice::Dice;
use crate::near::{near, near2, near3};

const ARCH: [[f32; 2]; 4] = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]];

fn polyline(points: &[[i16; 2]], ends: Ends) -> Rail2 {
    Rail2::polyline(points.iter().map(|point| point.map(f32::from)), ends).unwrap()
}

#[test]
fn a_target_past_an_end_gives_that_end_unless_told_to_hold() {
    let rail = polyline(&[[0, 0], [10, 0]], Open);
    for (hold, wanted) in [(false, [10.0, 0.0]), (true, [4.0, 0.0])] {
        let (follower, mut progress) = (
            Follower::default().hold_past_ends(hold),
            Progress::default(),
        );
        near2(
            follower
                .step(&rail, &mut progress, [4.0, 3.0], 0.1)
                .position,
            [4.0, 0.0],
        );
        near2(
            follower
                .step(&rail, &mut progress, [15.0, 3.0], 0.1)
                .position,
            wanted,
        );
    }
}

#[test]
fn distance_and_share_are_told_apart() {
    let point = polyline(&[[300, 100], [600, 250]], Open).nearest([400.0, 400.0]);
    near2(point.position, [500.0, 200.0]);
    near(point.along, 223.607, 1e-3);
    near(point.share, 0.6667, 1e-4);
}

#[test]
fn repeated_points_and_a_single_point_make_rails() {
    let rail = polyline(&[[0, 0], [0, 0], [3, 4]], Open);
    assert_eq!(rail.nearest([3.0, 4.0]).along, 5.0);
    near2(rail.at(0.0).tangent, [0.6, 0.8]);
    for ends in [Open, Closed] {
        let point = polyline(&[[2, 1]], ends).nearest([3.0, 4.0]);
        assert_eq!((point.position, point.along), (Vec2::new(2.0, 1.0), 0.0));
    }
}

#[test]
fn bad_points_are_refused_by_name() {
    let message = |rail: Result<Rail2, surefoot::Error>| rail.unwrap_err().to_string();
    assert!(message(Rail2::segment([0.0, 0.0], [f32::NAN, 0.0])).starts_with("point 1"));
    assert!(message(Rail2::smooth([Vec2::X; 0], Open)).contains("at least one"));
    assert!(message(Rail2::bezier([Vec2::X; 5], Open)).ends_with("but has 5"));
}

#[test]
fn the_nearest_point_need_not_be_at_the_nearest_vertex() {
    let point = polyline(&[[0, 0], [10, 0], [10, 3], [5, 3]], Open).nearest([5.0, 1.0]);
    assert_eq!((point.position, point.along), (Vec2::new(5.0, 0.0), 5.0));
}

#[test]
fn a_follower_can_keep_its_branch_at_a_hairpin() {
    let rail = polyline(&[[0, 0], [10, 0], [10, 1], [0, 1]], Open);
    let mut progress = Progress::at(rail.nearest([2.0, 0.4]).along);
    assert_eq!(
        Follower::default()
            .keep_branch(true)
            .step(&rail, &mut progress, [2.0, 0.6], 0.1)
            .along,
        2.0
    );
    assert_eq!(rail.nearest([2.0, 0.6]).along, 19.0);
}

#[test]
fn keeping_a_branch_still_rounds_inner_corners_and_the_seam() {
    let rail = polyline(&[[0, 0], [8, 0], [8, 8], [0, 8]], Closed);
    let inner = polyline(&[[1, 1], [7, 1], [7, 7], [1, 7]], Closed);
    for pace in [0.13, -0.13] {
        let mut progress = Progress::at(1.0);
        for step in 1..400 {
            let target = inner.at(step as f32 * pace).position;
            let point =
                Follower::default()
                    .keep_branch(true)
                    .step(&rail, &mut progress, target, 0.1);
            near(point.position.distance(target), 1.0, 1e-4);
        }
    }
}

#[test]
fn a_follower_goes_round_at_its_top_speed() {
    let rail = polyline(&[[0, 0], [10, 0], [10, 1], [0, 1]], Open);
    let (follower, mut progress) = (Follower::default().speed(5.0), Progress::at(2.0));
    for tick in 1..300 {
        let point = follower.step(&rail, &mut progress, [2.0, 2.0], 1.0 / 60.0);
        near(point.along, (2.0 + tick as f32 / 12.0).min(19.0), 1e-4);
    }
}

#[test]
fn a_loop_has_no_seam() {
    let rail = polyline(&[[0, 0], [4, 0], [4, 4], [0, 4]], Closed);
    let point = rail.advance(&mut Progress::at(15.0), 2.0);
    assert_eq!((point.along, point.position), (1.0, Vec2::X));
    assert_eq!(rail.at(-1.0).position, Vec2::Y);
    assert_eq!(rail.nearest([-1.0, 2.0]).along, 14.0);
    assert_eq!(
        (rail.shortest_way(15.0, 1.0), rail.shortest_way(1.0, 15.0)),
        (2.0, -2.0)
    );
    let point =
        Follower::default()
            .speed(1.5)
            .step(&rail, &mut Progress::at(15.0), [1.0, -1.0], 1.0);
    assert_eq!(point.along, 0.5);
}

#[test]
fn a_step_carries_on_round_corners() {
    let rail = polyline(&[[0, 0], [1, 0], [1, 1], [5, 1]], Open);
    near2(
        rail.advance(&mut Progress::at(0.5), 2.0).position,
        [1.5, 1.0],
    );
}

#[test]
fn small_steps_far_along_are_not_lost() {
    let (rail, mut progress) = (
        polyline(&[[0, 0], [30_000, 0]], Open),
        Progress::at(20_000.0),
    );
    for _ in 0..2000 {
        rail.advance(&mut progress, 0.0005);
    }
    assert_eq!(progress.along(), 20_001.0);
}

#[test]
fn pieces_may_differ_in_length() {
    let rail = Rail2::polyline([[0.0, 0.0], [9.0, 0.0], [9.5, 0.0]], Open).unwrap();
    assert_eq!(rail.nearest([9.25, 1.0]).along, 9.25);
}

#[test]
fn handles_of_no_length_keep_speed_and_tangent() {
    let rail = Rail2::bezier([[0.0, 0.0], [0.0, 0.0], [10.0, 0.0], [10.0, 0.0]], Open).unwrap();
    near2(rail.at(rail.length() / 4.0).position, [2.5, 0.0]);
    assert_eq!(
        [0.0, 10.0].map(|along| rail.at(along).tangent),
        [Vec2::X; 2]
    );
}

#[test]
fn a_curve_is_travelled_at_constant_speed() {
    let rail = Rail2::bezier(ARCH, Open).unwrap();
    near(rail.length(), 2.0, 1e-6);
    near2(rail.at(0.5).position, [0.1059, 0.4835]);
    near(rail.rotation(0.0), 90.0, 1e-4);
    near(Rail2::bezier(ARCH, Closed).unwrap().length(), 3.0, 1e-6);
}

#[test]
fn the_nearest_point_of_a_curve_is_the_global_one() {
    assert_eq!(
        Rail2::bezier(ARCH, Open)
            .unwrap()
            .nearest([0.45, 0.0])
            .position,
        Vec2::ZERO
    );
}

#[test]
fn random_curves_agree_with_kurbo() {
    let mut dice = Dice::new(3);
    let kurbo_point = |point: Vec2| kurbo::Point::new(point.x.into(), point.y.into());
    for round in 0..200 {
        // Whole numbers give repeated points, cusps and straight curves.
        let snap = |value: f32| {
            if round % 2 == 0 {
                (value / 5.0).round()
            } else {
                value
            }
        };
        let points: Vec<Vec2> = (0..4 + round % 5 * 3)
            .map(|_| [(); 2].map(|()| snap(dice.between(-10.0, 10.0))).into())
            .collect();
        let rail = Rail2::bezier(points.clone(), Open).unwrap();
        let points: Vec<_> = points.into_iter().map(kurbo_point).collect();
        let curves = points
            .windows(4)
            .step_by(3)
            .map(|p| CubicBez::new(p[0], p[1], p[2], p[3]));
        let length: f64 = curves.clone().map(|curve| curve.arclen(1e-9)).sum();
        near(rail.length(), length as f32, 2e-6 * length as f32);
        for _ in 0..20 {
            let target = Vec2::from_vec3(dice.point(12.0));
            let squares = curves
                .clone()
                .map(|curve| curve.nearest(kurbo_point(target), 1e-9).distance_sq);
            let point = rail.nearest(target);
            near(
                point.position.distance(target),
                squares.fold(f64::MAX, f64::min).sqrt() as f32,
                1e-5,
            );
            near2(rail.at(point.along).position, point.position);
        }
    }
}

#[test]
fn random_rails_agree_with_brute_force() {
    let mut dice = Dice::new(4);
    for count in [2, 3, 9, 70, 600] {
        let points: Vec<_> = (0..count).map(|_| dice.point(10.0)).collect();
        let lines: Rail = Rail::polyline(points.clone(), Open).unwrap();
        let curve: Rail = Rail::smooth(points.clone(), Closed).unwrap();
        let dense: Vec<_> = (0..5000)
            .map(|k| curve.at(curve.length() * k as f32 / 5000.0).position)
            .collect();
        for _ in 0..40 {
            let target = dice.point(15.0);
            let gaps = points
                .windows(2)
                .map(|p| target.nearest_on_segment(p[0], p[1]).distance(target));
            near(
                lines.nearest(target).position.distance(target),
                gaps.fold(f32::MAX, f32::min),
                1e-5,
            );
            let gap = curve.nearest(target).position.distance(target);
            let sampled = dense
                .iter()
                .map(|point| point.distance(target))
                .fold(f32::MAX, f32::min);
            assert!(gap <= sampled + 1e-5 && gap >= sampled - curve.length() / 10_000.0);
        }
    }
}

#[test]
fn a_smooth_rail_passes_its_points_without_a_kink() {
    let points = [[0.0, 0.0], [9.0, 0.0], [9.0, 0.0], [10.0, 1.0], [4.0, 7.0]];
    for ends in [Open, Closed] {
        let rail = Rail2::smooth(points, ends).unwrap();
        for point in points {
            let found = rail.nearest(point);
            assert_eq!(found.position, point.into());
            let [before, after] = [-1e-3, 1e-3].map(|step| rail.at(found.along + step).tangent);
            assert!(before.angle_to(after) < 0.5);
        }
    }
}

#[test]
fn a_vertical_piece_has_an_orientation() {
    let rail: Rail =
        Rail::polyline([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 5.0, 0.0]], Open).unwrap();
    near3(rail.rotation(0.5) * Vec3::Y, Vec3::Y);
    near3(rail.rotation(3.0) * Axes::Y_UP.forward(), Vec3::Y);
    near3(rail.rotation(3.0) * Vec3::Y, -Vec3::X);
}

#[test]
fn a_spiral_stair_and_a_turn_about_do_not_roll() {
    for axes in [Axes::Y_UP, Axes::UNREAL] {
        let stair = (0..30).map(|k| axes.facing(k as f32 * 40.0) + axes.up() * (k as f32 * 0.3));
        let there_and_back = [Vec3::ZERO, axes.right(), Vec3::ZERO];
        for rail in [
            Rail::<Vec3>::smooth(stair, Open),
            Rail::polyline(there_and_back, Open),
        ] {
            let rail = rail.unwrap().axes(axes);
            for along in (0..100).map(|k| rail.length() * k as f32 / 99.0) {
                near(
                    rail.rotation(along)
                        .angle_to(axes.look_rotation(rail.at(along).tangent)),
                    0.0,
                    0.01,
                );
            }
        }
    }
}

#[test]
fn orientation_never_flips_on_a_loop_or_at_its_seam() {
    let mut dice = Dice::new(5);
    let loop_the_loop = vec![Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y];
    let random = (0..20).map(|_| (0..6).map(|_| dice.point(5.0)).collect());
    for points in random.chain([loop_the_loop]) {
        let rail: Rail = Rail::smooth(points, Closed).unwrap();
        for k in -5..2005 {
            let [here, next] = [k, k + 1].map(|k| rail.length() * k as f32 / 2000.0);
            let tangent = rail.at(here).tangent;
            near3(rail.rotation(here) * Axes::Y_UP.forward(), tangent);
            let turn = rail.rotation(here).angle_to(rail.rotation(next));
            assert!(
                turn < 0.2 + 3.0 * tangent.angle_to(rail.at(next).tangent),
                "turns {turn} at {here}"
            );
        }
    }
}
