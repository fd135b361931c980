// Starts Python, and passes requests to one of the hosts in wumpus.frontends.web.host.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import { Store } from "./store.js";

const HOME = "/wumpus";
const LIBRARIES = "/libraries";
const PACKS = "/packs";
const UPLOAD = "/tmp/upload";
// Fetching is most of a first visit, and starting Python the rest.
const SHARE_FETCHING = 0.7;

async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response;
}

/** Count the bytes of all that this worker and Pyodide fetch. */
function reportProgress(sizes) {
  const wanted = Object.keys(sizes).filter((name) => /\.(wasm|zip|whl)$/.test(name));
  const total = wanted.reduce((sum, name) => sum + sizes[name], 0);
  const plainFetch = fetch;
  let done = 0;
  self.fetch = async (...args) => {
    const response = await plainFetch(...args);
    const counter = new WritableStream({
      write(chunk) {
        done += chunk.length;
        postMessage({ progress: SHARE_FETCHING * Math.min(1, done / total) });
      },
    });
    response.clone().body?.pipeTo(counter).catch(console.warn);
    return response;
  };
}

async function start(host) {
  const { files } = await (await fetched("site.json")).json();
  reportProgress(files);
  const names = Object.keys(files).filter((name) => name.startsWith("python/"));
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ env: { WUMPUS_HOME: HOME } }),
    ...names.map(async (name) => (await fetched(name)).arrayBuffer()),
  ]);
  postMessage({ progress: 0.85 });
  for (const [index, name] of names.entries()) {
    const extractDir = name.endsWith(".whl") ? LIBRARIES : PACKS;
    pyodide.unpackArchive(archives[index], "zip", { extractDir });
  }
  pyodide.pyimport("sys").path.append(LIBRARIES);
  // An agent's code may run in the lab, so the player's files are not put there.
  const store = host === "Page" ? await Store.open(pyodide.FS, HOME) : null;
  const module = pyodide.pyimport(`wumpus.frontends.web.host.${host.toLowerCase()}`);
  const server = module[host](PACKS);
  postMessage({ ready: true });
  return { files: pyodide.FS, server, store };
}

async function answer({ files, server, store }, request, upload) {
  if (upload) files.writeFile(UPLOAD, new Uint8Array(upload));
  const update = JSON.parse(server.handle(JSON.stringify(upload ? [...request, UPLOAD] : request)));
  if (update.download) update.download[1] = files.readFile(update.download[1]);
  // A turn is stored before it is shown, so that a reload loses none that was seen.
  const warning = await store?.save();
  if (warning) update.notices = [...(update.notices ?? []), warning];
  return update;
}

let started;
let queue = Promise.resolve();

self.onmessage = ({ data: { host, request, upload } }) => {
  if (host) {
    started = start(host);
    return;
  }
  queue = queue.then(async () => {
    try {
      postMessage({ update: await answer(await started, request, upload) });
    } catch (error) {
      console.error(error);
      const cause = String(error.message).trim().split("\n").at(-1);
      postMessage({ update: { notices: [`error: ${cause}. Reload the page to go on.`] } });
    }
  });
};
