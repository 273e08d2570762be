import { readFileSync } from "node:fs";

export interface Tick {
  velocity: Float32Array;
  jump: Float32Array;
}

export interface Job {
  dt: number;
  corners: Float32Array;
  feet: Float32Array;
  ticks: Tick[];
}

/** A library with its level and its characters. */
export interface Walkers {
  step(tick: Tick, out: { position: Float32Array; isGrounded: Uint8Array }): void;
  hash(): string;
}

/** The file of ../README.md. */
export function readJob(path: string): Job {
  const { buffer } = Uint8Array.from(readFileSync(path));
  const [triangles, characters, tickCount] = new Uint32Array(buffer, 0, 3);
  let at = 12;
  const take = (count: number) => new Float32Array(buffer.slice(at, (at += 4 * count)));
  const [[dt], corners, feet] = [take(1), take(9 * triangles), take(3 * characters)];
  const ticks = Array.from({ length: tickCount }, () => {
    const moves = take(4 * characters);
    return { velocity: moves.filter((_, i) => i % 4 < 3), jump: moves.filter((_, i) => i % 4 === 3) };
  });
  return { dt, corners, feet, ticks };
}
