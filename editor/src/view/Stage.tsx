// The canvas on which a piece is drawn.

import type { Json, Point } from "polyturn";
import { useRef, useState } from "preact/hooks";

import type { Drawing } from "../model/drawing";
import { Grid } from "../model/grid";
import { corners } from "../model/outline";
import { GridLines, Marks, Shape, Upright, frameOf, viewBox, type Frame } from "./Figure";
import { gestureAt, type Gesture, type Tool } from "./gestures";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface StageProps {
  drawing: Drawing;
  color: string;
  tool: Tool;
  value: Json | undefined;
  /** Where the outline is at fault. */
  crossing?: Point | null;
  onDraw: (edit: (drawing: Drawing) => Partial<Drawing>, gesture: string) => void;
  onDone: () => void;
}

function fitted(drawing: Drawing): Frame {
  const { centre, radius } = frameOf(drawing);
  const cell = new Grid(drawing).unit * (drawing.lattice.startsWith("hex") ? 1.7 : 1);
  return { centre, radius: Math.max(radius * 1.3, radius + 1.5 * cell, 3.5 * cell) };
}

export function Stage({ drawing, color, tool, value, crossing, onDraw, onDone }: StageProps) {
  const [frame, setFrame] = useState(() => fitted(drawing));
  const [cursor, setCursor] = useState<Point>();
  const held = useRef<{ id: string; last: Point; gesture?: Gesture } | undefined>(undefined);
  const [grid, size] = [new Grid(drawing), frame.radius / 32];
  const zoom = (by: number) =>
    setFrame((now) => ({
      ...now,
      radius: Math.min(Math.max(now.radius * by, grid.unit), grid.unit * 1e7),
    }));

  const pointOf = (event: PointerEvent): Point => {
    const matrix = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return [x, drawing.isYUp ? -y : y];
  };
  const press = (point: Point, own: Tool, reach: number) => {
    const gesture = own === "pan" ? undefined : gestureAt(drawing, own, value, point, reach);
    held.current = { id: String(performance.now()), last: point, gesture };
    if (gesture) onDraw(gesture(point), held.current.id);
  };
  const drag = ([x, y]: Point) => {
    if (!held.current) return;
    const { id, gesture, last } = held.current;
    if (!gesture)
      return setFrame({
        ...frame,
        centre: [frame.centre[0] + last[0] - x, frame.centre[1] + last[1] - y],
      });
    // A quick stroke paints the cells between two events too.
    const steps = drawing.parts
      ? 1
      : Math.min(Math.ceil((3 * Math.hypot(x - last[0], y - last[1])) / grid.unit), 200);
    for (let step = 1; step <= steps; step++) {
      onDraw(
        gesture([
          last[0] + ((x - last[0]) * step) / steps,
          last[1] + ((y - last[1]) * step) / steps,
        ]),
        id,
      );
    }
    held.current.last = [x, y];
  };
  const release = () => {
    if (held.current) onDone();
    held.current = undefined;
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const [at, arrow] = [
      cursor ??
        (drawing.parts ? grid.snap(frame.centre, 1) : grid.centre(...grid.cellAt(frame.centre))),
      ARROWS[event.key],
    ];
    if (arrow) {
      const step = grid.unit * (tool === "origin" || drawing.lattice === "triangle" ? 0.5 : 1);
      const next: Point = [
        at[0] + arrow[0] * step,
        at[1] + arrow[1] * (drawing.isYUp ? -step : step),
      ];
      const isOut = next.some(
        (each, axis) => Math.abs(each - (frame.centre[axis] ?? 0)) > frame.radius,
      );
      if (isOut) setFrame({ ...frame, centre: next });
      setCursor(next);
      drag(next);
    } else if (event.key === " " || event.key === "Delete") {
      if (!event.repeat) press(at, event.key === " " ? tool : "erase", grid.unit / 4);
      setCursor(at);
    } else if (event.key === "+" || event.key === "-") zoom(event.key === "+" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
  };

  const [[left, top], reach] = [frame.centre, 2 * frame.radius];
  const safe =
    tool === "origin" && drawing.lattice === "square"
      ? new Grid({ ...drawing, cellSize: grid.unit })
      : undefined;
  const dots = safe?.within([left - reach, top - reach], [left + reach, top + reach], 4000) ?? [];
  const dotted = (points: Point[]) => points.map((point) => `M${point.join(" ")}h0`).join("");
  return (
    <div class="stage">
      <svg
        viewBox={viewBox(frame, drawing.isYUp)}
        data-tool={tool}
        tabIndex={0}
        role="application"
        aria-label="Drawing. Arrow keys move, space applies the tool and drags while held, delete erases, plus and minus zoom."
        onPointerDown={(event) => {
          if (!event.isPrimary) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setCursor(undefined);
          press(
            pointOf(event),
            ([tool, "pan", "erase"] as const)[event.button] ?? tool,
            size * (event.pointerType === "touch" ? 4 : 2),
          );
        }}
        onPointerMove={(event) => event.isPrimary && drag(pointOf(event))}
        onPointerUp={release}
        onPointerCancel={release}
        onContextMenu={(event) => event.preventDefault()}
        onWheel={(event) => {
          event.preventDefault();
          zoom(Math.exp(event.deltaY / 600));
        }}
        onKeyDown={onKeyDown}
        onKeyUp={(event) => !(event.key in ARROWS) && release()}
        onBlur={release}
      >
        <Upright isYUp={drawing.isYUp}>
          <GridLines drawing={drawing} frame={frame} />
          <Shape drawing={drawing} color={color} />
          {safe && (
            <path
              class="dots safe"
              d={dotted(
                dots.flatMap((cell) => [safe.centre(...cell), safe.corners(...cell)[0] as Point]),
              )}
            />
          )}
          <path
            class="dots corners"
            d={dotted(corners(drawing.parts ?? []).map((corner) => corner.point))}
          />
          <Marks drawing={drawing} size={size} />
          {crossing && <circle class="crossing" cx={crossing[0]} cy={crossing[1]} r={2 * size} />}
          {cursor && <circle class="cursor" cx={cursor[0]} cy={cursor[1]} r={1.6 * size} />}
        </Upright>
      </svg>
      <div class="zoom">
        <button aria-label="Zoom out" onClick={() => zoom(1.25)}>
          −
        </button>
        <button onClick={() => setFrame(fitted(drawing))}>Fit</button>
        <button aria-label="Zoom in" onClick={() => zoom(0.8)}>
          +
        </button>
      </div>
    </div>
  );
}
