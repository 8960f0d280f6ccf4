// The roles that the user gives to values, as rules that the command takes too.

import { PolyturnError, rules, type ReadOptions, type Role, type Rules } from "polyturn";

import { opened, toBytes, type Source } from "./work";

export const ROLES: Record<Role, string> = {
  keep: "Stays as it is",
  cell: "A cell",
  area: "A box of cells",
  point: "A point",
  rect: "A rectangle",
  polygon: "A ring of corners",
  vector: "A vector",
  facing: "A direction",
  angle: "An angle",
  sides: "One for each side",
  grid: "A layer",
  size: "A size",
};

export interface Proposal {
  rules: Rules;
  /** The paths whose role is a guess, each with the reason. */
  doubts: [string, string][];
}

/** How the engine reads `file`, as rules. It throws if there are none that leave its pieces to draw on. */
export function proposal(file: Source): Proposal {
  const { text } = rules(toBytes(file.bytes), file.options);
  const doubts = Array.from(
    text.matchAll(/\/\/ in doubt: (.*)\n\s*("(?:[^"\\]|\\.)*"):/g),
    ([, reason = "", path = ""]): [string, string] => [JSON.parse(path) as string, reason],
  );
  const own = JSON.parse(text.replace(/^\s*\/\/.*$/gm, "")) as Rules;
  const marks = (options: ReadOptions) =>
    opened({ ...file, options })
      .views()
      .flatMap(({ contents }) => contents.marks).length;
  // To rules, a list of cells is only so many places on a thing.
  if (marks(file.options) < marks(withRules(file.options, own)))
    throw new PolyturnError({ kind: "invalid", message: "rules would hide its shapes" });
  return { rules: own, doubts };
}

export function roleOf({ fields }: Rules, path: string): Role {
  const rule = fields[path] ?? "keep";
  return typeof rule === "string" ? rule : rule.role;
}

/** With `role` for `path`, or with no rule for it. */
export function withRole(own: Rules, path: string, role?: Role): Rules {
  const others = Object.entries(own.fields).filter(([each]) => each !== path);
  return { ...own, fields: role ? { ...own.fields, [path]: role } : Object.fromEntries(others) };
}

/** The options that rules say for themselves. */
const RULED = ["shapeKey", "piecesKey", "carry", "facing", "sides"];

export function withRules(options: ReadOptions, own: Rules): ReadOptions {
  const others = Object.entries(options).filter(([key]) => !RULED.includes(key));
  return { ...Object.fromEntries(others), rules: own };
}
