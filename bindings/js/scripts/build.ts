// Builds dist/: one module for each entry, the engine as a file, and the types.

import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";

import { build } from "esbuild";

import { resolved } from "../src/resolved.js";
import { TARGET, run, rustEnvironment } from "./tools.js";

const target = resolve("../../target");
const rust = rustEnvironment(join(target, "tools"));

function node(script: string, ...args: string[]): void {
  run(process.execPath, [createRequire(import.meta.url).resolve(script), ...args]);
}

/** Compiles `crate`, writes its glue as generated/`name`.js, and gives its module. */
function compile(crate: string, name: string): Buffer {
  // A folder of its own, because this may be another compiler than the one that builds the command.
  const folder = join(target, "js");
  run(
    "cargo",
    ["build", "-p", crate, "--profile", "wasm", "--target", TARGET, "--target-dir", folder],
    {
      ...rust,
      CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
    },
  );
  const module = join(folder, TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
  const glue = ["-p", "polyturn-js-glue", "--example", "glue", "--target-dir", folder];
  run("cargo", ["run", ...glue, "--", module, "generated", name], rust);
  return readFileSync(`generated/${name}_bg.wasm`);
}

function embed(name: string, bytes: Buffer): void {
  const source = `export const packed: string = "${bytes.toString("base64")}";\n`;
  writeFileSync(`generated/${name}.ts`, source);
}

/** The engine resolves the built-in systems, so that the core needs no reader. */
async function writeSystems(module: Buffer): Promise<void> {
  const engine = await import("../generated/engine.js");
  engine.initSync({ module });
  const systems = (JSON.parse(engine.system_names()) as string[]).map(
    (name) => resolved(engine.resolve_system(Buffer.from(engine.builtin(name) ?? "")))[0],
  );
  // Most pieces share their states or their kicks with another.
  const shared: string[] = [];
  const list = JSON.stringify(systems, (key, value: unknown) => {
    if (key !== "kicks" && key !== "states") return value;
    const text = JSON.stringify(value);
    return `@${String(shared.includes(text) ? shared.indexOf(text) : shared.push(text) - 1)}`;
  });
  const lines = [
    'import type { Resolved } from "../src/core/tables.js";',
    `const shared = [${shared.join()}] as unknown[];`,
    `export const SYSTEMS = ${list.replace(/"@(\d+)"/g, "shared[$1]")} as Resolved[];`,
  ];
  writeFileSync("generated/systems.ts", lines.join("\n"));
}

const engine = compile("polyturn-js", "engine");
embed("packed", deflateRawSync(engine, { level: 9, memLevel: 9 }));
embed("kernel-packed", compile("polyturn-js-kernel", "kernel"));
await writeSystems(engine);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    polyturn: "src/index.ts",
    streaming: "src/streaming.ts",
    core: "src/core/index.ts",
  },
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
});
writeFileSync("dist/polyturn.wasm", engine);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join("../..", name), name);
node("typescript/bin/tsc", "-p", "tsconfig.types.json");
