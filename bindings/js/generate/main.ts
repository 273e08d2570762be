// usage: main HEADER FOLDER. Writes the TypeScript that knows the C interface's layouts and signatures.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { functions } from "./functions.js";
import { Header } from "./header.js";
import { reshape } from "./reshape.js";
import { structs } from "./structs.js";
import { choicesOf } from "./values.js";

const [path, folder] = process.argv.slice(2);
const header = new Header(readFileSync(path, "utf8"));
reshape(header);
const { types, code } = structs(header);

const write = (name: string, text: string) => {
  writeFileSync(`${folder}/${name}.ts`, `// Generated from surefoot.h: do not edit.\n${text}`);
};
const namesOf = (prefix: string) => {
  const names: string[] = [];
  for (const [name, value] of choicesOf(header, prefix)) names[value] = name;
  return `export const ${prefix} = ${JSON.stringify(Array.from(names, (name?: string) => name ?? "ok"))} as const;\n`;
};
const prefixes = ["ERROR", "GROUND", "CHANGE", "LOOK", "SIDE", "TILE", "WISH"];
const constants = [...header.constants].map(([name, value]) => `export const ${name} = ${value};\n`);
const typeNames = [...header.structs.keys()].filter((name) => header.solidOf(name) === name);
const classes = `import type { AxesOf } from "../axes.js";\nimport type { Sight } from "../sight.js";\n`;

mkdirSync(folder, { recursive: true });
write("constants", constants.join("") + prefixes.map(namesOf).join(""));
write(
  "types",
  `${classes}
/** Names a part of one world. 0 is none. */
export type PartId = number;
/** A quaternion, or in 2D degrees from +x toward +y. */
export type Rotation<V extends Vec2 = Vec3> = V extends Vec3 ? Quat : number;
${types}`,
);
write(
  "calls",
  `import * as check from "../check.js";
import * as m from "../memory.js";
import type { Resource } from "../resource.js";
import * as spare from "../spare.js";
import { NO_INDEX, ${prefixes.slice(1).join(", ")} } from "./constants.js";
import type { PartId, Rotation, ${typeNames.join(", ")} } from "./types.js";
${code}${functions(header)}`,
);
