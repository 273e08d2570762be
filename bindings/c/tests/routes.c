// Maps, routes and travellers. The level is a floor from x = -8 to 8 with a block of height 1 on it beyond x = 4.
#include "support.h"

static const SurefootTraveller traveller = {.size = sizeof traveller, .speed = 4};

static SurefootWorld terrace(void) {
    const SurefootWorld world = empty_world();
    add_box(world, VEC(16, 1, 4), part_at(VEC(0, -0.5f, 0), 1));
    add_box(world, VEC(4, 1, 4), part_at(VEC(6, 0.5f, 0), 2));
    return world;
}

static uint32_t no_way_of(SurefootRoute route) {
    uint32_t why;
    OK(surefoot_route_no_way(route, &why));
    return why;
}

static void queries(SurefootWorld world, SurefootMap map) {
    SurefootRoute route;
    SurefootField field;
    SurefootCosts costs;
    Vec end, places[512];
    float length;
    uint32_t count, found;
    uint64_t number;
    OK(CALL(map, route)(map, XY(0, 0), XY(6, 1), 0, &route)), EXPECT(no_way_of(route) == SUREFOOT_NO_WAY_UNREACHABLE);
    OK(CALL(route, end)(route, &end, &found)), EXPECT(!found);
    REFUSED(surefoot_journey_along(route, &number), INVALID, "no way");
    OK(surefoot_costs_new(&costs));
    OK(surefoot_costs_set_tag(costs, 5, 3));
    OK(surefoot_costs_set_barred(costs, 6));
    OK(surefoot_costs_set_margin(costs, 0));
    OK(CALL(map, route_toward)(map, XY(0, 0), XY(6, 0), costs, &route));
    OK(CALL(route, end)(route, &end, &found)), EXPECT(found && end.x > 3 && end.x < 4);
    OK(CALL(map, field)(map, XY(0, 50), 0, &field)), EXPECT(field == 0);
    OK(CALL(map, field)(map, XY(-5, 0), costs, &field));
    OK(CALL(map, route_in)(map, field, XY(1, 0), &route));
    OK(surefoot_route_length(route, &length)), EXPECT(length > 5.9f && length < 6.5f);
    OK(CALL(map, reach_from)(map, XY(6, 1)));
    OK(CALL(map, can_reach)(map, XY(0, 0), XY(6, 1), &found)), EXPECT(!found);
    OK(CALL(map, is_heard)(map, XY(0, 0), XY(2, 0), 3, &found)), EXPECT(found);
    OK(CALL(map, random_place)(map, XY(0, 0), 2, 7, &end, &found)), EXPECT(found && end.y < 0.5f);
    OK(CALL(map, places)(map, XY(0, 0), 3, places, COUNT(places), &count));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (places[i].x < -2) places[kept++] = places[i];
    }
    OK(CALL(map, nearest_place)(map, XY(0, 0), 3, places, kept, &end, &found)), EXPECT(found && end.x < -2 && end.x > -2.7f);
    SurefootSight sight;
    const TYPE(Eye) eye = {.position = VEC(0, 1, 0), .facing = VEC(1, 0, 0)};
    OK(surefoot_sight_new(&sight));
    OK(CALL(map, hiding_place)(map, XY(2, 0), 5, world, sight, &eye, &end, &found)), EXPECT(found && end.x < 1.5f);
    static TYPE(CellCorner) corners[1024];
    OK(CALL(map, cells)(map, corners, COUNT(corners), &count)), EXPECT(corners[count - 1].cell > 0);
    OK(surefoot_map_searches(map, &number)), EXPECT(number > 0);
    OK(surefoot_map_memory_used(map, &number)), EXPECT(number > 0);

    SurefootDrawing drawing;
    OK(CALL(drawing, new)(&drawing));
    OK(surefoot_drawing_route(drawing, route));
    OK(surefoot_drawing_map(drawing, map));
    REFUSED(CALL(drawing, lines)(drawing, NULL, 0, &count), TOO_SMALL, "capacity"), EXPECT(count > 2);
}

// Takes any link by a teleport, and gives where the journey ends.
static Vec travel(SurefootWorld world, SurefootMap map, SurefootJourney journey, int by_motor) {
    const SurefootCharacter guard = character_of(person(), VEC(0, 0, 0));
    TYPE(Wish) wish = {.size = sizeof wish};
    TYPE(MotorInput) input = {.size = sizeof input};
    TYPE(Report) report = {.size = sizeof report};
    uint32_t status = SUREFOOT_STATUS_WALKING, link;
    for (int tick = 0; tick < 900 && status == SUREFOOT_STATUS_WALKING; tick++) {
        OK(surefoot_map_update(map, world));
        if (by_motor) {
            OK(CALL_ENDING(traveller_input_by_route)(&traveller, journey, map, guard, DT, &input));
            OK(CALL(motor, step)(guard, world, &input, DT, &report));
        } else {
            OK(CALL_ENDING(traveller_by_route)(&traveller, journey, map, guard, DT, &wish));
            OK(CALL(character, step)(guard, world, &wish, DT, &report));
        }
        OK(surefoot_journey_link(journey, &link));
        if (link != SUREFOOT_NO_INDEX) {
            OK(CALL(character, teleport)(guard, XY(5, 1)));
            OK(surefoot_journey_finish_link(journey));
        }
        OK(surefoot_journey_status(journey, &status));
    }
    return report.position;
}

static SurefootJourney to_terrace(void) {
    SurefootJourney journey;
    OK(CALL(journey, to)(XY(7, 1), &journey));
    return journey;
}

static void journeys(SurefootWorld world, SurefootMap map) {
    SurefootJourney journey = to_terrace();
    SurefootCosts costs;
    SurefootRoute route;
    uint8_t bytes[1024];
    uint32_t count, word, link;
    Vec facing;
    OK(surefoot_journey_save(journey, bytes, sizeof bytes, &count));
    NEAR(travel(world, map, journey, 0).x, 0);
    OK(surefoot_journey_no_way(journey, &word)), EXPECT(word == SUREFOOT_NO_WAY_UNREACHABLE);
    OK(surefoot_journey_restore(journey, bytes, count));
    OK(surefoot_journey_set_or_nearest(journey));
    OK(surefoot_costs_new(&costs));
    OK(surefoot_journey_set_costs(journey, costs));
    EXPECT(travel(world, map, journey, 0).x > 3);
    OK(CALL(journey, facing)(journey, &facing)), EXPECT(facing.x > 0.5f);
    journey = to_terrace();
    OK(CALL(journey, set_goal)(journey, XY(-3, 0)));
    EXPECT(travel(world, map, journey, 0).x < -2.9f);

    const TYPE(Link) ladder = {.size = sizeof ladder, .from = VEC(3, 0, 0), .to = VEC(5, 1, 0), .one_way = 1};
    TYPE(RoutePoint) points[8] = {{.size = sizeof *points}};
    OK(CALL(map, add_link)(map, &ladder, &link));
    OK(CALL(map, route)(map, XY(0, 0), XY(7, 1), 0, &route));
    OK(CALL(route, points)(route, points, 8, &count));
    EXPECT(points[count - 2].gait == SUREFOOT_GAIT_LINK && points[count - 2].link == link && points[1].link == SUREFOOT_NO_INDEX);
    OK(surefoot_journey_along(route, &journey));
    EXPECT(travel(world, map, journey, 0).x > 6.9f);
    OK(surefoot_map_switch_link(map, link, 0));
    NEAR(travel(world, map, to_terrace(), 0).x, 0);
    OK(surefoot_map_remove_link(map, link));
    REFUSED(surefoot_map_remove_link(map, link), STALE, "removed");

    TYPE(Part) slab = part_at(VEC(-9, -0.25f, 0), 3);
    TYPE(Pose) stops[] = {slab.pose, slab.pose};
    stops[1].position.x = 9, stops[1].position.y = 0.75f, slab.moving = 1;
    OK(CALL(map, add_lift)(map, world, add_box(world, VEC(2, 0.5f, 2), slab), stops, 2, &link));
    OK(CALL(map, can_reach)(map, XY(0, 0), XY(6, 1), &word)), EXPECT(word);
}

static void baking(void) {
    const SurefootWorld world = terrace();
    const SurefootConfig config = person();
    SurefootMotorConfig feel = SUREFOOT_INIT(SurefootMotorConfig);
    SurefootBudget budget = SUREFOOT_INIT(SurefootBudget);
    SurefootBake bake;
    SurefootMap map, other;
    static TYPE(Hop) hops[256] = {{.size = sizeof *hops}};
    static uint8_t bytes[1 << 16];
    uint32_t count;
    uint64_t hash, same;
    OK(CALL(bake, new)(&config, &bake));
    OK(CALL(bake, set_up)(bake, XY(0, 1)));
    OK(CALL(bake, set_reachable_from)(bake, XY(0, 0), 1));
    OK(CALL(bake, set_within)(bake, &VEC(-9, -1, -2), &VEC(9, 3, 2)));
    OK(surefoot_bake_set_parallel(bake));
    OK(surefoot_bake_set_leaps(bake, 4, 8, 2));
    OK(surefoot_bake_build(bake, world, &map));
    OK(CALL(map, hops)(map, hops, COUNT(hops), &count)), EXPECT(count >= 2);
    static TYPE(Exit) exits[256] = {{.size = sizeof *exits}};
    Vec corners[64];
    uint64_t cell;
    OK(CALL(map, cell_at)(map, XY(0, 50), &cell)), EXPECT(cell == 0);
    OK(CALL(map, cell_at)(map, XY(1, 0), &cell));
    OK(CALL(map, exits)(map, cell, exits, COUNT(exits), &count)), EXPECT(count > 0 && exits->to != cell);
    OK(CALL(map, outline)(map, exits->to, corners, COUNT(corners), &count)), EXPECT(count > 0);
    OK(CALL(map, outline)(map, 0, corners, COUNT(corners), &count)), EXPECT(count == 0);
    EXPECT(travel(world, map, to_terrace(), 0).x > 6.9f);
    OK(surefoot_map_save(map, bytes, sizeof bytes, &count));
    OK(surefoot_bake_load(bake, world, bytes, count, &other));
    OK(surefoot_map_hash(map, &hash));
    OK(surefoot_map_hash(other, &same)), EXPECT(hash == same);
    OK(surefoot_motor_config_in_units(1, &feel));
    OK(surefoot_bake_set_motor(bake, &feel, 2));
    OK(surefoot_bake_build(bake, world, &map));
    EXPECT(travel(world, map, to_terrace(), 1).x > 6.8f);

    OK(surefoot_map_clone(map, &other));
    OK(surefoot_budget_default(&budget)), EXPECT(budget.steps == 10000);
    budget.steps = 1;
    OK(surefoot_map_set_budget(map, &budget));
    OK(surefoot_budget_unlimited(&budget));
    OK(surefoot_map_set_budget(other, &budget));
    add_box(world, VEC(1, 4, 4), part_at(VEC(0, 2, 0), 3));
    OK(surefoot_map_update(map, world));
    OK(surefoot_map_update(other, world));
    OK(surefoot_map_is_up_to_date(map, &count)), EXPECT(!count);
    OK(surefoot_map_is_up_to_date(other, &count)), EXPECT(count);
}

static void trips(SurefootWorld world) {
    const SurefootCharacter guard = character_of(person(), VEC(0, 0, 0));
    const Vec path[] = {VEC(-2, 0, 0), VEC(2, 0, 0)};
    TYPE(Wish) wish = {.size = sizeof wish};
    SurefootTrip trip, other;
    SurefootRail rail;
    SurefootDrawing drawing;
    uint8_t bytes[128];
    uint32_t word;
    float along;
    OK(surefoot_trip_new(&trip));
    OK(CALL_ENDING(traveller_to_point)(&traveller, trip, guard, XY(0, 0), DT, &wish));
    OK(surefoot_trip_status(trip, &word)), EXPECT(word == SUREFOOT_STATUS_ARRIVED);
    OK(surefoot_trip_from_waypoint(1, &other));
    OK(CALL_ENDING(traveller_along_waypoints)(&traveller, other, guard, path, 2, SUREFOOT_ENDS_CLOSED, DT, &wish));
    NEAR(wish.velocity.x, 4);
    OK(surefoot_trip_save(other, bytes, sizeof bytes, &word));
    OK(surefoot_trip_restore(trip, bytes, word));
    OK(surefoot_trip_waypoint(trip, &word)), EXPECT(word == 1);
#ifdef FLAT
    OK(surefoot_rail2_new(SUREFOOT_RAIL_POLYLINE, path, 2, 0, &rail));
#else
    OK(surefoot_rail_new(SUREFOOT_RAIL_POLYLINE, path, 2, 0, Y_UP, &rail));
#endif
    OK(surefoot_rail_is_closed(rail, &word)), EXPECT(!word);
    OK(surefoot_trip_from_along(2, &trip));
    OK(CALL_ENDING(traveller_along_rail)(&traveller, trip, guard, rail, DT, &wish)), EXPECT(wish.velocity.x > 0);
    OK(surefoot_trip_along(trip, &along)), EXPECT(along > 2);
    OK(CALL(drawing, new)(&drawing));
    OK(surefoot_drawing_rail(drawing, rail));
    REFUSED(CALL(drawing, points)(drawing, NULL, 0, &word), TOO_SMALL, "at least 2");
    REFUSED(CALL_ENDING(traveller_by_route)(&traveller, world, world, guard, DT, &wish), WRONG_KIND, "journey");
}

// A player, a patrol, and two that get on to the terrace: by a ladder on the first map, and by a motor's jump on the second.
static void agents(void) {
    const SurefootWorld world = terrace();
    const SurefootConfig config = person();
    const TYPE(Link) ladder = {.size = sizeof ladder, .from = VEC(3, 0, 0), .to = VEC(5, 1, 0)};
    const Vec path[] = {VEC(-1, 0, 0), VEC(-3, 0, 0)};
    SurefootMotorConfig feel = SUREFOOT_INIT(SurefootMotorConfig);
    uint64_t maps[2], bake, crowd, player = 0, patrol = 0, climber = 0, jumper = 0, extra = 0, hash, again;
    uint32_t word;
    OK(surefoot_motor_config_in_units(1, &feel));
    OK(CALL(bake, new)(&config, &bake));
    OK(surefoot_bake_build(bake, world, maps));
    OK(surefoot_bake_set_motor(bake, &feel, 2));
    OK(surefoot_bake_build(bake, world, maps + 1));
    OK(CALL(map, add_link)(maps[0], &ladder, &word));
    OK(surefoot_map_time_searches(maps[0], 1));
    OK(CALL(crowd, new)(&crowd));
    uint64_t *const all[] = {&extra, &player, &patrol, &climber, &jumper};
    for (int i = 0; i < 5; i++) OK(CALL(crowd, add)(crowd, &config, XY(0, 0), all[i]));
    OK(CALL(agent, follow)(patrol, path, 2, SUREFOOT_ENDS_OPEN));
    OK(surefoot_agent_set_journey(climber, to_terrace()));
    OK(surefoot_agent_set_map(jumper, 1));
    OK(surefoot_agent_set_uses_motor(jumper, 1));
    OK(CALL(agent, go_to)(jumper, XY(7, 1)));
    OK(surefoot_free(extra));

    TYPE(Report) reports[4] = {{.size = sizeof *reports}};
    const TYPE(MotorInput) left = {.size = sizeof left, .stick = VEC(-1, 0, 0), .speed = 1, .has_speed = 1};
    Vec v;
    for (int tick = 0; tick < 400; tick++) {
        OK(CALL(agent, set_input)(player, &left));
        OK(CALL(crowd, travel)(crowd, world, maps, 2, DT, reports, 4));
        if (tick == 20) OK(CALL(motor, velocity)(jumper, &v)), EXPECT(v.x > 1);
        OK(surefoot_agent_link(climber, &word));
        if (word == SUREFOOT_NO_INDEX) continue;
        OK(CALL(character, teleport)(climber, XY(5, 1)));
        OK(surefoot_agent_finish_link(climber));
    }
    EXPECT(reports[0].position.x > 6.8f && reports[3].position.x > 6.8f), NEAR(reports[1].position.x, -6.24f);
    NEAR(reports[1].facing.x, -1), EXPECT(reports[2].position.x < -2.9f);
    OK(surefoot_agent_waypoint(patrol, &word)), EXPECT(word == 1);
    OK(CALL(agent, facing)(patrol, &v)), NEAR(v.x, -1);
    float seconds;
    OK(surefoot_map_search_seconds(maps[0], &seconds)), EXPECT(seconds > 0);

    const TYPE(Wish) hop = {.size = sizeof hop, .jump = 5};
    OK(surefoot_agent_stop(patrol));
    OK(CALL(agent, set_wish)(patrol, &hop));
    OK(CALL(agent, go_to)(climber, XY(0, 50)));
    OK(CALL(crowd, travel)(crowd, world, maps, 2, DT, reports, 4)), EXPECT(!reports[2].is_grounded);
    OK(surefoot_agent_no_way(climber, &word)), EXPECT(word == SUREFOOT_NO_WAY_GOAL_OFF_MAP);

    OK(surefoot_map_hash(maps[0], &hash));
    maps[1] = world;
    REFUSED(CALL(crowd, travel)(crowd, world, maps, 2, DT, reports, 4), WRONG_KIND, "map");
    OK(surefoot_map_hash(maps[0], &again)), EXPECT(hash == again);
    maps[1] = maps[0];
    REFUSED(CALL(crowd, travel)(crowd, world, maps, 2, DT, reports, 4), INVALID, "twice");
    REFUSED(surefoot_agent_set_priority(player, 40000), INVALID, "priority");
    REFUSED(surefoot_agent_stop(character_of(config, VEC(0, 0, 0))), INVALID, "of a crowd");
}

typedef struct {
    uint64_t world, crowd, hero;
} Scene;

static Scene lone_hero(void) {
    const SurefootConfig config = person();
    Scene scene = {yard(), 0, 0};
    OK(CALL(crowd, new)(&scene.crowd));
    OK(CALL(crowd, add)(scene.crowd, &config, XY(0, 0), &scene.hero));
    return scene;
}

// The last report of so many steps, with this input at each if there is one.
static TYPE(Report) play(Scene scene, const TYPE(MotorInput) *input, int steps) {
    TYPE(Report) report = {.size = sizeof report};
    while (steps-- > 0) {
        if (input) OK(CALL(agent, set_input)(scene.hero, input));
        OK(CALL(crowd, travel)(scene.crowd, scene.world, NULL, 0, DT, &report, 1));
    }
    return report;
}

static const TYPE(MotorInput) hands_off = {.size = sizeof hands_off};

// Who had the body: an errand, an errand with the jump button down all along, a motor's errand and then nobody, or nobody.
static void nothing_of_a_motor_comes_back(void) {
    const TYPE(MotorInput) jump = {.size = sizeof jump, .jump = 1};
    for (int way = 0; way < 4; way++) {
        const Scene scene = lone_hero();
        const TYPE(MotorInput) *input = way == 1 ? &jump : &hands_off;
        play(scene, input, 100);
        OK(CALL(motor, knock_back)(scene.hero, XY(3, way == 2 ? 0 : 6), way == 2 ? 0 : 5));
        OK(surefoot_agent_set_uses_motor(scene.hero, way == 2));
        if (way < 3) OK(CALL(agent, follow)(scene.hero, XY(-15, 0), 1, SUREFOOT_ENDS_OPEN));
        play(scene, way < 3 ? input : NULL, 64);
        OK(surefoot_agent_stop(scene.hero));
        const float stopped = play(scene, way < 2 ? input : NULL, 1).position.x;
        const TYPE(Report) later = play(scene, input, 8);
        EXPECT(later.is_grounded), NEAR(later.position.x, stopped);
        if (way < 3) EXPECT(stopped < -2), NEAR(later.facing.x, -1);
        const TYPE(MotorInput) right = {.size = sizeof right, .stick = VEC(1, 0, 0)};
        NEAR(play(scene, &right, 16).velocity.x, 6);
    }
}

static void orders(void) {
    const Scene scene = lone_hero();
    const TYPE(MotorInput) right = {.size = sizeof right, .stick = VEC(1, 0, 0)};
    const TYPE(Wish) left = {.size = sizeof left, .velocity = VEC(-2, 0, 0)};
    const TYPE(Wish) placed = {.size = sizeof placed, .kind = SUREFOOT_WISH_PLACED};
    uint8_t bytes[1024];
    uint32_t count, status;
    SurefootJourney journey;
    Vec velocity;
    OK(surefoot_agent_save(scene.hero, bytes, sizeof bytes, &count));
    OK(CALL(agent, set_input)(scene.hero, &right));
    OK(CALL(agent, set_wish)(scene.hero, &left));
    OK(surefoot_agent_restore(scene.hero, bytes, count));
    EXPECT(play(scene, NULL, 1).velocity.x == 0);

    // A wish wins, whichever is set first, and for one step. The motor runs on beneath it.
    play(scene, &right, 16);
    OK(CALL(agent, set_wish)(scene.hero, &left));
    NEAR(play(scene, &right, 1).velocity.x, -2);
    OK(CALL(agent, set_input)(scene.hero, &right));
    OK(CALL(agent, set_wish)(scene.hero, &left));
    NEAR(play(scene, NULL, 1).velocity.x, -2);
    NEAR(play(scene, &right, 1).velocity.x, 6);
    OK(CALL(agent, set_wish)(scene.hero, &placed));
    play(scene, NULL, 1);
    OK(CALL(motor, velocity)(scene.hero, &velocity)), NEAR(velocity.x, 6);

    OK(surefoot_agent_journey(scene.hero, &journey)), EXPECT(journey == 0);
    OK(CALL(agent, go_to)(scene.hero, XY(0, 0)));
    play(scene, NULL, 1);
    OK(surefoot_agent_journey(scene.hero, &journey));
    OK(surefoot_journey_status(journey, &status)), EXPECT(status == SUREFOOT_STATUS_NO_WAY);
}

void test_routes(void) {
    const SurefootWorld world = terrace();
    const SurefootConfig config = person();
    SurefootMap map;
    OK(surefoot_map_bake(world, &config, &map));
    queries(world, map);
    trips(world);
    journeys(world, map);
    baking();
    agents();
    nothing_of_a_motor_comes_back();
    orders();
}
