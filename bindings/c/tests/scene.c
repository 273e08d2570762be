// The scenes of bindings/README.md.
#include <inttypes.h>

#include "support.h"

static const uint64_t START = 0xcbf29ce484222325;
static uint64_t hash;

static void fold(uint32_t word) { hash = (hash ^ word) * 0x100000001b3; }

static void fold_floats(const void *floats, size_t count) {
    uint32_t words[5];
    memcpy(words, floats, count * sizeof *words);
    for (size_t i = 0; i < count; i++) fold(words[i]);
}

static void fold_hash(SurefootResult (*hash_function)(uint64_t, uint64_t *), uint64_t handle) {
    uint64_t value;
    OK(hash_function(handle, &value));
    fold((uint32_t)value);
    fold((uint32_t)(value >> 32));
}

static SurefootWorld level(void) {
    const SurefootVec2 profile[] = {{-8, 5}, {-8, 0}, {2, 0}, {6, 1}, {8, 1}, {8, 1.25f}, {12, 1.25f}, {12, 5}};
    const SurefootWorld world = empty_world();
    SurefootMesh mesh;
#ifdef FLAT
    OK(surefoot_mesh2_polyline(profile, 8, &mesh));
#else
    Vec vertices[16];
    uint32_t indices[42];
    for (int i = 0; i < 16; i++) vertices[i] = VEC(profile[i / 2].x, profile[i / 2].y, i % 2 ? 4 : -4);
    for (uint32_t i = 0; i < 42; i++) indices[i] = i / 3 + i % 3;
    OK(surefoot_mesh_from_triangles(vertices, 16, 0, indices, 42, 4, &mesh));
    add_box(world, VEC(20, 8, 1), part_at(VEC(2, 2, -4.5f), 3));
    add_box(world, VEC(20, 8, 1), part_at(VEC(2, 2, 4.5f), 4));
#endif
    add_mesh(world, mesh, part_at(VEC(0, 0, 0), 1));
    return world;
}

static void save_or_restore(SurefootCharacter hero, int tick) {
    static uint8_t body[512], motor[512];
    static uint32_t body_bytes, motor_bytes;
    if (tick == 104) {
        OK(surefoot_character_save(hero, body, sizeof body, &body_bytes));
        OK(surefoot_motor_save(hero, motor, sizeof motor, &motor_bytes));
        for (uint32_t i = 0; i < body_bytes; i++) fold(body[i]);
        for (uint32_t i = 0; i < motor_bytes; i++) fold(motor[i]);
    } else if (tick == 160) {
        OK(surefoot_character_restore(hero, body, body_bytes));
        OK(surefoot_motor_restore(hero, motor, motor_bytes));
    }
}

static void walker_scene(void) {
    const SurefootWorld world = level();
    TYPE(Part) slab = part_at(VEC(-6, 0.5f, 0), 2);
    slab.moving = 1;
    const SurefootPartId platform = add_box(world, VEC(2, 0.25f, 2), slab);
    const SurefootCharacter hero = character_of(person(), VEC(-6, 1, 0)), patrol = character_of(person(), VEC(4, 1, 2));
    const SurefootWallFollower follower = {.size = sizeof follower, .speed = 3};
    TYPE(WallState) wall = {.size = sizeof wall, .facing = VEC(1, 0, 0.5f)};
    const TYPE(Eye) eye = {.position = VEC(-7, 1.5f, 3), .facing = VEC(1, 0, 0)};
    const SurefootMotion clips[] = {{0, 0}, {0, 6}, {90, 6}, {180, 6}, {-90, 6}};
    const Vec points[] = {VEC(-8, 2, 0), VEC(0, 3, 2), VEC(12, 2, -2)};
    uint64_t sight, blend, rail;
    OK(surefoot_sight_new(&sight));
    OK(surefoot_directional_blend_new(clips, 5, &blend));
#ifdef FLAT
    OK(surefoot_rail2_new(SUREFOOT_RAIL_SMOOTH, points, 3, 0, &rail));
#else
    OK(surefoot_rail_new(SUREFOOT_RAIL_SMOOTH, points, 3, 0, Y_UP, &rail));
#endif

    for (int tick = 0; tick < 512; tick++) {
        save_or_restore(hero, tick);
        slab.pose.position.x = -6 + (float)tick / 256;
        OK(CALL(world, move_part)(world, platform, &slab.pose));
        TYPE(MotorInput) input = {.size = sizeof input, .jump = tick >= 96 && tick < 112};
        if (tick >= 32) input.stick = tick < 384 ? VEC(1, 0, 0.25f) : VEC(-0.5f, 0, -0.5f);
        TYPE(Report) report = {.size = sizeof report}, other = report;
        TYPE(Wish) wish = {.size = sizeof wish};
        OK(CALL(motor, step)(hero, world, &input, DT, &report));
        OK(CALL_ENDING(wall_follower_wish)(&follower, &wall, world, patrol, DT, &wish));
        OK(CALL(character, step)(patrol, world, &wish, DT, &other));

        fold_hash(surefoot_character_hash, hero);
        fold_hash(surefoot_motor_hash, hero);
        fold_hash(surefoot_character_hash, patrol);
        fold_floats(&report.position, DIMENSIONS);
        fold_floats(&report.velocity, DIMENSIONS);
        fold(report.is_grounded);

        SurefootAngle direction;
        SurefootWeights weights;
        float by_clip[5] = {0};
        OK(CALL(axes, direction)(Y_UP, &report.velocity, &report.facing, &direction));
        OK(surefoot_directional_blend_weights(blend, &direction, 4, &weights));
        for (uint32_t i = 0; i < weights.count; i++) by_clip[weights.clips[i]] = weights.weights[i];
        const float degrees = direction.is_defined ? direction.degrees : 1000;
        fold_floats(&degrees, 1);
        fold_floats(by_clip, 5);

        const Vec both[] = {report.position, other.position};
        SurefootLook look = {.size = sizeof look};
        TYPE(RailPoint) nearest = {.size = sizeof nearest};
        OK(CALL_ENDING(sight_look)(sight, world, &eye, both, 2, 0, &look));
        OK(CALL(rail, nearest)(rail, &report.position, &nearest));
        fold_floats(&look.strength, 1);
        fold_floats(&nearest.along, 1);
    }
    fold_hash(surefoot_world_hash, world);
    printf("%dd %016" PRIx64 "\n", DIMENSIONS, hash);
}

#ifdef FLAT
#define ON_PLAN(x, height, z) ((SurefootVec2){x, z})
#else
#define ON_PLAN(x, height, z) ((SurefootVec3){x, height, z})
#endif

static void crowd_scene(void) {
    const SurefootWorld world = empty_world();
    add_box(world, ON_PLAN(24, 1, 12), part_at(ON_PLAN(0, -0.5f, 0), 1));
    add_box(world, ON_PLAN(1, 3, 5), part_at(ON_PLAN(0, 1.5f, -3.5f), 2));
    add_box(world, ON_PLAN(1, 3, 5), part_at(ON_PLAN(0, 1.5f, 3.5f), 3));
    SurefootConfig config = person();
#ifdef FLAT
    OK(surefoot_config_top_down(0.5f, &config));
#endif
    config.solid = 1;
    const SurefootTraveller traveller = {.size = sizeof traveller, .speed = 3};
    uint64_t map, route, crowd, all[8];
    float length;
    OK(surefoot_map_bake(world, &config, &map));
    OK(CALL(map, route)(map, &ON_PLAN(-6, 0, -3), &ON_PLAN(6, 0, -3), 0, &route));
    OK(surefoot_route_length(route, &length));
    fold_floats(&length, 1);
    OK(CALL(crowd, new)(&crowd));
    for (int i = 0; i < 8; i++) {
        const float x = i < 4 ? -6 : 6, z = (float)(i % 4) * 2 - 3;
        OK(CALL(crowd, add)(crowd, &config, &ON_PLAN(x, 0, z), all + i));
        OK(surefoot_agent_set_traveller(all[i], &traveller));
        OK(CALL(agent, go_to)(all[i], &ON_PLAN(-x, 0, z)));
    }
    OK(surefoot_agent_set_priority(all[0], 1));

    static uint8_t saved[16][2048];
    uint32_t sizes[16] = {0}, status;
    TYPE(Report) reports[8] = {{.size = sizeof *reports}};
    for (int tick = 0; tick < 768; tick++) {
        for (int i = 0; i < 16 && tick == 128; i++) {
            OK((i % 2 ? surefoot_agent_save : surefoot_character_save)(all[i / 2], saved[i], sizeof *saved, sizes + i));
            for (uint32_t k = 0; k < sizes[i]; k++) fold(saved[i][k]);
        }
        for (int i = 0; i < 16 && tick == 192; i++) {
            OK((i % 2 ? surefoot_agent_restore : surefoot_character_restore)(all[i / 2], saved[i], sizes[i]));
        }
        OK(CALL(crowd, travel)(crowd, world, &map, 1, DT, reports, 8));
        for (int i = 0; i < 8; i++) {
            fold_hash(surefoot_character_hash, all[i]);
            OK(surefoot_agent_status(all[i], &status));
            fold(status == SUREFOOT_STATUS_ARRIVED);
        }
    }
    printf("crowd-%dd %016" PRIx64 "\n", DIMENSIONS, hash);
}

int main(void) {
    hash = START;
    walker_scene();
    hash = START;
    crowd_scene();
    return 0;
}
