import assert from "node:assert/strict";
import { test } from "node:test";

import { rotate, rules } from "polyturn";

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
