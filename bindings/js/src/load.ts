import * as m from "./memory.js";

/** The address of `surefoot.wasm`, or its bytes. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array;

let loading: Promise<void> | undefined;

export async function bytesOf(source: WasmSource): Promise<ArrayBuffer | Uint8Array> {
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${String(source)}: status ${response.status}`);
  const bytes = await response.arrayBuffer();
  // A server for single-page apps answers every address with its page.
  const isModule = new TextDecoder().decode(bytes.slice(0, 4)) === "\0asm";
  if (!isModule) throw new Error(`cannot load ${String(source)}: it is not WebAssembly`);
  return bytes;
}

/** Loads once. After a failure it can be tried again. */
export function load(read: () => Promise<ArrayBuffer | Uint8Array>): Promise<void> {
  loading ??= read()
    .then((bytes) => WebAssembly.instantiate(bytes as BufferSource))
    .then(({ instance }) => {
      m.attach(instance.exports as unknown as m.Wasm);
    })
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** Vite's dev server moves this code away from the module, but finds a file by its package's name. */
async function ownBytes(): Promise<ArrayBuffer | Uint8Array> {
  try {
    return await bytesOf(new URL("./surefoot.wasm", import.meta.url));
  } catch (error) {
    return bytesOf(new URL("surefoot/surefoot.wasm", import.meta.url)).catch(() => Promise.reject(error as Error));
  }
}

/** Loads the library, by default from the `surefoot.wasm` beside this file. Await it before all else. */
export function init(source?: WasmSource): Promise<void> {
  return load(() => (source === undefined ? ownBytes() : bytesOf(source)));
}

/** The library's version, the one that peers must share to get the same bits, and that of saved states. */
export function versions(): { library: string; simulation: number; save: number } {
  m.mark();
  return {
    library: m.textAt(m.wasm.surefoot_version()),
    simulation: m.wasm.surefoot_simulation_version(),
    save: m.wasm.surefoot_save_version(),
  };
}
