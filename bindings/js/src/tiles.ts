import { Axes2 } from "./axes.js";
import * as c from "./generated/calls.js";
import { TileGridOf } from "./generated/classes.js";
import type { Vec2 } from "./generated/types.js";
import * as m from "./memory.js";

export interface TileGridOptions {
  /** Where cell (0, 0) begins; at (0, 0) by default. */
  origin?: Vec2;
  /** They tell which side of a tile is its top; y up by default. */
  axes?: Axes2;
  /** Those of its parts, one bit each; 1 by default. */
  layers?: number;
}

/** An unbounded grid of tiles that keeps their outline in a 2D world. */
export class TileGrid extends TileGridOf {
  /** `size` is that of a cell. */
  constructor(size: Vec2, { origin = { x: 0, y: 0 }, axes = Axes2.Y_UP, layers = 1 }: TileGridOptions = {}) {
    super(c.tileGridNew(origin, size, axes, layers));
  }

  /** The cell that holds a point. */
  cellAt(point: Vec2): Vec2 {
    const mark = m.mark();
    try {
      const at = m.reserve(16);
      c.writeVec2(at, point, "point");
      m.ok(m.wasm.surefoot_tile_grid_cell_at(this.handle, at, at + 8, at + 12));
      return { x: m.u32[(at + 8) >>> 2] | 0, y: m.u32[(at + 12) >>> 2] | 0 };
    } finally {
      m.release(mark);
    }
  }
}
