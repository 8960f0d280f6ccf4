// Falling blocks. polyturn knows the pieces, what fits, and every wall kick.

import { RotationSystem, type Placement, type Spin } from "polyturn/core";

const [WIDTH, HEIGHT, CELL] = [10, 20, 28];
const srs = RotationSystem.builtin("srs");
const pen = document.querySelector("canvas")?.getContext("2d");
const status = document.querySelector("[role=status]");
if (!pen || !status) throw new Error("the page has no board");

const emptyRow = () => Array<string>(WIDTH).fill("");
let board = Array.from({ length: HEIGHT }, emptyRow);
let bag: string[] = [];
let lines = 0;
let [piece, placement] = spawn();

function isBlocked(x: number, y: number): boolean {
  return x < 0 || x >= WIDTH || y >= HEIGHT || Boolean(board[y]?.[x]);
}

function spawn(): [string, Placement] {
  if (bag.length === 0) bag = [...srs.pieces];
  const [name = ""] = bag.splice(Math.floor(Math.random() * bag.length), 1);
  return [name, { at: [3, 0], state: "0" }];
}

function move(right: number, down: number): boolean {
  const next: Placement = { ...placement, at: [placement.at[0] + right, placement.at[1] + down] };
  const fits = srs.fits(piece, next, isBlocked);
  if (fits) placement = next;
  return fits;
}

function turn(spin: Spin): void {
  placement = srs.turn(piece, placement, spin, isBlocked)?.placement ?? placement;
}

/** Lowers the piece, or locks it. It says whether the piece is still falling. */
function fall(): boolean {
  if (move(0, 1)) return true;
  for (const [x, y] of srs.cells(piece, placement)) board[y]?.splice(x, 1, piece);
  const kept = board.filter((row) => row.includes(""));
  lines += HEIGHT - kept.length;
  board = [...Array.from({ length: HEIGHT - kept.length }, emptyRow), ...kept];
  [piece, placement] = spawn();
  if (!srs.fits(piece, placement, isBlocked)) [board, lines] = [board.map(emptyRow), 0];
  return false;
}

const draw = (): void => {
  const paint = (name: string, x: number, y: number) => {
    pen.fillStyle = `hsl(${String(srs.pieces.indexOf(name) * 51)} 70% 60%)`;
    if (name) pen.fillRect(x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2);
  };
  pen.clearRect(0, 0, WIDTH * CELL, HEIGHT * CELL);
  board.forEach((row, y) => row.forEach((name, x) => paint(name, x, y)));
  for (const [x, y] of srs.cells(piece, placement)) paint(piece, x, y);
  status.textContent = `${String(lines)} lines`;
};

const KEYS: Record<string, () => unknown> = {
  ArrowLeft: () => move(-1, 0),
  ArrowRight: () => move(1, 0),
  ArrowDown: fall,
  ArrowUp: () => turn("cw"),
  x: () => turn("cw"),
  z: () => turn("ccw"),
  " ": () => {
    while (fall());
  },
};

addEventListener("keydown", (event) => {
  if (event.key in KEYS) event.preventDefault();
  KEYS[event.key]?.();
  draw();
});
setInterval(() => {
  fall();
  draw();
}, 600);
draw();
