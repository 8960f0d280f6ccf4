import assert from "node:assert/strict";
import { test } from "node:test";

import { colorLike } from "../src/model/color.ts";
import { commit, whole } from "../src/model/commit.ts";
import { paint } from "../src/model/drawing.ts";
import { command, isForReading, isForTurning, spelled } from "../src/model/flags.ts";
import { Grid } from "../src/model/grid.ts";
import { record, redo, start, undo } from "../src/model/history.ts";
import { placeFor, splice } from "../src/model/outline.ts";
import * as work from "../src/model/work.ts";

const open = (bytes, options = {}) => work.open({ name: "a.json", bytes, options });
const saved = (own) => whole(commit(own)).file.bytes;
const painted = (own, cell, fill = {}) =>
  work.draw(own, 0, ({ cells }) => ({ cells: paint(cells, cell, fill) }));

test("one gesture undoes as one step, and a new edit ends redo", () => {
  const history = record(record(record(start(0), 1, "drag"), 2, "drag"), 3);
  assert.deepEqual(
    [undo(history).now, undo(undo(history)).now, redo(undo(history)).now],
    [2, 0, 3],
  );
  assert.equal(redo(record(undo(history), 9)).now, 9);
});

test("painting keeps a picture's padding and symbols, whichever way y grows", () => {
  const matrix = '{"T": {"matrix": [[0,0,0],[7,7,7],[0,7,0]]}} // mine';
  assert.equal(
    saved(painted(open(matrix), [0, 0], { value: 7 })),
    matrix.replace("[0,0,0]", "[7,0,0]"),
  );
  const rows = '{"y_axis": "up", "origin": [1, 1], "rows": ["#_", "##"]}';
  assert.equal(saved(painted(open(rows), [0, 0], null)), rows.replace("##", "_#"));
});

test("pieces are renamed, copied and removed in the file's own layout", () => {
  let own = open('{"a": ["#"], "b": ["##"], "c": ["###"]}');
  own = work.remove(
    work.duplicate(
      work.change(own, 2, () => ({ name: "d" })),
      own.items[1],
    ),
    0,
  );
  assert.equal(saved(own), '{"b": ["##"], "b 2": ["##"], "d": ["###"]}');
});

test("a hexagon joins squares in polyturn's layout, which another file can be given", () => {
  const lattices = (text) => open(text).items.map((item) => work.resolve(item).drawing.lattice);
  const text = saved(work.add(open('{"version": 1, "pieces": [{"rows": ["#"]}]} // mine'), "hex"));
  assert.deepEqual([lattices(text), text.endsWith("// mine")], [["square", "hex"], true]);
  const foreign = work.add(open('{"a": ["#"]}'), "hex");
  assert.throws(() => saved(foreign), { piece: "new" });
  const { file } = whole(commit(work.withStep(foreign, { to: "json" })));
  assert.deepEqual([file.name, lattices(file.bytes)], ["a.polyturn.json", ["square", "hex"]]);
});

test("a colour is typed as the file types it", () => {
  for (const [example, typed] of [
    ["red", "#ff8000"],
    ["#ABCDEF80", "#FF800080"],
    ["abcdef", "ff8000"],
    ["rgba(1,2,3,0.5)", "rgba(255,128,0,0.5)"],
    [
      [9, 9, 9],
      [255, 128, 0],
    ],
    [
      [0.5, 0, 1, 0.25],
      [1, 0.502, 0, 0.25],
    ],
    [0x80123456, 0x80ff8000],
  ])
    assert.deepEqual(colorLike("#ff8000", example), typed);
  assert.throws(() => colorLike("#ff8000", 3), /only the game/);
});

test("decimals stay as they were typed through each kind of edit", () => {
  const ring = "[[0.10,0],[4.125,1e-1],[0.3333333333333333333,2.50]]";
  const text = `{"a": {"points": ${ring}, "anchors": {"tip": [0.50,1.0]}, "id": 12345678901234567890}}`;
  const own = open(text);
  const parts = [
    work.resolve(own.items[0]).drawing.parts[0].map((all) => all.with(2, [0.3333333333333333, 3])),
  ];
  assert.equal(saved(work.draw(own, 0, () => ({ parts }))), text.replace("2.50", "3"));
  assert.equal(saved(work.change(own, 0, () => ({ name: "b" }))), text.replace('"a"', '"b"'));
  assert.equal(saved(work.duplicate(own, own.items[0])).split(ring).length, 3);
  assert(saved(work.change(own, 0, () => ({ color: "#000000" }))).includes(text.slice(0, -2)));
});

test("an outline with decimals is drawn on a grid that is fine enough", () => {
  const step = (side) =>
    work.resolve(open(`{"corners": [[0,0],[${side},0],[0,${side}]]}`).items[0]).drawing.gridStep;
  assert.deepEqual([4, 4.25, 0.0015, 100.5].map(step), [1, 0.25, 0.0001, 1]);
});

test("a new room is typed as the one before it, and has nothing in it", () => {
  for (const [hall, added] of [
    [
      '"width": 3, "height": 2, "floor": [1,1,1, 1,0,0], "items": [0,2,0, 0,0,3]',
      '"width": 3, "height": 2, "floor": [1,0,0, 0,0,0], "items": [0,0,0, 0,0,0]',
    ],
    [
      '"rows": ["xxx"], "items": ["k_g"], "doors": [{"x": 2, "y": 0, "dir": "E"}], "hp": 3',
      '"rows": ["x.."], "items": ["___"], "doors": [], "hp": 3',
    ],
    [
      '"shape": [[1,1,1]], "items": [[null,"axe",{"id":3}]], "exits": {"a": {"x":1,"y":0}}',
      '"shape": [[1,0,0]], "items": [[null,null,null]], "exits": {}',
    ],
    [
      '"rows": ["xxx"], "layers": [{"name": "k", "data": ["k.."]}], "hitbox": [[0,0],[3,0],[3,1]]',
      '"rows": ["x.."], "layers": [{"name": "k", "data": ["..."]}]',
    ],
    [
      '"cells": [[0,0],[1,0],[1,1]], "doors": [{"x":1,"y":0,"dir":"N"}]',
      '"cells": [[0,0]], "doors": []',
    ],
  ]) {
    const text = saved(work.add(open(`{"rooms": {"hall": {${hall}}}}`), "square"));
    assert.equal(text, `{"rooms": {"hall": {${hall}}, "new": {${added}}}}`);
  }
});

test("a new room keeps its shape among its layers", () => {
  const hall = '{"hall": {"layers": {"floor": ["xxx", "xx."], "items": ["k..", "..."]}}}';
  const added = JSON.parse(saved(work.add(open(hall), "square"))).new;
  assert.deepEqual([Object.keys(added), added.layers.floor], [["layers"], ["x..", "..."]]);
});

test("a gesture that ends where it began is no step", () => {
  const own = open('{"rows": ["#"]}');
  const there = record(start(own), painted(own, [1, 0]), "drag", work.isSame);
  const back = record(there, painted(there.now, [1, 0], null), "drag", work.isSame);
  assert.deepEqual(
    [there.past.length, back.past.length, painted(own, [0, 0]) === own],
    [1, 0, true],
  );
});

test("the last piece of a file stays, and says why", () => {
  const { items, file } = commit(work.remove(open('{"rows": ["#"]}'), 0));
  assert.deepEqual([file.bytes, items.length], ['{"rows": ["#"]}', 1]);
  assert.match(items[0].refusal.message, /whole file/);
});

test("a crossing is kept as a drawing, located, and not saved", () => {
  const square = open('{"corners": [[0,0],[4,0],[4,4],[0,4]]}');
  const crossed = work.draw(square, 0, () => ({
    parts: [
      [
        [
          [0, 0],
          [4, 4],
          [4, 0],
          [0, 4],
        ],
      ],
    ],
  }));
  assert.deepEqual(work.resolve(crossed.items[0]).fault.point, [2, 2]);
  assert.throws(() => saved(crossed), { name: "PolyturnError", piece: "1" });
});

test("a new corner goes into the nearest edge", () => {
  const parts = [
    [
      [
        [0, 0],
        [4, 0],
        [4, 4],
        [0, 4],
      ],
    ],
  ];
  assert.equal(splice(parts, placeFor(parts, [5, 2]), 0, [5, 2]).join(), "0,0,4,0,5,2,4,4,0,4");
});

test("each cell is found at its own centre", () => {
  for (const lattice of [
    "square",
    "hex",
    "hex-odd-r",
    "hex-even-q",
    "hex-doubled-width",
    "triangle",
  ]) {
    const grid = new Grid({ lattice, cellSize: 2, origin: [0, 0] });
    for (const cell of [
      [3, 5],
      [-7, 1],
      [40, -12],
    ])
      assert.deepEqual(grid.cellAt(grid.centre(...cell)), cell);
  }
});

test("a fix is spelled and sorted by its flags, and options become a command", () => {
  const skip = { flag: "--skip", value: "a b", more: [{ flag: "--row-col", value: null }] };
  const snap = { flag: "--snap", value: "none", more: [] };
  const mend = { flag: "--mend", value: null, more: [] };
  assert.deepEqual(
    [skip, snap, mend].map((fix) => [spelled(fix), isForReading(fix), isForTurning(fix)]),
    [
      ["--skip 'a b' --row-col", true, false],
      ["--snap none", false, true],
      ["--mend", false, false],
    ],
  );
  assert.equal(
    command("rotate", "it's.json", { cw: -5, flip: false, rowCol: true }),
    "polyturn rotate 'it'\\''s.json' --cw=-5 --row-col",
  );
});

test("a key that was skipped stays skipped through an edit", () => {
  const text = '{"a": {"corners": [[0,0],[9,0],[0,9]], "hols": [[[1,1],[2,1],[1,2]]]}}';
  const own = work.change(open(text, { skip: "hols" }), 0, () => ({ name: "b" }));
  assert.equal(saved(own), text.replace('"a"', '"b"'));
});

test("an outline that is not snapped is still drawn on a grid, and saved as it was stated", () => {
  const whole = '{"corners": [[0,0],[4,0],[0,4]]}';
  for (const text of [
    `{"grid_step": "none", "pieces": [${whole}]}`,
    `[${whole.replace("{", '{"grid_step": "none", ')}]`,
    `[${whole}, {"corners": [[0,0],[0.5,0],[0,1]]}]`,
  ]) {
    const parts = JSON.parse("[[[[0,0],[4,0],[1,4]]]]");
    const own = work.draw(open(text), 0, () => ({ parts }));
    const { drawing, piece } = work.resolve(own.items[0]);
    assert.deepEqual([drawing.gridStep, piece.snaps], [1, false]);
    assert.equal(saved(own), text.replace("[0,4]", "[1,4]"));
  }
});
