// Edits to the corners of an outline.

import type { Point } from "polyturn";

type Parts = Point[][][];

export interface Corner {
  part: number;
  ring: number;
  index: number;
}

export function corners(parts: Parts): (Corner & { point: Point })[] {
  return parts.flatMap((rings, part) =>
    rings.flatMap((points, ring) => points.map((point, index) => ({ part, ring, index, point }))),
  );
}

/** Puts `points` in the place of `count` corners. A ring goes with its last corner. */
export function splice(parts: Parts, at: Corner, count: number, ...points: Point[]): Parts {
  const rings = [...(parts[at.part] ?? [])];
  rings[at.ring] = (rings[at.ring] ?? []).toSpliced(at.index, count, ...points);
  return parts
    .toSpliced(
      at.part,
      1,
      rings.filter((ring) => ring.length > 0),
    )
    .filter((part) => part.length > 0);
}

/** Where a new corner goes: to the end of an unfinished ring, or else into the edge that it lengthens least. */
export function placeFor(parts: Parts, point: Point): Corner {
  const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  let [best, least] = [{ part: 0, ring: 0, index: 0 }, Infinity];
  for (const { part, ring, index, point: from } of corners(parts)) {
    const points = parts[part]?.[ring] ?? [];
    if (points.length < 3) return { part, ring, index: points.length };
    const to = points[(index + 1) % points.length] ?? from;
    const detour = distance(from, point) + distance(point, to) - distance(from, to);
    if (detour <= least) [best, least] = [{ part, ring, index: index + 1 }, detour];
  }
  return best;
}
