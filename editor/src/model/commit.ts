// Has the engine patch the drafts into the text, and reads the pieces from that again.

import {
  PolyturnError,
  rotate,
  withFix,
  type Edit,
  type Fault,
  type Piece,
  type PieceData,
} from "polyturn";

import { colorEntry, colorLike } from "./color";
import {
  add,
  blank,
  faultOf,
  fromBytes,
  isDraft,
  itemOf,
  open,
  opened,
  parse,
  resolve,
  toBytes,
  type Item,
  type Kind,
  type Source,
  type Step,
  type Work,
} from "./work";

/** The file after `edits`, with any flags that it has come to need. It throws unless it opens. */
export function patched(file: Source, edits: Edit[]) {
  const { bytes, warnings, needs } = opened(file).edited(edits);
  const next = { ...file, bytes: fromBytes(bytes), options: needs.reduce(withFix, file.options) };
  opened(next);
  return { file: next, warnings };
}

/** A text, with the id of each of its pieces. */
class Text {
  readonly refusals = new Map<number, Fault>();

  constructor(
    public file: Source,
    readonly order: number[],
  ) {}

  /** Says whether the edits were made. If not, the piece `id` is told why. */
  attempt(id: number, edits: (index: number) => Edit[]): boolean {
    try {
      this.file = patched(this.file, edits(this.order.indexOf(id))).file;
      return true;
    } catch (error) {
      this.refusals.set(id, faultOf(error));
      return false;
    }
  }

  add({ id, adding, read }: Item): void {
    const found = this.order.indexOf(adding?.after ?? -1);
    const after = found < 0 ? this.order.length - 1 : found;
    const edit = (): Edit =>
      adding?.isCopy && found >= 0
        ? { duplicate: after, name: read.name }
        : { add: parse(read.base).with({ name: read.name }), after: after < 0 ? undefined : after };
    if (this.attempt(id, () => [edit()])) this.order.splice(after + 1, 0, id);
  }

  /** Gives what is left of the draft of `item`. `all` show how the file types a colour. */
  edit(item: Item, all: Item[]): Partial<Item> {
    const { id, base, read, changed, color, name } = item;
    const shape = (index: number): Edit[] => {
      const { piece, fault } = resolve(item);
      if (fault) throw new PolyturnError(fault);
      if (base === read.base) return [{ redraw: index, piece: piece as Piece }];
      return [{ replace: index, piece: (piece as Piece).with({ name: this.#name(index) }) }];
    };
    const paint = (index: number): Edit[] => {
      const entry = (each: Item) => colorEntry(JSON.parse(each.read.base) as PieceData);
      const [key, example] = entry([item, ...all].find(entry) ?? item) ?? ["color", undefined];
      return [{ set: index, key, value: colorLike(color ?? "", example) }];
    };
    const isDrawn = (!changed && base === read.base) || this.attempt(id, shape);
    const isPainted = !color || this.attempt(id, paint);
    const isNamed = name === read.name || this.rename([item]);
    return {
      ...(!isDrawn && { changed, ...(base !== read.base && { base }) }),
      ...(!isPainted && { color }),
      ...(!isNamed && { name }),
    };
  }

  /** Renames all of `items` or none. Several go by way of spare names, so that they can swap. */
  rename(items: Item[]): boolean {
    const before = this.file;
    const to = (name: (item: Item) => string) =>
      items.map((item) => ({ rename: this.order.indexOf(item.id), name: name(item) }));
    const spare = items.length > 1 ? to((item) => `${item.read.name} was ${item.id}`) : [];
    const [edits, id] = [to((item) => item.name), items[0]?.id ?? -1];
    if (!this.attempt(id, () => [...spare, ...edits])) return false;
    if (edits.every(({ rename, name }) => this.#name(rename) === name)) return true;
    this.file = before;
    this.refusals.set(id, refusal("the file cannot give a piece that name"));
    return false;
  }

  #name(index: number): string | undefined {
    return opened(this.file).views()[index]?.piece.name;
  }
}

function refusal(message: string): Fault {
  return faultOf(new PolyturnError({ kind: "invalid", message }));
}

/** `work` with the pieces of `text`, and on them the drafts that are `left`. */
function reread(work: Work, text: Text, left: Map<number, Partial<Item>>): Work {
  const views = new Map(work.items.map((item) => [item.id, item.view]));
  const items = opened(text.file)
    .views()
    .map((view, index): Item => {
      const own = itemOf(view, text.order[index] as number);
      const { id } = own;
      return {
        ...own,
        view: views.get(id) ?? own.view,
        ...left.get(id),
        refusal: text.refusals.get(id),
      };
    });
  const inText = new Set(text.order);
  for (const [index, item] of work.items.entries())
    if (item.adding && !inText.has(item.id))
      items.splice(index, 0, { ...item, refusal: text.refusals.get(item.id) });
  const selected = items.some((item) => item.id === work.selected) ? work.selected : items[0]?.id;
  return { ...work, file: text.file, order: text.order, items, selected: selected ?? -1 };
}

function withDrafts(work: Work): Work {
  const [text, left] = [new Text(work.file, [...work.order]), new Map<number, Partial<Item>>()];
  // A copy starts from its source as it was read, so it is made before that is edited.
  for (const item of work.items) if (item.adding) text.add(item);
  const kept = new Set(work.items.map((item) => item.id));
  for (const id of work.order.filter((each) => !kept.has(each)))
    if (text.attempt(id, (remove) => [{ remove }])) text.order.splice(text.order.indexOf(id), 1);
  const drafts = work.items.filter((item) => isDraft(item) && text.order.includes(item.id));
  for (const item of drafts) left.set(item.id, text.edit(item, work.items));
  const unnamed = drafts.filter((item) => left.get(item.id)?.name !== undefined);
  const refusals = new Map(text.refusals);
  const areSwapped = unnamed.length > 1 && text.rename(unnamed);
  for (const { id } of unnamed) {
    const rest = left.get(id) ?? {};
    if (areSwapped) delete rest.name;
    if (Object.keys(rest).length) text.refusals.set(id, refusals.get(id) as Fault);
    else text.refusals.delete(id);
  }
  return reread(work, text, left);
}

/** Throws unless the text has all that is shown, or all of the piece `only`. */
export function whole(work: Work, only?: number): Work {
  const item = work.items.find((each) => isDraft(each) && (only ?? each.id) === each.id);
  if (item?.refusal) throw new PolyturnError({ ...item.refusal, piece: item.name });
  return work;
}

function withTurn(work: Work, { grid, ...turn }: Parameters<Piece["turn"]>[0], only?: number) {
  whole(work, only);
  const edit = { turn, only: only === undefined ? undefined : work.order.indexOf(only) };
  const { options } = work.file;
  const { file, warnings } = patched({ ...work.file, options: { ...options, grid } }, [edit]);
  const own = Object.entries(file.options).filter(([key]) => key !== "grid");
  const next = read(work, { ...file, options: Object.fromEntries(own) });
  const isTurned = (item: Item) => (only ?? item.id) === item.id;
  const items = next.items.map((item) => (isTurned(item) ? { ...item, view: item.base } : item));
  return { work: { ...next, items }, warnings };
}

/** `work` with another `file`. Where that has other pieces, they are matched by name. */
function read(work: Work, file: Source): Work {
  const views = opened(file).views();
  const ids = new Map(work.items.map((item) => [item.read.name, item.id]));
  let spare = work.items.reduce((most, item) => Math.max(most, item.id), 0);
  const byName = (name: string) => {
    const id = ids.get(name) ?? ++spare;
    ids.delete(name);
    return id;
  };
  const isAlike = views.length === work.order.length;
  const text = new Text(file, isAlike ? work.order : views.map(({ piece }) => byName(piece.name)));
  const left = new Map<number, Partial<Item>>();
  for (const { id, read, base, name, color, changed, refusal } of work.items.filter(isDraft)) {
    const own = { ...(base !== read.base && { base }), ...(name !== read.name && { name }) };
    left.set(id, { ...own, color, changed });
    if (refusal) text.refusals.set(id, refusal);
  }
  return reread(work, text, left);
}

/** The pieces in polyturn's own layout, under another name. No corner moves, even one off its grid. */
function inOwnLayout({ name, bytes, options }: Source): Source {
  const { text } = rotate(toBytes(bytes), { ...options, cw: 0, snap: "none", to: "json" });
  return {
    name: `${name.replace(/\.\w+$/, "")}.polyturn.json`,
    bytes: fromBytes(new TextEncoder().encode(text)),
    options: {},
  };
}

/** A new document, whose one piece is of `kind`. */
export function started(kind: Kind): Work {
  const file = { name: "pieces.json", bytes: String(blank(kind, "new")), options: {} };
  return { ...open({ ...inOwnLayout(file), name: file.name }), saved: "" };
}

/** Why the text could not take a new piece of `kind`, if it could not. */
export function refusalOf(work: Work, kind: Kind): Fault | undefined {
  const next = add(commit(work), kind);
  return commit(next).items.find((item) => item.id === next.selected)?.refusal;
}

function withStep(work: Work, step: Step): Work {
  try {
    // What was refused may be possible under the new options.
    if ("options" in step) return withDrafts(read(work, { ...work.file, options: step.options }));
    if ("to" in step) return withDrafts(read(work, inOwnLayout(work.file)));
    const { work: next, warnings } = withTurn(work, step.turn, step.only);
    return { ...next, outcome: { step, warnings } };
  } catch (error) {
    return { ...work, outcome: { step, fault: faultOf(error) } };
  }
}

/** The work with its drafts and steps in the text. A draft that the text cannot take stays one. */
export function commit(work: Work): Work {
  const clean = { ...work, steps: [], outcome: undefined };
  return work.steps.reduce(withStep, withDrafts(clean));
}
