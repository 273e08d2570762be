import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Axes, Character, Mesh, SceneWorld, World, init } from "surefoot";
import * as THREE from "three";
import { DT, ROOT, floor, near, v } from "./common.js";

await init();

function hashOf(mesh: Mesh): bigint {
  using world = new World();
  world.add(mesh);
  return world.hash();
}

test("every layout of a geometry gives the same mesh", () => {
  const geometry = new THREE.TorusKnotGeometry();
  const { position } = geometry.attributes;
  const indices = geometry.index?.array ?? [];
  assert.ok(indices instanceof Uint16Array);
  const mesh = Mesh.fromTriangles(position.array, indices);
  assert.equal(mesh.length, indices.length / 3);

  // Two numbers before each position, and one after.
  const woven = new Float32Array(position.count * 6).fill(NaN);
  for (let i = 0; i < position.count; i++) woven.set(position.array.subarray(3 * i, 3 * i + 3), 6 * i + 2);
  const attribute = new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(woven, 6), 3, 2);
  const others = [
    Mesh.fromTriangles(position.array, Uint32Array.from(indices)),
    Mesh.fromTriangles([...position.array], [...indices]),
    Mesh.fromTriangles(geometry.toNonIndexed().attributes.position.array),
    Mesh.fromTriangles(woven.subarray(2), indices, 6),
    Mesh.fromGeometry(geometry),
    Mesh.fromGeometry(geometry.toNonIndexed()),
    Mesh.fromGeometry(geometry.clone().setAttribute("position", attribute)),
  ];
  assert.deepEqual(
    others.map(hashOf),
    others.map(() => hashOf(mesh)),
  );
  assert.notEqual(hashOf(Mesh.fromGeometry(geometry.translate(1, 0, 0))), hashOf(mesh));
});

test("normalized positions are read as three.js draws them", () => {
  const corners = new THREE.Int16BufferAttribute([0, 16384, 0, 32767, 16384, 0, 0, 16384, 32767], 3, true);
  using world = new World();
  world.add(Mesh.fromGeometry(new THREE.BufferGeometry().setAttribute("position", corners)));
  near(world.castRay(v(0.2, 2, 0.2), v(0, -1, 0))?.point, [0.2, 0.5, 0.2]);
});

test("a ray meets a placed object where three.js says", () => {
  const object = new THREE.Mesh(new THREE.IcosahedronGeometry(1, 2));
  object.position.set(1, 2, 3);
  object.rotation.set(0.3, 0.7, 1.1);
  object.scale.set(2, 1, 3);
  object.updateMatrixWorld();
  using world = new World();
  const { position, quaternion: rotation, scale } = object;
  const part = world.add(Mesh.fromGeometry(object.geometry), { position, rotation, scale });
  const caster = new THREE.Raycaster(new THREE.Vector3(1.5, 9, 3.5), new THREE.Vector3(0, -1, 0));
  const [theirs] = caster.intersectObject(object);
  const ours = world.castRay(caster.ray.origin, caster.ray.direction);
  near(ours?.point, theirs.point.toArray());
  assert.deepEqual([ours?.part, ours?.piece], [part, theirs.faceIndex]);
  // @ts-expect-error An object's `rotation` is no quaternion.
  assert.throws(() => world.movePart(part, object), /rotation\.w must be a number/);
});

test("results go straight into an object's position and quaternion", () => {
  using world = floor();
  using hero = new Character({}, new THREE.Vector3());
  const object = new THREE.Object3D();
  const out = { position: object.position };
  for (let i = 0; i < 60; i++) assert.equal(hero.step(world, { velocity: new THREE.Vector3(3, 0, 0) }, DT, out), out);
  near(object.position, [3, 0, 0]);
  Axes.Y_UP.lookRotation(v(1, 0, 0), object.quaternion);
  near(object.rotation.y, -Math.PI / 2);
});

/** Rays from above meet the world where they meet what three.js draws. */
function assertAsDrawn(world: SceneWorld<THREE.Object3D>, scene: THREE.Object3D): void {
  let hits = 0;
  for (let i = 0; i < 900; i++) {
    const origin = new THREE.Vector3((i % 30) * 0.61 - 9, 50, Math.floor(i / 30) * 0.59 - 9);
    const caster = new THREE.Raycaster(origin, new THREE.Vector3(0, -1, 0));
    const theirs = caster.intersectObject(scene).at(0);
    const ours = world.castRay(origin, caster.ray.direction);
    assert.deepEqual(
      ours && world.objectOf(ours.part),
      theirs && { object: theirs.object, instance: theirs.instanceId ?? 0 },
    );
    if (theirs) near(ours?.point, theirs.point.toArray());
    hits += Number(theirs !== undefined);
  }
  assert.ok(hits > 20, `${hits} hits`);
}

test("a scene's parts lie where it is drawn: nested, sheared, mirrored and instanced, and after it changes", () => {
  const [geometry, material] = [
    new THREE.BoxGeometry(2, 1, 3),
    new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
  ];
  // three.js skips what is outside this sphere, and under a shear takes it for smaller than it is.
  geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 99);
  const [sheared, mirrored] = [new THREE.Mesh(geometry, material), new THREE.Mesh(geometry, material)];
  const rocks = new THREE.InstancedMesh(geometry, material, 4);
  const turns = [
    [3, 0, 0],
    [0, 3, 0.1],
    [0.2, 0, 3],
    [0.3, 0.4, 0.5],
  ].map(([x, y, z]) => new THREE.Euler(x, y, z));
  turns.forEach((turn, i) =>
    rocks.setMatrixAt(i, new THREE.Matrix4().makeRotationFromEuler(turn).setPosition(4 * i - 6, 0, -5)),
  );
  const group = new THREE.Group().add(sheared);
  const scene = new THREE.Scene().add(group, mirrored, rocks).rotateY(0.2);
  group.scale.set(2, 1, 0.7);
  sheared.rotation.set(0.3, 0.7, 0.2);
  mirrored.rotateZ(0.3).scale.set(-1, 2, 1);
  mirrored.position.set(0, 0, 5);
  // No matrix has been updated yet.
  using world = new SceneWorld<THREE.Object3D>(scene);
  assertAsDrawn(world, scene);

  const [key, part] = [world.key(world.partOf(sheared)), world.partOf(mirrored)];
  sheared.rotateY(0.5);
  mirrored.rotateX(1).translateX(2);
  rocks.count = 3;
  rocks.setMatrixAt(0, new THREE.Matrix4().makeTranslation(-6, 0, 3));
  rocks.computeBoundingSphere();
  world.follow();
  assertAsDrawn(world, scene);
  assert.deepEqual([world.key(world.partOf(sheared)), world.partOf(mirrored)], [key, part]);

  scene.remove(group);
  mirrored.scale.setScalar(0);
  world.follow();
  using copy = world.clone();
  assert.equal(copy.parts().length, 3);
});

test("a chooser leaves out and tags whole branches, and a part that moves carries", () => {
  const slab = () => new THREE.Mesh(new THREE.BoxGeometry(4, 1, 4)).translateY(-0.5);
  const [lift, scenery] = [new THREE.Group().add(slab()), new THREE.Group().add(slab().translateY(1))];
  using world = new SceneWorld<THREE.Object3D>(new THREE.Scene().add(lift, scenery), (object) =>
    object === lift ? { tag: 3 } : object === scenery ? false : undefined,
  );
  using hero = new Character({}, v(0, 0, 0));
  hero.step(world, {}, DT);
  for (let i = 0; i < 60; i++) {
    lift.position.x += DT;
    world.follow();
    assert.equal(hero.step(world, {}, DT).groundTag, 3);
  }
  near(hero.position(), [1, 0, 0]);
  assert.throws(() => new SceneWorld({} as THREE.Scene), /root must be a three.js Object3D/);
  assert.throws(() => new SceneWorld(new THREE.BatchedMesh(1, 3)), /BatchedMesh/);
});

test("an object or an instance that is teleported takes no rider along", () => {
  const geometry = new THREE.BoxGeometry(4, 1, 4).translate(0, -0.5, 0);
  const lift = new THREE.Group().add(new THREE.Mesh(geometry));
  const rafts = new THREE.InstancedMesh(geometry, undefined, 2);
  const putRafts = (x: number) =>
    [0, 1].forEach((i) => rafts.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, 0, 10 + 10 * i)));
  putRafts(0);
  using world = new SceneWorld<THREE.Object3D>(new THREE.Scene().add(lift, rafts));
  const riders = [0, 10, 20].map((z) => new Character({}, v(0, 0, z)));
  for (const rider of riders) rider.step(world, {}, DT);
  lift.position.x = 1;
  putRafts(1);
  world.teleport(lift);
  world.teleport(rafts, 0);
  world.follow();
  near(world.pose(world.partOf(lift.children[0]))?.position, [1, 0, 0]);
  riders.forEach((rider, i) => near(rider.step(world, {}, DT).position.x, i === 2 ? 1 : 0));
});

test("by the manual's recipe, a glTF model walks on a scene and looks where it goes", () => {
  const recipe = /^```js\n(.*?)^```/ms.exec(readFileSync(`${ROOT}/../../docs/javascript.md`, "utf8"))?.[1] ?? "";
  const slab = (y: number) => new THREE.Mesh(new THREE.BoxGeometry(20, 1, 20)).translateY(y);
  const gltf = { scene: new THREE.Group().add(slab(-2.5), Object.assign(slab(-1.5), { name: "Grass" })) };
  using hero = new Character({}, v(0, -1, 0));
  const player = new THREE.Object3D();
  const names = { SceneWorld, Axes, gltf, hero, player, input: { stick: v(1, 0, 0) }, dt: DT };
  runInNewContext(`${recipe.replace("// At each tick:", "for (let i = 0; i < 60; i++) {")}}`, names);
  near(player.position.y, -2);
  near(player.getWorldDirection(new THREE.Vector3()), [1, 0, 0]);
});
