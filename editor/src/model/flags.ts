// Between the command's flags and the package's options.

import type { ReadOptions } from "polyturn";

const OFFER =
  /--row-col|--(read-as|lists|skip|shape-key|pieces-key|states-key|lattice|empty|directions|facing|carry|sides) ("(?:[^"\\]|\\.)*"|'[^']*'|[a-z0-9][\w.=-]*(?<!\.))/g;
const REPEATED = ["skip", "directions", "facing", "carry", "sides"];

/** The flags that a message suggests, each with `options` after taking it. */
export function offers(message: string, options: ReadOptions): [string, ReadOptions][] {
  const all = [...message.matchAll(OFFER)].map(
    ([flag, name = "row-col", typed]): [string, ReadOptions] => {
      const key = name.replace(/-(.)/, (_, letter: string) =>
        letter.toUpperCase(),
      ) as keyof ReadOptions;
      const value = typed?.replace(/^(["'])(.*)\1$/, "$2").replace(/\\(["\\$`])/g, "$1") ?? true;
      return [
        flag,
        { ...options, [key]: REPEATED.includes(key) ? [options[key] ?? [], value].flat() : value },
      ];
    },
  );
  return [...new Map(all)];
}

function quoted(word: string): string {
  return /^[\w./,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The command line that does what `job` does with `options`. */
export function command(job: string, file: string, options: object): string {
  const flags = Object.entries(options).flatMap(([key, value]: [string, unknown]) => {
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    const values = [value].flat().filter((each) => each !== undefined && each !== false);
    return values.map((each) => {
      const word = String(each);
      return each === true ? flag : `${flag}${word.startsWith("-") ? "=" : " "}${quoted(word)}`;
    });
  });
  return ["polyturn", job, quoted(file.replace(/^-/, "./-")), ...flags].join(" ");
}
