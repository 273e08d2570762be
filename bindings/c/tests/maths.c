// Vectors, rotations, angles and clocks.
#include "support.h"

static void vectors(void) {
    const Vec *const slant = XY(3, 4), *const x = XY(1, 0), *const y = XY(0, 1), *const zero = XY(0, 0);
    Vec v;
    float n;
    uint32_t flag;
    OK(VECTOR(project_onto)(slant, y, &v)), AT(v, 0, 4);
    OK(VECTOR(length_along)(slant, x, &n)), NEAR(n, 3);
    OK(VECTOR(slide)(slant, y, &v)), AT(v, 3, 0);
    OK(VECTOR(reflect)(slant, y, &v)), AT(v, 3, -4);
    OK(VECTOR(slide_direction)(slant, y, &v)), AT(v, 1, 0);
    OK(VECTOR(along_slope)(XY(5, 0), XY(-3, 4), y, &v)), AT(v, 4, 3);
    OK(VECTOR(nearest_on_plane)(slant, x, y, &v)), AT(v, 3, 0);
    OK(VECTOR(nearest_on_line)(slant, zero, x, &v)), AT(v, 3, 0);
    OK(VECTOR(nearest_on_segment)(slant, zero, x, &v)), AT(v, 1, 0);
    OK(VECTOR(smooth_toward)(zero, slant, logf(2), 1, &v)), AT(v, 1.5f, 2);
    OK(VECTOR(angle_to)(x, y, &n)), NEAR(n, 90);
    OK(VECTOR(is_finite)(XY(NAN, 0), &flag)), EXPECT(!flag);
    OK(VECTOR(length_squared)(slant, &n)), NEAR(n, 25);
    OK(VECTOR(length)(slant, &n)), NEAR(n, 5);
    OK(VECTOR(distance)(slant, XY(3, 1), &n)), NEAR(n, 3);
    OK(VECTOR(normalize_or)(zero, y, &v)), AT(v, 0, 1);
    OK(VECTOR(normalize_or_zero)(slant, &v)), AT(v, 0.6f, 0.8f);
    OK(VECTOR(lerp)(zero, slant, 0.25f, &v)), AT(v, 0.75f, 1);
    OK(VECTOR(min)(x, XY(0, 2), &v)), AT(v, 0, 0);
    OK(VECTOR(max)(x, y, &v)), AT(v, 1, 1);
    OK(VECTOR(abs)(XY(-1, 2), &v)), AT(v, 1, 2);
    OK(VECTOR(dot)(slant, y, &n)), NEAR(n, 4);
#ifdef FLAT
    OK(surefoot_vec2_cross(x, y, &n)), NEAR(n, 1);
    OK(surefoot_vec2_perpendicular(x, &v)), AT(v, 0, 1);
    OK(surefoot_vec2_rotate(x, 180, &v)), AT(v, -1, 0);
    OK(surefoot_vec2_signed_angle_to(y, x, &n)), NEAR(n, -90);
    SurefootImpact impact = SUREFOOT_INIT(SurefootImpact);
    OK(surefoot_circle_sweep(XY(0, 3), 1, XY(0, -4), XY(-1, 0), x, &impact, &flag)), EXPECT(flag), NEAR(impact.share, 0.5f);
    OK(surefoot_circle_sweep(XY(0, 3), 1, y, XY(-1, 0), x, &impact, &flag)), EXPECT(!flag);
#else
    OK(surefoot_vec3_cross(x, y, &v)), NEAR(v.z, 1);
    OK(surefoot_vec3_plane_normal(zero, y, x, &v, &flag)), EXPECT(flag), NEAR(v.z, -1);
    OK(surefoot_vec3_signed_angle_to(x, y, &v, &n)), NEAR(n, -90);

    SurefootQuat quarter, q, none = {0, 0, 0, 1};
    OK(surefoot_quat_between(x, y, &quarter));
    OK(surefoot_quat_rotate(&quarter, x, &v)), AT(v, 0, 1);
    OK(surefoot_quat_from_axis_angle(x, 180, &q)), NEAR(q.x, 1);
    OK(surefoot_quat_after(&q, &quarter, &q));
    OK(surefoot_quat_rotate(&q, x, &v)), AT(v, 0, -1);
    OK(surefoot_quat_inverse(&quarter, &q)), NEAR(q.z, -quarter.z);
    OK(surefoot_quat_try_normalize(&(SurefootQuat){0, 0, 0, 2}, &q, &flag)), EXPECT(flag), NEAR(q.w, 1);
    OK(surefoot_quat_slerp(&none, &quarter, 0.5f, &q));
    OK(surefoot_quat_angle_to(&q, &none, &n)), NEAR(n, 45);
    OK(surefoot_quat_turn_toward(&none, &quarter, 30, 2, &q)), NEAR(q.z, 0.5f);
    OK(surefoot_quat_smooth_toward(&none, &quarter, logf(3), 1, &q)), NEAR(q.z, 0.5f);
    OK(surefoot_axes_right(SUREFOOT_AXES_UNREAL, &v)), AT(v, 0, 1);
    OK(surefoot_axes_is_right_handed(SUREFOOT_AXES_UNITY, &flag)), EXPECT(!flag);
#endif
}

static void shapes(void) {
    TYPE(Pose) lift = part_at(VEC(1, 2, 0), 0).pose, door;
    TYPE(Capsule) capsule;
    TYPE(AlongWall) along;
    Vec v;
    OK(CALL(pose, with_child)(&lift, &lift, &door));
    OK(CALL(pose, transform_point)(&door, XY(1, 1), &v)), AT(v, 3, 5);
    OK(CALL(capsule, ball)(&v, 2, &capsule)), AT(capsule.b, 3, 5), NEAR(capsule.radius, 2);
    OK(CALL(capsule, standing)(XY(0, 0), XY(0, 1), 3, 1, &capsule)), NEAR(capsule.a.y + capsule.b.y, 3);
    OK(CALL(axes, along_wall)(Y_UP, XY(1, 0), XY(-1, 0), SUREFOOT_SIDE_NEARER, &along));
    EXPECT(along.side == SUREFOOT_SIDE_LEFT), NEAR(along.direction.x, 0);
    REFUSED(CALL(axes, along_wall)(Y_UP, &v, &v, 9, &along), INVALID, "side must be a SUREFOOT_SIDE_");
}

static void angles_and_clocks(void) {
    float n;
    uint32_t word;
    OK(surefoot_angle_wrap(370, &n)), NEAR(n, 10);
    OK(surefoot_sectors_way(4, 10, 50, 0, &word)), EXPECT(word == SUREFOOT_WAY_RIGHT);
    OK(surefoot_angle_of_way(word, &n)), NEAR(n, 90);
    OK(surefoot_sectors_way(4, 10, 50, SUREFOOT_WAY_FORWARD, &word)), EXPECT(word == SUREFOOT_WAY_FORWARD);
    OK(surefoot_easing_smooth_toward(0, 8, logf(2), 2, &n)), NEAR(n, 6);

    SurefootFixedStep clock;
    Vec v;
    OK(surefoot_fixed_step_new(10, &clock));
    OK(surefoot_fixed_step_dt(clock, &n)), NEAR(n, 0.1f);
    OK(surefoot_fixed_step_advance(clock, 0.225f, &word)), EXPECT(word == 2);
    OK(surefoot_fixed_step_share(clock, &n)), NEAR(n, 0.25f);
    OK(CALL_ENDING(fixed_step_blend)(clock, XY(0, 0), XY(4, 8), &v)), AT(v, 1, 2);

    const SurefootCycle loops[] = {{1, 2, 0}, {3, 2, 0}};
    SurefootWeights half = {2, {0, 1}, {0.5f, 0.5f}};
    SurefootCycles cycles;
    OK(surefoot_cycles_new(loops, 2, &cycles));
    OK(surefoot_cycles_seconds(cycles, &half, &n)), NEAR(n, 2);
    OK(surefoot_cycles_playback_rate(cycles, &half, 4, &n)), NEAR(n, 2);
    OK(surefoot_cycles_advance(cycles, 0.75f, &half, 1, 1, &n)), NEAR(n, 0.25f);
    half.weights[0] = NAN;
    REFUSED(surefoot_cycles_seconds(cycles, &half, &n), INVALID, "weights");
}

void test_maths(void) {
    vectors();
    shapes();
    angles_and_clocks();
}
