// Chooses the part of the map that is in view. Lengths are in the map's own units, and a scale
// is in pixels for each of those.

const SMALLEST_PLACE = 46; // Pixels. A finger cannot be sure of less.
const LARGEST_PLACE = 110;
const CLOSEST_PLACE = 220;
const MILLISECONDS_TO_GLIDE = 180;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const needsLargePlaces = matchMedia("(pointer: coarse), (max-width: 40rem)");

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function around(boxes) {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  return { x, y, width, height };
}

function middleOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
}

/** Return the centre nearest to `centre` from which a span is in view, or fills the view. */
function centreShowing(centre, viewLength, start, length) {
  const [first, last] = [start + viewLength / 2, start + length - viewLength / 2];
  return clamp(centre, Math.min(first, last), Math.max(first, last));
}

/**
 * Its `mode` is "auto", which shows as much as leaves places large enough to touch; "whole"; or
 * "manual", once the player has zoomed or dragged. It always follows the player.
 */
export class Camera {
  mode = "auto";
  #frame;
  #svg = null;
  #world;
  #placeSize;
  /** The box round the middles of all the places. */
  #middles;
  #view = null;
  #glide = 0;

  constructor(frame) {
    this.#frame = frame;
    new ResizeObserver(() => this.#aim(false)).observe(frame);
  }

  /** Take the picture that is now in the frame. Of a new game's, nothing is carried over. */
  look(svg, { isNewGame, wantsWhole }) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.#svg = svg;
    this.#world = { x, y, width, height };
    this.#placeSize = svg.querySelector("[data-place]")?.getBBox().width || 100;
    const places = [...svg.querySelectorAll("[data-place]")].map((place) => place.getBBox());
    this.#middles = around(places.map(middleOf));
    this.wantsWhole = wantsWhole;
    if (isNewGame) {
      this.mode = "auto";
      this.#view = null;
    }
    if (this.#view) this.#show(this.#view);
    this.#aim(Boolean(this.#view));
  }

  /** Switch between the whole map and the usual view. */
  switchWhole() {
    this.mode = this.mode === "whole" ? "auto" : "whole";
    this.#aim(true);
  }

  /** Move the map by some pixels. */
  drag(right, down) {
    if (!this.#view) return;
    const { x, y, scale } = this.#view;
    this.#steer({ x: x - right / scale, y: y - down / scale, scale });
  }

  /** Zoom about a point of the screen, by default the middle of the frame. */
  zoom(factor, point) {
    if (!this.#view) return;
    const { x, y, scale: before } = this.#view;
    const scale = clamp(before * factor, this.#wholeScale(), CLOSEST_PLACE / this.#placeSize);
    const frame = this.#frame.getBoundingClientRect();
    const shift = 1 / before - 1 / scale;
    const right = point ? point.x - frame.x - frame.width / 2 : 0;
    const down = point ? point.y - frame.y - frame.height / 2 : 0;
    this.#steer({ x: x + right * shift, y: y + down * shift, scale });
  }

  #steer(view) {
    this.mode = "manual";
    cancelAnimationFrame(this.#glide);
    this.#show(this.#showing(view, this.#world));
  }

  #wholeScale() {
    const { clientWidth, clientHeight } = this.#frame;
    const fit = Math.min(clientWidth / this.#world.width, clientHeight / this.#world.height);
    return Math.min(fit, LARGEST_PLACE / this.#placeSize);
  }

  #aim(glides) {
    if (!this.#svg?.isConnected || !this.#frame.clientHeight) return;
    const world = this.#world;
    let view = { x: world.x + world.width / 2, y: world.y + world.height / 2 };
    view.scale = this.#wholeScale();
    if (this.mode === "manual" && this.#view) {
      view = this.#following(this.#view);
    } else if (this.mode === "auto" && !this.wantsWhole) {
      const smallest = SMALLEST_PLACE / this.#placeSize / (needsLargePlaces.matches ? 1 : 2);
      if (view.scale < smallest) view = this.#following({ ...view, scale: smallest });
    }
    cancelAnimationFrame(this.#glide);
    if (glides && !reducedMotion.matches) this.#glideTo(view);
    else this.#show(view);
  }

  /** Move a view as little as will show what the map lights up, and above all the player. */
  #following(view) {
    let moved = this.#showing(view, this.#world);
    for (const selector of [".here, .offered", ".here", ".lit", ".marking"]) {
      const boxes = [...this.#svg.querySelectorAll(selector)].map((place) => place.getBBox());
      if (!boxes.length) continue;
      const { x, y, width, height } = around(boxes);
      const margin = this.#placeSize / 3;
      const grown = { width: width + 2 * margin, height: height + 2 * margin };
      moved = this.#showing(moved, { x: x - margin, y: y - margin, ...grown });
    }
    return moved;
  }

  #showing({ x, y, scale }, box) {
    return {
      x: centreShowing(x, this.#frame.clientWidth / scale, box.x, box.width),
      y: centreShowing(y, this.#frame.clientHeight / scale, box.y, box.height),
      scale,
    };
  }

  #glideTo(goal) {
    const [start, began] = [this.#view, performance.now()];
    if (Object.keys(goal).every((key) => goal[key] === start[key])) return;
    const step = () => {
      const share = Math.min(1, (performance.now() - began) / MILLISECONDS_TO_GLIDE);
      const between = (key) => goal[key] + (start[key] - goal[key]) * (1 - share) ** 2;
      this.#show({ x: between("x"), y: between("y"), scale: between("scale") });
      if (share < 1) this.#glide = requestAnimationFrame(step);
    };
    this.#glide = requestAnimationFrame(step);
  }

  #show(view) {
    this.#view = view;
    const width = this.#frame.clientWidth / view.scale;
    const height = this.#frame.clientHeight / view.scale;
    const box = [view.x - width / 2, view.y - height / 2, width, height];
    this.#svg.setAttribute("viewBox", box.join(" "));
    this.#markCutSides(...box);
  }

  /** Tell the styles beyond which sides there are places. */
  #markCutSides(left, top, width, height) {
    const middles = this.#middles;
    const isCut = {
      left: middles.x < left,
      right: middles.x + middles.width > left + width,
      top: middles.y < top,
      bottom: middles.y + middles.height > top + height,
    };
    const sides = Object.keys(isCut).filter((side) => isCut[side]);
    this.#frame.dataset.cut = sides.join(" ");
  }
}
