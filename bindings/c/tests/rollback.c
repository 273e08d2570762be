// A whole simulation, saved in one call.
#include "support.h"

typedef struct {
    uint64_t world, lift, map, crowd, guard, hero, triggers, simulation;
    uint32_t tick;
} Game;

static Game new_game(void) {
    Game game = {.world = yard()};
    const SurefootConfig config = person();
    TYPE(Part) lift = part_at(VEC(-8, 0, 0), 3);
    uint64_t more[7];
    lift.moving = 1;
    game.lift = add_box(game.world, VEC(4, 0.2f, 4), lift);
    game.hero = character_of(config, VEC(-8, 0.2f, 0));
    OK(CALL(crowd, new)(&game.crowd));
    OK(CALL(crowd, add)(game.crowd, &config, XY(-3, 0), &game.guard));
    OK(surefoot_agent_set_uses_motor(game.guard, 1));
    OK(surefoot_map_bake(game.world, &config, &game.map));
    OK(CALL(triggers, new)(&game.triggers));
    OK(CALL(senses, new)(&more[0]));
    OK(CALL(attention, new)(&more[1]));
    more[2] = game.map, more[3] = game.world, more[4] = game.crowd, more[5] = game.hero, more[6] = game.triggers;
    OK(surefoot_simulation_new(&game.simulation));
    for (uint32_t i = 0; i < COUNT(more); i++) OK(surefoot_simulation_add(game.simulation, more[i]));
    return game;
}

static SurefootSnapshot saved(const Game *game) {
    SurefootSnapshot snapshot;
    OK(surefoot_snapshot_new(&snapshot));
    OK(surefoot_snapshot_save(snapshot, game->simulation, (const uint8_t *)&game->tick, sizeof game->tick));
    return snapshot;
}

static void go_back(Game *game, SurefootSnapshot snapshot) {
    uint32_t count;
    OK(surefoot_snapshot_restore(snapshot, game->simulation));
    OK(surefoot_simulation_data(game->simulation, (uint8_t *)&game->tick, sizeof game->tick, &count));
}

// The hash after so many ticks.
static uint64_t play(Game *game, int ticks) {
    TYPE(Report) report = {.size = sizeof report};
    uint64_t hash;
    while (ticks-- > 0) {
        const TYPE(MotorInput) input = {.size = sizeof input, .stick = VEC(0.2f, 0, 0), .jump = ++game->tick > 40};
        const TYPE(Pose) pose = part_at(VEC(-8, (float)game->tick * DT, 0), 3).pose;
        OK(CALL(world, move_part)(game->world, game->lift, &pose));
        OK(CALL(motor, step)(game->hero, game->world, &input, DT, &report));
        if (game->tick % 25 == 1) OK(CALL(agent, go_to)(game->guard, XY(game->tick == 51 ? -4 : 4, 0)));
        OK(CALL(crowd, travel)(game->crowd, game->world, &game->map, 1, DT, &report, 1));
    }
    const SurefootSnapshot snapshot = saved(game);
    OK(surefoot_snapshot_hash(snapshot, &hash));
    OK(surefoot_free(snapshot));
    return hash;
}

void test_rollback(void) {
    Game game = new_game(), peer = new_game();
    const SurefootConfig config = person();
    const TYPE(Wish) stray = {.size = sizeof stray, .jump = 5};
    const uint64_t before = play(&game, 30);
    const SurefootSnapshot snapshot = saved(&game);
    const uint64_t after = play(&game, 40);
    uint64_t copy, other;
    uint8_t bytes[8192];
    uint32_t count;
    EXPECT(before != after);
    OK(surefoot_agent_set_uses_motor(game.guard, 0));
    OK(CALL(agent, set_wish)(game.guard, &stray));
    go_back(&game, snapshot);
    EXPECT(game.tick == 30 && play(&game, 0) == before && play(&game, 40) == after);

    OK(surefoot_snapshot_to_bytes(snapshot, bytes, sizeof bytes, &count));
    OK(surefoot_snapshot_from_bytes(bytes, count, &copy));
    go_back(&peer, copy);
    EXPECT(play(&peer, 40) == after);
    REFUSED(surefoot_snapshot_from_bytes(bytes, count - 1, &copy), INVALID, "Snapshot");

    REFUSED(surefoot_simulation_add(game.simulation, game.guard), INVALID, "its crowd");
    REFUSED(surefoot_simulation_add(game.simulation, game.world), INVALID, "already");
    REFUSED(surefoot_simulation_add(game.simulation, game.simulation), WRONG_KIND, "no simulation");
    REFUSED(surefoot_simulation_add(game.simulation, snapshot), WRONG_KIND, "no snapshot");

    // The world comes before the member that is refused, and stays as it is.
    OK(CALL(crowd, add)(game.crowd, &config, XY(0, 0), &other));
    REFUSED(surefoot_snapshot_restore(snapshot, game.simulation), INVALID, "members[4]");
    OK(surefoot_free(other));
    EXPECT(play(&game, 0) == after);
    const uint64_t hero = hash_of(game.hero);
    OK(surefoot_free(game.triggers));
    REFUSED(surefoot_snapshot_restore(snapshot, game.simulation), STALE, "members[6]");
    REFUSED(surefoot_snapshot_save(snapshot, game.simulation, NULL, 0), STALE, "triggers has been freed");
    OK(surefoot_snapshot_hash(snapshot, &other));
    EXPECT(hash_of(game.hero) == hero && other == before);
}
