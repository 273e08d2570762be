import * as c from "./generated/calls.js";
import { type MeshOf, WorldOf } from "./generated/classes.js";
import type { Part as Placing, PartId, Pose, Vec2, Vec3 } from "./generated/types.js";

/** How to place a mesh: it is scaled, then turned, then moved. */
export type Part<V extends Vec2 = Vec3> = Omit<Placing<V>, "pose"> & Pose<V>;

export abstract class AnyWorld<V extends Vec2> extends WorldOf<V> {
  /** Adds a part, in a time that does not depend on the size of its mesh. */
  add(mesh: MeshOf<V>, part: Part<V> = {}): PartId {
    const { position, rotation, ...rest } = part;
    return this.calls.worldAdd(this, mesh, { ...rest, pose: { position, rotation } });
  }
}

/** Everything that characters walk on and that blocks sight. */
export class World extends AnyWorld<Vec3> {
  constructor() {
    super(c.worldNew(), c.solid);
  }
}

/** A `World` in 2D. */
export class World2 extends AnyWorld<Vec2> {
  constructor() {
    super(c.world2New(), c.flat);
  }
}
