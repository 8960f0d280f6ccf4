// Between the command's flags and the package's options.

import type { Fix, ReadOptions } from "polyturn";

const READING = [
  "--read-as",
  "--lists",
  "--pivots",
  "--skip",
  "--shape-key",
  "--pieces-key",
  "--states-key",
  "--row-col",
  "--lattice",
  "--empty",
  "--together",
  "--apart",
  "--directions",
  "--facing",
  "--carry",
  "--sides",
];
const TURNING = ["--snap", "--cover", "--grid"];

const flagsOf = (fix: Fix) => [fix, ...fix.more];

/** Whether the file must be read again to take `fix`. */
export function isForReading(fix: Fix): boolean {
  return flagsOf(fix).every(({ flag }) => READING.includes(flag));
}

/** Whether the turn of one piece can take `fix`. */
export function isForTurning(fix: Fix): boolean {
  return flagsOf(fix).every(({ flag }) => TURNING.includes(flag));
}

/** `fix` as it is typed. */
export function spelled(fix: Fix): string {
  return flagsOf(fix)
    .map(({ flag, value }) => (value === null ? flag : `${flag} ${quoted(value)}`))
    .join(" ");
}

function quoted(word: string): string {
  return /^[\w./,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export interface Flag {
  key: string;
  value: unknown;
  /** As it is typed. */
  text: string;
}

export function flags(options: object): Flag[] {
  return Object.entries(options).flatMap(([key, all]: [string, unknown]) => {
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    const values = [all].flat().filter((each) => each !== undefined && each !== false);
    return values.map((value) => {
      const word = typeof value === "object" ? JSON.stringify(value) : String(value);
      const text =
        value === true ? flag : `${flag}${word.startsWith("-") ? "=" : " "}${quoted(word)}`;
      return { key, value, text };
    });
  });
}

export function without(options: ReadOptions, { key, value }: Omit<Flag, "text">): ReadOptions {
  const { [key]: own, ...others } = options as Record<string, unknown>;
  const rest = [own ?? []].flat().filter((each) => each !== value);
  return rest.length ? { ...others, [key]: rest } : others;
}

/** The command line that does what `job` does with `options`. */
export function command(job: string, file: string, options: object): string {
  const words = flags(options).map((flag) => flag.text);
  return ["polyturn", job, quoted(file.replace(/^-/, "./-")), ...words].join(" ");
}
