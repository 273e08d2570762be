import * as c from "./generated/calls.js";
import type { Motion as Moving, Vec2, Weights } from "./generated/types.js";
import { Resource } from "./resource.js";

/** A direction in degrees and a speed: a clip of a directional blend, or its smoothed input. */
export type Motion = Moving;

export const Motion = {
  /** Eases `motion` toward the real movement for `dt` seconds at `rate` a second. */
  follow: (motion: Motion, direction: number | undefined, speed: number, rate: number, dt: number) => {
    c.motionFollow(motion, direction, speed, rate, dt);
  },
};

const sparse: Partial<Weights> = {};

/** Its weights are one for each clip, in the order of the samples, and sum to 1. */
export abstract class Blend extends Resource {
  readonly #clips: number;

  /** @internal */
  constructor(handle: bigint, clips: number) {
    super(handle);
    this.#clips = clips;
  }

  /** @internal */
  spread({ count, clips, weights }: Weights, out: Float32Array = new Float32Array(this.#clips)): Float32Array {
    if (out.length !== this.#clips) throw new RangeError(`out must have ${this.#clips} weights, but has ${out.length}`);
    out.fill(0);
    for (let i = 0; i < count; i++) out[clips[i]] = weights[i];
    return out;
  }
}

/** Clips along one axis. Past an end, that end's clip plays alone. */
export class LineBlend extends Blend {
  constructor(samples: ArrayLike<number>);
  /** @internal */
  constructor(handle: bigint, clips: number);
  constructor(samples: ArrayLike<number> | bigint, clips = 0) {
    const isMade = typeof samples === "bigint";
    super(isMade ? samples : c.lineBlendNew(samples), isMade ? clips : samples.length);
  }

  /** The samples are degrees, and blend across 180 too. */
  static angles(samples: ArrayLike<number>): LineBlend {
    return new LineBlend(c.lineBlendAngles(samples), samples.length);
  }

  /** One weight for each clip. */
  weights(value: number, out?: Float32Array): Float32Array {
    return this.spread(c.lineBlendWeights(this, value, sparse), out);
  }
}

/** Clips anywhere on two free axes of a like scale. */
export class PlaneBlend extends Blend {
  constructor(samples: ArrayLike<Vec2>) {
    super(c.planeBlendNew(samples), samples.length);
  }

  /** One weight for each clip. */
  weights(point: Vec2, out?: Float32Array): Float32Array {
    return this.spread(c.planeBlendWeights(this, point, sparse), out);
  }
}

/** Clips by direction and speed. The idle clip has speed 0. */
export class DirectionalBlend extends Blend {
  constructor(samples: ArrayLike<Motion>) {
    super(c.directionalBlendNew(samples), samples.length);
  }

  /** One weight for each clip. No direction is standing still. */
  weights(direction: number | undefined, speed: number, out?: Float32Array): Float32Array {
    return this.spread(c.directionalBlendWeights(this, direction, speed, sparse), out);
  }
}
