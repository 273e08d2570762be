//! Direction, sectors, rotations and the field of view, in every engine's axes.

use surefoot::math::{Sectors, Way, Winding};
use surefoot::{Axes, Axes2, Fov, Vec2, Vec3};

use crate::near::{near, near2, near3};

const PRESETS: [Axes; 5] = [
    Axes::Y_UP,
    Axes::UNITY,
    Axes::UNREAL,
    Axes::GLTF,
    Axes::BLENDER,
];

/// Runs `check` in each preset, upright, tilted and upside down.
/// Its second argument makes a vector from its parts ahead, up and to the right.
fn in_all_axes(check: impl Fn(Axes, &dyn Fn(f32, f32, f32) -> Vec3)) {
    for preset in PRESETS {
        for up in [preset.up(), Vec3::new(0.3, -0.5, 0.8), -preset.up()] {
            let axes = preset.with_up(up).unwrap();
            check(axes, &|ahead, up, right| {
                axes.forward() * ahead + axes.up() * up + axes.right() * right
            });
        }
    }
}

#[test]
fn another_up_keeps_the_handedness() {
    assert_eq!(
        PRESETS.map(|axes| axes.is_right_handed()),
        [true, false, false, true, true]
    );
    for preset in PRESETS {
        assert_eq!(preset.with_up(preset.up() * 3.0), Ok(preset));
        assert_eq!(
            Axes::new(preset.up(), preset.forward() * 2.0, preset.right()),
            Ok(preset)
        );
        for up in [
            Vec3::new(1.0, 2.0, 2.0) / 3.0,
            -preset.up(),
            preset.forward(),
        ] {
            let axes = preset.with_up(up).unwrap();
            near3(axes.up(), up);
            assert_eq!(axes.is_right_handed(), preset.is_right_handed());
        }
    }
    let screen = Axes2::SCREEN.with_up([2.0, 0.0]).unwrap();
    assert_eq!((screen.up(), screen.forward()), (Vec2::X, Vec2::Y));
    assert_eq!(screen.direction(Vec2::Y, Vec2::X), Some(90.0));
}

#[test]
fn bad_axes_are_refused_by_name() {
    let message = |result: Result<Axes, surefoot::Error>| result.unwrap_err().to_string();
    assert!(message(Axes::new(Vec3::Y, Vec3::ZERO, Vec3::X)).starts_with("forward must"));
    assert!(message(Axes::new(Vec3::Y, Vec3::Z, [1.0, 1.0, 0.0])).starts_with("up and right"));
}

#[test]
fn right_is_90_and_backward_is_180() {
    for zero in [0.0, -0.0] {
        assert_eq!(
            Axes::Y_UP.direction([-5.0, 0.0, zero], Vec3::X),
            Some(180.0)
        );
    }
    in_all_axes(|axes, v| {
        assert_eq!(axes.heading(v(-5.0, 1.0, 0.0)), Some(180.0));
        near(axes.heading(v(0.0, 0.0, 2.0)).unwrap(), 90.0, 1e-4);
        near(
            axes.direction(v(1.0, 0.0, 0.0), v(0.0, 3.0, 2.0)).unwrap(),
            -90.0,
            1e-4,
        );
        near3(axes.facing(-90.0), v(0.0, 0.0, -1.0));
        near3(axes.right_of(v(0.0, 1.0, 2.0)), v(-1.0, 0.0, 0.0));
        near(axes.elevation(v(0.0, -1.0, 1.0)).unwrap(), -45.0, 1e-4);
    });
}

#[test]
fn a_jump_does_not_leak_into_the_direction() {
    in_all_axes(|axes, v| near(axes.heading(v(600.0, 420.0, 1.0)).unwrap(), 0.095, 1e-3));
    assert_eq!(
        Axes2::SCREEN.side_view_direction([-1.0, 9.0], Vec2::X),
        Some(180.0)
    );
    assert_eq!(Axes2::SCREEN.side_view_direction([0.0, 9.0], Vec2::X), None);
}

#[test]
fn standing_or_falling_has_no_direction() {
    in_all_axes(|axes, v| {
        assert_eq!(axes.heading(Vec3::ZERO), None);
        assert_eq!(axes.heading(v(0.0, -9.0, 0.0)), None);
    });
}

#[test]
fn a_margin_stops_flicker_on_a_border() {
    use Way::{Forward as F, Right as R};
    let (sectors, mut now) = (Sectors::FOUR.margin(5.0), F);
    let ways = [44.0, 46.0, 44.0, 46.0, 51.0, 44.0, 39.0].map(|direction| {
        now = sectors.way(direction, Some(now));
        now
    });
    assert_eq!(ways, [F, F, F, F, R, R, F]);
}

#[test]
fn sectors_count_rightwards_from_forward() {
    let sectors = [22.0, 23.0, -23.0, 170.0, -170.0].map(|to| Sectors::EIGHT.pick(to, None));
    assert_eq!(sectors, [0, 1, 7, 4, 4]);
    assert_eq!(
        Way::ALL.map(|way| Sectors::EIGHT.way(way.degrees(), None)),
        Way::ALL
    );
    assert_eq!(Sectors::new(3).unwrap().pick(-100.0, Some(9)), 2);
    assert!(Sectors::new(0).is_err());
}

#[test]
fn the_margin_holds_across_the_seam() {
    let sectors = Sectors::EIGHT.margin(5.0);
    assert_eq!(
        [179.0, -179.0, -155.0, -152.0].map(|to| sectors.pick(to, Some(4))),
        [4, 4, 4, 5]
    );
}

#[test]
fn in_front_is_judged_from_where_one_stands() {
    in_all_axes(|axes, v| {
        let locate = |target| axes.locate(v(10.0, 0.0, 0.0), axes.forward(), target);
        let (behind, beside) = (locate(v(7.0, -1.0, 0.0)), locate(v(10.0, 0.0, 3.0)));
        assert!(behind.is_behind() && behind.is_below() && !behind.is_in_front());
        assert!(beside.is_right() && !beside.is_in_front() && !beside.is_behind());
        assert_eq!(
            axes.winding(axes.forward(), v(1.0, 5.0, 0.1)),
            Winding::Clockwise
        );
        assert_eq!(
            axes.winding(axes.forward(), v(-1.0, 0.0, -0.1)),
            Winding::CounterClockwise
        );
        assert_eq!(
            axes.winding(v(1.0, 0.0, 2.0), v(2.0, 1.0, 4.0)),
            Winding::InLine
        );
    });
}

#[test]
fn left_and_right_swap_on_a_y_down_screen() {
    let [up, down] =
        [Axes2::Y_UP, Axes2::SCREEN].map(|axes| axes.locate(Vec2::ZERO, Vec2::X, [0.0, 3.0]));
    assert!(up.is_left() && up.is_above() && down.is_right() && down.is_below());
    assert_eq!(Axes2::SCREEN.winding(Vec2::X, Vec2::Y), Winding::Clockwise);
    assert_eq!(Axes2::Y_UP.direction(Vec2::Y, Vec2::X), Some(-90.0));
    assert_eq!(Axes2::Y_UP.look_rotation(Vec2::Y), 90.0);
    assert_eq!(Axes2::SCREEN.slope_rotation([-1.0, -1.0]), -45.0);
}

#[test]
fn a_facing_turns_at_its_top_speed_and_keeps_its_heading_when_still() {
    in_all_axes(|axes, v| {
        let wanted = v(-1.0, 4.0, -1.0);
        let facing = (0..30).fold(axes.forward(), |now, _| {
            axes.turn_toward(now, wanted, 180.0, 1.0 / 60.0)
        });
        near3(facing, v(0.0, 0.0, -1.0));
        near3(axes.smooth_toward(facing, Vec3::ZERO, 5.0, 1.0), facing);
    });
    near2(
        Axes2::SCREEN.turn_toward(Vec2::X, -Vec2::X, 90.0, 1.0),
        Vec2::Y,
    );
}

#[test]
fn a_look_rotation_points_forward_without_roll() {
    in_all_axes(|axes, v| {
        for heading in (-180..180).step_by(30) {
            for rise in [-3.0, 0.0, 0.5] {
                let direction = axes.facing(heading as f32) + v(0.0, rise, 0.0);
                let rotation = axes.look_rotation(direction);
                near3(rotation * axes.forward(), direction.normalize_or_zero());
                near3(rotation * axes.right(), axes.right_of(direction));
            }
        }
        near3(axes.look_rotation(axes.up()) * axes.up(), -axes.forward());
    });
}

#[test]
fn a_slope_rotation_stands_on_the_ground_and_keeps_the_heading() {
    in_all_axes(|axes, v| {
        let normal = v(-1.0, 1.0, 0.0).normalize_or_zero();
        let rotation = axes.slope_rotation(v(1.0, 0.0, 1.0), normal);
        near3(rotation * axes.up(), normal);
        near3(rotation * axes.forward(), v(0.5774, 0.5774, 0.5774));
        near3(
            axes.slope_rotation(axes.forward(), axes.right()) * axes.up(),
            axes.right(),
        );
    });
}

#[track_caller]
fn assert_view(fov: Result<Fov, surefoot::Error>, targets: &[([f32; 3], bool)]) {
    let fov = fov.unwrap();
    in_all_axes(|axes, v| {
        for &([x, y, z], seen) in targets {
            let said = axes
                .view_cone(fov, axes.forward() * 2.0)
                .contains(v(x, y, z));
            assert_eq!(said, seen, "{:?} in {fov:?} with {axes:?}", [x, y, z]);
            if y == 0.0 {
                assert_eq!(Axes2::SCREEN.view_cone(fov, Vec2::X).contains([x, z]), seen);
            }
        }
    });
}

#[test]
fn a_field_of_view_is_the_full_angle_at_any_distance() {
    assert_view(
        Fov::round(90.0),
        &[
            ([1.0, 0.0, 0.9], true),
            ([1.0, 0.0, 1.1], false),
            ([3.0, 0.0, 4.0], false),
            ([0.5, 0.0, 0.0], true),
        ],
    );
}

#[test]
fn the_edge_of_a_view_is_inside() {
    assert_view(
        Fov::round(90.0),
        &[([1.0, 0.0, 1.0], true), ([1.0, 0.0, 1.001], false)],
    );
    assert_view(Fov::round(180.0), &[([0.0, 0.0, 5.0], true)]);
    assert_view(
        Fov::round(0.0),
        &[([1.0, 0.0, 0.0], true), ([-1.0, 0.0, 0.0], false)],
    );
}

#[test]
fn a_view_wider_than_180_sees_behind() {
    assert_view(
        Fov::round(270.0),
        &[([-1.0, 0.0, 2.0], true), ([-2.0, 0.0, 1.0], false)],
    );
    assert_view(Fov::round(360.0), &[([-5.0, 0.0, 0.0], true)]);
    assert!(Fov::round(361.0).is_err());
}

#[test]
fn a_target_at_the_eye_is_in_view() {
    assert_view(Fov::round(10.0), &[([0.0; 3], true)]);
    assert_view(Fov::new(10.0, 10.0), &[([0.0; 3], true)]);
}

#[test]
fn a_target_overhead_is_not_dead_ahead() {
    assert_view(Fov::round(120.0), &[([0.0, 5.0, 0.0], false)]);
    assert_view(Fov::round(200.0), &[([0.0, 5.0, 0.0], true)]);
    assert_view(Fov::new(120.0, 60.0), &[([0.0, 5.0, 0.0], false)]);
}

#[test]
fn width_limits_bearing_and_height_limits_elevation() {
    assert_view(
        Fov::new(120.0, 60.0),
        &[
            ([4.0, 3.0, 0.0], false),
            ([3.0, 2.0, 4.0], true),
            ([1.0, 0.0, 2.0], false),
        ],
    );
}

#[test]
fn a_view_reaches_across_north() {
    in_all_axes(|axes, _| {
        assert!(
            axes.view_cone(Fov::round(90.0).unwrap(), axes.facing(359.0))
                .contains(axes.facing(5.0))
        );
    });
}
