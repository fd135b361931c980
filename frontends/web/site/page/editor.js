// Turns the mouse, a finger and some keys into the editor's requests. Python does the editing.

import { byId, currentScreen } from "./dom.js";
import { copy } from "./files.js";

const PIXELS_OF_A_TAP = 8;
const PIXELS_BETWEEN_SAMPLES = 4;
const map = byId("map");
/** The drag in hand: its pointer, the last point seen, and the places that it has passed. */
let stroke = null;

const isEditing = () => currentScreen() === "edit";
const placeAt = (x, y) => document.elementFromPoint(x, y)?.closest("#map [data-place]");

function pass(place) {
  if (!place || stroke.places.at(-1) === place.dataset.place) return;
  stroke.places.push(place.dataset.place);
  place.classList.add("stroked");
}

function endStroke() {
  for (const place of map.querySelectorAll(".stroked")) place.classList.remove("stroked");
  stroke = null;
}

function begin(event) {
  // A second finger, like Shift, moves the map and draws nothing.
  endStroke();
  const { pointerId, clientX: x, clientY: y } = event;
  if (!isEditing() || !event.isPrimary || event.button !== 0 || event.shiftKey) return;
  const place = placeAt(x, y);
  if (!place) return;
  stroke = { pointerId, x, y, places: [], isDrag: false };
  pass(place);
}

function move(event) {
  if (event.pointerId !== stroke?.pointerId) return;
  event.stopPropagation(); // Or the map would move with it.
  const [right, down] = [event.clientX - stroke.x, event.clientY - stroke.y];
  const length = Math.hypot(right, down);
  if (!stroke.isDrag && length < PIXELS_OF_A_TAP) return;
  // A quick hand passes places between one event and the next.
  const samples = Math.ceil(length / PIXELS_BETWEEN_SAMPLES);
  for (let sample = 1; sample <= samples; sample += 1) {
    pass(placeAt(stroke.x + (right * sample) / samples, stroke.y + (down * sample) / samples));
  }
  Object.assign(stroke, { x: event.clientX, y: event.clientY, isDrag: true });
}

function requestForKey({ key, target, ctrlKey, metaKey, shiftKey }) {
  if (key === "Enter" && target === map) return ["stroke"];
  if (!ctrlKey && !metaKey) return null;
  if (key.toLowerCase() === "z") return [shiftKey ? "redo" : "undo"];
  return key === "y" ? ["redo"] : null;
}

/** `ask` sends a request. */
export function listenToEditor(ask) {
  map.addEventListener("pointerdown", begin);
  addEventListener("pointermove", move, { capture: true });
  addEventListener("pointercancel", endStroke);
  addEventListener("pointerup", ({ pointerId }) => {
    if (pointerId !== stroke?.pointerId) return;
    const { places } = stroke;
    endStroke();
    map.focus({ preventScroll: true });
    ask(["stroke", ...places]);
  });

  map.addEventListener("contextmenu", ({ target }) => {
    // A finger that rests in the middle of a stroke calls for this menu too.
    if (isEditing() && !stroke && target.dataset.place) ask(["rub", target.dataset.place]);
  });
  map.addEventListener("click", (event) => isEditing() && event.stopPropagation());

  document.addEventListener("keydown", (event) => {
    if (!isEditing() || event.target.closest("input, select, dialog")) return;
    // Space would press the button that has the keyboard, and not draw.
    if (event.key.startsWith("Arrow") && event.target.id !== "side") map.focus();
    const request = requestForKey(event);
    if (!request) return;
    event.preventDefault();
    ask(request);
  });

  // Letter by letter, so that a reload loses none.
  document.addEventListener("input", ({ target }) => {
    if (target.id === "drawing-title") ask(["title", target.value]);
  });

  document.addEventListener("click", ({ target }) => {
    const query = target.closest("[data-link]")?.dataset.link;
    if (query) copy(new URL(query, location).href);
  });

  // The map takes the keyboard only where it has a cursor.
  new MutationObserver(() => {
    const attributes = { tabindex: "0", role: "application", "aria-label": "The drawing" };
    for (const [name, value] of Object.entries(attributes)) {
      if (isEditing()) map.setAttribute(name, value);
      else map.removeAttribute(name);
    }
  }).observe(document.body, { attributeFilter: ["data-screen"] });
}
