import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const launch = () =>
  chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    // WebGL without a graphics card, and no traffic of the browser's own.
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
