import assert from "node:assert/strict";
import { test } from "node:test";

import { PieceFile, edit } from "polyturn";

const text = (bytes) => new TextDecoder().decode(bytes);

test("a file's pieces turn by its rules, with what is on them", () => {
  const rules = { each: "*", fields: { map: "grid", items: "grid", lamp: "cell" } };
  const hut = '{"hut": {"map": ["xxx"], "items": ["k.."], "lamp": [2, 0]}}';
  const { marks, layers } = new PieceFile(hut, { rules }).turn(0, { cw: 180 }).contents;
  assert.deepEqual(marks, [
    { name: "lamp", corners: [[0.5, 0.5]], bearing: null, isInDoubt: false },
  ]);
  assert.deepEqual(layers, [{ name: "items", cells: [[2, 0, "k"]] }]);
});

test("a result names the flag that it has come to need", () => {
  const { bytes, needs } = new PieceFile('{"L": [[0,1,1],[1,0,1]]}').edited([{ turn: { cw: 90 } }]);
  assert.equal(text(bytes), '{"L": [[1,0],[0,1],[1,1]]}');
  assert.deepEqual(
    needs.map(({ flag, value }) => [flag, value]),
    [["--read-as", "matrix"]],
  );
});

test("an edit that cannot be meant is refused", () => {
  assert.throws(() => edit('{"rows": ["x"]}', [{ turn: { cw: 90, grid: 2 } }]), TypeError);
  assert.throws(() => edit('{"rows": ["x"]}', [{ rename: -1, name: "a" }]), TypeError);
  assert.throws(() => edit('{"rows": ["x"]}', [{ set: 1, key: "a", value: 1 }]), /no piece/);
});
