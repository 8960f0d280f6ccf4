// Keeps the open document in the browser's storage.

import { useLayoutEffect, useState } from "preact/hooks";

import { store, type Taken } from "../model/storage";
import { isUnsaved, type Work } from "../model/work";

/** `work` is what has become of `taken`, and `isEdited` says whether by more than looking. */
export function useStored(taken: Taken, work: Work, isEdited: boolean) {
  const [last, setLast] = useState<{ taken: Taken; work: Work; isStored: boolean }>();
  const [tries, setTries] = useState(0);
  const isDue =
    taken.state === "new" || isEdited || (taken.state === "stored" && work !== taken.work);
  useLayoutEffect(() => {
    if (isDue) void store(taken.id, work).then((isStored) => setLast({ taken, work, isStored }));
  }, [taken, work, isDue, tries]);

  const isStored = last?.taken !== taken || last.isStored;
  const isAtRisk = isDue && isUnsaved(work) && (!isStored || last?.work !== work);
  useLayoutEffect(() => {
    window.onbeforeunload = isAtRisk ? (event) => event.preventDefault() : null;
  }, [isAtRisk]);
  return { isStored, storeAgain: () => setTries((count) => count + 1) };
}
