import assert from "node:assert/strict";
import { test } from "node:test";
import * as s from "surefoot";
import { DT, floor, near, v } from "./common.js";

await s.init();

/** What a caller without types can pass. */
const wrong = (value: unknown) => value as never;

test("bad arguments throw with their name, and change nothing", () => {
  using world = floor();
  using hero = new s.Character({}, v(0, 1, 0));
  const triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];
  using grid = new s.TileGrid({ x: 1, y: 1 });
  using rail = s.Rail.polyline([v(0, 0, 0), v(1, 0, 0)]);
  using progress = new s.Progress();
  const before = [hero.hash(), world.hash()];
  const cases: [() => unknown, string, RegExp][] = [
    [() => new s.Character({ radius: -1 }, v(0, 0, 0)), "SurefootError", /radius/],
    [() => new s.Character(wrong({ stepheight: 1 }), v(0, 0, 0)), "TypeError", /no setting "stepheight"/],
    [() => hero.setConfig({ filter: wrong({ layer: 1 }) }), "TypeError", /filter has no setting "layer"/],
    [() => world.isClear(v(0, 1, 0), v(0, 2, 0), wrong({ ignore: 1 })), "TypeError", /no setting "ignore"/],
    [() => s.Follower.step(wrong({ sped: 1 }), rail, progress, v(0, 0, 0), DT), "TypeError", /no setting "sped"/],
    [() => new s.WallFollower(wrong({ speed: 1, gap: 1 }), { facing: v(1, 0, 0) }), "TypeError", /no setting "gap"/],
    [() => grid.set(0, 0, wrong({ kind: "solid", oneway: true })), "TypeError", /no setting "oneway"/],
    [() => grid.set(0, 0, wrong({ tag: 1 })), "TypeError", /kind must be one of empty, solid/],
    [() => new s.Character({}, wrong([0, 0, 0])), "TypeError", /position\.x must be a number, but is undefined/],
    [() => new s.Character({}, wrong(undefined)), "TypeError", /position must be an object/],
    [() => hero.step(world, { velocity: wrong({ x: 1, y: 0 }) }, DT), "TypeError", /velocity\.z/],
    [() => hero.step(world, { kind: wrong("run") }, DT), "TypeError", /kind must be one of walk, launch/],
    [() => hero.step(world, {}, wrong(undefined)), "TypeError", /dt must be a number/],
    [() => hero.step(wrong(null), {}, DT), "TypeError", /world must be one of surefoot's objects/],
    // @ts-expect-error The types tell the dimensions apart too.
    [() => hero.step(new s.World2(), {}, DT), "SurefootError", /3D world is that of a 2D world/],
    // @ts-expect-error And the classes.
    [() => world.add(hero), "SurefootError", /mesh/],
    [() => hero.restore(hero.save().subarray(0, 9)), "SurefootError", /./],
    [() => hero.restore(hero.motor.save()), "SurefootError", /./],
    [() => hero.restore(wrong("text")), "TypeError", /Uint8Array/],
    [() => s.Mesh.fromTriangles(triangle, [0, 1, 3]), "SurefootError", /3/],
    [() => s.Mesh.fromTriangles(triangle, [0, 1, -1]), "TypeError", /indices/],
    [() => s.Mesh.fromTriangles(triangle.slice(1)), "RangeError", /8 numbers/],
    [() => s.Mesh.fromTriangles(triangle, null, 2), "RangeError", /stride/],
    [() => s.Mesh.fromTriangles(triangle.with(4, NaN)), "SurefootError", /NaN/],
    [() => s.Mesh.fromGeometry(wrong({})), "TypeError", /BufferGeometry/],
    [() => s.Mesh.sphere(1, 8.5), "TypeError", /sides must be a whole number/],
    [() => s.Mesh.convexHull({ length: 2 ** 31 }), "RangeError", /no room/],
    [() => world.add(s.Mesh.sphere(1, 8), { key: -1n }), "TypeError", /key/],
    [() => world.remove(12345), "SurefootError", /part/],
    [() => new s.LineBlend([0, 1]).weights(0, new Float32Array(1)), "RangeError", /2 weights/],
  ];
  for (const [call, name, message] of cases) assert.throws(call, { name, message }, String(call));
  assert.deepEqual([hero.hash(), world.hash()], before);
});

test("a class with no public constructor says where to get one", () => {
  using world = floor();
  const names = ["Axes", "Field", "Journey", "Mesh", "Rail", "Route", "RouteMap"] as const;
  for (const name of names.flatMap((name) => [name, `${name}2` as const])) {
    const message = new RegExp(`^${name} has no public constructor: get one from .*\\w\\.\\w`);
    assert.throws(() => Reflect.construct(s[name], [world, {}]), { name: "TypeError", message });
  }
  assert.throws(() => Reflect.construct(s.RouteMap2, []), /RouteMap2\.bake/);
  assert.throws(() => Reflect.construct(s.Route, []), /map\.route,/);
});

test("numbers that are not finite leave a character where it can go on", () => {
  using world = floor();
  using hero = new s.Character({}, v(0, 0, 0));
  hero.step(world, { velocity: v(NaN, 0, 0) }, DT);
  hero.step(world, { velocity: v(1, 0, 0) }, NaN);
  near(hero.position(), [0, 0, 0]);
});

test("a freed object throws, even when another has its place", () => {
  using world = floor();
  let gone: s.Character;
  {
    using hero = new s.Character({}, v(0, 0, 0));
    gone = hero;
  }
  using heir = new s.Character({}, v(1, 2, 3));
  assert.throws(() => gone.position(), { name: "SurefootError", kind: "stale", message: /freed/ });
  assert.throws(() => gone.motor.step(world, {}, DT), s.SurefootError);
  gone.free();
  s.Axes.Y_UP.free();
  assert.deepEqual([heir.position(), s.Axes.Y_UP.up()], [v(1, 2, 3), v(0, 1, 0)]);
});

test("memory may grow between calls, and within an argument's getter", () => {
  using world = floor();
  using crowd = new s.Crowd();
  const hero = crowd.add({}, v(0, 0, 0));
  crowd.step(world, [{ velocity: v(6, 0, 0) }], 0.5);
  const [saved, copy] = [hero.save(), [...hero.save()]];
  // Each call stages more than all before it, and is then refused.
  let megabytes = 16;
  const grow = () => assert.throws(() => hero.restore(new Uint8Array((megabytes *= 2) << 20)), s.SurefootError);
  grow();
  near(crowd.report(0).position, [3, 0, 0]);
  assert.deepEqual([...saved], copy);

  // Too many for the stack of arguments.
  const points = Array.from({ length: 6000 }, (_, x) => v(x, 0, 0));
  points[3000] = {
    x: 3000,
    get y() {
      grow();
      return hero.position().x - hero.position().x;
    },
    z: 0,
  };
  near(s.Rail.polyline(points).length, 5999);
});
