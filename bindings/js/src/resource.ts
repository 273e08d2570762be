/// <reference lib="esnext.disposable" preserve="true" />

import { type Calls, solid } from "./generated/calls.js";
import { ERROR_STALE } from "./generated/constants.js";
import type { Vec2, Vec3 } from "./generated/types.js";
import * as m from "./memory.js";

/** An object in the module's memory, which the garbage collector does not free. */
export abstract class Resource {
  /** @internal */
  readonly handle: bigint;

  /** @internal */
  constructor(handle: bigint) {
    this.handle = handle;
  }

  /** Gives its memory back. Any later use throws, but freeing again does nothing. */
  free(): void {
    const result = m.wasm.surefoot_free(this.handle);
    m.ok(result === ERROR_STALE ? 0 : result);
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** An object that has a 3D and a 2D form. */
export abstract class Spatial<V extends Vec2> extends Resource {
  readonly dimensions: V extends Vec3 ? 3 : 2;
  /** @internal */
  readonly calls: Calls<V>;

  /** @internal */
  constructor(handle: bigint, calls: Calls<V>) {
    super(handle);
    this.calls = calls;
    this.dimensions = ((calls as unknown) === solid ? 3 : 2) as this["dimensions"];
  }
}
