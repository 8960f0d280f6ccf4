// The frozen files of each format version, as [job, bytes, options, expected text].

import { readFileSync, readdirSync } from "node:fs";

const read = (path) => readFileSync(new URL(`../../../tests/${path}`, import.meta.url));
const JOBS = {
  "rotate --cw 90": ["rotate", { cw: 90 }],
  "rotate --cw 90 --to json": ["rotate", { cw: 90, to: "json" }],
  "rotate --cw 90 --to jsonl": ["rotate", { cw: 90, to: "jsonl" }],
  "orientations --distinct": ["orientations", { distinct: true }],
  "check --json": ["check", { to: "json" }],
  "rotate --cw 180 --to geojson": ["rotate", { cw: 180, to: "geojson" }],
};

function layout(name) {
  const transcript = read(`v1/layouts/${name.replace(/\.\w+$/, ".out")}`).toString();
  const [head, ...sections] = transcript.split("$ polyturn ");
  const options = { strict: true, from: name.endsWith(".jsonl") ? "jsonl" : undefined };
  for (const [, flag, value] of head.matchAll(/--(\S+) (\S+)/g)) {
    const key = flag.replace(/-(.)/, (_, letter) => letter.toUpperCase());
    options[key] = key === "grid" ? Number(value) : value;
  }
  return sections.map((section) => {
    const [job, own] = JOBS[section.slice(0, section.indexOf("\n"))];
    return [job, read(`v1/layouts/${name}`), { ...options, ...own }, section.replace(/.*\n/, "")];
  });
}

export const cases = [
  ["rotate", "v1/pieces.json", { cw: 90 }, "v1/pieces.turned.json"],
  ["orientations", "v1/lines.jsonl", { distinct: true }, "v1/lines.table.jsonl"],
  ["rotate", "v2/pieces.json", { cw: 90 }, "v2/pieces.turned.json"],
  ["rotate", "v2/lattices.json", { cw: 60 }, "v2/lattices.turned.json"],
  ["rotate", "v2/lines.jsonl", { flip: true, cw: 90 }, "v2/lines.turned.jsonl"],
]
  .map(([job, source, options, result]) => [job, read(source), options, read(result).toString()])
  .concat(
    readdirSync(new URL("../../../tests/v1/layouts", import.meta.url))
      .filter((name) => !name.endsWith(".out"))
      .flatMap(layout),
  );
