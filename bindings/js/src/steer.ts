import * as check from "./check.js";
import * as c from "./generated/calls.js";
import type { CharacterOf, WorldOf } from "./generated/classes.js";
import type { Vec2, Vec3, WallFollower as Settings, WallState, Wish } from "./generated/types.js";

export type WallFollowerOptions = Settings;

export abstract class WallFollowerOf<V extends Vec2> {
  readonly #calls: c.Calls<V>;
  /** They may be changed at any time. */
  readonly options: WallFollowerOptions;
  /** All that it carries from tick to tick. It may be changed at any time. */
  readonly state: WallState<V> & Required<Omit<WallState<V>, "wall">>;

  /** @internal */
  constructor(calls: c.Calls<V>, options: WallFollowerOptions, state: WallState<V>) {
    check.names(options, "options", c.namesWallFollower);
    this.#calls = calls;
    this.options = { ...options };
    // By way of bytes, which checks it and leaves the caller's vectors alone.
    this.state = calls.wallStateRestore(calls.wallStateSave(state));
  }

  /** The wish for the character's next step of `dt` seconds. */
  wish(world: WorldOf<V>, character: CharacterOf<V>, dt: number, out?: Wish<V>): Required<Wish<V>> {
    return this.#calls.wallFollowerWish(this.options, this.state, world, character, dt, out);
  }

  save(): Uint8Array {
    return this.#calls.wallStateSave(this.state);
  }

  restore(bytes: Uint8Array): void {
    this.#calls.wallStateRestore(bytes, this.state);
  }
}

/** Walks ahead until it meets a wall, then runs along it. It needs no freeing. */
export class WallFollower extends WallFollowerOf<Vec3> {
  constructor(options: WallFollowerOptions, state: WallState) {
    super(c.solid, options, state);
  }
}

/** A `WallFollower` in 2D. Seen from the side, it turns back at walls. */
export class WallFollower2 extends WallFollowerOf<Vec2> {
  constructor(options: WallFollowerOptions, state: WallState<Vec2>) {
    super(c.flat, options, state);
  }
}
