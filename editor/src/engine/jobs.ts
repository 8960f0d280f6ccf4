// Whatever can take long. These run in a worker.

import * as polyturn from "polyturn";
import type { Fault, Fix, Point, ReadOptions, TableOptions, TurnOptions } from "polyturn";

import { drawingOf, type Drawing } from "../model/drawing";
import { command } from "../model/flags";
import { save } from "../model/save";
import {
  fromBytes,
  open,
  parse,
  toBytes,
  valueOptions,
  type Source,
  type Work,
} from "../model/work";

export interface Finding {
  level: "error" | "warning" | "note";
  text: string;
  fixes?: Fix[];
  piece?: string | null;
  line?: number | null;
  /** The lines around `line`, each after its number. */
  excerpt?: [number, string][];
}

/** The piece of `text`. A key that its file skipped may be polyturn's own there, as `origin` is. */
function previewed(text: string, { skip = [], ...reading }: ReadOptions) {
  const isUsers = (key: string) => {
    try {
      return String(parse(text, { skip: key })) === String(parse(text));
    } catch {
      return false;
    }
  };
  return parse(text, { ...reading, skip: [skip].flat().filter(isUsers) });
}

function turn(text: string, options: TurnOptions, reading: ReadOptions) {
  const piece = previewed(text, reading);
  const turned = piece.turn(options);
  const exact = piece.turn({ ...options, as: "corners", snap: "none" }).polygons();
  return { drawing: drawingOf(turned), exact, warnings: turned.warnings };
}

function table(text: string, options: TableOptions, reading: ReadOptions) {
  const piece = previewed(text, reading);
  const distinct = piece.orientations({ ...options, distinct: true });
  return piece.orientations(options).map((turned) => {
    const { cw, flipped } = turned;
    const drawing: Drawing = drawingOf(turned);
    return {
      cw,
      flipped,
      drawing,
      isDistinct: distinct.some((each) => each.cw === cw && each.flipped === flipped),
    };
  });
}

function outline(text: string): { parts: Point[][][]; origin: Point } {
  const exact = parse(text).turn({ cw: 0, as: "corners", snap: "none" });
  return { parts: exact.polygons(), origin: exact.origin };
}

/** What `check` says of a file. */
function findings(file: Source): Finding[] {
  const bytes = toBytes(file.bytes);
  const { errors, warnings, notes } = polyturn.check(bytes, file.options);
  const lines = new TextDecoder()
    .decode(bytes)
    .replaceAll("\0", "")
    .split(/\r\n?|\n/);
  const error = ({ message, help, fixes, piece, line, column }: Fault): Finding => {
    const from = Math.max((column ?? 0) - 60, 0);
    const around =
      line === null
        ? []
        : [line - 1, line, line + 1].filter((each) => lines[each - 1] !== undefined);
    const excerpt = around.map((each): [number, string] => [
      each,
      lines[each - 1]?.slice(from, from + 120) ?? "",
    ]);
    return {
      level: "error",
      text: help ? `${message}; ${help}` : message,
      fixes,
      piece,
      line,
      excerpt,
    };
  };
  return [
    ...errors.map(error),
    ...notes.map((text): Finding => ({ level: "note", text })),
    ...warnings.map(({ message, fixes, piece }): Finding => ({
      level: "warning",
      text: message,
      fixes,
      piece,
    })),
  ];
}

/** The work as a file, and what `check` says of that. */
function review(work: Work) {
  const { bytes, reason, ...rest } = save(work);
  const file: Source = { ...rest, bytes: fromBytes(bytes) };
  return { file, reason, findings: findings(file) };
}

function exported(
  work: Work,
  job: "rotate" | "orientations" | "show",
  own: polyturn.RotateOptions & polyturn.ShowOptions,
  fixes: Fix[],
) {
  const { name, bytes, options: reading } = save(work);
  const chosen = { ...reading, ...valueOptions(reading, work.turnsValues), ...own };
  const options = fixes.reduce((all, fix) => polyturn.withFix(all, fix), chosen);
  return { ...polyturn[job](bytes, options), command: command(job, name, options) };
}

export const jobs = { open, turn, table, outline, findings, review, exported };
export type Jobs = typeof jobs;
