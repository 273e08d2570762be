import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./common.js";

test("from the tarball, the manual's examples pass the type checker and run", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (program: string, ...words: string[]) => {
    const { status, stdout, stderr } = spawnSync(program, words, { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
  };
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const tarball = run("npm", "pack", "--silent", ROOT);
  run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);

  const manual = readFileSync(join(ROOT, "../../docs/javascript.md"), "utf8");
  const examples = [...manual.matchAll(/^```ts\n(.*?)^```/gms)].map((match) => match[1]);
  writeFileSync(join(folder, "game.ts"), examples.join(""));
  const options = "--strict --noUncheckedIndexedAccess --exactOptionalPropertyTypes --declaration --target es2022";
  run(join(ROOT, "node_modules/.bin/tsc"), ...options.split(" "), "--module", "nodenext", "game.ts");

  const printed = [...examples.join("").matchAll(/console\.log.* \/\/ (.*)/g)].map((match) => match[1]);
  assert.ok(printed.length > 0);
  assert.deepEqual(run("node", "game.js").split("\n"), printed);
});
