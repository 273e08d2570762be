import * as check from "./check.js";
import * as c from "./generated/calls.js";
import { SimulationOf, SnapshotOf } from "./generated/classes.js";
import { type Resource, adopt } from "./resource.js";

const NO_DATA = new Uint8Array();

/** Names all that a `Snapshot` is to hold. It does not own its members: once one is freed, saving and restoring throw. */
export class Simulation extends SimulationOf {
  constructor() {
    super(c.simulationNew());
  }

  /**
   * Adds worlds, tile grids, crowds, lone characters, maps, triggers, senses, attentions, journeys, trips, progresses
   * or fixed steps, one by one. Motors and agents come with their characters. Peers must add theirs in the same order.
   */
  add(...members: Resource[]): this {
    for (const member of members) c.simulationAdd(this, check.handle(member, "member"));
    return this;
  }
}

/** A whole simulation at one moment: for rollback, saved games, and finding out whether peers agree. */
export class Snapshot extends SnapshotOf {
  /** An empty one, to save into. */
  constructor() {
    super(c.snapshotNew());
  }

  /** The snapshot whose `toBytes` gave these. */
  static fromBytes(bytes: Uint8Array): Snapshot {
    return adopt(Snapshot, c.snapshotFromBytes(bytes)) as Snapshot;
  }

  /** Replaces what it holds by the states and settings of all members, and by `data`: the game's own state. */
  save(simulation: Simulation, data: Uint8Array = NO_DATA): this {
    c.snapshotSave(this, simulation, data);
    return this;
  }

  /** Puts all members back as they were saved, and gives the game's own data. If it throws, nothing has changed. */
  restore(simulation: Simulation): Uint8Array {
    c.snapshotRestore(this, simulation);
    return c.simulationData(simulation);
  }
}
