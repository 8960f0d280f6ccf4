const MOST_STEPS = 500;

export interface History<T> {
  past: T[];
  now: T;
  future: T[];
  /** Changes in a row with the same gesture, such as one drag, undo as one. */
  gesture?: string;
}

export function start<T>(now: T): History<T> {
  return { past: [], now, future: [] };
}

export function record<T>(
  history: History<T>,
  now: T,
  gesture?: string,
  isSame: (a: T, b: T) => boolean = Object.is,
): History<T> {
  if (now === history.now) return history;
  const goesOn = gesture !== undefined && gesture === history.gesture;
  const before = history.past.at(-1);
  // A gesture that is back where it began is no step.
  if (goesOn && before !== undefined && isSame(before, now))
    return { past: history.past.slice(0, -1), now, future: history.future };
  const past = goesOn ? history.past : [...history.past.slice(1 - MOST_STEPS), history.now];
  return { past, now, future: [], gesture };
}

export function undo<T>(history: History<T>): History<T> {
  const now = history.past.at(-1);
  if (now === undefined) return history;
  return { past: history.past.slice(0, -1), now, future: [history.now, ...history.future] };
}

export function redo<T>(history: History<T>): History<T> {
  const [now, ...future] = history.future;
  return now === undefined ? history : { past: [...history.past, history.now], now, future };
}
