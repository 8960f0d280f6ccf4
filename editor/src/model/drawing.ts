// A piece as it is drawn. Unlike a piece, a drawing may be empty or cross itself.

import type { Cell, Contents, Json, Lattice, Piece, PieceData, Point } from "polyturn";

export interface Drawing {
  lattice: Lattice;
  cellSize: number;
  /** The grid that corners are drawn on, whether or not a turn snaps them. */
  gridStep: number;
  isYUp: boolean;
  /** On hexagons and triangles, the numbers of a cell. */
  origin: Point;
  anchors: Record<string, Point>;
  /** Either cells, or parts that are each an outer ring and its holes. */
  cells?: Cell[];
  parts?: Point[][][];
  contents?: Contents;
}

/** A step to draw on that does not flatten an outline with decimals: at least 12 go across it. */
function fineStep(parts: Point[][][] = []): number | undefined {
  const all = parts.flat(2);
  if (all.flat().every(Number.isInteger)) return undefined;
  const side = (axis: 0 | 1) =>
    all.reduce((most, at) => Math.max(most, at[axis]), -Infinity) -
    all.reduce((least, at) => Math.min(least, at[axis]), Infinity);
  const most = Math.min(Math.max(side(0), side(1)) / 12, 1);
  const power = Math.floor(Math.log10(most));
  return [5, 2.5, 1].map((each) => Number(`${each}e${power}`)).find((step) => step <= most);
}

export function drawingOf(piece: Piece): Drawing {
  const data = piece.toJSON();
  const [x = 0, y = 0] = data.origin_cell ?? piece.origin;
  const parts = (data.corners ?? data.parts) ? piece.polygons() : undefined;
  return {
    lattice: data.lattice ?? "square",
    cellSize: data.cell_size ?? 1,
    gridStep:
      typeof data.grid_step === "number"
        ? data.grid_step
        : (data.cell_size ?? fineStep(parts) ?? 1),
    isYUp: data.y_axis === "up",
    origin: [x, y],
    anchors: data.anchors ?? {},
    ...(parts ? { parts } : { cells: piece.cells() }),
  };
}

/** Fills a cell, with `value` if there is one, or empties it. */
export function paint(cells: Cell[], [x, y]: Point, fill: { value?: Json } | null): Cell[] {
  const index = cells.findIndex((cell) => cell[0] === x && cell[1] === y);
  if (fill === null) return index < 0 ? cells : cells.toSpliced(index, 1);
  const cell: Cell = fill.value === undefined ? [x, y] : [x, y, fill.value];
  return index < 0 ? [...cells, cell] : cells.with(index, cell);
}

/** The keys that give `base` the edits in `changed`, in the form that it has. */
export function keysOf(changed: Partial<Drawing>, base: Piece): PieceData {
  const data = base.toJSON();
  const numbers = (x: number, y: number) =>
    data.lattice === "hex-cube" ? [x, y, 0 - x - y] : [x, y];
  const { origin, anchors, parts, cells } = changed;
  const keys: PieceData = { anchors };
  if (origin && (data.lattice ?? "square") === "square") keys.origin = origin;
  else if (origin) keys.origin_cell = numbers(...origin);
  if (parts) {
    const all = parts.map(([corners = [], ...holes]) =>
      holes.length ? { corners, holes } : { corners },
    );
    Object.assign(keys, all.length > 1 ? { parts: all } : (all[0] ?? { corners: [] }));
  } else if (cells && (data.matrix ?? data.rows) && !data.cells) {
    Object.assign(keys, picture(cells, base));
  } else if (cells) {
    keys.cells = cells.map(([x, y, ...value]) => [...numbers(x, y), ...(value as Json[])]);
  }
  return keys;
}

export function symbols(row: string): string[] {
  return Array.from(new Intl.Segmenter().segment(row), (each) => each.segment);
}

/** `cells` as the matrix or rows of `base`: with its padding and its symbols, grown if need be. */
function picture(cells: Cell[], base: Piece): PieceData {
  const { matrix, rows = [], at: [left, least] = [0, 0], y_axis, empty } = base.toJSON();
  const lines: Json[][] = matrix ?? rows.map(symbols);
  const upright = <T>(all: T[]) => (y_axis === "up" ? all.toReversed() : all);
  const byPlace = (all: Cell[]) => new Map(all.map((cell) => [`${cell[0]},${cell[1]}`, cell]));
  const [before, after] = [byPlace(base.cells()), byPlace(cells)];
  const old = byPlace(
    upright(lines).flatMap((row, y) => row.map((entry, x): Cell => [left + x, least + y, entry])),
  );
  const symbol = (isWanted: (cell?: Cell) => boolean) =>
    [...old].find(([place]) => isWanted(before.get(place)))?.[1][2];
  const blank = symbol((cell) => !cell) ?? empty ?? (matrix ? 0 : ".");
  const isUniform = new Set([...before.values()].map((cell) => cell[2])).size === 1;
  const plain =
    symbol((cell) => cell?.length === 2 || (isUniform && /^\w+$/.test(String(cell?.[2] ?? "")))) ??
    (matrix ? 1 : "#");

  const all = [...old.values(), ...cells];
  const span = (axis: 0 | 1) => {
    const min = all.reduce((least, cell) => Math.min(least, cell[axis]), Infinity);
    const max = all.reduce((most, cell) => Math.max(most, cell[axis]), -Infinity);
    return Array.from({ length: max - min + 1 }, (_, index) => min + index);
  };
  const [xs, ys] = [span(0), span(1)];
  const entry = (place: string): Json => {
    const [was, is, typed] = [before.get(place), after.get(place), old.get(place)];
    if (typed && Boolean(was) === Boolean(is) && was?.[2] === is?.[2]) return typed[2] ?? null;
    return is ? (is[2] ?? plain) : blank;
  };
  const grid = upright(ys).map((y) => xs.map((x) => entry(`${x},${y}`)));
  return {
    ...(matrix ? { matrix: grid } : { rows: grid.map((row) => row.join("")) }),
    at: [xs[0] ?? 0, ys[0] ?? 0],
  };
}
