// After any edits, the text loads to what is shown, and no other text has changed.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "polyturn";

import { commit } from "../src/model/commit.ts";
import { paint } from "../src/model/drawing.ts";
import * as work from "../src/model/work.ts";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = 25;

/** Each has a piece on a line, and the same four cells in its notation. */
const SHAPES = {
  rows: "art: 1, rows: ['X..', 'XXX']",
  matrix: '"shape": [[1,0,0],[1,1,1]], "width": 3, "height": 2',
  cells: '"blocks": [{"x": 0, "y": 0}, {"x": 0, "y": 1}, {"x": 1, "y": 1}, {"x": 2, "y": 1}]',
  table: '"states": [["X..","XXX"], [".X",".X","XX"], ["XXX","..X"], ["XX","X.","X."]]',
};
const piece = (shape, name) => `${name}${shape}, "color": "#AA0000", "hp": 1.50}`;
const NAMES = ["a", "b", "c"];
const LAYOUTS = {
  map: (shape) =>
    `// top\r\n{\r\n${NAMES.map((name) => `  ${piece(shape, `"${name}": {`)}, // ${name}\r\n`).join("")}}`,
  list: (shape) =>
    `{"title": "x", "pieces": [\n${NAMES.map((name) => `\t${piece(shape, `{"name": "${name}", `)},\n`).join("")}]}\n`,
};

function randoms(seed) {
  let state = seed;
  return (count) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
}

/** Cells as text, wherever they lie. */
function outline(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells.map(([x, y]) => `${x - left},${y - top}`).sort();
}

const facts = ({ name, cells, color }) => [name, outline(cells), color];

/** Each gives the work with one edit of `item`, and does the same to the plain list `meant`. */
const EDITS = {
  rename(own, item, meant, index, random) {
    meant[index].name = `n${random(1e9)}`;
    return work.change(own, item.id, () => ({ name: meant[index].name }));
  },
  recolour(own, item, meant, index, random) {
    meant[index].color = [170, random(256), random(256)];
    const color = `#${Buffer.from(meant[index].color).toString("hex")}`;
    return work.change(own, item.id, () => ({ color }));
  },
  paint(own, item, meant, index, random) {
    const { cells } = work.resolve(item).drawing;
    const [x, y] = cells[random(cells.length)];
    const isErasing = cells.length > 2 && random(3) === 0;
    const at = isErasing ? [x, y] : [x + random(3) - 1, y + random(3) - 1];
    meant[index].cells = paint(cells, at, isErasing ? null : {});
    return work.draw(own, item.id, () => ({ cells: meant[index].cells }));
  },
  turn(own, item, meant, index) {
    meant[index].cells = meant[index].cells.map(([x, y]) => [-y, x]);
    return work.withStep(own, { turn: { cw: 90 }, only: item.id });
  },
  duplicate(own, item, meant, index) {
    const next = work.duplicate(own, item);
    meant.splice(index + 1, 0, { ...meant[index], name: next.items[index + 1].name });
    return next;
  },
  remove(own, item, meant, index) {
    if (meant.length < 3) return own;
    meant.splice(index, 1);
    return work.remove(own, item.id);
  },
};

for (const [layout, write] of Object.entries(LAYOUTS))
  for (const [form, shape] of Object.entries(SHAPES))
    test(`edits of ${form} in a ${layout} change only what was edited (seed ${SEED})`, () => {
      const random = randoms(SEED * 7919 + layout.length * 104729 + shape.length * 1299709);
      const cells = JSON.parse("[[0,0],[0,1],[1,1],[2,1]]");
      const meant = NAMES.map((name) => ({ name, cells, color: [170, 0, 0] }));
      let own = work.open({ name: "a.json", bytes: write(shape), options: {} });
      for (let step = 0; step < STEPS; step++) {
        const kind = Object.keys(EDITS)[random(6)];
        const [index, before] = [random(meant.length), own.file.bytes];
        const item = own.items[index];
        own = commit(EDITS[kind](own, item, meant, index, random));
        const after = own.file.bytes;
        const why = `${kind} of ${item.name} in\n${before}\ngave\n${after}`;
        const fault = own.outcome?.fault ?? own.items.find((each) => each.refusal)?.refusal;
        assert.equal(fault?.message, undefined, `${fault?.message}: ${why}`);

        const loaded = load(after, own.file.options).pieces.map((each) =>
          facts({ name: each.name, cells: each.cells(), color: each.color }),
        );
        const shown = own.items.map((each) => {
          const { drawing, color } = work.resolve(each);
          return facts({ name: each.name, cells: drawing.cells, color });
        });
        assert.deepEqual(loaded, meant.map(facts), why);
        assert.deepEqual(shown, loaded, why);

        const lines = (text) => text.split("\n").filter((line) => line.includes('"hp": 1.50}'));
        const [old, now] = [lines(before), lines(after)];
        const comments = (text) => text.match(/\/\/ \w+/g);
        assert.deepEqual(comments(after), comments(before), why);
        if (kind === "duplicate")
          assert.equal(after.replace(`${now[index + 1]}\n`, ""), before, why);
        else if (kind === "remove" && now.length < old.length) {
          const bare = (all) => all.map((line) => line.replace(/\s*\/\/.*/s, "").trimEnd());
          assert.deepEqual(bare(now), bare(old.toSpliced(index, 1)), why);
        } else assert.equal(after, before.replace(old[index], now[index]), why);
        if (kind === "rename")
          assert.equal(now[index], old[index].replace(`"${item.name}"`, `"${meant[index].name}"`));
        if (kind === "recolour") {
          const hex = Buffer.from(meant[index].color).toString("hex").toUpperCase();
          assert.equal(now[index], old[index].replace(/#\w{6}/, `#${hex}`));
        }
      }
    });
