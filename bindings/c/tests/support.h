// Checks, and the names that let one source serve 3D and, with FLAT defined, 2D.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <surefoot.h>

#ifdef FLAT
#define DIMENSIONS 2
#define CALL(type, name) surefoot_##type##2_##name
#define CALL_ENDING(name) surefoot_##name##2
#define TYPE(name) Surefoot##name##2
#define VEC(x, y, z) ((SurefootVec2){x, y})
#define Y_UP SUREFOOT_AXES2_Y_UP
#define MAKE_BOX surefoot_mesh2_rectangle
#define VECTOR(name) surefoot_vec2_##name
typedef SurefootVec2 Vec;
#else
#define DIMENSIONS 3
#define CALL(type, name) surefoot_##type##_##name
#define CALL_ENDING(name) surefoot_##name
#define TYPE(name) Surefoot##name
#define VEC(x, y, z) ((SurefootVec3){x, y, z})
#define Y_UP SUREFOOT_AXES_Y_UP
#define MAKE_BOX surefoot_mesh_cuboid
#define VECTOR(name) surefoot_vec3_##name
typedef SurefootVec3 Vec;
#endif

#define DT (1.0f / 64)
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define NEAR(value, wanted) EXPECT(fabsf((value) - (wanted)) < 0.03f)
#define AT(vector, wanted_x, wanted_y) (NEAR((vector).x, wanted_x), NEAR((vector).y, wanted_y))
#define XY(x, y) (&VEC(x, y, 0))
#define OK(call) EXPECT((call) == SUREFOOT_OK)
#define REFUSED(call, error, words) EXPECT((call) == SUREFOOT_ERROR_##error && strstr(surefoot_last_error(), words))

static inline void expect(int holds, const char *text, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: in %dD, not so: %s\nlast error: %s\n", file, line, DIMENSIONS, text, surefoot_last_error());
    exit(1);
}

static inline TYPE(Part) part_at(Vec position, uint64_t key) {
    TYPE(Part) part = SUREFOOT_INIT(TYPE(Part));
    OK(CALL(part, default)(&part));
    part.pose.position = position;
    part.key = key;
    part.has_key = 1;
    return part;
}

// Adds the mesh, and frees it.
static inline SurefootPartId add_mesh(SurefootWorld world, SurefootMesh mesh, TYPE(Part) part) {
    SurefootPartId id;
    OK(CALL(world, add)(world, mesh, &part, &id));
    OK(surefoot_free(mesh));
    return id;
}

static inline SurefootPartId add_box(SurefootWorld world, Vec size, TYPE(Part) part) {
    SurefootMesh mesh;
    OK(MAKE_BOX(&size, &mesh));
    return add_mesh(world, mesh, part);
}

static inline SurefootWorld empty_world(void) {
    SurefootWorld world;
    OK(CALL(world, new)(&world));
    return world;
}

// A floor at y = 0 with key 1, and a wall at x = 5 with key 2.
static inline SurefootWorld yard(void) {
    const SurefootWorld world = empty_world();
    add_box(world, VEC(40, 1, 40), part_at(VEC(0, -0.5f, 0), 1));
    add_box(world, VEC(1, 8, 40), part_at(VEC(5.5f, 4, 0), 2));
    return world;
}

static inline SurefootPartId part_of(SurefootWorld world, uint64_t key) {
    SurefootPartId part;
    OK(surefoot_world_find(world, key, &part));
    return part;
}

static inline SurefootConfig person(void) {
    SurefootConfig config = SUREFOOT_INIT(SurefootConfig);
    OK(surefoot_config_in_units(1, &config));
    return config;
}

static inline SurefootCharacter character_of(SurefootConfig config, Vec feet) {
    SurefootCharacter character;
    OK(CALL(character, new)(&config, &feet, &character));
    return character;
}

static inline uint64_t hash_of(SurefootCharacter character) {
    uint64_t hash;
    OK(surefoot_character_hash(character, &hash));
    return hash;
}

// The last report of so many steps.
static inline TYPE(Report) walk(SurefootCharacter character, SurefootWorld world, Vec velocity, int steps) {
    TYPE(Wish) wish = {.size = sizeof wish, .velocity = velocity};
    TYPE(Report) report = {.size = sizeof report};
    while (steps-- > 0) OK(CALL(character, step)(character, world, &wish, DT, &report));
    return report;
}

void test_world(void);
void test_walking(void);
void test_guides(void);
void test_sight(void);
void test_mistakes(void);
void test_maths(void);
void test_probing(void);
void test_routes(void);
void test_moves(void);
void test_rollback(void);

#endif
