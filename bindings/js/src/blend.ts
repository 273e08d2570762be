import * as check from "./check.js";
import * as c from "./generated/calls.js";
import type { Cycle, Motion, Vec2, Weights } from "./generated/types.js";
import { Resource } from "./resource.js";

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

const packed: Weights = { count: 0, clips: [0, 0, 0], weights: [0, 0, 0] };

function pack(weights: ArrayLike<number>): Weights {
  packed.count = 0;
  for (let clip = 0; clip < check.length(weights, "weights"); clip++) {
    if (weights[clip] === 0) continue;
    if (packed.count === 3) throw new RangeError("weights must be those of a blend, of which at most three are not 0");
    packed.clips[packed.count] = clip;
    packed.weights[packed.count++] = weights[clip];
  }
  return packed;
}

/** The loops of a blend's clips. Keep one phase from 0 to under 1, and play every clip at that share of its length. */
export class Cycles extends Resource {
  /** One cycle for each clip, in the order of the blend's samples. */
  constructor(cycles: ArrayLike<Cycle>) {
    super(c.cyclesNew(cycles));
  }

  /** How long one loop of the blend lasts at rate 1. */
  seconds(weights: ArrayLike<number>): number {
    return c.cyclesSeconds(this, pack(weights));
  }

  /** The playback rate at which the blend's feet keep pace with a real `speed`. */
  playbackRate(weights: ArrayLike<number>, speed: number): number {
    return c.cyclesPlaybackRate(this, pack(weights), speed);
  }

  /** The `phase` after playing the blend for `dt` seconds at `rate`. */
  advance(phase: number, weights: ArrayLike<number>, rate: number, dt: number): number {
    return c.cyclesAdvance(this, phase, pack(weights), rate, dt);
  }
}
