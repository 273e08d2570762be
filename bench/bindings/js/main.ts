// usage: main surefoot|rapier|rapier-simd FILE

import { Crowd, Mesh, World, init } from "surefoot";
import { type Job, type Walkers, readJob } from "./job.js";
import { type Rapier, rapierWalkers } from "./rapier.js";

/** Untimed, on a crowd that is then dropped, so that V8 has optimised both the script and the module. */
const WARM_UP_TICKS = 30;

function ourWalkers({ dt, corners, feet }: Job): Walkers {
  const [world, crowd] = [new World(), new Crowd()];
  world.add(Mesh.fromTriangles(corners));
  const characters = Array.from({ length: feet.length / 3 }, (_, i) =>
    crowd.add({}, { x: feet[3 * i], y: feet[3 * i + 1], z: feet[3 * i + 2] }),
  );
  return {
    step: (tick, out) => crowd.step(world, tick, dt, out),
    hash: () =>
      characters
        .reduce((all, character) => all ^ character.hash(), 0n)
        .toString(16)
        .padStart(16, "0"),
  };
}

async function load(name: string): Promise<(job: Job) => Walkers> {
  // Rapier takes its sizes from our defaults.
  await init();
  if (name === "surefoot") return ourWalkers;
  const build = name === "rapier" ? import("@dimforge/rapier3d-compat") : import("@dimforge/rapier3d-simd-compat");
  const rapier = (await build) as Rapier;
  await rapier.init();
  return (job) => rapierWalkers(rapier, job);
}

const [name, path] = process.argv.slice(2);
const [job, walkersOf] = [readJob(path), await load(name)];
const count = job.feet.length / 3;
const out = { position: new Float32Array(3 * count), isGrounded: new Uint8Array(count) };
const spare = walkersOf(job);
for (const tick of job.ticks.slice(0, WARM_UP_TICKS)) spare.step(tick, out);

const walkers = walkersOf(job);
let [last, way, grounded] = [job.feet, 0, 0];
const times = job.ticks.map((tick) => {
  const start = process.hrtime.bigint();
  walkers.step(tick, out);
  const time = process.hrtime.bigint() - start;
  for (let i = 0; i < count; i++) {
    way += Math.hypot(out.position[3 * i] - last[3 * i], out.position[3 * i + 2] - last[3 * i + 2]);
    grounded += out.isGrounded[i];
  }
  last = out.position.slice();
  return time;
});
console.log([...times, walkers.hash()].join("\n"));
// To check by eye that all did the same job.
console.error(`${(way / count).toFixed(1)} m each, ${((100 * grounded) / count / times.length).toFixed(0)}% grounded`);
