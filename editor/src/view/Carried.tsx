// What is on a piece: its layers, its doors with their facings, and further rings.

import type { Contents, Json, Mark, Point } from "polyturn";

import type { Drawing } from "../model/drawing";
import { Grid } from "../model/grid";
import { Label, path } from "./Figure";

const MOST = 600;
/** Each layer has its corner of a cell, and its colour. */
const CORNERS: Point[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

const short = (value?: Json) =>
  (typeof value === "string" ? value : JSON.stringify(value)).slice(0, 3);

type Asker = (path: string) => void;

/** Makes a click on a value ask for its role, and keeps that click from the canvas. */
function asking(path: string, onDoubt?: Asker) {
  return (
    onDoubt && {
      "data-asks": true,
      onPointerDown: (event: PointerEvent) =>
        event.button === 0 && event.isPrimary && event.stopPropagation(),
      onClick: () => onDoubt(path),
    }
  );
}

function Place(props: { mark: Mark; size: number; isYUp: boolean; onDoubt?: Asker }) {
  const { mark, size, isYUp, onDoubt } = props;
  const { name, corners, bearing, isInDoubt } = mark;
  const middle = (axis: 0 | 1) => corners.reduce((sum, at) => sum + at[axis], 0) / corners.length;
  const [x, y, up] = [middle(0), middle(1), isYUp ? -1 : 1];
  // The name keeps out of the arrow's way.
  const below = Math.abs((bearing ?? 0) - 180) < 60 ? -2.6 : 2.6;
  return (
    <g class={isInDoubt ? "carried doubt" : "carried"} {...(isInDoubt && asking(name, onDoubt))}>
      {corners.length > 1 ? <path d={path([corners])} /> : <circle cx={x} cy={y} r={1.4 * size} />}
      {bearing !== null && (
        <path
          class="facing"
          d="M0 -1.4V-4M-1 -2.8L0 -4L1 -2.8"
          transform={`translate(${x} ${y}) scale(${size} ${up * size}) rotate(${bearing})`}
        />
      )}
      <Label at={[x, y + below * up * size]} size={1.5 * size} isYUp={isYUp}>
        {isInDoubt ? `${name}?` : name}
      </Label>
    </g>
  );
}

export function Carried(props: { drawing: Drawing; size: number; onDoubt?: Asker }) {
  const { drawing, size, onDoubt } = props;
  const { contents, cellSize, isYUp } = drawing;
  if (!contents) return null;
  const grid = new Grid(drawing);
  return (
    <g class="contents">
      {contents.layers.map(({ name, cells }, index) => {
        const [right, down] = CORNERS[index % 4] as Point;
        const reach = cellSize * (index < 4 ? 0.3 : 0.1);
        const labels = cells.slice(0, MOST).map(([column, row, value]) => {
          const [x, y] = grid.centre(column, row);
          const at: Point = [x + right * reach, y + (isYUp ? -down : down) * reach];
          return (
            <Label class={`layer tone${index % 4}`} at={at} size={cellSize * 0.28} isYUp={isYUp}>
              {short(value)}
            </Label>
          );
        });
        const isInDoubt = contents.doubts.some(({ path }) => path === name);
        return <g {...(isInDoubt && asking(name, onDoubt))}>{labels}</g>;
      })}
      {contents.marks.slice(0, MOST).map((mark) => (
        <Place {...{ mark, size, isYUp, onDoubt }} />
      ))}
    </g>
  );
}

/** Names the layers, and offers each value that is in doubt. */
export function Legend({ contents, onDoubt }: { contents?: Contents; onDoubt: Asker }) {
  if (!contents?.layers.length && !contents?.doubts.length) return null;
  return (
    <div class="row middle" role="group" aria-label="On this piece">
      {contents.layers.map(({ name }, index) => (
        <span class={`tone${index % 4}`}>
          {"◤◥◢◣"[index % 4]} {name}
        </span>
      ))}
      {contents.doubts.map(({ path, message }) => (
        <button class="doubt" title={message} onClick={() => onDoubt(path)}>
          What is {path}?
        </button>
      ))}
    </div>
  );
}
