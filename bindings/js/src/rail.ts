import { Axes } from "./axes.js";
import * as check from "./check.js";
import * as c from "./generated/calls.js";
import { ProgressOf, RailOf } from "./generated/classes.js";
import { RAIL_KIND } from "./generated/constants.js";
import type { Ends, RailKind, Vec2, Vec3 } from "./generated/types.js";
import { made } from "./resource.js";

const isClosed = (ends: Ends) => check.choice(ends, "ends", ["open", "closed"]) === 1;

const newRail = (kind: RailKind, points: ArrayLike<Vec3>, ends: Ends, axes: Axes) =>
  c.railNew(RAIL_KIND.indexOf(kind), points, isClosed(ends), axes);

const newRail2 = (kind: RailKind, points: ArrayLike<Vec2>, ends: Ends) =>
  c.rail2New(RAIL_KIND.indexOf(kind), points, isClosed(ends));

/** A path of straight or curved pieces. Its rotations are for its `axes`. */
export class Rail extends RailOf<Vec3> {
  private constructor(handle: bigint) {
    super(made(handle, "Rail", "Rail.polyline, Rail.smooth, Rail.bezier"), c.solid);
  }

  static polyline(points: ArrayLike<Vec3>, ends: Ends = "open", axes = Axes.Y_UP): Rail {
    return new Rail(newRail("polyline", points, ends, axes));
  }

  /** A smooth curve through the points. */
  static smooth(points: ArrayLike<Vec3>, ends: Ends = "open", axes = Axes.Y_UP): Rail {
    return new Rail(newRail("smooth", points, ends, axes));
  }

  /** A start, then two handles and an end for each cubic curve. */
  static bezier(points: ArrayLike<Vec3>, ends: Ends = "open", axes = Axes.Y_UP): Rail {
    return new Rail(newRail("bezier", points, ends, axes));
  }
}

/** A `Rail` in 2D. */
export class Rail2 extends RailOf<Vec2> {
  private constructor(handle: bigint) {
    super(made(handle, "Rail2", "Rail2.polyline, Rail2.smooth, Rail2.bezier"), c.flat);
  }

  static polyline(points: ArrayLike<Vec2>, ends: Ends = "open"): Rail2 {
    return new Rail2(newRail2("polyline", points, ends));
  }

  static smooth(points: ArrayLike<Vec2>, ends: Ends = "open"): Rail2 {
    return new Rail2(newRail2("smooth", points, ends));
  }

  static bezier(points: ArrayLike<Vec2>, ends: Ends = "open"): Rail2 {
    return new Rail2(newRail2("bezier", points, ends));
  }
}

/** Where something is on a rail, in 3D or 2D. */
export class Progress extends ProgressOf {
  constructor(along = 0) {
    super(c.progressNew(along));
  }
}
