// Asks a worker, so that the page never waits for the engine.

import type { Fault } from "polyturn";
import { useEffect, useState } from "preact/hooks";

import { faultOf } from "../model/work";
import type { Jobs } from "./jobs";
import EngineWorker from "./worker?worker&inline";

export type Answer<Name extends keyof Jobs> = { value?: ReturnType<Jobs[Name]>; fault?: Fault };

interface Request {
  message: [keyof Jobs, unknown[]];
  answer: (answer: never) => void;
  isStale?: () => boolean;
}

/** A request that nobody waits for is stopped after this long. */
const PATIENCE_MS = 1500;

/** One worker, which takes requests in order and passes over the stale ones. */
export class Queue {
  #worker = new EngineWorker();
  #waiting: Request[] = [];
  #isBusy = false;

  ask<Name extends keyof Jobs>(
    name: Name,
    args: Parameters<Jobs[Name]>,
    isStale?: () => boolean,
  ): Promise<Answer<Name>> {
    return new Promise((answer) => {
      this.#waiting.push({ message: [name, args], answer, isStale });
      this.#next();
    });
  }

  #next(): void {
    this.#waiting = this.#waiting.filter((each) => !each.isStale?.());
    const request = this.#isBusy ? undefined : this.#waiting.shift();
    if (!request) return;
    const finish = (answer: unknown) => {
      clearInterval(watch);
      if (answer) request.answer(answer as never);
      this.#isBusy = false;
      this.#next();
    };
    const restart = (answer: unknown) => {
      this.#worker.terminate();
      this.#worker = new EngineWorker();
      finish(answer);
    };
    const watch = setInterval(() => request.isStale?.() && restart(null), PATIENCE_MS);
    this.#isBusy = true;
    this.#worker.onmessage = (event) => finish(event.data);
    this.#worker.onerror = (event) => restart({ fault: faultOf(event.message) });
    this.#worker.postMessage(request.message);
  }
}

/** Previews never wait behind a whole file. */
export const [previews, files] = [new Queue(), new Queue()];

/** The latest answer to a job, asked again whenever `keys` change. */
export function useJob<Name extends keyof Jobs>(
  queue: Queue,
  name: Name,
  args: Parameters<Jobs[Name]> | undefined,
  keys: unknown[],
): Answer<Name> & { isBusy: boolean } {
  const [answered, setAnswered] = useState<{ answer: Answer<Name>; keys: unknown[] }>();
  useEffect(() => {
    let isStale = false;
    if (args)
      void queue.ask(name, args, () => isStale).then((answer) => setAnswered({ answer, keys }));
    return () => (isStale = true);
  }, keys);
  const isBusy = Boolean(args) && keys.some((key, index) => key !== answered?.keys[index]);
  return { ...(args && answered?.answer), isBusy };
}
