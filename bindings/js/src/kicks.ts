import { RotationSystem as Core } from "./core/kicks.js";
import { resolved } from "./resolved.js";
import type { Input } from "./core/values.js";
import { bytes, call, engine } from "./engine.js";
import type { YAxis } from "./options.js";

/** Pieces, and the wall kicks that a turn of each tries. Above a board of rows, all is free. */
export class RotationSystem extends Core {
  /** The system in a file. */
  static read(input: Input, yAxis: YAxis = "down"): RotationSystem {
    const [system, warnings] = resolved(call(() => engine.resolve_system(bytes(input)), true));
    return new RotationSystem(system, yAxis, warnings);
  }
}
