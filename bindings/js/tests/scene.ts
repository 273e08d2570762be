// The scene of bindings/README.md. It runs in Node and in the browser.

import * as s from "surefoot";

const DT = 1 / 64;
// prettier-ignore
const PROFILE = [[-8, 5], [-8, 0], [2, 0], [6, 1], [8, 1], [8, 1.25], [12, 1.25], [12, 5]];

const v = (x: number, y: number, z: number) => ({ x, y, z });

class Fold {
  hash = 0xcbf29ce484222325n;

  word(word: number | bigint): void {
    this.hash = BigInt.asUintN(64, (this.hash ^ BigInt(word)) * 0x100000001b3n);
  }

  long(long: bigint): void {
    this.word(long & 0xffffffffn);
    this.word(long >> 32n);
  }

  floats(floats: Iterable<number>): void {
    for (const bits of new Uint32Array(Float32Array.from(floats).buffer)) this.word(bits);
  }
}

const SOLID = { ...s, slab: () => s.Mesh.cuboid(v(2, 0.25, 2)) };
// The 2D classes take no notice of z, so one function serves both.
const FLAT = {
  Character: s.Character2,
  WallFollower: s.WallFollower2,
  Rail: s.Rail2,
  Crowd: s.Crowd2,
  RouteMap: s.RouteMap2,
  Axes: s.Axes2,
  slab: () => s.Mesh2.rectangle({ x: 2, y: 0.25 }),
} as unknown as typeof SOLID;

function run(world: s.World, { Character, WallFollower, Rail, Axes, slab }: typeof SOLID): string {
  const platform = world.add(slab(), { position: v(-6, 0.5, 0), moving: true, key: 2 });
  const hero = new Character({}, v(-6, 1, 0));
  const patrol = new Character({}, v(4, 1, 2));
  const follower = new WallFollower({ speed: 3 }, { facing: v(1, 0, 0.5), side: "nearer" });
  const sight = new s.Sight();
  const eye = { position: v(-7, 1.5, 3), facing: v(1, 0, 0) };
  const runs = [0, 90, 180, -90].map((direction) => ({ direction, speed: 6 }));
  const blend = new s.DirectionalBlend([{ direction: 0, speed: 0 }, ...runs]);
  const rail = Rail.smooth([v(-8, 2, 0), v(0, 3, 2), v(12, 2, -2)]);

  const fold = new Fold();
  const vector = ({ x, y, z }: s.Vec3) => fold.floats([x, y, z].slice(0, world.dimensions));
  let saved: Uint8Array[] = [];
  for (let tick = 0; tick < 512; tick++) {
    if (tick === 104) {
      saved = [hero.save(), hero.motor.save()];
      for (const bytes of saved) for (const byte of bytes) fold.word(byte);
    } else if (tick === 160) {
      hero.restore(saved[0]);
      hero.motor.restore(saved[1]);
    }
    world.movePart(platform, { position: v(-6 + tick / 256, 0.5, 0) });
    const stick = tick < 32 ? v(0, 0, 0) : tick < 384 ? v(1, 0, 0.25) : v(-0.5, 0, -0.5);
    const report = hero.motor.step(world, { stick, jump: tick >= 96 && tick < 112 }, DT);
    patrol.step(world, follower.wish(world, patrol, DT), DT);

    for (const thing of [hero, hero.motor, patrol]) fold.long(thing.hash());
    vector(hero.position());
    vector(report.velocity);
    fold.word(Number(report.isGrounded));
    const direction = Axes.Y_UP.direction(report.velocity, hero.motor.facing());
    fold.floats([direction ?? 1000, ...blend.weights(direction, 4)]);
    const look = sight.look(world, eye, [hero.position(), patrol.position()]);
    fold.floats([look.strength, rail.nearest(hero.position()).along]);
  }
  fold.long(world.hash());
  return `${world.dimensions}d ${fold.hash.toString(16).padStart(16, "0")}\n`;
}

function runCrowd(world: s.World, config: s.Config, { Crowd, RouteMap }: typeof SOLID): string {
  const at = (x: number, z: number) => (world.dimensions === 3 ? v(x, 0, z) : v(x, z, 0));
  const [map, crowd, fold] = [RouteMap.bake(world, config), new Crowd(), new Fold()];
  fold.floats([map.route(at(-6, -3), at(6, -3)).length]);
  const all = [-6, 6].flatMap((x) =>
    [-3, -1, 1, 3].map((z) => {
      const one = crowd.add(config, at(x, z));
      one.agent.setTraveller({ speed: 3 }).goTo(at(-x, z));
      return one;
    }),
  );
  all[0].agent.setPriority(1);
  const states = all.flatMap((one) => [one, one.agent]);
  let saved: Uint8Array[] = [];
  for (let tick = 0; tick < 768; tick++) {
    if (tick === 128) {
      saved = states.map((one) => one.save());
      for (const bytes of saved) for (const byte of bytes) fold.word(byte);
    } else if (tick === 192) states.forEach((one, i) => one.restore(saved[i]));
    crowd.travel(world, map, DT);
    for (const one of all) {
      fold.long(one.hash());
      fold.word(Number(one.agent.status === "arrived"));
    }
  }
  return `crowd-${world.dimensions}d ${fold.hash.toString(16).padStart(16, "0")}\n`;
}

function crowds(): string {
  const [solid, flat] = [new s.World(), new s.World2()];
  solid.add(s.Mesh.cuboid(v(24, 1, 12)), { position: v(0, -0.5, 0), key: 1 });
  flat.add(s.Mesh2.rectangle({ x: 24, y: 12 }), { key: 1 });
  for (const [i, z] of [-3.5, 3.5].entries()) {
    solid.add(s.Mesh.cuboid(v(1, 3, 5)), { position: v(0, 1.5, z), key: 2 + i });
    flat.add(s.Mesh2.rectangle({ x: 1, y: 5 }), { position: { x: 0, y: z }, key: 2 + i });
  }
  return (
    runCrowd(solid, { solid: true }, SOLID) +
    runCrowd(flat as unknown as s.World, { ...s.Config.topDown(0.5), solid: true }, FLAT)
  );
}

/** The lines that the reference prints. */
export async function hashes(): Promise<string> {
  await s.init();
  using solid = new s.World();
  const vertices = PROFILE.flatMap(([x, y]) => [x, y, -4, x, y, 4]);
  const indices = Array.from({ length: 14 }, (_, i) => [i, i + 1, i + 2]).flat();
  solid.add(s.Mesh.fromTriangles(vertices, indices), { key: 1 });
  const side = s.Mesh.cuboid(v(20, 8, 1));
  solid.add(side, { position: v(2, 2, -4.5), key: 3 });
  solid.add(side, { position: v(2, 2, 4.5), key: 4n });

  using flat = new s.World2();
  flat.add(s.Mesh2.polyline(PROFILE.map(([x, y]) => ({ x, y }))), { key: 1 });
  return run(solid, SOLID) + run(flat as unknown as s.World, FLAT) + crowds();
}
