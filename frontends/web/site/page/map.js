// Shows the map that Python drew, and lets it be dragged and zoomed.

import { Camera } from "./camera.js";
import { byId, parsedSvg } from "./dom.js";
import { listenForGestures } from "./gestures.js";

const ZOOM_STEP = 1.4;
const KEY_PIXELS_A_UNIT = 0.6;
const frame = byId("map");
const camera = new Camera(frame);
let shownKey = "";

/** `classes` gives the places that take each class, such as `offered`. */
export function drawMap({ svg, key = "", classes = {}, whole = false }, { effect = "", fresh }) {
  const picture = parsedSvg(svg);
  for (const [name, places] of Object.entries(classes)) {
    for (const place of places) {
      picture.querySelector(`[data-place="${place}"]`)?.classList.add(name);
    }
  }
  // On the frame, so that it outlasts a picture that is soon replaced.
  if (effect) frame.dataset.effect = effect;
  frame.replaceChildren(picture);
  drawKey(key);
  camera.look(picture, { isNewGame: fresh, wantsWhole: whole });
  showMode();
}

function drawKey(key) {
  if (key === shownKey) return;
  shownKey = key;
  byId("map-key").replaceChildren(key && parsedSvg(key));
  const picture = byId("map-key").firstElementChild;
  if (picture) picture.style.width = `${picture.viewBox.baseVal.width * KEY_PIXELS_A_UNIT}px`;
}

function showMode() {
  byId("zoom-whole").setAttribute("aria-pressed", camera.mode === "whole");
}

/** `longPress` is given the name of a place that is pressed long, or right-clicked. */
export function listenToMap(longPress) {
  const steering = (steer) => (...args) => {
    steer(...args);
    showMode();
  };
  listenForGestures(frame, {
    drag: steering((right, down) => camera.drag(right, down)),
    zoom: steering((factor, point) => camera.zoom(factor, point)),
    longPress: (target) => target.dataset.place && longPress(target.dataset.place),
  });
  frame.addEventListener("animationend", () => delete frame.dataset.effect);
  byId("zoom-in").addEventListener("click", steering(() => camera.zoom(ZOOM_STEP)));
  byId("zoom-out").addEventListener("click", steering(() => camera.zoom(1 / ZOOM_STEP)));
  byId("zoom-whole").addEventListener("click", steering(() => camera.switchWhole()));
}
