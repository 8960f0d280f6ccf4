// Angles, and exact decisions about their sines and cosines.

import { aligned, numberOf, type Decimal } from "./decimal.js";
import { cosineAndSine } from "./kernel.js";

export interface Angle {
  /** The nearest number of quarter turns, from 0 to 3. */
  quarters: number;
  /** The degrees that are left: at most 45 either way. */
  rest: Decimal;
}

export function angleOf(degrees: number): Angle {
  if (Number.isSafeInteger(degrees)) {
    const shifted = ((degrees % 360) + 405) % 360;
    return { quarters: Math.floor(shifted / 90), rest: [BigInt((shifted % 90) - 45), 0] };
  }
  const [[whole, eighth], exponent] = aligned([degrees, 45]);
  const [quarter, full] = [2n * eighth, 8n * eighth];
  const shifted = (((whole + eighth) % full) + full) % full;
  return { quarters: Number(shifted / quarter), rest: [(shifted % quarter) - eighth, exponent] };
}

/** From 0 to 360. */
export function degreesOf({ quarters, rest: [digits, exponent] }: Angle): number {
  const whole = 90 * (quarters === 0 && digits < 0n ? 4 : quarters);
  return numberOf([BigInt(whole) * 10n ** BigInt(-exponent) + digits, exponent]);
}

export function negated({ quarters, rest }: Angle): Angle {
  return { quarters: -quarters & 3, rest: [-rest[0], rest[1]] };
}

export function isRight(angle: Angle): boolean {
  return angle.rest[0] === 0n;
}

/** Of the angle's rest, near enough for a result that is then snapped. */
export function roughCosSin(angle: Angle): { cos: number; sin: number } {
  const radians = (numberOf(angle.rest) * Math.PI) / 180;
  return { cos: Math.cos(radians), sin: Math.sin(radians) };
}

/** The same with the engine's bits, on every platform. Only this needs WebAssembly. */
export function cosSin(angle: Angle): [number, number] {
  const degrees = numberOf(angle.rest);
  const [size, sign] = [Math.abs(degrees), Math.sign(degrees)];
  if (size === 0) return [1, 0];
  if (size === 30) return [Math.sqrt(0.75), sign / 2];
  if (size === 45) return [Math.SQRT1_2, sign * Math.SQRT1_2];
  const [cos, sin] = cosineAndSine(size);
  return [cos, sign * sin];
}

/** Whether `plain + a cos(rest) + b sin(rest)` is below 0, in real arithmetic. */
export function isNegative(plain: bigint, a: bigint, b: bigint, rest: Decimal): boolean {
  const is = (degrees: bigint) => abs(rest[0]) === degrees * 10n ** BigInt(-rest[1]);
  const signed = rest[0] < 0n ? -b : b;
  // Only in these cases is the value rational, so that it can be 0.
  if (is(0n)) return plain + a < 0n;
  if (is(30n) && a === 0n) return 2n * plain + signed < 0n;
  if ((is(45n) && a + signed === 0n) || (a === 0n && b === 0n)) return plain < 0n;
  for (let bits = 128n; ; bits *= 2n) {
    const [cos, sin] = series([abs(rest[0]), rest[1]], bits);
    const value = (plain << bits) + a * cos + signed * sin;
    if (abs(value) > 2n * (abs(a) + abs(b))) return value < 0n;
  }
}

const abs = (value: bigint) => (value < 0n ? -value : value);

/** The cosine and sine times 2^bits, right to two units. */
function series([digits, exponent]: Decimal, bits: bigint): [bigint, bigint] {
  // Each term loses a few units in the last place; these bits absorb them all.
  const guard = 64n;
  const one = 1n << (bits + guard);
  const arctanOfInverse = (n: bigint) => {
    let total = 0n;
    for (let [power, divisor] = [one / n, 1n]; power !== 0n; power /= -n * n, divisor += 2n) {
      total += power / divisor;
    }
    return total;
  };
  const pi = 16n * arctanOfInverse(5n) - 4n * arctanOfInverse(239n);
  const radians = (pi * digits) / (180n * 10n ** BigInt(-exponent));
  let [cos, sin] = [0n, 0n];
  for (let [term, index] = [one, 0n]; term !== 0n; term = (term * radians) / one / ++index) {
    const signed = index & 2n ? -term : term;
    if (index & 1n) sin += signed;
    else cos += signed;
  }
  return [cos >> guard, sin >> guard];
}
