// `polyturn/core`: what a game loop needs. test/core.test.js holds its results to the engine's.

export { turnArray } from "./array.js";
export type { Board, Grid } from "./board.js";
export { Cells } from "./cells.js";
export { PolyturnError } from "./error.js";
export { RotationSystem } from "./kicks.js";
export type { Kick, Placement, Spin, State } from "./kicks.js";
export { Outline } from "./outline.js";
export type { Pivot } from "./pivot.js";
export { turnPoints, turnPointsInPlace } from "./points.js";
export type { Motion, PointOptions, YAxis } from "../options.js";
export type { Point } from "./values.js";
