// The IndexedDB database that holds the player's files.
//
// Its name holds no path, so a site finds it wherever on its host it is put. Each change to it
// has a higher revision than any before, so a tab can ask for what it has not yet seen.

const NAME = "wumpus";

export const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error ?? new Error("it was cut off"));
  });

/** `files` holds `{path, bytes, time, revision}`. A file that was deleted has no bytes. */
export async function openDatabase() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => {
    const files = opening.result.createObjectStore("files", { keyPath: "path" });
    files.createIndex("revision", "revision");
    opening.result.createObjectStore("taken");
  };
  const database = await finished(opening);
  database.onversionchange = () => database.close();
  return database;
}

export async function lastRevision(files) {
  const cursor = await finished(files.index("revision").openKeyCursor(null, "prev"));
  return cursor?.key ?? 0;
}
