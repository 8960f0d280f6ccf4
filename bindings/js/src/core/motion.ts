// The options that say which flip and turn is meant.

import type { Motion } from "../options.js";
import { angleOf, degreesOf, isRight, negated, type Angle } from "./angle.js";
import { checkKeys, fail } from "./checks.js";
import { sum } from "./decimal.js";

export const MOTION = ["cw", "ccw", "right", "left", "flip", "flipY"];

/** A mirror from left to right, if any, and then a turn from +x toward +y. */
export interface Turn {
  flip: boolean;
  angle: Angle;
}

export function isOn(value: unknown, name: string): boolean {
  if (value === undefined || value === null || typeof value === "boolean") return value === true;
  return fail("invalid", `option "${name}" must be true or false`);
}

function degrees(value: unknown, name: string, sign: number): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === "number" && Number.isFinite(value)) return sign * value;
  return fail("invalid", `option "${name}" must be a finite number of degrees`);
}

function either(one: number | undefined, other: number | undefined): number | undefined {
  if (one === undefined || other === undefined) return one ?? other;
  return fail("invalid", "give only one of cw, ccw, right and left");
}

/** `known` are all the options of the call. */
export function turnOf(options: Motion, known: readonly string[], isUp = false): Turn {
  checkKeys(options, known, "the options");
  const given = either(
    either(degrees(options.cw, "cw", 1), degrees(options.ccw, "ccw", -1)),
    either(
      isOn(options.right, "right") ? 90 : undefined,
      isOn(options.left, "left") ? -90 : undefined,
    ),
  );
  const flip = isOn(options.flip, "flip");
  const flipY = isOn(options.flipY, "flipY");
  if (given === undefined && !flip && !flipY) {
    fail("invalid", "no turn is given", "give cw, ccw, right, left or flip");
  }
  let angle = angleOf(given ?? 0);
  // A mirror from top to bottom is one from left to right, and half a turn.
  if (flipY) angle = angleOf(sum(degreesOf(angle), 180));
  return { flip: flip !== flipY, angle: isUp ? negated(angle) : angle };
}

/** (x, y) goes to (xx·x + xy·y, yx·x + yy·y). */
export interface Matrix {
  xx: number;
  xy: number;
  yx: number;
  yy: number;
}

/** `cos` and `sin` are those of the angle's rest. */
export function matrixOf({ flip, angle }: Turn, cos = 1, sin = 0): Matrix {
  const half = angle.quarters & 2 ? -1 : 1;
  const x = half * (angle.quarters & 1 ? -sin : cos);
  const y = half * (angle.quarters & 1 ? cos : sin);
  return { xx: flip ? -x : x, xy: -y, yx: flip ? -y : y, yy: x };
}

/** For `what`, which has no turn at a slant. */
export function rightMatrixOf(turn: Turn, what: string): Matrix {
  if (isRight(turn.angle)) return matrixOf(turn);
  const help = 'a Piece of "polyturn" turns by any angle';
  return fail("invalid", `${what} only by right angles`, help);
}
