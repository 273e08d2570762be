// The module's memory: views that follow its growth, and a stack for the arguments of calls.

import { SurefootError } from "./error.js";
import type { Exports } from "./generated/calls.js";
import { ERROR, ERROR_TOO_SMALL } from "./generated/constants.js";

export interface Wasm extends Exports {
  memory: { buffer: ArrayBuffer };
  surefoot_last_error: () => number;
  surefoot_version: () => number;
  surefoot_simulation_version: () => number;
  surefoot_save_version: () => number;
  surefoot_free: (handle: bigint) => number;
  surefoot_wasm_alloc: (bytes: number) => number;
  surefoot_wasm_dealloc: (pointer: number, bytes: number) => void;
}

const STACK_BYTES = 1 << 16;
/** A part's id is a generation of 32 bits and a slot. With so many slots it is a safe integer. */
export const PART_SLOTS = 2 ** 21;
const WORD = 2 ** 32;

export let wasm: Wasm;
export let u8 = new Uint8Array();
export let u32 = new Uint32Array();
export let f32 = new Float32Array();
export let u64 = new BigUint64Array();

let stack = 0;
let used = 0;
/** What did not fit on the stack, each with the stack's height at the time. */
const spilled: { mark: number; at: number; bytes: number }[] = [];

export function attach(exports: Wasm): void {
  wasm = exports;
  stack = allocate(STACK_BYTES);
}

/** Growth empties every view. */
function refresh(): void {
  if (u8.length !== 0) return;
  const { buffer } = wasm.memory;
  u8 = new Uint8Array(buffer);
  u32 = new Uint32Array(buffer);
  f32 = new Float32Array(buffer);
  u64 = new BigUint64Array(buffer);
}

/** Takes the result of every call. */
export function ok(result: number): void {
  refresh();
  if (result !== 0) throw new SurefootError(ERROR[result], textAt(wasm.surefoot_last_error()));
}

export function allocate(bytes: number): number {
  const at = bytes < WORD ? wasm.surefoot_wasm_alloc(bytes) >>> 0 : 0;
  refresh();
  if (at === 0) throw new RangeError(`surefoot has no room for ${bytes} bytes`);
  return at;
}

/** Begins a call, which must end in `release`. Calls may nest, since an argument may have getters. */
export function mark(): number {
  if (stack === 0) throw new Error("surefoot is not loaded yet: await init() first");
  return used;
}

/** Room until `release`, aligned for any struct. It is not cleared. */
export function reserve(bytes: number): number {
  const start = used;
  const rounded = Math.ceil(bytes / 8) * 8;
  if (start + rounded <= STACK_BYTES) {
    used += rounded;
    return stack + start;
  }
  const at = allocate(bytes);
  spilled.push({ mark: start, at, bytes });
  // A nested call must get a higher mark, or its end would free this.
  used += 8;
  return at;
}

export function release(mark: number): void {
  used = mark;
  while (spilled.length > 0 && spilled[spilled.length - 1].mark >= mark) {
    const { at, bytes } = spilled[spilled.length - 1];
    spilled.pop();
    wasm.surefoot_wasm_dealloc(at, bytes);
  }
}

export function stage(array: ArrayBufferView): number {
  const at = reserve(array.byteLength);
  u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
  return at;
}

export function clear(at: number, bytes: number): void {
  for (let word = at >>> 2, end = word + (bytes >>> 2); word < end; word++) u32[word] = 0;
}

export function textAt(pointer: number): string {
  const at = pointer >>> 0;
  return new TextDecoder().decode(u8.subarray(at, u8.indexOf(0, at)));
}

export const longAt = (at: number): bigint => u64[at >>> 3];

export const idAt = (at: number): number => u32[at >>> 2] + u32[(at + 4) >>> 2] * WORD;

export function putId(at: number, id: number): void {
  u32[at >>> 2] = id % WORD;
  u32[(at + 4) >>> 2] = id / WORD;
}

export function partAt(at: number): number {
  const slot = u32[at >>> 2];
  if (slot >= PART_SLOTS) throw new RangeError(`a world cannot have over ${PART_SLOTS} parts`);
  return u32[(at + 4) >>> 2] * PART_SLOTS + slot;
}

type Fill = (buffer: number, capacity: number, count: number) => number;

/** Most lists fit in this, and so are worked out only once. */
const FIRST_TRY_BYTES = 1 << 13;

/** Where the list is. Its length is at `count`. */
function fetchList(bytes: number, fill: Fill, count: number): number {
  for (let capacity = Math.floor(FIRST_TRY_BYTES / bytes); ; capacity = u32[count >>> 2]) {
    const at = reserve(capacity * bytes);
    u32[at >>> 2] = bytes;
    const result = fill(at, capacity, count);
    ok(result === ERROR_TOO_SMALL ? 0 : result);
    if (result === 0) return at;
  }
}

export function list<T>(bytes: number, fill: Fill, read: (at: number) => T): T[] {
  const count = reserve(4);
  const at = fetchList(bytes, fill, count);
  return Array.from({ length: u32[count >>> 2] }, (_, index) => read(at + index * bytes));
}

export function listBytes(fill: Fill): Uint8Array {
  const count = reserve(4);
  const at = fetchList(1, fill, count);
  return u8.slice(at, at + u32[count >>> 2]);
}
