// Exact arithmetic. A number means the decimal that it prints as: 0.1 is one tenth.

export type Decimal = [digits: bigint, exponent: number];

export function decimalOf(value: number): Decimal {
  if (Number.isInteger(value) && Math.abs(value) < 1e15) return [BigInt(value), 0];
  const [mantissa = "", power = "0"] = value.toExponential().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), Number(power) - fraction.length];
}

export function numberOf([digits, exponent]: Decimal): number {
  return exponent === 0 ? Number(digits) : Number(`${String(digits)}e${String(exponent)}`);
}

/** The values as whole multiples of one power of ten, and its exponent. */
export function aligned<const T extends readonly number[]>(
  values: T,
): [{ -readonly [Index in keyof T]: bigint }, number] {
  const all = values.map(decimalOf);
  const least = all.reduce((least, own) => Math.min(least, own[1]), 0);
  const wholes = all.map(([digits, exponent]) => digits * 10n ** BigInt(exponent - least));
  return [wholes as { -readonly [Index in keyof T]: bigint }, least];
}

/** Modest multiples of a quarter are their own decimals, and add without rounding. */
export function isQuarters(value: number): boolean {
  return Math.abs(value) < 1e12 && Number.isInteger(value * 4);
}

/** The number nearest to the exact sum. */
export function sum(a: number, b: number, c = 0): number {
  if (isQuarters(a) && isQuarters(b) && isQuarters(c)) return a + b + c + 0;
  const [[x, y, z], exponent] = aligned([a, b, c]);
  return numberOf([x + y + z, exponent]);
}

/** The number with the same shortest decimal as a value of a `Float32Array`. */
export function widen(value: number): number {
  const size = Math.abs(value);
  // Up to 10¹² the product is exact, which spares nearly every value the slow way of printing.
  for (let scale = 1; size < 1e7 && scale <= 1e12; scale *= 10) {
    const up = Math.round(size * scale);
    const nearest = (up - size * scale === 0.5 ? up - (up % 2) : up) / scale;
    if (Math.fround(nearest) === size) return value < 0 ? -nearest : nearest;
  }
  for (let length = 1; length <= 9; length++) {
    // A power of two has more room above it than below, so the nearest may miss where the next fits.
    for (const near of [value, value * (1 + 2 ** -25)]) {
      const short = Number(near.toPrecision(length));
      if (Math.fround(short) === value) return short;
    }
  }
  return value;
}
