// A drawing in SVG, in its own coordinates.

import type { Cell, Point } from "polyturn";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

import type { Drawing } from "../model/drawing";
import { Grid } from "../model/grid";

const MOST_LABELS = 600;
const MOST_GRID_CELLS = 9000;

/** A square around `centre` that reaches `radius` to each side. */
export interface Frame {
  centre: Point;
  radius: number;
}

export function path(rings: Point[][]): string {
  return rings.map((ring) => (ring.length ? `M${ring.join("L")}Z` : "")).join("");
}

export function css(color: [number, number, number] | null): string {
  return `#${(color ?? [76, 110, 245]).map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}

function points(drawing: Drawing, grid: Grid): Point[] {
  return drawing.parts?.flat(2) ?? drawing.cells?.flatMap(([x, y]) => grid.corners(x, y)) ?? [];
}

/** The frame that holds the drawing, or with `isTurning` every turn of it. */
export function frameOf(drawing: Drawing, isTurning = false): Frame {
  const grid = new Grid(drawing);
  const marks = drawing.contents?.marks.flatMap((mark) => mark.corners) ?? [];
  const all = [...points(drawing, grid), ...marks, grid.pivot()];
  const middle = (axis: 0 | 1) =>
    (all.reduce((a, b) => Math.min(a, b[axis]), Infinity) +
      all.reduce((a, b) => Math.max(a, b[axis]), -Infinity)) /
    2;
  const [x, y] = isTurning ? grid.pivot() : [middle(0), middle(1)];
  const reach = ([a, b]: Point) =>
    isTurning ? Math.hypot(a - x, b - y) : Math.max(Math.abs(a - x), Math.abs(b - y));
  return {
    centre: [x, y],
    radius: all.reduce((most, point) => Math.max(most, reach(point)), 0) || grid.unit,
  };
}

export function viewBox({ centre: [x, y], radius }: Frame, isYUp: boolean): string {
  return `${x - radius} ${(isYUp ? -y : y) - radius} ${2 * radius} ${2 * radius}`;
}

export function Upright({ isYUp, children }: { isYUp: boolean; children: ComponentChildren }) {
  return <g transform={isYUp ? "scale(1 -1)" : undefined}>{children}</g>;
}

export function Label(props: {
  at: Point;
  size: number;
  isYUp: boolean;
  class?: string;
  children: string;
}) {
  const scale = props.size / 16;
  return (
    <text
      class={props.class}
      transform={`translate(${props.at.join(" ")}) scale(${scale} ${props.isYUp ? -scale : scale})`}
    >
      {props.children}
    </text>
  );
}

/** The lines of the grid, well past `frame`, since the picture need not be square. */
export function GridLines({ drawing, frame }: { drawing: Drawing; frame: Frame }) {
  const { lattice, cellSize, gridStep, parts } = drawing;
  const lines = useMemo(() => {
    const grid = new Grid({ ...drawing, cellSize: parts ? gridStep : cellSize });
    const [[x, y], reach] = [frame.centre, 2.2 * frame.radius];
    const cells = grid.within([x - reach, y - reach], [x + reach, y + reach], MOST_GRID_CELLS);
    return path(cells.map((cell) => grid.corners(...cell)));
  }, [lattice, parts ? gridStep : cellSize, ...frame.centre, frame.radius]);
  return <path class="grid" d={lines} />;
}

export function Shape({ drawing, color }: { drawing: Drawing; color: string }) {
  const { cells = [], parts, isYUp, cellSize, lattice } = drawing;
  return useMemo(() => {
    if (parts) return <path class="shape" d={path(parts.flat())} style={{ color }} />;
    const grid = new Grid(drawing);
    const text = ([, , value]: Cell) =>
      (typeof value === "string" ? value : JSON.stringify(value)).slice(0, 3);
    const valued = cells.filter((cell) => cell.length > 2);
    return (
      <g>
        <path
          class="shape cells"
          d={path(cells.map(([x, y]) => grid.corners(x, y)))}
          style={{ color }}
        />
        {valued.slice(0, MOST_LABELS).map((cell) => (
          <Label
            at={grid.centre(cell[0], cell[1])}
            size={
              (cellSize * (lattice === "triangle" ? 0.4 : 0.7)) / Math.sqrt(text(cell).length || 1)
            }
            isYUp={isYUp}
          >
            {text(cell)}
          </Label>
        ))}
      </g>
    );
  }, [drawing.cells, parts, color]);
}

export function Marks({ drawing, size }: { drawing: Drawing; size: number }) {
  const grid = new Grid(drawing);
  const [x, y] = grid.pivot();
  const [[column, row], around] = [grid.cellAt([x, y]), 0.45 * drawing.cellSize];
  const [a, b] = grid.centre(column, row);
  const isOnValue =
    Math.hypot(a - x, b - y) < around / 2 &&
    drawing.cells?.some((cell) => cell.length > 2 && cell[0] === column && cell[1] === row);
  return (
    <g>
      {Object.entries(drawing.anchors).map(([name, [a, b]]) => (
        <g>
          <path
            class="anchor"
            d={`M${a - size} ${b}l${size} ${size}l${size} ${-size}l${-size} ${-size}Z`}
          />
          <Label
            class="tag"
            at={[a, b + (drawing.isYUp ? 2.2 : -2.2) * size]}
            size={1.8 * size}
            isYUp={drawing.isYUp}
          >
            {name}
          </Label>
        </g>
      ))}
      {/* On a cell's value, the dot opens into a ring around it. */}
      <circle
        class={isOnValue ? "origin ring" : "origin"}
        cx={x}
        cy={y}
        r={isOnValue ? Math.max(around, size) : size}
      />
    </g>
  );
}

export function Thumbnail(props: { drawing: Drawing; color: string; frame?: Frame }) {
  const { drawing, color } = props;
  const frame = useMemo(() => props.frame ?? frameOf(drawing), [drawing, props.frame]);
  return (
    <svg
      class="thumbnail"
      viewBox={viewBox({ ...frame, radius: frame.radius * 1.1 }, drawing.isYUp)}
      aria-hidden="true"
    >
      <Upright isYUp={drawing.isYUp}>
        <Shape drawing={drawing} color={color} />
        {props.frame && <Marks drawing={{ ...drawing, anchors: {} }} size={frame.radius / 14} />}
      </Upright>
    </svg>
  );
}
