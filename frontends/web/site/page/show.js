// Puts an update from Python on the page. frontends/web/update.py says what each field means.

import { built, byId, currentScreen } from "./dom.js";
import { copy, download } from "./files.js";
import { drawMap } from "./map.js";
import { notify } from "./notices.js";
import { playSounds } from "./sound.js";

const MOST_PARAGRAPHS = 600;
const hasKeyboard = matchMedia("(pointer: fine) and (min-width: 52rem)");
const shownParts = new Map();
const fonts = new Map();

export function show(update) {
  const focused = document.activeElement;
  const isNewScreen = update.screen && update.screen !== currentScreen();
  if (update.screen) enter(update);
  for (const [id, nodes] of Object.entries(update.parts ?? {})) replacePart(id, nodes);
  say(update);
  if (update.map) drawMap(update.map, update);
  if (update.sounds) playSounds(update.sounds);
  if (update.timeline) Object.assign(byId("turn"), update.timeline);
  if (update.notices || (update.screen && !update.keepsNotices)) notify(update.notices ?? []);
  refocus(focused, isNewScreen);
  if (update.fill) startTyping(update.fill);
  if (update.download) download(...update.download);
  if (update.copy) copy(update.copy);
}

function enter({ screen, title, panel = "", font }) {
  if (screen !== currentScreen()) scrollTo(0, 0);
  document.body.dataset.screen = screen;
  document.title = title ? `${title} · Wumpus` : "Wumpus";
  for (const element of document.querySelectorAll("[data-screens]")) {
    element.hidden = !element.dataset.screens.split(" ").includes(screen);
  }
  byId("to-menu").hidden = screen === "menu";
  if (byId("game").dataset.panel !== panel) {
    byId("game").dataset.panel = panel;
    byId("log").scrollTop = byId("log").scrollHeight;
  }
  document.body.style.setProperty("--pack-font", font ? familyOf(font) : null);
}

/** A part that has not changed is left alone, with its focus, its scroll and what is open. */
function replacePart(id, nodes) {
  const text = JSON.stringify(nodes);
  if (shownParts.get(id) === text) return;
  shownParts.set(id, text);
  byId(id).replaceChildren(...nodes.map(built));
  if (id === "panel" || id === "extra") byId("side").scrollTop = 0;
}

function familyOf(address) {
  if (!fonts.has(address)) {
    fonts.set(address, `pack-${fonts.size}`);
    document.fonts.add(new FontFace(fonts.get(address), `url("${address}")`));
  }
  return fonts.get(address);
}

function say({ say: paragraphs = [], fresh, retold }) {
  const log = byId("log");
  if (fresh || retold) log.replaceChildren();
  if (!paragraphs.length) return;
  log.append(...paragraphs.map(built));
  while (log.childElementCount > MOST_PARAGRAPHS) log.firstChild.remove();
  // A turn's words begin with its command.
  const lastCommand = [...log.querySelectorAll(".command")].at(-1);
  for (let past = lastCommand?.previousSibling; past; past = past.previousSibling) {
    past.classList.add("past");
  }
  log.scrollTop = fresh && !lastCommand ? 0 : log.scrollHeight;
}

/** Keep the keyboard where it was, though the button there has been made anew. */
function refocus(before, isNewScreen) {
  if (isNewScreen && currentScreen() === "game" && hasKeyboard.matches) {
    byId("command").focus({ preventScroll: true });
  } else if (!before.isConnected) {
    const controls = [...document.querySelectorAll("main [data-request]")];
    const isSame = ({ dataset }) => dataset.request === before.dataset.request;
    const same = controls.find((control) => control.offsetParent && isSame(control));
    // Never another move's button, which a second Enter would play unchosen.
    const near = byId("game").hidden ? document.querySelector("#menu [tabindex]") : byId("bar");
    (same ?? near)?.focus({ preventScroll: true });
  }
}

/** On a phone the command box is out of the way until it is wanted. */
export function startTyping(text) {
  showTyping(true);
  if (text) byId("command").value = text;
  byId("command").focus();
}

export function showTyping(isShown) {
  byId("game").classList.toggle("typing", isShown);
  byId("to-typing").setAttribute("aria-pressed", isShown);
}
