// Runs the pinned scenes of a WebAssembly build: node run-wasm.mjs MODULE.wasm
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const passed = instance.exports.scenes_that_agree();
const failed = instance.exports.scenes() - passed;
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = passed > 0 && failed === 0 ? 0 : 1;
