// The built page, opened from disk, beside the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { env, folder, job } from "./page.js";

job(
  "a drawn piece is exported as the shown command exports it",
  async ({ page, add, press, drag, take }) => {
    await add("Squares");
    await drag([0.5, 0.5], [2.5, 0.5]);
    await press("→");
    await drag([2.5, 1.5]);
    await press("Origin");
    await drag([1.4, 0.6]);
    const { origin, cells } = JSON.parse(await take("Save")).pieces.at(-1);
    assert.deepEqual(
      [origin, cells],
      [
        [1.5, 0.5],
        [
          [0, 0],
          [1, 0],
          [2, 0],
          [2, 1, "→"],
        ],
      ],
    );
    await press("Export");
    for (const what of ["Table of orientations", "Turned pieces", "SVG sheet"]) {
      await page.getByLabel("What").selectOption(what);
      const exported = await take("Download");
      const command = await page.locator(".command").textContent();
      assert.equal(
        exported,
        execFileSync("sh", ["-c", `${command} -q`], { cwd: folder, env, encoding: "utf8" }),
      );
      assert(exported.includes("↓"));
    }
  },
);

job(
  "a file keeps its comments, and survives undo, a bad file and a reload",
  async ({ page, open, press, drag, take }) => {
    const text = '// mine\n{"<b>L</b>": {"rows": ["#.", "##"], "origin": [1, 1]}}\n';
    await open("game.json", text);
    await drag([1.5, 0.5]);
    await press("Undo");
    assert.equal(await take("Save"), text);
    await press("Redo");
    await open("bad.json", '{"a": [[1,\n2}');
    await page.getByText("2 │ 2}").waitFor();
    await press("Close");
    await page.reload();
    assert.equal(await take("Save"), text.replace("#.", "##"));
    assert.equal(await page.locator("nav li").textContent(), "<b>L</b>");
  },
);

job("an opened piece is brought into view", async ({ page, open, at }) => {
  await open("near.json", '{"corners": [[0,0],[2,0],[0,2]]}');
  await open("far.json", '{"corners": [[500,500],[900,500],[500,900]]}');
  const [[x, y], box] = [await at(900, 900), await page.locator(".stage svg").boundingBox()];
  assert(x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height);
});

job("a doubt is settled on the spot", async ({ page, open, press }) => {
  await open("pairs.json", '{"hook": [[0,0],[1,0],[1,1]]}');
  await press("Read with --read-as cells");
  await page.getByRole("navigation").getByText("hook").waitFor();
});

job(
  "a doubt is shown as an error, and each button reads the file its way",
  async ({ page, open, press }) => {
    for (const [pivots, x] of [
      ["points", "1.5"],
      ["cells", "2"],
    ]) {
      await open(`${pivots}.json`, '{"pivot": [1.5,1.5], "matrix": [[0,1,0],[1,1,1],[0,0,0]]}');
      await page.locator("dialog .error").getByText("cell numbers").waitFor();
      await press(`Read with --pivots ${pivots}`);
      await page.locator("h1").getByText(`${pivots}.json`).waitFor();
      assert.equal(await page.getByLabel("Origin x").inputValue(), x);
    }
  },
);

for (const [fix, piece, distinct] of [
  ["--directions none", { rows: ["#>#"] }, 2],
  ["--directions arrows", { rows: ["#>#"] }, 4],
  ["--skip lamp", { rows: ["###"], lamp: [2, 0] }, 2],
  ["--carry lamp", { rows: ["###"], lamp: [2, 0] }, 4],
]) {
  job(`${fix} settles what is on a piece`, async ({ page, open }) => {
    await open("room.json", JSON.stringify(piece));
    await page
      .getByRole("alert")
      .getByRole("button", { name: `Read with ${fix}` })
      .click();
    await page.getByRole("alert").waitFor({ state: "detached" });
    await page.getByText(`${distinct} of 4 distinct`).waitFor();
  });
}

for (const [fix, corner] of [
  ["--together", [4, 2]],
  ["--apart", [6, 0]],
]) {
  job(`a floor plan is exported with ${fix}`, async ({ page, open, press, take }) => {
    const hall = '{"name": "hall", "corners": [[0,0],[4,0],[4,2],[0,2]]}';
    const bath = '{"name": "bath", "corners": [[4,0],[6,0],[6,2],[4,2]]}';
    await open("plan.json", `[${hall}, ${bath}]`);
    await press("Export");
    await page.getByLabel("What").selectOption("rotate");
    await press(`Read with ${fix}`);
    await page.locator(".command").getByText(fix).waitFor();
    assert.deepEqual(JSON.parse(await take("Download")).pieces[1].corners[0], corner);
  });
}

job("a doubt that only a turn meets is settled there", async ({ page, open }) => {
  await open("rooms.json", '{"dot": {"rows": ["#"]}, "room": {"rows": ["+--+", "|..|", "+--+"]}}');
  await page.getByRole("navigation").getByText("room").click();
  await page
    .getByRole("alert")
    .getByRole("button", { name: "Read with --directions none" })
    .click();
  await page.getByText("2 of 4 distinct").waitFor();
  await page.getByRole("alert").waitFor({ state: "detached" });
});

job("no rule is named until it is picked", async ({ page, open, press }) => {
  const flags = async () => {
    await press("Export");
    await page.getByLabel("What").selectOption("Turned pieces");
    const command = await page.locator(".command").getByText("rotate").textContent();
    await press("Close");
    return command.replace("polyturn rotate bar.json ", "");
  };
  await open("bar.json", '{"rows": ["#####"]}');
  await page.getByLabel("Angle", { exact: true }).fill("45");
  assert.equal(await flags(), "--cw 45 --to json");
  await page.getByLabel("Cover").selectOption("By centre");
  await press("Use --cover keep");
  assert.equal(await flags(), "--cw 45 --cover keep --to json");
  await page.getByLabel("Cover").selectOption("Automatic");
  assert.equal(await flags(), "--cw 45 --to json");
});

job(
  "a turn or a conversion that leaves nothing is refused, with fixes",
  async ({ page, open, press, take }) => {
    await open("speck.json", '{"origin": [0,0], "corners": [[0,0],[0.2,0],[0,0.25]]}');
    await press("Explain");
    await page.getByText("(-0.25, 0) stays, and the result is exact").waitFor();
    await press("Close");
    await page.getByLabel("Grid step").fill("1");
    await press("Use --grid 0.25");
    assert.equal(await page.getByLabel("Grid step").inputValue(), "0.25");
    await press("To cells");
    await press("Use --cover any");
    assert.deepEqual(JSON.parse(await take("Save")).cells, [[0, 0]]);
  },
);

job(
  "an export replaces a table that was drawn otherwise only when told to",
  async ({ page, open, press, take }) => {
    await open("gate.json", '{"gate":{"states":[["###"],["#.#"]]}}');
    await press("Export");
    await page.getByLabel("Layout").selectOption("The file's own");
    await press("Use --mend");
    assert.equal(await take("Download"), '{"gate":{"states":[["###"],["#","#","#"]]}}');
    assert.match(await page.locator(".command").textContent(), / --mend$/);
  },
);

job(
  "an outline gets a hole, and a crossing and a bad origin are marked",
  async ({ page, open, press, drag, take }) => {
    await open("slab.json", '{"origin": [3, 3], "corners": [[0,0],[6,0],[6,6],[0,6]]}');
    await drag([0, 0], [7, 3]);
    await page.locator(".crossing").waitFor();
    await press("Undo");
    await press("Hole");
    for (const point of [
      [1, 1],
      [2, 1],
      [1, 2],
    ])
      await drag(point);
    await page.getByLabel("Origin x").fill("2.5");
    await page.getByText("leave the grid").waitFor();
    const { holes, origin } = JSON.parse(await take("Save"));
    assert.deepEqual(
      [holes[0].toSorted(), origin],
      [
        [
          [1, 1],
          [1, 2],
          [2, 1],
        ],
        [2.5, 3],
      ],
    );
  },
);

job("explain shows the numbers of a corner", async ({ page, press }) => {
  await press("Explain");
  await page.getByText("(1, 0) − (1.5, 1.5) = (-0.5, -1.5)").waitFor();
  await page.getByText("(1.5, -0.5) + (1.5, 1.5) = (3, 1)").waitFor();
});

job(
  "on a phone, hexagons are painted by touch and by keys",
  async ({ page, add, at, take }) => {
    await add("Hexagons");
    await page.touchscreen.tap(...(await at(Math.sqrt(3), 0)));
    await page.locator(".stage svg").focus();
    for (const key of ["ArrowLeft", "ArrowLeft", "Space"]) await page.keyboard.press(key);
    // New cells follow those that the text has already.
    assert.deepEqual(
      JSON.parse(await take("Save"))
        .pieces.at(-1)
        .cells.sort(),
      [
        [-1, 0],
        [0, 0],
        [1, 0],
      ],
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true },
);
