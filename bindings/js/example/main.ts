import { Axes, Character, Mesh, type Report, Senses, Sight, World, init } from "surefoot";
import * as THREE from "three";

await init();

const DT = 1 / 60;
const scene = new THREE.Scene();
const world = new World();

function show(
  geometry: THREE.BufferGeometry,
  color: string,
): THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial> {
  const object = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  scene.add(object);
  return object;
}

/** A box that is both drawn and walked on. */
function block(color: string, size: number[], [x, y, z]: number[], tilt = 0): void {
  const object = show(new THREE.BoxGeometry(...size), color);
  object.position.set(x, y, z);
  object.rotateX(tilt);
  using mesh = Mesh.fromGeometry(object.geometry);
  world.add(mesh, { position: object.position, rotation: object.quaternion });
}

block("#9db58f", [26, 1, 22], [0, -0.5, 0]);
block("#b9a58c", [4, 2.5, 0.5], [0, 1.25, 1]);
block("#8fa3bd", [3, 0.2, 6], [8, 0.8, 1], 0.3);
block("#8fa3bd", [3, 1.8, 3], [8, 0.9, -3.3]);
for (let step = 1; step <= 6; step++) block("#c4b8d1", [3, step / 4, 0.8], [-7, step / 8, 3 - 0.8 * step]);

const START = { x: 0, y: 0, z: 4 };
const hero = new Character({}, START);
const body = () => new THREE.CapsuleGeometry(0.4, 1).translate(0, 0.9, 0);
const nose = () => new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.15, 0.3).translate(0, 1.45, -0.3));
const heroObject = show(body(), "#2f6fde").add(nose());

const guardObject = show(body(), "#777777").add(nose());
const eye = { position: new THREE.Vector3(0, 1.6, -6), facing: new THREE.Vector3(0, 0, 1) };
guardObject.position.copy(eye.position).setY(0);
Axes.Y_UP.lookRotation(eye.facing, guardObject.quaternion);
const viewers = [{ id: 1, sight: new Sight().setRates(4, 1), eye }];
const targets = [{ id: 2, position: heroObject.position, points: [new THREE.Vector3(0, 1.5, 0)] }];
const senses = new Senses();

const keys = new Set<string>();
addEventListener("keydown", (event) => keys.add(event.code));
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());
const held = (letter: string, arrow: string) => Number(keys.has(`Key${letter}`) || keys.has(`Arrow${arrow}`));
const say = (id: string, text: string) => document.getElementById(id)?.replaceChildren(text);

const input = { stick: new THREE.Vector3(), jump: false };
// Each step writes straight into the drawn object's position.
const out: Partial<Report> = { position: heroObject.position };

function tick(): void {
  input.stick.set(held("D", "Right") - held("A", "Left"), 0, held("S", "Down") - held("W", "Up"));
  input.jump = keys.has("Space");
  const report = hero.motor.step(world, input, DT, out);
  Axes.Y_UP.lookRotation(report.facing, heroObject.quaternion);
  if (report.position.y < -20) hero.teleport(START);
  for (const { change } of senses.update(world, viewers, targets, DT)) {
    say("guard", { noticed: "sees you", lost: "has lost you", forgotten: "has forgotten you" }[change]);
    guardObject.material.color.set({ noticed: "#e03131", lost: "#f0a020", forgotten: "#777777" }[change]);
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

let simulated = 0;
renderer.setAnimationLoop((milliseconds) => {
  const now = milliseconds / 1000;
  // After a stall, catch up by a tenth of a second at most.
  for (simulated = Math.max(simulated, now - 0.1); simulated < now; simulated += DT) tick();
  say(
    "place",
    heroObject.position
      .toArray()
      .map((x) => x.toFixed(1))
      .join(", "),
  );
  say("ground", hero.isGrounded ? "on the ground" : "in the air");
  renderer.render(scene, camera);
});
