// Where cells and outlines turn about.

import type { YAxis } from "../options.js";
import { checkKeys, isUp, pointOf } from "./checks.js";
import { aligned, numberOf } from "./decimal.js";
import type { Point } from "./values.js";

export interface Pivot {
  /** By default the middle of its box, or the nearest point that keeps it on the grid. */
  origin?: Readonly<Point>;
  yAxis?: YAxis;
}

export type Box = [left: number, top: number, right: number, bottom: number];

export function boxOf(points: readonly Point[]): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    box[0] = Math.min(box[0], point[0]);
    box[1] = Math.min(box[1], point[1]);
    box[2] = Math.max(box[2], point[0]);
    box[3] = Math.max(box[3], point[1]);
  }
  return box;
}

/** The origin of what fills `box`, and whether y runs up. */
export function pivotOf(pivot: Pivot, box: Box): [Point, boolean] {
  checkKeys(pivot, ["origin", "yAxis"], "the options");
  const up = isUp(pivot.yAxis);
  return [pointOf(pivot.origin ?? middle(box, up), "the origin"), up];
}

function middle(box: Box, up: boolean): Point {
  const [[left, top, right, bottom], exponent] = aligned(box);
  let [x, y] = [left + right, top + bottom];
  // Quarter turns about the middle of an edge would leave the grid.
  if (exponent === 0 && (x + y) % 2n !== 0n && box.every((end) => Math.abs(end) < 1e10)) {
    if (right - left < bottom - top) x += 1n;
    else y += up ? -1n : 1n;
  }
  return [numberOf([5n * x, exponent - 1]), numberOf([5n * y, exponent - 1])];
}
