import type { CharacterOf } from "./character.js";
import type { CrowdOf } from "./crowd.js";
import * as c from "./generated/calls.js";
import type { TriggerEvent, Vec2, Vec3 } from "./generated/types.js";
import { Spatial } from "./resource.js";
import type { WorldOf } from "./world.js";

const NO_EVENTS: readonly TriggerEvent[] = Object.freeze([]);

export abstract class TriggersOf<V extends Vec2> extends Spatial<V> {
  /** Call it after each step of one character, under an id of the game's choosing. */
  update(world: WorldOf<V>, character: CharacterOf<V>, id = 0): readonly TriggerEvent[] {
    return c.triggersUpdate(this, world, character, id) ? c.triggersEvents(this) : NO_EVENTS;
  }

  /** The same for a crowd, with an id for each index. Whoever is no longer listed leaves all triggers. */
  updateCrowd(world: WorldOf<V>, crowd: CrowdOf<V, CharacterOf<V>>, ids: ArrayLike<number>): readonly TriggerEvent[] {
    return c.triggersUpdateCrowd(this, world, crowd, ids) ? c.triggersEvents(this) : NO_EVENTS;
  }

  save(): Uint8Array {
    return c.triggersSave(this);
  }

  restore(bytes: Uint8Array): void {
    c.triggersRestore(this, bytes);
  }
}

/** Tells who enters and leaves triggers. Keep one for each crowd, and one for each lone character. */
export class Triggers extends TriggersOf<Vec3> {
  constructor() {
    super(c.triggersNew(), c.solid);
  }
}

/** `Triggers` in 2D. */
export class Triggers2 extends TriggersOf<Vec2> {
  constructor() {
    super(c.triggers2New(), c.flat);
  }
}
