// A room without what is in it, as the start of another.

import type { Contents, Json, Piece } from "polyturn";

import { symbols } from "./drawing";

const EMPTY: Json[] = [0, false, null, "", ".", " ", "_", "-", "0"];

/** `value`, with `change` made to what the path `steps` leads to. */
function changed(value: Json, [step, ...rest]: string[], change: (own: Json) => Json): Json {
  if (step === undefined) return change(value);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, own]): [string, Json] => [
    key,
    step === "*" || step.toLowerCase() === key.toLowerCase() ? changed(own, rest, change) : own,
  ]);
  return Array.isArray(value) ? entries.map(([, own]) => own) : Object.fromEntries(entries);
}

/** Rows, a matrix or a flat list, with its own empty symbol in each cell. It held `values`. */
function cleared(grid: Json, values: Set<Json | undefined>): Json {
  if (!Array.isArray(grid)) return grid;
  const isRows = grid.every((row) => typeof row === "string" && !values.has(row));
  const rows = isRows ? (grid as string[]).map(symbols) : grid;
  const all = rows.flat();
  const usual = { string: ".", number: 0, boolean: false }[typeof all[0] as string] ?? null;
  const [blank = usual] = all.filter((each) => EMPTY.includes(each));
  const empty = rows.map((row) => (Array.isArray(row) ? row.map(() => blank) : blank));
  return isRows ? empty.map((row) => (row as string[]).join("")) : empty;
}

/** The keys that clear the layers of `piece` and empty its lists of places. A lone place goes. */
export function emptied(piece: Piece, { marks, layers, doubts }: Contents): Record<string, Json> {
  const keys: Record<string, Json> = {};
  for (const [key, value] of Object.entries(piece.toJSON() as Record<string, Json>)) {
    const isUnder = (path: string) => `${path}.`.toLowerCase().startsWith(`${key}.`.toLowerCase());
    const grids = layers.filter(({ name }) => isUnder(name));
    const places = marks.filter(({ name }) => isUnder(name)).length;
    if (!grids.length && !places && !doubts.some(({ path }) => isUnder(path))) continue;
    const values = new Set(grids.flatMap(({ cells }) => cells.map((cell) => cell[2])));
    const withGrids = (change: (grid: Json) => Json) =>
      grids.reduce(
        (own, { name }) => changed(own, name.slice(key.length).split(".").slice(1), change),
        value,
      );
    const isList = places > 0 && places >= Object.keys(value ?? {}).length;
    if (isList && Array.isArray(value)) keys[key] = [];
    // A key that has the shape inside it has `null` in that place, and cannot be set.
    else if (hasNull(withGrids((grid) => grid && 0))) continue;
    else if (grids.length) keys[key] = withGrids((grid) => cleared(grid, values));
    else keys[key] = isList ? {} : null;
  }
  return keys;
}

function hasNull(value: Json): boolean {
  return value === null || (typeof value === "object" && Object.values(value).some(hasNull));
}
