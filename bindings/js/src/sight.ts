import * as check from "./check.js";
import * as c from "./generated/calls.js";
import { SensesOf, SightOf, type WorldOf } from "./generated/classes.js";
import type { Eye, Look, Seen, SightEvent, Target as Row, Vec2, Vec3, Viewer, Zone } from "./generated/types.js";
import { callsOf } from "./resource.js";

/** One who may be seen, as it is at this tick. */
export interface Target<V extends Vec2 = Vec3> extends Omit<Row<V>, "firstPoint" | "pointCount"> {
  /** What is looked at, as offsets from its position. With none, its position is. */
  points?: ArrayLike<V>;
}

/** Targets as the library takes them. The arrays keep their objects. */
function flatten<V extends Vec2>(targets: ArrayLike<Target<V>>, rows: Row<V>[], offsets: V[]): void {
  let used = 0;
  rows.length = check.length(targets, "targets");
  for (let i = 0; i < targets.length; i++) {
    const { id, position, teams, factor, points } = targets[i];
    const row = (rows[i] ??= { id, position });
    row.id = id;
    row.position = position;
    row.teams = teams;
    row.factor = factor;
    row.firstPoint = used;
    row.pointCount = points?.length;
    for (let point = 0; points && point < points.length; point++) offsets[used++] = points[point];
  }
  offsets.length = used;
}

/** The settings of a kind of viewer, in 3D or 2D. Many viewers can share one. */
export class Sight extends SightOf {
  /** A point counts in the first zone that holds it. Without zones, a round view of 120 degrees and 20 metres. */
  constructor(zones?: ArrayLike<Zone>) {
    super(zones ? c.sightFromZones(zones) : c.sightNew());
  }

  /** Looks at a target's points, such as its head, chest and knees. */
  look<V extends Vec2>(
    world: WorldOf<V>,
    eye: Eye<NoInfer<V>>,
    points: ArrayLike<NoInfer<V>>,
    out?: Partial<Look>,
  ): Look {
    return callsOf(world, "world").sightLook(this, world, eye, points, false, out);
  }

  /** The same for a target that is in sight already, so that `loseRange` counts. */
  lookAgain<V extends Vec2>(
    world: WorldOf<V>,
    eye: Eye<NoInfer<V>>,
    points: ArrayLike<NoInfer<V>>,
    out?: Partial<Look>,
  ): Look {
    return callsOf(world, "world").sightLook(this, world, eye, points, true, out);
  }

  /** Every target that is seen, in the order given. With a short range this is what a melee swing hits. */
  allSeen<V extends Vec2>(world: WorldOf<V>, eye: Eye<NoInfer<V>>, targets: ArrayLike<Target<NoInfer<V>>>): Seen[] {
    const [rows, offsets]: [Row<V>[], V[]] = [[], []];
    flatten(targets, rows, offsets);
    return callsOf(world, "world").sightAllSeen(this, world, eye, rows, offsets);
  }

  /** The id of the target to lock on to. `nearness` runs from 0, for the least angle from the facing, to 1, for the nearest. */
  bestSeen<V extends Vec2>(
    world: WorldOf<V>,
    eye: Eye<NoInfer<V>>,
    targets: ArrayLike<Target<NoInfer<V>>>,
    nearness: number,
  ): number | undefined {
    const [rows, offsets]: [Row<V>[], V[]] = [[], []];
    flatten(targets, rows, offsets);
    const best = callsOf(world, "world").sightBestSeen(this, world, eye, rows, offsets, nearness);
    return best === undefined ? best : targets[best].id;
  }
}

const NO_EVENTS: readonly SightEvent[] = Object.freeze([]);

export abstract class AnySenses<V extends Vec2> extends SensesOf<V> {
  readonly #rows: Row<V>[] = [];
  readonly #offsets: V[] = [];

  /** Tests at most this many lines a tick, but always one pair's. */
  setBudget(lines: number): void {
    c.sensesSetBudget(this, lines === Infinity ? undefined : lines);
  }

  /** Lets `dt` seconds pass. A target that is no longer listed is out of sight, and such a viewer forgets all. */
  update(
    world: WorldOf<V>,
    viewers: ArrayLike<Viewer<V>>,
    targets: ArrayLike<Target<V>>,
    dt: number,
  ): readonly SightEvent[] {
    const rows = this.#rows;
    const offsets = this.#offsets;
    flatten(targets, rows, offsets);
    return this.calls.sensesUpdate(this, world, viewers, rows, offsets, dt) ? c.sensesEvents(this) : NO_EVENTS;
  }
}

/** Keeps the awareness of many viewers of many targets. */
export class Senses extends AnySenses<Vec3> {
  constructor() {
    super(c.sensesNew(), c.solid);
  }
}

/** `Senses` in 2D. */
export class Senses2 extends AnySenses<Vec2> {
  constructor() {
    super(c.senses2New(), c.flat);
  }
}
