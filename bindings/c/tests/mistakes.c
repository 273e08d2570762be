// Wrong arguments, callers of other versions, and threads.
#include <pthread.h>
#include <stddef.h>

#include "support.h"

static void wrong_handles_are_refused(void) {
    const SurefootWorld world = yard();
    const SurefootCharacter hero = character_of(person(), VEC(0, 0, 0));
    const TYPE(Wish) wish = {.size = sizeof wish};
    TYPE(Report) report = {.size = sizeof report};
    SurefootWorld other;
#ifdef FLAT
    OK(surefoot_world_new(&other));
    REFUSED(surefoot_axes2_up(SUREFOOT_AXES_UNITY, &report.wall), WRONG_KIND, "2D");
#else
    OK(surefoot_world2_new(&other));
    REFUSED(surefoot_axes_up(SUREFOOT_AXES2_SCREEN, &report.wall), WRONG_KIND, "3D");
#endif
    REFUSED(CALL(character, step)(hero, 0, &wish, DT, &report), NULL, "world");
    REFUSED(CALL(character, step)(hero, other, &wish, DT, &report), WRONG_KIND, "D world");
    REFUSED(CALL(character, step)(world, world, &wish, DT, &report), WRONG_KIND, "character");
    REFUSED(CALL(character, step)(hero, part_of(world, 2), &wish, DT, &report), STALE, "world");
    REFUSED(surefoot_free(UINT64_MAX), STALE, "never was");
    OK(surefoot_free(hero));
    const SurefootCharacter heir = character_of(person(), VEC(0, 0, 0));
    REFUSED(CALL(character, step)(hero, world, &wish, DT, &report), STALE, "freed");
    REFUSED(surefoot_free(hero), STALE, "freed");
    OK(surefoot_free(heir));
    OK(surefoot_free(0));
}

static void a_refused_call_changes_nothing(void) {
    const SurefootWorld world = yard();
    SurefootConfig config = person();
    SurefootCharacter hero = character_of(config, VEC(0, 5, 0));
    const uint64_t before = hash_of(hero);
    const TYPE(Wish) wish = {.size = sizeof wish};
    TYPE(Report) unsized = {0};
    uint8_t bytes[512];
    uint32_t count;
    REFUSED(CALL(character, step)(hero, world, &wish, DT, NULL), NULL, "report is null");
    REFUSED(CALL(character, step)(hero, world, &wish, DT, &unsized), INVALID, "size field of report");
    REFUSED(CALL(character, teleport)(hero, &VEC(NAN, 0, 0)), INVALID, "position");
    config.radius = -1;
    REFUSED(CALL(character, new)(&config, &VEC(0, 0, 0), &hero), INVALID, "radius");
    REFUSED(surefoot_character_save(hero, NULL, 0, &count), TOO_SMALL, "capacity");
    REFUSED(surefoot_character_save(hero, bytes, count - 1, &count), TOO_SMALL, "capacity");
    OK(surefoot_character_save(hero, bytes, count, &count));
    REFUSED(surefoot_motor_restore(hero, bytes, count), INVALID, "CharacterState");
    REFUSED(surefoot_character_restore(hero, bytes, count - 1), INVALID, "cut short");
    EXPECT(hash_of(hero) == before);
}

// Steps two characters with arrays of structs of these sizes, and gives the second one's report.
static unsigned char *step_as_version(uint32_t wish_size, uint32_t report_size) {
    const SurefootConfig config = person();
    const TYPE(Wish) wish = {.size = wish_size, .velocity = VEC(64, 0, 0)};
    unsigned char *wishes = calloc(2, wish_size), *reports = malloc(2 * (size_t)report_size), *second = malloc(report_size);
    uint64_t crowd, member;
    if (!wishes || !reports || !second) abort();
    memset(reports, 0xAB, 2 * (size_t)report_size);
    memcpy(reports, &report_size, sizeof report_size);
    OK(CALL(crowd, new)(&crowd));
    for (size_t i = 0; i < 2; i++) {
        memcpy(wishes + i * wish_size, &wish, offsetof(TYPE(Wish), displacement));
        OK(CALL(crowd, add)(crowd, &config, &VEC((float)i, 0, 0), &member));
    }
    OK(CALL(crowd, step)(crowd, yard(), (void *)wishes, 2, DT, (void *)reports));
    memcpy(second, reports + report_size, report_size);
    free(wishes);
    free(reports);
    return second;
}

static void structs_may_be_shorter_or_longer(void) {
    const uint32_t wish_sizes[] = {offsetof(TYPE(Wish), displacement), sizeof(TYPE(Wish)) + 12};
    const uint32_t report_sizes[] = {offsetof(TYPE(Report), velocity), sizeof(TYPE(Report)) + 8};
    for (int i = 0; i < 2; i++) {
        unsigned char *bytes = step_as_version(wish_sizes[i], report_sizes[i]);
        TYPE(Report) report;
        memcpy(&report, bytes, report_sizes[0]);
        EXPECT(report.size == report_sizes[i]);
        NEAR(report.position.x, 2);
        for (size_t byte = sizeof report; byte < report_sizes[i]; byte++) EXPECT(bytes[byte] == 0);
        free(bytes);
    }

    struct {
        SurefootConfig known;
        uint64_t later;
    } config = {person(), 1};
    SurefootCharacter hero;
    float height;
    config.known.size = sizeof config;
    REFUSED(CALL(character, new)(&config.known, &VEC(0, 0, 0), &hero), INVALID, "does not know");
    config.known.size = offsetof(SurefootConfig, height);
    config.known.height = 0;
    OK(CALL(character, new)(&config.known, &VEC(0, 0, 0), &hero));
    OK(surefoot_character_height(hero, &height));
    EXPECT(height == 1.8f);
}

enum { THREADS = 4, STEPS = 2000 };

typedef struct {
    SurefootWorld world;
    SurefootCharacter shared;
    int steps_taken;
} Job;

static void *step_own_and_shared(void *argument) {
    Job *job = argument;
    const TYPE(Wish) wish = {.size = sizeof wish, .velocity = VEC(-0.125f, 0, 0)};
    TYPE(Report) report = {.size = sizeof report};
    for (int i = 0; i < STEPS; i++) {
        const SurefootCharacter own = character_of(person(), VEC(0, 0, 0));
        walk(own, job->world, VEC(1, 0, 0), 1);
        OK(surefoot_free(own));
        const SurefootResult result = CALL(character, step)(job->shared, job->world, &wish, DT, &report);
        if (result == SUREFOOT_OK) job->steps_taken++;
        else REFUSED(result, BUSY, "another thread");
    }
    return NULL;
}

static void threads_share_a_world_and_a_clash_loses_no_step(void) {
    const SurefootWorld world = yard();
    const SurefootCharacter shared = character_of(person(), VEC(0, 0, 0)), twin = character_of(person(), VEC(0, 0, 0));
    pthread_t threads[THREADS];
    Job jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (Job){world, shared, 0};
        EXPECT(pthread_create(&threads[i], NULL, step_own_and_shared, &jobs[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        EXPECT(pthread_join(threads[i], NULL) == 0);
        walk(twin, world, VEC(-0.125f, 0, 0), jobs[i].steps_taken);
    }
    EXPECT(hash_of(shared) == hash_of(twin));
}

void test_mistakes(void) {
    wrong_handles_are_refused();
    a_refused_call_changes_nothing();
    structs_may_be_shorter_or_longer();
    threads_share_a_world_and_a_clash_loses_no_step();
}
