// Puts an update from Python on the page. Text is only ever set as text.

const MOST_PARAGRAPHS = 600;
const hasMouse = matchMedia("(pointer: fine)");

export const byId = (id) => document.getElementById(id);

function built(node) {
  if (typeof node === "string") return node;
  const [tag, attributes, children] = node;
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  const { colour, left } = element.dataset;
  if (colour) element.style.setProperty("--colour", colour);
  if (left) element.style.left = left;
  element.append(...children.map(built));
  return element;
}

export function notify(lines) {
  const kind = (line) => (line.startsWith("error") ? "error" : "");
  byId("notices").replaceChildren(
    ...lines.map((line) => built(["p", { class: kind(line) }, [line]])),
  );
}

function drawMap({ map, offered = [], aimed = [], effect = "" }) {
  const picture = new DOMParser().parseFromString(map, "image/svg+xml").documentElement;
  for (const place of picture.querySelectorAll("[data-place]")) {
    place.classList.toggle("offered", offered.includes(place.dataset.place));
    place.classList.toggle("aimed", aimed.includes(place.dataset.place));
  }
  picture.dataset.effect = effect;
  byId("map").replaceChildren(picture);
}

function say({ say: paragraphs = [], fresh }) {
  const log = byId("log");
  if (fresh) log.replaceChildren();
  if (!paragraphs.length) return;
  const added = paragraphs.map(built);
  const earlier = [...log.children];
  log.append(...added);
  const seen = added.find((paragraph) => paragraph.offsetHeight > 1);
  if (seen) for (const paragraph of earlier) paragraph.classList.add("past");
  while (log.childElementCount > MOST_PARAGRAPHS) log.firstChild.remove();
  // A long answer, such as the help, is read from its start.
  if (seen) log.scrollTop = fresh ? log.scrollHeight : seen.offsetTop;
}

/** Keep the keyboard where it was, though the button there has been made anew. */
function refocus(before, newScreen) {
  if (document.body.dataset.screen === "game" && newScreen && hasMouse.matches) {
    byId("command").focus({ preventScroll: true });
  } else if (!before.isConnected) {
    const controls = [...document.querySelectorAll("main [data-request], main select")];
    const shown = controls.filter((control) => control.offsetParent && !control.matches("form"));
    const same = shown.find((control) => control.dataset.request === before.dataset.request);
    (same ?? shown[0])?.focus({ preventScroll: true });
  }
}

function download(name, bytes) {
  const link = built(["a", { download: name, href: URL.createObjectURL(new Blob([bytes])) }, []]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(["Copied."]);
  } catch {
    notify([`Copy this: ${text}`]);
  }
}

export function show(update) {
  const focused = document.activeElement;
  const { body } = document;
  const newScreen = update.screen && (update.screen !== body.dataset.screen || update.fresh);
  if (update.screen) {
    if (update.screen !== body.dataset.screen) scrollTo(0, 0);
    body.dataset.screen = update.screen;
    document.title = update.title ? `${update.title} · Wumpus` : "Wumpus";
  }
  for (const [id, nodes] of Object.entries(update.parts ?? {})) {
    byId(id).replaceChildren(...nodes.map(built));
  }
  if (update.map) drawMap(update);
  say(update);
  if (update.timeline) {
    const [turn, last] = update.timeline;
    byId("turn").max = last;
    byId("turn").value = turn;
  }
  if (update.link !== undefined) {
    history.replaceState({ log: update.log }, "", update.link || location.pathname);
  }
  notify(update.notices ?? []);
  refocus(focused, newScreen);
  if (update.fill) {
    byId("command").value = update.fill;
    byId("command").focus();
  }
  if (update.download) download(...update.download);
  if (update.copy) copy(update.copy);
}
