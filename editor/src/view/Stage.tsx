// The canvas on which a piece is drawn. A gesture stays here until it ends, and is then one edit.

import type { Point } from "polyturn";
import { useRef, useState } from "preact/hooks";

import type { Drawing } from "../model/drawing";
import { Grid } from "../model/grid";
import { corners, pointsOf, type Ring } from "../model/outline";
import { Carried } from "./Carried";
import { GridLines, Marks, Shape, Upright, frameOf, viewBox, type Frame } from "./Figure";
import { gestureAt, type Gesture, type Pen, type Tool } from "./gestures";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface StageProps {
  drawing: Drawing;
  color: string;
  pen: Pen;
  /** Where the outline is at fault. */
  crossing?: Point | null;
  onDraw: (changed: Partial<Drawing>) => void;
  /** Says which ring is being drawn from now on. */
  onOpen: (ring?: Ring) => void;
  /** Takes a click on a value in doubt, which otherwise goes to the pen. */
  onDoubt?: (path: string) => void;
}

interface Stroke extends Gesture {
  last: Point;
  changed: Partial<Drawing>;
}

function fitted(drawing: Drawing): Frame {
  const { centre, radius } = frameOf(drawing);
  const cell = new Grid(drawing).unit * (drawing.lattice.startsWith("hex") ? 1.7 : 1);
  return { centre, radius: Math.max(radius * 1.3, radius + 1.5 * cell, 3.5 * cell) };
}

/** The middle of the first two pointers, and how far apart they are. */
function grip([a = [0, 0], b = a]: Iterable<Point>): { middle: Point; spread: number } {
  return {
    middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
    spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1,
  };
}

export function Stage({ drawing, color, pen, crossing, onDraw, onOpen, onDoubt }: StageProps) {
  const [frame, setFrame] = useState(() => fitted(drawing));
  const [cursor, setCursor] = useState<Point>();
  const [draft, setDraft] = useState<Partial<Drawing>>();
  /** Its place on the screen while a pointer is down, whatever the page does around it. */
  const [pinned, setPinned] = useState<DOMRect>();
  const svg = useRef<SVGSVGElement>(null);
  const stroke = useRef<Stroke | undefined>(undefined);
  /** Where each pointer that is down is, in pixels from the middle of the canvas. */
  const pointers = useRef(new Map<number, Point>()).current;
  const [grid, size, shown] = [new Grid(drawing), frame.radius / 32, { ...drawing, ...draft }];

  /** Scales the view, and brings what is at the pixel `from` to the pixel `to`. */
  const zoom = (by: number, from: Point = [0, 0], to = from) => {
    if (stroke.current) return;
    const half = Math.min(svg.current?.clientWidth ?? 1, svg.current?.clientHeight ?? 1) / 2;
    setFrame(({ centre: [x, y], radius: old }) => {
      const radius = Math.min(Math.max(old * by, grid.unit), grid.unit * 1e7);
      const moved = (axis: 0 | 1) => (from[axis] * old - to[axis] * radius) / half;
      return { centre: [x + moved(0), y + (drawing.isYUp ? -moved(1) : moved(1))], radius };
    });
  };
  const pixelOf = (event: MouseEvent): Point => {
    const { x, y, width, height } = (event.currentTarget as Element).getBoundingClientRect();
    return [event.clientX - x - width / 2, event.clientY - y - height / 2];
  };
  const pointOf = (event: PointerEvent): Point => {
    const matrix = svg.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return [x, drawing.isYUp ? -y : y];
  };

  const press = (point: Point, tool: Tool, reach: number) => {
    if (tool === "pan") return;
    const gesture = gestureAt(drawing, { ...pen, tool }, point, reach);
    stroke.current = { ...gesture, last: point, changed: gesture.edit(point, drawing) };
    setDraft(stroke.current.changed);
  };
  const drag = ([x, y]: Point) => {
    const own = stroke.current;
    if (!own) return;
    // A quick stroke paints the cells between two events too.
    const [a, b] = own.last;
    const most = drawing.parts ? 1 : 200;
    const steps = Math.min(Math.ceil((3 * Math.hypot(x - a, y - b)) / grid.unit), most);
    for (let step = 1; step <= steps; step++) {
      const point: Point = [a + ((x - a) * step) / steps, b + ((y - b) * step) / steps];
      own.changed = own.edit(point, { ...drawing, ...own.changed });
    }
    own.last = [x, y];
    setDraft(own.changed);
  };
  const cancel = () => {
    stroke.current = undefined;
    setDraft(undefined);
  };
  const release = () => {
    if (!stroke.current) return;
    const { changed, open } = stroke.current;
    const keys = Object.keys(changed) as (keyof Drawing)[];
    if (keys.some((key) => JSON.stringify(changed[key]) !== JSON.stringify(drawing[key])))
      onDraw(changed);
    onOpen(open);
    cancel();
  };

  const onPointerDown = (event: PointerEvent) => {
    svg.current?.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    setPinned(svg.current?.getBoundingClientRect());
    setCursor(undefined);
    // A second finger shows that the first one was the start of a pinch.
    if (pointers.size > 1) return cancel();
    const tool = ([pen.tool, "pan", "erase"] as const)[event.button] ?? pen.tool;
    press(pointOf(event), tool, size * (event.pointerType === "touch" ? 4 : 2));
  };
  const onPointerMove = (event: PointerEvent) => {
    if (!pointers.has(event.pointerId)) return;
    const from = grip(pointers.values());
    const to = grip(pointers.set(event.pointerId, pixelOf(event)).values());
    if (stroke.current) drag(pointOf(event));
    else zoom(from.spread / to.spread, from.middle, to.middle);
  };
  const onPointerEnd = (event: PointerEvent) => {
    if (event.type === "pointerup") release();
    else cancel();
    pointers.delete(event.pointerId);
    if (pointers.size === 0) setPinned(undefined);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (pointers.size > 0) return;
    const [at, arrow] = [
      cursor ??
        (drawing.parts ? grid.snap(frame.centre, 1) : grid.centre(...grid.cellAt(frame.centre))),
      ARROWS[event.key],
    ];
    if (arrow) {
      const step = grid.unit * (pen.tool === "origin" || drawing.lattice === "triangle" ? 0.5 : 1);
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
      if (!event.repeat) press(at, event.key === " " ? pen.tool : "erase", grid.unit / 4);
      setCursor(at);
    } else if (event.key === "+" || event.key === "-") zoom(event.key === "+" ? 0.8 : 1.25);
    else if (event.key === "Enter" || event.key === "Escape") onOpen(undefined);
    else return;
    event.preventDefault();
  };

  const [[left, top], reach] = [frame.centre, 2 * frame.radius];
  const safe =
    pen.tool === "origin" && drawing.lattice === "square"
      ? new Grid({ ...drawing, cellSize: grid.unit })
      : undefined;
  const dots = safe?.within([left - reach, top - reach], [left + reach, top + reach], 4000) ?? [];
  const dotted = (points: Point[]) => points.map((point) => `M${point.join(" ")}h0`).join("");
  const ring = pen.open ? pointsOf(shown.parts ?? [], pen.open) : [];
  return (
    <div class="stage">
      <svg
        ref={svg}
        viewBox={viewBox(frame, drawing.isYUp)}
        style={
          pinned &&
          `position: fixed; left: ${pinned.x}px; top: ${pinned.y}px; width: ${pinned.width}px; height: ${pinned.height}px`
        }
        data-tool={pen.tool}
        tabIndex={0}
        role="application"
        aria-label="Drawing. Arrow keys move, space applies the tool and drags while held, delete erases, enter closes a ring, plus and minus zoom."
        {...{ onPointerDown, onPointerMove, onKeyDown }}
        onPointerUp={onPointerEnd}
        onPointerCancel={onPointerEnd}
        onContextMenu={(event) => event.preventDefault()}
        onWheel={(event) => {
          event.preventDefault();
          // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
          const turn = Math.max(-0.5, Math.min(event.deltaY / (event.ctrlKey ? 100 : 600), 0.5));
          zoom(Math.exp(turn), pixelOf(event));
        }}
        onKeyUp={({ key }) => (key === " " || key === "Delete") && !pointers.size && release()}
        onBlur={release}
      >
        <Upright isYUp={drawing.isYUp}>
          <GridLines drawing={drawing} frame={frame} />
          <Shape drawing={shown} color={color} />
          <Carried drawing={shown} {...{ size, onDoubt }} />
          {safe && (
            <path
              class="dots safe"
              d={dotted(
                dots.flatMap((cell) => [safe.centre(...cell), safe.corners(...cell)[0] as Point]),
              )}
            />
          )}
          {ring[0] && (
            <g class="open">
              <path d={`M${ring.join("L")}`} />
              <circle cx={ring[0][0]} cy={ring[0][1]} r={1.6 * size} />
            </g>
          )}
          <path
            class="dots corners"
            d={dotted(corners(shown.parts ?? []).map((corner) => corner.point))}
          />
          <Marks drawing={shown} size={size} />
          {crossing && !draft && (
            <circle class="crossing" cx={crossing[0]} cy={crossing[1]} r={2 * size} />
          )}
          {cursor && <circle class="cursor" cx={cursor[0]} cy={cursor[1]} r={1.6 * size} />}
        </Upright>
      </svg>
      <div class="zoom">
        {ring.length >= 3 && (
          <button class="primary" onClick={() => onOpen(undefined)}>
            Close ring
          </button>
        )}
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
