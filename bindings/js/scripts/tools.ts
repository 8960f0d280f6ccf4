// Finds a compiler for WebAssembly, or installs one under target/tools.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const RUST = "1.94.0";

/** What `command` prints, or nothing if it fails. */
function ask(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8", timeout: 120_000 });
  return status === 0 ? stdout.trim() : undefined;
}

export function run(command: string, args: string[], env = process.env): void {
  execFileSync(command, args, { stdio: ["ignore", 2, 2], env });
}

/** The environment in which cargo has the target: from rustup if it can be had, else conda-forge. */
export function rustEnvironment(tools: string): NodeJS.ProcessEnv {
  const library = ask("rustc", "--print", "target-libdir", "--target", TARGET);
  const prefix = join(tools, "rust-wasm");
  if (library !== undefined && existsSync(library)) return process.env;
  if (!existsSync(join(prefix, "lib/rustlib", TARGET))) {
    if (ask("rustup", "target", "add", TARGET) !== undefined) return process.env;
    if (ask("micromamba", "--version") === undefined) {
      throw new Error(`Rust has no ${TARGET} target. Install rustup or micromamba to get it.`);
    }
    run("micromamba", [
      "create",
      "-qy",
      "-p",
      prefix,
      "-c",
      "conda-forge",
      `rust=${RUST}`,
      `rust-std-${TARGET}`,
    ]);
  }
  return { ...process.env, PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter) };
}
