// The agents that were written in the lab, each under a name of its own.
//
// They are in localStorage, which stores a keystroke before the page can close.

import { withStorage } from "./dom.js";

const PREFIX = "wumpus draft ";

export const draftNames = () =>
  (withStorage(Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .sort(new Intl.Collator("en", { numeric: true }).compare);

/** Return a draft's code, or null. */
export const readDraft = (name) => withStorage((storage) => storage.getItem(PREFIX + name)) ?? null;

export const allDrafts = () => Object.fromEntries(draftNames().map((n) => [n, readDraft(n)]));

/** Return false if the browser will not keep it. */
export function writeDraft(name, code) {
  withStorage((storage) => storage.setItem(PREFIX + name, code));
  return readDraft(name) === code;
}

export function deleteDraft(name) {
  withStorage((storage) => storage.removeItem(PREFIX + name));
}

/** Return the name of the draft that has some code; or else one like `wanted` that is free. */
export function nameFor(code, wanted) {
  const names = draftNames();
  let name = names.find((other) => readDraft(other) === code);
  if (name) return name;
  name = wanted;
  for (let n = 2; names.includes(name); n += 1) name = `${wanted.replace(/-\d+$/, "")}-${n}`;
  return name;
}

/** Add drafts by their names, and replace none. Return false if some could not be kept. */
export const addDrafts = (drafts) =>
  Object.entries(drafts)
    .map(([name, code]) => writeDraft(nameFor(code, name), code))
    .every(Boolean);
