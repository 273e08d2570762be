import * as check from "./check.js";
import * as c from "./generated/calls.js";
import type {
  Awareness,
  Eye,
  Filter,
  Look,
  SightEvent,
  Target as Row,
  Vec2,
  Vec3,
  Viewer,
  Zone,
} from "./generated/types.js";
import { Resource, Spatial } from "./resource.js";
import type { WorldOf } from "./world.js";

/** One who may be seen, as it is at this tick. */
export interface Target<V extends Vec2 = Vec3> extends Omit<Row<V>, "firstPoint" | "pointCount"> {
  /** What is looked at, as offsets from its position. With none, its position is. */
  points?: ArrayLike<V>;
}

/** The settings of a kind of viewer, in 3D or 2D. Many viewers can share one. */
export class Sight extends Resource {
  /** A point counts in the first zone that holds it. Without zones, a round view of 120 degrees and 20 metres. */
  constructor(zones?: ArrayLike<Zone>) {
    super(zones ? c.sightFromZones(zones) : c.sightNew());
  }

  /** The parts that block it; all by default. */
  setFilter(filter: Filter): this {
    c.sightSetFilter(this, filter);
    return this;
  }

  /** How much awareness rises in a second of full view, and fades in one of none; 1 and 0.25 by default. */
  setRates(rise: number, fade: number): this {
    c.sightSetRates(this, rise, fade);
    return this;
  }

  /** For how long it remembers where a target was; 10 by default. */
  setMemory(seconds: number): this {
    c.sightSetMemory(this, seconds);
    return this;
  }

  /** Looks at a target's points, such as its head, chest and knees. */
  look<V extends Vec2>(
    world: WorldOf<V>,
    eye: Eye<NoInfer<V>>,
    points: ArrayLike<NoInfer<V>>,
    out?: Partial<Look>,
  ): Look {
    check.handle(world, "world");
    return world.calls.sightLook(this, world, eye, points, false, out);
  }

  /** The same for a target that is in sight already, so that `loseRange` counts. */
  lookAgain<V extends Vec2>(
    world: WorldOf<V>,
    eye: Eye<NoInfer<V>>,
    points: ArrayLike<NoInfer<V>>,
    out?: Partial<Look>,
  ): Look {
    check.handle(world, "world");
    return world.calls.sightLook(this, world, eye, points, true, out);
  }
}

const NO_EVENTS: readonly SightEvent[] = Object.freeze([]);

export abstract class SensesOf<V extends Vec2> extends Spatial<V> {
  readonly #rows: Row<V>[] = [];
  readonly #offsets: V[] = [];

  /** Tests at most this many lines a tick, but always one pair's. */
  setBudget(lines: number): void {
    c.sensesSetBudget(this, lines === Infinity ? 2 ** 32 - 1 : lines);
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
    return this.calls.sensesUpdate(this, world, viewers, rows, offsets, dt) ? c.sensesEvents(this) : NO_EVENTS;
  }

  /** Tells a viewer of a noise that a target made. Awareness rises by `amount`, from 0 to 1. */
  hear(viewer: number, target: number, position: V, amount: number): void {
    this.calls.sensesHear(this, viewer, target, position, amount);
  }

  /** What a viewer knows of a target, which may be nothing. */
  awareness(viewer: number, target: number, out?: Partial<Awareness<V>>): Awareness<V> {
    return this.calls.sensesAwareness(this, viewer, target, out);
  }

  save(): Uint8Array {
    return c.sensesSave(this);
  }

  restore(bytes: Uint8Array): void {
    c.sensesRestore(this, bytes);
  }
}

/** Keeps the awareness of many viewers of many targets. */
export class Senses extends SensesOf<Vec3> {
  constructor() {
    super(c.sensesNew(), c.solid);
  }
}

/** `Senses` in 2D. */
export class Senses2 extends SensesOf<Vec2> {
  constructor() {
    super(c.senses2New(), c.flat);
  }
}
