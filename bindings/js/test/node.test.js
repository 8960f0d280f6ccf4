import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as polyturn from "polyturn";

import { cases } from "./frozen.js";

const { Piece, PolyturnError, RotationSystem, turnArray, turnPoints } = polyturn;
const ring = Piece.fromRows(["###", "#.#", "###"]);
const node = (script, ...flags) =>
  execFileSync(process.execPath, [...flags, "--input-type=module", "-e", script], {
    encoding: "utf8",
  });

test("the frozen files give the bytes of the command", () => {
  assert(cases.length > 300);
  for (const [job, input, options, expected] of cases) {
    assert.equal(polyturn[job](input, options).text, expected);
  }
});

test("the README's examples print what it says", () => {
  const examples = [...readFileSync("README.md", "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.equal(examples.length, 8);
  for (const [, code] of examples) {
    assert.equal(node(code), [...code.matchAll(/; \/\/ (.*\n)/g)].map((said) => said[1]).join(""));
  }
});

test("a piece gives plain values", () => {
  assert.deepEqual(
    Piece.fromMatrix([
      [0, 2, 0],
      [3, 4, 5],
    ])
      .turn({ right: true })
      .matrix(),
    [
      [3, 0],
      [4, 2],
      [5, 0],
    ],
  );
  assert.deepEqual(
    [ring.area, ring.origin, ring.symmetry()],
    [8, [1.5, 1.5], { order: 4, mirror: true }],
  );
  assert.deepEqual([ring.corners().length, ring.triangles().indices.length], [8, 8]);
  assert(Piece.from(JSON.parse(JSON.stringify(ring))).isSame(Piece.fromCells(ring.cells())));
  const [first, second] = Piece.fromRows(["#####"]).orientations({ every: 45, cover: "center" });
  assert.deepEqual([first.warnings, second.cw, second.warnings[0].code], [[], 45, "split"]);
});

test("an edit changes only what was changed", () => {
  const text =
    '{"a": {"rows": ["xx"], "id": 12345678901234567890}, /* keep */ "b": {"rows": ["x"]}}';
  const edited = (keys) => {
    const piece = polyturn.load(text).pieces[0].with({ rows: ["xxx"], ...keys });
    return new TextDecoder().decode(polyturn.edit(text, [{ replace: 0, piece }]));
  };
  assert.equal(edited({ origin: null }), text.replace("xx", "xxx"));
  // The default of a 2×1 box is (1, 1), which a 3×1 box must state.
  assert.equal(edited({}), text.replace("xx", "xxx").replace("890}", '890, "origin": [1,1]}'));
});

test("arrays and buffers turn", () => {
  const rows = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const turned = (options) => turnArray(rows, options).join(" ");
  assert.deepEqual(
    [{ cw: 0 }, { cw: 90 }, { cw: 180 }, { left: true }, { flip: true, right: true }].map(turned),
    ["1,2,3 4,5,6", "4,1 5,2 6,3", "6,5,4 3,2,1", "3,6 2,5 1,4", "6,3 5,2 4,1"],
  );
  for (const Buffer of [Float64Array, Float32Array]) {
    const points = Buffer.of(3, 1, 0, 2);
    polyturn.turnPointsInPlace(points, { right: true, origin: [1, 1] });
    assert.deepEqual(points, Buffer.of(1, 3, 0, 0));
  }
  assert.deepEqual(turnPoints([[4, 0]], { cw: 30, grid: 1 }), [[3, 2]]);
});

test("bad input throws, and the module goes on working", () => {
  const [srs, start] = [RotationSystem.builtin("srs"), { at: [-1, 0], state: "R" }];
  const located = { name: "PolyturnError", kind: "invalid", line: 2, column: 25, piece: "a" };
  const calls = [
    [located, () => polyturn.rotate('{"pieces": [\n  {"name": "a", "rows": 7}]}', { cw: 90 })],
    [TypeError, () => polyturn.rotate(7, { cw: 90 })],
    [TypeError, () => Piece.fromRows("#")],
    [TypeError, () => ring.isSame({})],
    [TypeError, () => turnPoints([[1, "2"]], { cw: 1 })],
    [TypeError, () => srs.cells(5, start)],
    [PolyturnError, () => ring.turn({ cw: NaN })],
    [PolyturnError, () => ring.turn({ clockwise: 90 })],
    [PolyturnError, () => ring.turn()],
    [
      PolyturnError,
      () =>
        ring.with({
          corners: [
            [0, 0],
            [2, 2],
            [2, 0],
            [0, 2],
          ],
        }),
    ],
    [PolyturnError, () => turnPoints(Float64Array.of(1, 2, 3), { cw: 1 })],
    [PolyturnError, () => turnPoints(Float64Array.of(NaN, 2), { cw: 1 })],
    [PolyturnError, () => turnArray([[1], [1, 2]], { left: true })],
    [PolyturnError, () => srs.turn("T", { at: [0.5, 0], state: "R" }, "cw", [])],
    [RangeError, () => srs.turn("T", start, "cw", () => Array(-1))],
  ];
  for (const [expected, call] of calls) {
    assert.throws(call, expected);
    assert.equal(srs.turn("T", start, "cw", ["....", "....", "...."]).test, 1);
  }
});

test("a game loop does not grow the engine's memory", () => {
  const script = `
    const Instance = WebAssembly.Instance;
    let memory;
    WebAssembly.Instance = function (...args) {
      const instance = new Instance(...args);
      memory = instance.exports.memory;
      return instance;
    };
    const { Piece, RotationSystem } = await import("polyturn");
    const play = (turns) => {
      for (let i = 0; i < turns; i++) {
        Piece.fromRows([".#.", "###"]).turn({ right: true }).cells();
        RotationSystem.builtin("srs").turn("T", { at: [0, 0], state: "0" }, "cw", () => false);
      }
      return memory.buffer.byteLength;
    };
    console.log(play(100) - play(20000));`;
  assert.equal(node(script), "0\n");
});

test("a doubt that comes from another piece of the file stops a turn", () => {
  const file = '[{"rows":["###"],"doors":[[2,0]]},{"rows":["##"],"doors":[[7,7]]}]';
  const [piece] = polyturn.load(file).pieces;
  assert.throws(() => polyturn.rotate(file, { right: true }), { code: "guessed" });
  assert.throws(() => piece.turn({ right: true }), { code: "guessed" });
  assert.throws(() => piece.with({ name: "hall" }).orientations(), { code: "guessed" });
  assert.equal(piece.with({ doors: null }).turn({ right: true }).area, 3);
  const [kept] = polyturn.load(file, { skip: "doors" }).pieces;
  assert.deepEqual(kept.turn({ right: true }).toJSON().doors, [[2, 0]]);
});

test("a piece from plain values has the warnings of its file", () => {
  // The outline touches itself at (2, 0).
  const corners = JSON.parse("[[0,0],[4,0],[4,2],[2,0],[0,2]]");
  const { warnings } = polyturn.load(JSON.stringify({ corners }));
  assert.notDeepEqual(warnings, []);
  assert.deepEqual(Piece.fromCorners(corners).warnings, warnings);
});

test("a Tiled map is never given back half turned", () => {
  const polygon = [
    { x: 0, y: 0 },
    { x: 16, y: 0 },
    { x: 0, y: 8 },
  ];
  const tiles = { type: "tilelayer", name: "floor", width: 2, height: 1, data: [1, 2] };
  const map = {
    type: "map",
    orientation: "orthogonal",
    width: 2,
    height: 1,
    tilewidth: 8,
    tileheight: 8,
  };
  const shapes = { type: "objectgroup", name: "walls", objects: [{ id: 1, x: 0, y: 0, polygon }] };
  for (const layers of [[tiles], [tiles, shapes]]) {
    assert.throws(
      () => polyturn.rotate(JSON.stringify({ ...map, layers }), { right: true, to: "same" }),
      {
        message: /cannot turn a whole Tiled map/,
        help: /polyturn command/,
      },
    );
  }
  assert.throws(() => polyturn.rotate("<map></map>", { right: true, to: "same" }), PolyturnError);
});

test("flipY and angles reach the engine", () => {
  const ell = Piece.fromRows(["#.", "##"]);
  assert.deepEqual(ell.turn({ flipY: true }).toJSON().rows, ["##", "#."]);
  assert.deepEqual(
    ell.orientations({ angles: [0, 270] }).map((own) => own.cw),
    [0, 270],
  );
  assert.throws(() => polyturn.rotate(String(ell), { right: true, upright: true }), /Tiled map/);
});
