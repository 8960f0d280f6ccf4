import { withFix, type Cover, type ReadOptions, type Snap, type TurnOptions } from "polyturn";
import { useMemo, useState } from "preact/hooks";

import { previews, useJob } from "../engine/client";
import { isForTurning } from "../model/flags";
import { tidy } from "../model/grid";
import { resolve, valueOptions, type Item } from "../model/work";
import { Check, Choice, Fixes, NumberField, Problem, type Taker } from "./controls";
import { Explain } from "./Explain";
import { GridLines, Marks, Shape, Thumbnail, Upright, css, frameOf, path, viewBox } from "./Figure";

interface Props {
  item: Item;
  options: TurnOptions;
  setOptions: (options: TurnOptions) => void;
  /** Takes a fix that reads the file again. */
  settle: Taker;
  /** How the file was read. */
  reading: ReadOptions;
  turnsValues: boolean;
  setTurnsValues: (turnsValues: boolean) => void;
}

/** `options`, with an angle that the piece's lattice allows. */
export function fitting(options: TurnOptions, item?: Item): TurnOptions {
  const isSquare = !item || resolve(item).drawing.lattice === "square";
  return isSquare ? options : { ...options, cw: Math.trunc((options.cw ?? 0) / 60) * 60 };
}

export function TurnPanel({
  item,
  options,
  setOptions,
  settle,
  reading,
  turnsValues,
  setTurnsValues,
}: Props) {
  const { drawing, piece, color: rgb } = resolve(item);
  const [isExplaining, setExplaining] = useState(false);
  const [color, text, isSquare] = [css(rgb), piece?.toString(), drawing.lattice === "square"];
  const { cw = 0, flip = false, snap, cover, grid } = options;
  const values = valueOptions(reading, turnsValues);
  const keys = [text, flip, snap, cover, grid, JSON.stringify(values)];
  const turn = useJob(previews, "turn", text ? [text, options, values] : undefined, [...keys, cw]);
  const table = useJob(
    previews,
    "table",
    text ? [text, { flip, snap, cover, grid }, values] : undefined,
    keys,
  );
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
        <h2>Turn</h2>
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
            <path class="exact" d={path(result.exact.flat())} />
            <Marks drawing={result.drawing} size={frame.radius / 28} />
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
      {drawing.cells && (
        <Check
          label="ASCII arrows and lines turn too"
          value={turnsValues}
          onChange={setTurnsValues}
        />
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
      {isExplaining && text && result && (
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
