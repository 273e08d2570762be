// How one C value looks in TypeScript, and the code that moves it to and from memory.

import { type Header, camel } from "./header.js";

export interface Value {
  /** Its type as an input, with `V` for the vector if it is generic. */
  type: string;
  outputType?: string;
  /** Statements that check the variable `value` and put it at the address `at`. */
  write(at: string, value: string, label: string): string;
  /** An expression for what is at `at`. A struct goes into `out`. */
  read(at: string, out?: string): string;
  /** An expression that checks it, and gives it as an argument. */
  pass?(value: string, label: string): string;
}

const word = (at: string) => `m.u32[(${at}) >>> 2]`;

function inWord(type: string, pass: NonNullable<Value["pass"]>, read: (word: string) => string): Value {
  return { type, pass, write: (at, v, label) => `${word(at)} = ${pass(v, label)};`, read: (at) => read(word(at)) };
}

function inLong(type: string, pass: NonNullable<Value["pass"]>, reader: string, outputType = type): Value {
  const write = (at: string, v: string, label: string) => `m.u64[(${at}) >>> 3] = ${pass(v, label)};`;
  return { type, outputType, pass, write, read: (at) => `${reader}(${at})` };
}

const checked = (check: string) => (value: string, label: string) => `check.${check}(${value}, "${label}")`;

/** The constants that begin with a prefix such as `GROUND`, by their names in JavaScript. */
export function choicesOf(header: Header, prefix: string): [string, number][] {
  const own = [...header.constants].filter(([name]) => name.startsWith(`${prefix}_`));
  return own.map(([name, value]) => [camel(name.slice(prefix.length + 1)), value]);
}

/** `V` for a vector, and `Report<V>` for a struct with two forms. */
export function typeOfStruct(header: Header, type: string, vector: string): string {
  if (/^Vec\d$/.test(type)) return vector === "V" ? "V" : type;
  if (type === "Quat" && vector === "V") return "Rotation<V>";
  const solid = header.solidOf(type);
  if (!header.structs.has(`${solid}2`)) return type;
  return `${solid}<${vector === "V" ? "V" : solid === type ? "Vec3" : "Vec2"}>`;
}

/** The header's comments tell flags and constants from numbers. */
export function valueOf(header: Header, type: string, name: string, doc: string, vector: string): Value {
  if (header.structs.has(type)) {
    return {
      type: typeOfStruct(header, type, vector),
      outputType: `ReturnType<typeof read${type}>`,
      write: (at, v, label) => `write${type}(${at}, ${v}, "${label}");`,
      read: (at, out = "undefined") => `read${type}(${at}, ${out})`,
    };
  }
  if (type === "PartId") return inLong("PartId", checked("part"), "m.partAt");
  if (header.aliases.has(type)) {
    const own = type === "Axes" ? "AxesOf<Vec2> | AxesOf<Vec3>" : type === "Sight" ? type : "Resource";
    return inLong(own, checked("handle"), "m.longAt", "bigint");
  }
  const prefix = /^A `SUREFOOT_(\w+)_\.\.\./.exec(doc)?.[1];
  if (prefix) {
    const names = choicesOf(header, prefix).map(([choice]) => `"${choice}"`);
    const pass = (v: string, label: string) => `check.choice(${v}, "${label}", ${prefix})`;
    return inWord(names.join(" | "), pass, (w) => `${prefix}[${w}] as ${names.join(" | ")}`);
  }
  switch (type) {
    case "float":
      return {
        type: "number",
        pass: checked("number"),
        // Spelt out, since a number that is passed to a function may be boxed.
        write: (at, v, label) =>
          `if (typeof ${v} !== "number") check.refuse(${v}, "${label}", "a number"); m.f32[(${at}) >>> 2] = ${v};`,
        read: (at) => `m.f32[(${at}) >>> 2]`,
      };
    case "uint32_t":
      if (/^(Flag|Whether)/.test(doc))
        return inWord(
          "boolean",
          (v) => `(${v} ? 1 : 0)`,
          (w) => `${w} !== 0`,
        );
      if (doc.includes("SUREFOOT_NO_INDEX") && name === "character") {
        return inWord("number | undefined", checked("word"), (w) => `${w} === NO_INDEX ? undefined : ${w}`);
      }
      return inWord("number", checked(/^(layers|teams|watching)$/.test(name) ? "bits" : "word"), (w) => w);
    case "int32_t":
      return inWord("number", checked("integer"), (w) => `${w} | 0`);
    case "uint64_t":
      if (/^(key|hash)$/.test(name)) return inLong("bigint | number", checked("key"), "m.longAt", "bigint");
      return {
        ...inLong("number", checked("key"), "m.idAt"),
        write: (at, v, label) => `m.putId(${at}, check.id(${v}, "${label}"));`,
      };
  }
  throw new Error(`no rule for ${type} ${name}`);
}
