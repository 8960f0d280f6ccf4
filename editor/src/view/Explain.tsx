// The algorithm in its four steps, with the numbers of one corner.

import { turnPoints, type Point, type TurnOptions } from "polyturn";
import { useEffect, useState } from "preact/hooks";

import { previews, useJob } from "../engine/client";
import type { Drawing } from "../model/drawing";
import { Dialog } from "./controls";
import { GridLines, Label, Shape, Upright, frameOf, path, viewBox } from "./Figure";

const STEP_MS = 1800;

interface Props {
  text: string;
  drawing: Drawing;
  result: Drawing;
  /** How far the whole piece moved to stay on the grid. */
  shift?: Point | null;
  options: TurnOptions;
  /** Whether the piece is snapped where the options do not say. */
  snaps: boolean;
  color: string;
  onClose: () => void;
}

const pair = (point: Point) => `(${point.map((each) => Number(each.toFixed(3)) + 0).join(", ")})`;

export function Explain({ text, drawing, result, shift, options, snaps, color, onClose }: Props) {
  const [step, setStep] = useState(0);
  const [isPlaying, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion)").matches);
  const { value: source } = useJob(previews, "outline", [text], [text]);
  useEffect(() => {
    const timer = isPlaying && step < 4 ? setTimeout(() => setStep(step + 1), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [step, isPlaying]);
  if (!source) return null;

  const { origin, parts } = source;
  const { isYUp } = drawing;
  const away = ([x, y]: Point) => Math.hypot(x - origin[0], y - origin[1]);
  const corner = parts
    .flat(2)
    .reduce((best, each) => (away(each) > away(best) ? each : best), origin);
  const motion = { cw: options.cw, flip: options.flip, yAxis: isYUp ? "up" : "down" } as const;
  const turn = (point: Point, more = {}) => turnPoints([point], { ...motion, ...more })[0] as Point;
  const relative: Point = [corner[0] - origin[0], corner[1] - origin[1]];
  const [across, down, turned, placed] = [
    turn([1, 0]),
    turn([0, 1]),
    turn(relative),
    turn(corner, { origin }),
  ];
  const grid = options.grid ?? drawing.gridStep;
  const hasCorners = drawing.parts && options.snap !== "cells";
  const moved: Point = shift ? [placed[0] + shift[0], placed[1] + shift[1]] : placed;
  // To keep a piece whole, a corner may go to another grid point than the nearest.
  const off = ([x, y]: Point) => Math.hypot(x - moved[0], y - moved[1]);
  const [landed = moved] = hasCorners
    ? (result.parts ?? []).flat(2).toSorted((a, b) => off(a) - off(b))
    : [];
  const isSnapped = pair(landed) !== pair(moved);
  const hasGrid = hasCorners && options.snap !== "none" && (snaps || options.grid !== undefined);
  const snapped = `→ ${pair(landed)} on a grid of ${grid}`;
  const last = shift
    ? [
        "Shift onto the grid",
        `${pair(placed)} + ${pair(shift)} = ${pair(moved)} ${isSnapped ? snapped : ""}`,
      ]
    : [
        "Snap",
        isSnapped || hasGrid
          ? `${pair(placed)} ${snapped}`
          : `${pair(placed)} stays, and the result is ${hasCorners ? "exact" : "the cells that the outline covers"}`,
      ];
  const steps = [
    ["Translate to the origin", `${pair(corner)} − ${pair(origin)} = ${pair(relative)}`],
    [
      "Apply the matrix",
      `[${pair([across[0], down[0]])} ${pair([across[1], down[1]])}] × ${pair(relative)} = ${pair(turned)}`,
    ],
    ["Translate back", `${pair(turned)} + ${pair(origin)} = ${pair(placed)}`],
    last,
  ];
  const [x, y] = step === 1 || step === 2 ? [0, 0] : origin;
  const degrees = step < 2 ? 0 : (options.cw ?? 0) * (isYUp ? -1 : 1);
  const transform = `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${step > 1 && options.flip ? -1 : 1}, 1) translate(${-origin[0]}px, ${-origin[1]}px)`;
  const radius = frameOf(drawing, true).radius * 1.1 + Math.max(...origin.map(Math.abs)) / 2;
  const frame = { centre: [origin[0] / 2, origin[1] / 2] as Point, radius };
  return (
    <Dialog title="How it turns" onClose={onClose}>
      <svg
        class="picture"
        viewBox={viewBox(frame, isYUp)}
        role="img"
        aria-label="The piece at this step"
      >
        <Upright isYUp={isYUp}>
          <GridLines drawing={drawing} frame={frame} />
          <path class="axes" d={`M${-9 * radius} 0H${9 * radius}M0 ${-9 * radius}V${9 * radius}`} />
          <Label
            class="tag"
            at={[-radius / 8, (isYUp ? radius : -radius) / 16]}
            size={radius / 12}
            isYUp={isYUp}
          >
            0, 0
          </Label>
          {step === 4 && <Shape drawing={result} color={color} />}
          <g class="moving" style={{ transform }}>
            <path class={step === 4 ? "exact" : "shape"} d={path(parts.flat())} style={{ color }} />
            <circle class="origin" cx={origin[0]} cy={origin[1]} r={radius / 35} />
            {step < 4 && <circle class="anchor" cx={corner[0]} cy={corner[1]} r={radius / 35} />}
          </g>
          {step === 4 && <circle class="anchor" cx={landed[0]} cy={landed[1]} r={radius / 35} />}
        </Upright>
      </svg>
      <ol class="steps">
        {steps.map(([title, numbers], index) => (
          <li>
            <button
              aria-pressed={step === index + 1}
              onClick={() => {
                setPlaying(false);
                setStep(index + 1);
              }}
            >
              <b>
                {index + 1}. {title}
              </b>{" "}
              <code>{numbers}</code>
            </button>
          </li>
        ))}
      </ol>
      <button
        onClick={() => {
          setPlaying(true);
          setStep(0);
        }}
      >
        Play again
      </button>
    </Dialog>
  );
}
