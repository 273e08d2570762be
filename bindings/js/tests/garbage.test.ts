import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapStatistics } from "node:v8";
import { Character, Crowd, init } from "surefoot";
import { DT, floor, v } from "./common.js";

await init();

const CALLS = 1000;

/** The heap's growth for each call, once the code is optimised. A round with a collection in it does not count. */
function bytesPerCall(call: () => void): number {
  let least = Infinity;
  for (let round = 0; round < 300 && least >= 1; round++) {
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < CALLS; i++) call();
    const grown = getHeapStatistics().used_heap_size - before;
    if (grown >= 0) least = Math.min(least, grown / CALLS);
  }
  return least;
}

test("steps with an out target make no garbage", () => {
  using world = floor();
  using hero = new Character({}, v(0.5, 0, 0.5));
  using crowd = new Crowd();
  crowd.add({}, v(0, 0, 0));
  const [wish, input, report] = [{ velocity: v(0.01, 0, 0.02) }, { stick: v(-0.001, 0, 0.002) }, {}];
  const [wishes, out] = [{ velocity: new Float32Array([0.01, 0, 0]) }, { position: new Float32Array(3) }];
  const found = [
    bytesPerCall(() => hero.step(world, wish, DT, report)),
    bytesPerCall(() => hero.motor.step(world, input, DT, report)),
    bytesPerCall(() => crowd.step(world, wishes, DT, out)),
  ];
  // The smallest object has 12 bytes.
  assert.ok(Math.max(...found) < 4, `bytes a call: ${found.join(", ")}`);
});
