// A resolved rotation system, and the form in which a turn reads it.

import { byRows } from "./cells.js";
import type { Point } from "./values.js";

export type State = "0" | "R" | "2" | "L";
export const STATES: readonly State[] = ["0", "R", "2", "L"];

/** A piece as `polyturn systems --resolved` prints it, with y down. */
export interface ResolvedPiece {
  size: Point;
  center_column?: number;
  states: Record<State, Point[]>;
  kicks: Record<string, { move: Point; if?: "center-column" | "resting"; floor_kick?: boolean }[]>;
}

export interface Resolved {
  name: string;
  floor_kicks?: number;
  pieces: [string, ResolvedPiece][];
}

export interface Test {
  move: Point;
  isFloorKick: boolean;
  /** The first of these cells that is blocked says whether the test may be tried. */
  condition: { cell: Point; holds: boolean }[] | undefined;
}

export interface Facing {
  cells: Point[];
  /** By the number of quarter turns clockwise. */
  tests: Test[][];
}

/** One for each state. */
export function facingsOf(piece: ResolvedPiece, isUp: boolean): Facing[] {
  const seen = ([x, y]: Point): Point => [x, isUp ? piece.size[1] - 1 - y : y];
  return STATES.map((from, index) => {
    const own = piece.states[from];
    const tests = STATES.map((_, quarters) => {
      const to = STATES[(index + quarters) % 4] as State;
      const conditions = {
        "center-column": () =>
          piece.states[to].map((at) => ({ cell: seen(at), holds: at[0] !== piece.center_column })),
        resting: () =>
          own
            .map(([x, y]): Point => [x, y + 1])
            .filter((below) => !own.some((cell) => byRows(cell, below) === 0))
            .map((below) => ({ cell: seen(below), holds: true })),
      };
      return (piece.kicks[`${from}>${to}`] ?? []).map((test): Test => ({
        move: [test.move[0], isUp ? 0 - test.move[1] : test.move[1]],
        isFloorKick: test.floor_kick ?? false,
        condition: test.if && conditions[test.if](),
      }));
    });
    return { cells: own.map(seen).sort(byRows), tests };
  });
}
