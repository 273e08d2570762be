import { Axes } from "./axes.js";
import * as check from "./check.js";
import * as c from "./generated/calls.js";
import { RAIL_BEZIER, RAIL_POLYLINE, RAIL_SMOOTH } from "./generated/constants.js";
import type { Follower as Settings, RailPoint, Rotation, Vec2, Vec3 } from "./generated/types.js";
import { Resource, Spatial } from "./resource.js";

/** A closed rail is a loop. */
export type Ends = "open" | "closed";

const isClosed = (ends: Ends) => check.choice(ends, "ends", ["open", "closed"]) === 1;

export abstract class RailOf<V extends Vec2> extends Spatial<V> {
  /** Of a loop, once round. */
  get length(): number {
    return c.railLength(this);
  }

  /** The point at a distance from the start. */
  at(along: number, out?: Partial<RailPoint<V>>): RailPoint<V> {
    return this.calls.railAt(this, along, out);
  }

  nearest(target: V, out?: Partial<RailPoint<V>>): RailPoint<V> {
    return this.calls.railNearest(this, target, out);
  }

  /** The nearest point on the same branch as `along`: it does not leap across a hairpin or a crossing. */
  nearestOnBranch(along: number, target: V, out?: Partial<RailPoint<V>>): RailPoint<V> {
    return this.calls.railNearestOnBranch(this, along, target, out);
  }

  /** How far to travel: negative for backward, and on a loop the short way round. */
  shortestWay(from: number, to: number): number {
    return c.railShortestWay(this, from, to);
  }

  /** Moves `progress` by `distance`, backward if that is negative. */
  advance(progress: Progress, distance: number, out?: Partial<RailPoint<V>>): RailPoint<V> {
    return this.calls.railAdvance(this, progress, distance, out);
  }

  /** The rotation that takes forward along the rail. */
  rotation(along: number, out?: Rotation<V>): Rotation<V> {
    return this.calls.railRotation(this, along, out);
  }
}

/** A path of straight or curved pieces. Its rotations are for its `axes`. */
export class Rail extends RailOf<Vec3> {
  private constructor(kind: number, points: ArrayLike<Vec3>, ends: Ends, axes: Axes) {
    super(c.railNew(kind, points, isClosed(ends), axes), c.solid);
  }

  static polyline(points: ArrayLike<Vec3>, ends: Ends = "open", axes = Axes.Y_UP): Rail {
    return new Rail(RAIL_POLYLINE, points, ends, axes);
  }

  /** A smooth curve through the points. */
  static smooth(points: ArrayLike<Vec3>, ends: Ends = "open", axes = Axes.Y_UP): Rail {
    return new Rail(RAIL_SMOOTH, points, ends, axes);
  }

  /** A start, then two handles and an end for each cubic curve. */
  static bezier(points: ArrayLike<Vec3>, ends: Ends = "open", axes = Axes.Y_UP): Rail {
    return new Rail(RAIL_BEZIER, points, ends, axes);
  }
}

/** A `Rail` in 2D. */
export class Rail2 extends RailOf<Vec2> {
  private constructor(kind: number, points: ArrayLike<Vec2>, ends: Ends) {
    super(c.rail2New(kind, points, isClosed(ends)), c.flat);
  }

  static polyline(points: ArrayLike<Vec2>, ends: Ends = "open"): Rail2 {
    return new Rail2(RAIL_POLYLINE, points, ends);
  }

  static smooth(points: ArrayLike<Vec2>, ends: Ends = "open"): Rail2 {
    return new Rail2(RAIL_SMOOTH, points, ends);
  }

  static bezier(points: ArrayLike<Vec2>, ends: Ends = "open"): Rail2 {
    return new Rail2(RAIL_BEZIER, points, ends);
  }
}

/** Where something is on a rail, in 3D or 2D. */
export class Progress extends Resource {
  constructor(along = 0) {
    super(c.progressNew(along));
  }

  /** Its distance from the start. */
  get along(): number {
    return c.progressAlong(this);
  }

  save(): Uint8Array {
    return c.progressSave(this);
  }

  restore(bytes: Uint8Array): void {
    c.progressRestore(this, bytes);
  }
}

/** How to follow a target along a rail. `{}` goes at once to the nearest point of the whole rail. */
export type Follower = Settings;

export const Follower = {
  /** Moves `progress` for `dt` seconds toward the point that is nearest to `target`. */
  step: <V extends Vec2>(
    follower: Follower,
    rail: RailOf<V>,
    progress: Progress,
    target: NoInfer<V>,
    dt: number,
    out?: Partial<RailPoint<V>>,
  ): RailPoint<V> => rail.calls.followerStep(follower, rail, progress, target, dt, out),
};
