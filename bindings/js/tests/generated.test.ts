// One of each shape of generated method. The C tests call every function.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as s from "surefoot";
import { DT, floor, near, v } from "./common.js";

await s.init();

test("plain data has namespaces, and what may be missing is undefined", () => {
  near(s.Vec3.reflect(v(1, -2, 0), v(0, 1, 0)), [1, 2, 0]);
  near(s.Vec2.rotate({ x: 1, y: 0 }, 90), [0, 1]);
  near(s.Vec3.planeNormal(v(0, 0, 0), v(1, 0, 0), v(0, 1, 0)), [0, 0, 1]);
  assert.equal(s.Quat.tryNormalize({ x: 0, y: 0, z: 0, w: 0 }), undefined);
  near(s.Pose2.transformPoint({ rotation: 90 }, { x: 2, y: 0 }), [0, 2]);
  near(s.Pose.transformPoint({ position: v(1, 0, 0) }, v(0, 2, 0)), [1, 2, 0]);
  assert.equal(s.angle.ofWay(new s.Sectors(4, 10).way(50, "forward")), 0);
  assert.equal(s.Axes.Y_UP.alongWall(v(1, 0, 0), v(-1, 0, 0), "nearer").side, "left");
  assert.throws(() => s.angle.ofWay("up" as s.Way), /way must be one of forward, /);
  using clock = new s.FixedStep(10);
  assert.equal(clock.advance(0.25), 2);
  near(clock.blend2({ x: 0, y: 0 }, { x: 2, y: 4 }), [1, 2]);
  using cycles = new s.Cycles([1, 2, 3].map((seconds) => ({ seconds, speed: 1 })));
  assert.equal(cycles.seconds([0, 0.5, 0.5]), 2.5);
});

test("trial moves, rays at bodies and lists of any length", () => {
  using world = floor();
  using crowd = new s.Crowd();
  const hero = crowd.add({ solid: true, keepHead: true }, v(0, 0, 0));
  hero.step(world, {}, DT);
  near(hero.tryMove(world, v(2, 0, 0)).position, [2, 0, 0]);
  assert.deepEqual([hero.config().keepHead, hero.ledge(world, 1, 1), hero.positionF64().length], [true, undefined, 3]);
  near(crowd.castRay(v(3, 1, 0), v(-1, 0, 0))?.distance, 2.6);
  assert.equal(crowd.castRay(v(3, 1, 0), v(-1, 0, 0), 9, 0), undefined);
  const points = Array.from({ length: 5000 }, (_, i) => v(1, i % 2 ? 1 : -2, 0));
  assert.deepEqual(
    world.areClear(v(0, 1, 0), points),
    points.map(({ y }) => y > 0),
  );
  assert.equal(world.triangles(world.parts()[0]).length, 36);

  using sight = new s.Sight();
  const eye = { position: v(0, 1, 0), facing: v(1, 0, 0) };
  const targets = [-3, 6, 3].map((x, id) => ({ id: 10 + id, position: v(x, 0, 0), points: [v(0, 1, 0)] }));
  assert.deepEqual(
    sight.allSeen(world, eye, targets).map(({ target }) => target),
    [11, 12],
  );
  assert.equal(sight.bestSeen(world, eye, targets, 1), 12);
  using drawing = new s.Drawing();
  drawing.cone(sight, world, eye);
  assert.equal(drawing.lines()[0].ink, "sight");
});

test("new objects have the class of their dimension, and a traveller jumps on to tiles", () => {
  using world = new s.World2();
  using grid = new s.TileGrid({ x: 1, y: 1 });
  for (let x = -8; x < 8; x++) grid.set(x, x < 4 ? -1 : 0, { kind: "solid" });
  grid.apply(world);
  const { x, y } = grid.cellAt({ x: -0.5, y: -0.5 });
  assert.deepEqual([x, y, grid.get(x, y).kind], [-1, -1, "solid"]);

  const [start, goal] = [
    { x: 0, y: 0 },
    { x: 6, y: 1 },
  ];
  using onFoot = s.RouteMap2.bake(world, {});
  using none = onFoot.route(start, goal);
  assert.deepEqual([none.noWay, none.points(), onFoot.field({ x: 0, y: 99 })], ["unreachable", [], undefined]);
  using bake = new s.Bake2({}).setLeaps(4, 8, 2);
  using map = bake.build(world);
  using route = map.route(start, goal);
  assert.ok(map instanceof s.RouteMap2 && route instanceof s.Route2 && world.clone() instanceof s.World2);
  assert.ok(route.noWay === undefined && route.points().some(({ gait }) => gait === "jump"));
  using journey = s.Journey2.along(route);
  using guard = new s.Character2({}, start);
  for (let i = 0; i < 600; i++) guard.step(world, s.Traveller.byRoute({ speed: 4 }, journey, map, guard, DT), DT);
  assert.equal(journey.status, "arrived");
  assert.ok(s.Vec2.distance(guard.position(), goal) < 0.1);
  using other = s.RouteMap.bake(new s.World(), {});
  // @ts-expect-error A map of the other dimension.
  assert.throws(() => s.Traveller.byRoute({ speed: 4 }, journey, other, guard, DT), /3D map/);
});
