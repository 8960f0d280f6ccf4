import type { Motion } from "../options.js";
import { fail } from "./checks.js";
import { MOTION, rightMatrixOf, turnOf } from "./motion.js";

/** A nested array after a flip and right angles. Its entries may be anything, and are not copied. */
export function turnArray<T>(rows: readonly ArrayLike<T>[], options: Motion): T[][] {
  const { xx, xy, yx, yy } = rightMatrixOf(turnOf(options, MOTION), "an array turns");
  const grid = rows.map((row, y) => {
    if (!Array.isArray(row) && !ArrayBuffer.isView(row)) {
      throw new TypeError("each row must be an array");
    }
    if (row.length !== rows[0]?.length) fail("shape", `row ${String(y)} is not as long as row 0`);
    const copy = Array.from(row as ArrayLike<T>);
    return xx + yx < 0 ? copy.reverse() : copy;
  });
  if (xy + yy < 0) grid.reverse();
  return xx !== 0 ? grid : (grid[0] ?? []).map((_, x) => grid.map((row) => row[x] as T));
}
