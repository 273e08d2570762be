// What the reference scene does not reach.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as s from "surefoot";
import { DT, floor, near, v } from "./common.js";

await s.init();

test("settings override their defaults, and reports name what was met", () => {
  using world = floor();
  const wall = world.add(s.Mesh.cuboid(v(1, 4, 9)).setTags(new Uint32Array(12).fill(3)), {
    position: v(2.5, 2, 0),
    key: 2n ** 63n,
  });
  assert.deepEqual([world.key(wall), world.find(2n ** 63n), world.find(5)], [2n ** 63n, wall, 0]);
  using hero = new s.Character({ radius: 0.25 }, v(0, 0, 0));
  near(hero.height, 1.8);
  const walk = () => hero.step(world, { velocity: v(5, 0, 0) }, 0.5);
  const report = walk();
  near(report.position, [1.75, 0, 0]);
  near(report.wall, [-1, 0, 0]);
  assert.deepEqual([report.ground, report.groundTag, report.crushed], ["walkable", 7, 0]);
  assert.ok(hero.bumps().some(({ part, tag, character }) => part === wall && tag === 3 && character === undefined));
  hero.setConfig({ filter: { ignoring: wall }, height: 1 });
  near(walk().position.x, 4.25);
  near(hero.height, 1);
  assert.equal(hero.step(world, { kind: "launch", velocity: v(0, 9, 0) }, DT).ground, "air");
  assert.ok(hero.verticalSpeed > 8 && !hero.isGrounded);
});

test("a wall and a landing are undefined unless they happened, and the wall's vector is used again", () => {
  using world = floor();
  world.add(s.Mesh.cuboid(v(1, 4, 9)), { position: v(2.5, 2, 0) });
  using hero = new s.Character({ gravity: 8 }, v(0, 1, 0));
  const out = {};
  const speeds = Array.from({ length: 60 }, () => hero.step(world, {}, DT, out).landed);
  assert.deepEqual(speeds.filter((speed) => speed !== undefined).map(Math.round), [4]);
  const walk = (x: number) => hero.step(world, { velocity: v(x, 0, 0) }, 0.5, out).wall;
  const wall = walk(5);
  near(wall, [-1, 0, 0]);
  assert.equal(walk(-1), undefined);
  assert.equal(walk(5), wall);
});

test("a motor takes settings and a speed for one step", () => {
  using world = floor();
  using hero = new s.Character({}, v(0, 0, 0));
  hero.motor.setConfig({ speed: 2, acceleration: Infinity });
  near(hero.motor.step(world, { stick: v(1, 0, 0) }, DT).velocity.x, 2);
  near(hero.motor.step(world, { stick: v(1, 0, 0), speed: 9 }, DT).velocity.x, 9);
  hero.motor.knockBack(v(-3, 0, 0), 1);
  near(hero.motor.velocity(), [-3, 0, 0]);
  near(s.MotorConfig.inUnits(100).speed, 100 * s.MotorConfig.inUnits(1).speed);
});

test("queries heed filters, and poses can be restored", () => {
  using world = floor();
  const lift = world.add(s.Mesh.cuboid(v(2, 2, 2)), { position: v(0, 3, 0), layers: 2, moving: true });
  const [above, down] = [v(0, 9, 0), v(0, -1, 0)];
  near(world.castRay(above, down)?.distance, 5);
  near(world.castRay(above, down, 20, { layers: ~2 })?.distance, 9);
  near(world.castRay(above, down, 20, { ignoring: lift })?.distance, 9);
  assert.equal(world.castRay(above, down, 1), undefined);
  near(world.castCapsule({ a: above, b: above, radius: 1 }, down)?.distance, 4);
  near(world.nearestPoint(above)?.point, [0, 4, 0]);
  assert.deepEqual([world.isClear(above, v(0, 1, 0)), world.isInside(v(0, 3, 0), lift)], [false, true]);
  assert.ok(!world.fits({ a: above, b: above, radius: 6 }));
  const poses = world.savePoses();
  world.movePart(lift, { position: v(5, 5, 5) });
  world.restorePoses(poses);
  assert.deepEqual(world.pose(lift), { position: v(0, 3, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } });
});

test("a moved part sweeps a character along, and a teleported one does not", () => {
  const ends = (["movePart", "teleportPart"] as const).map((call) => {
    using world = floor();
    const wall = world.add(s.Mesh.cuboid(v(1, 4, 9)), { position: v(-2, 2, 0), moving: true });
    using hero = new s.Character({}, v(0, 0, 0));
    hero.step(world, {}, DT);
    world[call](wall, { position: v(2, 2, 0) });
    return Math.round(hero.step(world, {}, DT).position.x);
  });
  assert.deepEqual(ends.map(Math.abs), [3, 0]);
});

test("a platformer stands on tiles with y down the screen", () => {
  using world = new s.World2();
  using grid = new s.TileGrid({ x: 16, y: 16 }, { axes: s.Axes2.SCREEN });
  grid.set(-1, 2, { kind: "solid", tag: 4 });
  grid.apply(world);
  using hero = new s.Character2({ ...s.Config.platformer(16), maxSlope: 50 }, { x: -8, y: 0 });
  hero.setUp(s.Axes2.SCREEN.up());
  const report = {};
  for (let i = 0; i < 90; i++) hero.step(world, {}, DT, report);
  assert.equal(hero.step(world, {}, DT).groundTag, 4);
  near(hero.position().y / 16, 2);
});

test("senses notice a head over a wall, and roll back", () => {
  using world = floor();
  const wall = world.add(s.Mesh.cuboid(v(1, 2, 9)), { position: v(4, 0, 0) });
  using senses = new s.Senses();
  using sight = new s.Sight([{ fov: { width: 90, height: 60 }, range: 8, loseRange: 12 }]).setRates(2, 1);
  const eye = { position: v(0, 1.6, 0), facing: v(1, 0, 0) };
  assert.deepEqual(sight.look(world, eye, [v(5, 0.1, 0)]).by, wall);
  assert.deepEqual(
    [sight.look(world, eye, [v(10, 2, 0)]).kind, sight.lookAgain(world, eye, [v(10, 2, 0)]).kind],
    ["tooFar", "seen"],
  );
  const [viewer, target] = [2 ** 40 + 1, 3];
  const targets = [
    { id: 2, position: v(5, 0, 1), points: [v(0, 0.2, 0)] },
    { id: target, position: v(5, 0, 0), points: [v(0, 1.7, 0)] },
  ];
  const saved = senses.save();
  const watch = () => [0, 1, 2].flatMap(() => senses.update(world, [{ id: viewer, sight, eye }], targets, 0.3));
  assert.deepEqual(watch(), [{ change: "noticed", viewer, target }]);
  near(senses.awareness(viewer, target).lastKnown, [5, 0, 0]);
  senses.restore(saved);
  assert.equal(senses.awareness(viewer, target).lastKnown, undefined);
  senses.hear(viewer, 2, v(1, 2, 3), 0.5);
  near(senses.awareness(viewer, 2).level, 0.5);
});

test("triggers tell who enters and leaves", () => {
  using world = floor();
  const part = world.add(s.Mesh.cuboid(v(1, 4, 1)), { position: v(2, 0, 0), trigger: true, key: 9 });
  using crowd = new s.Crowd();
  using triggers = new s.Triggers();
  crowd.add({}, v(0, 0, 0));
  const events = Array.from({ length: 60 }).flatMap(() => {
    crowd.step(world, [{ velocity: v(4, 0, 0) }], DT);
    return triggers.updateCrowd(world, crowd, [42]);
  });
  assert.deepEqual(
    events,
    [true, false].map((entered) => ({ entered, character: 42, key: 9n, part })),
  );
});

test("facing and blends give the Rust library's answers", () => {
  assert.equal(s.Axes.Y_UP.direction(v(1, 0, 0), v(0, 0, -1)), 90);
  assert.equal(s.Axes.UNITY.direction(v(0, 0, 0), v(0, 0, 1)), undefined);
  assert.equal(s.Axes.Y_UP.winding(v(1, 0, 0), v(0, 0, -1)), -1);
  assert.deepEqual(s.Axes.Y_UP.locate(v(0, 0, 0), v(0, 0, -1), v(1, 2, -3)), { ahead: 3, right: 1, above: 2 });
  near(s.Axes2.Y_UP.lookRotation({ x: 0, y: 1 }), 90);
  assert.equal(s.Axes2.SCREEN.sideViewDirection({ x: -1, y: 1 }, { x: 1, y: 0 }), 180);
  near(s.angle.turnToward(170, -170, 5, 1), 175);
  const sectors = new s.Sectors(4, 10);
  assert.deepEqual([sectors.pick(50), sectors.pick(50, 0), sectors.centre(1)], [1, 0, 90]);
  assert.deepEqual([...new s.LineBlend([0, 4, 8]).weights(5, new Float32Array([9, 9, 9]))], [0, 0.75, 0.25]);
  assert.deepEqual([...s.LineBlend.angles([135, 0, -135]).weights(180)], [0.5, 0, 0.5]);
  assert.deepEqual([...new s.PlaneBlend([v(0, 0, 0), v(2, 0, 0), v(0, 2, 0)]).weights({ x: 1, y: 0 })], [0.5, 0.5, 0]);
  const motion = { direction: 0, speed: 1 };
  s.Motion.follow(motion, 90, 3, 100, 1);
  near(motion.direction, 90);
});

test("progress goes round a loop, follows a target and rolls back", () => {
  using rail = s.Rail2.polyline([v(0, 0, 0), v(4, 0, 0), v(4, 3, 0)], "closed");
  using progress = new s.Progress(1);
  near(rail.length, 12);
  near(rail.rotation(5), 90);
  const saved = progress.save();
  near(rail.advance(progress, 13).position, [2, 0]);
  progress.restore(saved);
  near(s.Follower.step({ speed: 2 }, rail, progress, { x: 5, y: 1 }, 0.5).along, 2);
});

test("a wall follower rolls back, and leaves the caller's vector alone", () => {
  using world = floor();
  world.add(s.Mesh.cuboid(v(1, 4, 90)), { position: v(2, 0, 0) });
  using patrol = new s.Character({}, v(0, 0, 0));
  const facing = v(1, 0, 0);
  const follower = new s.WallFollower({ speed: 3, axes: s.Axes.Y_UP }, { facing, side: "left" });
  const saved = follower.save();
  for (let i = 0; i < 180; i++) patrol.step(world, follower.wish(world, patrol, DT), DT);
  near(follower.state.facing, [0, 0, 1]);
  near(follower.state.wall, [-1, 0, 0]);
  follower.restore(saved);
  assert.equal(follower.state.wall, undefined);
  assert.deepEqual([follower.state.facing, facing], [v(1, 0, 0), v(1, 0, 0)]);
});

test("a crowd dashes from arrays, and a camera follows", () => {
  using world = floor();
  using crowd = new s.Crowd();
  const hero = crowd.add({}, v(0, 0, 0));
  using camera = new s.FollowCamera(world, hero, 3);
  hero.motor.setConfig({ dashSpeed: 30, ladderTag: 0 });
  assert.deepEqual([hero.motor.config().ladderTag, hero.motor.config().waterTag], [0, undefined]);
  crowd.stepMotors(world, { stick: [1, 0, 0], dash: [true] }, DT);
  assert.equal(hero.motor.mode, "dashing");
  const { velocity, carried, climbed } = crowd.report(0);
  camera.follow(world, hero, velocity, carried, climbed, DT);
  near(camera.view(world, hero, s.Axes.Y_UP.aim(0, 0), 0.5, DT).eye, [0.25, 1.36, 3]);
});
