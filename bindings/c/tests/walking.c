#include "support.h"

static void reports_tell_of_landing_ground_and_wall(void) {
    const SurefootWorld world = yard();
    const SurefootCharacter hero = character_of(person(), VEC(0, 2.5f, 0));
    TYPE(Report) report = walk(hero, world, VEC(0, 0, 0), 16);
    float speed;
    uint32_t grounded, count;
    OK(surefoot_character_vertical_speed(hero, &speed));
    NEAR(speed, -5);
    EXPECT(report.ground == SUREFOOT_GROUND_AIR && !report.is_grounded && !report.landed && !report.ground_part);
    for (int i = 0; i < 64 && !report.landed; i++) report = walk(hero, world, VEC(0, 0, 0), 1);
    EXPECT(fabsf(report.landed_speed - 10) < 0.5f && report.ground == SUREFOOT_GROUND_WALKABLE);
    report = walk(hero, world, VEC(4, 0, 0), 128);
    OK(surefoot_character_is_grounded(hero, &grounded));
    EXPECT(grounded && report.ground_part == part_of(world, 1) && report.ground_normal.y == 1 && report.wall.x == -1);
    NEAR(report.ground_point.x, 4.6f);

    TYPE(Bump) bumps[4] = {{.size = sizeof *bumps}};
    OK(CALL(character, bumps)(hero, bumps, 4, &count));
    EXPECT(count == 1 && bumps->part == part_of(world, 2) && bumps->character == SUREFOOT_NO_INDEX);
    NEAR(bumps->speed, 4);
}

static void each_kind_of_wish_moves_it_its_own_way(void) {
    const SurefootWorld world = yard();
    const float rises[] = {0, 8 * DT - 10 * DT * DT, 8 * DT, 0};
    for (uint32_t kind = SUREFOOT_WISH_WALK; kind <= SUREFOOT_WISH_PLACED; kind++) {
        const SurefootCharacter hero = character_of(person(), VEC(0, 0, 0));
        TYPE(Report) report = walk(hero, world, VEC(0, 0, 0), 2);
        const float before = report.position.y;
        const TYPE(Wish) wish = {.size = sizeof wish, .kind = kind, .velocity = VEC(0, 8, 0), .displacement = VEC(1, 0, 0)};
        OK(CALL(character, step)(hero, world, &wish, DT, &report));
        EXPECT(fabsf(report.position.y - before - rises[kind]) < 1e-4f);
        NEAR(report.position.x, kind == SUREFOOT_WISH_PLACED ? 0 : 1);
    }
}

static void it_crouches_teleports_and_turns_over(void) {
    const SurefootWorld world = yard();
    const SurefootCharacter hero = character_of(person(), VEC(0, 0, 0));
    SurefootConfig config = person();
    float height;
    double exact[3];
    Vec vector;
    OK(surefoot_character_set_height(hero, 1));
    walk(hero, world, VEC(0, 0, 0), 1);
    OK(surefoot_character_height(hero, &height));
    OK(CALL(character, teleport)(hero, &VEC(1.5f, 3, 0)));
    OK(CALL(character, shift)(hero, &VEC(0.5f, 0, 0)));
    OK(CALL(character, position)(hero, &vector));
    OK(surefoot_character_position_f64(hero, exact));
    EXPECT(height == 1 && vector.x == 2 && exact[1] == 3);
    OK(CALL(character, set_up)(hero, &VEC(-2, 0, 0)));
    OK(CALL(character, up)(hero, &vector));
    EXPECT(vector.x == -1 && walk(hero, world, VEC(0, 0, 0), 64).ground_part == part_of(world, 2));
    OK(surefoot_config_top_down(0.5f, &config));
    OK(surefoot_character_set_config(hero, &config));
    EXPECT(!walk(hero, world, VEC(0, 0, 0), 1).is_grounded);
    OK(surefoot_config_platformer(10, &config));
    EXPECT(config.radius == 4 && config.has_corner_radius && !config.top_down);
}

static void the_motor_heeds_its_settings_and_the_ice(void) {
    const SurefootWorld world = empty_world();
    const SurefootCharacter hero = character_of(person(), VEC(0, 0, 0));
    SurefootMesh ice;
    SurefootMotorConfig config = {.size = sizeof config};
    const TYPE(MotorInput) input = {.size = sizeof input, .stick = VEC(1, 0, 0)};
    Vec vector;
    OK(MAKE_BOX(&VEC(40, 1, 40), &ice));
    OK(surefoot_mesh_set_tag(ice, 7));
    add_mesh(world, ice, part_at(VEC(0, -0.5f, 0), 1));
    TYPE(Report) report = walk(hero, world, VEC(0, 0, 0), 2);
    OK(surefoot_motor_set_friction(hero, 7, 0.25f));
    OK(surefoot_motor_config_in_units(1, &config));
    config.acceleration = 8;
    OK(surefoot_motor_set_config(hero, &config));
    for (int i = 0; i < 64; i++) OK(CALL(motor, step)(hero, world, &input, DT, &report));
    OK(CALL(motor, velocity)(hero, &vector));
    NEAR(vector.x, 2);
    EXPECT(report.ground_tag == 7 && report.facing.x == 1);
    OK(CALL(motor, set_facing)(hero, &VEC(-3, 0, 0)));
    OK(CALL(motor, facing)(hero, &vector));
    OK(CALL(motor, knock_back)(hero, &VEC(-5, 4, 0), 1));
    OK(CALL(motor, step)(hero, world, &input, DT, &report));
    EXPECT(vector.x == -1 && report.velocity.x < -4.9f && !report.is_grounded);
}

static void a_crowd_steps_as_its_characters_would_alone(void) {
    const SurefootWorld world = yard();
    const SurefootConfig config = person();
    SurefootCrowd crowd;
    SurefootCharacter members[3], twins[3];
    TYPE(Wish) wishes[3];
    TYPE(MotorInput) inputs[3];
    TYPE(Report) reports[3] = {{.size = sizeof *reports}}, own = *reports;
    OK(CALL(crowd, new)(&crowd));
    for (int i = 0; i < 3; i++) {
        const Vec feet = VEC((float)i, 1, 0);
        OK(CALL(crowd, add)(crowd, &config, &feet, &members[i]));
        twins[i] = character_of(config, feet);
        wishes[i] = (TYPE(Wish)){.size = sizeof *wishes, .velocity = VEC((float)i - 2, 0, 1), .jump = 3};
        inputs[i] = (TYPE(MotorInput)){.size = sizeof *inputs, .stick = VEC(1, 0, (float)i), .bypass = i == 1};
    }
    for (int tick = 0; tick < 128; tick++) {
        const int by_motors = tick >= 64;
        inputs[0].jump = tick % 32 > 16;
        OK(by_motors ? CALL(crowd, step_motors)(crowd, world, inputs, wishes, 3, DT, reports)
                     : CALL(crowd, step)(crowd, world, wishes, 3, DT, reports));
        for (int i = 0; i < 3; i++) {
            OK(by_motors && i != 1 ? CALL(motor, step)(twins[i], world, &inputs[i], DT, &own)
                                   : CALL(character, step)(twins[i], world, &wishes[i], DT, &own));
            EXPECT(memcmp(&own, &reports[i], sizeof own) == 0 && hash_of(members[i]) == hash_of(twins[i]));
        }
    }
    REFUSED(CALL(crowd, step_motors)(crowd, world, inputs, NULL, 3, DT, reports), NULL, "wishes");
    REFUSED(CALL(crowd, step)(crowd, world, wishes, 2, DT, reports), INVALID, "length, 3");
    wishes[2].kind = 9;
    REFUSED(CALL(crowd, step)(crowd, world, wishes, 3, DT, reports), INVALID, "wishes[2]: kind");
    EXPECT(hash_of(members[0]) == hash_of(twins[0]));

    uint32_t index, count;
    SurefootCharacter first;
    OK(surefoot_free(members[0]));
    OK(surefoot_crowd_len(crowd, &count));
    OK(surefoot_crowd_index_of(crowd, members[2], &index));
    OK(surefoot_crowd_character(crowd, 0, &first));
    EXPECT(count == 2 && index == 0 && first == members[2] && hash_of(first) == hash_of(twins[2]));
    REFUSED(surefoot_crowd_index_of(crowd, twins[0], &index), INVALID, "not in this crowd");
    REFUSED(surefoot_crowd_character(crowd, 2, &first), INVALID, "below 2");
    OK(surefoot_free(crowd));
    REFUSED(surefoot_free(members[1]), STALE, "freed");
}

static void triggers_tell_of_entering_and_leaving(void) {
    const SurefootWorld world = yard();
    const SurefootConfig config = person();
    TYPE(Part) part = part_at(VEC(0, 1, 0), 30);
    part.trigger = 1;
    const SurefootPartId coin = add_box(world, VEC(1, 1, 1), part);
    uint64_t crowd, hero, triggers, id = 77;
    SurefootTriggerEvent event = {.size = sizeof event};
    uint8_t bytes[256];
    uint32_t count, length;
    OK(CALL(crowd, new)(&crowd));
    OK(CALL(crowd, add)(crowd, &config, &VEC(0, 0, 0), &hero));
    OK(CALL(triggers, new)(&triggers));
    OK(surefoot_triggers_update_crowd(triggers, world, crowd, &id, 1, &count));
    OK(surefoot_triggers_events(triggers, &event, 1, &count));
    EXPECT(count == 1 && event.entered && event.character == 77 && event.key == 30 && event.part == coin);
    OK(surefoot_triggers_save(triggers, bytes, sizeof bytes, &length));
    walk(hero, world, VEC(4, 0, 0), 32);
    for (int round = 0; round < 2; round++) {
        OK(surefoot_triggers_update(triggers, world, hero, id, &count));
        EXPECT(count == 1);
        OK(surefoot_triggers_events(triggers, &event, 1, &count));
        EXPECT(!event.entered);
        OK(surefoot_triggers_restore(triggers, bytes, length));
    }
}

void test_walking(void) {
    reports_tell_of_landing_ground_and_wall();
    each_kind_of_wish_moves_it_its_own_way();
    it_crouches_teleports_and_turns_over();
    the_motor_heeds_its_settings_and_the_ice();
    a_crowd_steps_as_its_characters_would_alone();
    triggers_tell_of_entering_and_leaving();
}
