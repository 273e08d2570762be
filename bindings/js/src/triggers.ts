import * as c from "./generated/calls.js";
import { type CharacterOf, type CrowdOf, TriggersOf, type WorldOf } from "./generated/classes.js";
import type { TriggerEvent, Vec2, Vec3 } from "./generated/types.js";

const NO_EVENTS: readonly TriggerEvent[] = Object.freeze([]);

export abstract class AnyTriggers<V extends Vec2> extends TriggersOf<V> {
  /** Call it after each step of one character, under an id of the game's choosing. */
  update(world: WorldOf<V>, character: CharacterOf<V>, id = 0): readonly TriggerEvent[] {
    return c.triggersUpdate(this, world, character, id) ? c.triggersEvents(this) : NO_EVENTS;
  }

  /** The same for a crowd, with an id for each index. Whoever is no longer listed leaves all triggers. */
  updateCrowd(world: WorldOf<V>, crowd: CrowdOf<V>, ids: ArrayLike<number>): readonly TriggerEvent[] {
    return c.triggersUpdateCrowd(this, world, crowd, ids) ? c.triggersEvents(this) : NO_EVENTS;
  }
}

/** Tells who enters and leaves triggers. Keep one for each crowd, and one for each lone character. */
export class Triggers extends AnyTriggers<Vec3> {
  constructor() {
    super(c.triggersNew(), c.solid);
  }
}

/** `Triggers` in 2D. */
export class Triggers2 extends AnyTriggers<Vec2> {
  constructor() {
    super(c.triggers2New(), c.flat);
  }
}
