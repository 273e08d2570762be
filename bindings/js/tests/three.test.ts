import assert from "node:assert/strict";
import { test } from "node:test";
import { Axes, Character, Mesh, World, init } from "surefoot";
import * as THREE from "three";
import { DT, floor, near, v } from "./common.js";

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
