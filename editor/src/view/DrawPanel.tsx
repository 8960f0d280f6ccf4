import { withFix, type Fault, type Json, type TurnOptions } from "polyturn";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Drawing } from "../model/drawing";
import { isForTurning } from "../model/flags";
import { pointsOf, type Ring } from "../model/outline";
import {
  change,
  converted,
  draw,
  duplicate,
  faultOf,
  remove,
  resolve,
  type Item,
  type Work,
} from "../model/work";
import { Legend } from "./Carried";
import { Dialog, Problem, useGesture } from "./controls";
import { css } from "./Figure";
import type { Tool } from "./gestures";
import { Points } from "./Points";
import { Stage } from "./Stage";
import { useHold } from "./useCommit";

const DIRECTED = [..."↑→↓←│─┌┐└┘├┼"];
const HINTS: Record<Tool, [string, string]> = {
  draw: ["Drag to paint cells.", "Drag a corner, or click to add one."],
  erase: ["Drag to erase cells.", "Click a corner to delete it."],
  redraw: ["", "Click the corners of a new outline in order. It replaces this one."],
  part: ["", "Click the corners of another part in order."],
  hole: ["", "Click the corners of a hole in order, inside any part."],
  origin: ["Drag the origin or an anchor. The dots keep quarter turns on the grid.", ""],
  pan: ["Drag to move the view, and scroll or pinch to zoom.", ""],
};

export type Update = (edit: (work: Work) => Work, gesture?: string) => void;

interface Props {
  item: Item;
  /** The text that was saved last. */
  saved: string;
  update: Update;
  /** Asks what the values in doubt mean. */
  onDoubt: (path: string) => void;
}

export function DrawPanel({ item, saved, update, onDoubt }: Props) {
  const { drawing, piece, fault, color } = resolve(item);
  const [chosen, setTool] = useState<Tool>("draw");
  const [value, setValue] = useState<Json>();
  const [refused, setRefused] = useState<{ options: TurnOptions; fault?: Fault }>();
  /** The ring that is being drawn, and what was in its place before. */
  const [begun, setBegun] = useState<Ring & { id: number; before: string }>();
  const gesture = useGesture();
  const isOutline = Boolean(drawing.parts);
  const tools = {
    draw: isOutline ? "Corners" : "Paint",
    erase: "Erase",
    ...(isOutline && { redraw: "Redraw", part: "Part", hole: "Hole" }),
    origin: "Origin",
    pan: "Pan",
  };
  const tool = chosen in tools ? chosen : "draw";
  const cornersOf = (ring: Ring) => pointsOf(drawing.parts ?? [], ring).join(" ");
  // Undoing its first corner ends a ring, and so does leaving the piece.
  const isOpen = begun?.id === item.id && ![begun.before, ""].includes(cornersOf(begun));
  const open = isOpen ? begun : undefined;
  if (begun && !open) setBegun(undefined);
  useHold(isOpen);
  const onOpen = (ring?: Ring) => {
    if (ring && !open) setBegun({ ...ring, id: item.id, before: cornersOf(ring) });
    if (!ring && open) choose("draw");
  };
  const choose = (next: Tool) => {
    setTool(next);
    if (next !== "pan" && !(tool === "pan" && next === "draw")) setBegun(undefined);
  };
  // A new outline is drawn from its first corner, and no other piece is redrawn unasked.
  useLayoutEffect(() => {
    if (isOutline && item.adding?.isCopy === false && !item.changed) choose("redraw");
    else if (chosen === "redraw") choose("draw");
  }, [item.id]);
  // The file has the ring closed.
  useLayoutEffect(() => onOpen(undefined), [saved]);
  const own = (drawing.cells ?? []).flatMap((cell) =>
    cell[2] === undefined || typeof cell[2] === "object" ? [] : [cell[2]],
  );
  const palette = [...new Set<Json>([...[...new Set(own)].sort().slice(0, 8), ...DIRECTED])];
  const pick = (next: Json | undefined) => {
    setValue(next);
    setTool("draw");
  };
  const onDraw = (changed: Partial<Drawing>, gesture?: string) => {
    update((work) => draw(work, item.id, () => changed), gesture);
  };
  const convert = (options: TurnOptions, mayDrop = false) => {
    try {
      const { warnings = [] } = piece?.turn({ ...options, cw: 0 }) ?? {};
      if (!mayDrop && warnings.some(({ code }) => code === "values-lost"))
        return setRefused({ options });
      const edit = piece && converted(piece, options);
      setRefused(undefined);
      if (edit) update((work) => change(work, item.id, () => edit));
    } catch (error) {
      setRefused({ options, fault: faultOf(error) });
    }
  };
  const conversion = isOutline ? "To cells" : "To outline";
  return (
    <section class="card draw" aria-label="Draw">
      <div class="row">
        <label class="field grow">
          <span>Name</span>
          <input
            value={item.name}
            onInput={({ currentTarget: { value: name } }) =>
              update((work) => change(work, item.id, () => ({ name })), gesture.id())
            }
            onBlur={gesture.end}
          />
        </label>
        <label class="field">
          <span>Colour</span>
          <input
            type="color"
            value={css(color)}
            onInput={({ currentTarget: { value: next } }) =>
              update((work) => change(work, item.id, () => ({ color: next })), gesture.id())
            }
            onChange={gesture.end}
          />
        </label>
        {drawing.lattice === "square" && (
          <button
            disabled={!piece}
            onClick={() => convert({ as: isOutline ? "cells" : "corners" })}
          >
            {conversion}
          </button>
        )}
        <button onClick={() => update((work) => duplicate(work, item))}>Duplicate</button>
        <button onClick={() => update((work) => remove(work, item.id))}>Delete</button>
      </div>
      {refused && (
        <Dialog title={conversion} onClose={() => setRefused(undefined)}>
          <Problem
            fault={refused.fault}
            take={(fix) =>
              isForTurning(fix) ? () => convert(withFix(refused.options, fix)) : undefined
            }
          />
          {!refused.fault && (
            <p class="message warning">
              An outline cannot hold the values of these cells.{" "}
              <button onClick={() => convert(refused.options, true)}>Drop the values</button>
            </p>
          )}
        </Dialog>
      )}
      <div class="segments tools" role="group" aria-label="Tool">
        {Object.entries(tools).map(([each, text]) => (
          <button aria-pressed={each === tool} onClick={() => choose(each as Tool)}>
            {text}
          </button>
        ))}
      </div>
      {/* What comes and goes is below the canvas, so that the canvas keeps its place. */}
      <Stage
        key={`${item.id} ${item.view}`}
        {...{ drawing, onDraw, onOpen }}
        pen={{ tool, value, open }}
        onDoubt={tool === "draw" && !open ? onDoubt : undefined}
        color={css(color)}
        crossing={open ? undefined : fault?.point}
      />
      <p class="hint">
        {open
          ? "Click the next corner, or the first one to close the ring."
          : HINTS[tool][Number(isOutline)] || HINTS[tool][0]}
      </p>
      {!open && <Problem fault={fault ?? item.refusal} />}
      <Legend contents={drawing.contents} onDoubt={onDoubt} />
      {!isOutline && (
        <div class="palette" role="group" aria-label="Cell value">
          <button aria-pressed={value === undefined} onClick={() => pick(undefined)}>
            Plain
          </button>
          {palette.map((each) => (
            <button aria-pressed={each === value} onClick={() => pick(each)}>
              {String(each).slice(0, 6)}
            </button>
          ))}
          <input
            aria-label="Another value"
            placeholder="Other"
            onInput={({ currentTarget: { value: typed } }) =>
              pick(/^\d+$/.test(typed) ? Number(typed) : typed || undefined)
            }
          />
        </div>
      )}
      <Points {...{ drawing, piece, onDraw }} />
    </section>
  );
}
