// Rules say what a file means. `polyturn schema --rules` prints the same as a JSON Schema.

import type { Json } from "./core/values.js";

export type Role =
  | "grid"
  | "size"
  | "cell"
  | "area"
  | "point"
  | "rect"
  | "polygon"
  | "vector"
  | "facing"
  | "angle"
  | "sides"
  | "keep";

type SetName = "arrows" | "lines" | "compass" | "arrow-symbols" | "line-symbols";

/** A name, or values in clockwise order. */
export type DirectionSet =
  | SetName
  | readonly Json[]
  | { values: readonly Json[]; start?: number; mirrored?: readonly Json[] };

/** A role with its options. */
export type Rule =
  | { role: Role }
  | { role: "grid" | "facing"; directions?: SetName | readonly DirectionSet[] }
  | { role: "facing"; set?: DirectionSet }
  | { role: "point"; square?: number }
  | { role: "polygon"; points?: boolean }
  | { role: "angle"; full?: number | "radians"; start?: number; ccw?: boolean }
  | { role: "sides"; ordered?: boolean };

export interface Rules {
  $schema?: string;
  /** The path of the things, such as "rooms.*". By default the whole document is one. */
  each?: string;
  y_axis?: "down" | "up";
  /** The grid that outlines and points snap to. */
  grid_step?: number | "none";
  /** The side of a cell, or its path in the thing. */
  cell_size?: number | string;
  /** The point to turn about, or its path in the thing. */
  origin?: readonly [number, number] | { x: number; y: number } | string;
  /** A role for each path, such as "doors.*.x,y". What no path names stays. */
  fields: Readonly<Record<string, Role | Rule>>;
}
