// Times the built core beside the loops that a game would write for itself.

import { Cells, RotationSystem, turnPointsInPlace, type Point } from "polyturn/core";

/** Keeps each result, so that the work is not optimised away. */
export let kept: unknown;

/** The microseconds of one call, in the fastest of many short rounds. */
function time(work: () => unknown): number {
  let best = Infinity;
  for (let round = 0; round < 300; round++) {
    const start = performance.now();
    for (let call = 0; call < 200; call++) kept = work();
    best = Math.min(best, (performance.now() - start) * 5);
  }
  return best;
}

function compare(what: string, own: () => unknown, plain: () => unknown): void {
  const [ours, theirs] = [time(own), time(plain)];
  const ratio = (ours / theirs).toFixed(2);
  console.log(
    `${what}: ${ours.toFixed(2)} µs, a plain loop ${theirs.toFixed(2)} µs, ratio ${ratio}`,
  );
}

const tee = Cells.fromRows([".#.", "###", "..."]);
const cells = tee.cells();
compare(
  "a tetromino's turn",
  () => tee.turn({ right: true }),
  () => cells.map(([x, y]) => [2 - y, x]),
);

const srs = RotationSystem.builtin("srs");
const isBlocked = (x: number, y: number) => x < 0 || x >= 10 || y >= 20;
const half = srs.cells("T", { at: [0, 0], state: "2" });
const moves = [0, 1].map((x): Point => [x, 0]);
compare(
  "a kick by the second test",
  () => srs.turn("T", { at: [-1, 5], state: "R" }, "cw", isBlocked),
  () =>
    moves.find(([right, down]) => !half.some(([x, y]) => isBlocked(x + right - 1, y + down + 5))),
);

// One type in a run, because a plain loop that has seen both is slower.
const Numbers = process.argv.includes("Float32Array") ? Float32Array : Float64Array;
const source = new Numbers(2000).map((_, index) => 500 * Math.sin(index * index));
const points = source.slice();
for (const cw of [37, 90]) {
  compare(
    `1,000 points by ${String(cw)}° in a ${Numbers.name}`,
    () => {
      points.set(source);
      turnPointsInPlace(points, { cw, grid: 1, origin: [3, 4] });
    },
    () => {
      points.set(source);
      const [cos, sin] = [Math.cos((cw * Math.PI) / 180), Math.sin((cw * Math.PI) / 180)];
      for (let index = 0; index < points.length; index += 2) {
        const x = (points[index] as number) - 3;
        const y = (points[index + 1] as number) - 4;
        points[index] = Math.round(cos * x - sin * y + 3);
        points[index + 1] = Math.round(sin * x + cos * y + 4);
      }
    },
  );
}
