// The file that the work has become.

import { PolyturnError, edit, rotate, type Edit, type Piece, type ReadOptions } from "polyturn";

import { faultOf, reread, resolve, toBytes, type Item, type Work } from "./work";

export interface Saved {
  name: string;
  bytes: Uint8Array;
  options: ReadOptions;
  /** Why it is in polyturn's layout, if the file's own cannot hold the edits. */
  reason?: string;
}

function pieceOf(item: Item): Piece {
  const { piece, fault } = resolve(item);
  if (piece) return piece;
  throw new PolyturnError({ kind: "shape", message: "", ...fault, piece: item.name });
}

export function save({ file, items, count }: Work): Saved {
  const edits: Edit[] = [];
  const kept = new Set(items.map((item) => item.source));
  for (const item of items) {
    const isUntouched =
      !item.changed && !item.color && (JSON.parse(item.base) as Piece).name === item.name;
    if (item.source === undefined) edits.push({ add: pieceOf(item) });
    else if (!isUntouched) edits.push({ replace: item.source, piece: pieceOf(item) });
  }
  for (let index = count - 1; index >= 0; index--)
    if (!kept.has(index)) edits.push({ remove: index });
  try {
    return { ...file, bytes: edit(toBytes(file.bytes), edits, file.options) };
  } catch (error) {
    // A line states its own version, and a document states one for all.
    const lines = items.map((item) => String(pieceOf(item)));
    const pieces = lines.map((line) => line.replace(/^\{"version": 2, /, "{"));
    const version = pieces.some((piece, index) => piece !== lines[index]) ? 2 : 1;
    const document = `{"version": ${version}, "pieces": [${pieces.join()}]}`;
    // Saving moves no corner, even one that is off its grid.
    const { text, options } = reread((options) => ({
      text: rotate(document, { ...options, cw: 0, snap: "none" }).text,
      options,
    }));
    const name = `${file.name.replace(/\.\w+$/, "")}.polyturn.json`;
    return {
      name,
      bytes: new TextEncoder().encode(text),
      options,
      reason: faultOf(error).message,
    };
  }
}
