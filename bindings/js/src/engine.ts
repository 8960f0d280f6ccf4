// Starts the engine, and checks what crosses over to it.

import { inflateSync } from "fflate";

import * as engine from "../generated/engine.js";
import { packed } from "../generated/packed.js";
import { PolyturnError } from "./error.js";
import type { Fault, Input } from "./values.js";

engine.initSync({
  module: inflateSync(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))),
});

export { engine };

/** Runs `work`, and gives its errors their class. Only a user's own text has lines to point to. */
export function call<T>(work: () => T, isOwnText = false): T {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const fault = JSON.parse(thrown) as Fault;
    throw new PolyturnError(isOwnText ? fault : { ...fault, line: null, column: null });
  }
}

export function parsed(work: () => string, isOwnText = false): unknown {
  return JSON.parse(call(work, isOwnText));
}

/** `JSON.stringify` alone would write NaN as null, and a typed array as an object. */
export function json(value: unknown): string {
  const text = JSON.stringify(value, (key, item: unknown) => {
    if (typeof item === "number" && !Number.isFinite(item)) {
      const place = key === "" ? "" : ` under ${JSON.stringify(key)}`;
      throw new PolyturnError({
        kind: "invalid",
        message: `${String(item)}${place} is no finite number`,
      });
    }
    if (
      typeof item === "function" ||
      typeof item === "symbol" ||
      item instanceof Map ||
      item instanceof Set
    ) {
      throw new TypeError("expected plain data: numbers, strings, arrays and objects");
    }
    return ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  }) as string | undefined;
  return text ?? "null";
}

export function string(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
  return value;
}

export function bytes(input: Input): Uint8Array {
  if (input instanceof Uint8Array) return input;
  if (typeof input !== "string") throw new TypeError("a file must be a string or a Uint8Array");
  return new TextEncoder().encode(input);
}
