import assert from "node:assert/strict";
import { test } from "node:test";
import * as s from "surefoot";
import { DT, floor, v } from "./common.js";

await s.init();

test("a snapshot rolls back all members and the game's own data", () => {
  using world = floor();
  using crowd = new s.Crowd();
  using hero = new s.Character({}, v(0, 0, 2));
  using attention = new s.Attention();
  using simulation = new s.Simulation().add(world, crowd, hero, attention);
  using now = new s.Snapshot();
  const guard = crowd.add({}, v(0, 0, 0));
  let tick = 0;
  const play = (ticks: number) => {
    for (let i = 0; i < ticks; i++) {
      hero.motor.step(world, { stick: v(-1, 0, 0), jump: ++tick > 40 }, DT);
      guard.agent.follow([hero.position()], "open");
      crowd.travel(world, [], DT);
      attention.hear(hero.position(), 0.01);
    }
    return now.save(simulation, Uint8Array.of(tick)).hash();
  };

  const before = play(30);
  using saved = s.Snapshot.fromBytes(now.toBytes());
  const after = play(30);
  assert.notEqual(before, after);
  [tick] = saved.restore(simulation);
  assert.deepEqual([tick, play(0), play(30)], [30, before, after]);
  assert.equal(now.save(simulation).restore(simulation).length, 0);

  assert.throws(() => simulation.add(guard), /its crowd/);
  assert.throws(() => simulation.add({} as s.World), TypeError);
  const place = hero.position();
  attention.free();
  assert.throws(() => saved.restore(simulation), /members\[3\]: the 3D attention has been freed/);
  assert.deepEqual(hero.position(), place);
});
