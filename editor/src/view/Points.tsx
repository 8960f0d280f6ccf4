// The origin and the anchors, as numbers.

import type { Piece, Point } from "polyturn";

import type { Drawing } from "../model/drawing";
import { Grid } from "../model/grid";
import { NumberField } from "./controls";

interface Props {
  drawing: Drawing;
  piece?: Piece;
  onDraw: (changed: Partial<Drawing>, gesture?: string) => void;
}

function Pair(props: {
  label: string;
  point: Point;
  step: number;
  isStrict?: boolean;
  onChange: (point: Point, gesture: string) => void;
}) {
  const { label, point, onChange, ...rest } = props;
  return point.map((value, axis) => (
    <NumberField
      {...rest}
      label={`${label} ${"xy"[axis]}`}
      value={value}
      onChange={(own, gesture) => onChange(point.with(axis, own) as Point, gesture)}
    />
  ));
}

export function Points({ drawing, piece, onDraw }: Props) {
  const [grid, anchors, isSquare] = [
    new Grid(drawing),
    Object.entries(drawing.anchors),
    drawing.lattice === "square",
  ];
  const safe = isSquare ? (piece?.safeOrigins() ?? []) : [];
  const isSafe = safe.length === 0 || safe.some((point) => point.join() === drawing.origin.join());
  const setAnchors = (all: [string, Point][], gesture?: string) =>
    onDraw({ anchors: Object.fromEntries(all) }, gesture);
  const addAnchor = () => {
    let number = 1;
    while (`anchor ${number}` in drawing.anchors) number++;
    setAnchors([
      ...anchors,
      [`anchor ${number}`, grid.snap([grid.pivot()[0] + grid.unit, grid.pivot()[1]], 2)],
    ]);
  };
  return (
    <>
      <div class="row">
        <Pair
          label="Origin"
          point={drawing.origin}
          step={isSquare ? grid.unit / 2 : 1}
          isStrict={!isSquare}
          onChange={(origin, gesture) => onDraw({ origin }, gesture)}
        />
        <button onClick={addAnchor}>Add anchor</button>
      </div>
      {!isSafe && (
        <p class="message warning" role="alert">
          Quarter turns about this origin leave the grid. These keep them on it:{" "}
          {safe.map((origin) => (
            <button onClick={() => onDraw({ origin })}>{origin.join(", ")}</button>
          ))}
        </p>
      )}
      {anchors.map(([name, point], index) => (
        <div class="row">
          <label class="field">
            <span>Anchor name</span>
            <input
              value={name}
              onChange={({ currentTarget: field }) => {
                if (Object.hasOwn(drawing.anchors, field.value)) field.value = name;
                else setAnchors(anchors.with(index, [field.value, point]));
              }}
            />
          </label>
          <Pair
            label="Anchor"
            point={point}
            step={grid.unit / 2}
            onChange={(own, gesture) => setAnchors(anchors.with(index, [name, own]), gesture)}
          />
          <button
            aria-label={`Remove ${name}`}
            onClick={() => setAnchors(anchors.toSpliced(index, 1))}
          >
            Remove
          </button>
        </div>
      ))}
    </>
  );
}
