// What pressing and dragging does to a drawing, by any pointer or by the keyboard.

import type { Json, Point } from "polyturn";

import { paint, type Drawing } from "../model/drawing";
import { Grid } from "../model/grid";
import { corners, placeFor, splice } from "../model/outline";

export type Tool = "draw" | "erase" | "hole" | "origin" | "pan";

/** The edit for each point that the pointer passes. */
export type Gesture = (point: Point) => (drawing: Drawing) => Partial<Drawing>;

/** The gesture that starts at `start`. A handle within `reach` of it is picked up. */
export function gestureAt(
  drawing: Drawing,
  tool: Tool,
  value: Json | undefined,
  start: Point,
  reach: number,
): Gesture {
  const grid = new Grid(drawing);
  const distance = ([x, y]: Point) => Math.hypot(x - start[0], y - start[1]);
  const anchor = Object.entries(drawing.anchors).find(([, point]) => distance(point) < reach)?.[0];
  const corner = corners(drawing.parts ?? [])
    .filter((each) => distance(each.point) < reach)
    .sort((a, b) => distance(a.point) - distance(b.point))[0];
  const takesHandles = tool === "origin" || (tool === "draw" && !corner && Boolean(drawing.parts));

  if (anchor !== undefined && takesHandles) {
    return (point) => (now) => ({ anchors: { ...now.anchors, [anchor]: grid.snap(point, 2) } });
  }
  if (tool === "origin" || (takesHandles && distance(grid.pivot()) < reach)) {
    return (point) => () => ({
      origin: drawing.lattice === "square" ? grid.snap(point, 2) : grid.cellAt(point, true),
    });
  }
  if (!drawing.parts) {
    const fill = tool === "erase" ? null : { value };
    return (point) => (now) => ({ cells: paint(now.cells ?? [], grid.cellAt(point), fill) });
  }
  const { parts } = drawing;
  if (tool === "erase") return () => () => ({ parts: corner ? splice(parts, corner, 1) : parts });
  const place =
    tool === "hole"
      ? { part: 0, ring: parts[0]?.length ?? 0, index: 0 }
      : (corner ?? placeFor(parts, start));
  return (point) => () => ({
    parts: splice(parts, place, Number(place === corner), grid.snap(point, 1)),
  });
}
