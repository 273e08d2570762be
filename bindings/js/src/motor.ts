import { MotorOf } from "./generated/classes.js";
import type { Vec2, Vec3 } from "./generated/types.js";

/** A character's `motor`: it speeds up, brakes, jumps and turns. */
export class Motor<V extends Vec2 = Vec3> extends MotorOf<V> {
  /** Replaces its velocity, and for `stun` seconds lets it neither steer, brake nor jump. */
  override knockBack(velocity: V, stun = 0): void {
    super.knockBack(velocity, stun);
  }
}
