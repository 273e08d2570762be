import type { CharacterOf } from "./character.js";
import * as c from "./generated/calls.js";
import type { MotorConfig as Settings, MotorInput, Report, Vec2, Vec3 } from "./generated/types.js";
import type { WorldOf } from "./world.js";

/** How a motor feels. What is left out is that of a brisk person, in metres. */
export type MotorConfig = Settings;

export const MotorConfig = {
  /** The defaults in any unit of length: 100 for centimetres. */
  inUnits: (perMetre: number) => c.motorConfigInUnits(perMetre),
};

/** A character's `motor`: it speeds up, brakes, jumps and turns. */
export class Motor<V extends Vec2 = Vec3> {
  readonly #body: CharacterOf<V>;

  /** @internal */
  constructor(body: CharacterOf<V>) {
    this.#body = body;
  }

  /** Steps its character by `dt` seconds. */
  step(world: WorldOf<V>, input: Omit<MotorInput<V>, "bypass">, dt: number, out?: Partial<Report<V>>): Report<V> {
    return this.#body.calls.motorStep(this.#body, world, input, dt, out);
  }

  /** Replaces all its settings but the frictions. */
  setConfig(config: MotorConfig): void {
    c.motorSetConfig(this.#body, config);
  }

  /** Multiplies its acceleration and braking on ground with this tag: about 0.1 for ice. */
  setFriction(tag: number, friction: number): void {
    c.motorSetFriction(this.#body, tag, friction);
  }

  /** Replaces its velocity, and for `stun` seconds lets it neither steer, brake nor jump. */
  knockBack(velocity: V, stun = 0): void {
    this.#body.calls.motorKnockBack(this.#body, velocity, stun);
  }

  /** The velocity that it is trying to move at. */
  velocity(out?: V): V {
    return this.#body.calls.motorVelocity(this.#body, out);
  }

  /** The unit direction that it faces: at first -z, or in 2D +x. */
  facing(out?: V): V {
    return this.#body.calls.motorFacing(this.#body, out);
  }

  setFacing(facing: V): void {
    this.#body.calls.motorSetFacing(this.#body, facing);
  }

  /** Of its state; the same on every machine. */
  hash(): bigint {
    return c.motorHash(this.#body);
  }

  /** All that it carries from step to step. */
  save(): Uint8Array {
    return c.motorSave(this.#body);
  }

  restore(bytes: Uint8Array): void {
    c.motorRestore(this.#body, bytes);
  }
}
