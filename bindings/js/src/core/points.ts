// Turns bare points, and snaps them exactly.

import type { PointOptions } from "../options.js";
import { cosSin, isNegative, isRight, roughCosSin } from "./angle.js";
import { MOST_STEPS, MOST_UNSNAPPED, checkReach, classOf, fail, isUp, pointOf } from "./checks.js";
import { aligned, decimalOf, isQuarters, numberOf, sum, widen } from "./decimal.js";
import { ROOM, sweeperOf } from "./kernel.js";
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

type Numbers = Float64Array | Float32Array;

/** Within a step's reach, floats are off by less than this many steps. */
const DOUBT = 1 / 65536;

/** Turns and snaps at most `ROOM` numbers, or throws and leaves them as they were. */
function snap(points: Numbers, turn: Turn, origin: Point, step: Step): void {
  const { cos, sin } = roughCosSin(turn.angle);
  const { xx, xy, yx, yy } = matrixOf(turn, cos, sin);
  const [left, top] = origin;
  const { size, numerator, denominator, reach } = step;
  const [a, b, c, d] = [xx / size, xy / size, yx / size, yy / size];
  const [e, f] = [(left - xx * left - xy * top) / size, (top - yx * left - yy * top) / size];
  const { room, extent, sweep } = sweeperOf();
  const [end, isNarrow] = [points.length / 2, points.BYTES_PER_ELEMENT === 4];
  room.set(points);
  // A narrow x and y are each off their decimals by up to 2⁻²⁴ of their size.
  const doubt = DOUBT + (isNarrow ? extent(end) / size / 2 ** 23 : 0);
  const isPlain = isRight(turn.angle) && size === 1 && isQuarters(left) && isQuarters(top);
  for (let at = 0; (at = sweep(at, end, a, b, c, d, e, f, doubt, reach)) < end; at++) {
    const x = isNarrow ? widen(room[2 * at] as number) : (room[2 * at] as number);
    const y = isNarrow ? widen(room[2 * at + 1] as number) : (room[2 * at + 1] as number);
    checkReach("the point", x, y, reach);
    const u = a * x + b * y + e + 0.5;
    const v = c * x + d * y + f + 0.5;
    if ((isMidway(u) && isMidway(v)) || (isPlain && isQuarters(x) && isQuarters(y))) {
      room[2 * at] = Math.floor(u);
      room[2 * at + 1] = Math.floor(v);
    } else {
      room.set(settle([x, y], [Math.round(u), Math.round(v)], turn, origin, size), 2 * at);
    }
  }
  for (let index = 0; size !== 1 && index < points.length; index++) {
    room[index] = ((room[index] as number) * numerator) / denominator;
  }
  points.set(room.subarray(0, points.length));
}

function isMidway(steps: number): boolean {
  return Math.abs(steps - Math.floor(steps) - 0.5) < 0.5 - DOUBT;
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
    checkReach("the point", points[index] as number, points[index + 1] as number, MOST_UNSNAPPED);
  }
  for (let index = 0; index < points.length; index += 2) {
    const x = points[index] as number;
    const y = points[index + 1] as number;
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

/** Turns x, y, x, y… in place, or throws and leaves them as they were. */
export function turnNumbers(points: Numbers, turn: Turn, origin: Point, grid?: number): void {
  const step = (grid ?? undefined) === undefined ? undefined : stepOf(grid);
  checkReach("the origin", origin[0], origin[1], step?.reach ?? MOST_UNSNAPPED);
  if (!step) {
    const wide = points.BYTES_PER_ELEMENT === 8 ? points : new Float64Array(points).map(widen);
    turnFreely(wide as Float64Array, turn, origin);
    if (wide !== points) points.set(wide);
  } else if (points.length <= ROOM) {
    snap(points, turn, origin, step);
  } else {
    const copy = points.slice();
    for (let start = 0; start < copy.length; start += ROOM) {
      snap(copy.subarray(start, start + ROOM), turn, origin, step);
    }
    points.set(copy);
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
  turnNumbers(points, turn, origin, options.grid);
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
