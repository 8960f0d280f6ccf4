// The canvas and the fields around it.

import assert from "node:assert/strict";

import { job } from "./page.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const SLAB = '{"origin": [3, 3], "corners": [[0,0],[6,0],[6,6],[0,6]]}';
const points = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));

for (const [screen, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  job(
    `the canvas keeps its place when messages come and go on a ${screen}`,
    async ({ page, open, at, drag, take }) => {
      await open("slab.json", SLAB);
      const before = await at(6, 6);
      await drag([0, 0], [7, 3]);
      await page.locator(".crossing").waitFor();
      assert.deepEqual(await at(6, 6), before);

      const [from, to] = [await at(7, 3), await at(1, 0)];
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.locator("header").evaluate((header) => (header.style.height = "200px"));
      await page.mouse.wheel(0, 300);
      await page.mouse.move(...to);
      await page.mouse.up();
      assert.deepEqual(JSON.parse(await take("Save")).corners, points("1,0 6,0 6,6 0,6"));
    },
    options,
  );
}

job("a concave outline comes out as it was clicked", async ({ open, press, drag, take }) => {
  const comb = points("0,0 6,0 6,6 4,6 4,1 3,3 2,1 2,6 0,6");
  await open("slab.json", SLAB);
  await press("Redraw");
  for (const point of [...comb.slice(0, 3), [5, 5]]) await drag(point);
  await press("Undo");
  for (const point of [...comb.slice(3), comb[0]]) await drag(point);
  assert.deepEqual(JSON.parse(await take("Save")).corners, comb);
  // The ring is closed, so this goes into an edge.
  await drag([3, -1]);
  assert.deepEqual(JSON.parse(await take("Save")).corners, comb.toSpliced(1, 0, [3, -1]));
});

job("a new outline is drawn from its first corner", async ({ page, add, drag, take }) => {
  const dart = points("0,0 4,0 4,4 3,1 1,1 0,4");
  await add("Outline");
  for (const point of dart) await drag(point);
  assert.deepEqual(JSON.parse(await take("Save")).pieces.at(-1).corners, dart);
  await page.locator("h1 .unsaved").waitFor({ state: "detached" });
});

job("an erased outline is drawn anew in order", async ({ open, press, drag, take }) => {
  const dart = points("0,0 6,0 6,6 5,1 1,1 0,6");
  await open("slab.json", SLAB);
  await press("Erase");
  for (const point of JSON.parse(SLAB).corners) await drag(point);
  await press("Corners");
  for (const point of dart) await drag(point);
  assert.deepEqual(JSON.parse(await take("Save")).corners, dart);
});

job("a second part takes a hole of four corners", async ({ open, press, drag, take }) => {
  const [first, corners, hole] = ["0,0 1,0 0,9", "3,0 9,0 9,9 3,9", "4,1 5,1 8,8 4,8"].map(points);
  await open("two.json", JSON.stringify({ origin: [0, 0], corners: first }));
  await press("Zoom out");
  await press("Part");
  for (const point of corners) await drag(point);
  await press("Close ring");
  await press("Hole");
  for (const point of [[2, 5], ...hole]) await drag(point);
  const { parts } = JSON.parse(await take("Save"));
  assert.deepEqual(parts, [{ corners: first }, { corners, holes: [hole] }]);
});

job("the origin takes no click and hides no value", async ({ page, open, press, drag, take }) => {
  await open("notch.json", '{"origin": [3, 1], "corners": [[0,0],[6,0],[6,6],[0,6]]}');
  await drag([3, 1]);
  assert.deepEqual(JSON.parse(await take("Save")).corners, points("0,0 3,1 6,0 6,6 0,6"));

  await open("bar.json", '{"origin": [1.5, 0.5], "rows": ["###"]}');
  await press("→");
  await drag([1.5, 0.5]);
  assert.deepEqual(JSON.parse(await take("Save")), { origin: [1.5, 0.5], rows: ["#→#"] });
  const covers = await page.locator(".stage .origin").evaluate((dot) => ({
    fill: getComputedStyle(dot).fill,
    isAround: dot.r.baseVal.value > 0.35,
  }));
  assert.deepEqual(covers, { fill: "none", isAround: true });
});

job(
  "a pinch zooms about the fingers and paints nothing",
  async ({ page, at, button }) => {
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...fingers) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
      });
    const [a, b, c, d] = [await at(0, 3), await at(2, 3), await at(-1, 3), await at(3, 3)];
    await touch("touchStart", a);
    await touch("touchStart", a, b);
    await touch("touchMove", c, d);
    await touch("touchEnd");
    const under = [await at(0, 3), await at(2, 3)].flat();
    [...c, ...d].forEach((pixel, index) => assert(Math.abs(pixel - under[index]) < 2));
    assert(await button("Undo").isDisabled());
  },
  PHONE,
);

job("a gesture or an entry is one step, or none", async ({ page, open, press, drag, button }) => {
  await open("bar.json", '{"bar": {"origin": [1, 1], "cells": [[2,0],[0,0],[1,0]]}}');
  await drag([0.5, 0.5], [2.5, 0.5]);
  await press("Erase");
  await drag([0.5, 1.5]);
  await press("Origin");
  await drag([1, 1], [2, 2], [1, 1]);
  await press("Paint");
  await drag([0.5, 1.5], [1.5, 1.5], [2.5, 1.5]);
  const [name, x] = [page.getByLabel("Name"), page.getByLabel("Origin x")];
  for (const [field, text] of [
    [name, "rod"],
    [name, "pole"],
    [x, "12"],
    [x, "34"],
  ]) {
    await field.selectText();
    await field.pressSequentially(text);
    await field.blur();
  }
  const cells = () => page.locator(".stage .cells").getAttribute("d");
  for (const expected of ["pole 12 6", "pole 1 6", "rod 1 6", "bar 1 6", "bar 1 3"]) {
    await press("Undo");
    const count = (await cells()).match(/Z/g).length;
    assert.equal(`${await name.inputValue()} ${await x.inputValue()} ${count}`, expected);
  }
  assert(await button("Undo").isDisabled());
  await x.fill("7");
  await x.press("Control+z");
  assert.equal(await x.inputValue(), "1");
});

for (const shape of ['"rows": ["###", "###"]', '"corners": [[0,0],[3,0],[3,2],[0,2]]']) {
  job(`explain shows the shift of ${shape}`, async ({ page, open, press }) => {
    await open("slab.json", `{"origin": [1.5, 1], ${shape}}`);
    await page.getByText("the piece moved by").waitFor();
    await press("Explain");
    await page.getByText("4. Shift onto the grid").waitFor();
    await page.getByText("(2.5, -0.5) + (0.5, 0.5) = (3, 0)").waitFor();
  });
}

job("the angle is one that can be used, in plain decimals", async ({ page, add, press }) => {
  const angle = page.getByLabel("Angle", { exact: true });
  await angle.fill("112.1");
  await press("↺ Left");
  assert.equal(await angle.inputValue(), "22.1");
  await add("Hexagons");
  await angle.selectText();
  await angle.pressSequentially("120");
  await angle.fill("45");
  await page.getByText("In steps of 60").waitFor();
  await angle.blur();
  assert.equal(await angle.inputValue(), "120");
});

job("an outline drops the values of cells only when told to", async ({ open, press, take }) => {
  const text = '{"origin": [1, 1], "rows": ["#→"]}';
  await open("belt.json", text);
  await press("To outline");
  await press("Close");
  assert.equal(await take("Save"), text);
  await press("To outline");
  await press("Drop the values");
  assert.deepEqual(JSON.parse(await take("Save")).corners, points("0,0 2,0 2,1 0,1"));
});
