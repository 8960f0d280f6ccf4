// Checks of what callers pass.

import type { YAxis } from "../options.js";
import { PolyturnError } from "./error.js";
import type { ErrorKind, Point } from "./values.js";

/** How far from (0, 0) anything may lie: in cells or grid steps, and without a grid. */
export const [MOST_STEPS, MOST_UNSNAPPED] = [1e9, 1e15];

export function fail(kind: ErrorKind, message: string, help?: string): never {
  throw new PolyturnError({ kind, message, help });
}

export function string(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
  return value;
}

/** Such as "Float32Array". Unlike `instanceof`, it holds for values from a frame or `vm`. */
export function classOf(value: unknown): string | undefined {
  return (value as { [Symbol.toStringTag]?: string } | null)?.[Symbol.toStringTag];
}

export function checkReach(what: string, x: number, y: number, reach: number): void {
  if (Math.abs(x) <= reach && Math.abs(y) <= reach) return;
  const subject = `${what} (${String(x)}, ${String(y)})`;
  if (!Number.isFinite(x) || !Number.isFinite(y)) {
    fail("invalid", `${subject} is not a pair of finite numbers`);
  }
  const message = `${subject} is past the limit of ${reach.toExponential()}`;
  throw new PolyturnError({
    kind: "limit",
    message,
    help: "move it nearer to (0, 0)",
    point: [x, y],
  });
}

/** A copy of `value`, which must be `[x, y]`. */
export function pointOf(value: unknown, what: string, reach = MOST_UNSNAPPED): Point {
  const pair = value as ArrayLike<unknown> | undefined;
  const x = pair?.[0];
  const y = pair?.[1];
  if (pair?.length !== 2 || typeof x !== "number" || typeof y !== "number") {
    throw new TypeError(`${what} must be [x, y]`);
  }
  checkReach(what, x, y, reach);
  return [x + 0, y + 0];
}

export function cellOf(value: unknown, what: string, reach = MOST_STEPS): Point {
  const cell = pointOf(value, what, reach);
  if (Number.isInteger(cell[0]) && Number.isInteger(cell[1])) return cell;
  return fail("invalid", `${what} (${cell.join(", ")}) is not a pair of whole numbers`);
}

/** The index of `word` among `words`, in any letter case. */
export function indexOf(words: readonly string[], word: string, what: string): number {
  const exact = words.indexOf(word);
  if (exact >= 0) return exact;
  const wanted = string(word, `the ${what}`).trim().toLowerCase();
  const index = words.findIndex((own) => own.toLowerCase() === wanted);
  if (index >= 0) return index;
  const kind = what === "piece" || what === "built-in system" ? "not-found" : "invalid";
  const help = `use one of ${words.slice(0, 100).join(", ")}`;
  return fail(kind, `there is no ${what} ${JSON.stringify(word)}`, help);
}

const AXES = ["down", "up"];

export function isUp(yAxis: YAxis | undefined): boolean {
  return indexOf(AXES, yAxis ?? "down", "y axis") === 1;
}

/** Refuses a key that is not `known`, so that a slip is not passed over. */
export function checkKeys(object: unknown, known: readonly string[], what: string): void {
  if (typeof object !== "object" || object === null) fail("invalid", `${what} must be an object`);
  for (const key in object) {
    if (!known.includes(key) && (object as Record<string, unknown>)[key] !== undefined) {
      fail("invalid", `${what} cannot have ${JSON.stringify(key)}`, `use ${known.join(", ")}`);
    }
  }
}
