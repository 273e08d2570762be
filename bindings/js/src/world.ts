import * as c from "./generated/calls.js";
import type { Capsule, Filter, Hit, Part as Placing, PartId, Pose, Vec2, Vec3 } from "./generated/types.js";
import type { MeshOf } from "./mesh.js";
import { Spatial } from "./resource.js";

/** How to place a mesh: it is scaled, then turned, then moved. */
export type Part<V extends Vec2 = Vec3> = Omit<Placing<V>, "pose"> & Pose<V>;

const found = <V extends Vec2>(hit: Hit<V>) => (hit.part ? hit : undefined);

export abstract class WorldOf<V extends Vec2> extends Spatial<V> {
  /** Adds a part, in a time that does not depend on the size of its mesh. */
  add(mesh: MeshOf<V>, part: Part<V> = {}): PartId {
    const { position, rotation, ...rest } = part;
    return this.calls.worldAdd(this, mesh, { ...rest, pose: { position, rotation } });
  }

  /** Whoever stood on it falls. */
  remove(part: PartId): void {
    c.worldRemove(this, part);
  }

  /** At their next step, characters on the part are carried, and those anywhere in its way are pushed. */
  movePart(part: PartId, pose: Pose<V>): void {
    this.calls.worldMovePart(this, part, pose);
  }

  /** The part jumps: it leaves its riders behind and meets nobody on the way. */
  teleportPart(part: PartId, pose: Pose<V>): void {
    this.calls.worldTeleportPart(this, part, pose);
  }

  pose(part: PartId, out?: Pose<V>): Required<Pose<V>> {
    return this.calls.worldPose(this, part, out);
  }

  /** A part's name, which is the same on every machine. */
  key(part: PartId): bigint {
    return c.worldKey(this, part);
  }

  /** The part with this key, or 0. */
  find(key: bigint | number): PartId {
    return c.worldFind(this, key);
  }

  /** Whether no surface lies between two points. */
  isClear(from: V, to: V, filter?: Filter): boolean {
    return this.calls.worldIsClear(this, from, to, filter);
  }

  /** The first surface along a ray, whose direction may have any length. */
  castRay(origin: V, direction: V, maxDistance = Infinity, filter?: Filter, out?: Partial<Hit<V>>): Hit<V> | undefined {
    return found(this.calls.worldCastRay(this, origin, direction, maxDistance, filter, out));
  }

  /** The first surface that a moving capsule meets. */
  castCapsule(
    capsule: Capsule<V>,
    direction: V,
    maxDistance = Infinity,
    filter?: Filter,
    out?: Partial<Hit<V>>,
  ): Hit<V> | undefined {
    return found(this.calls.worldCastCapsule(this, capsule, direction, maxDistance, filter, out));
  }

  /** The nearest point of any surface. */
  nearestPoint(point: V, maxDistance = Infinity, filter?: Filter, out?: Partial<Hit<V>>): Hit<V> | undefined {
    return found(this.calls.worldNearestPoint(this, point, maxDistance, filter, out));
  }

  /** Whether no surface cuts into a capsule. Parts are hollow. */
  fits(capsule: Capsule<V>, filter?: Filter): boolean {
    return this.calls.worldFits(this, capsule, filter);
  }

  /** Whether a point is in or on a closed part, which may be a trigger. */
  isInside(point: V, part: PartId): boolean {
    return this.calls.worldIsInside(this, point, part);
  }

  /** Peers whose hashes are equal get the same bits from the same steps. */
  hash(): bigint {
    return c.worldHash(this);
  }

  /** The poses of the moving parts. */
  savePoses(): Uint8Array {
    return c.worldSavePoses(this);
  }

  /** Puts the moving parts back, by their keys. Adding and removing are not undone. */
  restorePoses(bytes: Uint8Array): void {
    c.worldRestorePoses(this, bytes);
  }
}

/** Everything that characters walk on and that blocks sight. */
export class World extends WorldOf<Vec3> {
  constructor() {
    super(c.worldNew(), c.solid);
  }
}

/** A `World` in 2D. */
export class World2 extends WorldOf<Vec2> {
  constructor() {
    super(c.world2New(), c.flat);
  }
}
