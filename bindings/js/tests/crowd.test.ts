import assert from "node:assert/strict";
import { test } from "node:test";
import { Character, Character2, Crowd, Crowd2, Mesh2, World2, init } from "surefoot";
import { DT, floor, near, v } from "./common.js";

await init();

for (const way of ["step", "stepMotors"] as const) {
  test(`${way} through arrays and through objects equals lone steps`, () => {
    using world = floor();
    const starts = Array.from({ length: 40 }, (_, i) => v(i, 0.1, 0));
    const lone = starts.map((start) => new Character({}, start));
    const [byArrays, byObjects] = [new Crowd(), new Crowd()];
    for (const start of starts) for (const crowd of [byArrays, byObjects]) crowd.add({}, start);
    const floats = () => new Float32Array(3 * starts.length);
    const out = { position: floats(), velocity: floats(), facing: floats(), isGrounded: new Uint8Array(starts.length) };
    for (let tick = 0; tick < 60; tick++) {
      const vectors = starts.map((_, i) => v(Math.sin(i), 0, Math.cos(i + tick / 20)));
      const column = Float32Array.from(vectors.flatMap(({ x, y, z }) => [x, y, z]));
      // Left out on most ticks, when no earlier jump may linger.
      const jump = tick === 12 ? starts.map((_, i) => 3 * (i % 2)) : undefined;
      const wishes = vectors.map((velocity, i) => ({ velocity, jump: jump?.[i] }));
      const inputs = vectors.map((stick, i) => ({ stick, jump: Boolean(jump?.[i]) }));
      if (way === "step") {
        byArrays.step(world, { velocity: column, jump }, DT, out);
        byObjects.step(world, wishes, DT);
      } else {
        byArrays.stepMotors(world, { stick: column, jump }, DT, out);
        byObjects.stepMotors(world, inputs, DT);
      }
      lone.forEach((character, i) => {
        const report =
          way === "step" ? character.step(world, wishes[i], DT) : character.motor.step(world, inputs[i], DT);
        assert.deepEqual([byArrays.report(i), byObjects.report(i)], [report, report]);
        for (const name of ["position", "velocity", "facing"] as const) {
          assert.deepEqual([...out[name].subarray(3 * i, 3 * i + 3)], Object.values(report[name]));
        }
        assert.equal(out.isGrounded[i], Number(report.isGrounded));
      });
      if (jump) assert.deepEqual([...out.isGrounded.subarray(0, 2)], [1, 0]);
    }
  });
}

test("a 2D crowd takes two numbers a vector, and mixes motors with wishes", () => {
  using world = new World2();
  world.add(Mesh2.polyline([v(-50, 0, 0), v(50, 0, 0)]));
  using crowd = new Crowd2();
  const members = [0, 5].map((x) => crowd.add({}, { x, y: 0 }));
  assert.ok(members[0] instanceof Character2);
  const out = { position: new Float32Array(4) };
  crowd.step(world, { velocity: [1, 0, -2, 0] }, 0.5, out);
  near(out.position[0], 0.5);
  near(out.position[2], 4);
  crowd.stepMotors(world, [{}, { bypass: true }], 0.5, out, [{}, { velocity: { x: 2, y: 0 } }]);
  near(members[1].position(), [5, 0]);
});

test("solid members bump into each other", () => {
  using world = floor();
  using crowd = new Crowd();
  const [walker] = [0, 1].map((x) => crowd.add({ solid: true }, v(x, 0, 0)));
  for (let i = 0; i < 30; i++) crowd.step(world, [{ velocity: v(2, 0, 0) }, { kind: "placed" }], DT);
  near(walker.position().x, 0.2);
  assert.ok(walker.bumps().some((bump) => bump.character === 1 && bump.part === 0));
});

test("the last member takes a freed one's index, and a freed crowd takes its members along", () => {
  using world = floor();
  const crowd = new Crowd();
  crowd.step(world, [], DT);
  const [first, , last] = [0, 1, 2].map((x) => crowd.add({}, v(x, 0, 0)));
  crowd.step(world, [{}, {}, {}], DT);
  first.free();
  assert.deepEqual([crowd.length, crowd.indexOf(last)], [2, 0]);
  assert.equal(crowd.character(0), last);
  assert.throws(() => crowd.report(0), /no report 0/);
  crowd.free();
  assert.throws(() => last.position(), { kind: "stale" });
  assert.throws(() => crowd.step(world, [], DT), { kind: "stale" });
  last.free();
});

test("arrays of the wrong length are refused, and nobody moves", () => {
  using world = floor();
  using crowd = new Crowd();
  const member = crowd.add({}, v(0, 5, 0));
  const before = member.hash();
  assert.throws(() => crowd.step(world, { velocity: [1, 0] }, DT), /velocity must have 3 for each of 1 .* has 2/);
  assert.throws(() => crowd.step(world, [{}, {}], DT), RangeError);
  assert.throws(() => crowd.step(world, [{}], DT, { position: new Float32Array(2) }), /out\.position/);
  assert.equal(member.hash(), before);
});

test("an errand leaves nothing in the motor, a wish wins over input, and a restore forgets both", () => {
  using world = floor();
  using crowd = new Crowd();
  const { agent, motor } = crowd.add({}, v(0, 0, 0));
  const step = () => {
    crowd.travel(world, [], DT);
    return crowd.report(0).velocity;
  };
  motor.knockBack(v(3, 6, 0), 5);
  agent.follow([v(-9, 0, 0)], "open");
  for (let i = 0; i < 30; i++) step();
  agent.stop();
  agent.setInput({});
  near(step(), [0, 0, 0]);

  const order = () => agent.setWish({ velocity: v(0, 0, 2) }).setInput({ stick: v(1, 0, 0) });
  const saved = agent.save();
  order();
  near(step(), [0, 0, 2]);
  order();
  agent.restore(saved);
  near(step(), [0, 0, 0]);
  assert.equal(agent.journey(), undefined);
  agent.goTo(v(1, 0, 0));
  using journey = agent.journey();
  assert.equal(journey?.status, "walking");
});
