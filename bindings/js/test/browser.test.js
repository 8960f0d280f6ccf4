import assert from "node:assert/strict";
import { after, test } from "node:test";

import { chromium } from "playwright-core";
import { createServer } from "vite";

import { cases } from "./frozen.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
after(() => browser.close());

test("in a plain page, the frozen files give the bytes of the command", async () => {
  const page = await browser.newPage();
  await page.route("**/", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route("**/polyturn.js", (route) => route.fulfill({ path: "dist/polyturn.js" }));
  await page.goto("http://localhost/");
  const texts = await page.evaluate(
    async (jobs) => {
      const polyturn = await import("/polyturn.js");
      return jobs.map(
        ([job, bytes, options]) => polyturn[job](Uint8Array.from(bytes), options).text,
      );
    },
    cases.map(([job, input, options]) => [job, [...input], options]),
  );
  assert.deepEqual(
    texts,
    cases.map((each) => each[3]),
  );
});

test("through Vite, the example drops a piece to the floor", async (context) => {
  const server = await createServer({
    root: "example",
    logLevel: "error",
    server: { host: "127.0.0.1" },
  });
  context.after(() => server.close());
  const page = await browser.newPage();
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  const isFloorPainted = () =>
    document
      .querySelector("canvas")
      .getContext("2d")
      .getImageData(0, 545, 280, 1)
      .data.some(Boolean);
  assert.equal(await page.evaluate(isFloorPainted), false);
  await page.keyboard.press("x");
  await page.keyboard.press("Space");
  assert.equal(await page.evaluate(isFloorPainted), true);
});

test("each entry runs under the content security policy that the README gives", async () => {
  const turn = "turnPoints([[4, 0]], { cw: 37, grid: 1 })";
  const slant = "turnPoints([[4, 0]], { cw: 37 })[0].map(Math.round)";
  const area = 'Piece.fromRows(["##"]).area';
  const wasm = "script-src 'self' 'wasm-unsafe-eval'";
  for (const [entry, policy, call, expected] of [
    ["core", "script-src 'self'", turn, "3,2"],
    ["core", wasm, slant, "3,2"],
    ["polyturn", wasm, area, "2"],
    ["streaming", `${wasm}; connect-src 'self'`, area, "2"],
  ]) {
    const page = await browser.newPage();
    const headers = { "content-security-policy": `default-src 'none'; ${policy}` };
    const script = `import * as all from "./${entry}.js"; document.title = all.${call};`;
    await page.route("**/*", (route) => {
      const path = new URL(route.request().url()).pathname;
      if (path === "/main.js")
        return route.fulfill({ contentType: "text/javascript", body: script });
      if (path !== "/") return route.fulfill({ path: `dist${path}` });
      const body = '<script type="module" src="main.js"></script>';
      return route.fulfill({ contentType: "text/html", headers, body });
    });
    await page.goto("http://localhost/");
    await page.locator("title").waitFor({ state: "attached" });
    assert.equal(await page.title(), expected);
  }
});
