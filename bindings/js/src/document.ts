// A file that is open, whose pieces are read and changed as parts of it.

import { bytes, call, engine, json, parsed } from "./engine.js";
import { string } from "./core/checks.js";
import type { ReadOptions, TableOptions, TurnOptions } from "./options.js";
import { Piece, keptBy } from "./piece.js";
import type { Cell, Fix, Input, Json, Point, Warning } from "./core/values.js";

/** Something that has a place on a piece, such as a door or a further ring. */
export interface Mark {
  name: string;
  /** One for a point or the centre of a cell, and else those of its ring. */
  corners: Point[];
  /** Where it faces, in degrees clockwise from up. */
  bearing: number | null;
  isInDoubt: boolean;
}

/** All that is on a piece. */
export interface Contents {
  marks: Mark[];
  /** Its further grids. */
  layers: { name: string; cells: Cell[] }[];
  /** The values that may or may not turn with it. */
  doubts: { path: string; message: string }[];
}

export interface View {
  piece: Piece;
  contents: Contents;
}

export interface TurnedView extends View {
  cw: number;
  flipped: boolean;
  warnings: Warning[];
}

/** An index counts the pieces as the edits before it have left them. */
export type Edit =
  | { replace: number; piece: Piece }
  | { redraw: number; piece: Piece }
  | { add: Piece; after?: number }
  | { duplicate: number; name: string }
  | { rename: number; name: string }
  | { set: number; key: string; value: Json }
  | { turn: Omit<TurnOptions, "as" | "grid" | "origin">; only?: number }
  | { remove: number };

export interface Edited {
  /** The file in its own layout and encoding, with its comments. */
  bytes: Uint8Array;
  warnings: Warning[];
  /** What it needs besides the options to be read as meant, as when a matrix is now two wide. */
  needs: Fix[];
}

type PlainView = [
  name: string,
  text: string,
  marks: [string, Point[], number | null, boolean][],
  layers: [string, Cell[]][],
  doubts: [string, string][],
];

function index(number: number): number {
  if (Number.isInteger(number) && number >= 0 && number < 2 ** 32) return number;
  throw new TypeError("an edit needs add, or the index of a piece");
}

function plain(edit: Edit): object {
  const optional = (number?: number) => (number === undefined ? null : index(number));
  if ("add" in edit) return { add: [optional(edit.after), Piece.text(edit.add)] };
  if ("remove" in edit) return { remove: index(edit.remove) };
  if ("redraw" in edit) return { redraw: [index(edit.redraw), Piece.text(edit.piece)] };
  if ("rename" in edit) return { rename: [index(edit.rename), edit.name] };
  if ("duplicate" in edit) return { duplicate: [index(edit.duplicate), edit.name] };
  if ("set" in edit) return { set: [index(edit.set), string(edit.key, "key"), json(edit.value)] };
  if (!("turn" in edit)) return { replace: [index(edit.replace), Piece.text(edit.piece)] };
  if (["as", "grid", "origin"].some((key) => key in edit.turn))
    throw new TypeError("a turn in a file keeps its forms; open the file with grid or origin");
  return { turn: [optional(edit.only), json(edit.turn)] };
}

/** A file that is read once. Its pieces turn by its rules, which a lone `Piece` does not know. */
export class PieceFile {
  readonly #opened: engine.Opened;
  readonly #kept: string;

  constructor(input: Input, options: ReadOptions = {}) {
    this.#opened = call(() => new engine.Opened(bytes(input), json(options)), true);
    this.#kept = keptBy(options);
  }

  views(): View[] {
    return (parsed(() => this.#opened.views()) as PlainView[]).map((each) => this.#view(each));
  }

  /** The piece at an index, turned about its origin. The file stays as it is. */
  turn(at: number, options: TurnOptions): TurnedView {
    return this.#turned(parsed(() => this.#opened.turn(index(at), json(options))));
  }

  orientations(at: number, options: TableOptions = {}): TurnedView[] {
    const all = parsed(() => this.#opened.orientations(index(at), json(options))) as unknown[];
    return all.map((each) => this.#turned(each));
  }

  /** What `edits` make of the file. This one stays as it is. */
  edited(edits: readonly Edit[]): Edited {
    const all = call(() => this.#opened.edited(json(edits.map(plain))), true);
    const end = all.indexOf(0);
    const messages = new TextDecoder().decode(all.subarray(0, end));
    const [warnings, needs] = JSON.parse(messages) as [Warning[], Fix[]];
    return { bytes: all.slice(end + 1), warnings, needs };
  }

  /** Gives its memory back now, and not when it is collected. */
  free(): void {
    this.#opened.free();
  }

  #view([name, text, marks, layers, doubts]: PlainView): View {
    const contents = {
      marks: marks.map(([name, corners, bearing, isInDoubt]) => ({
        name,
        corners,
        bearing,
        isInDoubt,
      })),
      layers: layers.map(([name, cells]) => ({ name, cells })),
      doubts: doubts.map(([path, message]) => ({ path, message })),
    };
    return { piece: new Piece(name, text, this.#kept), contents };
  }

  #turned(result: unknown): TurnedView {
    const [view, cw, flipped, warnings] = result as [PlainView, number, boolean, Warning[]];
    return { ...this.#view(view), cw, flipped, warnings };
  }
}

/** The file after `edits`, in its own layout and encoding, with its comments. */
export function edit(input: Input, edits: readonly Edit[], options: ReadOptions = {}): Uint8Array {
  const file = new PieceFile(input, options);
  try {
    return file.edited(edits).bytes;
  } finally {
    file.free();
  }
}
