// Checks what crosses over to the engine.

import * as engine from "../generated/engine.js";
import { classOf } from "./core/checks.js";
import { PolyturnError } from "./core/error.js";
import type { Fault, Input } from "./core/values.js";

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
      classOf(item) === "Map" ||
      classOf(item) === "Set"
    ) {
      throw new TypeError("expected plain data: numbers, strings, arrays and objects");
    }
    return ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  }) as string | undefined;
  return text ?? "null";
}

export function bytes(input: Input): Uint8Array {
  if (classOf(input) === "Uint8Array") return input as Uint8Array;
  if (typeof input !== "string") throw new TypeError("a file must be a string or a Uint8Array");
  return new TextEncoder().encode(input);
}
