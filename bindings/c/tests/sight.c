#include "support.h"

static const TYPE(Eye) eye = {.position = {.y = 1}, .facing = {.x = 1}};

static SurefootSight short_sight(void) {
    SurefootZone zone = {.size = sizeof zone};
    SurefootSight sight;
    OK(surefoot_zone_default(&zone));
    zone.range = 10;
    zone.lose_range = 12;
    zone.has_lose_range = 1;
    zone.gain = 2;
    OK(surefoot_sight_from_zones(&zone, 1, &sight));
    return sight;
}

static SurefootLook look_at(SurefootSight sight, SurefootWorld world, float x, uint32_t in_sight) {
    SurefootLook look = {.size = sizeof look};
    OK(CALL_ENDING(sight_look)(sight, world, &eye, &VEC(x, 1, 0), 1, in_sight, &look));
    return look;
}

static void a_look_says_why_it_shows_nothing(void) {
    const SurefootWorld world = yard();
    const SurefootSight sight = short_sight();
    const SurefootLook seen = look_at(sight, world, 3, 0), hidden = look_at(sight, world, 8, 0);
    EXPECT(seen.kind == SUREFOOT_LOOK_SEEN && seen.share == 1 && seen.strength == 2 && seen.distance == 3);
    EXPECT(hidden.kind == SUREFOOT_LOOK_HIDDEN && hidden.by == part_of(world, 2) && !hidden.is_visible);
    EXPECT(look_at(sight, world, -3, 0).kind == SUREFOOT_LOOK_OUT_OF_VIEW);
    OK(surefoot_sight_set_filter(sight, &(SurefootFilter){sizeof(SurefootFilter), 1, hidden.by}));
    EXPECT(look_at(sight, world, 11, 0).kind == SUREFOOT_LOOK_TOO_FAR && look_at(sight, world, 11, 1).is_visible);
}

static void a_guard_notices_loses_and_forgets(void) {
    const SurefootWorld world = yard();
    TYPE(Viewer) guard = {.size = sizeof guard};
    TYPE(Target) thief = {.size = sizeof thief};
    TYPE(Awareness) known = {.size = sizeof known};
    SurefootSightEvent event = {.size = sizeof event};
    // Only the second lifts the thief out of the floor.
    const Vec offsets[] = {VEC(0, 0, 0), VEC(0, 2, 0)};
    SurefootSenses senses;
    uint8_t bytes[512];
    uint32_t count, length = 0, next = SUREFOOT_CHANGE_NOTICED;
    OK(CALL(viewer, default)(&guard));
    OK(CALL(target, default)(&thief));
    guard.id = 10;
    guard.eye = eye;
    guard.sight = short_sight();
    thief.id = 20;
    thief.first_point = thief.point_count = 1;
    OK(surefoot_sight_set_rates(guard.sight, 2, 8));
    OK(surefoot_sight_set_memory(guard.sight, 0.25f));
    OK(CALL(senses, new)(&senses));
    OK(surefoot_senses_set_budget(senses, 1));
    for (int tick = 0; tick < 64; tick++) {
        thief.position = VEC(tick < 20 ? 3 : 8, -0.5f, 0);
        OK(CALL(senses, update)(senses, world, &guard, 1, &thief, 1, offsets, 2, DT, &count));
        if (tick == 18) OK(surefoot_senses_save(senses, bytes, sizeof bytes, &length));
        if (count == 0) continue;
        OK(surefoot_senses_events(senses, &event, 1, &count));
        EXPECT(event.change == next && event.viewer == 10 && event.target == 20);
        next++;
    }
    EXPECT(next == SUREFOOT_CHANGE_FORGOTTEN + 1);
    OK(surefoot_senses_restore(senses, bytes, length));
    OK(CALL(senses, awareness)(senses, 10, 20, &known));
    EXPECT(known.level == 1 && known.is_noticed && known.is_in_sight && known.last_known.x == 3);
    OK(CALL(senses, hear)(senses, 10, 30, &VEC(-4, 0, 0), 0.5f));
    OK(CALL(senses, awareness)(senses, 10, 30, &known));
    EXPECT(known.level == 0.5f && !known.is_noticed && known.has_last_known && known.last_known.x == -4);

    REFUSED(CALL(senses, update)(senses, world, &guard, 1, &thief, 1, offsets, 1, DT, &count), INVALID, "targets[0]");
    OK(surefoot_free(guard.sight));
    REFUSED(CALL(senses, update)(senses, world, &guard, 1, &thief, 1, offsets, 2, DT, &count), STALE, "viewers[0]");
}

void test_sight(void) {
    a_look_says_why_it_shows_nothing();
    a_guard_notices_loses_and_forgets();
}
