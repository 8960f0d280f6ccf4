// The origin and the anchors, as numbers.

import type { Piece, Point } from "polyturn";

import type { Drawing } from "../model/drawing";
import { Grid } from "../model/grid";
import { NumberField } from "./controls";

interface Props {
  drawing: Drawing;
  piece?: Piece;
  onDraw: (edit: (drawing: Drawing) => Partial<Drawing>, gesture?: string) => void;
}

function Pair(props: {
  label: string;
  point: Point;
  step: number;
  onChange: (point: Point) => void;
}) {
  const {
    label,
    point: [x, y],
    step,
    onChange,
  } = props;
  return (
    <>
      <NumberField
        label={`${label} x`}
        value={x}
        step={step}
        onChange={(own) => onChange([own, y])}
      />
      <NumberField
        label={`${label} y`}
        value={y}
        step={step}
        onChange={(own) => onChange([x, own])}
      />
    </>
  );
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
    onDraw(() => ({ anchors: Object.fromEntries(all) }), gesture);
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
          onChange={(point) =>
            onDraw(
              () => ({ origin: isSquare ? point : [Math.round(point[0]), Math.round(point[1])] }),
              "origin",
            )
          }
        />
        <button onClick={addAnchor}>Add anchor</button>
      </div>
      {!isSafe && (
        <p class="message warning" role="alert">
          Quarter turns about this origin leave the grid. These keep them on it:{" "}
          {safe.map((origin) => (
            <button onClick={() => onDraw(() => ({ origin }))}>{origin.join(", ")}</button>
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
            onChange={(own) => setAnchors(anchors.with(index, [name, own]), name)}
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
