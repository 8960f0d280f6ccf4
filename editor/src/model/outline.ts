// Edits to the corners of an outline.

import type { Point } from "polyturn";

type Parts = Point[][][];

/** Ring 0 of a part is its outer one, and the others are its holes. */
export interface Ring {
  part: number;
  ring: number;
}

export interface Corner extends Ring {
  index: number;
}

export function pointsOf(parts: Parts, at: Ring): Point[] {
  return parts[at.part]?.[at.ring] ?? [];
}

export function corners(parts: Parts): (Corner & { point: Point })[] {
  return parts.flatMap((rings, part) =>
    rings.flatMap((points, ring) => points.map((point, index) => ({ part, ring, index, point }))),
  );
}

/** Puts `points` in the place of `count` corners. A ring goes with its last corner. */
export function splice(parts: Parts, at: Corner, count: number, ...points: Point[]): Parts {
  const rings = [...(parts[at.part] ?? [])];
  rings[at.ring] = pointsOf(parts, at).toSpliced(at.index, count, ...points);
  // Without its outer ring, a part's first hole would become solid.
  const kept = rings[0]?.length ? [rings.filter((ring) => ring.length > 0)] : [];
  return parts.toSpliced(at.part, 1, ...kept);
}

/** The first ring that has too few corners to hold anything. */
export function unfinished(parts: Parts): Ring | undefined {
  if (!parts[0]?.[0]?.length) return { part: 0, ring: 0 };
  return corners(parts).find((corner) => pointsOf(parts, corner).length < 3);
}

/** Where a new corner goes: into the edge that it lengthens least. */
export function placeFor(parts: Parts, point: Point): Corner {
  const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  let [best, least] = [{ part: 0, ring: 0, index: 0 }, Infinity];
  for (const { part, ring, index, point: from } of corners(parts)) {
    const points = pointsOf(parts, { part, ring });
    const to = points[(index + 1) % points.length] ?? from;
    const detour = distance(from, point) + distance(point, to) - distance(from, to);
    if (detour <= least) [best, least] = [{ part, ring, index: index + 1 }, detour];
  }
  return best;
}

/** The ring that a hole at `point` would be, if the point is on a part. */
export function holeAt(parts: Parts, [x, y]: Point): Ring | undefined {
  const crossings = (ring: Point[]) =>
    ring.filter(([a, b], index) => {
      const [c, d] = ring.at(index - 1) as Point;
      return b > y !== d > y && x < a + ((y - b) * (c - a)) / (d - b);
    });
  const part = parts.findIndex((rings) => rings.flatMap(crossings).length % 2 === 1);
  return parts[part] && { part, ring: parts[part].length };
}
