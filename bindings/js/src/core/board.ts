// Boards, and pictures of cells.

import { fail } from "./checks.js";

/**
 * Rows of characters or of values, top row first. These are free: ".", " ", "_", "-", "0", "",
 * 0, false, null and undefined.
 */
export type Grid = readonly ArrayLike<unknown>[];

export type IsBlocked = (x: number, y: number) => boolean;

/** A function that says what is blocked, or rows around which all is solid. */
export type Board = Grid | IsBlocked;

const FREE = new Set<unknown>([".", " ", "_", "-", "0", "", 0, false, null, undefined]);
const INVISIBLE = /[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/u;

export function isFilled(value: unknown): boolean {
  return !FREE.has(value);
}

/** Rows with one entry for each cell. */
export function rowsOf(grid: Grid): Grid {
  if (!Array.isArray(grid)) throw new TypeError("expected an array of rows");
  return grid.map((row: unknown) => {
    if (Array.isArray(row) || ArrayBuffer.isView(row)) return row as ArrayLike<unknown>;
    if (typeof row !== "string") throw new TypeError("each row must be a string or an array");
    if (!/[^ -~]/.test(row)) return row;
    if (INVISIBLE.test(row)) fail("invalid", "a row holds an invisible character");
    return Array.from(new Intl.Segmenter().segment(row), (own) => own.segment.trim());
  });
}

/** Falling blocks enter from above, so their board `isOpen` at the top. */
export function blocksOf(board: Board, isUp: boolean, isOpen = false): IsBlocked {
  if (typeof board === "function") return board;
  if (isUp) fail("invalid", "y runs down a board of rows", "give the board as a function");
  const rows = rowsOf(board);
  const width = rows[0]?.length ?? 0;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) fail("invalid", `row ${String(odd + 1)} of the board is not as wide as the first`);
  if (width === 0) fail("invalid", "the board has no cell");
  return (x, y) =>
    x < 0 || x >= width || y >= rows.length || (y < 0 ? !isOpen : isFilled(rows[y]?.[x]));
}
