// Reads surefoot.h. Whatever it does not understand is an error, never a guess.

export interface Field {
  name: string;
  type: string;
  /** Of an array; otherwise 0. */
  length: number;
  offset: number;
  doc: string;
}

export interface Struct {
  name: string;
  doc: string;
  fields: Field[];
  size: number;
  align: number;
}

export interface Parameter {
  name: string;
  type: string;
  pointer: "const" | "mut" | undefined;
}

export interface Declaration {
  name: string;
  doc: string;
  returns: string;
  parameters: Parameter[];
}

const DOC = String.raw`((?:^ *//.*\n)*)`;
const docOf = (comment: string): string => comment.replace(/\s*\/\/\s*/g, " ").trim();
const bare = (name: string): string => name.replace(/^(Surefoot|surefoot_|SUREFOOT_)/, "");

export const camel = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export class Header {
  readonly constants = new Map<string, number>();
  /** The names of 64-bit numbers: handles, and `PartId`. */
  readonly aliases = new Set<string>();
  readonly structs = new Map<string, Struct>();
  readonly functions = new Map<string, Declaration>();

  constructor(text: string) {
    const all = (pattern: string, within = text) => [...within.matchAll(new RegExp(pattern, "gm"))];
    for (const [, name, value] of all(String.raw`^#define (\w+) (\d+)$`)) {
      this.constants.set(bare(name), Number(value));
    }
    for (const [, name] of all(String.raw`^typedef uint64_t (\w+);`)) this.aliases.add(bare(name));
    for (const [, doc, name, body] of all(DOC + String.raw`^typedef struct (\w+) \{\n([^}]*)\}`)) {
      const fields = all(DOC + String.raw`^ +(?:struct )?(\w+) (\w+)(?:\[(\d+)\])?;`, body);
      if (fields.length !== all(String.raw`^ +\w.*;$`, body).length) throw new Error(`cannot read ${name}`);
      this.#addStruct(bare(name), docOf(doc), fields);
    }
    const declarations = all(DOC + String.raw`^(\w+|const char \*) ?(surefoot_\w+)\(([^)]*)\);`);
    if (declarations.length !== all(String.raw`^\w.*\bsurefoot_\w+\(`).length) {
      throw new Error("cannot read every function");
    }
    for (const [, doc, returns, name, list] of declarations) {
      const parameters = list === "void" ? [] : list.split(",").map(parameterOf);
      this.functions.set(bare(name), { name: bare(name), doc: docOf(doc), returns: bare(returns), parameters });
    }
  }

  layoutOf(type: string): { size: number; align: number } {
    const bits = this.aliases.has(type) ? "64" : type === "float" ? "32" : /^u?int(\d+)_t$/.exec(type)?.[1];
    const layout = bits ? { size: Number(bits) / 8, align: Number(bits) / 8 } : this.structs.get(type);
    if (!layout) throw new Error(`unknown type ${type}`);
    return layout;
  }

  /** The name of a struct's 3D form, which has the comments. */
  solidOf(type: string): string {
    return type !== "Vec2" && this.structs.has(type) ? type.replace(/2$/, "") : type;
  }

  #addStruct(name: string, doc: string, matches: RegExpExecArray[]): void {
    const struct: Struct = { name, doc, fields: [], size: 0, align: 1 };
    const twin = this.structs.get(name.replace(/2$/, ""));
    for (const [, comment, type, field, count = "0"] of matches) {
      const { size, align } = this.layoutOf(bare(type));
      if (struct.size % align) throw new Error(`${name} has hidden padding before ${field}`);
      const doc = twin?.fields.find((other) => other.name === field)?.doc ?? docOf(comment);
      struct.fields.push({ name: field, type: bare(type), length: Number(count), offset: struct.size, doc });
      struct.size += size * (Number(count) || 1);
      struct.align = Math.max(struct.align, align);
    }
    if (struct.size % struct.align) throw new Error(`${name} has hidden padding at its end`);
    this.structs.set(name, struct);
  }
}

function parameterOf(text: string): Parameter {
  const match = /^(const )?(?:struct )?(\w+) (\*)?(\w+)$/.exec(text.trim());
  if (!match) throw new Error(`cannot read the parameter ${text}`);
  const [, constant, type, star, name] = match;
  return { name, type: bare(type), pointer: star ? (constant ? "const" : "mut") : undefined };
}
