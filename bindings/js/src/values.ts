export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type Point = [x: number, y: number];

export type Cell = [x: number, y: number, value?: Json];

/** The text of a file, or its bytes in UTF-8 or UTF-16. */
export type Input = string | Uint8Array;

/** Something that the owner of a piece should look at. */
export interface Warning {
  /** As the command prints it, such as "shifted" or "split". */
  code: string;
  message: string;
  piece: string | null;
  /** For "shifted", how far the piece moved. */
  shift: Point | null;
}

export type ErrorKind = "syntax" | "invalid" | "ambiguous" | "shape" | "limit" | "not-found" | "io";

/** Why something was refused, where, and how to mend it. */
export interface Fault {
  kind: ErrorKind;
  message: string;
  /** It names options as the command does: `--read-as` is `readAs`. */
  help: string | null;
  piece: string | null;
  line: number | null;
  column: number | null;
  /** The point of the shape that is at fault, such as where its edges cross. */
  point: Point | null;
}
