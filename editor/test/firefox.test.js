// One pass through the built page in Firefox, for what browsers do differently.
// Playwright drives only its own build of Firefox, and Puppeteer drives any.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "puppeteer-core";

async function tab(browser) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL("dist/index.html").href);
  const find = (path) => page.waitForSelector(`xpath/${path}`);
  const at = (point) =>
    page.$eval(
      ".stage svg",
      (svg, [x, y]) => {
        const on = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [Math.round(on.x), Math.round(on.y)];
      },
      point,
    );
  return {
    page,
    find,
    press: async (label) => (await find(`//button[.="${label}"]`)).click(),
    drag: async (first, last = first) => {
      await page.mouse.move(...(await at(first)));
      await page.mouse.down();
      await page.mouse.move(...(await at(last)));
      await page.mouse.up();
    },
    shows: (outline) => page.waitForSelector(`.stage .shape[d="${outline}"]`),
  };
}

test("in Firefox, an outline is drawn, turned, and kept by each of two tabs", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "polyturn-"));
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    defaultViewport: { width: 1360, height: 900 },
  });
  t.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  const file = join(folder, "slab.json");
  writeFileSync(file, '{"origin": [2.5, 3], "corners": [[0,0],[6,0],[6,6],[0,6]]}');

  const first = await tab(browser);
  await (await first.page.waitForSelector("input[type=file]")).uploadFile(file);
  await first.shows("M0,0L6,0L6,6L0,6Z");
  await first.press("Redraw");
  for (const point of JSON.parse("[[0,0],[6,0],[6,6],[5,1],[1,1],[0,6],[0,0]]"))
    await first.drag(point);
  await first.drag([1, 1], [1, 2]);
  const drawn = "M0,0L6,0L6,6L5,1L1,2L0,6Z";
  await first.shows(drawn);
  await first.find('//p[contains(., "the piece moved by (0.5, 0.5)")]');

  const second = await tab(browser);
  await second.shows(drawn);
  await second.drag([5, 1], [4, 2]);
  await second.press("Recent");
  await second.find('//ul[@class="recent"]/li[2]');
  const outlines = [];
  for (const { page } of [first, second]) {
    await page.bringToFront();
    await page.reload();
    const shape = await page.waitForSelector(".stage .shape");
    outlines.push(await shape.evaluate((own) => own.getAttribute("d")));
  }
  assert.deepEqual(outlines, [drawn, drawn.replace("5,1", "4,2")]);
});
