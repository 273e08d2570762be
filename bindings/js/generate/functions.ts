// For each function: its raw signature, and a wrapper that takes and gives JavaScript's values.

import { type Declaration, type Header, type Parameter, camel } from "./header.js";
import { structsUsed, wholeOf } from "./structs.js";
import { typeOfStruct, valueOf } from "./values.js";

/** These follow no pattern, or are too hot for one: src/ calls them raw. */
const RAW = /^(free|mesh_from_triangles|crowd2?_step.*|character_position_f64|tile_grid_cell_at|.*_default)$/;
const FLAGS = /^(closed|in_sight)$/;

interface Wrapper {
  parameters: string[];
  returns: string;
  body: string[];
}

function wrap(header: Header, declaration: Declaration, vector: string): Wrapper {
  const wrapper: Wrapper = { parameters: [], returns: "void", body: [] };
  const [words, after, rest] = [[] as string[], [] as string[], [...declaration.parameters]];
  const solid = header.functions.get(declaration.name.replace("2", "")) ?? declaration;
  const call = () => `m.wasm.surefoot_${declaration.name}(${words.join(", ")})`;
  const outputOf = (type: string, name: string) => {
    const [value, struct] = [valueOf(header, type, name, solid.doc, vector), header.structs.get(type)];
    const whole = struct && wholeOf(struct, value.type, structsUsed(header, "const").has(type));
    return { value, type: whole ?? value.outputType ?? value.type };
  };
  for (let next = rest.shift(); next; next = rest.shift()) {
    const { type, pointer } = next;
    const name = camel(next.name);
    const [size, at, struct] = [header.layoutOf(type).size, `${name}At`, header.structs.get(type)];
    const reserve = `const ${at} = m.reserve(${size});`;
    const sized = struct?.fields[0].name === "size" ? size : 0;
    if (!pointer) {
      const value = valueOf(header, type, name, FLAGS.test(next.name) ? "Flag" : "", vector);
      wrapper.parameters.push(`${name}: ${header.aliases.has(type) && type !== "PartId" ? "Resource" : value.type}`);
      words.push(value.pass?.(name, name) ?? name);
    } else if (name === "buffer") {
      const element = type === "uint8_t" ? undefined : outputOf(type, name);
      wrapper.returns = element ? `${element.type}[]` : "Uint8Array";
      words.push("buffer", "capacity", "count");
      const fill = `(buffer, capacity, count) => ${call()}`;
      wrapper.body.push(`return ${element ? `m.list(${size}, ${fill}, read${type})` : `m.listBytes(${fill})`};`);
      return wrapper;
    } else if (pointer === "const" && !rest[0]?.pointer && rest[0]?.name.endsWith("count")) {
      rest.shift();
      words.push(at, `${name}.length`);
      if (type === "uint8_t") {
        wrapper.parameters.push(`${name}: Uint8Array`);
        wrapper.body.push(`const ${at} = m.stage(check.bytes(${name}));`);
        continue;
      }
      const value = valueOf(header, type, name, "", vector);
      wrapper.parameters.push(`${name}: ArrayLike<${value.type}>`);
      wrapper.body.push(
        `const ${at} = m.reserve(check.length(${name}, "${name}") * ${size});`,
        `for (let i = 0; i < ${name}.length; i++) { const v = ${name}[i]; ${value.write(`${at} + i * ${size}`, "v", `${name}[i]`)} }`,
      );
    } else if (type === "Angle" && pointer === "const") {
      wrapper.parameters.push(`${name}: number | undefined`);
      wrapper.body.push(
        reserve,
        `writeAngle(${at}, { degrees: ${name} ?? 0, isDefined: ${name} !== undefined }, "${name}");`,
      );
      words.push(at);
    } else if (pointer === "const" || (rest.length && !declaration.name.endsWith("_restore"))) {
      const write = `write${type}(${at}, ${name}, "${name}");`;
      const isFilter = type === "Filter";
      wrapper.parameters.push(`${name}: ${typeOfStruct(header, type, vector)}${isFilter ? " | undefined" : ""}`);
      wrapper.body.push(reserve, isFilter ? `if (${name}) ${write}` : write);
      words.push(isFilter ? `${name} ? ${at} : 0` : at);
      if (pointer === "mut") after.push(`read${type}(${at}, ${name});`);
    } else {
      const output = outputOf(type, name);
      wrapper.body.push(reserve + (sized ? ` m.u32[${at} >>> 2] = ${size};` : ""));
      words.push(at);
      wrapper.returns = type === "Angle" ? "number | undefined" : output.type;
      const [degrees, isDefined] = ["layoutAngle.degrees", "layoutAngle.isDefined"].map(
        (to) => `(${at} + ${to}) >>> 2`,
      );
      after.push(
        `return ${type === "Angle" ? `m.u32[${isDefined}] ? m.f32[${degrees}] : undefined` : output.value.read(at, "out")};`,
      );
      if (struct && type !== "Angle") wrapper.parameters.push(`out?: Partial<${output.value.type}>`);
    }
  }
  wrapper.parameters.sort((a, b) => Number(a.startsWith("out?")) - Number(b.startsWith("out?")));
  wrapper.body.push(`m.ok(${call()});`, ...after);
  return wrapper;
}

export function functions(header: Header): string {
  const rawType = ({ type, pointer }: Parameter) =>
    !pointer && header.layoutOf(type).size === 8 ? "bigint" : "number";
  let [raw, code, calls, solid, flat] = ["", "", "", "", ""];
  for (const [name, declaration] of header.functions) {
    const list = declaration.parameters.map((parameter) => `${parameter.name}: ${rawType(parameter)}`);
    raw += `  surefoot_${name}: (${list.join(", ")}) => number;\n`;
    if (declaration.returns !== "Result" || RAW.test(name)) continue;
    const { parameters, returns, body } = wrap(header, declaration, "");
    code += `export function ${camel(name)}(${parameters.join(", ")}): ${returns} {
  const mark = m.mark();
  try {\n    ${body.join("\n    ")}\n  } finally {\n    m.release(mark);\n  }\n}\n`;

    const twin = name.includes("2") ? header.functions.get(name.replace("2", "")) : undefined;
    if (twin?.parameters.length !== declaration.parameters.length) continue;
    const generic = wrap(header, twin, "V");
    calls += `  ${camel(twin.name)}: (${generic.parameters.join(", ")}) => ${generic.returns};\n`;
    solid += `  ${camel(twin.name)},\n`;
    flat += `  ${camel(twin.name)}: ${camel(name)},\n`;
  }
  return `export interface Exports {\n${raw}}\n${code}
/** The functions that have a form for each dimension. */
export interface Calls<V extends Vec2> {\n${calls}}
export const solid: Calls<Vec3> = {\n${solid}};
export const flat: Calls<Vec2> = {\n${flat}};\n`;
}
