import type { Resolved, ResolvedPiece } from "./core/tables.js";
import type { Warning } from "./core/values.js";

/** What the engine's `resolve_system` says. Its names keep an order that "1" as a key would lose. */
export function resolved(answer: string): [Resolved, Warning[]] {
  const [text, names, warnings] = JSON.parse(answer) as [string, string[], Warning[]];
  const system = JSON.parse(text) as { name: string; pieces: Record<string, ResolvedPiece> };
  const pieces = names.map((name) => [name, system.pieces[name]] as [string, ResolvedPiece]);
  return [{ ...system, pieces }, warnings];
}
