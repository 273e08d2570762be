import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launch } from "./chromium.js";
import { ROOT } from "./common.js";

const folder = mkdtempSync(join(tmpdir(), "surefoot-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program: string, ...words: string[]) => {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout.trim();
};
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
const tarball = run("npm", "pack", "--silent", ROOT);
run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);

test("from the tarball, the manual's examples pass the type checker and run", () => {
  const manual = readFileSync(join(ROOT, "../../docs/javascript.md"), "utf8");
  const examples = [...manual.matchAll(/^```ts\n(.*?)^```/gms)].map((match) => match[1]);
  // The last is the guard, which is a whole program. The others go on from each other.
  const programs = { game: examples.slice(0, -1).join(""), guard: examples.at(-1) ?? "" };
  assert.ok(programs.guard.split("\n").length <= 40);
  for (const [name, program] of Object.entries(programs)) writeFileSync(join(folder, `${name}.ts`), program);
  const options = "--strict --noUncheckedIndexedAccess --exactOptionalPropertyTypes --declaration --target es2022";
  run(join(ROOT, "node_modules/.bin/tsc"), ...options.split(" "), "--module", "nodenext", "game.ts", "guard.ts");

  for (const [name, program] of Object.entries(programs)) {
    const printed = [...program.matchAll(/console\.log.* \/\/ (.*)/g)].map((match) => match[1]);
    assert.ok(printed.length > 0);
    assert.deepEqual(run("node", `${name}.js`).split("\n"), printed);
  }
});

test("from the tarball, init() works under Vite's dev server and in its build", async (t) => {
  writeFileSync(join(folder, "index.html"), '<!doctype html><script type="module" src="/main.js"></script>');
  writeFileSync(
    join(folder, "main.js"),
    `import { Vec3, init } from "surefoot";
    init().then(() => Vec3.length({ x: 3, y: 4, z: 0 }), String).then((said) => (document.title = said));`,
  );
  const local = { host: "127.0.0.1", port: 0 };
  const config = { root: folder, logLevel: "error", server: local, preview: local } as const;
  const dev = await (await createServer(config)).listen();
  t.after(() => dev.close());
  await build(config);
  const [built, browser] = [await preview(config), await launch()];
  t.after(() => browser.close().then(() => built.close()));
  for (const server of [dev, built]) {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.waitForFunction("document.title");
    assert.equal(await page.title(), "5");
  }
});
