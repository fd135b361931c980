// Keeps Python's folder of logs, records and settings in the browser, the same in every tab.
//
// Each request to Python runs inside one transaction: take in what other tabs have changed, do
// the work, store the result. The browser runs one such at a time, so no tab undoes another's.

import { takeInOldDatabases } from "../upgrades.js";
import { finished, lastRevision, openDatabase } from "./database.js";

export class Store {
  /** Why files are not being kept, if they are not. */
  problem = "";
  #fileSystem;
  #folder;
  #root;
  #database = null;
  #revision = 0;
  #stamps = new Map();

  /** `root` is the site's address. */
  constructor(fileSystem, folder, root) {
    this.#fileSystem = fileSystem;
    this.#folder = folder;
    this.#root = root;
    fileSystem.mkdirTree(folder);
  }

  /**
   * Call `work` with the paths that other tabs have changed. Return its `result`, and whether
   * it `wrote` anything. It is called even if the browser will keep nothing.
   */
  async transact(work) {
    let files;
    let changed;
    try {
      files = await this.#begin();
      changed = await this.#pull(files);
    } catch (error) {
      this.problem = causeOf(error);
      return { result: work([]), wrote: false };
    }
    const result = work(changed);
    try {
      const wrote = await this.#push(files);
      this.problem = "";
      return { result, wrote };
    } catch (error) {
      this.problem = causeOf(error);
      return { result, wrote: false };
    }
  }

  async #begin() {
    try {
      return this.#database.transaction("files", "readwrite").objectStore("files");
    } catch {
      // It is not open yet, or the browser has closed it, as Safari does to a tab left alone.
      this.#database = await openDatabase();
      await takeInOldDatabases(this.#database, this.#root);
      return this.#database.transaction("files", "readwrite").objectStore("files");
    }
  }

  async #pull(files) {
    const last = await lastRevision(files);
    if (last < this.#revision) {
      // The browser's data was cleared, so all that this tab holds is stored afresh.
      this.#revision = 0;
      this.#stamps.clear();
    }
    const unseen = IDBKeyRange.lowerBound(this.#revision, true);
    const changed = await finished(files.index("revision").getAll(unseen));
    for (const file of changed) this.#write(file);
    this.#revision = last;
    return changed.map(({ path }) => path);
  }

  #write({ path, bytes, time }) {
    const fileSystem = this.#fileSystem;
    if (bytes) {
      fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      fileSystem.writeFile(path, bytes, { canOwn: true });
      fileSystem.utime(path, time, time);
      this.#stamps.set(path, stampOf(fileSystem.stat(path)));
    } else if (this.#stamps.delete(path) && fileSystem.analyzePath(path).exists) {
      fileSystem.unlink(path);
    }
  }

  async #push(files) {
    const stamps = new Map(this.#survey(this.#folder));
    const written = [...stamps.keys()].filter((p) => stamps.get(p) !== this.#stamps.get(p));
    const deleted = [...this.#stamps.keys()].filter((path) => !stamps.has(path));
    if (!written.length && !deleted.length) return false;
    const revision = this.#revision + 1;
    for (const path of deleted) files.put({ path, revision });
    for (const path of written) {
      const time = this.#fileSystem.stat(path).mtime.getTime();
      files.put({ path, bytes: this.#fileSystem.readFile(path), time, revision });
    }
    await finished(files.transaction);
    this.#revision = revision;
    this.#stamps = stamps;
    return true;
  }

  *#survey(folder) {
    for (const name of this.#fileSystem.readdir(folder)) {
      if (name.startsWith(".")) continue;
      const path = `${folder}/${name}`;
      const status = this.#fileSystem.stat(path);
      if (this.#fileSystem.isDir(status.mode)) yield* this.#survey(path);
      else yield [path, stampOf(status)];
    }
  }
}

const causeOf = ({ name, message }) =>
  name === "QuotaExceededError" ? "it has no room left" : message || name;

const stampOf = ({ mtime, size }) => `${mtime.getTime()} ${size}`;
