// Turns bare points, and snaps them exactly.

import type { PointOptions } from "../options.js";
import { cosSin, isNegative, isRight, roughCosSin } from "./angle.js";
import { MOST_STEPS, MOST_UNSNAPPED, checkReach, classOf, fail, isUp, pointOf } from "./checks.js";
import { aligned, decimalOf, isQuarters, numberOf, sum, widen } from "./decimal.js";
import { MOTION, matrixOf, turnOf, type Turn } from "./motion.js";
import type { Point } from "./values.js";

/** The side of a grid's squares. A count of them is `count * numerator / denominator` long. */
export interface Step {
  size: number;
  numerator: number;
  denominator: number;
  /** How far from (0, 0) every count is exact. */
  reach: number;
}

const ONE: Step = { size: 1, numerator: 1, denominator: 1, reach: MOST_STEPS };

export function stepOf(size: unknown): Step {
  if (size === 1) return ONE;
  if (typeof size !== "number" || !(size > 0)) fail("invalid", "a step must be a positive number");
  const past = (limit: string) =>
    fail("limit", `the step ${String(size)} is past the limit of ${limit}`);
  if (size < 1e-18 || size > 1e18) past("1e-18 to 1e18");
  const [digits, exponent] = decimalOf(size);
  const length = String(digits).replace(/0+$/, "").length;
  if (length > 8 || exponent < -22) past("8 significant digits and 22 decimals");
  const numerator = exponent < 0 ? Number(digits) : size;
  const denominator = numberOf([1n, Math.max(-exponent, 0)]);
  const most = numberOf([1n, 9 - Math.max(length - 5, 0)]);
  return { size, numerator, denominator, reach: (most * numerator) / denominator };
}

/** Within a step's reach, floats are off by less than this many steps. */
const DOUBT = 1 / 65536;

/**
 * Turns points into counts of steps from `start` on, and gives the index of the first in doubt.
 * `map` is a matrix by rows, an offset and the reach.
 */
function sweep(points: Float64Array, start: number, map: Float64Array): number {
  const a = map[0] as number;
  const b = map[1] as number;
  const c = map[2] as number;
  const d = map[3] as number;
  const e = map[4] as number;
  const f = map[5] as number;
  const reach = map[6] as number;
  const sure = 0.5 - DOUBT;
  // Adding this and taking it away leaves the nearest whole number.
  const rounder = 1.5 * 2 ** 52;
  const end = points.length;
  for (let index = start; index < end; index += 2) {
    const x = points[index] as number;
    const y = points[index + 1] as number;
    const u = a * x + b * y + e;
    const v = c * x + d * y + f;
    const column = u + rounder - rounder;
    const row = v + rounder - rounder;
    if (!(Math.abs(u - column) < sure && Math.abs(v - row) < sure)) return index;
    if (!(Math.abs(x) + Math.abs(y) <= reach)) return index;
    points[index] = column;
    points[index + 1] = row;
  }
  return end;
}

const map = new Float64Array(7);

function snap(points: Float64Array, turn: Turn, origin: Point, step: Step): void {
  const { xx, xy, yx, yy } = matrixOf(turn, ...roughCosSin(turn.angle));
  const [left, top] = origin;
  const { size, numerator, denominator, reach } = step;
  const [a, b, c, d] = [xx / size, xy / size, yx / size, yy / size];
  const [e, f] = [(left - xx * left - xy * top) / size, (top - yx * left - yy * top) / size];
  map.set([a, b, c, d, e, f, reach]);
  const isPlain = isRight(turn.angle) && size === 1 && origin.every(isQuarters);
  for (let index = 0; (index = sweep(points, index, map)) < points.length; index += 2) {
    const x = points[index] as number;
    const y = points[index + 1] as number;
    checkReach("the point", x, y, reach);
    const u = a * x + b * y + e + 0.5;
    const v = c * x + d * y + f + 0.5;
    if (isPlain && isQuarters(x) && isQuarters(y)) {
      points[index] = Math.floor(u);
      points[index + 1] = Math.floor(v);
    } else {
      points.set(settle([x, y], [Math.round(u), Math.round(v)], turn, origin, size), index);
    }
  }
  for (let index = 0; size !== 1 && index < points.length; index++) {
    points[index] = ((points[index] as number) * numerator) / denominator;
  }
}

/** The steps to the grid point nearest to the turned `point`: each of `counts`, or one less. */
function settle(point: Point, counts: Point, turn: Turn, origin: Point, size: number): Point {
  const [[x, y, left, top, step]] = aligned([...point, ...origin, size]);
  let [a, b] = [2n * (turn.flip ? left - x : x - left), 2n * (y - top)];
  for (let quarter = 0; quarter < turn.angle.quarters; quarter++) [a, b] = [-b, a];
  const nearest = (count: number, start: bigint, cos: bigint, sin: bigint) => {
    const plain = 2n * start - BigInt(2 * count - 1) * step;
    return isNegative(plain, cos, sin, turn.angle.rest) ? count - 1 : count + 0;
  };
  return [nearest(counts[0], left, a, -b), nearest(counts[1], top, b, a)];
}

function turnFreely(points: Float64Array, turn: Turn, [left, top]: Point): void {
  const isExact = isRight(turn.angle);
  const { xx, xy, yx, yy } = matrixOf(turn, ...cosSin(turn.angle));
  for (let index = 0; index < points.length; index += 2) {
    const x = points[index] as number;
    const y = points[index + 1] as number;
    checkReach("the point", x, y, MOST_UNSNAPPED);
    if (isExact) {
      // The matrix only swaps and negates.
      points[index] = sum(left, xx * x + xy * y, -(xx * left + xy * top));
      points[index + 1] = sum(top, yx * x + yy * y, -(yx * left + yy * top));
    } else {
      points[index] = xx * (x - left) + xy * (y - top) + left + 0;
      points[index + 1] = yx * (x - left) + yy * (y - top) + top + 0;
    }
  }
}

/** Allocating a copy would take about as long as the turn. */
const spare = new Float64Array(4096);

/** Turns x, y, x, y… in place, or throws and leaves them as they were. */
export function turnNumbers(points: Float64Array, turn: Turn, origin: Point, grid?: number): void {
  const step = (grid ?? undefined) === undefined ? undefined : stepOf(grid);
  checkReach("the origin", origin[0], origin[1], step?.reach ?? MOST_UNSNAPPED);
  const before = points.length > spare.length ? new Float64Array(points.length) : spare;
  before.set(points);
  try {
    if (step) snap(points, turn, origin, step);
    else turnFreely(points, turn, origin);
  } catch (error) {
    points.set(before.subarray(0, points.length));
    throw error;
  }
}

export function pairs(numbers: Float64Array): Point[] {
  const all: Point[] = [];
  for (let index = 0; index < numbers.length; index += 2) {
    all.push([numbers[index] as number, numbers[index + 1] as number]);
  }
  return all;
}

export function flattened(points: readonly Point[]): Float64Array {
  const numbers = new Float64Array(2 * points.length);
  points.forEach((point, index) => {
    numbers[2 * index] = point[0];
    numbers[2 * index + 1] = point[1];
  });
  return numbers;
}

const OPTIONS = [...MOTION, "origin", "grid", "yAxis"];

/** Turns a buffer of x, y, x, y… where it is. On an error it stays as it was. */
export function turnPointsInPlace(
  points: Float64Array | Float32Array,
  options: PointOptions,
): void {
  const kind = classOf(points);
  if (kind !== "Float64Array" && kind !== "Float32Array") {
    throw new TypeError("a buffer of points must be a Float64Array or a Float32Array");
  }
  if (points.length % 2) fail("invalid", "a buffer of points needs an even count of numbers");
  const turn = turnOf(options, OPTIONS, isUp((options as PointOptions | undefined)?.yAxis));
  const origin = pointOf(options.origin ?? [0, 0], "the origin", Number.MAX_VALUE);
  const wide = kind === "Float64Array" ? points : new Float64Array(points).map(widen);
  turnNumbers(wide as Float64Array, turn, origin, options.grid);
  if (wide !== points) points.set(wide);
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
  if (ArrayBuffer.isView(points)) {
    const copy = points.slice();
    turnPointsInPlace(copy, options);
    return copy;
  }
  if (!Array.isArray(points)) {
    throw new TypeError("points must be a Float64Array, a Float32Array or a list of [x, y]");
  }
  const numbers = flattened(Array.from(points, (own) => pointOf(own, "a point", Number.MAX_VALUE)));
  turnPointsInPlace(numbers, options);
  return pairs(numbers);
}
