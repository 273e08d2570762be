// Steps the crowd of ../README.md through the C interface.
#define _POSIX_C_SOURCE 199309L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <surefoot.h>
#include <time.h>

static void require(int holds, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "error: %s\n", otherwise);
    exit(1);
}

static void check(SurefootResult result) { require(result == SUREFOOT_OK, surefoot_last_error()); }

static void *array(size_t count, size_t size) {
    void *items = calloc(count, size);
    require(items != NULL, "out of memory");
    return items;
}

static void take(FILE *file, void *items, size_t count, size_t size) {
    require(fread(items, size, count, file) == count, "the file ends too soon");
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static SurefootWorld read_world(FILE *file, uint32_t corner_count) {
    SurefootVec3 *corners = array(corner_count, sizeof *corners);
    SurefootPart part = SUREFOOT_INIT(SurefootPart);
    SurefootMesh mesh;
    SurefootWorld world;
    SurefootPartId id;
    take(file, corners, corner_count, sizeof *corners);
    check(surefoot_mesh_from_triangles(corners, corner_count, 0, NULL, 0, 0, &mesh));
    check(surefoot_part_default(&part));
    check(surefoot_world_new(&world));
    check(surefoot_world_add(world, mesh, &part, &id));
    free(corners);
    return world;
}

int main(int argc, char **argv) {
    require(argc == 2 || argc == 3, "give the crowd's file");
    const int travels = argc == 3;
    FILE *file = fopen(argv[1], "rb");
    require(file != NULL, "cannot open the crowd's file");
    uint32_t counts[3];
    float dt;
    take(file, counts, 3, sizeof *counts);
    take(file, &dt, 1, sizeof dt);
    const uint32_t count = counts[1], ticks = counts[2];
    const SurefootWorld world = read_world(file, 3 * counts[0]);

    SurefootConfig config = SUREFOOT_INIT(SurefootConfig);
    SurefootCrowd crowd;
    SurefootCharacter *characters = array(count, sizeof *characters);
    check(surefoot_config_in_units(1, &config));
    check(surefoot_crowd_new(&crowd));
    config.solid = travels;
    SurefootVec3 *feet = array(count, sizeof *feet);
    take(file, feet, count, sizeof *feet);
    for (uint32_t i = 0; i < count; i++) {
        check(surefoot_crowd_add(crowd, &config, &feet[i], &characters[i]));
        if (travels) check(surefoot_agent_go_to(characters[i], &feet[(i + count / 2) % count]));
    }
    free(feet);
    SurefootMap map = 0;
    if (travels) check(surefoot_map_bake(world, &config, &map));

    SurefootWish *wishes = array(count, sizeof *wishes);
    SurefootReport *reports = array(count, sizeof *reports);
    wishes->size = sizeof *wishes;
    reports->size = sizeof *reports;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < count; i++) {
            take(file, &wishes[i].velocity, 1, sizeof wishes->velocity);
            take(file, &wishes[i].jump, 1, sizeof wishes->jump);
        }
        const int64_t start = nanoseconds();
        check(travels ? surefoot_crowd_travel(crowd, world, &map, 1, dt, reports, count)
                      : surefoot_crowd_step(crowd, world, wishes, count, dt, reports));
        printf("%" PRId64 "\n", nanoseconds() - start);
    }

    uint64_t all = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t hash;
        check(surefoot_character_hash(characters[i], &hash));
        all ^= hash;
    }
    printf("%016" PRIx64 "\n", all);
    free(reports);
    free(wishes);
    free(characters);
    return fclose(file) != 0;
}
