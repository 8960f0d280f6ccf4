import type { Motion } from "../options.js";
import { blocksOf, isFilled, rowsOf, type Board, type Grid } from "./board.js";
import { MOST_STEPS, cellOf, checkReach, fail, isUp, pointOf } from "./checks.js";
import { MOTION, isOn, rightMatrixOf, turnOf } from "./motion.js";
import { boxOf, pivotOf, type Box, type Pivot } from "./pivot.js";
import type { Point } from "./values.js";

const OPTIONS = [...MOTION, "origin", "normalize"];

export function byRows(a: Point, b: Point): number {
  return a[1] - b[1] || a[0] - b[0];
}

/** The square cells that something covers, without their values. It never changes. */
export class Cells implements Iterable<Point> {
  readonly #cells: readonly Point[];
  readonly #origin: Point;
  readonly #isUp: boolean;

  private constructor(cells: Point[], origin: Point, isUp: boolean) {
    if (cells.length === 0) fail("shape", "no cell is filled");
    for (const cell of cells) checkReach("the cell", cell[0], cell[1], MOST_STEPS);
    this.#cells = cells.sort(byRows);
    this.#origin = origin;
    this.#isUp = isUp;
  }

  /** From `[x, y]` for each cell, or what `Piece.cells` gives. */
  static from(cells: Iterable<readonly unknown[]>, pivot: Pivot = {}): Cells {
    const all = Array.from(cells, (cell) =>
      cellOf(cell.length === 3 ? cell.slice(0, 2) : cell, "a cell"),
    );
    const distinct = [...new Map(all.map((cell) => [cell.join(), cell])).values()];
    const [left, top, right, bottom] = all.length > 0 ? boxOf(all) : [0, 0, 0, 0];
    return new Cells(distinct, ...pivotOf(pivot, [left, top, right + 1, bottom + 1]));
  }

  /** From rows of characters or of values, such as `[".#.", "###"]`. */
  static fromRows(grid: Grid, pivot: Pivot = {}): Cells {
    const rows = rowsOf(grid);
    if (isUp(pivot.yAxis)) (rows as unknown[]).reverse();
    const cells = rows.flatMap((row, y) =>
      Array.from(row).flatMap((value, x): Point[] => (isFilled(value) ? [[x, y]] : [])),
    );
    const box: Box = [0, 0, rows.reduce((most, row) => Math.max(most, row.length), 0), rows.length];
    return new Cells(cells, ...pivotOf(pivot, box));
  }

  get origin(): Point {
    return [...this.#origin];
  }

  /** The width and height of the box around the cells. */
  get size(): Point {
    const [left, top, right, bottom] = boxOf(this.#cells);
    return [right + 1 - left, bottom + 1 - top];
  }

  /** Row by row. */
  cells(): Point[] {
    return this.#cells.map((cell) => [cell[0], cell[1]]);
  }

  [Symbol.iterator](): Iterator<Point> {
    return this.cells().values();
  }

  /** Turns by right angles about the origin. `normalize` then moves the box to (0, 0). */
  turn(options: Motion & { origin?: Readonly<Point>; normalize?: boolean }): Cells {
    const { xx, xy, yx, yy } = rightMatrixOf(turnOf(options, OPTIONS, this.#isUp), "cells turn");
    const origin = pointOf(options.origin ?? this.#origin, "the origin", MOST_STEPS);
    // A cell turns as its centre does.
    const x = origin[0] - 0.5;
    const y = origin[1] - 0.5;
    const right = x - xx * x - xy * y + 0;
    const down = y - yx * x - yy * y + 0;
    if (!Number.isInteger(right) || !Number.isInteger(down)) {
      const help = "use the corner or the centre of a cell";
      fail("invalid", `this turn about (${origin.join(", ")}) leaves the grid`, help);
    }
    const cells = this.#cells.map((cell): Point => [
      xx * cell[0] + xy * cell[1] + right,
      yx * cell[0] + yy * cell[1] + down,
    ]);
    const turned = new Cells(cells, origin, this.#isUp);
    if (!isOn(options.normalize, "normalize")) return turned;
    const box = boxOf(cells);
    return turned.moved([-box[0], -box[1]]);
  }

  /** So many columns and rows further on, with its origin. */
  moved(offset: Readonly<Point>): Cells {
    const by = cellOf(offset, "the offset", 2 * MOST_STEPS);
    const move = (point: Point): Point => [point[0] + by[0], point[1] + by[1]];
    return new Cells(this.#cells.map(move), move(this.#origin), this.#isUp);
  }

  /** Whether it lies on no blocked cell, once it is moved by `offset`. */
  fits(offset: Readonly<Point>, board: Board): boolean {
    const by = cellOf(offset, "the offset");
    const isBlocked = blocksOf(board, this.#isUp);
    return !this.#cells.some((cell) => isBlocked(cell[0] + by[0], cell[1] + by[1]));
  }

  /** Whether the two have a cell in common. */
  overlaps(other: Cells): boolean {
    const others = other.#cells;
    let index = 0;
    return this.#cells.some((cell) => {
      while (index < others.length - 1 && byRows(others[index] as Point, cell) < 0) index++;
      return byRows(others[index] as Point, cell) === 0;
    });
  }
}
