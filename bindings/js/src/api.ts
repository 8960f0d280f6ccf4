// What `polyturn` and `polyturn/streaming` export. They differ only in how the engine starts.

export { PolyturnError } from "./core/error.js";
export { PieceFile, edit } from "./document.js";
export type { Contents, Edit, Edited, Mark, TurnedView, View } from "./document.js";
export { builtin, check, load, orientations, rotate, rules, show } from "./files.js";
export type { Checked, Output, PieceSet } from "./files.js";
export { withFix } from "./fix.js";
export { RotationSystem } from "./kicks.js";
export type { Board, Grid } from "./core/board.js";
export type { Kick, Placement, Spin, State } from "./core/kicks.js";
export type * from "./options.js";
export { editFile, loadFile, orientationsFile, rotateFile } from "./paths.js";
export type { SaveOptions, Saved } from "./paths.js";
export { Piece } from "./piece.js";
export type { PieceData, Turned } from "./piece.js";
export { cellShape } from "./lattice.js";
export { turnArray } from "./core/array.js";
export { turnPoints, turnPointsInPlace } from "./core/points.js";
export type * from "./rules.js";
export type * from "./core/values.js";
