import { withFix, type Cover, type ReadOptions, type Snap, type TurnOptions } from "polyturn";
import { useMemo, useState } from "preact/hooks";

import { previews, useJob } from "../engine/client";
import { isForTurning, without } from "../model/flags";
import { tidy } from "../model/grid";
import { isDraft, readingOf, resolve, type Item, type Work } from "../model/work";
import { Carried } from "./Carried";
import { Check, Choice, Fixes, NumberField, Problem, type Taker } from "./controls";
import { Explain } from "./Explain";
import { rereading } from "./FileCard";
import {
  GridLines,
  Label,
  Marks,
  Shape,
  Thumbnail,
  Upright,
  css,
  frameOf,
  path,
  viewBox,
} from "./Figure";

interface Props {
  /** As the text has it. */
  work: Work;
  item: Item;
  options: TurnOptions;
  setOptions: (options: TurnOptions) => void;
  onRead: (options: ReadOptions) => void;
  /** Turns the piece `only` in the file, or else all. */
  onApply: (only?: number) => void;
}

const MOST_WARNINGS = 5;
const SETS = { arrows: "ASCII arrows turn", lines: "ASCII lines turn" };

/** The sets of symbols that turn. One that the file itself names cannot be taken off. */
function Symbols({ work, item, onRead }: Pick<Props, "work" | "item" | "onRead">) {
  const reading = readingOf(work);
  const sets = (options: ReadOptions) => [options.directions ?? []].flat();
  const stated = useMemo(
    () => (JSON.parse(item.read.base) as { turning?: ReadOptions }).turning,
    [item],
  );
  return (
    <div class="row">
      {Object.entries(SETS).map(([set, label]) => {
        const isOwn = sets(stated ?? {}).includes(set) && !sets(work.file.options).includes(set);
        const others = sets(reading).filter((each) => each !== "none");
        const onChange = (isOn: boolean) =>
          onRead(
            isOn
              ? { ...reading, directions: [...others, set] }
              : without(reading, { key: "directions", value: set }),
          );
        return isOwn ? (
          <span class="hint">{label}, as the file says.</span>
        ) : (
          <Check {...{ label, onChange }} value={sets(reading).includes(set)} />
        );
      })}
    </div>
  );
}

/** `options`, with an angle that the piece's lattice allows. */
export function fitting(options: TurnOptions, item?: Item): TurnOptions {
  const isSquare = !item || resolve(item).drawing.lattice === "square";
  return isSquare ? options : { ...options, cw: Math.trunc((options.cw ?? 0) / 60) * 60 };
}

export function TurnPanel({ work, item, options, setOptions, onRead, onApply }: Props) {
  const { drawing, piece, color: rgb } = resolve(item);
  const [isExplaining, setExplaining] = useState(false);
  const [color, isSquare] = [css(rgb), drawing.lattice === "square"];
  const { cw = 0, flip = false, snap, cover, grid } = options;
  const { file, outcome } = work;
  const [index, text] = [work.order.indexOf(item.id), item.read.base];
  const isInText = index >= 0 && !(item.refusal && isDraft(item));
  const keys = [file.bytes, JSON.stringify(file.options), index, isInText, flip, snap, cover, grid];
  const turn = useJob(previews, "turn", isInText ? [file, index, text, options] : undefined, [
    ...keys,
    cw,
  ]);
  const table = useJob(
    previews,
    "table",
    isInText ? [file, index, { flip, snap, cover, grid }] : undefined,
    keys,
  );
  const settle = rereading(file.options, onRead);
  const applied = outcome && "turn" in outcome.step ? outcome : undefined;
  const isStill = cw % 360 === 0 && !flip;
  const tight = useMemo(() => frameOf(drawing, true), [drawing]);
  const frame = { ...tight, radius: tight.radius * 1.15 };
  const [result, notch] = [turn.value, isSquare ? 90 : 60];
  const set = (more: TurnOptions) => setOptions({ ...options, ...more });
  const take: Taker = (fix) =>
    isForTurning(fix) ? () => setOptions(withFix(options, fix)) : settle(fix);
  const snaps = useMemo(() => piece?.snaps ?? true, [piece]);
  const distinct = table.value?.filter((each) => each.isDistinct).length;
  return (
    <section class="card turn" aria-label="Turn">
      <div class="heading">
        <h2>
          Turn <span class="hint">A preview, until you apply it</span>
        </h2>
        <button disabled={!result} onClick={() => setExplaining(true)}>
          Explain
        </button>
      </div>
      <svg
        class="picture"
        aria-busy={turn.isBusy}
        viewBox={viewBox(frame, drawing.isYUp)}
        role="img"
        aria-label={`The piece turned by ${cw} degrees`}
      >
        {result && (
          <Upright isYUp={drawing.isYUp}>
            <GridLines drawing={result.drawing} frame={frame} />
            <Shape drawing={result.drawing} color={color} />
            <Carried drawing={result.drawing} size={frame.radius / 28} />
            <path class="exact" d={path(result.exact.flat())} />
            <Marks drawing={result.drawing} size={frame.radius / 28} />
          </Upright>
        )}
        {turn.fault && (
          <Upright isYUp={drawing.isYUp}>
            <Label at={frame.centre} size={frame.radius / 11} isYUp={drawing.isYUp}>
              No preview. The error below says why.
            </Label>
          </Upright>
        )}
      </svg>
      <div class="row">
        <input
          class="grow"
          type="range"
          aria-label="Angle slider"
          min={0}
          max={360}
          step={isSquare ? 1 : 60}
          value={cw}
          onInput={(event) => set({ cw: event.currentTarget.valueAsNumber })}
        />
        <NumberField
          label="Angle"
          value={cw}
          step={isSquare ? undefined : 60}
          isStrict={!isSquare}
          onChange={(own) => set({ cw: own })}
        />
      </div>
      <div class="segments wide">
        <button onClick={() => set({ cw: tidy((cw + 360 - notch) % 360) })}>↺ Left</button>
        <button onClick={() => set({ cw: tidy((cw + notch) % 360) })}>↻ Right</button>
        <button aria-pressed={flip} onClick={() => set({ flip: !flip })}>
          ⇄ Flip
        </button>
      </div>
      {isSquare && (
        <div class="row">
          <NumberField
            label="Grid step"
            value={grid}
            placeholder={snaps ? String(drawing.gridStep) : "none"}
            onClear={() => set({ grid: undefined })}
            onChange={(own) => set({ grid: own })}
          />
          <Choice<Snap | "auto">
            label="Snap"
            value={snap ?? "auto"}
            options={{ auto: "Automatic", corners: "Corners", cells: "Cells", none: "None" }}
            onChange={(own) => set({ snap: own === "auto" ? undefined : own })}
          />
          <Choice<Cover | "auto">
            label="Cover"
            value={cover ?? "auto"}
            options={{
              auto: "Automatic",
              center: "By centre",
              any: "Any area",
              keep: "Keep whole",
            }}
            onChange={(own) => set({ cover: own === "auto" ? undefined : own })}
          />
        </div>
      )}
      {drawing.cells && <Symbols {...{ work, item, onRead }} />}
      <div class="segments wide">
        <button class="primary" disabled={isStill || !result} onClick={() => onApply(item.id)}>
          Apply to this piece
        </button>
        <button disabled={isStill} onClick={() => onApply()}>
          Apply to all
        </button>
      </div>
      {applied && (
        <div role="status" class={`message ${applied.fault ? "error" : "note"}`}>
          {applied.fault ? "Nothing was turned." : "The turn is in the file."}
          <Problem fault={applied.fault} take={take} />
          {applied.warnings?.slice(0, MOST_WARNINGS).map(({ piece: name, message }) => (
            <p>
              <b>{name}</b> {message}
            </p>
          ))}
          {(applied.warnings?.length ?? 0) > MOST_WARNINGS && <p>And more warnings.</p>}
        </div>
      )}
      <Problem fault={turn.fault ?? table.fault} take={take} />
      <div aria-live="polite">
        {result?.warnings.map(({ code, message, fixes }) => (
          <p class="message warning">
            <b>{code}</b> {message}
            <Fixes fixes={fixes} take={take} />
          </p>
        ))}
      </div>
      <div class="heading">
        <h2>Orientations</h2>
        {table.value && (
          <span class="hint">
            {distinct} of {table.value.length} distinct
          </span>
        )}
      </div>
      <div class="strip">
        {table.value?.map((each) => (
          <button
            class={each.isDistinct ? "" : "repeat"}
            aria-pressed={each.cw === cw && each.flipped === flip}
            onClick={() => set({ cw: each.cw, flip: each.flipped })}
          >
            <Thumbnail drawing={each.drawing} color={color} frame={tight} />
            {each.flipped && "⇄ "}
            {each.cw}°{!each.isDistinct && <small>repeat</small>}
          </button>
        ))}
      </div>
      {isExplaining && result && (
        <Explain
          {...{ text, drawing, options, snaps, color }}
          result={result.drawing}
          shift={result.warnings.find((each) => each.shift)?.shift}
          onClose={() => setExplaining(false)}
        />
      )}
    </section>
  );
}
