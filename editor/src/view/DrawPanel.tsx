import { withFix, type Fault, type Json, type TurnOptions } from "polyturn";
import { useState } from "preact/hooks";

import type { Drawing } from "../model/drawing";
import { isForTurning } from "../model/flags";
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
import { Problem } from "./controls";
import { css } from "./Figure";
import type { Tool } from "./gestures";
import { Points } from "./Points";
import { Stage } from "./Stage";

const DIRECTED = [..."↑→↓←│─┌┐└┘├┼"];
const HINTS: Record<Tool, [string, string]> = {
  draw: ["Drag to paint cells.", "Drag a corner, or click to add one."],
  erase: ["Drag to erase cells.", "Click a corner to delete it."],
  hole: ["", "Click three corners inside the outline."],
  origin: ["Drag the origin or an anchor. The dots keep quarter turns on the grid.", ""],
  pan: ["Drag to move the view, and scroll to zoom.", ""],
};

export type Update = (edit: (work: Work) => Work, gesture?: string) => void;

export function DrawPanel({ item, update }: { item: Item; update: Update }) {
  const { drawing, piece, fault, color } = resolve(item);
  const [chosen, setTool] = useState<Tool>("draw");
  const [value, setValue] = useState<Json>();
  const [refused, setRefused] = useState<{ item: Item; options: TurnOptions; fault: Fault }>();
  const isOutline = Boolean(drawing.parts);
  const tool = chosen === "hole" && !isOutline ? "draw" : chosen;
  const tools = {
    draw: isOutline ? "Corners" : "Paint",
    erase: "Erase",
    ...(isOutline && { hole: "Hole" }),
    origin: "Origin",
    pan: "Pan",
  };
  const own = (drawing.cells ?? []).flatMap((cell) =>
    cell[2] === undefined || typeof cell[2] === "object" ? [] : [cell[2]],
  );
  const palette = [...new Set<Json>([...[...new Set(own)].sort().slice(0, 8), ...DIRECTED])];
  const pick = (next: Json | undefined) => {
    setValue(next);
    setTool("draw");
  };
  const onDraw = (edit: (drawing: Drawing) => Partial<Drawing>, gesture?: string) => {
    const isDirected = !isOutline && tool === "draw" && DIRECTED.includes(value as string);
    update(
      (work) => ({ ...draw(work, item.id, edit), turnsValues: work.turnsValues || isDirected }),
      gesture && `${item.id} ${gesture}`,
    );
  };
  const convert = (options: TurnOptions) => {
    try {
      const edit = piece && converted(piece, options);
      setRefused(undefined);
      if (edit) update((work) => change(work, item.id, () => edit));
    } catch (error) {
      setRefused({ item, options, fault: faultOf(error) });
    }
  };
  return (
    <section class="card draw" aria-label="Draw">
      <div class="row">
        <label class="field grow">
          <span>Name</span>
          <input
            value={item.name}
            onInput={({ currentTarget: { value: name } }) =>
              update((work) => change(work, item.id, () => ({ name })), `name ${item.id}`)
            }
          />
        </label>
        <label class="field">
          <span>Colour</span>
          <input
            type="color"
            value={css(color)}
            onInput={({ currentTarget: { value: next } }) =>
              update((work) => change(work, item.id, () => ({ color: next })), `colour ${item.id}`)
            }
          />
        </label>
        {piece && drawing.lattice === "square" && (
          <button onClick={() => convert({ as: isOutline ? "cells" : "corners" })}>
            {isOutline ? "To cells" : "To outline"}
          </button>
        )}
        <button onClick={() => update((work) => duplicate(work, item))}>Duplicate</button>
        <button onClick={() => update((work) => remove(work, item.id))}>Delete</button>
      </div>
      {refused?.item === item && (
        <Problem
          fault={refused.fault}
          take={(fix) =>
            isForTurning(fix) ? () => convert(withFix(refused.options, fix)) : undefined
          }
        />
      )}
      <div class="row middle">
        <div class="segments" role="group" aria-label="Tool">
          {Object.entries(tools).map(([each, text]) => (
            <button aria-pressed={each === tool} onClick={() => setTool(each as Tool)}>
              {text}
            </button>
          ))}
        </div>
        <span class="hint">{HINTS[tool][Number(isOutline)] || HINTS[tool][0]}</span>
      </div>
      <Stage
        key={`${item.id} ${item.base}`}
        {...{ drawing, tool, value, onDraw }}
        color={css(color)}
        crossing={fault?.point}
        onDone={() => tool === "hole" && setTool("draw")}
      />
      <Problem fault={fault} />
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
