// The text that Save writes, how it is read, and what `check` says of it.

import { withFix, type ReadOptions } from "polyturn";

import { files, useJob } from "../engine/client";
import { isForReading } from "../model/flags";
import { isDraft, type Work } from "../model/work";
import { Fixes, Problem, type Taker } from "./controls";
import { Findings } from "./Findings";
import { Reading } from "./Reading";

/** Takes the fixes that read the file again, on top of `options`. */
export function rereading(options: ReadOptions, onRead: (options: ReadOptions) => void): Taker {
  return (fix) => (isForReading(fix) ? () => onRead(withFix(options, fix)) : undefined);
}

interface Props {
  work: Work;
  isBusy: boolean;
  onRead: (options: ReadOptions) => void;
  onConvert: () => void;
  onSelect: (id: number) => void;
}

export function FileCard({
  work: { file, items, outcome },
  isBusy,
  onRead,
  onConvert,
  onSelect,
}: Props) {
  const checked = useJob(files, "findings", [file], [file.bytes, JSON.stringify(file.options)]);
  const take = rereading(file.options, onRead);
  const refused = items.filter((item) => item.refusal);
  const onPiece = (name: string) => {
    const item = items.find((each) => each.read.name === name);
    if (item) onSelect(item.id);
  };
  return (
    <section class="card file" aria-label="File" aria-busy={isBusy || checked.isBusy}>
      <h2>
        File <span class="hint">Each edit is patched into its text, which Save writes.</span>
      </h2>
      {refused.map((item) => (
        <p class="message error">
          <button onClick={() => onSelect(item.id)}>{item.name}</button>{" "}
          {isDraft(item) ? "is not in the file as shown" : "was not deleted"}:{" "}
          {item.refusal?.message}
          {item.refusal?.help && `; ${item.refusal.help}`}
          <Fixes fixes={item.refusal?.fixes} take={take} />
          {item.adding && (
            <button onClick={onConvert}>Go on in polyturn's layout, without comments</button>
          )}
        </p>
      ))}
      {outcome?.fault && "options" in outcome.step && (
        <>
          <p class="hint">It cannot be read that way, so it is read as before:</p>
          <Problem fault={outcome.fault} take={rereading(outcome.step.options, onRead)} />
        </>
      )}
      {outcome && "to" in outcome.step && <Problem fault={outcome.fault} take={take} />}
      <Reading {...{ file, onRead }} />
      <Problem fault={checked.fault} />
      {checked.value?.length === 0 && refused.length === 0 && (
        <p class="message note">No faults found.</p>
      )}
      <Findings findings={checked.value ?? []} {...{ take, onPiece }} />
    </section>
  );
}
