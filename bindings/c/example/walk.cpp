// Three runners climb stairs past a guard, in Unreal's axes and units: Z up, X forward, centimetres.
#include <cstdio>
#include <surefoot.hpp>
#include <vector>

using surefoot::throw_on_error;
using surefoot::Handle;

constexpr SurefootVec3 up{0, 0, 1}, forward{1, 0, 0};
constexpr float dt = 1.0f / 60;
constexpr uint32_t runner_count = 3;

static void add(SurefootWorld world, SurefootMesh mesh, SurefootVec3 position) {
    auto part = SUREFOOT_INIT(SurefootPart);
    throw_on_error(surefoot_part_default(&part));
    part.pose.position = position;
    SurefootPartId id;
    throw_on_error(surefoot_world_add(world, mesh, &part, &id));
}

static Handle make_level() {
    // An engine's buffers go in as they are.
    const struct {
        float position[3], uv[2];
    } vertices[] = {{{-500, -900, 0}, {0, 0}}, {{3000, -900, 0}, {1, 0}}, {{3000, 900, 0}, {1, 1}}, {{-500, 900, 0}, {0, 1}}};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    Handle world, mesh;
    throw_on_error(surefoot_world_new(world.out()));
    throw_on_error(surefoot_mesh_from_triangles(vertices, 4, sizeof *vertices, indices, 6, sizeof *indices, mesh.out()));
    add(world, mesh, {0, 0, 0});

    const SurefootVec3 slab{2000, 1000, 20};
    throw_on_error(surefoot_mesh_cuboid(&slab, mesh.out()));
    for (float step : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f}) add(world, mesh, {1300 + 40 * step, 0, 10 + 20 * step});
    return world;
}

static Handle add_runner(SurefootCrowd crowd, SurefootVec3 feet) {
    auto config = SUREFOOT_INIT(SurefootConfig);
    auto feel = SUREFOOT_INIT(SurefootMotorConfig);
    throw_on_error(surefoot_config_in_units(100, &config));
    throw_on_error(surefoot_motor_config_in_units(100, &feel));
    config.radius = 34;
    config.solid = 1;
    Handle runner;
    throw_on_error(surefoot_crowd_add(crowd, &config, &feet, runner.out()));
    throw_on_error(surefoot_character_set_up(runner, &up));
    throw_on_error(surefoot_motor_set_config(runner, &feel));
    throw_on_error(surefoot_motor_set_facing(runner, &forward));
    return runner;
}

static bool play() {
    Handle world = make_level(), crowd, sight;
    throw_on_error(surefoot_crowd_new(crowd.out()));
    std::vector<Handle> runners;
    for (uint32_t i = 0; i < runner_count; i++) runners.push_back(add_runner(crowd, {0, 100.0f * float(i), 0}));

    std::vector inputs(runner_count, SUREFOOT_INIT(SurefootMotorInput));
    std::vector reports(runner_count, SUREFOOT_INIT(SurefootReport));
    for (auto &input : inputs) input.stick = forward;
    for (int tick = 0; tick < 120; tick++) {
        throw_on_error(surefoot_crowd_step_motors(crowd, world, inputs.data(), nullptr, runner_count, dt, reports.data()));
    }

    auto zone = SUREFOOT_INIT(SurefootZone);
    throw_on_error(surefoot_zone_default(&zone));
    zone.range = 1500;
    throw_on_error(surefoot_sight_from_zones(&zone, 1, sight.out()));
    const SurefootEye guard{{1200, -400, 260}, {0, 1, 0}, SUREFOOT_AXES_UNREAL};

    bool all_went_well = true;
    for (const auto &report : reports) {
        const SurefootVec3 feet = report.position, head{feet.x, feet.y, feet.z + 160};
        auto look = SUREFOOT_INIT(SurefootLook);
        SurefootAngle direction;
        throw_on_error(surefoot_sight_look(sight, world, &guard, &head, 1, 0, &look));
        throw_on_error(surefoot_axes_direction(SUREFOOT_AXES_UNREAL, &report.velocity, &guard.facing, &direction));
        std::printf("at (%.0f, %.0f, %.0f) cm, %s, crossing the guard's view at %.0f degrees\n", feet.x, feet.y,
                    feet.z, look.is_visible ? "seen" : "unseen", direction.degrees);
        all_went_well &= report.is_grounded && feet.z >= 100 && look.is_visible && direction.degrees == -90;
    }
    return all_went_well;
}

int main() {
    try {
        return play() ? 0 : 1;
    } catch (const surefoot::Error &error) {
        std::fprintf(stderr, "error %d: %s\n", error.code, error.what());
        return 1;
    }
}
