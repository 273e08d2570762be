import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./chromium.js";
import { ROOT, reference } from "./common.js";

const TYPES: Record<string, string> = {
  ".gltf": "model/gltf+json",
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};
const UNBUNDLED = '<!doctype html><script type="importmap">{ "imports": { "surefoot": "/dist/index.js" } }</script>';

const server = createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://localhost").pathname;
  (path === "/" ? Promise.resolve(UNBUNDLED) : readFile(join(ROOT, path))).then(
    (body) => response.writeHead(200, { "content-type": TYPES[extname(path) || ".html"] }).end(body),
    () => response.writeHead(404).end(),
  );
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

test("without a bundler, the scene gives the same hashes as in Rust", async () => {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(origin);
  assert.equal(await page.evaluate('import("/out/tests/scene.js").then((scene) => scene.hashes())'), reference());
  await page.close();
});

test("in the page, keys walk and jump, and guards chase whoever leaves cover", async () => {
  const page = await browser.newPage({ viewport: { width: 720, height: 450 } });
  page.setDefaultTimeout(120_000);
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${origin}/out/example/index.html`);
  const until = (condition: string) =>
    page.waitForFunction(`{ const [x, y, z] = place.value.split(",").map(Number); ${condition} }`);

  await until('ground.value === "on the ground" && z === 4');
  await page.keyboard.down("w");
  await until("z < 1.8");
  await page.keyboard.up("w");
  assert.match(await page.innerText("#place"), /^0\.0, -?0\.0, 1\.[67]$/, "the wall stops it");
  assert.equal(await page.innerText("#guards"), "No guard has seen you");

  // The page keeps the greatest height, since a slow machine may miss the jump while it lasts.
  await page.evaluate(`window.peak = 0;
    new MutationObserver(() => (peak = Math.max(peak, place.value.split(",")[1]))).observe(place, { childList: true })`);
  await page.keyboard.down("Space");
  await until('peak > 0.8 && ground.value === "on the ground"');
  await page.keyboard.up("Space");

  await page.keyboard.down("ArrowRight");
  await until("x > 4");
  await page.keyboard.up("ArrowRight");
  await until('guards.value === "A guard has caught you"');
  await page.screenshot({ path: join(ROOT, "out/example.png") });
  assert.deepEqual(errors, []);
});
