// The work with its history, kept in the browser's storage.

import { builtin } from "polyturn";
import { useState } from "preact/hooks";

import { record, redo, start, undo } from "../model/history";
import type { Taken } from "../model/storage";
import { fromBytes, isSame, open, type Work } from "../model/work";
import { useStored } from "./useStored";

export function sample(): Work {
  const bytes = fromBytes(new TextEncoder().encode(builtin("tetrominoes")));
  const work = open({ name: "tetrominoes.json", bytes, options: {} });
  return { ...work, selected: work.items.findIndex((item) => item.name === "T") };
}

export function useWork(first: Taken) {
  const [taken, setTaken] = useState(first);
  const [history, setHistory] = useState(() => start(first.work));
  const work = history.now;
  return {
    work,
    taken,
    ...useStored(taken, work, history.past.length + history.future.length > 0),
    /** Goes to another document, which has steps of its own to undo. */
    replace: (next: Taken) => {
      setTaken(next);
      setHistory(start(next.work));
    },
    update: (edit: (work: Work) => Work, gesture?: string) =>
      setHistory((now) => record(now, edit(now.now), gesture, isSame)),
    /** Changes the work with no step to undo. */
    amend: (edit: (work: Work) => Work) => setHistory((now) => ({ ...now, now: edit(now.now) })),
    /** Looking at another piece is no step to undo. */
    select: (selected: number) => setHistory((now) => ({ ...now, now: { ...now.now, selected } })),
    undo: history.past.length ? () => setHistory(undo) : undefined,
    redo: history.future.length ? () => setHistory(redo) : undefined,
  };
}
