// Starts Python, and passes the page's requests to a host in wumpus.frontends.web.host.

import { HOME, PACKS, startPython } from "./starting.js";
import { Store } from "./store.js";

const UPLOAD = "/tmp/upload";

// Pyodide uses this, and Safari has had it only since 17.4.
Promise.withResolvers ??= function () {
  const parts = {};
  parts.promise = new this((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};

const otherTabs = new BroadcastChannel("wumpus");

async function start(host, site) {
  const libraries = host === "Lab" ? [...site.libraries, site.lab] : site.libraries;
  const report = (progress) => postMessage({ progress });
  const { pyodide, newLua } = await startPython({ ...site, libraries }, report);
  postMessage({ progress: { share: 0.9, awaited: [] } });
  // Python calls `working` in the middle of long work, to say how far it has come.
  const working = (words, share) => postMessage({ working: { words, share } });
  pyodide.registerJsModule("wumpus_page", { newLua, working });
  // What is imported stays for good, so the garbage collector need never look through it.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  const module = pyodide.pyimport(`wumpus.frontends.web.host.${host.toLowerCase()}`);
  const server = module[host](PACKS);
  gc.freeze();
  gc.enable();
  // An agent's code runs in the lab, so the player's files are not put there.
  const store = host === "Page" ? new Store(pyodide.FS, HOME, site.root) : null;
  if (store) otherTabs.onmessage = () => postMessage({ changedElsewhere: true });
  return { fileSystem: pyodide.FS, server, store };
}

async function answer({ fileSystem, server, store }, request, upload) {
  if (upload) fileSystem.writeFile(UPLOAD, new Uint8Array(upload));
  const work = (changed) => {
    const text = JSON.stringify(upload ? [...request, UPLOAD] : request);
    const update = JSON.parse(server.handle(text, JSON.stringify(changed)));
    if (update.download) update.download[1] = fileSystem.readFile(update.download[1]);
    return update;
  };
  if (!store) return { update: work([]) };
  // A turn is stored before it is shown, so that a reload loses none that was seen.
  const { result, wrote } = await store.transact(work);
  if (wrote) otherTabs.postMessage("changed");
  return { update: result, unkept: store.problem };
}

const causeOf = (error) => String(error?.message ?? error).trim().split("\n").at(-1);

let started;
let queue = Promise.resolve();

self.onmessage = ({ data: { host, site, request, upload } }) => {
  if (host) {
    started = start(host, site);
    started.catch((error) => postMessage({ failure: causeOf(error) }));
    return;
  }
  queue = queue.then(async () => {
    const python = await started.catch(() => null);
    try {
      if (python) postMessage(await answer(python, request, upload));
    } catch (error) {
      console.error(error);
      postMessage({ update: { notices: [`error: ${causeOf(error)}. Reload the page to go on.`] } });
    }
  });
};
