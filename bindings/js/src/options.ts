// The command's flags, in camel case. One that may be repeated takes one value or a list.

export type Form = "corners" | "cells" | "matrix" | "rows";
export type Snap = "corners" | "cells" | "none";
export type Cover = "center" | "any" | "keep";
export type YAxis = "down" | "up";
export type Lattice =
  | "square"
  | "hex"
  | "hex-flat"
  | "hex-cube"
  | "hex-odd-r"
  | "hex-even-r"
  | "hex-odd-q"
  | "hex-even-q"
  | "hex-doubled-width"
  | "hex-doubled-height"
  | "triangle";

type Several<T> = T | readonly T[];

export interface Motion {
  /** Degrees clockwise, as seen. */
  cw?: number;
  /** Degrees counter-clockwise, as seen. */
  ccw?: number;
  /** The same as `cw: 90`. */
  right?: boolean;
  /** The same as `ccw: 90`. */
  left?: boolean;
  /** Mirror left to right across the origin, before any turn. */
  flip?: boolean;
}

export interface Place {
  /** The point to turn about. */
  origin?: readonly [number, number];
  /** The grid that corners snap to. With none, only outlines of whole numbers snap, to 1. */
  grid?: number;
}

export interface Snapping extends Place {
  /**
   * Snap corners to the grid, trace the covered cells, or neither. Left out, corners snap and the
   * piece stays whole. "corners" takes the nearest grid points even if that breaks it.
   */
  snap?: Snap;
  /**
   * Cover a cell by its centre, by any of its area, or so as to keep the piece whole. Left out, it
   * is "keep" for cells and "center" for an outline, and a piece that breaks is an error.
   */
  cover?: Cover;
  /** Give each piece these forms instead of its own. */
  as?: Several<Form>;
}

export interface TurnOptions extends Motion, Snapping {
  /** Move the result so that it starts at (0, 0), and trim its padding. */
  normalize?: boolean;
}

export interface TableOptions extends Snapping {
  /** The angle between orientations: 90, or 60 on hexagons and triangles. */
  every?: number;
  /** Add the mirror images. */
  flip?: boolean;
  /** Keep only the first of those that are the same up to translation. */
  distinct?: boolean;
  /** Move each so that it starts at (0, 0), and trim its padding. */
  normalize?: boolean;
}

/** Points turn about (0, 0) by default, and snap only if there is a `grid`. */
export interface PointOptions extends Motion, Place {
  yAxis?: YAxis;
}

export interface ReadOptions extends Place {
  cover?: Cover;
  /** The side of a cell. */
  cellSize?: number;
  /** Which way y grows. */
  yAxis?: YAxis;
  lattice?: Lattice;
  /** The one symbol that is empty in a matrix or in rows. */
  empty?: string | number | boolean;
  from?: "json" | "jsonl" | "geojson" | "tiled";
  /** What a list of pairs is, where the file does not say. */
  readAs?: Exclude<Form, "rows">;
  /** What a bare list of shapes under one name is. */
  lists?: "states" | "pieces";
  /** What a `pivot` beside cells or a matrix counts. */
  pivots?: "cells" | "points";
  /** The key that holds a piece's shape; dots lead inside. */
  shapeKey?: string;
  /** Where the list or map of pieces is. */
  piecesKey?: string;
  /** The key of a piece's table of states. */
  statesKey?: string;
  /** Keys that hold no piece, or that only look like ours. */
  skip?: Several<string>;
  /** Cells and their pivots are [row, column]. */
  rowCol?: boolean;
  /** Cell values that turn: "arrows", "lines", "compass", or "a,b,c,d" clockwise. */
  directions?: Several<string>;
  /** Keys that hold a direction, as "key" or "key=set". */
  facing?: Several<string>;
  /** Keys whose points move with the piece. */
  carry?: Several<string>;
  /** Keys whose list has an entry for each side. */
  sides?: Several<string>;
}

export interface FileOptions extends ReadOptions, Snapping {
  /** Take only these pieces. */
  piece?: Several<string>;
  /** Throw on any warning. */
  strict?: boolean;
}

interface Layout {
  /** "same" is the input's own text. */
  to?: "json" | "jsonl" | "geojson" | "same";
}

export interface RotateOptions extends FileOptions, TurnOptions, Layout {}

export interface OrientationsOptions extends FileOptions, TableOptions, Layout {
  /** With `to: "same"`, replace a stored table whose states are not all turns of the first. */
  mend?: boolean;
}

export interface CheckOptions extends FileOptions {
  /** The report is a table by default. */
  to?: "json" | "jsonl";
}

export interface ShowOptions extends FileOptions, Motion, TableOptions {
  svg?: boolean;
  /** Colour text with a terminal's escape codes. */
  color?: boolean;
  /** Wrap text to this many columns, 80 by default. */
  width?: number;
}
