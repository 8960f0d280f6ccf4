// What is shown is what is saved.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { load } from "polyturn";

import { env, folder, job } from "./page.js";

const run = (command) =>
  execFileSync("sh", ["-c", command], { cwd: folder, env, encoding: "utf8" });
const pick = (page, index) => page.locator("nav li button").nth(index).click();
const settled = (page) => page.locator('.file[aria-busy="false"]').waitFor();

job("a turn is a preview until it is applied", async ({ page, open, press, take }) => {
  const text = '{"a": ["x.", "xx"], "b": ["x.", "xx"]} // mine';
  await open("two.json", text);
  assert.equal(await take("Save"), text);
  await press("Apply to this piece");
  await page.getByText("The turn is in the file").waitFor();
  assert.equal(await take("Save"), '{"a": ["xx", "x."], "b": ["x.", "xx"]} // mine');
  await press("Apply to all");
  assert.equal(await take("Save"), '{"a": ["xx", ".x"], "b": ["xx", "x."]} // mine');
  await press("Undo");
  await press("Undo");
  assert.equal(await take("Save"), text);
});

job("two names are swapped, and nothing else changes", async ({ page, open, take }) => {
  const write = (a, b) => `{"${a}": {"rows": ["x"], "hp": 1.0}, // one\n "${b}": {"rows": ["xx"]}}`;
  await open("swap.json", write("a", "b"));
  await page.getByLabel("Name").fill("b");
  await pick(page, 1);
  await page.getByText("is not in the file as shown").waitFor();
  await page.getByLabel("Name").fill("a");
  assert.equal(await take("Save"), write("b", "a"));
});

job("a room grows with its size, layer and door", async ({ page, open, drag, take }) => {
  const room = (rows, width, items, x) =>
    `{"hall": {"rows": ${rows}, "width": ${width}, "height": 2, "items": ${items}, "doors": [{"x": ${x}, "y": 0, "dir": "E"}]}}`;
  await open("room.json", room('["xx", "xx"]', 2, '["k.", ".g"]', 1));
  const stage = page.locator(".stage");
  assert.deepEqual(await stage.locator(".layer").allTextContents(), ["k", "g"]);
  assert.match(
    await stage.locator(".facing").getAttribute("transform"),
    /^translate\(1.5 0.5\).*rotate\(90\)/,
  );
  await page.locator('.turn .facing[transform$="rotate(180)"]').waitFor();
  await drag([-0.5, 0.5]);
  assert.equal(await take("Save"), room('["xxx", ".xx"]', 3, '[".k.", "..g"]', 2));
});

job("a new piece and a colour are typed as their group is", async ({ page, open, add, take }) => {
  const piece = (name, shape, color) => `"${name}": {"shape": ${shape}, "Colour": ${color}}`;
  const file = (...more) =>
    `{"easy": {${[piece("a", "[[1,1,1]]", "[255, 0, 0]"), ...more].join(", ")}}, "hard": {${piece("b", "[[1,1,1]]", "[0, 9, 0]")}}}`;
  await open("groups.json", file());
  await add("Squares");
  await page.getByLabel("Colour").fill("#102030");
  assert.equal(await take("Save"), file(piece("new", "[[1,0,0]]", "[16, 32, 48]")));
});

job("a value in doubt gets a role, and the command takes the rules", async (user) => {
  const { page, open, press, take, button } = user;
  const text = '{"hut": {"rows": ["xxx"], "lamp": [2, 0]}}';
  await open("hut.json", text);
  await page.locator(".stage").getByText("lamp?").waitFor();
  await page.getByText("No preview").waitFor();
  await press("What is lamp?");
  await page.getByRole("dialog").getByLabel("lamp").selectOption("A cell");
  await press("Use these roles");
  await page.getByText("4 of 4 distinct").waitFor();
  await take("Save the rules");
  await take("Save");
  await press("Apply to all");
  const turned = run("polyturn rotate hut.json --right --rules hut.rules -q");
  assert.match(turned, /"lamp": \[0, 2\]/);
  assert.equal(await take("Save"), turned);
  await press("Undo");
  await press("Remove --rules");
  await button("What is lamp?").waitFor();
  await press("Undo");
  await press("Remove the rule for lamp");
  await page.getByText("2 of 4 distinct").waitFor();
});

job("a click on a value in doubt asks for its role, and paints nothing", async (user) => {
  const { page, open, press, take, drag } = user;
  const text = '{"hut": {"rows": ["xxx", "xx."], "bell": [0, 1], "lamp": [2, 0]}}';
  await open("hut.json", text);
  const lamp = page.locator(".stage").getByText("lamp?");
  const isAsked = () =>
    page.getByRole("dialog").getByLabel("lamp").and(page.locator(":focus")).waitFor();
  await lamp.click();
  await isAsked();
  await press("Close");
  const dot = await lamp.locator("..").locator("circle").boundingBox();
  await page.mouse.click(dot.x + dot.width / 2, dot.y + dot.height / 2);
  await isAsked();
  await press("Close");
  assert.equal(await take("Save"), text);
  // Another tool reaches what lies under it.
  await press("Erase");
  await drag([2.5, 0.5]);
  assert.equal(await take("Save"), text.replace("xxx", "xx."));
});

job("a list of cells can be drawn on after its doubt is settled", async (user) => {
  const { page, open, press, take, drag, button } = user;
  const tank = (x, y, more = "") =>
    `{"tank": {"cells": [{"${x}":0,"${y}":0},{"${x}":1,"${y}":0}${more}], "gun": {"${x}":1,"${y}":0}}}`;
  for (const [x, y, centre, reading] of [
    ["x", "y", [2.5, 0.5]],
    ["q", "r", [2 * Math.sqrt(3), 0], "Read with --lattice hex"],
  ]) {
    await open(`${x}.json`, tank(x, y));
    if (reading) await press(reading);
    await page.locator(".stage").getByText("gun").click();
    await page.getByRole("dialog").getByRole("button", { name: "--carry gun" }).click();
    await button("Remove --carry gun").waitFor();
    await drag(centre);
    assert.equal(await take("Save"), tank(x, y, `,{"${x}":2,"${y}":0}`));
  }
});

job("hexagons that a file cannot hold get another, and never block Save", async (user) => {
  const { page, open, press, take, drag } = user;
  const text = '{"a": ["x.", "xx"]} // mine';
  const hexagons = async () => {
    await page.getByText("of 6 distinct").waitFor();
    await drag([Math.sqrt(3), 0]);
    return load(await take("Save")).pieces.map((piece) => [
      piece.toJSON().lattice,
      piece.cells().length,
    ]);
  };
  await open("squares.json", text);
  await press("+ Hexagons");
  await page.getByRole("dialog", { name: "Hexagons in squares.json" }).waitFor();
  await press("Close");
  assert.equal(await take("Save"), text);
  await press("+ Hexagons");
  await press("Go on in polyturn's layout");
  assert.deepEqual(await hexagons(), [
    [undefined, 3],
    ["hex", 2],
  ]);
  await open("again.json", text);
  await press("+ Hexagons");
  await press("Start a new file");
  assert.deepEqual(await hexagons(), [["hex", 2]]);
});

job("an edit that a doubt holds up is settled where Save says so", async (user) => {
  const { page, open, press, take, drag } = user;
  await open("hut.json", '{"hut": {"rows": ["xxx"], "lamp": [2, 0]}}');
  await drag([-0.5, 0.5]);
  await press("Save");
  await page.getByRole("dialog").getByRole("button", { name: "--carry lamp" }).click();
  assert.equal(await take("Save"), '{"hut": {"rows": ["xxxx"], "lamp": [3, 0]}}');
});

job("the flags, the checkbox and the findings agree", async ({ page, open, press }) => {
  await open("sign.json", '{"rows": ["#>#"]}');
  await press("Apply to all");
  await page.getByText("Nothing was turned").waitFor();
  await page.getByLabel("ASCII arrows turn").check();
  await page.getByText("4 of 4 distinct").waitFor();
  await settled(page);
  assert.equal(await page.locator(".file .error, .file .warning").count(), 0);
  await press("Remove --directions arrows");
  assert.equal(await page.getByLabel("ASCII arrows turn").isChecked(), false);
});

job("a file that is not opened says why, and where", async ({ page, open, press }) => {
  for (const [name, text, words] of [
    ["empty.json", "", "the input is empty"],
    ["none.json", '{"pieces": []}', "it has no piece"],
  ]) {
    await open(name, text);
    await page.getByRole("dialog").getByText(words).waitFor();
    await press("Close");
  }
  await open("bad.json", '{"é😀": [[1, 2}');
  assert.equal(await page.locator("dialog mark").textContent(), "}");
});

job("only the selected piece is exported", async ({ page, open, press, drag, take }) => {
  const pieces = ['["x"]', '["xx"]', '["xxx"]'].map((rows) => `{"name": "a", "rows": ${rows}}`);
  await open("alike.json", `[${pieces.join()}]`);
  await press("Erase");
  await drag([0.5, 0.5]);
  await pick(page, 1);
  await press("Export");
  await page.getByLabel("What").selectOption("rotate");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await page.getByLabel("Only the selected piece").check();
  const rows = async () => JSON.parse(await take("Download")).pieces.map((each) => each.rows);
  assert.deepEqual(await rows(), [["x", "x"]]);
  await page.getByRole("dialog").getByLabel("Angle").fill("180");
  assert.deepEqual(await rows(), [["xx"]]);
});

job("the export follows an undo", async ({ page, open, press, drag }) => {
  await open("bar.json", '{"rows": ["xx"]}');
  await drag([2.5, 0.5]);
  await press("Export");
  await page.locator(".preview").getByText('["xxx"]').waitFor();
  await page.keyboard.press("Control+z");
  await page.locator(".preview").getByText('["xx"]').waitFor();
});
