//! Projection, sliding and angles.

use surefoot::math::angle;
use surefoot::{Quat, Vec2, Vec3};

use crate::near::{near, near2, near3};

const V: fn(f32, f32, f32) -> Vec3 = Vec3::new;

#[test]
fn a_vector_is_0_from_itself_and_180_from_its_opposite() {
    let v = V(2.0, 0.0, 3.0);
    assert_eq!((v.angle_to(v), v.angle_to(-v)), (0.0, 180.0));
}

#[test]
fn tiny_angles_are_not_lost() {
    near(Vec3::X.angle_to(V(1.0, 0.0, 1e-4)).to_radians(), 1e-4, 1e-9);
}

#[test]
fn a_signed_angle_ignores_the_parts_along_its_axis() {
    near(
        V(1.0, 1.0, 0.0).signed_angle_to(V(1.0, 1.0, 1.0), Vec3::Y),
        -45.0,
        1e-4,
    );
    assert_eq!(Vec2::X.signed_angle_to(-Vec2::Y), -90.0);
    assert_eq!(Vec2::X.perpendicular(), Vec2::Y);
}

#[test]
fn angles_wrap_and_turn_the_short_way() {
    assert_eq!(angle::shortest_turn(170.0, -170.0), 20.0);
    assert_eq!(
        [-190.0, 540.0, -180.0].map(angle::wrap),
        [170.0, 180.0, 180.0]
    );
    assert_eq!(angle::turn_toward(170.0, -170.0, 15.0, 1.0), -175.0);
    assert_eq!(angle::turn_toward(170.0, -170.0, 15.0, 2.0), -170.0);
    assert_eq!(angle::turn_toward(170.0, -170.0, -15.0, -2.0), 170.0);
}

#[test]
fn smooth_turning_is_the_same_at_every_frame_rate() {
    for steps in [1, 5, 15, 72] {
        let dt = 0.5 / steps as f32;
        let heading = (0..steps).fold(0.0, |now, _| angle::smooth_toward(now, 90.0, 5.0, dt));
        near(heading, 82.612, 1e-3);
        let target = Quat::from_axis_angle([1.0, 2.0, 3.0], 90.0);
        let turned = (0..steps).fold(Quat::IDENTITY, |now, _| now.smooth_toward(target, 5.0, dt));
        near(turned.angle_to(target), 7.388, 1e-3);
    }
}

#[test]
fn rotations_turn_the_short_way_and_stop_on_the_target() {
    let about_y = |degrees| Quat::from_axis_angle(Vec3::Y, degrees);
    near(
        about_y(170.0)
            .slerp(about_y(-170.0), 0.5)
            .angle_to(about_y(180.0)),
        0.0,
        1e-3,
    );
    near(
        about_y(0.0)
            .turn_toward(about_y(90.0), 60.0, 0.5)
            .angle_to(about_y(30.0)),
        0.0,
        1e-3,
    );
    near(
        about_y(0.0)
            .turn_toward(about_y(90.0), 60.0, 9.0)
            .angle_to(about_y(90.0)),
        0.0,
        1e-3,
    );
    let from = V(1.0, 2.0, 2.0);
    for to in [from, -from, V(3.0, 0.0, 0.0)] {
        near3(Quat::between(from, to) * from, to);
    }
}

#[test]
fn a_slope_keeps_the_heading_where_plane_projection_bends_it() {
    let (heading, normal) = (V(1.0, 0.0, 1.0).normalize_or_zero(), V(-1.0, 1.0, 0.0));
    near3(heading.along_slope(normal, Vec3::Y), [0.5774; 3]);
    near3(heading.slide_direction(normal), [0.4082, 0.4082, 0.8165]);
    assert_eq!(heading.along_slope(Vec3::X, Vec3::Y), Vec3::ZERO);
    near2(
        Vec2::new(5.0, 0.0).along_slope(Vec2::new(-3.0, 4.0), Vec2::Y),
        [4.0, 3.0],
    );
}

#[test]
fn reflection_bounces_and_sliding_keeps_the_rest() {
    let velocity = V(3.0, -4.0, 0.0);
    assert_eq!(velocity.reflect(Vec3::Y), V(3.0, 4.0, 0.0));
    assert_eq!(velocity.slide(Vec3::Y), V(3.0, 0.0, 0.0));
}

#[test]
fn projection_takes_an_axis_of_any_length() {
    let v = Vec2::new(3.0, -4.0);
    for length in [1e-30, 2.0, 1e30] {
        assert_eq!(
            v.split(Vec2::Y * length),
            (Vec2::new(0.0, -4.0), Vec2::new(3.0, 0.0))
        );
        assert_eq!(v.length_along(Vec2::Y * length), -4.0);
    }
    assert_eq!(v.split(Vec2::ZERO), (Vec2::ZERO, v));
    assert_eq!(
        (v.reflect(Vec2::ZERO), v.length_along(Vec2::ZERO)),
        (v, 0.0)
    );
}

#[test]
fn a_segment_ends_where_a_line_goes_on() {
    let (a, b, point) = (Vec2::ZERO, Vec2::new(10.0, 0.0), Vec2::new(15.0, 3.0));
    assert_eq!(point.nearest_on_line(a, b), Vec2::new(15.0, 0.0));
    assert_eq!(point.nearest_on_segment(a, b), b);
    assert_eq!(point.nearest_on_segment(b, b), b);
    assert_eq!(point.nearest_on_plane(b, Vec2::X), Vec2::new(10.0, 3.0));
}

#[test]
fn three_points_have_a_normal_unless_they_are_in_line() {
    assert_eq!(
        Vec3::plane_normal(Vec3::ZERO, Vec3::X, Vec3::Y),
        Some(Vec3::Z)
    );
    assert_eq!(Vec3::plane_normal(Vec3::ZERO, Vec3::X, Vec3::X * 3.0), None);
    assert_eq!(Vec3::plane_normal(Vec3::ZERO, Vec3::ZERO, Vec3::Y), None);
}
