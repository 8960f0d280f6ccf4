// Replaces a file whole or not at all. Node's modules are fetched late, so browsers never meet them.

import { PolyturnError } from "./core/error.js";

const node = () => ({
  fs: process.getBuiltinModule("node:fs"),
  paths: process.getBuiltinModule("node:path"),
});

/** As many links as Linux follows. */
const MOST_LINKS = 40;

/** A regular file as it was when it was read, or a place for one. */
export interface Seen {
  path: string;
  /** The same under every name of the file. */
  id?: string;
  bytes?: Uint8Array;
}

function attempt<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new PolyturnError({ kind: "io", message: `cannot ${what}: ${(cause as Error).message}` });
  }
}

/** Follows links by hand, so that one stays a link even when its target does not exist yet. */
export function look(name: string, mustExist: boolean): Seen {
  const { fs, paths } = node();
  return attempt(`open ${name}`, () => {
    let path = name;
    for (let links = 0; links < MOST_LINKS; links++) {
      path = paths.join(fs.realpathSync.native(paths.dirname(path)), paths.basename(path));
      const about = fs.lstatSync(path, { bigint: true, throwIfNoEntry: mustExist });
      if (about === undefined) return { path };
      // A descriptor leads to a file that the shell holds open, which must stay in place.
      if (/^\/(proc|dev\/fd)\//.test(path)) break;
      if (about.isFile()) {
        return { path, id: [about.dev, about.ino].join(), bytes: fs.readFileSync(path) };
      }
      if (!about.isSymbolicLink()) break;
      path = paths.resolve(paths.dirname(path), fs.readlinkSync(path));
    }
    throw new Error("it is no regular file");
  });
}

export function replace({ path, bytes: old }: Seen, bytes: Uint8Array): void {
  const { fs, paths } = node();
  const folder = paths.dirname(path);
  const temporary = paths.join(folder, `.polyturn-${crypto.randomUUID()}.tmp`);
  attempt(`write ${path}`, () => {
    // A rename would get round a file's being read-only.
    if (old) fs.accessSync(path, fs.constants.W_OK);
    try {
      withFile(temporary, "wx", old ? 0o600 : 0o666, (file) => {
        fs.writeFileSync(file, bytes);
        if (old) copyAccess(path, temporary, file);
        fs.fsyncSync(file);
      });
      // Node has no file locks, so a file stands for one between the last look and the rename.
      const lock = paths.join(folder, `.${paths.basename(path)}.lock`);
      fs.writeFileSync(lock, "", { flag: "wx" });
      try {
        if (old && !fs.readFileSync(path).equals(old)) {
          throw new Error("another program has changed it in the meantime, so it is left as it is");
        }
        fs.renameSync(temporary, path);
      } finally {
        fs.rmSync(lock);
      }
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  });
  try {
    withFile(folder, "r", 0, fs.fsyncSync);
  } catch {
    // Some systems cannot sync a folder. An error now would have the user turn the file twice.
  }
}

function withFile(path: string, flags: string, mode: number, work: (file: number) => void): void {
  const { fs } = node();
  const file = fs.openSync(path, flags, mode);
  try {
    work(file);
  } finally {
    fs.closeSync(file);
  }
}

function copyAccess(from: string, to: string, file: number): void {
  const { fs } = node();
  const { uid, gid, mode } = fs.statSync(from);
  const own = fs.fstatSync(file);
  // Only root may give a file away.
  if (own.uid === 0 || own.gid !== gid) fs.fchownSync(file, own.uid === 0 ? uid : own.uid, gid);
  // Node cannot see access lists or extended attributes, but GNU's cp can.
  const { execFileSync, spawnSync } = process.getBuiltinModule("node:child_process");
  const only = "--attributes-only";
  if (process.platform === "linux" && String(spawnSync("cp", ["--help"]).stdout).includes(only)) {
    execFileSync("cp", [only, "--preserve=mode,xattr", from, to], { stdio: "pipe" });
  }
  fs.fchmodSync(file, mode);
}
