// The open file and the edits to it, as plain data.

import {
  Piece,
  PolyturnError,
  load,
  withFix,
  type Fault,
  type Lattice,
  type ReadOptions,
  type TurnOptions,
} from "polyturn";

import { drawingOf, keysOf, type Drawing } from "./drawing";

export interface Item {
  id: number;
  /** Its place in the file, unless it is new. */
  source?: number;
  /** The piece as it was read. */
  base: string;
  name: string;
  color?: string;
  changed?: Partial<Drawing>;
}

export interface Source {
  name: string;
  /** One character for each byte, which can be stored whatever the encoding. */
  bytes: string;
  options: ReadOptions;
}

export interface Work {
  file: Source;
  /** How many pieces the file has. */
  count: number;
  items: Item[];
  selected: number;
  /** Whether ASCII arrows and lines turn with their piece. */
  turnsValues: boolean;
}

export type Kind = Extract<Lattice, "square" | "hex" | "triangle"> | "outline";

export function toBytes(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

export function fromBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

export function open(file: Source): Work {
  const { pieces } = load(toBytes(file.bytes), file.options);
  const items = pieces.map((piece, id) => ({
    id,
    source: id,
    base: String(piece),
    name: piece.name,
  }));
  return { file, count: items.length, items, selected: 0, turnsValues: false };
}

/** `fresh`, which is the file of `old` read another way, with the same piece in view. */
export function reopened(old: Work, fresh: Work): Work {
  const name = old.items.find((item) => item.id === old.selected)?.name;
  const selected = fresh.items.find((item) => item.name === name)?.id ?? fresh.selected;
  return { ...fresh, selected, turnsValues: old.turnsValues };
}

/** The options that say which values turn or stay, and that the text of a piece does not hold. */
export function valueOptions({ skip, directions = [] }: ReadOptions, turnsValues: boolean) {
  const sets = new Set([directions, turnsValues ? ["arrows", "lines"] : []].flat());
  return { skip, directions: [...sets] } satisfies ReadOptions;
}

/** Reads pieces that were accepted once. Their text cannot say which keys the user had skipped. */
export function reread<T>(read: (options: ReadOptions) => T, options: ReadOptions = {}): T {
  try {
    return read(options);
  } catch (error) {
    const [fix] = faultOf(error).fixes;
    if (fix?.flag !== "--skip" || [options.skip].flat().includes(fix.value ?? "")) throw error;
    return reread(read, withFix(options, fix));
  }
}

export function parse(text: string, options: ReadOptions = {}): Piece {
  return reread((all) => load(text, all).pieces[0] as Piece, { ...options, from: "jsonl" });
}

export function faultOf(error: unknown): Fault {
  const { kind, code, message, help, fixes, piece, line, column, point } =
    error instanceof PolyturnError
      ? error
      : new PolyturnError({ kind: "io", message: String(error) });
  return { kind, code, message, help, fixes, piece, line, column, point };
}

export interface Resolved {
  drawing: Drawing;
  color: [number, number, number] | null;
  /** The piece that the drawing is, or why it is none. */
  piece?: Piece;
  fault?: Fault;
}

const resolved = new WeakMap<Item, Resolved>();

export function resolve(item: Item): Resolved {
  let own = resolved.get(item);
  if (own) return own;
  const base = parse(item.base);
  const name = item.name === base.name ? undefined : item.name;
  own = { drawing: { ...drawingOf(base), ...item.changed }, color: base.color };
  try {
    const coloured = base.with({ color: item.color });
    own.color = coloured.color;
    own.piece = coloured.with({ ...keysOf(item.changed ?? {}, base), name });
  } catch (error) {
    own.fault = faultOf(error);
  }
  resolved.set(item, own);
  return own;
}

export function change(work: Work, id: number, edit: (item: Item) => Partial<Item>): Work {
  return {
    ...work,
    items: work.items.map((item) => (item.id === id ? { ...item, ...edit(item) } : item)),
  };
}

export function draw(work: Work, id: number, edit: (drawing: Drawing) => Partial<Drawing>): Work {
  return change(work, id, (item) => ({
    changed: { ...item.changed, ...edit(resolve(item).drawing) },
  }));
}

function append(work: Work, item: Omit<Item, "id">): Work {
  const id = work.items.reduce((most, each) => Math.max(most, each.id + 1), work.count);
  const taken = new Set(work.items.map((each) => each.name));
  let name = item.name;
  for (let number = 2; taken.has(name); number++) name = `${item.name} ${number}`;
  return {
    ...work,
    items: [...work.items, { ...item, id, name, source: undefined }],
    selected: id,
  };
}

/** Adds a piece of one cell, or a triangle, with the file's y axis. */
export function add(work: Work, kind: Kind): Work {
  const { y_axis } = work.items[0] ? parse(work.items[0].base).toJSON() : {};
  const options = { yAxis: y_axis, name: "new" };
  const piece =
    kind === "outline"
      ? Piece.fromCorners(
          [
            [0, 0],
            [4, 0],
            [0, 4],
          ],
          options,
        )
      : Piece.fromCells([[0, 0]], { ...options, lattice: kind === "square" ? undefined : kind });
  return append(work, { base: String(piece), name: "new" });
}

export function duplicate(work: Work, item: Item): Work {
  return append(work, item);
}

export function remove(work: Work, id: number): Work {
  const index = work.items.findIndex((item) => item.id === id);
  const items = work.items.toSpliced(index, 1);
  return { ...work, items, selected: (items[index] ?? items.at(-1))?.id ?? -1 };
}

/** The edit that gives a piece the form that `options` name. It throws if that would break it. */
export function converted(piece: Piece, options: TurnOptions): Partial<Item> {
  const result = piece.turn({ ...options, cw: 0 });
  const { cells, parts } = drawingOf(result);
  return { base: String(result), changed: cells ? { cells } : { parts } };
}
