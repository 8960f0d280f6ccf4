// Runs a test on the built page, opened from disk.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "polyturn-"));
export const env = {
  ...process.env,
  PATH: [resolve("../target/debug"), process.env.PATH].join(delimiter),
};
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A tab on the page, and what a user does there. */
async function tab(context) {
  const page = await context.newPage();
  await page.goto(pathToFileURL("dist/index.html").href);
  await page.locator(".stage svg").waitFor();
  const button = (label) => page.getByRole("button", { name: label, exact: true });
  const at = async (x, y) => {
    await page.locator(".stage svg").scrollIntoViewIfNeeded();
    return page.locator(".stage svg").evaluate(
      (svg, point) => {
        const on = new DOMPoint(...point).matrixTransform(svg.getScreenCTM());
        return [on.x, on.y];
      },
      [x, y],
    );
  };
  return {
    page,
    button,
    tab: () => tab(context),
    at,
    press: (label) => button(label).click(),
    /** The piece comes once the worker has tried it. */
    add: async (kind) => {
      const count = await page.locator("nav li").count();
      await button(`+ ${kind}`).click();
      await page.locator("nav li").nth(count).waitFor();
    },
    open: async (file, text) => {
      await page
        .locator("input[type=file]")
        .setInputFiles({ name: file, mimeType: "text/plain", buffer: Buffer.from(text) });
      await page.getByRole("heading", { name: file }).waitFor();
    },
    drag: async (first, ...rest) => {
      await page.mouse.move(...(await at(...first)));
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...(await at(...point)));
      await page.mouse.up();
    },
    take: async (label) => {
      const [download] = await Promise.all([page.waitForEvent("download"), button(label).click()]);
      const path = join(folder, download.suggestedFilename());
      await download.saveAs(path);
      return readFileSync(path, "utf8");
    },
  };
}

export function job(name, work, options = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({
      viewport: { width: 1360, height: 900 },
      ...options,
    });
    t.after(() => context.close());
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on(
      "request",
      (request) => /^https?:/.test(request.url()) && faults.push(request.url()),
    );
    const first = await tab(context);
    await first.page.getByText("4 of 4 distinct").waitFor();
    await work(first);
    assert.deepEqual(faults, []);
  });
}
