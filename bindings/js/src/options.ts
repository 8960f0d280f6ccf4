// Made by `REGENERATE=1 cargo test --test suite generated`. Do not edit.

import type { Rules } from "./rules.js";

export type Form = "corners" | "cells" | "matrix" | "rows";
export type Snap = "corners" | "cells" | "none";
export type Cover = "center" | "any" | "keep";
export type YAxis = "down" | "up";
export type Lattice = "square" | "hex" | "hex-flat" | "hex-cube" | "hex-odd-r" | "hex-even-r" | "hex-odd-q" | "hex-even-q" | "hex-doubled-width" | "hex-doubled-height" | "triangle";

type Several<T> = T | readonly T[];

interface All {
  /** Turn clockwise, as seen */
  cw?: number;
  /** Turn counter-clockwise, as seen */
  ccw?: number;
  /** Turn 90 degrees clockwise */
  right?: boolean;
  /** Turn 90 degrees counter-clockwise */
  left?: boolean;
  /** Mirror left to right first; in a table, add the mirror images */
  flip?: boolean;
  /** Mirror top to bottom first */
  flipY?: boolean;
  /** In a Tiled map, move tiles, tile objects and text, but do not turn their art */
  upright?: boolean;
  /** Move each result so that it starts at (0,0), and trim its padding */
  normalize?: boolean;
  /** The angle between orientations [default: 90, or 60 on hexagons and triangles] */
  every?: number;
  /** Make only these turns, clockwise, with commas between them */
  angles?: Several<number>;
  /** Keep only the first of those that are the same up to translation */
  distinct?: boolean;
  /** In the input's own text, replace a stored table whose states are not all turns of the first */
  mend?: boolean;
  /** Snap corners to the nearest grid point even if that breaks a piece, trace the covered cells, or neither */
  snap?: Snap;
  /** Cover a cell by its centre, by any of its area, or so as to keep the piece whole [default: keep for cells, center for outlines] */
  cover?: Cover;
  /** Give each piece these forms instead of its own */
  as?: Several<Form>;
  /** Take only this piece */
  piece?: Several<string>;
  /** Turn about this point */
  origin?: readonly [number, number];
  /** Turn all the pieces about their common centre, as one body or one plan */
  together?: boolean;
  /** Turn each piece about its own centre, even if they seem to belong together */
  apart?: boolean;
  /** The grid that corners snap to [default: the cell size, or 1 for outlines of whole numbers] */
  grid?: number;
  /** The side of a cell [default: 1] */
  cellSize?: number;
  /** Which way y grows [default: down] */
  yAxis?: YAxis;
  /** Hexagons or triangles, and how they are numbered [default: square] */
  lattice?: Lattice;
  /** Say what the file means; `polyturn rules FILE` prints a start */
  rules?: Rules | string;
  /** The one symbol that is empty in a matrix or in rows */
  empty?: string | number | boolean;
  /** The input's format [default: by its name and content] */
  from?: "json" | "jsonl" | "geojson" | "tiled";
  /** What a list of pairs is, where the file does not say */
  readAs?: "corners" | "cells" | "matrix";
  /** What a bare list of shapes under one name is */
  lists?: "states" | "pieces";
  /** What a pivot beside cells or a matrix counts [default: cells] */
  pivots?: "cells" | "points";
  /** The key that holds a piece's shape; dots lead inside, as in body.cells */
  shapeKey?: string;
  /** Where the list or map of pieces is, as in game.set; all else is copied */
  piecesKey?: string;
  /** The key of a piece's table of states [default: rotations] */
  statesKey?: string;
  /** A key that holds no piece, or a layer of a Tiled map, which is copied */
  skip?: Several<string>;
  /** Cells and their pivots are [row, column] */
  rowCol?: boolean;
  /** Turn cell values: arrows, lines, compass, a,b,c,d clockwise, or none */
  directions?: Several<string>;
  /** Turn the direction under this key, or in this property of a Tiled map [default set: compass] */
  facing?: Several<string>;
  /** Move the points under this key */
  carry?: Several<string>;
  /** Shift the list under this key, which has an entry for each side */
  sides?: Several<string>;
  /** The output's format; for pieces, same is the input's own text [default: by its name, or else as the input's lines] */
  to?: "json" | "jsonl" | "geojson" | "same";
  /** Write SVG, as an output name that ends in .svg does */
  svg?: boolean;
  /** Wrap to this many columns [default: the terminal's, or 80] */
  width?: number;
  /** Fail on any warning */
  strict?: boolean;
  /** Colour text with a terminal's escape codes */
  color?: boolean;
}

export type Motion = Pick<
  All,
  | "cw" | "ccw" | "right" | "left" | "flip" | "flipY"
>;

export type PointOptions = Pick<
  All,
  | "cw" | "ccw" | "right" | "left" | "flip" | "flipY"
  | "origin" | "grid" | "yAxis"
>;

export type TurnOptions = Pick<
  All,
  | "cw" | "ccw" | "right" | "left" | "flip" | "flipY"
  | "normalize" | "snap" | "cover" | "as" | "origin" | "grid"
>;

export type TableOptions = Pick<
  All,
  | "flip" | "normalize" | "every" | "angles" | "distinct" | "snap"
  | "cover" | "as" | "origin" | "grid"
>;

export type ReadOptions = Pick<
  All,
  | "cover" | "origin" | "together" | "apart" | "grid" | "cellSize"
  | "yAxis" | "lattice" | "rules" | "empty" | "from" | "readAs"
  | "lists" | "pivots" | "shapeKey" | "piecesKey" | "statesKey" | "skip"
  | "rowCol" | "directions" | "facing" | "carry" | "sides"
>;

export type RotateOptions = Pick<
  All,
  | "cw" | "ccw" | "right" | "left" | "flip" | "flipY"
  | "upright" | "normalize" | "snap" | "cover" | "as" | "piece"
  | "origin" | "together" | "apart" | "grid" | "cellSize" | "yAxis"
  | "lattice" | "rules" | "empty" | "from" | "readAs" | "lists"
  | "pivots" | "shapeKey" | "piecesKey" | "statesKey" | "skip" | "rowCol"
  | "directions" | "facing" | "carry" | "sides" | "to" | "strict"
>;

export type OrientationsOptions = Pick<
  All,
  | "flip" | "upright" | "normalize" | "every" | "angles" | "distinct"
  | "mend" | "snap" | "cover" | "as" | "piece" | "origin"
  | "together" | "apart" | "grid" | "cellSize" | "yAxis" | "lattice"
  | "rules" | "empty" | "from" | "readAs" | "lists" | "pivots"
  | "shapeKey" | "piecesKey" | "statesKey" | "skip" | "rowCol" | "directions"
  | "facing" | "carry" | "sides" | "to" | "strict"
>;

export type CheckOptions = Pick<
  All,
  | "snap" | "cover" | "as" | "piece" | "origin" | "together"
  | "apart" | "grid" | "cellSize" | "yAxis" | "lattice" | "rules"
  | "empty" | "from" | "readAs" | "lists" | "pivots" | "shapeKey"
  | "piecesKey" | "statesKey" | "skip" | "rowCol" | "directions" | "facing"
  | "carry" | "sides" | "strict"
> & { to?: "json" | "jsonl" };

export type ShowOptions = Pick<
  All,
  | "cw" | "ccw" | "right" | "left" | "flip" | "flipY"
  | "normalize" | "every" | "angles" | "distinct" | "snap" | "cover"
  | "as" | "piece" | "origin" | "together" | "apart" | "grid"
  | "cellSize" | "yAxis" | "lattice" | "rules" | "empty" | "from"
  | "readAs" | "lists" | "pivots" | "shapeKey" | "piecesKey" | "statesKey"
  | "skip" | "rowCol" | "directions" | "facing" | "carry" | "sides"
  | "svg" | "width" | "strict" | "color"
>;

export type RulesOptions = Pick<
  All,
  | "piece" | "origin" | "together" | "apart" | "grid" | "cellSize"
  | "yAxis" | "lattice" | "rules" | "empty" | "from" | "readAs"
  | "lists" | "pivots" | "shapeKey" | "piecesKey" | "statesKey" | "skip"
  | "rowCol" | "directions" | "facing" | "carry" | "sides" | "strict"
>;

/** @internal */
export const REPEATED = ["angles", "piece", "skip", "directions", "facing", "carry", "sides"];

/** @internal */
export const NUMBERS = ["cw", "ccw", "every", "grid", "cellSize", "jobs", "width"];
