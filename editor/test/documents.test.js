// No work is lost: to another file, to another tab, or to full storage.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";

import { load } from "polyturn";

import { job } from "./page.js";

const [MINE, PAINTED] = ["#.", "##"].map((row) => `{"origin": [1, 1], "rows": ["${row}", "##"]}`);
const OTHER = '{"other": {"rows": ["###"]}}';
/** Release 1.1 copied `a`, painted and renamed it, made `b` an outline, deleted `c` and added a piece. */
const OLD = readFileSync("test/stored-1.1.json", "utf8");
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const entry = (page, name) => page.locator(".recent li").filter({ hasText: name });

/** Opens mine.json, and paints a cell. */
async function edit({ page, open, drag }) {
  await open("mine.json", MINE);
  await drag([1.5, 0.5]);
  await heading(page, "polyturn mine.json unsaved");
}

/** Waits for the writes so far, since a reading comes after them. */
async function settle({ page, press }) {
  await press("Recent");
  await page.locator(".recent li").first().waitFor();
  await press("Close");
}

function send(page, type) {
  return page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "other.json"));
      document.dispatchEvent(
        type === "drop"
          ? new DragEvent(type, { dataTransfer: data })
          : new ClipboardEvent(type, { clipboardData: data }),
      );
    },
    [type, OTHER],
  );
}

job("opening, dropping and pasting ask first, and Recent gives the work back", async (user) => {
  const { page, open, press, take } = user;
  await edit(user);
  for (const type of ["drop", "paste"]) {
    await send(page, type);
    await heading(page, "Open other.json?");
    await press("Close");
  }
  await open("other.json", OTHER);
  await press("Keep in Recent and open");
  await heading(page, "polyturn other.json");
  await page.reload();
  await heading(page, "polyturn other.json");
  await press("Recent");
  await entry(page, "mine.json").getByText("unsaved").click();
  await heading(page, "polyturn mine.json unsaved");

  await open("other.json", OTHER);
  assert.equal(await take("Save and open"), PAINTED);
  await heading(page, "polyturn other.json");
  await press("Recent");
  assert.doesNotMatch(await entry(page, "mine.json").textContent(), /unsaved/);
});

job("unsaved work outlasts any number of files, and goes only when discarded", async (user) => {
  const { page, open, press } = user;
  await edit(user);
  await open("0.json", OTHER);
  await press("Keep in Recent and open");
  await heading(page, "polyturn 0.json");
  for (let number = 1; number < 12; number++) await open(`${number}.json`, OTHER);
  await press("Recent");
  await entry(page, "mine.json").getByText("Remove").click();
  // The open one, the ten before it, and the unsaved one.
  assert.equal(await page.locator(".recent li").count(), 12);
  await press("Discard changes");
  await entry(page, "mine.json").waitFor({ state: "detached" });
});

job("two tabs each keep their own work", async (first) => {
  await edit(first);
  const second = await first.tab();
  await heading(second.page, "polyturn mine.json unsaved");
  await second.press("Erase");
  await second.drag([0.5, 0.5], [1.5, 0.5]);
  await settle(second);
  for (const { page } of [first, second]) await page.reload();
  await second.press("Recent");
  await entry(second.page, "another tab").getByRole("button", { disabled: true }).waitFor();
  assert.equal(await second.page.locator(".recent li").count(), 2);
  await second.press("Close");
  assert.equal(await first.take("Save"), PAINTED);
  assert.equal(await second.take("Save"), MINE.replace("#.", ".."));
});

job("after storage was full, a reload says what is missing", async (user) => {
  const { page, open, press, drag, take } = user;
  const browser = await page.context().newCDPSession(page);
  const limit = (quotaSize) =>
    browser.send("Storage.overrideQuotaForOrigin", { origin: "file://", quotaSize });
  const large = (size) => `// ${randomBytes(size).toString("hex")}\n${MINE}`;
  page.on("dialog", (leaving) => leaving.accept());
  await limit(1e6);
  await open("small.json", MINE);
  await open("large.json", large(1e6));
  await page.getByText("cannot store your work").waitFor();
  await page.reload();
  await page.getByText("large.json is not in this browser's storage").waitFor();

  // It fits once, and a second copy would not.
  const text = large(2e5);
  await open("fits once.json", text);
  await settle(user);
  await limit(1);
  await drag([1.5, 0.5]);
  await page.getByText("cannot store your work").waitFor();
  await open("other.json", OTHER);
  await page.getByRole("button", { name: "Discard and open" }).waitFor();
  await press("Close");
  const [warning] = await Promise.all([page.waitForEvent("dialog"), page.reload()]);
  assert.equal(warning.type(), "beforeunload");
  await page.getByText("The last changes to fits once.json were not stored").waitFor();
  assert.equal(await take("Save"), text);
});

job("the work that release 1.1 stored opens once, with its edits", async (user) => {
  const { page, press, take } = user;
  await page.evaluate((work) => localStorage.setItem("polyturn-editor-1", work), OLD);
  await page.reload();
  await heading(page, "polyturn old.json unsaved");
  await page.reload();
  const text = await take("Save");
  assert.match(text, /^\/\/ mine\n/);
  const shapes = load(text).pieces.map((piece) => [
    piece.name,
    piece.area,
    "corners" in piece.toJSON(),
  ]);
  assert.deepEqual(shapes.sort(), [
    ["a 2", 3, false],
    ["b", 2, true],
    ["ell", 4, false],
    ["new", 2, false],
  ]);
  await press("Recent");
  await entry(page, "open here").waitFor();
  assert.equal(await entry(page, "old.json").count(), 1);
});

job("old work on a file that is now in doubt waits for the answer", async (user) => {
  const { page, press, take } = user;
  const bytes = '{"hook": [[0,0],[1,0],[1,1]]}';
  const base = '{"name": "hook", "origin": [1,1], "cells": [[0,0],[1,0],[1,1]]}';
  const items = [{ id: 0, source: 0, base, name: "claw" }];
  const old = { file: { name: "old.json", bytes, options: {} }, count: 1, items, selected: 0 };
  await page.evaluate(
    (work) => localStorage.setItem("polyturn-editor-1", work),
    JSON.stringify(old),
  );
  await page.reload();
  await press("Close");
  await page.reload();
  await press("Read with --read-as cells");
  await heading(page, "polyturn old.json unsaved");
  assert.equal(await take("Save"), bytes.replace("hook", "claw"));
});
