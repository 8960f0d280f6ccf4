// Whatever can take long. These run in a worker.

import * as polyturn from "polyturn";
import type { Fault, Fix, Point, TableOptions, TurnOptions, View } from "polyturn";

import { commit, patched, refusalOf, started, whole } from "../model/commit";
import { drawingOf, type Drawing } from "../model/drawing";
import { command } from "../model/flags";
import { proposal } from "../model/rules";
import { open, opened, parse, toBytes, type Source, type Work } from "../model/work";

export interface Finding {
  level: "error" | "warning" | "note";
  text: string;
  fixes?: Fix[];
  piece?: string | null;
  line?: number | null;
  column?: number | null;
  /** The lines around `line`: the number, the text before the column, and the text from there. */
  excerpt?: [number, string, string][];
}

function shown({ piece, contents }: View): Drawing {
  return { ...drawingOf(piece), contents };
}

function turn(file: Source, index: number, line: string, options: TurnOptions) {
  const turned = opened(file).turn(index, options);
  const exact = parse(line);
  return { drawing: shown(turned), exact: exactly(exact, options), warnings: turned.warnings };
}

/** The outline alone, turned and not snapped. What is on it need not have a place there. */
function exactly(piece: polyturn.Piece, { cw, flip }: TurnOptions): Point[][][] {
  const { y_axis, lattice } = piece.toJSON();
  if (lattice) return [];
  const parts = piece.polygons().map(([corners = [], ...holes]) => ({ corners, holes }));
  const bare = polyturn.Piece.from({ y_axis, origin: piece.origin, parts });
  return bare.turn({ cw, flip, snap: "none" }).polygons();
}

function table(file: Source, index: number, options: TableOptions) {
  const distinct = opened(file).orientations(index, { ...options, distinct: true });
  return opened(file)
    .orientations(index, options)
    .map((turned) => {
      const { cw, flipped } = turned;
      const isDistinct = distinct.some((each) => each.cw === cw && each.flipped === flipped);
      return { cw, flipped, drawing: shown(turned), isDistinct };
    });
}

function outline(text: string): { parts: Point[][][]; origin: Point } {
  const exact = parse(text).turn({ cw: 0, as: "corners", snap: "none" });
  return { parts: exact.polygons(), origin: exact.origin };
}

const NO_PIECE: Finding = {
  level: "warning",
  text: 'it has no piece: its list of pieces is empty, or holds nothing with an area, such as {"rows": ["##"]}',
};

/** What `check` says of a file. */
function findings(file: Source): Finding[] {
  const bytes = toBytes(file.bytes);
  const { errors, warnings, notes, text } = polyturn.check(bytes, file.options);
  const lines = new TextDecoder()
    .decode(bytes)
    .replaceAll("\0", "")
    .split(/\r\n?|\n/);
  const error = ({ message, help, fixes, piece, line, column }: Fault): Finding => {
    const at = (column ?? 1) - 1;
    const around =
      line === null
        ? []
        : [line - 1, line, line + 1].filter((each) => lines[each - 1] !== undefined);
    const excerpt = around.map((each): [number, string, string] => {
      const letters = Array.from(lines[each - 1]?.slice(0, 2 * (at + 60)) ?? "");
      return [
        each,
        letters.slice(Math.max(at - 24, 0), at).join(""),
        letters.slice(at, at + 60).join(""),
      ];
    });
    return {
      level: "error",
      text: help ? `${message}; ${help}` : message,
      fixes,
      piece,
      line,
      column,
      excerpt,
    };
  };
  const isEmpty = errors.length === 0 && /^0 valid/m.test(text);
  return [
    ...errors.map(error),
    ...(isEmpty ? [NO_PIECE] : []),
    ...notes.map((text): Finding => ({ level: "note", text })),
    ...warnings.map(({ message, fixes, piece }): Finding => ({
      level: "warning",
      text: message,
      fixes,
      piece,
    })),
  ];
}

interface Export {
  job: "rotate" | "orientations" | "show";
  options: polyturn.RotateOptions & polyturn.ShowOptions;
  fixes: Fix[];
  /** The id of the one piece that is wanted. */
  only?: number;
}

/** The result, with the command that gives it if one does. */
function exported(draft: Work, { job, options: own, fixes, only }: Export) {
  const { file, items, order } = whole(commit(draft), only);
  const piece = items.find((item) => item.id === only)?.name;
  const chosen = { ...file.options, ...own, piece };
  const options = fixes.reduce((all, fix) => polyturn.withFix(all, fix), chosen);
  const run = (bytes: string) => polyturn[job](toBytes(bytes), options);
  const namesakes = items.filter((item) => item.read.name === piece && item.id !== only);
  if (namesakes.length === 0)
    return { ...run(file.bytes), command: command(job, file.name, options) };
  if (options.to === "same")
    throw new polyturn.PolyturnError({
      kind: "invalid",
      message: "another piece has its name, and this layout would hold both",
      help: "rename one, choose another layout, or use Apply to turn it in the file",
    });
  const places = namesakes.map((item) => order.indexOf(item.id)).filter((index) => index >= 0);
  const edits = places.toReversed().map((remove) => ({ remove }));
  return { ...run(patched(file, edits).file.bytes), command: undefined };
}

/** The work with all its drafts in the text. It throws if one cannot be. */
function saved(work: Work): Source {
  return whole(commit(work)).file;
}

export const jobs = {
  open,
  started,
  commit,
  refusalOf,
  saved,
  turn,
  table,
  outline,
  findings,
  proposal,
  exported,
};
export type Jobs = typeof jobs;
