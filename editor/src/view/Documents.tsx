// Going from one document to another.

import { useEffect, useState } from "preact/hooks";

import { forget, recent, type Entry } from "../model/storage";
import { isUnsaved, type Kind, type Work } from "../model/work";
import { Dialog } from "./controls";
import { KINDS } from "./PieceList";

export function Recent(props: {
  /** The document of this tab. */
  id: string;
  onPick: (entry: Entry) => void;
  onFreed: () => void;
  onClose: () => void;
}) {
  const [entries, setEntries] = useState<Awaited<ReturnType<typeof recent>>>();
  const [doomed, setDoomed] = useState<string>();
  useEffect(() => void recent().then(setEntries), []);
  const remove = async ({ id, isUnsaved }: Entry) => {
    if (isUnsaved && doomed !== id) return setDoomed(id);
    await forget(id);
    setEntries(await recent());
    props.onFreed();
  };
  return (
    <Dialog title="Recent documents" onClose={props.onClose}>
      <ul class="recent">
        {entries?.map((entry) => (
          <li key={entry.id}>
            <button disabled={entry.id === props.id} onClick={() => props.onPick(entry)}>
              <span>{entry.name}</span>
              {entry.isUnsaved && <small class="unsaved">unsaved</small>}
              <small>
                {new Date(entry.time).toLocaleString()}
                {entry.isOpen && (entry.id === props.id ? ", open here" : ", open in another tab")}
              </small>
            </button>
            <button disabled={entry.isOpen} onClick={() => void remove(entry)}>
              {doomed === entry.id ? "Discard changes" : "Remove"}
            </button>
          </li>
        ))}
      </ul>
      <p class="hint">
        {entries?.length === 0 && "There are none yet. "}
        Documents are kept in this browser only, and unsaved ones until you remove them.
      </p>
    </Dialog>
  );
}

/** Offers other homes for a new piece that the file has no way to write. */
export function Homeless(props: {
  name: string;
  kind: Kind;
  onStart: () => void;
  onConvert: () => void;
  onClose: () => void;
}) {
  const closing = (action: () => void) => () => {
    props.onClose();
    action();
  };
  return (
    <Dialog title={`${KINDS[props.kind]} in ${props.name}`} onClose={props.onClose}>
      <p>
        This file's layout has no way to write such a piece beside its others. polyturn's own layout
        has, but it keeps no comments, and your game may not read it.
      </p>
      <div class="row">
        <button class="primary" onClick={closing(props.onStart)}>
          Start a new file
        </button>
        <button onClick={closing(props.onConvert)}>Go on in polyturn's layout</button>
      </div>
    </Dialog>
  );
}

/** Goes on to another document as soon as `work` is saved, or the user says so. */
export function Leaving(props: {
  work: Work;
  isStored: boolean;
  /** The name of the other document. */
  next: string;
  onSave: () => void;
  onLeave: () => void;
  onClose: () => void;
}) {
  const isSaved = !isUnsaved(props.work);
  useEffect(() => {
    if (isSaved) props.onLeave();
  }, [isSaved]);
  if (isSaved) return null;
  return (
    <Dialog title={`Open ${props.next}?`} onClose={props.onClose}>
      <p class="message warning">
        {props.work.file.name} has unsaved changes
        {props.isStored ? "." : ", and this browser cannot store them."}
      </p>
      <div class="row">
        <button class="primary" onClick={props.onSave}>
          Save and open
        </button>
        <button onClick={props.onLeave}>
          {props.isStored ? "Keep in Recent and open" : "Discard and open"}
        </button>
      </div>
    </Dialog>
  );
}
