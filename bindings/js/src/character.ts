import * as c from "./generated/calls.js";
import { AgentOf, CharacterOf } from "./generated/classes.js";
import type { Config, Vec2, Vec3 } from "./generated/types.js";
import * as m from "./memory.js";
import { Motor } from "./motor.js";

/** What a character of a crowd is to do when that travels. */
export class Agent<V extends Vec2 = Vec3> extends AgentOf<V> {}

export abstract class AnyCharacter<V extends Vec2> extends CharacterOf<V> {
  /** Drives it from a stick and a jump button. It rests until it is used. */
  readonly motor: Motor<V> = new Motor(this);
  /** What it is to do when its crowd travels. Only a character of a crowd can use it. */
  readonly agent: Agent<V> = new Agent(this);
  /** @internal */
  onFree: (() => void) | undefined;

  /** Its position with all its digits, which matter far from the origin. In 2D the third is 0. */
  positionF64(): number[] {
    const mark = m.mark();
    try {
      const at = m.reserve(24);
      m.ok(m.wasm.surefoot_character_position_f64(this.handle, at));
      return [...new Float64Array(m.u8.buffer, at, 3)];
    } finally {
      m.release(mark);
    }
  }

  /** In a crowd, the last character then takes its index. */
  override free(): void {
    super.free();
    this.onFree?.();
  }
}

/** An upright capsule that walks, placed by its feet. */
export class Character extends AnyCharacter<Vec3> {
  constructor(config: Config, position: Vec3);
  /** @internal */
  constructor(member: bigint, position: Vec3);
  constructor(config: Config | bigint, position: Vec3) {
    super(typeof config === "bigint" ? config : c.characterNew(config, position), c.solid);
  }
}

/** A `Character` in 2D, which may also be a box. */
export class Character2 extends AnyCharacter<Vec2> {
  constructor(config: Config, position: Vec2);
  /** @internal */
  constructor(member: bigint, position: Vec2);
  constructor(config: Config | bigint, position: Vec2) {
    super(typeof config === "bigint" ? config : c.character2New(config, position), c.flat);
  }
}
