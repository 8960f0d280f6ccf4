export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type Point = [x: number, y: number];

export type Cell = [x: number, y: number, value?: Json];

/** The text of a file, or its bytes in UTF-8 or UTF-16. */
export type Input = string | Uint8Array;

/** What a warning is about. A doubt or a loss that stops the job is an error with such a code. */
export type Code =
  | "shifted"
  | "off-grid"
  | "repaired"
  | "distorted"
  | "drawn-differently"
  | "split"
  | "hole-lost"
  | "vanished"
  | "drifted"
  | "count-changed"
  | "values-lost"
  | "direction-rounded"
  | "unknown-direction"
  | "guessed"
  | "unknown-key"
  | "forms-differ"
  | "left-out"
  | "not-a-turn"
  | "repeated-name";

/** A flag of the command. */
export interface Flag {
  /** As the command spells it, such as "--read-as". */
  flag: string;
  /** Unescaped, or `null` if it takes none. */
  value: string | null;
}

/** A flag that settles an error or a warning. `withFix` puts it among the options. */
export interface Fix extends Flag {
  /** The other flags that the file needs with it. */
  more: Flag[];
  /** The case in which it is the right fix, in words that follow "if". It may be empty. */
  when: string;
}

/** Something that the owner of a piece should look at. */
export interface Warning {
  code: Code;
  message: string;
  piece: string | null;
  /** Likeliest first. */
  fixes: Fix[];
  /** For "shifted", how far the piece moved. */
  shift: Point | null;
}

export type ErrorKind = "syntax" | "invalid" | "ambiguous" | "shape" | "limit" | "not-found" | "io";

/** Why something was refused, where, and how to mend it. */
export interface Fault {
  kind: ErrorKind;
  /** For a doubt or a loss. */
  code: Code | null;
  message: string;
  /** It names options as the command does: `--read-as` is `readAs`. */
  help: string | null;
  /** The flags that settle it, likeliest first. */
  fixes: Fix[];
  piece: string | null;
  line: number | null;
  column: number | null;
  /** The point of the shape that is at fault, such as where its edges cross. */
  point: Point | null;
}
