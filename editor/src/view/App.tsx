import { withFix, type Fault, type ReadOptions, type TurnOptions } from "polyturn";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { files } from "../engine/client";
import type { Finding } from "../engine/jobs";
import { isForReading } from "../model/flags";
import { begin, reopen, type Taken } from "../model/storage";
import { oldWork, takeUp } from "../model/upgrade";
import {
  add,
  fromBytes,
  isUnsaved,
  markSaved,
  toBytes,
  withStep,
  type Kind,
  type Source,
} from "../model/work";
import { Dialog, Problem, download, type Taker } from "./controls";
import { Homeless, Leaving, Recent } from "./Documents";
import { DrawPanel } from "./DrawPanel";
import { ExportDialog } from "./ExportDialog";
import { FileCard, rereading } from "./FileCard";
import { Findings } from "./Findings";
import { PieceList } from "./PieceList";
import { RolesDialog } from "./Reading";
import { TurnPanel, fitting } from "./TurnPanel";
import { useCommit } from "./useCommit";
import { useWork } from "./useWork";

/** The work is copied for each step to undo, and for the worker. */
const MOST_BYTES = 32 << 20;

export function App({ first }: { first: Taken }) {
  const { work, taken, isStored, storeAgain, replace, update, amend, select, undo, redo } =
    useWork(first);
  const [next, setNext] = useState<{ name: string; take: () => Promise<Taken | undefined> }>();
  const [isListing, setListing] = useState(false);
  const [chosen, setOptions] = useState<TurnOptions>({ cw: 90 });
  const [refused, setRefused] = useState<{ file: Source; findings: Finding[] }>();
  const [unsaved, setUnsaved] = useState<Fault>();
  const [isExporting, setExporting] = useState(false);
  /** The value in doubt that was clicked. */
  const [asked, setAsked] = useState<string>();
  const [homeless, setHomeless] = useState<Kind>();
  const picker = useRef<HTMLInputElement>(null);
  const item = work.items.find((each) => each.id === work.selected);
  const options = fitting(chosen, item);
  const { committed, isBusy } = useCommit(work, amend);
  const inText = committed.items.find((each) => each.id === work.selected) ?? item;
  const onRead = (reading: ReadOptions) => update((now) => withStep(now, { options: reading }));
  /** Takes a fix that a dialog offers, and closes the dialog. */
  const settle = rereading(work.file.options, (reading) => {
    setUnsaved(undefined);
    setAsked(undefined);
    onRead(reading);
  });
  const onConvert = () => update((now) => withStep(now, { to: "json" }));
  const onApply = (only?: number) => update((now) => withStep(now, { turn: options, only }));
  // A piece that could never be saved is not offered to draw on.
  const onAdd = async (kind: Kind) => {
    const { value: refusal } = await files.ask("refusalOf", [work, kind]);
    if (refusal) setHomeless(kind);
    else update((now) => add(now, kind));
  };
  const start = async (kind: Kind) => {
    const { value } = await files.ask("started", [kind]);
    if (value) setNext({ name: value.file.name, take: () => begin(value) });
  };
  const convertAndAdd = async (kind: Kind) => {
    const { value } = await files.ask("commit", [withStep(work, { to: "json" })]);
    if (value) update(() => (value.outcome?.fault ? value : add(value, kind)));
  };

  const open = async (file: Source) => {
    const { value, fault } = await files.ask("open", [file]);
    const found = value?.items.length
      ? undefined
      : ((await files.ask("findings", [file])).value ?? []);
    if (fault && !found?.some((each) => each.level === "error"))
      found?.push({ level: "error", text: fault.message, fixes: fault.fixes });
    setRefused(found && { file, findings: found });
    if (value && !found) setNext({ name: file.name, take: () => takeUp(value) });
  };
  const leave = async () => {
    setNext(undefined);
    const other = await next?.take();
    if (other) replace(other);
  };
  const readAgain =
    (file: Source): Taker =>
    (fix) =>
      isForReading(fix)
        ? () => void open({ ...file, options: withFix(file.options, fix) })
        : undefined;
  const openBlob = async (name: string, blob?: Blob) => {
    if (!blob || (!blob.size && !(blob instanceof File))) return;
    const file = {
      name,
      bytes: "",
      options: /\.(jsonl|ndjson)$/i.test(name) ? { from: "jsonl" as const } : {},
    };
    if (blob.size <= MOST_BYTES)
      return open({ ...file, bytes: fromBytes(new Uint8Array(await blob.arrayBuffer())) });
    setRefused({
      file,
      findings: [
        { level: "error", text: "the editor takes files of up to 32 MiB; use the command" },
      ],
    });
  };
  const openFile = (file?: File) => void openBlob(file?.name ?? "", file);
  const save = async () => {
    const { value, fault } = await files.ask("saved", [work]);
    setUnsaved(fault);
    if (!value) return;
    download(value.name, toBytes(value.bytes));
    amend((now) => markSaved(now, value.bytes));
  };

  useEffect(() => void oldWork().then((old) => old && open(old.file)), []);
  useEffect(() => {
    const isTyping = ({ target }: Event) =>
      target instanceof HTMLInputElement && /text|number|search/.test(target.type);
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      openFile(event.dataTransfer?.files[0]);
    };
    document.onpaste = (event) => {
      if (isTyping(event)) return;
      const file = event.clipboardData?.files[0];
      void openBlob(
        file?.name ?? "pasted.json",
        file ?? new Blob([event.clipboardData?.getData("text") ?? ""]),
      );
    };
    document.onkeydown = (event) => {
      const keys: Record<string, (() => unknown) | undefined> = {
        z: event.shiftKey ? redo : undo,
        y: redo,
        s: save,
      };
      const action = event.ctrlKey || event.metaKey ? keys[event.key.toLowerCase()] : undefined;
      if (action) event.preventDefault();
      action?.();
    };
  });

  // The same nodes are not drawn again while the angle is dragged.
  const drawn = useMemo(
    () => (
      <>
        <PieceList
          items={work.items}
          selected={work.selected}
          onSelect={select}
          onAdd={(kind) => void onAdd(kind)}
        />
        {item ? (
          <DrawPanel
            key={taken.id}
            item={item}
            saved={work.saved}
            update={update}
            onDoubt={setAsked}
          />
        ) : (
          <p class="card draw hint">Add a piece, or open a file.</p>
        )}
      </>
    ),
    [work],
  );

  return (
    <>
      <header>
        <h1>
          polyturn <span>{work.file.name}</span>{" "}
          {isUnsaved(work) && <small class="unsaved">unsaved</small>}
        </h1>
        <button disabled={!undo} onClick={undo}>
          Undo
        </button>
        <button disabled={!redo} onClick={redo}>
          Redo
        </button>
        <button onClick={() => picker.current?.click()}>Open</button>
        <button onClick={() => setListing(true)}>Recent</button>
        <button onClick={() => void save()}>Save</button>
        <button class="primary" onClick={() => setExporting(true)}>
          Export
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: field }) => {
            openFile(field.files?.[0]);
            field.value = "";
          }}
        />
      </header>
      {taken.notice && (
        <p class="message warning" role="alert">
          {taken.notice}
        </p>
      )}
      <main>
        {drawn}
        {inText && (
          <TurnPanel work={committed} item={inText} {...{ options, setOptions, onRead, onApply }} />
        )}
        <FileCard work={committed} onSelect={select} {...{ isBusy, onRead, onConvert }} />
      </main>
      {!isStored && (
        <p class="message error lasting" role="alert">
          This browser cannot store your work. Save it before you leave, or make room in Recent.
        </p>
      )}
      {isListing && (
        <Recent
          id={taken.id}
          onPick={(entry) => {
            setListing(false);
            setNext({ name: entry.name, take: () => reopen(entry) });
          }}
          onFreed={storeAgain}
          onClose={() => setListing(false)}
        />
      )}
      {next && (
        <Leaving
          {...{ work, isStored }}
          next={next.name}
          onSave={() => void save()}
          onLeave={() => void leave()}
          onClose={() => setNext(undefined)}
        />
      )}
      {homeless && (
        <Homeless
          name={work.file.name}
          kind={homeless}
          onStart={() => void start(homeless)}
          onConvert={() => void convertAndAdd(homeless)}
          onClose={() => setHomeless(undefined)}
        />
      )}
      {asked !== undefined && (
        <RolesDialog
          file={work.file}
          take={settle}
          {...{ asked, onRead }}
          onClose={() => setAsked(undefined)}
        />
      )}
      {isExporting && (
        <ExportDialog
          work={work}
          turn={options}
          setTurn={setOptions}
          onClose={() => setExporting(false)}
        />
      )}
      {unsaved && (
        <Dialog title="Mend this piece to save" onClose={() => setUnsaved(undefined)}>
          <Problem fault={unsaved} take={settle} />
        </Dialog>
      )}
      {refused && (
        <Dialog title={`${refused.file.name} was not opened`} onClose={() => setRefused(undefined)}>
          <Findings findings={refused.findings} take={readAgain(refused.file)} />
          <p class="hint">Your work is as it was.</p>
        </Dialog>
      )}
    </>
  );
}
