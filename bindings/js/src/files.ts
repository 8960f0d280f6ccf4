// Whole files, with the command's options and the command's bytes.

import { bytes, engine, json, parsed } from "./engine.js";
import { string } from "./core/checks.js";
import { PolyturnError } from "./core/error.js";
import type {
  CheckOptions,
  OrientationsOptions,
  ReadOptions,
  RotateOptions,
  RulesOptions,
  ShowOptions,
} from "./options.js";
import { Piece, keptBy, type Loaded } from "./piece.js";
import type { Fault, Input, Warning } from "./core/values.js";

export interface Output {
  /** What the command would print. */
  text: string;
  warnings: Warning[];
  /** How the file was read, and hints. */
  notes: string[];
}

export interface Checked extends Output {
  ok: boolean;
  errors: Fault[];
}

function run(job: string, input: Input, options: object): Omit<Checked, "ok"> {
  return parsed(() => engine.run(job, bytes(input), json(options)), true) as Checked;
}

function output(job: string, input: Input, options: object): Output {
  const { text, warnings, notes } = run(job, input, options);
  return { text, warnings, notes };
}

/** Turns every piece about its origin. A doubt, or a piece that would break, is an error. */
export function rotate(input: Input, options: RotateOptions): Output {
  return output("rotate", input, options);
}

/** Adds a table of its orientations to each piece. */
export function orientations(input: Input, options: OrientationsOptions = {}): Output {
  return output("orientations", input, options);
}

/** Reports every fault of a piece file or a rotation system, and does not throw for one. */
export function check(input: Input, options: CheckOptions = {}): Checked {
  const report = run("check", input, options);
  return { ok: report.errors.length === 0, ...report };
}

/** Draws pieces and their orientations, as text or as SVG. */
export function show(input: Input, options: ShowOptions = {}): Output {
  return output("show", input, options);
}

/** How a file is read, as the text of rules to keep or edit for the option `rules`. */
export function rules(input: Input, options: RulesOptions = {}): Output {
  return output("rules", input, options);
}

/** The file of "tetrominoes", "pentominoes", or a built-in rotation system. */
export function builtin(name: string): string {
  const text = engine.builtin(string(name, "the name"));
  if (text !== undefined) return text;
  throw new PolyturnError({ kind: "not-found", message: `there is no built-in set ${json(name)}` });
}

export interface PieceSet {
  pieces: Piece[];
  warnings: Warning[];
  /** How the file was read, unless it is in polyturn's own layout. */
  note: string | null;
  /** The first piece of that name. */
  get(name: string): Piece | undefined;
}

/** The pieces of a file, in any layout that the command reads. */
export function load(input: Input, options: ReadOptions = {}): PieceSet {
  const loaded = parsed(() => engine.load(bytes(input), json(options)), true);
  const [all, warnings, note] = loaded as Loaded;
  const kept = keptBy(options);
  const pieces = all.map(([name, text, doubts]) => new Piece(name, text, kept, doubts));
  return { pieces, warnings, note, get: (name) => pieces.find((piece) => piece.name === name) };
}
