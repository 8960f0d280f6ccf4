import { SYSTEMS } from "../../generated/systems.js";
import type { YAxis } from "../options.js";
import { blocksOf, type Board, type IsBlocked } from "./board.js";
import { MOST_UNSNAPPED, cellOf, checkKeys, fail, indexOf, isUp } from "./checks.js";
import { STATES, facingsOf, type Facing, type Resolved, type State } from "./tables.js";
import type { Point, Warning } from "./values.js";

export type { State };
export type Spin = "cw" | "ccw" | "half";

export interface Placement {
  /** The cell of the piece's box with the smallest x and y. */
  at: Readonly<Point>;
  state: State;
  /** How many limited kicks the piece has used. */
  floorKicks?: number;
}

export interface Kick {
  placement: Required<Placement>;
  /** Which of the system's tests fitted, from 0. */
  test: number;
}

const NAMES = SYSTEMS.map((system) => system.name);
const SPINS = ["cw", "half", "ccw"];
const KEYS = ["at", "state", "floorKicks"];
/** States may also be numbered. */
const STATE_WORDS = [...STATES, "0", "1", "2", "3"];

const builtins = new Map<string, RotationSystem>();

function stateOf(placement: Placement): number {
  checkKeys(placement, KEYS, "the placement");
  return indexOf(STATE_WORDS, placement.state, "state") % 4;
}

function atOf(placement: Placement): Point {
  return cellOf(placement.at, "the placement", MOST_UNSNAPPED);
}

function isFree(cells: Point[], x: number, y: number, isBlocked: IsBlocked): boolean {
  for (const cell of cells) if (isBlocked(x + cell[0], y + cell[1])) return false;
  return true;
}

/** Pieces, and the wall kicks that a turn of each tries. Above a board of rows, all is free. */
export class RotationSystem {
  readonly name: string;
  /** The names of its pieces. */
  readonly pieces: readonly string[];
  readonly warnings: readonly Warning[];
  readonly #facings: Facing[][];
  readonly #floorKicks: number;
  readonly #isUp: boolean;

  protected constructor(system: Resolved, yAxis: YAxis, warnings: Warning[] = []) {
    this.name = system.name;
    this.pieces = Object.freeze(system.pieces.map(([name]) => name));
    this.warnings = warnings;
    this.#isUp = isUp(yAxis);
    this.#facings = system.pieces.map(([, piece]) => facingsOf(piece, this.#isUp));
    this.#floorKicks = system.floor_kicks ?? 0;
  }

  static builtinNames(): string[] {
    return [...NAMES];
  }

  /** A built-in system, such as "srs", for a board whose y grows as `yAxis` says. */
  static builtin(name: string, yAxis: YAxis = "down"): RotationSystem {
    const resolved = SYSTEMS[indexOf(NAMES, name, "built-in system")] as Resolved;
    const key = `${resolved.name} ${String(isUp(yAxis))}`;
    const system = builtins.get(key) ?? new this(resolved, yAxis);
    builtins.set(key, system);
    return system;
  }

  /** The cells of the board that the piece takes. */
  cells(piece: string, placement: Placement): Point[] {
    const { cells } = this.#facing(piece, stateOf(placement));
    const at = atOf(placement);
    return cells.map((cell) => [at[0] + cell[0], at[1] + cell[1]]);
  }

  fits(piece: string, placement: Placement, board: Board): boolean {
    const { cells } = this.#facing(piece, stateOf(placement));
    const at = atOf(placement);
    return isFree(cells, at[0], at[1], blocksOf(board, this.#isUp, true));
  }

  /** Tries the turn with each kick in order. It gives the first that fits, or `null`. */
  turn(piece: string, from: Placement, spin: Spin, board: Board): Kick | null {
    const state = stateOf(from);
    const quarters = indexOf(SPINS, spin, "turn") + 1;
    const next = (state + quarters) % 4;
    const at = atOf(from);
    const used = from.floorKicks ?? 0;
    if (!Number.isInteger(used) || used < 0) fail("invalid", "floorKicks must be a count");
    const isBlocked = blocksOf(board, this.#isUp, true);
    const { cells } = this.#facing(piece, next);
    const tests = this.#facing(piece, state).tests[quarters] ?? [];
    const test = tests.findIndex(
      ({ move, isFloorKick, condition }) =>
        !(isFloorKick && used >= this.#floorKicks) &&
        (condition === undefined ||
          condition.find(({ cell }) => isBlocked(at[0] + cell[0], at[1] + cell[1]))?.holds) &&
        isFree(cells, at[0] + move[0], at[1] + move[1], isBlocked),
    );
    const found = test < 0 ? undefined : tests[test];
    if (found === undefined) return null;
    const placement = {
      at: [at[0] + found.move[0], at[1] + found.move[1]] as const,
      state: STATES[next] as State,
      floorKicks: used + Number(found.isFloorKick),
    };
    return { placement, test };
  }

  #facing(piece: string, state: number): Facing {
    return this.#facings[indexOf(this.pieces, piece, "piece")]?.[state] as Facing;
  }
}
