// Keeps Python's folder of logs, records and settings in IndexedDB, a file at a time, so that
// two tabs do not undo each other's work.

const UNKEPT = "warning: this browser will not keep your games. Download the log before you leave.";

const OVERTAKEN =
  "warning: this game has gone on in another tab, so turns here are not kept. Reload to catch up.";

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

export class Store {
  #database = null;
  #stamps = new Map();
  #warned = false;

  constructor(files, folder) {
    this.files = files;
    this.folder = folder;
  }

  /** Fill the folder with what was kept. Each site on a host has a store of its own. */
  static async open(files, folder) {
    const store = new Store(files, folder);
    files.mkdirTree(folder);
    await store.#load().catch(console.warn);
    return store;
  }

  async #load() {
    const opening = indexedDB.open(`wumpus ${new URL(".", location).pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    this.#database = await finished(opening);
    const kept = await finished(this.#database.transaction("files").objectStore("files").getAll());
    for (const { path, bytes, time } of kept) {
      this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.files.writeFile(path, bytes);
      this.files.utime(path, time, time);
    }
    this.#stamps = new Map(this.#survey(this.folder));
  }

  *#survey(folder) {
    for (const name of this.files.readdir(folder).filter((name) => !name.startsWith("."))) {
      const path = `${folder}/${name}`;
      const { mode, mtime, size } = this.files.stat(path);
      if (this.files.isDir(mode)) yield* this.#survey(path);
      else yield [path, `${mtime.getTime()} ${size}`];
    }
  }

  /** Store what has changed. Return a warning if some of it could not be. */
  async save() {
    const stamps = new Map(this.#survey(this.folder));
    let warning = "";
    try {
      const transaction = this.#database.transaction("files", "readwrite");
      const done = finished(transaction);
      const kept = transaction.objectStore("files");
      for (const path of this.#stamps.keys()) if (!stamps.has(path)) kept.delete(path);
      for (const [path, stamp] of stamps) {
        const known = this.#stamps.get(path);
        if (known === stamp) continue;
        const theirs = path.endsWith(".log") && (await finished(kept.get(path)));
        if (theirs && theirs.time !== parseInt(known, 10)) {
          stamps.set(path, known);
          warning = OVERTAKEN;
        } else {
          kept.put({ path, bytes: this.files.readFile(path), time: parseInt(stamp, 10) });
        }
      }
      await done;
      this.#stamps = stamps;
    } catch {
      warning = this.#warned ? "" : UNKEPT;
      this.#warned = true;
    }
    return warning;
  }
}
