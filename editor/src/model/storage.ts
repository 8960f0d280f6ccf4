// Recent documents in IndexedDB. A tab writes only the one whose lock it holds.

import { openDB, type IDBPDatabase } from "idb";

import { isUnsaved, type Work } from "./work";

/** Unsaved documents stay until the user discards them. */
const MOST_SAVED = 10;
const LAST = "polyturn-editor-last";

export interface Entry {
  id: string;
  name: string;
  isUnsaved: boolean;
  /** When it was last changed. */
  time: number;
}

/** A document that this tab has taken up. */
export interface Taken {
  id: string;
  work: Work;
  /** Whether it is stored under `id` as it is, is still to be, or need be only once it is edited. */
  state: "stored" | "new" | "borrowed";
  /** Why it is not what the user last saw. */
  notice?: string;
}

interface Schema {
  entries: { key: string; value: Entry };
  works: { key: string; value: Work };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database() {
  return (opened ??= openDB<Schema>("polyturn-editor", 1, {
    upgrade(own) {
      own.createObjectStore("entries", { keyPath: "id" });
      own.createObjectStore("works");
    },
  }));
}

/** A browser may refuse any kind of storage, and gives locks only to a secure page. */
export async function attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

let unlock: (() => void) | undefined;

/** Makes `id` the one document that this tab holds, unless another tab has it. */
function lock(id: string): Promise<boolean | undefined> {
  unlock?.();
  return attempt(
    () =>
      new Promise((answer, refuse) => {
        const hold = (own: Lock | null) => {
          answer(own !== null);
          return own && new Promise<void>((end) => (unlock = end));
        };
        navigator.locks.request(id, { ifAvailable: true }, hold).catch(refuse);
      }),
  );
}

/** Notes what is on the screen apart from the documents, so that a reload can tell a lost write. */
function note(entry: Entry): void {
  void attempt(() => sessionStorage.setItem(LAST, JSON.stringify(entry)));
  void attempt(() => localStorage.setItem(LAST, JSON.stringify(entry)));
}

/** Says whether the browser took it. */
export async function store(id: string, work: Work): Promise<boolean> {
  const entry = { id, name: work.file.name, isUnsaved: isUnsaved(work), time: Date.now() };
  note(entry);
  const done = await attempt(async () => {
    const change = (await database()).transaction(["entries", "works"], "readwrite");
    const puts = [
      change.objectStore("works").put(work, id),
      change.objectStore("entries").put(entry),
    ];
    // Or else a reload could end the page before the browser commits.
    change.commit();
    return Promise.all([...puts, change.done]);
  });
  return done !== undefined;
}

/** The stored documents, latest first, and whether a tab has each open. */
export async function recent(): Promise<(Entry & { isOpen: boolean })[]> {
  const entries = (await attempt(async () => (await database()).getAll("entries"))) ?? [];
  const { held = [] } = (await attempt(() => navigator.locks.query())) ?? {};
  return entries
    .sort((a, b) => b.time - a.time)
    .map((entry) => ({ ...entry, isOpen: held.some(({ name }) => name === entry.id) }));
}

export async function forget(id: string): Promise<void> {
  await attempt(async () => {
    const change = (await database()).transaction(["entries", "works"], "readwrite");
    const stores = [change.objectStore("entries"), change.objectStore("works")];
    await Promise.all([...stores.map((each) => each.delete(id)), change.done]);
  });
}

/** Takes up `work` as a document of its own, and makes room for it. */
export async function begin(work: Work, state: "new" | "borrowed" = "new"): Promise<Taken> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  await lock(id);
  const spare = (await recent()).filter((entry) => !entry.isUnsaved && !entry.isOpen);
  for (const entry of spare.slice(MOST_SAVED)) await forget(entry.id);
  return { id, work, state };
}

/** Takes up a stored document, or a copy of it if another tab has it. */
export async function reopen({ id, name, time }: Entry): Promise<Taken | undefined> {
  const [entry, work] =
    (await attempt(async () => {
      const look = (await database()).transaction(["entries", "works"]);
      return Promise.all([look.objectStore("entries").get(id), look.objectStore("works").get(id)]);
    })) ?? [];
  if (!entry || !work) return undefined;
  note({ ...entry, time });
  const taken: Taken = (await lock(id))
    ? { id, work, state: "stored" }
    : await begin(work, "borrowed");
  if (entry.time >= time) return taken;
  const when = new Date(entry.time).toLocaleString();
  return {
    ...taken,
    notice: `The last changes to ${name} were not stored. This is how it was on ${when}.`,
  };
}

/** What this tab last showed, or in a new tab what any did, or else `sample`. */
export async function resume(sample: () => Work): Promise<Taken> {
  const last = await attempt(
    () => JSON.parse(sessionStorage.getItem(LAST) ?? localStorage.getItem(LAST) ?? "") as Entry,
  );
  const notice = last && `${last.name} is not in this browser's storage. Open its file again.`;
  return (last && (await reopen(last))) ?? { ...(await begin(sample(), "borrowed")), notice };
}
