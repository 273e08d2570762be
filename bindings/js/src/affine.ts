// Splits a matrix into what a part can have: a stretch, then a rotation, then a move.

import type { Quat, Vec3 } from "./generated/types.js";

/** 16 numbers, column by column, as three.js keeps them. */
export type Matrix = ArrayLike<number>;

export interface Split {
  position: Vec3;
  rotation: Quat;
  /** An upper triangle: the factors along x, y and z, and then how far y leans to x, z to x and z to y. */
  stretch: number[];
}

/** Into `out`: `parent` times the matrix that begins at `start` in `children`. */
export function multiply(parent: Matrix, children: Matrix, start: number, out: number[]): number[] {
  for (let i = 0; i < 16; i++) {
    out[i] = 0;
    for (let k = 0; k < 4; k++) out[i] += parent[4 * k + (i & 3)] * children[start + (i & 12) + k];
  }
  return out;
}

const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** By Gram-Schmidt. A matrix that squashes x or y to nothing has no rotation, and gives undefined. */
export function split(matrix: Matrix): Split | undefined {
  const [a, b, c] = [0, 4, 8].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  const width = Math.sqrt(dot(a, a));
  const x = a.map((value) => value / width);
  const upright = b.map((value, i) => value - dot(b, x) * x[i]);
  const height = Math.sqrt(dot(upright, upright));
  if (width === 0 || height === 0) return undefined;
  const y = upright.map((value) => value / height);
  const z = [x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]];

  // Each is the quaternion times one of its own parts. That of the largest part loses the fewest digits.
  const multiples = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const squares = multiples.map((row, i) => row[i]);
  const q = multiples[squares.indexOf(Math.max(...squares))];
  return {
    position: { x: matrix[12], y: matrix[13], z: matrix[14] },
    rotation: { x: q[0], y: q[1], z: q[2], w: q[3] },
    stretch: [width, height, dot(c, z), dot(b, x), dot(c, x), dot(c, y)],
  };
}

/** The vertices x, y, z, x, y, z..., stretched in place. */
export function stretchAll(vertices: Float32Array, [sx, sy, sz, yx, zx, zy]: number[]): Float32Array {
  for (let i = 0; i < vertices.length; i += 3) {
    const [x, y, z] = vertices.subarray(i, i + 3);
    vertices.set([sx * x + yx * y + zx * z, sy * y + zy * z, sz * z], i);
  }
  return vertices;
}
