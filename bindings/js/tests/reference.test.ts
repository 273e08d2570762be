import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Crowd, Mesh, World, init, versions } from "surefoot";
import { ROOT, reference } from "./common.js";
import { hashes } from "./scene.js";

test("nothing works before init, which can be tried again after a failure", async () => {
  for (const early of [() => new World(), () => new Crowd(), () => Mesh.fromTriangles([]), versions]) {
    assert.throws(early, /await init\(\) first/);
  }
  await assert.rejects(init(`${ROOT}/missing.wasm`), /missing\.wasm/);
  await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
  await init(readFileSync(`${ROOT}/dist/surefoot.wasm`));
  const { version } = JSON.parse(readFileSync(`${ROOT}/package.json`, "utf8")) as { version: string };
  assert.equal(versions().library, version);
});

test("the scene gives the same hashes as in Rust", async () => {
  assert.equal(await hashes(), reference());
});
