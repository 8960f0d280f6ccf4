// A colour in the notation that a file has for it.

import { PolyturnError, type Json, type PieceData } from "polyturn";

export type Rgb = [number, number, number];

/** From `#rrggbb`. */
export function rgbOf(hex: string): Rgb {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)) as Rgb;
}

export function colorEntry(data: PieceData): [string, Json] | undefined {
  return Object.entries(data).find(([key]) => /^colou?r$/i.test(key)) as [string, Json] | undefined;
}

/** `#rrggbb`, typed as `example` is and with its opacity. */
export function colorLike(hex: string, example: Json = "#"): Json {
  const rgb = rgbOf(hex);
  if (Array.isArray(example) && example.length >= 3) {
    const isFraction = example.slice(0, 3).every((each) => Number(each) <= 1);
    const isBlack = example.slice(0, 3).every((each) => each === 0);
    const hasByteAlpha = Number(example[3]) > 1;
    const fractions = rgb.map((each) => Number((each / 255).toFixed(3)));
    const isBytes = !isFraction || hasByteAlpha || (isBlack && example.length === 3);
    return [...(isBytes ? rgb : fractions), ...(example.slice(3) as Json[])];
  }
  if (typeof example === "number" && example > 254)
    return example - (example % 2 ** 24) + parseInt(hex.slice(1), 16);
  if (typeof example !== "string") {
    const message = `its colour is ${JSON.stringify(example)}, which only the game can read`;
    throw new PolyturnError({ kind: "invalid", message, help: "undo, and change it in the file" });
  }
  const [, start, comma = ", ", end] =
    /^(rgba?\(\s*)[\d.]+([\s,]+)[\d.]+[\s,]+[\d.]+(.*)$/i.exec(example) ?? [];
  if (start) return `${start}${rgb.join(comma)}${end}`;
  const [, mark = "#", digits = ""] = /^(#?)([\da-f]{3,8})$/i.exec(example) ?? [];
  const alpha = digits.length === 4 ? digits.slice(3).repeat(2) : digits.slice(6);
  return mark + (/[A-F]/.test(digits) ? hex.toUpperCase() : hex).slice(1) + alpha;
}
