import * as c from "./generated/calls.js";
import * as k from "./generated/constants.js";
import type { Fov, Placement, Quat, Rotation, Vec2, Vec3 } from "./generated/types.js";
import { Spatial } from "./resource.js";

export abstract class AxesOf<V extends Vec2> extends Spatial<V> {
  /** The direction against gravity. */
  up(out?: V): V {
    return this.calls.axesUp(this, out);
  }

  /** The direction that an unturned character faces. */
  forward(out?: V): V {
    return this.calls.axesForward(this, out);
  }

  /** Of `velocity` against `facing`: forward 0, right 90, left -90, backward 180. Standing still has none. */
  direction(velocity: V, facing: V): number | undefined {
    return this.calls.axesDirection(this, velocity, facing);
  }

  /** The direction of a vector against forward. */
  heading(vector: V): number | undefined {
    return this.calls.axesHeading(this, vector);
  }

  /** The level unit vector with this heading. */
  facing(heading: number, out?: V): V {
    return this.calls.axesFacing(this, heading, out);
  }

  /** The level unit vector to the right of `facing`. */
  rightOf(facing: V, out?: V): V {
    return this.calls.axesRightOf(this, facing, out);
  }

  /** Where `target` is for a character at `position`. */
  locate(position: V, facing: V, target: V, out?: Partial<Placement>): Placement {
    return this.calls.axesLocate(this, position, facing, target, out);
  }

  /** The shorter turn between two directions: 1 clockwise, -1 counter-clockwise, 0 in line. */
  winding(from: V, to: V): number {
    return this.calls.axesWinding(this, from, to);
  }

  /** A vector turned to the right. */
  turn(vector: V, degrees: number, out?: V): V {
    return this.calls.axesTurn(this, vector, degrees, out);
  }

  /** The facing after turning for `dt` seconds at `speed` degrees a second. */
  turnToward(facing: V, wanted: V, speed: number, dt: number, out?: V): V {
    return this.calls.axesTurnToward(this, facing, wanted, speed, dt, out);
  }

  /** The facing after easing for `dt` seconds at `rate` a second. */
  smoothToward(facing: V, wanted: V, rate: number, dt: number, out?: V): V {
    return this.calls.axesSmoothToward(this, facing, wanted, rate, dt, out);
  }

  /** The rotation that takes forward to `direction`, without roll. */
  lookRotation(direction: V, out?: Rotation<V>): Rotation<V> {
    return this.calls.axesLookRotation(this, direction, out);
  }

  /** Whether a target at `offset` from the eye is in a field of view, at any distance. */
  viewConeContains(fov: Fov, facing: V, offset: V): boolean {
    return this.calls.axesViewConeContains(this, fov, facing, offset);
  }
}

/** An engine's names for its directions. Angles are degrees, positive to the right. */
export class Axes extends AxesOf<Vec3> {
  /** Up +Y, forward -Z, right +X: three.js. */
  static readonly Y_UP = new Axes(k.AXES_Y_UP);
  /** Up +Y, forward +Z, right +X: also Babylon.js. */
  static readonly UNITY = new Axes(k.AXES_UNITY);
  /** Up +Z, forward +X, right +Y. */
  static readonly UNREAL = new Axes(k.AXES_UNREAL);
  /** Up +Y, forward +Z, right -X. */
  static readonly GLTF = new Axes(k.AXES_GLTF);
  /** Up +Z, forward +Y, right +X. */
  static readonly BLENDER = new Axes(k.AXES_BLENDER);

  private constructor(handle: bigint | number) {
    super(BigInt(handle), c.solid);
  }

  /** New axes, from three directions that are square to each other. Free them when done. */
  static from(up: Vec3, forward: Vec3, right: Vec3): Axes {
    return new Axes(c.axesNew(up, forward, right));
  }

  /** New axes: these, tilted to another up. Free them when done. */
  withUp(up: Vec3): Axes {
    return new Axes(c.axesWithUp(this, up));
  }

  /** How far a vector points above the level, -90 to 90. */
  elevation(vector: Vec3): number | undefined {
    return c.axesElevation(this, vector);
  }

  /** The rotation that takes up to the ground's normal, and forward to `facing` along the slope. */
  slopeRotation(facing: Vec3, normal: Vec3, out?: Quat): Quat {
    return c.axesSlopeRotation(this, facing, normal, out);
  }
}

/** `Axes` in 2D, where an unturned character faces +x and positive is clockwise on the screen. */
export class Axes2 extends AxesOf<Vec2> {
  /** y goes up the screen. */
  static readonly Y_UP = new Axes2(k.AXES2_Y_UP);
  /** y goes down the screen, as on a canvas. */
  static readonly SCREEN = new Axes2(k.AXES2_SCREEN);

  private constructor(handle: bigint | number) {
    super(BigInt(handle), c.flat);
  }

  /** New axes: these, turned to another up. Free them when done. */
  withUp(up: Vec2): Axes2 {
    return new Axes2(c.axes2WithUp(this, up));
  }

  /** `direction` in a side view: forward 0 or backward 180. */
  sideViewDirection(velocity: Vec2, facing: Vec2): number | undefined {
    return c.axes2SideViewDirection(this, velocity, facing);
  }

  /** The rotation that takes up to the ground's normal. */
  slopeRotation(normal: Vec2): number {
    return c.axes2SlopeRotation(this, normal);
  }
}

/** Angles in degrees, which turn the short way round. */
export const angle = {
  shortestTurn: (from: number, to: number) => c.angleShortestTurn(from, to),
  /** After `dt` seconds at `speed` degrees a second. */
  turnToward: (current: number, target: number, speed: number, dt: number) =>
    c.angleTurnToward(current, target, speed, dt),
  /** After easing for `dt` seconds at `rate` a second. */
  smoothToward: (current: number, target: number, rate: number, dt: number) =>
    c.angleSmoothToward(current, target, rate, dt),
};

/** Equal sectors, for sprites with 4 or 8 directions. Sector 0 is centred on forward, and they count to the right. */
export class Sectors {
  readonly #count: number;
  readonly #margin: number;

  /** The last answer still holds `margin` degrees past its border. */
  constructor(count: number, margin = 0) {
    this.#count = count;
    this.#margin = margin;
  }

  pick(direction: number, last?: number): number {
    return c.sectorsPick(this.#count, this.#margin, direction, last ?? k.NO_INDEX);
  }

  centre(sector: number): number {
    return c.sectorsCentre(this.#count, sector);
  }
}
