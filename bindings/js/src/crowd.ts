import { Character, Character2, type AnyCharacter } from "./character.js";
import * as check from "./check.js";
import * as c from "./generated/calls.js";
import { CrowdOf, type RouteMapOf, type WorldOf } from "./generated/classes.js";
import type { Config, MotorInput, Report, Vec2, Vec3, Wish } from "./generated/types.js";
import * as m from "./memory.js";
import { Rows } from "./rows.js";

/** Wishes to walk, in the crowd's order. A vector takes three numbers, or in 2D two. */
export interface WishArrays {
  velocity: ArrayLike<number>;
  /** The speed to jump at, or 0. */
  jump?: ArrayLike<number>;
}

/** Sticks and buttons, in the crowd's order. */
export interface MotorInputArrays {
  stick: ArrayLike<number>;
  jump?: ArrayLike<number | boolean>;
  dash?: ArrayLike<number | boolean>;
}

/** Those that are given are filled from the reports, in the crowd's order. */
export interface ReportArrays {
  position?: Float32Array;
  velocity?: Float32Array;
  facing?: Float32Array;
  isGrounded?: Uint8Array;
}

interface Form<V extends Vec2, C> {
  calls: c.Calls<V>;
  Member: new (member: bigint, position: V) => C;
  wish: { bytes: number; velocity: number; jump: number };
  input: { bytes: number; stick: number; jump: number; dash: number };
  report: Record<"bytes" | keyof ReportArrays, number>;
  writeWish: (at: number, wish: Wish<V>, label: string) => void;
  writeInput: (at: number, input: MotorInput<V>, label: string) => void;
  readReport: (at: number, out?: Partial<Report<V>>) => Report<V>;
  step: "surefoot_crowd_step" | "surefoot_crowd2_step";
  stepMotors: "surefoot_crowd_step_motors" | "surefoot_crowd2_step_motors";
  travel: "surefoot_crowd_travel" | "surefoot_crowd2_travel";
}

const isList = (value: unknown): value is readonly unknown[] => Array.isArray(value);

export abstract class AnyCrowd<V extends Vec2, C extends AnyCharacter<V>> extends CrowdOf<V> {
  readonly #form: Form<V, C>;
  readonly #members = new Map<bigint, C>();
  readonly #wishes: Rows;
  readonly #inputs: Rows;
  readonly #reports: Rows;
  #hasReports = false;

  /** @internal */
  constructor(form: Form<V, C>) {
    super(form.calls.crowdNew(), form.calls);
    this.#form = form;
    this.#wishes = new Rows(form.wish.bytes);
    this.#inputs = new Rows(form.input.bytes);
    this.#reports = new Rows(form.report.bytes);
  }

  /** A new character at the end. Freeing it takes it out again. */
  add(config: Config, position: V): C {
    const member = new this.#form.Member(this.calls.crowdAdd(this, config, position), position);
    this.#members.set(member.handle, member);
    member.onFree = () => {
      if (this.#members.delete(member.handle)) this.#hasReports = false;
    };
    return member;
  }

  character(index: number): C {
    return this.#members.get(c.crowdCharacter(this, index)) as C;
  }

  /** Steps each character by the wish at its index. */
  step(world: WorldOf<V>, wishes: WishArrays | readonly Wish<V>[], dt: number, out?: ReportArrays): void {
    const step = m.wasm[this.#form.step];
    const count = this.#begin(out);
    const at = this.#writeWishes(wishes, count);
    m.ok(step(this.handle, check.handle(world, "world"), at, count, check.number(dt, "dt"), this.#reports.at));
    this.#end(out);
  }

  /** Steps each character by its motor. Those whose input has `bypass` step by their place in `wishes`. */
  stepMotors(
    world: WorldOf<V>,
    inputs: MotorInputArrays | readonly MotorInput<V>[],
    dt: number,
    out?: ReportArrays,
    wishes?: WishArrays | readonly Wish<V>[],
  ): void {
    const form = this.#form;
    const rows = this.#inputs;
    const count = this.#begin(out);
    rows.resize(count);
    if (isList(inputs)) rows.writeEach(inputs, "inputs", form.writeInput);
    else {
      rows.clear();
      rows.writeFloats(form.input.stick, this.dimensions, inputs.stick, "stick");
      if (inputs.jump) rows.writeFlags(form.input.jump, inputs.jump, "jump");
      if (inputs.dash) rows.writeFlags(form.input.dash, inputs.dash, "dash");
    }
    const at = wishes ? this.#writeWishes(wishes, count) : 0;
    const step = m.wasm[form.stepMotors];
    m.ok(step(this.handle, check.handle(world, "world"), rows.at, at, count, check.number(dt, "dt"), this.#reports.at));
    this.#end(out);
  }

  /**
   * Steps each character as its `agent` wants: routes, avoidance and bodies in one call.
   * Give it a map for each size of body, or none for agents that follow waypoints.
   */
  travel(world: WorldOf<V>, maps: RouteMapOf<V> | readonly RouteMapOf<V>[], dt: number, out?: ReportArrays): void {
    const count = this.#begin(out);
    const mapCount = isList(maps) ? maps.length : 1;
    const mark = m.mark();
    try {
      const at = m.reserve(8 * mapCount);
      for (let i = 0; i < mapCount; i++) m.u64[(at >>> 3) + i] = check.handle(isList(maps) ? maps[i] : maps, "maps");
      const travel = m.wasm[this.#form.travel];
      m.ok(
        travel(
          this.handle,
          check.handle(world, "world"),
          at,
          mapCount,
          check.number(dt, "dt"),
          this.#reports.at,
          count,
        ),
      );
    } finally {
      m.release(mark);
    }
    this.#end(out);
  }

  /** One whole report of the last step. Taking a character out drops them all. */
  report(index: number, out?: Partial<Report<V>>): Report<V> {
    const { at, bytes, length } = this.#reports;
    if (!this.#hasReports || check.word(index, "index") >= length) throw new RangeError(`there is no report ${index}`);
    return this.#form.readReport(at + index * bytes, out);
  }

  /** Frees its characters too. */
  override free(): void {
    super.free();
    this.#members.clear();
    for (const rows of [this.#wishes, this.#inputs, this.#reports]) rows.free();
  }

  /** Checks the outputs now, since a refused call must change nothing. Gives the crowd's length. */
  #begin(out: ReportArrays | undefined): number {
    const reports = this.#reports;
    const count = this.length;
    if (count !== reports.length) this.#hasReports = false;
    reports.resize(count);
    if (out?.position) reports.check(out.position, "out.position", this.dimensions);
    if (out?.velocity) reports.check(out.velocity, "out.velocity", this.dimensions);
    if (out?.facing) reports.check(out.facing, "out.facing", this.dimensions);
    if (out?.isGrounded) reports.check(out.isGrounded, "out.isGrounded", 1);
    return count;
  }

  #writeWishes(wishes: WishArrays | readonly Wish<V>[], count: number): number {
    const form = this.#form;
    const rows = this.#wishes;
    rows.resize(count);
    if (isList(wishes)) rows.writeEach(wishes, "wishes", form.writeWish);
    else {
      rows.clear();
      rows.writeFloats(form.wish.velocity, this.dimensions, wishes.velocity, "velocity");
      if (wishes.jump) rows.writeFloats(form.wish.jump, 1, wishes.jump, "jump");
    }
    return rows.at;
  }

  #end(out: ReportArrays | undefined): void {
    const reports = this.#reports;
    const layout = this.#form.report;
    this.#hasReports = true;
    if (out?.position) reports.readFloats(layout.position, this.dimensions, out.position);
    if (out?.velocity) reports.readFloats(layout.velocity, this.dimensions, out.velocity);
    if (out?.facing) reports.readFloats(layout.facing, this.dimensions, out.facing);
    if (out?.isGrounded) reports.readFlags(layout.isGrounded, out.isGrounded);
  }
}

/** Owns characters, steps them all in one call, and keeps the solid ones apart. */
export class Crowd extends AnyCrowd<Vec3, Character> {
  constructor() {
    super({
      calls: c.solid,
      Member: Character,
      wish: c.layoutWish,
      input: c.layoutMotorInput,
      report: c.layoutReport,
      writeWish: c.writeWish,
      writeInput: c.writeMotorInput,
      readReport: c.readReport,
      step: "surefoot_crowd_step",
      stepMotors: "surefoot_crowd_step_motors",
      travel: "surefoot_crowd_travel",
    });
  }
}

/** A `Crowd` in 2D. */
export class Crowd2 extends AnyCrowd<Vec2, Character2> {
  constructor() {
    super({
      calls: c.flat,
      Member: Character2,
      wish: c.layoutWish2,
      input: c.layoutMotorInput2,
      report: c.layoutReport2,
      writeWish: c.writeWish2,
      writeInput: c.writeMotorInput2,
      readReport: c.readReport2,
      step: "surefoot_crowd2_step",
      stepMotors: "surefoot_crowd2_step_motors",
      travel: "surefoot_crowd2_travel",
    });
  }
}
