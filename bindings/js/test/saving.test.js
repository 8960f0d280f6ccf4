import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { Piece, editFile, loadFile, orientationsFile, rotateFile } from "polyturn";

const FLAT = '{"a": {"rows": ["xx"]}} // mine';
const UPRIGHT = '{"a": {"rows": ["x", "x"]}} // mine';

function file(context, content = FLAT) {
  const folder = fs.mkdtempSync(join(tmpdir(), "polyturn-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(join(folder, "f"), content);
  return join(folder, "f");
}

function assertAlone(path, text) {
  assert.deepEqual([fs.readdirSync(dirname(path)), fs.readFileSync(path, "utf8")], [["f"], text]);
}

test("a file keeps its layout, encoding, mode and links", (context) => {
  const wide = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const path = file(context, wide(FLAT));
  fs.chmodSync(path, 0o640);
  fs.symlinkSync("f", `${path}-link`);
  assert.deepEqual(rotateFile(`${path}-link`, { right: true }).warnings, []);
  assert.deepEqual([fs.readFileSync(path), fs.statSync(path).mode & 0o777], [wide(UPRIGHT), 0o640]);
  assert(fs.lstatSync(`${path}-link`).isSymbolicLink());
});

test("a file keeps its extended attributes", (context) => {
  const path = file(context);
  const python = (code) => execFileSync("python3", ["-c", `import os, sys; ${code}`, path]);
  try {
    python("os.setxattr(sys.argv[1], 'user.tag', b'mine')");
  } catch {
    return context.skip("no attribute can be set here");
  }
  rotateFile(path, { right: true });
  python("assert os.getxattr(sys.argv[1], 'user.tag') == b'mine'");
});

test("the name of the output gives its format", (context) => {
  const path = file(context);
  orientationsFile(path, { output: `${path}.jsonl` });
  assert.equal(JSON.parse(fs.readFileSync(`${path}.jsonl`, "utf8")).orientations.length, 4);
  assert.equal(loadFile(`${path}.jsonl`).pieces.length, 1);
});

test("nothing is written that would lose something", (context) => {
  const [path, empty] = [file(context), file(context, '{"pieces": []}')];
  for (const [input, options, fault] of [
    [path, { output: path }, { code: "left-out" }],
    [path, { to: "json" }, { code: "left-out" }],
    [empty, { output: path }, { code: "left-out" }],
    [path, { output: `${path}.png` }, { kind: "invalid" }],
    [dirname(path), {}, { kind: "io" }],
    [`${path}-none`, {}, { kind: "io" }],
  ]) {
    assert.throws(() => rotateFile(input, { right: true, ...options }), fault);
    assertAlone(path, FLAT);
  }
});

test("edits are saved unless the file has changed", (context) => {
  const path = file(context);
  const edits = [{ add: Piece.fromRows(["x"], { name: "b" }) }];
  const slowly = () => {
    rotateFile(path, { right: true });
    return edits;
  };
  assert.throws(() => editFile(path, slowly), /another program/);
  assertAlone(path, UPRIGHT);
  editFile(path, () => edits);
  assert.equal(loadFile(path).pieces.length, 2);
});
