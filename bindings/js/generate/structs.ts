// For each struct: its type, its layout, and functions that write and read it.

import { type Field, type Header, type Struct, camel } from "./header.js";
import { valueOf } from "./values.js";

/** In a struct that may grow, every other field can be left out. */
const NEEDED = /^(Viewer\.(id|sight|eye)|Target\.(id|position)|WallFollower\.speed|WallState\.facing|Tile\.kind)$/;
/** In a struct that cannot grow, every other field is needed. */
const SPARE = /^(Pose\.|Eye\.axes)/;
/** Settings, in which an unknown name is a slip of the pen. */
const STRICT = /^(Config|MotorConfig|Part|Zone|Filter|Follower|WallFollower|Tile)$/;

const isShown = ({ name }: Field) => !/^(size|reserved|has_.*)$/.test(name);
const flagOf = (struct: Struct, field: Field) => struct.fields.find(({ name }) => name === `has_${field.name}`);
/** A normal that C leaves at zero when there is none. */
const isNoneAtZero = ({ name }: Field) => name === "wall";
const mayBeAbsent = (struct: Struct, field: Field) => flagOf(struct, field) !== undefined || isNoneAtZero(field);
const grows = (struct: Struct) => struct.fields[0].name === "size";

function isOptional(header: Header, struct: Struct, field: Field): boolean {
  const path = `${header.solidOf(struct.name)}.${field.name}`;
  return flagOf(struct, field) !== undefined || (grows(struct) ? !NEEDED.test(path) : SPARE.test(path));
}

/** The header's words, without those that are only about C. */
function comment(doc: string, indent = ""): string {
  const text = doc
    .replace(/^Flag[:,] /, "")
    .replace(/(Start from|With all but|All but|A `SUREFOOT_\w+\.\.\.`\.) ?(`s[^.]*\.)?/g, "")
    .replace("0 for `SUREFOOT_AXES_Y_UP`", "Y up by default")
    .replace("`SUREFOOT_NO_INDEX`", "undefined")
    .replace(/ A null pointer.*|; 0 for Y up/, "")
    .replace(/`[a-z_]+`/g, camel)
    .trim();
  return text && `${indent}/** ${text[0].toUpperCase()}${text.slice(1)} */\n`;
}

function typeOf(header: Header, struct: Struct, isInput: boolean): string {
  const vector = header.structs.has(`${struct.name}2`) ? "V" : "";
  const fields = struct.fields.filter(isShown).map((field) => {
    const value = valueOf(header, field.type, field.name, field.doc, vector);
    const type = isInput || header.structs.has(field.type) ? value.type : (value.outputType ?? value.type);
    const flag = flagOf(struct, field);
    const absent = mayBeAbsent(struct, field);
    const doc = isNoneAtZero(field) ? field.doc.replace("; zero", "; undefined") : field.doc;
    const optional = absent || (isInput && isOptional(header, struct, field));
    const otherwise = /Otherwise.*/.exec(flag?.doc ?? "")?.[0].replace("Otherwise", " If it is left out,") ?? "";
    const line = `${camel(field.name)}${optional ? "?" : ""}: ${type}${field.length ? "[]" : ""}`;
    return `${comment(doc + otherwise, "  ")}  ${line}${absent ? " | undefined" : ""};\n`;
  });
  const generic = vector && "<V extends Vec2 = Vec3>";
  return `${comment(struct.doc)}export interface ${struct.name}${generic} {\n${fields.join("")}}\n`;
}

/** Statements that give the zeroed struct at `at` its defaults. */
function defaults(header: Header, struct: Struct): string {
  const snake = struct.name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const offset = (owner: string, name: string) =>
    header.structs.get(owner)?.fields.find((f) => f.name === name)?.offset;
  if (header.functions.has(`${snake}_default`)) return `m.ok(m.wasm.surefoot_${snake}_default(at));`;
  if (header.functions.has(`${snake}_in_units`)) return `m.ok(m.wasm.surefoot_${snake}_in_units(1, at));`;
  if (struct.name === "Pose") return `m.f32[(at + ${offset("Pose", "rotation")} + ${offset("Quat", "w")}) >>> 2] = 1;`;
  return "";
}

function writer(header: Header, struct: Struct): string {
  const shown = struct.fields.filter(isShown);
  const lines = shown.map((field) => {
    const [name, flag] = [camel(field.name), flagOf(struct, field)];
    const label = /^(Vec\d|Quat)$/.test(struct.name) ? `" + label + ".${name}` : name;
    const value = valueOf(header, field.type, field.name, field.doc, "");
    const write = value.write(`at + ${field.offset}`, `$${name}`, label).replaceAll('"" + ', "");
    const raise = flag ? ` m.u32[(at + ${flag.offset}) >>> 2] = 1;` : "";
    const body = isOptional(header, struct, field) ? `if ($${name} !== undefined) { ${write}${raise} }` : write;
    const resize = grows(struct) && field.offset === 0 ? ` m.u32[at >>> 2] = ${struct.size};` : "";
    return `const $${name} = value.${name}; ${body}${resize}`;
  });
  const names = JSON.stringify(shown.map((field) => camel(field.name)));
  const isStrict = STRICT.test(header.solidOf(struct.name));
  return (
    (isStrict ? `export const names${struct.name} = ${names};\n` : "") +
    [
      `export function write${struct.name}(at: number, value: ${valueOf(header, struct.name, "", "", "").type}, label: string): void {`,
      `check.object(value, label);`,
      isStrict ? `check.names(value, label, names${struct.name});` : "",
      shown.some((field) => isOptional(header, struct, field)) ? `m.clear(at, ${struct.size});` : "",
      grows(struct) ? `m.u32[at >>> 2] = ${struct.size};` : "",
      defaults(header, struct),
      ...lines,
    ]
      .filter(Boolean)
      .join("\n  ") +
    "\n}\n"
  );
}

/** The type of a struct that the library has filled in. */
export function wholeOf(struct: Struct, type: string, isInput: boolean): string {
  const spare = struct.fields.filter((field) => mayBeAbsent(struct, field)).map((field) => `"${camel(field.name)}"`);
  if (!isInput || /^(Vec\d|Quat|Motion)$/.test(struct.name)) return type;
  return spare.length ? `${type} & Required<Omit<${type}, ${spare.join(" | ")}>>` : `Required<${type}>`;
}

function reader(header: Header, struct: Struct, isInput: boolean): string {
  const type = valueOf(header, struct.name, "", "", "").type;
  const lines = struct.fields.filter(isShown).map((field) => {
    const [to, at, flag] = [`out.${camel(field.name)}`, `at + ${field.offset}`, flagOf(struct, field)];
    const value = valueOf(header, field.type, field.name, field.doc, "");
    if (isNoneAtZero(field)) {
      const axes = header.structs.get(field.type)?.fields ?? [];
      const isSet = axes.map(({ offset }) => `m.f32[(${at} + ${offset}) >>> 2] !== 0`).join(" || ");
      const set = `${to} = ${value.read(at, `${to} ?? spare.take(out)`)};`;
      return `if (${isSet}) ${set} else { spare.keep(out, ${to}); ${to} = undefined; }`;
    }
    let line = `${to} = ${value.read(at)};`;
    if (field.length) {
      const element = value.read(`${at} + i * ${header.layoutOf(field.type).size}`);
      line = `${to} ??= []; for (let i = 0; i < ${field.length}; i++) ${to}[i] = ${element};`;
    } else if (header.structs.has(field.type)) line = `if (${to}) ${value.read(at, to)}; else ${line}`;
    return flag ? `if (m.u32[(at + ${flag.offset}) >>> 2]) { ${line} } else ${to} = undefined;` : line;
  });
  const whole = wholeOf(struct, type, isInput);
  const head = `export function read${struct.name}(at: number, out: Partial<${type}> = {}): ${whole} {`;
  return [head, ...lines, `return out as ${whole};`].join("\n  ") + "\n}\n";
}

/** The structs that functions take, or that they give, with all that those hold. */
export function structsUsed(header: Header, pointer: "const" | "mut"): Set<string> {
  const declarations = [...header.functions.values()].filter(({ name }) => !name.endsWith("_default"));
  const parameters = declarations.flatMap((declaration) => declaration.parameters);
  const used = new Set(parameters.filter((p) => p.pointer === pointer).map((p) => p.type));
  for (const type of used) for (const field of header.structs.get(type)?.fields ?? []) used.add(field.type);
  return used;
}

export function structs(header: Header): { types: string; code: string } {
  const [inputs, outputs] = [structsUsed(header, "const"), structsUsed(header, "mut")];
  let [types, code] = ["", ""];
  for (const [name, struct] of header.structs) {
    if (header.solidOf(name) === name) types += typeOf(header, struct, inputs.has(name));
    const offsets = struct.fields.slice(Number(grows(struct))).map((field) => `${camel(field.name)}: ${field.offset}`);
    code += `export const layout${name} = { bytes: ${struct.size}, ${offsets.join(", ")} };\n`;
    if (inputs.has(name)) code += writer(header, struct);
    if (outputs.has(name)) code += reader(header, struct, inputs.has(name));
  }
  return { types, code };
}
