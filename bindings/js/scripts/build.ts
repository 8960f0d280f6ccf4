// Builds dist/polyturn.js, one module with the engine inside, and its types.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";

import { build } from "esbuild";

import { TARGET, run, rustEnvironment, wasmBindgen } from "./tools.js";

const target = resolve("../../target");
const tools = join(target, "tools");
const version = /wasm-bindgen = "=(.*)"/.exec(readFileSync("Cargo.toml", "utf8"))?.[1];
if (version === undefined) throw new Error("Cargo.toml does not pin wasm-bindgen");

function node(script: string, ...args: string[]): void {
  run(process.execPath, [createRequire(import.meta.url).resolve(script), ...args]);
}

// A folder of its own, because this may be another compiler than the one that builds the command.
const folder = join(target, "js");
run(
  "cargo",
  ["build", "-p", "polyturn-js", "--profile", "wasm", "--target", TARGET, "--target-dir", folder],
  {
    ...rustEnvironment(tools),
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  },
);
run(wasmBindgen(tools, version), [
  join(folder, TARGET, "wasm/polyturn_js.wasm"),
  ...["--target", "web", "--out-dir", "generated", "--out-name", "engine"],
  ...["--omit-default-module-path", "--remove-name-section", "--remove-producers-section"],
]);

// Inside the module it needs no fetch, no await and no bundler plugin.
const packed = deflateRawSync(readFileSync("generated/engine_bg.wasm"), { level: 9, memLevel: 9 });
writeFileSync(
  "generated/packed.ts",
  `export const packed: string = "${packed.toString("base64")}";\n`,
);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/index.ts"],
  outfile: "dist/polyturn.js",
  bundle: true,
  format: "esm",
  target: "es2022",
});
node("typescript/bin/tsc", "-p", "tsconfig.types.json");
