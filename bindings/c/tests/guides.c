// Facing, blend spaces, rails and walls.
#include "support.h"

// In both of these, forward is +x and right is +y.
#ifdef FLAT
#define AXES SUREFOOT_AXES2_SCREEN
#else
#define AXES SUREFOOT_AXES_UNREAL
#endif

static void right_is_positive(void) {
    const Vec ahead = VEC(1, 0, 0), right = VEC(0, 1, 0);
    SurefootAngle angle;
    SurefootPlacement place;
    SurefootFov fov = {100, 0, 0};
    int32_t winding;
    uint32_t inside, outside;
    Vec vector;
    OK(CALL(axes, heading)(AXES, &right, &angle));
    EXPECT(angle.is_defined && angle.degrees == 90);
    OK(CALL(axes, direction)(AXES, &VEC(0, 0, 0), &ahead, &angle));
    EXPECT(!angle.is_defined);
    OK(CALL(axes, locate)(AXES, &ahead, &right, &VEC(4, 2, 0), &place));
    EXPECT(place.ahead == 2 && place.right == -3);
    OK(CALL(axes, winding)(AXES, &ahead, &right, &winding));
    EXPECT(winding == 1);
    OK(CALL(axes, forward)(AXES, &vector));
    NEAR(vector.x, 1);
    OK(CALL(axes, facing)(AXES, -90, &vector));
    NEAR(vector.y, -1);
    OK(CALL(axes, right_of)(AXES, &right, &vector));
    NEAR(vector.x, -1);
    OK(CALL(axes, turn)(AXES, &ahead, 30, &vector));
    NEAR(vector.y, 0.5f);
    // The output may be an input.
    OK(CALL(axes, turn_toward)(AXES, &vector, &right, 60, 0.5f, &vector));
    NEAR(vector.x, 0.5f);
    OK(CALL(axes, smooth_toward)(AXES, &ahead, &right, logf(3), 1, &vector));
    NEAR(vector.x, 0.5f);
    OK(CALL(axes, view_cone_contains)(AXES, &fov, &ahead, &VEC(1, 1, 0), &inside));
    OK(CALL(axes, view_cone_contains)(AXES, &fov, &ahead, &VEC(1, 2, 0), &outside));
    EXPECT(inside && !outside);
}

static void axes_tilt_and_give_rotations(void) {
    SurefootAxes tilted;
    SurefootAngle angle;
    Vec up;
    OK(CALL(axes, with_up)(Y_UP, &VEC(2, 0, 0), &tilted));
    OK(CALL(axes, up)(tilted, &up));
    NEAR(up.x, 1);
    OK(surefoot_free(tilted));
#ifdef FLAT
    float degrees;
    OK(surefoot_axes2_side_view_direction(Y_UP, &VEC(-1, 5, 0), &VEC(1, 0, 0), &angle));
    OK(surefoot_axes2_look_rotation(Y_UP, &VEC(0, 1, 0), &degrees));
    EXPECT(angle.degrees == 180 && degrees == 90);
    OK(surefoot_axes2_slope_rotation(Y_UP, &VEC(-1, 1, 0), &degrees));
    NEAR(degrees, 45);
#else
    SurefootQuat rotation;
    OK(surefoot_axes_new(&VEC(0, 0, 1), &VEC(1, 0, 0), &VEC(0, 1, 0), &tilted));
    OK(surefoot_axes_elevation(tilted, &VEC(1, 0, 1), &angle));
    NEAR(angle.degrees, 45);
    OK(surefoot_axes_look_rotation(tilted, &VEC(0, 1, 0), &rotation));
    NEAR(rotation.z * rotation.w, 0.5f);
    OK(surefoot_axes_slope_rotation(tilted, &VEC(1, 0, 0), &VEC(-1, 0, 1), &rotation));
    NEAR(rotation.y * rotation.w, -0.354f);
#endif
}

static void angles_turn_the_short_way_and_sectors_hold(void) {
    float degrees;
    uint32_t fresh, held;
    OK(surefoot_angle_shortest_turn(170, -170, &degrees));
    NEAR(degrees, 20);
    OK(surefoot_angle_turn_toward(170, -170, 10, 0.5f, &degrees));
    NEAR(degrees, 175);
    OK(surefoot_angle_smooth_toward(0, 90, logf(2), 1, &degrees));
    NEAR(degrees, 45);
    OK(surefoot_sectors_pick(4, 10, 50, SUREFOOT_NO_INDEX, &fresh));
    OK(surefoot_sectors_pick(4, 10, 50, 0, &held));
    OK(surefoot_sectors_centre(4, 3, &degrees));
    EXPECT(fresh == 1 && held == 0 && degrees == -90);
}

static void blends_weigh_their_clips(void) {
    const float values[] = {0, 160, -160};
    const SurefootVec2 points[] = {{0, 0}, {4, 0}, {0, 4}};
    uint64_t blend;
    SurefootWeights weights;
    SurefootMotion motion = {0, 0};
    OK(surefoot_line_blend_new(values, 3, &blend));
    OK(surefoot_line_blend_weights(blend, 170, &weights));
    EXPECT(weights.count == 1 && weights.clips[0] == 1 && weights.weights[0] == 1);
    OK(surefoot_line_blend_angles(values, 3, &blend));
    OK(surefoot_line_blend_weights(blend, 170, &weights));
    EXPECT(weights.count == 2 && weights.clips[1] == 2 && weights.weights[1] == 0.25f);
    OK(surefoot_plane_blend_new(points, 3, &blend));
    OK(surefoot_plane_blend_weights(blend, &(SurefootVec2){1, 2}, &weights));
    EXPECT(weights.count == 3 && weights.weights[2] == 0.5f);
    OK(surefoot_motion_follow(&motion, &(SurefootAngle){90, 1}, 4, logf(2), 1));
    NEAR(motion.direction, 90);
    NEAR(motion.speed, 2);
}

static SurefootRail rail_of(uint32_t kind, uint32_t closed) {
    const Vec corners[] = {VEC(0, 0, 0), VEC(10, 0, 0), VEC(10, 2, 0), VEC(0, 2, 0)};
    SurefootRail rail;
#ifdef FLAT
    OK(surefoot_rail2_new(kind, corners, 4, closed, &rail));
#else
    OK(surefoot_rail_new(kind, corners, 4, closed, AXES, &rail));
#endif
    return rail;
}

static void rails_are_measured_and_followed(void) {
    const SurefootRail hairpin = rail_of(SUREFOOT_RAIL_POLYLINE, 0);
    const SurefootFollower follower = {.size = sizeof follower, .speed = 2, .has_speed = 1};
    TYPE(RailPoint) point = {.size = sizeof point};
    SurefootProgress progress;
    uint8_t bytes[64];
    uint32_t count;
    float length;
    OK(surefoot_rail_shortest_way(rail_of(SUREFOOT_RAIL_POLYLINE, 1), 1, 23, &length));
    NEAR(length, -2);
    OK(CALL(rail, nearest)(rail_of(SUREFOOT_RAIL_BEZIER, 0), &VEC(20, 1, 0), &point));
    NEAR(point.position.x, 7.5f);
    OK(surefoot_rail_length(hairpin, &length));
    OK(CALL(rail, at)(hairpin, 11, &point));
    EXPECT(length == 22 && point.position.y == 1 && point.tangent.y == 1 && point.share == 0.5f);
    OK(CALL(rail, nearest_on_branch)(hairpin, 3, &VEC(3, 1.5f, 0), &point));
    NEAR(point.along, 3);
#ifdef FLAT
    OK(surefoot_rail2_rotation(hairpin, 11, &length));
    NEAR(length, 90);
#else
    SurefootQuat rotation;
    OK(surefoot_rail_rotation(hairpin, 11, &rotation));
    NEAR(rotation.z * rotation.w, 0.5f);
#endif
    OK(surefoot_progress_new(1, &progress));
    OK(CALL(rail, advance)(hairpin, progress, 2, &point));
    OK(surefoot_progress_save(progress, bytes, sizeof bytes, &count));
    OK(CALL_ENDING(follower_step)(&follower, hairpin, progress, &VEC(9, 0, 0), 0.5f, &point));
    OK(surefoot_progress_restore(progress, bytes, count));
    OK(surefoot_progress_along(progress, &length));
    EXPECT(point.along == 4 && length == 3);
}

static void a_wall_state_comes_back_from_its_bytes(void) {
    const TYPE(WallState) state = {sizeof state, SUREFOOT_SIDE_RIGHT, VEC(1, 0, 0), VEC(-1, 0, 0)};
    TYPE(WallState) copy = {.size = sizeof copy};
    uint8_t bytes[128];
    uint32_t count;
    OK(CALL(wall_state, save)(&state, bytes, sizeof bytes, &count));
    OK(CALL(wall_state, restore)(&copy, bytes, count));
    EXPECT(memcmp(&state, &copy, sizeof state) == 0);
}

void test_guides(void) {
    right_is_positive();
    axes_tilt_and_give_rotations();
    angles_turn_the_short_way_and_sectors_hold();
    blends_weigh_their_clips();
    rails_are_measured_and_followed();
    a_wall_state_comes_back_from_its_bytes();
}
