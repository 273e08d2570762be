import { Axes, Crowd, FixedStep, RouteMap, SceneWorld, Senses, Sight, Vec3, init } from "surefoot";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const [gltf] = await Promise.all([new GLTFLoader().loadAsync("level.gltf"), init()]);
const [level, model] = gltf.scenes;
const scene = new THREE.Scene().add(level);
const ferry = level.getObjectByName("Ferry") as THREE.Object3D;

const BODY = { solid: true };
const world = new SceneWorld(level);
const map = RouteMap.bake(world, BODY);
const crowd = new Crowd();

function spawn(feet: Vec3, color: string) {
  const [object, material] = [model.clone(), new THREE.MeshLambertMaterial({ color, flatShading: true })];
  (object.getObjectByName("Body") as THREE.Mesh).material = material;
  scene.add(object);
  return { character: crowd.add(BODY, feet), object, material, before: feet, now: feet };
}

const START = { x: 0, y: 0, z: 4 };
const hero = spawn(START, "#2f6fde");
const sight = new Sight().setRates(4, 1);
const guards = [-1, 1].map((x, id) => {
  const post = { x, y: 0, z: -6 };
  const eye = { position: new THREE.Vector3(), facing: new THREE.Vector3(0, 0, 1) };
  return { ...spawn(post, "#777777"), post, id, sight, eye, isAlert: false };
});
const everyone = [hero, ...guards];
const target = { id: 9, position: START, points: [{ x: 0, y: 1.5, z: 0 }] };
const senses = new Senses();

const keys = new Set<string>();
addEventListener("keydown", (event) => keys.add(event.code));
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());
const held = (letter: string, arrow: string) => Number(keys.has(`Key${letter}`) || keys.has(`Arrow${arrow}`));
const say = (id: string, text: string) => document.getElementById(id)?.replaceChildren(text);

const input = { stick: new THREE.Vector3(), jump: false };
const clock = new FixedStep(60);
let seconds = 0;

function tick(): void {
  seconds += clock.dt;
  ferry.position.x = 6 * Math.sin(seconds / 2);
  world.follow();
  map.update(world);
  input.stick.set(held("D", "Right") - held("A", "Left"), 0, held("S", "Down") - held("W", "Up"));
  input.jump = keys.has("Space");
  hero.character.agent.setInput(input);
  crowd.travel(world, map, clock.dt);
  everyone.forEach((one, index) => {
    const { position, facing } = crowd.report(index);
    [one.before, one.now] = [one.now, position];
    Axes.GLTF.lookRotation(facing, one.object.quaternion);
  });
  if (hero.now.y < -20) hero.character.teleport(START);
  watch();
}

/** A guard that has noticed the hero goes to where it last saw them, and back to its post once it has forgotten. */
function watch(): void {
  target.position = hero.now;
  for (const { eye, now, object } of guards) {
    eye.position.set(now.x, now.y + 1.6, now.z);
    object.getWorldDirection(eye.facing);
  }
  for (const { viewer, change } of senses.update(world, guards, [target], clock.dt)) {
    guards[viewer].isAlert = change !== "forgotten";
    guards[viewer].material.color.set({ noticed: "#e03131", lost: "#f0a020", forgotten: "#777777" }[change]);
  }
  for (const { character, id, isAlert, post } of guards) {
    character.agent.goTo((isAlert && senses.awareness(id, target.id).lastKnown) || post);
  }
}

const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(3, 8, 5);
scene.add(sun, new THREE.AmbientLight("white", 1));
scene.background = new THREE.Color("#dfeaf5");
const camera = new THREE.PerspectiveCamera(50);
camera.position.set(0, 11, 15);
camera.lookAt(0, 0, 0);
const renderer = new THREE.WebGLRenderer();
document.body.append(renderer.domElement);

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

let last = performance.now();
renderer.setAnimationLoop((now) => {
  for (let due = clock.advance((now - last) / 1000); due > 0; due--) tick();
  last = now;
  for (const one of everyone) clock.blend(one.before, one.now, one.object.position);
  const chasers = guards.filter(({ isAlert }) => isAlert);
  const isCaught = chasers.some((guard) => Vec3.distance(guard.now, hero.now) < 1.5);
  say(
    "guards",
    isCaught ? "A guard has caught you" : chasers.length ? "A guard is after you" : "No guard has seen you",
  );
  say("place", [hero.now.x, hero.now.y, hero.now.z].map((x) => x.toFixed(1)).join(", "));
  say("ground", hero.character.isGrounded ? "on the ground" : "in the air");
  renderer.render(scene, camera);
});
