// The work that release 1.1 kept in localStorage: a file, and the edits that were not yet in it.

import { drawingOf, type Drawing } from "./drawing";
import { attempt, begin, store, type Taken } from "./storage";
import {
  add,
  change,
  draw,
  duplicate,
  parse,
  remove,
  resolve,
  type Item,
  type Kind,
  type Source,
  type Work,
} from "./work";

const KEY = "polyturn-editor-1";

interface OldItem extends Pick<Item, "id" | "base" | "name" | "color" | "changed"> {
  /** Its place in the file, unless it is new. */
  source?: number;
}

interface OldWork {
  file: Source;
  count: number;
  items: OldItem[];
  selected: number;
  turnsValues: boolean;
}

/** The old work, with all its flags in its file's options. */
export function oldWork(): Promise<OldWork | undefined> {
  return attempt(() => {
    const old = JSON.parse(localStorage.getItem(KEY) ?? "") as OldWork;
    const more = old.turnsValues && { directions: ["arrows", "lines"] };
    return { ...old, file: { ...old.file, options: { ...old.file.options, ...more } } };
  });
}

/** `fresh`, which is the file of `old` as it is read today, with the edits made again. */
function replayed(old: OldWork, fresh: Work): Work {
  let work = fresh;
  const ids = new Map<number, number>();
  for (const { id, source, base, name, color, changed } of old.items) {
    const piece = parse(base);
    const { cells, parts, origin, lattice } = drawingOf(piece);
    const isInPlace = source !== undefined && fresh.items.length === old.count;
    const from = isInPlace
      ? fresh.items[source]
      : fresh.items.find((item) => item.name === piece.name && item.name !== "new");
    const isKept = from && source !== undefined;
    if (!from) work = add(work, parts ? "outline" : (lattice.replace(/-.*/, "") as Kind));
    else if (!isKept) work = duplicate(work, from);
    const own = isKept ? from.id : work.selected;
    const isConverted = (item: Item) => !resolve(item).drawing.parts !== !parts;
    const blank: Partial<Drawing> = from ? {} : { origin, ...(parts ? { parts } : { cells }) };
    work = change(work, own, (item) => ({
      name: isKept && name === piece.name ? item.name : name,
      color,
      base: from && isConverted(item) ? base : item.base,
    }));
    if (changed ?? !from) work = draw(work, own, () => ({ ...blank, ...changed }));
    ids.set(id, own);
  }
  const kept = new Set(ids.values());
  for (const { id } of fresh.items) if (!kept.has(id)) work = remove(work, id);
  return { ...work, selected: ids.get(old.selected) ?? work.selected };
}

/** Takes up a file that was just opened. If it is that of the old work, it gets the old edits. */
export async function takeUp(fresh: Work): Promise<Taken> {
  const old = await oldWork();
  if (old?.file.name !== fresh.file.name || old.file.bytes !== fresh.file.bytes)
    return begin(fresh);
  const taken = await begin(replayed(old, fresh));
  if (await store(taken.id, taken.work)) localStorage.removeItem(KEY);
  return taken;
}
