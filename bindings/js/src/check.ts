// WebAssembly would turn a value of the wrong type into 0 or NaN without a word.

import { PART_SLOTS } from "./memory.js";

/** One of the library's objects. */
export interface Handled {
  readonly handle: bigint;
}

export function refuse(value: unknown, label: string, wanted: string): never {
  const isObject = typeof value === "object" && value !== null;
  const found = isObject ? "an object" : typeof value === "string" ? `"${value}"` : String(value);
  throw new TypeError(`${label} must be ${wanted}, but is ${found}`);
}

export function number(value: unknown, label: string): number {
  return typeof value === "number" ? value : refuse(value, label, "a number");
}

function whole(value: unknown, label: string, least: number, most: number): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : refuse(value, label, `a whole number from ${least} to ${most}`);
}

export const word = (value: unknown, label: string): number => whole(value, label, 0, 2 ** 32 - 1);

export const integer = (value: unknown, label: string): number => whole(value, label, -(2 ** 31), 2 ** 31 - 1);

/** `~2` and `1 << 31` are negative. */
export const bits = (value: unknown, label: string): number => whole(value, label, -(2 ** 31), 2 ** 32 - 1);

export const id = (value: unknown, label: string): number => whole(value, label, 0, Number.MAX_SAFE_INTEGER);

export function key(value: unknown, label: string): bigint {
  if (typeof value !== "bigint") return BigInt(id(value, label));
  return BigInt.asUintN(64, value) === value ? value : refuse(value, label, "from 0 to 2n ** 64n - 1n");
}

export function part(value: unknown, label: string): bigint {
  const packed = id(value, label);
  return (BigInt(Math.floor(packed / PART_SLOTS)) << 32n) | BigInt(packed % PART_SLOTS);
}

export function handle(value: Handled | undefined, label: string): bigint {
  return typeof value?.handle === "bigint" ? value.handle : refuse(value, label, "one of surefoot's objects");
}

export function choice(value: string, label: string, choices: readonly string[]): number {
  const index = choices.indexOf(value);
  return index >= 0 ? index : refuse(value, label, `one of ${choices.join(", ")}`);
}

export function object(value: unknown, label: string): void {
  if (typeof value !== "object" || value === null) refuse(value, label, "an object");
}

export function names(value: object, label: string, known: string[]): void {
  for (const name in value) {
    if (!known.includes(name)) throw new TypeError(`${label} has no setting "${name}", only ${known.join(", ")}`);
  }
}

export function length(value: ArrayLike<unknown> | undefined, label: string): number {
  return typeof value?.length === "number" ? value.length : refuse(value, label, "an array");
}

export function bytes(value: unknown): Uint8Array {
  const isBytes = ArrayBuffer.isView(value) && (value as Uint8Array).BYTES_PER_ELEMENT === 1;
  return isBytes ? (value as Uint8Array) : refuse(value, "bytes", "a Uint8Array");
}
