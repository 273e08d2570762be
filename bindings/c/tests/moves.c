// The motor's further moves, doors, and what serves drawing.
#include "support.h"

// By a crowd's motors, or by its agents: each must show the motor the level.
static void mantling(int travels) {
    const SurefootWorld world = yard();
    const SurefootConfig config = person();
    const SurefootPartId block = add_box(world, VEC(4, 2, 8), part_at(VEC(2.5f, 1, 0), 3));
    SurefootMotorConfig feel = SUREFOOT_INIT(SurefootMotorConfig);
    TYPE(Mantle) mantle = {.size = sizeof mantle};
    TYPE(Report) report = {.size = sizeof report};
    uint64_t crowd, hero;
    uint32_t word, has_mantled = 0;
    OK(CALL(crowd, new)(&crowd));
    OK(CALL(crowd, add)(crowd, &config, XY(0, 0), &hero));
    OK(CALL(character, find_mantle)(hero, world, XY(1, 0), 2.5f, &mantle, &word));
    EXPECT(word && mantle.part == block), NEAR(mantle.height, 2);
    OK(surefoot_motor_config_in_units(1, &feel));
    feel.mantle_height = 1.5f, feel.water_tag = 9, feel.has_water_tag = 1;
    OK(surefoot_motor_set_config(hero, &feel));
    OK(surefoot_motor_config(hero, &feel)), EXPECT(feel.has_water_tag && feel.water_tag == 9 && !feel.has_ladder_tag);
    for (int tick = 0; tick < 128; tick++) {
        const TYPE(MotorInput) input = {.size = sizeof input, .stick = VEC(1, 0, 0), .jump = tick > 4};
        if (travels) {
            OK(CALL(agent, set_input)(hero, &input));
            OK(CALL(crowd, travel)(crowd, world, NULL, 0, DT, &report, 1));
        } else {
            OK(CALL(crowd, step_motors)(crowd, world, &input, NULL, 1, DT, &report));
        }
        OK(surefoot_motor_mode(hero, &word));
        has_mantled |= word == SUREFOOT_MOTOR_MODE_MANTLING;
    }
    EXPECT(has_mantled && report.position.x > 2 && report.position.y > 1.5f);
}

static void dashing_and_bouncing(void) {
    const SurefootWorld world = yard();
    const SurefootCharacter hero = character_of(person(), VEC(0, 0, 0));
    const TYPE(MotorInput) dash = {.size = sizeof dash, .stick = VEC(-1, 0, 0), .dash = 1};
    SurefootMotorConfig feel = SUREFOOT_INIT(SurefootMotorConfig);
    TYPE(Report) report = {.size = sizeof report};
    Vec level;
    OK(surefoot_motor_config_in_units(1, &feel));
    feel.dash_speed = 20;
    OK(surefoot_motor_set_config(hero, &feel));
    for (int tick = 0; tick < 4; tick++) OK(CALL(motor, step)(hero, world, &dash, DT, &report));
    NEAR(report.velocity.x, -20);
    OK(CALL(motor, rest)(hero, &dash));
    OK(CALL(motor, step)(hero, world, &dash, DT, &report));
    EXPECT(fabsf(report.velocity.x) < 1); // The dash is over, and its button is no new press.
    OK(surefoot_motor_set_bounce(hero, 0, 5));
    for (int tick = 0; tick < 40; tick++) OK(CALL(motor, step)(hero, world, &dash, DT, &report));
    EXPECT(report.position.y > 1);
    OK(CALL(character, level_velocity)(hero, XY(2, 3), &level)), AT(level, 2, 0);
}

static void doors(void) {
    const SurefootWorld world = yard();
    const SurefootConfig config = person();
    TYPE(Part) door = part_at(VEC(3, 2, 0), 3);
    uint64_t crowd, hero;
    uint32_t word;
    door.moving = 1;
    const SurefootPartId part = add_box(world, VEC(1, 4, 8), door);
    OK(CALL(crowd, new)(&crowd));
    OK(CALL(crowd, add)(crowd, &config, XY(4.2f, 0), &hero));
    walk(hero, world, VEC(0, 0, 0), 2);
    door.pose.position.x = 3.9f;
    OK(CALL(world, try_move_part)(world, part, &door.pose, hero, &word)), EXPECT(!word);
    OK(CALL(world, try_move_part_crowd)(world, part, &door.pose, crowd, &word)), EXPECT(word == 0);
    door.pose.position.x = 3.4f;
    OK(CALL(world, try_move_part)(world, part, &door.pose, hero, &word)), EXPECT(word);
    OK(surefoot_world_set_enabled(world, part, 0));
    OK(surefoot_world_is_enabled(world, part, &word)), EXPECT(!word);
    EXPECT(walk(hero, world, VEC(-4, 0, 0), 64).position.x < 1);
}

static void drawing(void) {
    const SurefootWorld world = yard();
    const SurefootCharacter hero = character_of(person(), VEC(0, 0, 0));
    TYPE(Foot) foot = {.size = sizeof foot};
    TYPE(CameraView) view = {.size = sizeof view};
    SurefootFilter filter = SUREFOOT_INIT(SurefootFilter);
    TYPE(Pose) pose;
    uint64_t camera, own, cameras;
    uint32_t found;
    float number;
    Vec v;
    walk(hero, world, VEC(0, 0, 0), 2);
    OK(CALL(character, place_foot)(hero, world, XY(-0.1f, 0), XY(0.1f, 0), &foot, &found));
    EXPECT(found && foot.part == part_of(world, 1)), NEAR(foot.lift, 0), AT(foot.normal, 0, 1);
    OK(surefoot_interpolator_new(world, hero, &own));
    OK(surefoot_follow_camera_new(world, hero, 3, &camera));
    const TYPE(Report) report = walk(hero, world, VEC(64, 0, 0), 1);
    OK(CALL(interpolator, follow)(own, world, hero, &report.velocity, &report.carried, report.climbed, DT));
    OK(CALL(follow_camera, follow)(camera, world, hero, &report.velocity, &report.carried, report.climbed, DT));
    OK(CALL(interpolator, position)(own, 0.25f, &v)), AT(v, 0.25f, 0);
    OK(surefoot_follow_camera_interpolator(camera, &cameras));
    OK(CALL(interpolator, smooth_position)(cameras, 0.5f, &v)), AT(v, 0.5f, 0);
    OK(CALL(interpolator, pose)(own, world, part_of(world, 2), 0.5f, &pose)), AT(pose.position, 5.5f, 4);

    OK(surefoot_follow_camera_set_distance(camera, 9));
    OK(surefoot_follow_camera_distance(camera, &number)), NEAR(number, 9);
    OK(surefoot_follow_camera_set_height(camera, 0.5f));
    OK(surefoot_follow_camera_height(camera, &number)), NEAR(number, 0.5f);
    OK(surefoot_follow_camera_set_recovery(camera, 1000));
    OK(surefoot_follow_camera_recovery(camera, &number)), NEAR(number, 1000);
    OK(CALL(follow_camera, set_offset)(camera, XY(0, 1)));
    OK(CALL(follow_camera, offset)(camera, &v)), AT(v, 0, 1);
    OK(CALL(follow_camera, view)(camera, world, hero, XY(-1, 0), 1, DT, &view));
    AT(view.focus, 1, 1.9f), NEAR(view.eye.x, 5 - view.clearance);
    OK(surefoot_follow_camera_filter(camera, &filter)), EXPECT(filter.layers == UINT32_MAX);
    filter.ignoring = part_of(world, 2);
    OK(surefoot_follow_camera_set_filter(camera, &filter));
    OK(CALL(follow_camera, view)(camera, world, hero, XY(-1, 0), 1, DT, &view)), NEAR(view.eye.x, 10);
#ifndef FLAT
    OK(surefoot_axes_aim(Y_UP, 90, 30, &v)), AT(v, 0.866f, 0.5f);
#endif
}

void test_moves(void) {
    mantling(0);
    mantling(1);
    dashing_and_bouncing();
    doors();
    drawing();
}
