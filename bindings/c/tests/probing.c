// Questions that change nothing: trial moves, rays at bodies, doors, who is seen, and debug lines. Belts too.
#include "support.h"

static void trial_moves(SurefootWorld world, SurefootCharacter hero) {
    TYPE(Move) move = {.size = sizeof move};
    TYPE(Contact) contacts[4] = {{.size = sizeof *contacts}};
    SurefootScout scout;
    uint8_t bytes[512];
    uint32_t count;
    uint64_t memory;
    const uint64_t before = hash_of(hero);
    OK(CALL(character, try_move)(hero, world, XY(9, 0), &move));
    NEAR(move.moved.x, 4.59f), NEAR(move.wall.x, -1), EXPECT(move.is_grounded && move.ground_part == part_of(world, 1));
    OK(CALL(scout, new)(&scout));
    REFUSED(CALL(scout, try_next)(scout, world, hero, XY(1, 0), &move), INVALID, "no move yet");
    OK(CALL(scout, try_move)(scout, world, hero, XY(2, 0), &move));
    OK(surefoot_scout_save(scout, bytes, sizeof bytes, &count));
    OK(CALL(scout, try_next)(scout, world, hero, XY(1, 0), &move)), AT(move.position, 3, 0);
    OK(surefoot_scout_restore(scout, bytes, count));
    OK(CALL(scout, try_next)(scout, world, hero, XY(9, 0), &move)), NEAR(move.moved.x, 2.59f);
    OK(CALL(scout, contacts)(scout, contacts, 4, &count)), EXPECT(count == 1 && contacts->part == part_of(world, 2));
    OK(surefoot_scout_memory_used(scout, &memory)), EXPECT(memory > 0);
    OK(surefoot_character_memory_used(hero, &memory)), EXPECT(memory > 0);
    EXPECT(hash_of(hero) == before);

    TYPE(Ledge) ledge = {.size = sizeof ledge};
    const SurefootCharacter teeterer = character_of(person(), VEC(-19, 0, 0));
    walk(teeterer, world, VEC(0, 0, 0), 4);
    OK(CALL(character, ledge)(teeterer, world, 2, 1, &ledge, &count)), EXPECT(count), NEAR(ledge.distance, 1);
    OK(CALL(character, ledge)(hero, world, 2, 1, &ledge, &count)), EXPECT(!count);

    SurefootConfig config = SUREFOOT_INIT(SurefootConfig);
    SurefootMotorConfig feel = SUREFOOT_INIT(SurefootMotorConfig);
    float radius;
    OK(surefoot_character_config(hero, &config));
    OK(surefoot_character_radius(hero, &radius)), NEAR(radius, config.radius), NEAR(radius, 0.4f);
    OK(surefoot_motor_config(hero, &feel)), NEAR(feel.speed, 6);
}

static void bodies_and_doors(SurefootWorld world, SurefootCharacter hero) {
    SurefootCrowd crowd;
    SurefootCharacter first, second;
    SurefootConfig config = person();
    TYPE(BodyHit) hit = {.size = sizeof hit};
    TYPE(Capsule) ball = {VEC(-3, 1, 0), VEC(-3, 1, 0), 0.7f};
    uint32_t found, indices[2];
    config.solid = 1;
    OK(CALL(crowd, new)(&crowd));
    OK(surefoot_crowd_set_parallel(crowd, 1));
    OK(CALL(crowd, add)(crowd, &config, XY(-4, 0), &first));
    OK(CALL(crowd, add)(crowd, &config, XY(-2, 0), &second));
    OK(CALL(crowd, cast_ray)(crowd, XY(0, 1), XY(-1, 0), 9, SUREFOOT_NO_INDEX, &hit, &found));
    EXPECT(found && hit.character == 1), NEAR(hit.distance, 1.6f);
    OK(CALL(crowd, cast_ray)(crowd, XY(0, 1), XY(-1, 0), 9, 1, &hit, &found)), EXPECT(found && hit.character == 0);
    OK(CALL(crowd, overlapping)(crowd, &ball, SUREFOOT_NO_INDEX, indices, 2, &found)), EXPECT(found == 2);
    // The index follows a teleport, a step and a removal.
    OK(CALL(character, teleport)(second, XY(2, 0)));
    OK(CALL(crowd, cast_capsule)(crowd, &ball, XY(1, 0), 9, 0, &hit, &found)), EXPECT(found), NEAR(hit.distance, 3.9f);
    TYPE(Wish) wishes[2] = {{.size = sizeof *wishes}, {.velocity = VEC(4, 0, 0)}};
    TYPE(Report) reports[2] = {{.size = sizeof *reports}};
    OK(CALL(crowd, step)(crowd, world, wishes, 2, 0.25f, reports));
    OK(CALL(crowd, cast_capsule)(crowd, &ball, XY(1, 0), 9, 0, &hit, &found)), NEAR(hit.distance, 4.9f);
    OK(surefoot_free(second));
    OK(CALL(crowd, cast_capsule)(crowd, &ball, XY(1, 0), 9, 0, &hit, &found)), EXPECT(!found);

    TYPE(Part) slab = part_at(VEC(-6, 1, 0), 3);
    slab.moving = 1;
    const SurefootPartId door = add_box(world, VEC(0.2f, 2, 2), slab);
    slab.pose.position.x = -3;
    OK(CALL(world, would_hit_crowd)(world, door, &slab.pose, crowd, &found)), EXPECT(found == 0);
    OK(CALL(world, would_hit)(world, door, &slab.pose, hero, &found)), EXPECT(!found);
    slab.pose.position.x = 0;
    OK(CALL(world, would_hit)(world, door, &slab.pose, hero, &found)), EXPECT(found);
    OK(surefoot_world_remove(world, door));
    OK(surefoot_world_contains(world, door, &found)), EXPECT(!found);
}

static void parts_and_belts(SurefootWorld world) {
    SurefootWorld copy;
    SurefootPartId parts[2];
    SurefootMesh mesh;
    TYPE(Bounds) bounds;
    Vec corners[36];
    const Vec points[] = {VEC(4, 1, 0), VEC(7, 1, 0)};
    uint32_t count, clear[2];
    OK(surefoot_world_clone(world, &copy));
    OK(surefoot_world_parts(copy, parts, 2, &count)), EXPECT(count == 2 && parts[1] == part_of(world, 2));
    OK(CALL(world, are_clear)(copy, XY(0, 1), points, 2, NULL, clear, 2, &count)), EXPECT(clear[0] && !clear[1]);
    OK(MAKE_BOX(&VEC(2, 4, 6), &mesh));
    OK(CALL(mesh, bounds)(mesh, &bounds, &count)), EXPECT(count), AT(bounds.min, -1, -2);
#ifdef FLAT
    OK(surefoot_world2_segments(copy, parts[1], corners, 36, &count)), EXPECT(count == 8);
    SurefootTileGrid grid, other;
    SurefootTile tile = {.size = sizeof tile, .kind = SUREFOOT_TILE_SLOPE, .right = 0.5f, .tag = 3}, same = {.size = sizeof same};
    OK(surefoot_tile_grid_new(XY(50, 0), XY(1, 1), Y_UP, 1, &grid));
    OK(surefoot_tile_grid_set(grid, 1, -2, &tile));
    OK(surefoot_tile_grid_apply(grid, copy));
    OK(surefoot_tile_grid_clone(grid, &other));
    OK(surefoot_tile_grid_get(other, 1, -2, &same)), EXPECT(memcmp(&tile, &same, sizeof tile) == 0);
    OK(surefoot_tile_grid_parts(other, copy, parts + 1, 1, &count)), EXPECT(count == 1);
#else
    OK(surefoot_world_triangles(copy, parts[1], corners, 36, &count)), EXPECT(count == 36);
#endif
    NEAR(fabsf(corners[0].x - 5.5f), 0.5f);

    TYPE(Part) belt = part_at(VEC(-10, 1, 0), 3), sensor = part_at(VEC(-10, 2, 0), 4);
    belt.surface_velocity.x = 2;
    sensor.trigger = 1;
    const SurefootPartId part = add_box(copy, VEC(8, 1, 8), belt);
    add_box(copy, VEC(8, 1, 8), sensor);
    const SurefootCharacter rider = character_of(person(), VEC(-10, 1.5f, 0));
    NEAR(walk(rider, copy, VEC(0, 0, 0), 8).carried.x, 2);
    OK(CALL(world, set_surface_velocity)(copy, part, XY(-1, 0)));
    NEAR(walk(rider, copy, VEC(0, 0, 0), 8).carried.x, -1);
    SurefootTriggers triggers;
    uint64_t key;
    OK(CALL(triggers, new)(&triggers));
    OK(surefoot_triggers_update(triggers, copy, rider, 7, &count));
    OK(surefoot_triggers_around(triggers, 7, &key, 1, &count)), EXPECT(count == 1 && key == 4);
    EXPECT(part_of(world, 3) == 0);
}

static void seeing(SurefootWorld world, SurefootSight sight, const TYPE(Eye) *eye) {
    TYPE(Target) targets[3];
    for (uint32_t i = 0; i < 3; i++) {
        targets[i].size = sizeof *targets;
        OK(CALL(target, default)(targets + i));
        targets[i].id = 10 + i;
        targets[i].position = VEC(8 - 3.5f * (float)i, 1, 0);
    }
    SurefootSeen seen[3] = {{.size = sizeof *seen}};
    uint32_t count;
    OK(CALL_ENDING(sight_all_seen)(sight, world, eye, targets, 3, NULL, 0, seen, 3, &count));
    EXPECT(count == 2 && seen[0].target == 11), NEAR(seen[1].distance, 1);
    OK(CALL_ENDING(sight_best_seen)(sight, world, eye, targets, 3, NULL, 0, 1, &count)), EXPECT(count == 2);
    Vec outline[256];
    OK(CALL_ENDING(sight_outline)(sight, world, eye, outline, 256, &count)), EXPECT(count > 2), AT(outline[0], 0, 1);

    SurefootSenses senses;
    TYPE(Viewer) viewer = {.size = sizeof viewer, .watching = 1, .sight = sight, .eye = *eye};
    uint64_t known[3];
    OK(CALL(senses, new)(&senses));
    OK(CALL(senses, update)(senses, world, &viewer, 1, targets, 3, NULL, 0, DT, &count));
    OK(surefoot_senses_known_to(senses, 0, known, 3, &count)), EXPECT(count == 2 && known[1] == 12);
    OK(surefoot_senses_lines_tested(senses, &count)), EXPECT(count == 3);

    SurefootAttention attention;
    TYPE(Awareness) knows = {.size = sizeof knows};
    uint8_t bytes[128];
    uint32_t change;
    OK(CALL(attention, new)(&attention));
    OK(CALL(attention, hear)(attention, XY(3, 0), 0.5f));
    OK(surefoot_attention_save(attention, bytes, sizeof bytes, &count));
    OK(CALL(attention, update)(attention, sight, world, eye, XY(1, 0), XY(1, 1), 1, 1, 2, &change));
    EXPECT(change == SUREFOOT_CHANGE_NOTICED);
    OK(surefoot_attention_restore(attention, bytes, count));
    OK(CALL(attention, awareness)(attention, &knows)), NEAR(knows.level, 0.5f), AT(knows.last_known, 3, 0);
}

static void drawing(SurefootWorld world, SurefootCharacter hero, SurefootSight sight, const TYPE(Eye) *eye) {
    static TYPE(DebugLine) lines[1024];
    TYPE(DebugPoint) points[8];
    SurefootDrawing all;
    uint32_t count;
    OK(CALL(drawing, new)(&all));
    OK(surefoot_drawing_body(all, hero));
    OK(surefoot_drawing_contacts(all, world, hero));
    OK(CALL(drawing, cone)(all, sight, world, eye));
    OK(CALL(drawing, lines)(all, lines, COUNT(lines), &count));
    EXPECT(lines[0].ink == SUREFOOT_INK_BODY && lines[0].color == 0x2f6fed && lines[count - 1].ink == SUREFOOT_INK_SIGHT);
    OK(CALL(drawing, points)(all, points, 8, &count)), EXPECT(count == 2 && points[0].ink == SUREFOOT_INK_WALKABLE);
    OK(surefoot_drawing_clear(all));
    OK(CALL(drawing, lines)(all, NULL, 0, &count));
}

void test_probing(void) {
    const SurefootWorld world = yard();
    const SurefootCharacter hero = character_of(person(), VEC(0, 0, 0));
    const TYPE(Eye) eye = {.position = VEC(0, 1, 0), .facing = VEC(1, 0, 0)};
    SurefootSight sight;
    OK(surefoot_sight_new(&sight));
    walk(hero, world, VEC(0, 0, 0), 4);
    trial_moves(world, hero);
    bodies_and_doors(world, hero);
    parts_and_belts(world);
    seeing(world, sight, &eye);
    drawing(world, hero, sight, &eye);
}
