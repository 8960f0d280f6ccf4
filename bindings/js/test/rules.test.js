import assert from "node:assert/strict";
import { test } from "node:test";

import { Piece, load, rotate, rules } from "polyturn";

const right = { right: true, to: "same" };

test("rules are an object or its text", () => {
  // In a box 2 high, a right turn takes the cell (x, y) to (1 - y, x).
  const room = { w: 3, h: 2, door: { x: 2, y: 0, dir: "north" }, tint: [2, 0] };
  const turned = { w: 2, h: 3, door: { x: 1, y: 2, dir: "east" }, tint: [2, 0] };
  const own = { fields: { "w,h": "size", "door.x,y": "cell", "door.dir": { role: "facing" } } };
  for (const given of [own, `// mine\n${JSON.stringify(own)}`]) {
    const { text } = rotate(JSON.stringify(room), { ...right, rules: given });
    assert.deepEqual(JSON.parse(text), turned);
  }
});

test("the rules of a file turn it as no rules do", () => {
  const file = '{"T": {"shape": [[0,1,0],[1,1,1]]}}';
  const { text } = rotate(file, { ...right, rules: rules(file).text });
  assert.equal(text, '{"T": {"shape": [[1,0],[1,1],[1,0]]}}');
});

test("a fault in the rules has its place in them", () => {
  assert.throws(() => rotate("{}", { ...right, rules: '{"fields": {\n"map": "gird"}}' }), {
    message: /option "rules".*gird/,
    line: 2,
    column: 8,
  });
});

test("a room turns whole with no option", () => {
  const doors = [{ x: 2, y: 0, facing: "north" }];
  const room = { rows: ["##+", "#.."], roof: ["a..", "..b"], doors, tint: [255, 128, 0] };
  assert.deepEqual(JSON.parse(rotate(JSON.stringify(room), right).text), {
    rows: ["##", ".#", ".+"],
    roof: [".a", "..", "b."],
    doors: [{ x: 1, y: 2, facing: "east" }],
    tint: [255, 128, 0],
  });
});

test("a floor plan turns together or apart", () => {
  const plan = `[{"name": "hall", "corners": [[0,0],[4,0],[4,2],[0,2]]},
    {"name": "bath", "corners": [[4,0],[6,0],[6,2],[4,2]]}]`;
  const corner = (more) => JSON.parse(rotate(plan, { ...right, ...more }).text)[1].corners[0];
  assert.throws(() => corner({}), { code: "guessed" });
  assert.deepEqual(corner({ together: true }), [4, 2]);
  assert.deepEqual(corner({ apart: true }), [6, 0]);
});

test("a piece remembers which values were to stay", () => {
  const room = '{"rows": ["#→#"], "doors": [[2, 0]], "origin": "cave"}';
  const [piece] = load(room, { skip: ["doors", "origin"], directions: "none" }).pieces;
  for (const own of [piece, piece.with({ name: "b" }), piece.turn({ cw: 0 })]) {
    const { rows, doors, origin } = own.turn({ right: true }).toJSON();
    assert.deepEqual([rows, doors, origin], [["#", "→", "#"], [[2, 0]], [1.5, 0.5]]);
  }
  const stairs = Piece.fromRows(["#>#"], { directions: "none" });
  assert.equal(stairs.orientations({ distinct: true }).length, 2);
  assert.equal(stairs.symmetry().order, 2);
  assert(stairs.isSame(stairs.turn({ right: true }), "turns"));
});
