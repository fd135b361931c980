// Sends what is done on the page to Python, which knows the games, and shows what comes back.

import { Lab } from "./lab.js";
import { byId, notify, show } from "./page.js";
import { Python } from "./python.js";

const LARGEST_LOG = 50e6;
const lab = new Lab();
const python = new Python("Page", showGame, (share) => (byId("progress").value = share));
const command = byId("command");

function showGame(update) {
  if (update.screen) lab.leave();
  show(update);
}

/** Whichever Python drew the buttons on the page answers them. */
const server = () => (document.body.dataset.screen === "lab" ? lab.python : python);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-request]");
  const place = target.closest("[data-place]");
  if (button) server().ask(JSON.parse(button.dataset.request));
  else if (place) server().ask(["click", place.dataset.place]);
});

document.addEventListener("contextmenu", (event) => {
  const place = event.target.closest("[data-place]");
  if (place) {
    event.preventDefault();
    server().ask(["mark", place.dataset.place]);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.request) python.ask([...JSON.parse(target.dataset.request), target.value]);
});

byId("menu").addEventListener("submit", (event) => {
  event.preventDefault();
  python.ask(["open", new URLSearchParams(new FormData(event.target)).toString()]);
});

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  python.ask(["typed", command.value]);
  command.value = "";
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const inUse = target.matches("input, textarea, select") && (target !== command || command.value);
  if (event.ctrlKey || event.metaKey || event.altKey || inUse) return;
  if (key === " " ? target.matches("button") : target.id === "log") return;
  if (Object.hasOwn(python.keys, key) && server() === python) {
    event.preventDefault();
    python.ask(python.keys[key]);
  } else if (key.length === 1 && document.body.dataset.screen === "game") {
    command.focus();
  }
});

byId("turn").addEventListener("input", ({ target }) => python.askLatest(["seek", target.value]));
byId("download").addEventListener("click", () => python.ask(["download"]));
byId("share").addEventListener("click", () => show({ copy: location.href }));
byId("to-file").addEventListener("click", () => byId("file").click());
byId("to-menu").addEventListener("click", () => python.ask(["menu"]));
byId("to-lab").addEventListener("click", () => {
  python.ask(["leave"]);
  lab.enter();
});

async function replay(file) {
  if (!file) return;
  if (file.size > LARGEST_LOG) {
    notify([`error: ${file.name} is over 50 MB. Watch it with: wumpus replay`]);
    return;
  }
  python.ask(["dropped", file.name], await file.arrayBuffer());
}

byId("file").addEventListener("change", async ({ target }) => {
  await replay(target.files[0]);
  target.value = "";
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length) {
    event.preventDefault();
    replay(event.dataTransfer.files[0]);
  }
});

const query = new URLSearchParams(location.search);
if (query.has("lab")) {
  lab.enter();
} else {
  if (query.has("pack") || query.has("daily")) document.body.dataset.screen = "game";
  python.ask(["open", location.search, history.state?.log ?? ""]);
}
python.ready.then(async () => {
  byId("loading").hidden = true;
  // Afterwards, so that it finds the files in the browser's cache. It needs https or this machine.
  await navigator.serviceWorker?.register("offline.js").catch(console.warn);
});
