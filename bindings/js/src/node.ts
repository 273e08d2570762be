// The entry for Node, whose fetch reads no files. Bundlers for browsers never see it.

import { readFile } from "node:fs/promises";
import { type WasmSource, bytesOf, load } from "./load.js";

export * from "./index.js";

export function init(source: WasmSource = new URL("./surefoot.wasm", import.meta.url)): Promise<void> {
  const isFile =
    source instanceof URL ? source.protocol === "file:" : typeof source === "string" && !/^https?:/.test(source);
  return load(() => (isFile ? readFile(source as URL | string) : bytesOf(source)));
}
