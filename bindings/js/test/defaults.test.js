import assert from "node:assert/strict";
import { test } from "node:test";

import { Piece, check, edit, load, orientations, rotate, turnPoints, withFix } from "polyturn";

const outline = (corners, options) =>
  Piece.fromCorners(JSON.parse(corners), { origin: [0, 0], ...options });
const corners = (piece) => piece.corners().join(" ");
const fix = (flag, value, when = "", more = []) => ({ flag, value, more, when });

test("decimals are snapped only to a stated step", () => {
  const fin = outline("[[0,0],[7.07,0],[0,7.07]]");
  assert.equal(fin.snaps, false);
  assert.equal(corners(fin.turn({ right: true })), "0,0 0,7.07 -7.07,0");
  assert.equal(corners(fin.turn({ right: true, grid: 1 })), "0,0 0,7 -7,0");
});

test("whole numbers are snapped, unless their file has decimals", () => {
  const whole = '{"origin": [0,0], "corners": [[0,0],[4,0],[0,4]]}';
  // 4 cos 30° is 2√3, which is 3.46.
  assert.equal(corners(load(whole).pieces[0].turn({ cw: 30 })), "0,0 3,2 -2,3");
  const file = `[${whole}, {"corners": [[0,0],[0.5,0],[0,1]]}]`;
  const [piece] = load(file).pieces;
  for (const each of [piece, Piece.from(piece.toJSON())]) {
    assert(Math.abs(each.turn({ cw: 30 }).corners()[1][0] - 2 * Math.sqrt(3)) < 1e-14);
  }
  assert.equal(new TextDecoder().decode(edit(file, [{ replace: 0, piece }])), file);
});

test("points are snapped only to a grid", () => {
  for (const Buffer of [Float64Array, Float32Array]) {
    const points = Buffer.of(0.75, 1.25);
    assert.deepEqual(turnPoints(points, { right: true }), Buffer.of(-1.25, 0.75));
    assert.deepEqual(turnPoints(points, { right: true, grid: 1 }), Buffer.of(-1, 1));
  }
});

test("cells stay whole unless another cover is named", () => {
  const bar = Piece.fromRows(["#####"]);
  const kept = bar.turn({ cw: 45 });
  assert.deepEqual([kept.area, kept.polygons().length, kept.warnings], [5, 1, []]);
  const [{ code, fixes }] = bar.turn({ cw: 45, cover: "center" }).warnings;
  assert.deepEqual([code, fixes], ["split", [fix("--cover", "keep")]]);
});

test("a step that nobody stated tells when it is too coarse", () => {
  // (2, 0) goes to (1.41, 1.41) and snaps to (1, 1), which halves the area.
  const wedge = (options) => outline("[[0,0],[2,0],[0,2]]", options).turn({ cw: 45 });
  const [{ code, fixes }] = wedge().warnings;
  assert.deepEqual([wedge().area, code, fixes], [1, "distorted", [fix("--snap", "none")]]);
  assert.deepEqual(wedge({ grid: 1 }).warnings, []);
});

test("a piece that would vanish throws, with fixes that work", () => {
  const [speck, options] = [outline("[[0,0],[0.2,0],[0,0.25]]"), { cw: 0, grid: 1 }];
  const fixes = [
    fix("--grid", "0.25"),
    fix("--snap", "none"),
    fix("--snap", "corners", "it may break"),
  ];
  assert.throws(() => speck.turn(options), { name: "PolyturnError", code: "vanished", fixes });
  assert.deepEqual(withFix(options, fixes[0]), { cw: 0, grid: 0.25 });
  assert.deepEqual(
    fixes.map((each) => corners(speck.turn(withFix(options, each)))),
    ["0,0 0.25,0 0,0.25", "0,0 0.2,0 0,0.25", ""],
  );
});

test("a doubt throws, and each fix settles it", () => {
  const data = JSON.parse('{"pivot": [1.5,1.5], "matrix": [[0,1,0],[1,1,1],[0,0,0]]}');
  const file = JSON.stringify(data);
  const fixes = [
    fix("--pivots", "points", "pivots are points"),
    fix("--pivots", "cells", "they number cells"),
  ];
  for (const read of [() => load(file), () => rotate(file, { cw: 90 }), () => Piece.from(data)]) {
    assert.throws(read, { kind: "ambiguous", code: "guessed", fixes });
  }
  assert.deepEqual(check(file).errors[0].fixes, fixes);
  assert.deepEqual(
    fixes.map((each) => Piece.from(data, withFix({}, each)).origin.join()),
    ["1.5,1.5", "2,2"],
  );
  assert.throws(() => load("[[1,"), { code: null, fixes: [] });
  assert.throws(() => turnPoints(Float64Array.of(1), { cw: 1 }), { code: null, fixes: [] });
});

test("a fix adds all its flags to those that were given", () => {
  const more = [
    { flag: "--read-as", value: "cells" },
    { flag: "--row-col", value: null },
  ];
  assert.deepEqual(withFix({ skip: "a" }, fix("--skip", "b c", "", more)), {
    skip: ["a", "b c"],
    readAs: "cells",
    rowCol: true,
  });
});

test("a doubt that was settled does not come back", () => {
  const data = JSON.parse('{"corners": [[0,0],[9,0],[0,9]], "hols": [[[1,1],[2,1],[1,2]]]}');
  const slip = { code: "unknown-key", fixes: [fix("--skip", "hols", "it is your own")] };
  assert.throws(() => Piece.from(data), slip);
  const turned = Piece.from(data, { skip: "hols" }).with({ name: "a" }).turn({ right: true });
  assert.deepEqual([turned.area, turned.toJSON().hols], [40.5, data.hols]);
  assert.throws(() => Piece.fromCorners(data.corners).with({ hols: data.hols }), slip);

  const cells = JSON.parse("[[0,0,0],[1,-1,0],[1,0,-1]]");
  assert.throws(() => Piece.fromCells(cells).turn({ cw: 60 }), { code: "guessed" });
  assert.equal(Piece.fromCells(cells, { lattice: "square" }).turn({ cw: 60 }).area, 3);
});

test("a table that was drawn otherwise is replaced only by mend", () => {
  const file = '{"gate":{"states":[["###"],["#.#"]]}}';
  const fixes = [fix("--mend", null, "they may be replaced")];
  assert.throws(() => orientations(file, { to: "same" }), { code: "left-out", fixes });
  assert.equal(
    orientations(file, { to: "same", mend: true }).text,
    '{"gate":{"states":[["###"],["#","#","#"]]}}',
  );
});
