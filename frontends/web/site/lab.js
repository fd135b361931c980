// The agent lab's editor. Its Python is a worker of its own, which can be ended at any time.

import { byId, show } from "./page.js";
import { Python } from "./python.js";

const KEPT = `wumpus agent ${new URL(".", location).pathname}`;
const code = byId("code");

/** Storage may be switched off, and then the lab still works. */
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    byId("tabs").textContent = "This browser will not keep your code. Copy it before you leave.";
    return null;
  }
}

export class Lab {
  python = null;
  #replaced = "";
  #tabLeaves = false;

  constructor() {
    byId("lab").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.python.busy && this.#isWorking) this.#restart();
      this.#state("Working…");
      this.#isWorking = true;
      this.#number(0);
      const task = event.submitter?.name ?? "watch";
      this.python.ask([task, code.value, byId("lab-pack").value, byId("lab-seed").value]);
    });
    byId("lab-stop").addEventListener("click", () => {
      this.#restart();
      this.#state("Stopped. Your code is kept.");
    });
    byId("lab-example").addEventListener("change", ({ target }) => {
      if (target.value) this.python.ask(["example", target.value]);
      target.value = "";
    });
    byId("lab-undo").addEventListener("click", () => this.#replace(this.#replaced, ""));
    code.addEventListener("input", () => this.#keep());
    code.addEventListener("scroll", () => (byId("numbers").scrollTop = code.scrollTop));
    code.addEventListener("keydown", (event) => this.#indent(event));
  }

  #isWorking = false;

  enter() {
    this.#clear();
    show({ screen: "lab", title: "Agent lab", link: "?lab" });
    code.value ||= storage((kept) => kept.getItem(KEPT)) ?? "";
    this.#number(0);
    this.#restart();
    if (byId("lab-pack").length === 1) this.python.ask(["lab"]);
    if (!code.value) this.python.ask(["example", "ours"]);
  }

  leave() {
    this.python?.stop();
    this.python = null;
  }

  #clear() {
    const empty = ["heading", "lesson", "map", "panel", "bar", "tools", "complaint"];
    show({ parts: Object.fromEntries(empty.map((id) => [id, []])), fresh: true });
  }

  #restart() {
    this.leave();
    this.#clear();
    this.#isWorking = false;
    this.#state("");
    this.python = new Python(
      "Lab",
      (update) => this.#show(update),
      () => {},
    );
  }

  #state(words) {
    byId("lab-state").textContent = words;
  }

  #show(update) {
    show(update);
    if (update.code) this.#replace(update.code, code.value);
    if (update.line) this.#number(update.line);
    if (!this.python.busy && (!update.then || update.pause)) this.#state("");
  }

  #replace(text, old) {
    this.#replaced = old;
    byId("lab-undo").hidden = !old;
    code.value = text;
    this.#keep();
  }

  #keep() {
    storage((kept) => kept.setItem(KEPT, code.value));
    this.#number(0);
  }

  /** Number the lines, and bring a faulty one into view. */
  #number(faulty) {
    const numbers = code.value.split("\n").map((_, index) => {
      const number = document.createElement(index + 1 === faulty ? "mark" : "span");
      number.textContent = `${index + 1}\n`;
      return number;
    });
    byId("numbers").replaceChildren(...numbers);
    if (numbers[faulty - 1]) code.scrollTop = numbers[faulty - 1].offsetTop - code.clientHeight / 2;
    byId("numbers").scrollTop = code.scrollTop;
  }

  #indent(event) {
    const tabLeaves = this.#tabLeaves;
    this.#tabLeaves = event.key === "Escape";
    const line = code.value.slice(0, code.selectionStart).split("\n").at(-1);
    const margin = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
    const text = { Tab: tabLeaves ? "" : "    ", Enter: `\n${margin}` }[event.key];
    if (text && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      // Unlike setting the value, this can be undone.
      document.execCommand("insertText", false, text);
    }
  }
}
