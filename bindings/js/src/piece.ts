import { bytes, call, engine, json, parsed } from "./engine.js";
import { string } from "./core/checks.js";
import { PolyturnError } from "./core/error.js";
import type { Lattice, ReadOptions, TableOptions, TurnOptions, YAxis } from "./options.js";
import type { Cell, Fault, Json, Point, Warning } from "./core/values.js";

/** A piece as a piece file spells it. Other keys are the user's own. */
export interface PieceData {
  name?: string;
  y_axis?: YAxis;
  grid_step?: number | "none";
  cell_size?: number;
  lattice?: Lattice;
  empty?: Json;
  origin?: Point;
  origin_cell?: number[];
  corners?: Point[];
  holes?: Point[][];
  parts?: { corners: Point[]; holes?: Point[][] }[];
  cells?: Json[][];
  matrix?: Json[][];
  rows?: string[];
  at?: Point;
  anchors?: Record<string, Point>;
  [key: string]: unknown;
}

/** A piece that a turn made. */
export interface Turned extends Piece {
  /** Degrees clockwise. */
  readonly cw: number;
  readonly flipped: boolean;
}

/** What stops each quarter turn of a piece, and then those of its mirror image. */
type Doubts = readonly (Fault | null)[];

/** @internal */
export type Loaded = [pieces: [string, string, Doubts][], warnings: Warning[], note: string | null];

type NewOptions = ReadOptions & { name?: string };
type List<T> = readonly T[];

/**
 * Those of `options` that keep values from turning, which the text of a piece cannot say.
 * @internal
 */
export function keptBy({ skip, directions }: ReadOptions): string {
  const sets = [directions ?? []].flat();
  return json({ skip: [skip ?? []].flat(), directions: sets.filter((set) => /^none$/i.test(set)) });
}

/** A shape, an origin and the user's own keys. It never changes, and needs no freeing. */
export class Piece {
  readonly name: string;
  /** Those of the turn or the `Piece.from…` that made it. `load` gives a file's warnings itself. */
  readonly warnings: Warning[] = [];
  readonly #text: string;
  readonly #kept: string;
  /** They come from the other pieces of its file, so its text cannot say them. */
  readonly #doubts: Doubts;

  /** @internal */
  constructor(name: string, text: string, kept: string, doubts: Doubts = []) {
    this.#kept = kept;
    this.#doubts = doubts;
    this.name = name;
    this.#text = string(text, "use Piece.from or load; the text");
  }

  /** @internal */
  static text(piece: Piece): string {
    return piece.#text;
  }

  /** One piece as a file would spell it. `JSON.stringify` of a piece is the way back. */
  static from(data: Readonly<PieceData>, options: ReadOptions = {}): Piece {
    const loaded = parsed(() => engine.load(bytes(json(data)), json(options)));
    const [[first, ...others], warnings] = loaded as Loaded;
    if (first === undefined || others.length > 0) {
      throw new PolyturnError({ kind: "invalid", message: "expected one piece" });
    }
    return Object.assign(new Piece(first[0], first[1], keptBy(options)), { warnings });
  }

  /** From rows of values, top row first, in which 0, false and null are empty. */
  static fromMatrix(matrix: List<ArrayLike<Json>>, options: NewOptions = {}): Piece {
    return Piece.#of("matrix", matrix, options);
  }

  /** From rows of characters, such as `[".#.", "###"]`. */
  static fromRows(rows: List<string>, options: NewOptions = {}): Piece {
    return Piece.#of("rows", rows, options);
  }

  /** From `[x, y]` or `[x, y, value]` for each filled cell. */
  static fromCells(cells: List<List<Json | undefined>>, options: NewOptions = {}): Piece {
    return Piece.#of("cells", cells, options);
  }

  /** From the corners of an outline, in order. */
  static fromCorners(corners: List<List<number>>, options: NewOptions = {}): Piece {
    return Piece.#of("corners", corners, options);
  }

  static #of(form: string, shape: unknown, { name, ...options }: NewOptions): Piece {
    if (!Array.isArray(shape)) throw new TypeError(`the ${form} must be an array`);
    return Piece.from({ name, [form]: shape }, options);
  }

  /** Turns the piece about its origin. Turn the source, not a result, or errors add up. */
  turn(options: TurnOptions): Turned {
    return this.#turned(parsed(() => engine.turn(this.#text, this.#kept, json(options))));
  }

  /** Its four quarter turns, or the turns that the options ask for. */
  orientations(options: TableOptions = {}): Turned[] {
    const all = parsed(() =>
      engine.orientations(this.#text, this.#kept, json(options)),
    ) as unknown[];
    return all.map((each) => this.#turned(each));
  }

  #turned(result: unknown): Turned {
    const [text, cw, flipped, warnings] = result as [string, number, boolean, Warning[]];
    // At a slant, what is in doubt for the first quarter turn is in doubt too.
    const doubt = this.#doubts[(flipped ? 4 : 0) + (cw % 90 === 0 ? (cw / 90) & 3 : 1)];
    if (doubt) throw new PolyturnError(doubt);
    return Object.assign(this.#like(text), { cw, flipped, warnings });
  }

  #like(text: string): Piece {
    return new Piece(this.name, text, this.#kept, this.#doubts);
  }

  /** So much further on, with its origin and all that is on it. */
  moved(offset: Readonly<Point>): Piece {
    return this.#like(call(() => engine.moved(this.#text, this.#kept, json(offset))));
  }

  /** Whether the two share any area. Touching is not overlapping, and the test is exact. */
  overlaps(other: Piece): boolean {
    return call(() => engine.overlaps(this.#text, this.#kept, other.#text, other.#kept));
  }

  /** A copy with these keys. `null` removes one, and a new shape or origin replaces the old. */
  with(changes: { readonly [Key in keyof PieceData]?: PieceData[Key] | null }): Piece {
    const isReplaced = (doubt: Fault | null) =>
      doubt?.fixes.some(({ flag, value }) => flag === "--skip" && (value ?? "") in changes);
    return new Piece(
      ...(parsed(() => engine.changed(this.#text, json(changes))) as [string, string]),
      this.#kept,
      this.#doubts.map((doubt) => (isReplaced(doubt) ? null : doubt)),
    );
  }

  get origin(): Point {
    return this.#view("origin") as Point;
  }

  get area(): number {
    return this.#view("area") as number;
  }

  /** Whether a turn snaps its corners: if a step is stated, or its file has only whole numbers. */
  get snaps(): boolean {
    return this.#view("snaps") as boolean;
  }

  /** Red, green and blue from 0 to 255, if it has a `color` key. */
  get color(): [number, number, number] | null {
    return this.#view("color") as [number, number, number] | null;
  }

  /** The filled cells, row by row. An outline gives those whose centre it holds. */
  cells(): Cell[] {
    return this.#view("cells") as Cell[];
  }

  /** Rows of values, top row first. */
  matrix(): Json[][] {
    return this.#view("matrix") as Json[][];
  }

  /** For each part of its outline, the outer ring and then its holes. */
  polygons(): Point[][][] {
    return this.#view("polygons") as Point[][][];
  }

  /** The corners of its outline, ring after ring. */
  corners(): Point[] {
    return this.polygons().flat(2);
  }

  /** Triangles that fill it, each as three indices of vertices. */
  triangles(): { vertices: Point[]; indices: [number, number, number][] } {
    const [vertices, indices] = this.#view("triangles") as [Point[], [number, number, number][]];
    return { vertices, indices };
  }

  /** How many of its turns look the same, and whether a mirror image does. */
  symmetry(): { order: number; mirror: boolean } {
    const [order, mirror] = this.#view("symmetry") as [number, boolean];
    return { order, mirror };
  }

  /** Whether `other` is the same shape with the same values, if it may be moved, turned or flipped. */
  isSame(other: Piece, upTo: "translation" | "turns" | "flips" = "translation"): boolean {
    return call(() =>
      engine.is_same(this.#text, this.#kept, other.#text, other.#kept, string(upTo, "upTo")),
    );
  }

  /** The two origins nearest to `point` about which quarter turns stay on the grid. */
  safeOrigins(point: Readonly<Point> = this.origin): [Point, Point] {
    const [x, y] = JSON.parse(json(point.map(Number))) as Point;
    return parsed(() => engine.safe_origins(this.#text, x, y)) as [Point, Point];
  }

  toJSON(): PieceData {
    return JSON.parse(this.#text) as PieceData;
  }

  /** One line of a piece file, which `rotate` and `load` take. */
  toString(): string {
    return this.#text;
  }

  #view(what: string): unknown {
    return parsed(() => engine.view(this.#text, this.#kept, what));
  }
}
