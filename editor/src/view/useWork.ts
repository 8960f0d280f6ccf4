// The work with its history, kept in the browser's storage.

import { builtin } from "polyturn";
import { useEffect, useState } from "preact/hooks";

import { record, redo, start, undo } from "../model/history";
import { restore, store } from "../model/storage";
import { fromBytes, isSame, open, type Work } from "../model/work";

const STORE_AFTER_MS = 300;

function first(): Work {
  const bytes = fromBytes(new TextEncoder().encode(builtin("tetrominoes")));
  const work = open({ name: "tetrominoes.json", bytes, options: {} });
  return { ...work, selected: work.items.findIndex((item) => item.name === "T") };
}

export function useWork() {
  const [history, setHistory] = useState(() => start(restore() ?? first()));
  const [isStored, setStored] = useState(true);
  const work = history.now;
  useEffect(() => {
    const keep = () => setStored(store(work));
    const timer = setTimeout(keep, STORE_AFTER_MS);
    addEventListener("pagehide", keep);
    return () => {
      clearTimeout(timer);
      removeEventListener("pagehide", keep);
    };
  }, [work]);
  return {
    work,
    isStored,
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
