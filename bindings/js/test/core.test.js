// Holds the core to the engine: its WebAssembly, and the command for kicks.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import * as polyturn from "polyturn";
import { Cells, Outline, PolyturnError, RotationSystem, turnPoints } from "polyturn/core";

import * as engine from "../generated/engine.js";

engine.initSync({ module: readFileSync("dist/polyturn.wasm") });
const { Piece } = polyturn;

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const below = (count) => Math.floor(random() * count);
const pick = (...all) => all[below(all.length)];
const list = (length, make) => Array.from({ length }, make);
const picture = (width, height, share) =>
  list(height, () => list(width, () => (random() < share ? "#" : ".")).join(""));
const flips = () => ({ flip: random() < 0.3, flipY: random() < 0.3 });
const degrees = () =>
  pick(90 * below(9), 15 * below(48), below(7200) / 10, random() * 720, 1e-20, 1e22) * pick(1, -1);
const outcome = (work) => {
  try {
    return work();
  } catch (error) {
    return (typeof error === "string" ? JSON.parse(error) : error).kind ?? assert.fail(error);
  }
};

test("points have the engine's bits, at ties and limits too", () => {
  const number = () =>
    pick(
      0,
      below(9),
      below(41) / 2,
      below(999) / 20,
      random() * 99,
      below(2e7) / 4,
      2 ** -below(40),
    ) * pick(1, 1, -1);
  for (let round = 0; round < 12000; round++) {
    const options = {
      [pick("cw", "ccw")]: degrees(),
      ...flips(),
      origin: pick([0, 0], [0.5, 0], [number(), number()]),
      grid: pick(undefined, undefined, 1, 1, 0.1, 0.25, 0.3, 16, 0.001, 1.234567, 1.23456789),
      yAxis: pick("down", "up"),
    };
    const [Buffer, reference] = pick(
      [Float64Array, engine.turn_f64],
      [Float32Array, engine.turn_f32],
    );
    const points = Buffer.from(list(8, number));
    const copy = points.slice();
    assert.deepEqual(
      outcome(() => turnPoints(points, options)),
      outcome(() => reference(copy, JSON.stringify(options)) ?? copy),
      JSON.stringify([options, [...points]]),
    );
  }
});

test("long buffers have the engine's bits, wherever their ties and far points lie", () => {
  for (let round = 0; round < 60; round++) {
    const options = { cw: pick(90, 30, degrees()), origin: [below(9) / 2, 0], grid: pick(1, 0.1) };
    const [Buffer, reference] = pick(
      [Float64Array, engine.turn_f64],
      [Float32Array, engine.turn_f32],
    );
    const scale = pick(1, 1e3, 1e5, 1e8);
    const number = () => (random() < 0.02 ? below(2e4) / 20 : (2 * random() - 1) * scale);
    const points = Buffer.from(list(pick(2046, 2048, 2050, 5000), number));
    const turned = turnPoints(points, options);
    reference(points, JSON.stringify(options));
    assert.deepEqual(turned, points, JSON.stringify([options, scale]));
  }
});

test("the finest and the coarsest grids give the engine's bits, up to their reach", () => {
  for (let round = 0; round < 2000; round++) {
    const grid = Number(`${pick(1, 2.5)}e${below(36) - 18}`);
    const options = { cw: degrees(), grid };
    const points = Float64Array.from(list(2, () => random() * grid * pick(1, 1e4, -1e9, 1.2e9)));
    assert.deepEqual(
      outcome(() => turnPoints(points, options)),
      outcome(() => engine.turn_f64(points, JSON.stringify(options)) ?? points),
      JSON.stringify(options),
    );
  }
});

test("points past a limit are refused, and a buffer of any length is left as it was", () => {
  for (const length of [4, 10000])
    for (const [last, kind] of [
      [2e9, "limit"],
      [Infinity, "invalid"],
      [NaN, "invalid"],
    ]) {
      const points = new Float64Array(length).fill(3).fill(last, -1);
      const before = points.slice();
      assert.throws(() => polyturn.turnPointsInPlace(points, { cw: 37, grid: 1 }), { kind });
      assert.deepEqual(points, before);
    }
});

test("a Float32Array means its shortest decimals, as Rust's f32 does", () => {
  const powers = list(196, (_, index) => 2 ** (index - 149));
  const sizes = [...powers, ...list(20000, () => random() * 10 ** (below(24) - 10))];
  for (const size of Float32Array.from(sizes)) {
    // About the value itself, all that is left is its distance from its decimal.
    const options = { cw: 180, origin: [size / 2, 0] };
    const points = Float32Array.of(size, 0);
    const turned = turnPoints(points, options);
    engine.turn_f32(points, JSON.stringify(options));
    assert.deepEqual(turned, points, String(size));
  }
  // As a float, 0.35 is below the tie.
  assert.deepEqual(
    turnPoints(Float32Array.of(0.35, 0), { cw: 0, grid: 0.1 }),
    Float32Array.of(0.4, 0),
  );
});

test("cells turn, move and overlap as pieces do", () => {
  for (let round = 0; round < 400; round++) {
    const rows = picture(1 + below(4), 1 + below(4), 0.6);
    if (!rows.join("").includes("#")) continue;
    const pivot = {
      yAxis: pick("down", "up"),
      origin: pick(undefined, undefined, [1.5, -0.5], [2, 0]),
    };
    let [own, piece] = [Cells.fromRows(rows, pivot), Piece.fromRows(rows, pivot)];
    if (round % 2) [own, piece] = [Cells.from(own, pivot), Piece.fromCells(own.cells(), pivot)];
    const [first, firstPiece] = [own, piece];
    for (let step = 0; step < 2; step++) {
      const options = { cw: 90 * below(4), ...flips(), normalize: random() < 0.3 };
      const offset = [below(5) - 2, below(5) - 2];
      [own, piece] = [own.turn(options).moved(offset), piece.turn(options).moved(offset)];
      assert.deepEqual(
        [own.cells(), own.origin, own.overlaps(first)],
        [piece.cells().map((cell) => cell.slice(0, 2)), piece.origin, piece.overlaps(firstPiece)],
      );
    }
  }
});

test("outlines turn, move, overlap and fit as pieces do", () => {
  const seen = { refused: 0, true: 0, false: 0 };
  let last;
  for (let round = 0; round < 900; round++) {
    const scale = pick(1, 1, 10 / 3);
    const corners = list(3 + below(3), () => list(2, () => Number((below(6) / scale).toFixed(1))));
    const pivot = { yAxis: pick("down", "up") };
    const source = outcome(() =>
      round % 5 ? Piece.fromCorners(corners, pivot) : Piece.fromRows(picture(4, 4, 0.75), pivot),
    );
    if (typeof source === "string") {
      assert.throws(() => Outline.from(corners), { kind: "shape" });
      seen.refused++;
      continue;
    }
    const parts = source.polygons().map(([corners, ...holes]) => ({ corners, holes }));
    const options = { cw: pick(90 * below(4), degrees()), ...flips(), normalize: random() < 0.3 };
    // Rounding at a slant makes the engine mend rings that touch.
    if (source.polygons().flat().length > 1) options.cw = 90;
    const offset = [below(5) - 2, pick(0, 1, 0.3)];
    const piece = Piece.from({ parts }, pivot)
      .turn({ ...options, snap: "none" })
      .moved(offset);
    const own = Outline.fromPolygons(source.polygons(), pivot).turn(options).moved(offset);
    assert.deepEqual([own.polygons(), own.origin], [piece.polygons(), piece.origin]);
    if (last) {
      assert.equal(own.overlaps(last.own), piece.overlaps(last.piece));
      seen[own.overlaps(last.own)]++;
    }
    const wall = [below(4), below(4)];
    const hits = piece.overlaps(Piece.fromCells([wall], pivot));
    assert.equal(own.overlaps(Cells.from([wall])), hits);
    assert.equal(
      own.fits([7, 0], (x, y) => x - 7 === wall[0] && y === wall[1]),
      !hits,
    );
    last = { own, piece };
  }
  assert(Math.min(...Object.values(seen)) > 50, JSON.stringify(seen));
});

test("every built-in system kicks as the command does, with y down or up", () => {
  for (const name of RotationSystem.builtinNames()) {
    const [down, up] = [RotationSystem.builtin(name), RotationSystem.builtin(name, "up")];
    const read = polyturn.RotationSystem.read(polyturn.builtin(name));
    const resolved = JSON.parse(
      JSON.parse(engine.resolve_system(Buffer.from(polyturn.builtin(name))))[0],
    );
    const attempts = list(3000, () => ({
      board: picture(6, 6, 0.2),
      piece: pick(...down.pieces),
      state: pick("0", "R", "2", "L"),
      at: [below(6) - 1, below(7) - 2],
      turn: pick("cw", "ccw", "half"),
      floor_kicks: below(2),
    })).filter((own) => down.fits(own.piece, { at: own.at, state: own.state }, own.board));
    assert(attempts.length > 300);
    const input = attempts.map((own) => JSON.stringify(own)).join("\n");
    const answers = execFileSync("../../target/debug/polyturn", ["kick", "--system", name], {
      input,
    });
    for (const [index, line] of String(answers).trim().split("\n").entries()) {
      const { board, piece, state, at, turn, floor_kicks: floorKicks } = attempts[index];
      const answer = JSON.parse(line);
      const kick = down.turn(piece, { at, state, floorKicks }, turn, board);
      const placement = {
        at: answer.at,
        state: answer.state,
        floorKicks: answer.floor_kicks ?? floorKicks,
      };
      assert.deepEqual(kick, answer.turned ? { placement, test: answer.kick } : null, line);
      assert.deepEqual(read.turn(piece, { at, state, floorKicks }, turn, board), kick);

      const mirror = ([x, y]) => [x, 1 - resolved.pieces[piece].size[1] - y];
      const isBlocked = (x, y) => x < 0 || x > 5 || (y <= 0 && board[-y]?.[x] !== ".");
      assert.deepEqual(
        up.turn(piece, { at: mirror(at), state, floorKicks }, turn, isBlocked),
        kick && { ...kick, placement: { ...placement, at: mirror(placement.at) } },
      );
    }
  }
});

test("a grid is solid on all four sides, and a character is one cell", () => {
  const dot = Cells.fromRows([[1]]);
  const fits = (board) =>
    [
      [0, 0],
      [1, 0],
      [2, 0],
      [-1, 0],
      [1, -1],
      [1, 1],
    ].map((at) => dot.fits(at, board));
  for (const board of [["#."], ["👍🏽."], [[{}, null]], [Uint8Array.of(7, 0)]]) {
    assert.deepEqual(fits(board), [false, true, false, false, false, false]);
  }
});

test("typed arrays from another realm are taken", () => {
  for (const kind of ["Float64Array", "Float32Array"]) {
    const points = runInNewContext(`${kind}.of(3, 1)`);
    polyturn.turnPointsInPlace(points, { right: true });
    assert.deepEqual([...turnPoints(points, { right: true })], [-3, -1]);
  }
  const file = runInNewContext("Uint8Array.from(bytes)", {
    bytes: Buffer.from('{"rows": ["##"]}'),
  });
  assert.equal(polyturn.load(file).pieces[0].area, 2);
});

test("bad input to the core throws, and leaves a buffer as it was", () => {
  const [bar, points] = [Cells.fromRows(["##"]), Float64Array.of(1, 2, NaN, 4)];
  const sliver = Outline.from([
    [0, 0],
    [9, 0],
    [9, 1],
  ]);
  for (const [message, call] of [
    [/finite/, () => polyturn.turnPointsInPlace(points, { right: true })],
    [/right angles/, () => bar.turn({ cw: 45 })],
    [/leaves the grid/, () => bar.turn({ right: true, origin: [1, 0.5] })],
    [/"clockwise"/, () => bar.turn({ clockwise: 90 })],
    [/only one/, () => bar.turn({ cw: 90, left: true })],
    [/no turn/, () => bar.turn({})],
    [/whole/, () => bar.moved([0.5, 0])],
    [/limit/, () => bar.moved([1e9, 0])],
    [/no cell/, () => Cells.from([])],
    [/as wide/, () => bar.fits([0, 0], ["..", "."])],
    [/under 3/, () => sliver.turn({ cw: 0, grid: 4 })],
    [/no built-in system/, () => RotationSystem.builtin("none")],
  ]) {
    assert.throws(call, (error) => error instanceof PolyturnError && message.test(error.message));
  }
  assert.deepEqual(points, Float64Array.of(1, 2, NaN, 4));
});
