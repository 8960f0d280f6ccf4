// Arrays, points and cells that are no piece.

import { call, engine, json, parsed, string } from "./engine.js";
import { PolyturnError } from "./error.js";
import type { Lattice, Motion, PointOptions } from "./options.js";
import type { Point } from "./values.js";

/** A nested array after a flip and right angles. Its entries may be anything, and are not copied. */
export function turnArray<T>(rows: readonly ArrayLike<T>[], options: Motion): T[][] {
  const [first = 0, second = 1] = call(() => engine.turn_corners(json(options)));
  let grid = rows.map((row, y) => {
    if (!Array.isArray(row) && !ArrayBuffer.isView(row))
      throw new TypeError("each row must be an array");
    if (row.length === rows[0]?.length) return Array.from(row as ArrayLike<T>);
    throw new PolyturnError({ kind: "shape", message: `row ${String(y)} is not as long as row 0` });
  });
  // The corner that ends at the top left says which axes run backwards.
  if (first & 1) grid = grid.map((row) => row.reverse());
  if (first & 2) grid.reverse();
  if (Math.abs(second - first) === 1) return grid;
  return (grid[0] ?? []).map((_, x) => grid.map((row) => row[x] as T));
}

/** Turns a buffer of x, y, x, y… where it is. On an error it stays as it was. */
export function turnPointsInPlace(
  points: Float64Array | Float32Array,
  options: PointOptions,
): void {
  points.set(turnPoints(points, options));
}

/** Turned copies of a buffer of x, y, x, y…, or of a list of points. */
export function turnPoints<T extends Float64Array | Float32Array>(
  points: T,
  options: PointOptions,
): T;
export function turnPoints(points: readonly (readonly number[])[], options: PointOptions): Point[];
export function turnPoints(
  points: Float64Array | Float32Array | readonly (readonly number[])[],
  options: PointOptions,
): Float64Array | Float32Array | Point[] {
  if (points instanceof Float64Array || points instanceof Float32Array) {
    const copy = points.slice();
    call(() => {
      if (copy instanceof Float32Array) engine.turn_f32(copy, json(options));
      else engine.turn_f64(copy, json(options));
    });
    return copy;
  }
  const isPoint = (point: unknown) =>
    Array.isArray(point) &&
    point.length === 2 &&
    point.every((number) => typeof number === "number");
  if (!Array.isArray(points) || !points.every(isPoint)) {
    throw new TypeError("points must be a Float64Array, a Float32Array or a list of [x, y]");
  }
  const flat = turnPoints(Float64Array.from(points.flat()), options);
  return points.map((_, index) => Array.from(flat.subarray(2 * index, 2 * index + 2)) as Point);
}

/** A cell's centre and corners for drawing, with y down and sides of length 1. */
export function cellShape(
  lattice: Lattice,
  cell: Readonly<Point>,
): { centre: Point; corners: Point[] } {
  const shape = parsed(() => engine.cell_shape(string(lattice, "the lattice"), json(cell)));
  const [centre, corners] = shape as [Point, Point[]];
  return { centre, corners };
}
