import { resolve, type Work } from "./work";

const KEY = "polyturn-editor-1";

/** Says whether the browser took it. */
export function store(work: Work): boolean {
  try {
    localStorage.setItem(KEY, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/** The stored work, if there is some that can be shown. */
export function restore(): Work | undefined {
  try {
    const work = JSON.parse(localStorage.getItem(KEY) ?? "") as Work;
    work.items.slice(0, 1).forEach(resolve);
    return typeof work.file.bytes === "string" ? work : undefined;
  } catch {
    return undefined;
  }
}
