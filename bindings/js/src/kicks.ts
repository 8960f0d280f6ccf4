import { bytes, call, engine, json, parsed, string } from "./engine.js";
import { PolyturnError } from "./error.js";
import type { YAxis } from "./options.js";
import type { Input, Point, Warning } from "./values.js";

export type State = "0" | "R" | "2" | "L";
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

/** A function that says what is blocked, or rows with solid sides and a floor, in which "." is free. */
export type Board = readonly string[] | ((x: number, y: number) => boolean);

const builtins = new Map<string, RotationSystem>();

function wire({ floorKicks, ...rest }: Placement): string {
  return json({ ...rest, floor_kicks: floorKicks });
}

/** Pieces, and the wall kicks that a turn of each tries. */
export class RotationSystem {
  readonly name: string;
  /** The names of its pieces. */
  readonly pieces: readonly string[];
  readonly warnings: readonly Warning[];
  readonly #system: engine.System;
  readonly #yAxis: YAxis;

  private constructor(system: unknown, yAxis: YAxis) {
    this.#yAxis = yAxis;
    this.#system = system as engine.System;
    [this.name, this.pieces, this.warnings] = JSON.parse(this.#system.about()) as [
      string,
      string[],
      Warning[],
    ];
  }

  static builtinNames(): string[] {
    return JSON.parse(engine.System.names()) as string[];
  }

  /** A built-in system, such as "srs", for a board whose y grows as `yAxis` says. */
  static builtin(name: string, yAxis: YAxis = "down"): RotationSystem {
    const key = `${string(name, "the name")} ${string(yAxis, "yAxis")}`;
    const system =
      builtins.get(key) ??
      new RotationSystem(
        call(() => engine.System.builtin(name, yAxis)),
        yAxis,
      );
    builtins.set(key, system);
    return system;
  }

  /** The system in a file. */
  static read(input: Input, yAxis: YAxis = "down"): RotationSystem {
    return new RotationSystem(
      call(() => engine.System.read(bytes(input), string(yAxis, "yAxis")), true),
      yAxis,
    );
  }

  /** The cells of the board that the piece takes. */
  cells(piece: string, placement: Placement): Point[] {
    return parsed(() => this.#system.cells(string(piece, "the piece"), wire(placement))) as Point[];
  }

  fits(piece: string, placement: Placement, board: Board): boolean {
    return this.#attempt(piece, placement, undefined, board) as boolean;
  }

  /** Tries the turn with each kick in order. It gives the first that fits, or `null`. */
  turn(piece: string, from: Placement, spin: Spin, board: Board): Kick | null {
    const kick = this.#attempt(piece, from, string(spin, "the spin"), board) as {
      placement: Placement & { floor_kicks: number };
      test: number;
    } | null;
    if (kick === null) return null;
    const { at, state, floor_kicks } = kick.placement;
    return { placement: { at, state, floorKicks: floor_kicks }, test: kick.test };
  }

  #attempt(piece: string, placement: Placement, spin: string | undefined, board: Board): unknown {
    if (this.#yAxis !== "down" && typeof board !== "function") {
      const help = "give the board as a function";
      throw new PolyturnError({ kind: "invalid", message: "y runs down a board of rows", help });
    }
    // An exception must not pass through the engine, so it waits here until that has returned.
    const thrown: unknown[] = [];
    const isBlocked = (x: number, y: number): boolean => {
      try {
        return thrown.length > 0 || typeof board !== "function" || Boolean(board(x, y) as unknown);
      } catch (error) {
        return thrown.push(error) > 0;
      }
    };
    const rows = typeof board === "function" ? undefined : json(board);
    const result = parsed(() =>
      this.#system.attempt(string(piece, "the piece"), wire(placement), spin, rows, { isBlocked }),
    );
    if (thrown.length > 0) throw thrown[0];
    return result;
  }
}
