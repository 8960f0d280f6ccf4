// Exact tests on regions, as in src/geometry/overlap.rs.

import { aligned } from "./decimal.js";
import type { Point } from "./values.js";

/** Its filled side is where +y is of +x. */
export type Edge = readonly [from: Point, to: Point];

/** Above 0 if `c` is on the filled side of the edge from `a` to `b`, and 0 on its line. */
function side(a: Point, b: Point, c: Point): number {
  const [p, q, r, s] = [b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]];
  const cross = p * s - q * r;
  const spread = Math.abs(p) + Math.abs(q) + Math.abs(r) + Math.abs(s);
  const slack = 8 * Number.EPSILON * (Math.max(Math.abs(a[0]), Math.abs(a[1])) + spread);
  if (Math.abs(cross) > slack * (spread + slack) + 1e-300) return Math.sign(cross);
  if (((p === 0 || s === 0) && (q === 0 || r === 0)) || isSame(b, c)) return 0;
  const all = [...a, ...b, ...c] as const;
  if (spread < 2 ** 26 && all.every(Number.isSafeInteger)) return Math.sign(cross);
  const [[ax, ay, bx, by, cx, cy]] = aligned(all);
  return Math.sign(Number((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)));
}

export function isSame(a: Point, b: Point): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

/** The edges of a ring, which is filled inside unless it is a hole. */
export function edgesOf(ring: readonly Point[], isHole: boolean): Edge[] {
  const at = (index: number) => ring.at(index % ring.length) as Point;
  // At its least corner a ring bends the way that it winds.
  const isLess = (a: Point, b: Point) => (a[0] - b[0] || a[1] - b[1]) < 0;
  const least = ring.reduce((best, own, index) => (isLess(own, at(best)) ? index : best), 0);
  const isForward = side(at(least - 1), at(least), at(least + 1)) > 0 !== isHole;
  return ring.map((own, index) => (isForward ? [own, at(index + 1)] : [at(index + 1), own]));
}

function boxesMeet(one: Edge, other: Edge): boolean {
  const meets = (axis: 0 | 1) =>
    Math.min(one[0][axis], one[1][axis]) <= Math.max(other[0][axis], other[1][axis]) &&
    Math.min(other[0][axis], other[1][axis]) <= Math.max(one[0][axis], one[1][axis]);
  return meets(0) && meets(1);
}

function cross([a, b]: Edge, [c, d]: Edge): boolean {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

/** How often `region` winds around the points on the filled side of an edge, just after `start`. */
function windingBeside([from, to]: Edge, start: Point, region: readonly Edge[]): number {
  let winding = 0;
  for (const [a, b] of region) {
    const isBeside = side(from, to, b) > 0;
    if (side(from, to, a) > 0 === isBeside) continue;
    if ((isBeside ? side(a, b, start) : side(b, a, start)) > 0) winding += isBeside ? 1 : -1;
  }
  return winding;
}

/** Whether `edge` crosses one of `region`, or some stretch of it has such a winding beside it. */
function meets(edge: Edge, region: readonly Edge[], isSought: (winding: number) => boolean) {
  const [from, to] = edge;
  // Unless it crosses an edge, the winding changes only where it passes a corner.
  const passes = (corner: Point) =>
    !isSame(corner, to) && boxesMeet(edge, [corner, corner]) && side(from, to, corner) === 0;
  const holdsAt = (start: Point) => isSought(windingBeside(edge, start, region));
  return (
    holdsAt(from) ||
    region.some(
      (own) => boxesMeet(edge, own) && (cross(edge, own) || (passes(own[0]) && holdsAt(own[0]))),
    )
  );
}

/** Shared area has a border, which runs along an edge of one of the two. */
export function shareArea(one: readonly Edge[], other: readonly Edge[]): boolean {
  return (
    one.some((edge) => meets(edge, other, Boolean)) ||
    other.some((edge) => meets(edge, one, Boolean))
  );
}

/** An edge of `part` that crosses another, or that is not between its inside and its outside. */
export function findFlaw(part: readonly Edge[]): Edge | undefined {
  return part.find((edge) => meets(edge, part, (winding) => winding !== 1));
}
