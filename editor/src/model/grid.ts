// Where a drawing's cells lie. The engine gives four of them, and the rest repeat those.

import { cellShape, turnPoints, type Point } from "polyturn";

import type { Drawing } from "./drawing";

/** `number` without the noise of arithmetic: 22.1 for 22.100000000000023. */
export function tidy(number: number): number {
  return Number(number.toFixed(12)) + 0;
}

export class Grid {
  readonly #drawing: Drawing;
  readonly #shapes: Point[][];
  /** How far two columns, and two rows, move a cell. */
  readonly #period: [Point, Point];

  constructor(drawing: Drawing) {
    const shape = (x: number, y: number): Point[] => {
      const { centre, corners } = cellShape(drawing.lattice, [x, y]);
      return [centre, ...corners].map(([a, b]) => [a * drawing.cellSize, b * drawing.cellSize]);
    };
    const step = (x: number, y: number): Point => {
      const [[a, b], [c, d]] = [shape(0, 0)[0] as Point, shape(x, y)[0] as Point];
      return [c - a, d - b];
    };
    this.#drawing = drawing;
    this.#shapes = [shape(0, 0), shape(1, 0), shape(0, 1), shape(1, 1)];
    this.#period = [step(2, 0), step(0, 2)];
  }

  /** The centre, and then the corners. */
  #shape(x: number, y: number): [Point, ...Point[]] {
    const [[a, b], [c, d]] = this.#period;
    const [i, j] = [Math.floor(x / 2), Math.floor(y / 2)];
    const points = this.#shapes[(x & 1) + 2 * (y & 1)] ?? [];
    return points.map(([u, v]) => [u + i * a + j * c, v + i * b + j * d]) as [Point, ...Point[]];
  }

  centre(x: number, y: number): Point {
    return this.#shape(x, y)[0];
  }

  corners(x: number, y: number): Point[] {
    return this.#shape(x, y).slice(1);
  }

  /** The point that the piece turns about: a hexagon's centre, or a triangle's tip. */
  pivot(origin = this.#drawing.origin): Point {
    if (this.#drawing.lattice === "square") return origin;
    return this.#shape(...origin)[this.#drawing.lattice === "triangle" ? 1 : 0] as Point;
  }

  /** The cells around a box, or none if there are more than `most`. */
  within(min: Point, max: Point, most: number): Point[] {
    const [[a, b], [c, d]] = this.#period;
    const box: Point[] = [min, max, [min[0], max[1]], [max[0], min[1]]];
    const range = (u: number, v: number): Point => {
      const numbers = box.map(([x, y]) => (2 * (u * x + v * y)) / (a * d - b * c));
      return [Math.floor(Math.min(...numbers)) - 2, Math.ceil(Math.max(...numbers)) + 2];
    };
    const [[left, right], [top, bottom], cells] = [range(d, -c), range(-b, a), [] as Point[]];
    if (!((right - left) * (bottom - top) <= most)) return cells;
    const [x0, y0] = this.#drawing.origin;
    const isDoubled = this.#drawing.lattice.includes("doubled");
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (!isDoubled || (x + y + x0 + y0) % 2 === 0) cells.push([x, y]);
      }
    }
    return cells;
  }

  /** The cell whose centre is nearest to `point`, or whose pivot is. */
  cellAt(point: Point, byPivot = false): Point {
    const distance = (cell: Point) => {
      const [x, y] = byPivot ? this.pivot(cell) : this.centre(...cell);
      return Math.hypot(x - point[0], y - point[1]);
    };
    return this.within(point, point, Infinity).reduce((best, cell) =>
      distance(cell) < distance(best) ? cell : best,
    );
  }

  /** The step of the grid that the shape lies on. */
  get unit(): number {
    return this.#drawing.parts ? this.#drawing.gridStep : this.#drawing.cellSize;
  }

  /** The nearest grid point, or with `parts` of 2 also a centre or the middle of a side. */
  snap(point: Point, parts: 1 | 2): Point {
    if (this.#drawing.lattice !== "square")
      return this.centre(...this.cellAt(point)).map(tidy) as Point;
    const [[x, y] = point] = turnPoints([point.map((each) => each * parts)], {
      cw: 0,
      grid: this.unit,
    });
    return [x / parts, y / parts];
  }
}
