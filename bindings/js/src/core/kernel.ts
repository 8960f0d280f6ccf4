// The core's own WebAssembly, which starts when it is first needed.

import * as kernel from "../../generated/kernel.js";
import { packed } from "../../generated/kernel-packed.js";

/** How many numbers it has room for. */
export const ROOM = 2048;

let room: Float64Array | undefined;

function start(): Float64Array {
  if (room) return room;
  const module = Uint8Array.from(atob(packed), (own) => own.charCodeAt(0));
  return (room = new Float64Array(kernel.initSync({ module }).memory.buffer, kernel.room(), ROOM));
}

/** With the engine's bits, on every platform. */
export function cosineAndSine(degrees: number): [number, number] {
  start();
  return [kernel.cosine(degrees), kernel.sine(degrees)];
}

/** What rounds points where floats can tell how. See sweep.rs. */
export type Sweeper = Pick<typeof kernel, "extent" | "sweep"> & { room: Float64Array };

let sweeper: Sweeper | undefined;

export function sweeperOf(): Sweeper {
  try {
    return (sweeper ??= { room: start(), extent: kernel.extent, sweep: kernel.sweep });
  } catch {
    // Where a page's security policy forbids WebAssembly, each point is left in doubt.
    return (sweeper = { room: new Float64Array(ROOM), extent: () => 0, sweep: (from) => from });
  }
}
