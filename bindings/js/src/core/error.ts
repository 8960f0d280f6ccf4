import type { Code, ErrorKind, Fault, Fix, Point } from "./values.js";

/** What is thrown for bad input. An argument of the wrong type gives a `TypeError`. */
export class PolyturnError extends Error implements Fault {
  override readonly name = "PolyturnError";
  readonly kind: ErrorKind;
  readonly code: Code | null;
  readonly help: string | null;
  readonly fixes: Fix[];
  readonly piece: string | null;
  readonly line: number | null;
  readonly column: number | null;
  readonly point: Point | null;

  /** Each entry of the package has its own copy of this class, and either catches both. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "PolyturnError";
  }

  constructor(fault: Pick<Fault, "kind" | "message"> & Partial<Fault>) {
    super(fault.message);
    this.kind = fault.kind;
    this.code = fault.code ?? null;
    this.help = fault.help ?? null;
    this.fixes = fault.fixes ?? [];
    this.piece = fault.piece ?? null;
    this.line = fault.line ?? null;
    this.column = fault.column ?? null;
    this.point = fault.point ?? null;
  }
}
