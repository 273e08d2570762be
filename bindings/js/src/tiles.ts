import { Axes2 } from "./axes.js";
import * as c from "./generated/calls.js";
import type { Tile, Vec2 } from "./generated/types.js";
import { Resource } from "./resource.js";
import type { World2 } from "./world.js";

export interface TileGridOptions {
  /** Where cell (0, 0) begins; at (0, 0) by default. */
  origin?: Vec2;
  /** They tell which side of a tile is its top; y up by default. */
  axes?: Axes2;
  /** Those of its parts, one bit each; 1 by default. */
  layers?: number;
}

/** An unbounded grid of tiles that keeps their outline in a 2D world. */
export class TileGrid extends Resource {
  /** `size` is that of a cell. */
  constructor(size: Vec2, { origin = { x: 0, y: 0 }, axes = Axes2.Y_UP, layers = 1 }: TileGridOptions = {}) {
    super(c.tileGridNew(origin, size, axes, layers));
  }

  /** Changes a cell. The world follows at the next `apply`. */
  set(x: number, y: number, tile: Tile): void {
    c.tileGridSet(this, x, y, tile);
  }

  /** Rebuilds the parts that have changed. Always give it the same world. */
  apply(world: World2): void {
    c.tileGridApply(this, world);
  }
}
