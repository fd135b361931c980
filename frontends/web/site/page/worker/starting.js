// Fetches and starts Python. Pyodide keeps quiet about a file that fails, and then waits for
// ever, so all that it fetches and compiles is watched here.

import { membersOf, writeMembers } from "./archives.js";
import { loadLua } from "./lua.js";

export const HOME = "/wumpus";
export const PACKS = "/packs";
// Fetching is most of a first visit, and starting Python the rest.
const SHARE_FETCHING = 0.8;
const MILLISECONDS_BETWEEN_REPORTS = 200;
const MILLISECONDS_FOR_A_BETTER_CAUSE = 500;

/** Return `pyodide`, with the site's files in place, and `newLua`. `report` hears the progress. */
export function startPython(site, report) {
  return new Promise((resolve, reject) => {
    const plainFetch = self.fetch;
    self.fetch = watchedFetch(site, report, reject);
    watchCompiling(reject);
    load(site)
      .then(resolve, (error) => setTimeout(reject, MILLISECONDS_FOR_A_BETTER_CAUSE, error))
      .finally(() => (self.fetch = plainFetch));
  });
}

async function load(site) {
  const address = (name) => new URL(name, site.root).href;
  const archive = async (name) => membersOf(await fetch(address(name)));
  const [pyodide, newLua, packs, ...libraries] = await Promise.all([
    loadRuntime(address(site.pyodide), address(site.stdlib)),
    site.lua && loadLua(address(site.lua)),
    ...[site.packs, ...site.libraries].map(archive),
  ]);
  writeMembers(pyodide.FS, PACKS, packs);
  const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
  writeMembers(pyodide.FS, sitePackages, libraries.flat());
  return { pyodide, newLua };
}

async function loadRuntime(folder, stdLibURL) {
  const { loadPyodide } = await import(`${folder}/pyodide.js`);
  const runtime = import(`${folder}/pyodide.asm.js`);
  return loadPyodide({
    indexURL: folder,
    stdLibURL,
    createPyodideModule: async (settings) => (await runtime).default(settings),
    env: { WUMPUS_HOME: HOME },
  });
}

const gunzipped = (response) =>
  new Response(response.body.pipeThrough(new DecompressionStream("gzip")));

/**
 * Return a `fetch` that counts the bytes of the site's files, checks that all came, and unpacks
 * those that the builder gzipped.
 */
function watchedFetch(site, report, fail) {
  const plainFetch = fetch;
  const large = Object.keys(site.files).filter((name) => /\.(wasm|zip|bin)$/.test(name));
  const total = large.reduce((sum, name) => sum + site.files[name], 0);
  const awaited = new Set();
  let arrived = 0;
  let toldAt = 0;

  function tell() {
    toldAt = performance.now();
    report({ share: (SHARE_FETCHING * arrived) / total, awaited: [...awaited] });
  }

  async function count(name, body) {
    const reader = body.getReader();
    let size = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      size += chunk.value.length;
      arrived += chunk.value.length;
      if (performance.now() > toldAt + MILLISECONDS_BETWEEN_REPORTS) tell();
    }
    awaited.delete(name);
    tell();
    if (size !== site.files[name]) throw new Error("the host sent something else in its place");
  }

  return async (resource) => {
    const asked = String(resource.url ?? resource).slice(site.root.length);
    const name = `${asked}.bin` in site.files ? `${asked}.bin` : asked;
    const failed = (error) => fail(new Error(`${name} could not be fetched: ${error.message}`));
    awaited.add(name);
    tell();
    try {
      const response = await plainFetch(site.root + name);
      if (!response.ok) throw new Error(`the host answered ${response.status}`);
      count(name, response.clone().body).catch(failed);
      return name.endsWith(".bin") ? gunzipped(response) : response;
    } catch (error) {
      failed(error);
      // The start has failed and says why. Pyodide could leave a rejection unhandled.
      return new Promise(() => {});
    }
  };
}

/** Compile WebAssembly whatever type the host gives it, and tell of a failure. */
function watchCompiling(fail) {
  const streaming = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const { body } = await source;
    try {
      return await streaming(new Response(body, { headers }), imports);
    } catch (error) {
      // A file that came damaged is the likelier cause, and is told of first.
      const cause = new Error(`This browser cannot run the site's WebAssembly: ${error.message}`);
      setTimeout(fail, MILLISECONDS_FOR_A_BETTER_CAUSE, cause);
      throw error;
    }
  };
}
