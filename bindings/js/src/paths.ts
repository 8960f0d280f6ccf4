// Files by their paths, with the command's guards. These need Node 20.16.

import { look, replace } from "./disk.js";
import { call, engine, json } from "./engine.js";
import { string } from "./core/checks.js";
import { edit, type Edit } from "./document.js";
import { load } from "./files.js";
import type { Output, PieceSet } from "./files.js";
import type { OrientationsOptions, ReadOptions, RotateOptions } from "./options.js";

export type Saved = Omit<Output, "text">;

export interface SaveOptions {
  /** The command's `-o`. Without it the file is changed in place, as by `-i`. */
  output?: string;
}

function read(path: string) {
  const seen = look(string(path, "the path"), true);
  return { ...seen, bytes: seen.bytes as Uint8Array };
}

function save(job: string, path: string, { output, ...options }: SaveOptions): Saved {
  const input = read(path);
  const old = output === undefined ? input : look(string(output, "the output"), false);
  const isInput = old.id === input.id || old.path === input.path;
  const target = isInput ? "input" : old.bytes ? "other" : "nothing";
  const given = json(output === undefined ? { to: "same", ...options } : options);
  const both = call(() => engine.save(job, input.bytes, given, path, output ?? path, target), true);
  const end = both.lastIndexOf(0);
  replace(isInput ? { ...old, bytes: input.bytes } : old, both.subarray(0, end));
  const { warnings, notes } = JSON.parse(new TextDecoder().decode(both.subarray(end + 1))) as Saved;
  return { warnings, notes };
}

/** As `rotate`, on a file. After an error, no file has changed. */
export function rotateFile(path: string, options: RotateOptions & SaveOptions): Saved {
  return save("rotate", path, options);
}

/** As `orientations`, on a file. After an error, no file has changed. */
export function orientationsFile(
  path: string,
  options: OrientationsOptions & SaveOptions = {},
): Saved {
  return save("orientations", path, options);
}

/** The pieces of the file at `path`. */
export function loadFile(path: string, options: ReadOptions = {}): PieceSet {
  return load(read(path).bytes, options);
}

/** Saves the edits that `change` gives for a file's pieces, unless it has changed meanwhile. */
export function editFile(
  path: string,
  change: (set: PieceSet) => readonly Edit[],
  options: ReadOptions = {},
): void {
  const old = read(path);
  replace(old, edit(old.bytes, change(load(old.bytes, options)), options));
}
