// Runs in_pyodide.py under Pyodide, for bytecode.py. Its arguments are two folders.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, scratch] = process.argv.slice(2);

try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  const pyodide = await loadPyodide({
    indexURL: runtime,
    stdLibURL: join(scratch, "stdlib.zip"),
    env: { WUMPUS_HOME: "/wumpus" },
  });
  pyodide.FS.writeFile("library.zip", readFileSync(join(scratch, "library.zip")));
  pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
  writeFileSync(join(scratch, "compiled.zip"), pyodide.FS.readFile("compiled.zip"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
