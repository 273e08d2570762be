import * as m from "./memory.js";

/** An array of structs that stays in the module's memory. Fields are named by their offsets. */
export class Rows {
  at = 0;
  length = 0;
  #capacity = 0;
  readonly bytes: number;

  constructor(bytes: number) {
    this.bytes = bytes;
  }

  /** Makes room. What was there is lost. */
  resize(length: number): void {
    if (length > this.#capacity) {
      this.free();
      this.at = m.allocate(2 * length * this.bytes);
      this.#capacity = 2 * length;
    }
    this.length = length;
    if (length > 0) m.u32[this.at >>> 2] = this.bytes;
  }

  free(): void {
    m.wasm.surefoot_wasm_dealloc(this.at, this.#capacity * this.bytes);
    this.at = this.length = this.#capacity = 0;
  }

  clear(): void {
    m.u8.fill(0, this.at + 4, this.at + this.length * this.bytes);
  }

  /** Throws unless a column has `width` values for each row. */
  check(column: ArrayLike<unknown> | undefined, label: string, width: number): void {
    if (column?.length === this.length * width) return;
    throw new RangeError(
      `${label} must have ${width} for each of ${this.length} characters, but has ${column?.length}`,
    );
  }

  writeEach<T>(values: readonly T[], label: string, write: (at: number, value: T, label: string) => void): void {
    this.check(values, label, 1);
    for (let row = 0; row < this.length; row++) write(this.at + row * this.bytes, values[row], label);
  }

  writeFloats(offset: number, width: number, column: ArrayLike<number>, label: string): void {
    this.check(column, label, width);
    const floats = m.f32;
    const stride = this.bytes >>> 2;
    for (let from = 0, to = (this.at + offset) >>> 2; from < column.length; to += stride) {
      for (let axis = 0; axis < width; axis++) floats[to + axis] = column[from++];
    }
  }

  writeFlags(offset: number, column: ArrayLike<number | boolean>, label: string): void {
    this.check(column, label, 1);
    for (let row = 0; row < this.length; row++)
      m.u32[(this.at + row * this.bytes + offset) >>> 2] = column[row] ? 1 : 0;
  }

  readFloats(offset: number, width: number, column: Float32Array): void {
    const floats = m.f32;
    const stride = this.bytes >>> 2;
    for (let to = 0, from = (this.at + offset) >>> 2; to < column.length; from += stride) {
      for (let axis = 0; axis < width; axis++) column[to++] = floats[from + axis];
    }
  }

  readFlags(offset: number, column: Uint8Array): void {
    for (let row = 0; row < this.length; row++) column[row] = m.u32[(this.at + row * this.bytes + offset) >>> 2];
  }
}
