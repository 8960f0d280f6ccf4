import { NUMBERS, REPEATED } from "./options.js";
import type { Fix } from "./core/values.js";

/** A copy of `options` with the flags of `fix`. One that may be repeated keeps its earlier values. */
export function withFix<Options extends object>(options: Options, fix: Fix): Options {
  const all = { ...options } as Record<string, unknown>;
  for (const { flag, value } of [fix, ...fix.more]) {
    const key = flag.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    if (REPEATED.includes(key)) all[key] = [all[key] ?? [], value].flat();
    else all[key] = NUMBERS.includes(key) ? Number(value) : (value ?? true);
  }
  return all as Options;
}
