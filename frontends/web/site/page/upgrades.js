// Takes in what an earlier release stored in this browser, which Python cannot reach.
//
// Release 1.1.0 had a database and one agent for each path. They are copied and left as they are,
// since an old site may still use them.

import { finished, lastRevision } from "./worker/database.js";

const OLD_NAME = /^wumpus \//;
const OLD_AGENT_PREFIX = "wumpus agent /";
const TAKEN_PREFIX = "wumpus taken ";

/** `keep(code)` stores an agent, and returns whether it could. */
export function takeInOldAgents(storage, keep) {
  for (const key of Object.keys(storage).filter((key) => key.startsWith(OLD_AGENT_PREFIX))) {
    const code = storage.getItem(key);
    if (code && storage.getItem(TAKEN_PREFIX + key) !== code && keep(code)) {
      storage.setItem(TAKEN_PREFIX + key, code);
    }
  }
}

/** `root` is the site's address. */
export async function takeInOldDatabases(database, root) {
  for (const name of await oldNames(root)) await takeIn(database, name).catch(console.warn);
}

async function oldNames(root) {
  if (!indexedDB.databases) return [`wumpus ${new URL(root).pathname}`];
  const names = (await indexedDB.databases()).map(({ name }) => name);
  return names.filter((name) => OLD_NAME.test(name));
}

async function readOld(name) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.transaction.abort(); // There was none.
  const old = await finished(opening);
  try {
    return await finished(old.transaction("files").objectStore("files").getAll());
  } finally {
    old.close();
  }
}

/** `taken` notes each file's time as it was copied, so a file that has changed here since stays. */
async function takeIn(database, name) {
  const oldFiles = await readOld(name);
  const transaction = database.transaction(["files", "taken"], "readwrite");
  const [files, taken] = ["files", "taken"].map((store) => transaction.objectStore(store));
  const times = (await finished(taken.get(name))) ?? {};
  const revision = (await lastRevision(files)) + 1;
  for (const file of oldFiles.filter(({ path, time }) => times[path] !== time)) {
    const ours = await finished(files.get(file.path));
    if (!ours || ours.time === times[file.path]) files.put({ ...file, revision });
    times[file.path] = file.time;
  }
  taken.put(times, name);
  await finished(transaction);
}
