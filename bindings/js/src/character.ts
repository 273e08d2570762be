import * as c from "./generated/calls.js";
import type { Bump, Config as Settings, Report, Vec2, Vec3, Wish } from "./generated/types.js";
import { Motor } from "./motor.js";
import { Spatial } from "./resource.js";
import type { WorldOf } from "./world.js";

/** A character's size and abilities. What is left out is that of a person, in metres. */
export type Config = Settings;

/** Settings to start from: `{ ...Config.platformer(16), maxSlope: 50 }`. */
export const Config = {
  /** A person, in any unit of length: 100 for centimetres. */
  inUnits: (perMetre: number) => c.configInUnits(perMetre),
  /** A box for a 2D platformer whose tiles are so wide. */
  platformer: (tileSize: number) => c.configPlatformer(tileSize),
  /** A circle or ball for a game seen from above. */
  topDown: (radius: number) => c.configTopDown(radius),
};

export abstract class CharacterOf<V extends Vec2> extends Spatial<V> {
  /** Drives it from a stick and a jump button. It rests until it is used. */
  readonly motor: Motor<V> = new Motor(this);
  /** @internal */
  onFree: (() => void) | undefined;

  /** Moves it on by `dt` seconds. */
  step(world: WorldOf<V>, wish: Wish<V>, dt: number, out?: Partial<Report<V>>): Report<V> {
    return this.calls.characterStep(this, world, wish, dt, out);
  }

  /** What it ran into or landed on in its last step. */
  bumps(): Bump<V>[] {
    return this.calls.characterBumps(this);
  }

  /** Where its feet are; for a top-down body, its centre. */
  position(out?: V): V {
    return this.calls.characterPosition(this, out);
  }

  /** Puts it somewhere else, at rest. */
  teleport(position: V): void {
    this.calls.characterTeleport(this, position);
  }

  /** Its unit direction against gravity; +y at first. */
  up(out?: V): V {
    return this.calls.characterUp(this, out);
  }

  setUp(up: V): void {
    this.calls.characterSetUp(this, up);
  }

  /** Whether it was held up at the end of its last step. */
  get isGrounded(): boolean {
    return c.characterIsGrounded(this);
  }

  /** Along up, in lengths a second; 0 on the ground. */
  get verticalSpeed(): number {
    return c.characterVerticalSpeed(this);
  }

  /** Its height now, which is not the one last asked for while there is no room. */
  get height(): number {
    return c.characterHeight(this);
  }

  /** Asks for another height, to crouch or stand. */
  setHeight(height: number): void {
    c.characterSetHeight(this, height);
  }

  /** Replaces all its settings. */
  setConfig(config: Config): void {
    c.characterSetConfig(this, config);
  }

  /** Of its state; the same on every machine. */
  hash(): bigint {
    return c.characterHash(this);
  }

  /** All that it carries from step to step, without its settings and its motor. */
  save(): Uint8Array {
    return c.characterSave(this);
  }

  restore(bytes: Uint8Array): void {
    c.characterRestore(this, bytes);
  }

  /** In a crowd, the last character then takes its index. */
  override free(): void {
    super.free();
    this.onFree?.();
  }
}

/** An upright capsule that walks, placed by its feet. */
export class Character extends CharacterOf<Vec3> {
  constructor(config: Config, position: Vec3);
  /** @internal */
  constructor(member: bigint, position: Vec3);
  constructor(config: Config | bigint, position: Vec3) {
    super(typeof config === "bigint" ? config : c.characterNew(config, position), c.solid);
  }
}

/** A `Character` in 2D, which may also be a box. */
export class Character2 extends CharacterOf<Vec2> {
  constructor(config: Config, position: Vec2);
  /** @internal */
  constructor(member: bigint, position: Vec2);
  constructor(config: Config | bigint, position: Vec2) {
    super(typeof config === "bigint" ? config : c.character2New(config, position), c.flat);
  }
}
