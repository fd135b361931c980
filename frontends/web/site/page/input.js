// Turns clicks, keys and forms into requests. An element says what it asks for in `data-request`.

import { byId, currentScreen } from "./dom.js";
import { listenToMap } from "./map.js";
import { showTyping, startTyping } from "./show.js";

const MILLISECONDS_OF_A_DOUBLE_TAP = 350;
const PIXELS_OF_A_DOUBLE_TAP = 24;
const command = byId("command");
let lastTap = null;

const requestOf = (element) => JSON.parse(element.dataset.request);

/**
 * The first tap changes what lies under the finger, so a second would play a move that nobody
 * chose, or give away more of a hint.
 * A button with `data-repeats`, such as a turn to the left, may be tapped in a hurry.
 */
function isUnchosen(event, element, request, python) {
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, request: `${request}` };
  const before = lastTap;
  const isDouble =
    event.detail > 0 &&
    before &&
    tap.time - before.time < MILLISECONDS_OF_A_DOUBLE_TAP &&
    Math.hypot(tap.x - before.x, tap.y - before.y) < PIXELS_OF_A_DOUBLE_TAP;
  const isRepeat = "repeats" in element.dataset && before?.request === tap.request;
  const cannotBeUndone = element.closest("#bar, #map, .offer") && !isRepeat;
  if (cannotBeUndone && (isDouble || python.isAwaiting(request))) return true;
  lastTap = tap;
  return false;
}

function click(event, python) {
  const element = event.target.closest("button[data-request], [data-place]");
  if (!element) return;
  const { place, confirm: question } = element.dataset;
  const request = place ? ["click", place] : requestOf(element);
  if (isUnchosen(event, element, request, python) || (question && !confirm(question))) return;
  python.ask(request);
}

function keydown(event, python) {
  const { target, key } = event;
  if (event.repeat && key === "Enter") event.preventDefault();
  const isInUse = target.matches("input, textarea, select") && (target !== command || command.value);
  if (event.ctrlKey || event.metaKey || event.altKey || isInUse || target.closest("dialog")) return;
  const isTargetsOwn = key === " " ? "button, summary" : "#log, #side";
  if (target.matches(isTargetsOwn) && key !== "Escape") return;
  if (Object.hasOwn(python.keys, key)) {
    event.preventDefault();
    if (!(event.repeat && python.busy)) python.ask(["key", key]);
  } else if (key.length === 1 && currentScreen() === "game") {
    startTyping();
  }
}

/** `answering` returns the Python that drew the screen in view. */
export function listenToInput(answering) {
  document.addEventListener("click", (event) => click(event, answering()));
  document.addEventListener("keydown", (event) => keydown(event, answering()));
  listenToMap((place) => answering().ask(["mark", place]));

  document.addEventListener("change", ({ target }) => {
    if (target.dataset.request) answering().ask([...requestOf(target), target.value]);
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.request) return;
    event.preventDefault();
    const fields = new URLSearchParams(new FormData(form, event.submitter));
    answering().ask([...requestOf(form), `${fields}`]);
  });

  byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    answering().ask(["typed", command.value]);
    command.value = "";
  });

  byId("to-typing").addEventListener("click", () => {
    if (byId("game").classList.contains("typing")) showTyping(false);
    else startTyping();
  });

  byId("turn").addEventListener("input", ({ target }) => {
    answering().askLatest(["seek", target.value]);
  });
}
