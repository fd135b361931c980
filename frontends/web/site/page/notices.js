// Messages that float over the top of the page.

import { built, byId } from "./dom.js";

const MILLISECONDS_FOR_NEWS = 4000;
let timer = 0;

/** A line that begins "error" or "warning" stays until it is dismissed, or the next update. */
export function notify(lines) {
  const kindOf = (line) => line.match(/^(error|warning): /)?.[1] ?? "";
  const paragraphs = lines.map((line) => ["p", { class: kindOf(line) }, [line]]);
  const dismiss = ["button", { type: "button", class: "plain", "aria-label": "Dismiss" }, ["×"]];
  const nodes = lines.length ? [["div", {}, paragraphs], dismiss] : [];
  byId("notices").replaceChildren(...nodes.map(built));
  clearTimeout(timer);
  if (lines.length && !lines.some(kindOf)) timer = setTimeout(notify, MILLISECONDS_FOR_NEWS, []);
}

byId("notices").addEventListener("click", ({ target }) => {
  if (target.matches("button")) notify([]);
});
