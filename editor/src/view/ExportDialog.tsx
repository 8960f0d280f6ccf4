import type { Fix, Form, TurnOptions } from "polyturn";
import { useState } from "preact/hooks";

import { files, useJob } from "../engine/client";
import type { Work } from "../model/work";
import {
  Check,
  Choice,
  Dialog,
  Fixes,
  NumberField,
  Problem,
  download,
  type Taker,
} from "./controls";

const JOBS = { rotate: "Turned pieces", orientations: "Table of orientations", show: "SVG sheet" };
const FORMS = {
  own: "As drawn",
  corners: "Corners",
  cells: "Cells",
  matrix: "Matrix",
  rows: "Rows",
};
const LAYOUTS = {
  json: "polyturn JSON",
  same: "The file's own",
  jsonl: "JSON Lines",
  geojson: "GeoJSON",
};
const MOST_SHOWN = 4000;

interface Props {
  work: Work;
  turn: TurnOptions;
  setTurn: (turn: TurnOptions) => void;
  onClose: () => void;
}

export function ExportDialog({ work, turn, setTurn, onClose }: Props) {
  const [job, setJob] = useState<keyof typeof JOBS>("orientations");
  const [form, setForm] = useState<Form | "own">("own");
  const [to, setTo] = useState<keyof typeof LAYOUTS>("json");
  const [isOne, setOne] = useState(false);
  const [distinct, setDistinct] = useState(false);
  const hasForm = job !== "show" && (to === "json" || to === "jsonl");
  const options = {
    ...turn,
    ...(job !== "rotate" && { cw: undefined, distinct }),
    ...(job === "show" ? { svg: true } : { to }),
    as: hasForm && form !== "own" ? form : undefined,
  };
  const only = isOne ? work.selected : undefined;
  // A fix answers one question, so it is dropped when the choices change.
  const choices = JSON.stringify([job, options, only]);
  const [taken, setTaken] = useState({ choices, fixes: [] as Fix[] });
  if (taken.choices !== choices) setTaken({ choices, fixes: [] });
  const fixes = taken.choices === choices ? taken.fixes : [];
  const take: Taker = (fix) => () =>
    fix.flag === "--to"
      ? setTo(fix.value as typeof to)
      : setTaken({ choices, fixes: [...fixes, fix] });
  const { value, fault, isBusy } = useJob(
    files,
    "exported",
    [work, { job, options, fixes, only }],
    [work.file, work.items, work.steps, choices, JSON.stringify(fixes)],
  );
  const ending = job === "show" ? "svg" : to === "same" ? work.file.name.replace(/.*\./, "") : to;
  const name = `${work.file.name.replace(/\.\w+$/, "")}.${job === "rotate" ? "turned" : "orientations"}.${ending}`;
  return (
    <Dialog title="Export" onClose={onClose}>
      <div class="row">
        <Choice label="What" value={job} options={JOBS} onChange={setJob} />
        {job !== "show" && <Choice label="Layout" value={to} options={LAYOUTS} onChange={setTo} />}
        {hasForm && <Choice label="Form" value={form} options={FORMS} onChange={setForm} />}
      </div>
      <div class="row">
        {job === "rotate" && (
          <NumberField label="Angle" value={turn.cw} onChange={(cw) => setTurn({ ...turn, cw })} />
        )}
        <Check
          label={job === "rotate" ? "Flip first" : "With mirror images"}
          value={turn.flip ?? false}
          onChange={(flip) => setTurn({ ...turn, flip })}
        />
        <Check label="Only the selected piece" value={isOne} onChange={setOne} />
        {job !== "rotate" && (
          <Check label="Only distinct orientations" value={distinct} onChange={setDistinct} />
        )}
      </div>
      <Problem fault={fault} take={take} />
      {value && (
        <>
          {job === "show" ? (
            <img
              class="preview"
              alt="The sheet"
              src={`data:image/svg+xml,${encodeURIComponent(value.text)}`}
            />
          ) : (
            <pre class="preview" tabIndex={0} aria-busy={isBusy}>
              {value.text.slice(0, MOST_SHOWN)}
            </pre>
          )}
          {value.warnings.slice(0, 3).map(({ piece, message, fixes: own }) => (
            <p class="message warning">
              <b>{piece}</b> {message}
              <Fixes fixes={own} take={take} />
            </p>
          ))}
          {value.warnings.length > 3 && (
            <p class="hint">And {value.warnings.length - 3} more warnings.</p>
          )}
          <p class="hint">
            {value.command
              ? "On the saved file, this command does the same:"
              : "Another piece has its name, so no command picks this one alone."}
          </p>
          {value.command && <pre class="command">{value.command}</pre>}
        </>
      )}
      <button
        class="primary"
        disabled={!value || isBusy}
        onClick={() => value && download(name, value.text)}
      >
        Download
      </button>
    </Dialog>
  );
}
