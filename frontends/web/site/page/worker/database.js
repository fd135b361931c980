// The IndexedDB database that holds the player's files.
//
// Its name holds no path, so a site finds it wherever on its host it is put. Each change to it
// has a higher revision than any before, so a tab can ask for what it has not yet seen.

const NAME = "wumpus";
// Release 1.1.0 had a database for each path.
const OLD_NAME = /^wumpus \//;

export const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error ?? new Error("it was cut off"));
  });

/** `files` holds `{path, bytes, time, revision}`. A file that was deleted has no bytes. */
export async function openDatabase(root) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => {
    const files = opening.result.createObjectStore("files", { keyPath: "path" });
    files.createIndex("revision", "revision");
    opening.result.createObjectStore("taken");
  };
  const database = await finished(opening);
  database.onversionchange = () => database.close();
  for (const name of await oldNames(root)) await takeIn(database, name).catch(console.warn);
  return database;
}

export async function lastRevision(files) {
  const cursor = await finished(files.index("revision").openKeyCursor(null, "prev"));
  return cursor?.key ?? 0;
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

/**
 * Copy what is new in an old database, which is left as it is: an old site may still use it.
 * `taken` notes each file's time as it was copied, so a file that has changed here since stays.
 */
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
