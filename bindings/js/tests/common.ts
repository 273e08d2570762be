import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Mesh, type Vec2, type Vec3, World } from "surefoot";

export const DT = 1 / 60;
/** The package's folder, from out/tests. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const v = (x: number, y: number, z: number): Vec3 => ({ x, y, z });

export const reference = (): string => readFileSync(process.env.SUREFOOT_REFERENCE ?? "", "utf8");

/** A world with a wide floor at y = 0, tagged 7. */
export function floor(): World {
  const world = new World();
  using mesh = Mesh.cuboid(v(400, 1, 400)).setTag(7);
  world.add(mesh, { position: v(0, -0.5, 0) });
  return world;
}

export function near(found: number | Vec2 | Vec3 | undefined, wanted: number | number[]): void {
  const numbers = typeof found === "object" ? [found.x, found.y, ...("z" in found ? [found.z] : [])] : [found ?? NaN];
  const isNear = [wanted].flat().every((number, i) => Math.abs(number - numbers[i]) < 0.02);
  assert.ok(isNear, `${numbers.join()} is not near ${String(wanted)}`);
}
