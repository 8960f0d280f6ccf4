import type { Motion } from "../options.js";
import { blocksOf, type Board } from "./board.js";
import type { Cells } from "./cells.js";
import { MOST_STEPS, cellOf, checkReach, fail, pointOf } from "./checks.js";
import { sum } from "./decimal.js";
import { PolyturnError } from "./error.js";
import { MOTION, isOn, turnOf } from "./motion.js";
import { boxOf, pivotOf, type Box, type Pivot } from "./pivot.js";
import { flattened, pairs, turnNumbers } from "./points.js";
import { edgesOf, findFlaw, isSame, shareArea, type Edge } from "./regions.js";
import type { Point } from "./values.js";

type List<T> = readonly T[];
/** For each part, the outer ring and then its holes. */
type Polygons = Point[][][];

const OPTIONS = [...MOTION, "origin", "grid", "normalize"];
/** The check of an outline takes the square of this. */
const MOST_CORNERS = 4096;
const MOST_CELLS = 2 ** 24;

const edgesOfPart = (part: Point[][]) => part.flatMap((ring, index) => edgesOf(ring, index > 0));

/** `polygons` without repeated corners, if they are valid. */
function checked(polygons: Polygons, help: string): Polygons {
  const count = polygons.flat(2).length;
  if (count > MOST_CORNERS) fail("limit", "the outline is past the limit of 4,096 corners");
  if (count === 0) fail("shape", "the outline has no corner");
  return polygons.map((rings) => {
    const part = rings.map((ring) =>
      ring.filter((own, index) => !isSame(own, ring[(index + 1) % ring.length] as Point)),
    );
    if (part.some((ring) => ring.length < 3)) fail("shape", "a ring has under 3 corners", help);
    const point = findFlaw(edgesOfPart(part))?.[0];
    if (point === undefined) return part;
    const message = `the edge at (${point.join(", ")}) crosses another or borders no area`;
    throw new PolyturnError({ kind: "shape", message, help, point });
  });
}

/** A polygon, which may have holes and several parts. It never changes. */
export class Outline {
  readonly #polygons: Polygons;
  readonly #origin: Point;
  readonly #isUp: boolean;
  readonly #box: Box;
  #knownEdges?: Edge[];

  private constructor(polygons: Polygons, origin: Point, isUp: boolean) {
    this.#polygons = polygons;
    this.#origin = origin;
    this.#isUp = isUp;
    this.#box = boxOf(polygons.flat(2));
  }

  /** From its corners, in order. */
  static from(corners: List<List<number>>, pivot: Pivot = {}): Outline {
    return Outline.fromPolygons([[corners]], pivot);
  }

  /** From the outer ring and then the holes of each part, as `Piece.polygons` gives them. */
  static fromPolygons(polygons: List<List<List<List<number>>>>, pivot: Pivot = {}): Outline {
    const copy = polygons.map((part) =>
      part.map((ring) => Array.from(ring, (corner) => pointOf(corner, "a corner"))),
    );
    const valid = checked(copy, "list the corners in order, and keep holes inside");
    return new Outline(valid, ...pivotOf(pivot, boxOf(valid.flat(2))));
  }

  get origin(): Point {
    return [...this.#origin];
  }

  /** For each part, the outer ring and then its holes. */
  polygons(): Point[][][] {
    return this.#mapped((ring) => ring.map((corner) => [corner[0], corner[1]]));
  }

  /** Ring after ring. */
  corners(): Point[] {
    return this.polygons().flat(2);
  }

  /** Turns about the origin, and snaps only to a `grid`. Turn the source, or errors add up. */
  turn(
    options: Motion & { origin?: Readonly<Point>; grid?: number; normalize?: boolean },
  ): Outline {
    const turn = turnOf(options, OPTIONS, this.#isUp);
    const origin = pointOf(options.origin ?? this.#origin, "the origin");
    let polygons = this.#mapped((ring) => {
      const numbers = flattened(ring);
      turnNumbers(numbers, turn, origin, options.grid);
      const corners = pairs(numbers);
      // A mirror image runs the other way, to keep its winding.
      return turn.flip ? [...corners.splice(0, 1), ...corners.reverse()] : corners;
    });
    if (options.grid) {
      polygons = checked(
        polygons,
        'leave the grid out; a Piece of "polyturn" mends what it breaks',
      );
    }
    const turned = new Outline(polygons, origin, this.#isUp);
    if (!isOn(options.normalize, "normalize")) return turned;
    return turned.moved([-turned.#box[0], -turned.#box[1]]);
  }

  /** So much further on, with its origin. */
  moved(offset: Readonly<Point>): Outline {
    const [right, down] = pointOf(offset, "the offset");
    const move = ([x, y]: Point) => pointOf([sum(x, right), sum(y, down)], "the moved point");
    return new Outline(
      this.#mapped((ring) => ring.map(move)),
      move(this.#origin),
      this.#isUp,
    );
  }

  /** Whether it overlaps no blocked cell of side 1, once it is moved by `offset` cells. */
  fits(offset: Readonly<Point>, board: Board): boolean {
    const by = cellOf(offset, "the offset");
    const isBlocked = blocksOf(board, this.#isUp);
    const [left, top] = [Math.floor(this.#box[0]), Math.floor(this.#box[1])];
    const [right, bottom] = [Math.ceil(this.#box[2]), Math.ceil(this.#box[3])];
    checkReach("the corner", left, top, MOST_STEPS);
    checkReach("the corner", right, bottom, MOST_STEPS);
    if ((right - left) * (bottom - top) > MOST_CELLS) {
      fail("limit", "the outline's box is past the limit of 16,777,216 cells");
    }
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (isBlocked(x + by[0], y + by[1]) && this.#enters([x, y])) return false;
      }
    }
    return true;
  }

  /** Whether the two share any area. Touching is not overlapping, and the test is exact. */
  overlaps(other: Outline | Cells): boolean {
    if (!(other instanceof Outline)) return other.cells().some((cell) => this.#enters(cell));
    return this.#isNear(other.#box) && shareArea(this.#edges(), other.#edges());
  }

  #enters([x, y]: Point): boolean {
    if (!this.#isNear([x, y, x + 1, y + 1])) return false;
    const square = pairs(Float64Array.of(x, y, x + 1, y, x + 1, y + 1, x, y + 1));
    return shareArea(edgesOf(square, false), this.#edges());
  }

  #isNear([left, top, right, bottom]: Box): boolean {
    const own = this.#box;
    return left < own[2] && own[0] < right && top < own[3] && own[1] < bottom;
  }

  #edges(): Edge[] {
    return (this.#knownEdges ??= this.#polygons.flatMap(edgesOfPart));
  }

  #mapped(change: (ring: Point[]) => Point[]): Polygons {
    return this.#polygons.map((part) => part.map(change));
  }
}
