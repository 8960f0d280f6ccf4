// What pressing and dragging does to a drawing, by any pointer or by the keyboard.

import type { Json, Point } from "polyturn";

import { paint, type Drawing } from "../model/drawing";
import { Grid } from "../model/grid";
import {
  corners,
  holeAt,
  placeFor,
  pointsOf,
  splice,
  unfinished,
  type Ring,
} from "../model/outline";

export type Tool = "draw" | "erase" | "redraw" | "part" | "hole" | "origin" | "pan";

/** What a press draws with. */
export interface Pen {
  tool: Tool;
  value?: Json;
  /** The ring that is being drawn, to which clicks append. */
  open?: Ring;
}

export interface Gesture {
  /** The edit for a point that the pointer passes, given the drawing so far. */
  edit: (point: Point, now: Drawing) => Partial<Drawing>;
  /** The ring that is being drawn afterwards. */
  open?: Ring;
}

/** The gesture that starts at `start`. A handle within `reach` of it is picked up. */
export function gestureAt(drawing: Drawing, pen: Pen, start: Point, reach: number): Gesture {
  const grid = new Grid(drawing);
  if (pen.tool === "origin") {
    const [anchor] = nearest(Object.entries(drawing.anchors), ([, at]) => at, start, reach) ?? [];
    return {
      edit: (point) =>
        anchor === undefined
          ? {
              origin: drawing.lattice === "square" ? grid.snap(point, 2) : grid.cellAt(point, true),
            }
          : { anchors: { ...drawing.anchors, [anchor]: grid.snap(point, 2) } },
    };
  }
  if (drawing.parts) return onOutline(drawing.parts, grid, pen, start, reach);
  const fill = pen.tool === "erase" ? null : { value: pen.value };
  return { edit: (point, now) => ({ cells: paint(now.cells ?? [], grid.cellAt(point), fill) }) };
}

function nearest<T>(all: T[], pointOf: (each: T) => Point, [x, y]: Point, reach: number) {
  const distance = (each: T) => Math.hypot(pointOf(each)[0] - x, pointOf(each)[1] - y);
  return all.filter((each) => distance(each) < reach).sort((a, b) => distance(a) - distance(b))[0];
}

function onOutline(parts: Point[][][], grid: Grid, pen: Pen, start: Point, reach: number): Gesture {
  const { tool } = pen;
  const open = pen.open ?? (tool === "draw" ? unfinished(parts) : undefined);
  const handles = corners(parts).filter(
    ({ part, ring }) => tool === "erase" || !open || (part === open.part && ring === open.ring),
  );
  // A press that would snap onto a corner takes that corner, and does not double it.
  const corner =
    nearest(handles, (each) => each.point, start, reach) ??
    handles.find((each) => each.point.join() === grid.snap(start, 1).join());
  const nothing = () => ({});
  const append = (to: Point[][][], ring: Ring): Gesture => ({
    edit: (point) => ({
      parts: splice(to, { ...ring, index: pointsOf(to, ring).length }, 0, grid.snap(point, 1)),
    }),
    open: ring,
  });

  if (tool === "erase") {
    return { edit: corner ? () => ({ parts: splice(parts, corner, 1) }) : nothing, open };
  }
  if (open && !corner) return append(parts, open);
  if (open && corner?.index === 0 && handles.length >= 3) return { edit: nothing };
  if (!open && tool === "redraw") return append([], { part: 0, ring: 0 });
  if (!open && tool === "part") return append(parts, { part: parts.length, ring: 0 });
  if (!open && tool === "hole") {
    const hole = holeAt(parts, start);
    return hole ? append(parts, hole) : { edit: nothing };
  }
  const place = corner ?? placeFor(parts, start);
  return {
    // A click alone leaves a corner where it is, even off the grid.
    edit: (point) =>
      corner && point === start
        ? {}
        : { parts: splice(parts, place, corner ? 1 : 0, grid.snap(point, 1)) },
    open,
  };
}
