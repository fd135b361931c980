// Messages that float over the top of the page.

import { built, byId } from "./dom.js";

const MILLISECONDS_FOR_NEWS = 4000;
const KIND = /^(error|warning): /;
let timer = 0;
let passing = [];
let standing = "";
let isStandingDismissed = false;

/** A line marked "error: " or "warning: " stays until it is dismissed, or the player goes on. */
export function notify(lines) {
  if (!lines.length && !passing.length) return;
  passing = lines;
  showNotices();
  clearTimeout(timer);
  const isNews = lines.length && !lines.some((line) => KIND.test(line));
  if (isNews) timer = setTimeout(notify, MILLISECONDS_FOR_NEWS, []);
}

/** Show a warning for as long as it holds, unless it is dismissed. An empty one takes it away. */
export function keepWarning(line) {
  if (line === standing) return;
  standing = line;
  isStandingDismissed = false;
  showNotices();
}

/** The mark becomes a colour. A file's name keeps its small letter. */
function paragraphOf(line) {
  const words = line.replace(KIND, "").replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  return ["p", { class: line.match(KIND)?.[1] ?? "" }, [words]];
}

function showNotices() {
  const lines = standing && !isStandingDismissed ? [...passing, standing] : passing;
  const dismiss = ["button", { type: "button", class: "plain", "aria-label": "Dismiss" }, ["×"]];
  const nodes = lines.length ? [["div", {}, lines.map(paragraphOf)], dismiss] : [];
  byId("notices").replaceChildren(...nodes.map(built));
}

byId("notices").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  passing = [];
  isStandingDismissed = true;
  showNotices();
});
