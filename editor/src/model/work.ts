// The text of the open file, what the engine read from it, and the edits on their way into it.

import {
  Piece,
  PieceFile,
  PolyturnError,
  load,
  withFix,
  type Contents,
  type Fault,
  type Lattice,
  type ReadOptions,
  type TurnOptions,
  type View,
  type Warning,
} from "polyturn";

import { colorEntry, rgbOf, type Rgb } from "./color";
import { drawingOf, keysOf, type Drawing } from "./drawing";
import { emptied } from "./emptied";

/** A piece of the file. Whatever differs from `read` is a draft, until `commit` patches it in. */
export interface Item {
  id: number;
  /** The piece as a line, and its name, as the text has them. */
  read: { base: string; name: string };
  contents?: Contents;
  base: string;
  name: string;
  color?: string;
  changed?: Partial<Drawing>;
  /** It is not in the text yet, and goes after the piece with this id. */
  adding?: { after?: number; isCopy: boolean };
  /** Why the text did not take its draft. */
  refusal?: Fault;
  /** It changes when the piece must be brought into view again. */
  view: string;
}

export interface Source {
  name: string;
  /** One character for each byte, which can be stored whatever the encoding. */
  bytes: string;
  options: ReadOptions;
}

/** An edit of the whole file: a turn of all its pieces or of `only` one, or another reading or layout. */
export type Step = { turn: TurnOptions; only?: number } | { options: ReadOptions } | { to: "json" };

export interface Work {
  file: Source;
  /** The bytes that were opened, or saved last. */
  saved: string;
  /** The id of each piece of the text. */
  order: number[];
  items: Item[];
  selected: number;
  /** They follow the drafts into the text. */
  steps: Step[];
  /** What came of the last one. */
  outcome?: { step: Step; fault?: Fault; warnings?: Warning[] };
}

export type Kind = Extract<Lattice, "square" | "hex" | "triangle"> | "outline";

export function toBytes(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

export function fromBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

let last: { file: Source; opened: PieceFile } | undefined;

/** The engine's reading of `file`. It lasts until another file is asked for. */
export function opened(file: Source): PieceFile {
  if (last?.file.bytes !== file.bytes || !isEqual(last.file.options, file.options)) {
    const next = new PieceFile(toBytes(file.bytes), file.options);
    last?.opened.free();
    last = { file, opened: next };
  }
  return last.opened;
}

export function isEqual(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function itemOf({ piece, contents }: Pick<View, "piece"> & Partial<View>, id: number): Item {
  const read = { base: String(piece), name: piece.name };
  return { id, read, contents, ...read, view: read.base };
}

export function open(file: Source): Work {
  const items = opened(file).views().map(itemOf);
  const order = items.map((item) => item.id);
  return { file, saved: file.bytes, order, items, selected: 0, steps: [] };
}

export function isDraft({ read, base, name, color, changed, adding }: Item): boolean {
  return Boolean(adding ?? changed ?? color) || name !== read.name || base !== read.base;
}

/** Whether the text lacks anything that is shown. */
export function hasDrafts({ items, order, steps }: Work): boolean {
  return steps.length > 0 || items.length !== order.length || items.some(isDraft);
}

export function isUnsaved(work: Work): boolean {
  return work.file.bytes !== work.saved || hasDrafts(work);
}

export function markSaved(work: Work, saved = work.file.bytes): Work {
  return { ...work, saved };
}

/** Whether going from one to the other would be an empty step of undo. */
export function isSame(a: Work, b: Work): boolean {
  const isAlike = (item: Item, index: number) =>
    item === b.items[index] || isEqual(item, b.items[index]);
  return (
    a.file === b.file &&
    a.steps === b.steps &&
    a.items.length === b.items.length &&
    a.items.every(isAlike)
  );
}

/** Reads pieces that were accepted once. Their text cannot say which keys the user had skipped. */
function reread<T>(read: (options: ReadOptions) => T, options: ReadOptions = {}): T {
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
  color: Rgb | null;
  /** The piece that the drawing is, or why it is none. */
  piece?: Piece;
  fault?: Fault;
}

const resolved = new WeakMap<Item, Resolved>();

export function resolve(item: Item): Resolved {
  let own = resolved.get(item);
  if (own) return own;
  const base = parse(item.base);
  const contents = item.base === item.read.base ? item.contents : undefined;
  own = {
    drawing: { ...drawingOf(base), contents, ...item.changed },
    color: item.color ? rgbOf(item.color) : base.color,
  };
  try {
    own.piece = item.changed ? base.with(keysOf(item.changed, base)) : base;
  } catch (error) {
    own.fault = faultOf(error);
  }
  resolved.set(item, own);
  return own;
}

export function change(work: Work, id: number, edit: (item: Item) => Partial<Item>): Work {
  const items = work.items.map((item) => (item.id === id ? { ...item, ...edit(item) } : item));
  if (isSame(work, { ...work, items })) return work;
  const isMended = (item: Item) => item.id === id && item.refusal && !isDraft(item);
  return {
    ...work,
    items: items.map((item) => (isMended(item) ? { ...item, refusal: undefined } : item)),
  };
}

export function draw(work: Work, id: number, edit: (drawing: Drawing) => Partial<Drawing>): Work {
  return change(work, id, (item) => {
    const base = drawingOf(parse(item.base));
    const plain = (key: string, value: unknown) =>
      key === "cells" ? (value as unknown[]).map((cell) => JSON.stringify(cell)).sort() : value;
    const changed = Object.entries({ ...item.changed, ...edit(resolve(item).drawing) }).filter(
      ([key, value]) => !isEqual(plain(key, value), plain(key, base[key as keyof Drawing] ?? [])),
    );
    return { changed: changed.length ? Object.fromEntries(changed) : undefined };
  });
}

/** What stands before the name of each piece of a group. */
function groupOf(item?: Item): string {
  return /^.*\//.exec(item?.read.name ?? "")?.[0] ?? "";
}

function insert(work: Work, item: Item, after: Item | undefined, isCopy: boolean): Work {
  const ids = [...work.order, ...work.items.map((each) => each.id)];
  const id = ids.reduce((most, each) => Math.max(most, each + 1), 0);
  const taken = new Set(work.items.flatMap((each) => [each.name, each.read.name]));
  let name = item.name;
  for (let number = 2; taken.has(name); number++) name = `${item.name} ${number}`;
  const adding = { after: after?.id, isCopy };
  const own = { ...item, id, name, read: { ...item.read, name }, adding, refusal: undefined };
  const index = work.items.findIndex((each) => each.id === after?.id);
  return { ...work, items: work.items.toSpliced(index + 1, 0, own), selected: id };
}

const TRIANGLE = [
  [0, 0],
  [4, 0],
  [0, 4],
];

/** The smallest piece of a kind, with the settings, colour, box and symbols of `like`. */
export function blank(kind: Kind, name: string, like?: Piece): Piece {
  const data = like?.toJSON() ?? {};
  const { y_axis, cell_size, grid_step, empty, turning, lattice = "square" } = data;
  const color = Object.fromEntries([colorEntry(data) ?? []].filter((entry) => entry.length));
  const isAlike = lattice.startsWith(kind === "outline" ? "square" : kind);
  const own = { version: 2, name, y_axis, cell_size, ...(isAlike && { turning }) };
  const [first] = (like && isAlike && drawingOf(like).cells) || [];
  const [x = 0, y = 0] = data.at ?? [];
  const shape =
    kind === "outline"
      ? { grid_step, corners: TRIANGLE.map((at) => at.map((each) => each * (cell_size ?? 1))) }
      : like && first
        ? {
            lattice,
            empty,
            ...keysOf({ cells: [first.with(0, x).with(1, y) as typeof first] }, like),
          }
        : { lattice: kind, cells: [[0, 0]] };
  return parse(JSON.stringify({ ...own, ...shape, ...color }));
}

/** If `like` is a room of its kind, `piece` with that one's keys and size, and nothing in it. */
function roomLike(like: Piece, contents: Contents, piece: Piece): Piece | undefined {
  const [old, { cells, lattice }] = [drawingOf(like), drawingOf(piece)];
  const isRoom = contents.layers.length > 0 || contents.marks.length > 0;
  if (!isRoom || !cells || !old.cells || old.lattice !== lattice) return undefined;
  const unset = { anchors: null, origin: null, origin_cell: null };
  return like.with({
    ...emptied(like, contents),
    ...keysOf({ cells }, like),
    ...unset,
    name: piece.name,
  });
}

/** Adds a piece of one cell, or a triangle, at the end of the selected piece's group. */
export function add(work: Work, kind: Kind): Work {
  const group = groupOf(work.items.find((item) => item.id === work.selected));
  const after = work.items.findLast((item) => !item.refusal && groupOf(item) === group);
  const like = after && parse(after.read.base);
  const piece = blank(kind, `${group}new`, like);
  const own = like && after.contents && roomLike(like, after.contents, piece);
  return insert(work, itemOf({ piece: own ?? piece }, 0), after, false);
}

export function duplicate(work: Work, item: Item): Work {
  return insert(work, item, item, true);
}

export function remove(work: Work, id: number): Work {
  const index = work.items.findIndex((item) => item.id === id);
  const items = work.items.toSpliced(index, 1);
  return { ...work, items, selected: (items[index] ?? items.at(-1))?.id ?? -1 };
}

export function withStep(work: Work, step: Step): Work {
  return { ...work, steps: [...work.steps, step] };
}

/** The options that the file is read with once the steps are done. */
export function readingOf({ file, steps }: Work): ReadOptions {
  return steps.findLast((step) => "options" in step)?.options ?? file.options;
}

/** The edit that gives a piece the form that `options` name. It throws if that would break it. */
export function converted(piece: Piece, options: TurnOptions): Partial<Item> {
  const base = String(piece.turn({ ...options, cw: 0 }));
  return { base, changed: undefined, view: base };
}
