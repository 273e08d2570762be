/// <reference lib="esnext.disposable" preserve="true" />

import * as check from "./check.js";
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

/** A part of an object, which goes by that object's handle. */
export abstract class Piece<V extends Vec2> {
  /** @internal */
  readonly handle: bigint;
  /** @internal */
  readonly calls: Calls<V>;
  /** @internal */
  readonly dimensions: 2 | 3;

  /** @internal */
  constructor(whole: Spatial<V>) {
    this.dimensions = whole.dimensions;
    this.handle = whole.handle;
    this.calls = whole.calls;
  }
}

/** An object of a class, for a handle that a call has made; nothing for 0. The class's own constructor does not run. */
export function adopt<V extends Vec2>(Class: object, handle: bigint | undefined, calls?: Calls<V>): unknown {
  return handle ? Reflect.construct(calls ? Spatial : Resource, [handle, calls], Class as never) : undefined;
}

/** The handle that a private constructor was given. Only TypeScript keeps other callers out. */
export function made(handle: unknown, name: string, makers: string): bigint {
  if (typeof handle === "bigint") return handle;
  throw new TypeError(`${name} has no public constructor: get one from ${makers}`);
}

/** The functions for an argument's dimension. */
export function callsOf<V extends Vec2>(object: Spatial<V>, label: string): Calls<V> {
  check.handle(object, label);
  return object.calls ?? solid;
}
