import * as c from "./generated/calls.js";
import * as k from "./generated/constants.js";
import { AxesOf } from "./generated/classes.js";
import type { Quat, Vec2, Vec3, Way } from "./generated/types.js";
import { made } from "./resource.js";

/** An engine's names for its directions. Angles are degrees, positive to the right. */
export class Axes extends AxesOf<Vec3> {
  /** Up +Y, forward -Z, right +X: three.js. */
  static readonly Y_UP = new Axes(BigInt(k.AXES_Y_UP));
  /** Up +Y, forward +Z, right +X: also Babylon.js. */
  static readonly UNITY = new Axes(BigInt(k.AXES_UNITY));
  /** Up +Z, forward +X, right +Y. */
  static readonly UNREAL = new Axes(BigInt(k.AXES_UNREAL));
  /** Up +Y, forward +Z, right -X. */
  static readonly GLTF = new Axes(BigInt(k.AXES_GLTF));
  /** Up +Z, forward +Y, right +X. */
  static readonly BLENDER = new Axes(BigInt(k.AXES_BLENDER));

  private constructor(handle: bigint) {
    super(made(handle, "Axes", "Axes.from or a constant such as Axes.Y_UP"), c.solid);
  }

  /** New axes, from three directions that are square to each other. Free them when done. */
  static from(up: Vec3, forward: Vec3, right: Vec3): Axes {
    return new Axes(c.axesNew(up, forward, right));
  }

  /** The rotation that takes up to the ground's normal, and forward to `facing` along the slope. */
  slopeRotation(facing: Vec3, normal: Vec3, out?: Quat): Quat {
    return c.axesSlopeRotation(this, facing, normal, out);
  }
}

/** `Axes` in 2D, where an unturned character faces +x and positive is clockwise on the screen. */
export class Axes2 extends AxesOf<Vec2> {
  /** y goes up the screen. */
  static readonly Y_UP = new Axes2(BigInt(k.AXES2_Y_UP));
  /** y goes down the screen, as on a canvas. */
  static readonly SCREEN = new Axes2(BigInt(k.AXES2_SCREEN));

  private constructor(handle: bigint) {
    super(made(handle, "Axes2", "Axes2.Y_UP or Axes2.SCREEN"), c.flat);
  }

  /** The rotation that takes up to the ground's normal. */
  slopeRotation(normal: Vec2): number {
    return c.axes2SlopeRotation(this, normal);
  }
}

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
    return c.sectorsPick(this.#count, this.#margin, direction, last);
  }

  /** The same by name, for 4 or 8 sectors. */
  way(direction: number, last?: Way): Way {
    return c.sectorsWay(this.#count, this.#margin, direction, last);
  }

  centre(sector: number): number {
    return c.sectorsCentre(this.#count, sector);
  }
}
