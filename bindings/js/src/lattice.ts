import { string } from "./core/checks.js";
import type { Point } from "./core/values.js";
import { engine, json, parsed } from "./engine.js";
import type { Lattice } from "./options.js";

/** A cell's centre and corners for drawing, with y down and sides of length 1. */
export function cellShape(
  lattice: Lattice,
  cell: Readonly<Point>,
): { centre: Point; corners: Point[] } {
  const shape = parsed(() => engine.cell_shape(string(lattice, "the lattice"), json(cell)));
  const [centre, corners] = shape as [Point, Point[]];
  return { centre, corners };
}
