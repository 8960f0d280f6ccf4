// Sends the drafts to the worker, and puts the text that comes back in their place.

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { files } from "../engine/client";
import { hasDrafts, isEqual, type Work } from "../model/work";

const holders = new Set<object>();
const released = new EventTarget();

function hold(holder: object, isHeld: boolean): void {
  if (isHeld) holders.add(holder);
  else if (holders.delete(holder)) released.dispatchEvent(new Event("release"));
}

/** Keeps the drafts on show, since the text may number a piece's cells and corners otherwise. */
export function useHold(isHeld: boolean): void {
  const holder = useMemo(() => ({}), []);
  useLayoutEffect(() => {
    hold(holder, isHeld);
    return () => hold(holder, false);
  }, [isHeld]);
}

/** Holds during a press on the canvas, and while a field of the drawing is typed in. */
function watchInput(): () => void {
  const [press, typing, stop] = [{}, {}, new AbortController()];
  const on = (types: string, holder: object, selector?: string) => {
    const listen = ({ target }: Event) =>
      hold(holder, Boolean(selector && target instanceof Element && target.closest(selector)));
    for (const type of types.split(" "))
      addEventListener(type, listen, { capture: true, signal: stop.signal });
  };
  on("pointerdown", press, ".stage svg");
  on("pointerup pointercancel", press);
  on("input", typing, ".draw input");
  on("change focusout", typing);
  const space = {};
  const onKey = (event: KeyboardEvent) =>
    event.key === " " && hold(space, event.type === "keydown");
  for (const type of ["keydown", "keyup"] as const)
    addEventListener(type, onKey, { capture: true, signal: stop.signal });
  on("blur", space);
  return () => stop.abort();
}

const isOf = (a: Work, b: Work) => a.file === b.file && a.items === b.items && a.steps === b.steps;

/** `next`, with those objects of `old` that are still right, since what is drawn is cached by them. */
function sharing(old: Work, next: Work): Work {
  const known = new Map(old.items.map((item) => [item.id, item]));
  const items = next.items.map((item) => {
    const own = known.get(item.id);
    return own && isEqual(own, item) ? own : item;
  });
  return { ...next, items };
}

/** Gives the work as the text has it, as far as the worker has come. */
export function useCommit(work: Work, amend: (edit: (work: Work) => Work) => void) {
  const [done, setDone] = useState<{ of: Work; next: Work }>();
  const isSettled = !hasDrafts(work) || (done !== undefined && isOf(done.next, work));
  useEffect(watchInput, []);
  useEffect(() => {
    let isStale = false;
    if (!isSettled)
      void files
        .ask("commit", [work], () => isStale)
        .then(({ value }) => value && setDone({ of: work, next: sharing(work, value) }));
    return () => (isStale = true);
  }, [work.file, work.items, work.steps]);
  useEffect(() => {
    const adopt = () => {
      if (!done || holders.size > 0) return;
      const { of, next } = done;
      const selected = (now: Work) => (now.selected === of.selected ? next : now).selected;
      amend((now) =>
        isOf(now, of) ? { ...next, saved: now.saved, selected: selected(now) } : now,
      );
    };
    // The handlers of the event that ends a hold come first.
    const later = () => setTimeout(adopt);
    adopt();
    released.addEventListener("release", later);
    return () => released.removeEventListener("release", later);
  }, [done]);
  const isFromHere = !isSettled && done?.of.file === work.file;
  return {
    committed: isFromHere ? done.next : work,
    isBusy: !isSettled && !(done && isOf(done.of, work)),
  };
}
