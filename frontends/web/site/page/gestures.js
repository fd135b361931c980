// Turns fingers, the mouse and its wheel into drags, zooms and long presses on an element.

const PIXELS_OF_A_TAP = 8;
const MILLISECONDS_OF_A_LONG_PRESS = 500;

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** A right click counts as a long press. The click that ends any of these is swallowed. */
export function listenForGestures(element, { drag, zoom, longPress }) {
  const pointers = new Map();
  let isGesture = false;
  let timer = 0;

  function pressLong(target) {
    isGesture = true;
    longPress(target);
  }

  element.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    if (event.isPrimary) pointers.clear();
    isGesture = pointers.size > 0;
    if (event.button !== 0) return;
    pointers.set(event.pointerId, pointOf(event));
    if (event.pointerType !== "mouse" && !isGesture) {
      timer = setTimeout(pressLong, MILLISECONDS_OF_A_LONG_PRESS, event.target);
    }
  });

  addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!before || (!isGesture && distance(before, now) < PIXELS_OF_A_TAP)) return;
    clearTimeout(timer);
    isGesture = true;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    drag((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    if (other) zoom(distance(now, other) / (distance(before, other) || 1), middle(now, other));
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      clearTimeout(timer);
      pointers.delete(event.pointerId);
    });
  }

  element.addEventListener("click", (event) => {
    if (isGesture) event.stopPropagation();
  });

  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    if (!isGesture) pressLong(event.target);
  });

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch comes as a wheel with Ctrl, in smaller steps.
      zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), pointOf(event));
    },
    { passive: false },
  );
}
