// The agent lab. Its Python is a worker of its own, which can be ended at any time.

import { CodeEditor } from "./code-editor.js";
import { byId } from "./dom.js";
import { Python } from "./python.js";
import { show } from "./show.js";

const PARTS_OF_A_GAME = ["status", "lesson", "panel", "extra", "bar", "tools", "complaint"];

export class Lab {
  python = new Python("Lab", { show: (update, request) => this.#show(update, request) });
  #editor = new CodeEditor();
  #hasRunCode = false;

  constructor() {
    byId("lab").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#run(event.submitter?.name ?? "watch");
    });
    byId("lab-stop").addEventListener("click", () => {
      this.#restart();
      this.#sayState("Stopped.");
    });
    byId("lab-example").addEventListener("change", ({ target }) => {
      if (target.value) this.python.ask(["example", target.value]);
      target.value = "";
    });
    byId("to-code").addEventListener("click", () => this.#showWatching(false));
  }

  enter() {
    show({ screen: "lab", title: "Agent lab" });
    this.#restart();
    if (!this.#editor.openLast()) this.python.ask(["first_example"]);
  }

  leave() {
    this.python.stop();
    this.#showWatching(false);
  }

  #restart() {
    this.leave();
    this.#hasRunCode = false;
    this.#sayState("");
    byId("map").replaceChildren();
    show({ parts: Object.fromEntries(PARTS_OF_A_GAME.map((id) => [id, []])), fresh: true });
    this.python.ask(["lab"]);
  }

  #run(task) {
    if (this.python.busy && this.#hasRunCode) this.#restart();
    this.#hasRunCode = true;
    this.#sayState("Working…");
    this.#editor.numberLines();
    this.python.ask([task, this.#editor.code, byId("lab-pack").value, byId("lab-seed").value]);
  }

  #sayState(words) {
    byId("lab-state").textContent = words;
  }

  /** A phone has room for the code or the game, but not both. */
  #showWatching(isWatching) {
    document.body.classList.toggle("watching", isWatching);
  }

  #show(update, [word]) {
    if (word === "watch" && update.map) this.#showWatching(true);
    if (update.line !== undefined) this.#showWatching(false);
    show(update);
    for (const [name, code] of Object.entries(update.drafts ?? {})) {
      // The player may have begun to write while Python was starting.
      if (word !== "first_example" || !this.#editor.code) this.#editor.openNew(code, name);
    }
    if (update.line) this.#editor.numberLines(update.line);
    if (update.parts?.["lab-result"]?.length) byId("lab-result").scrollIntoView({ block: "nearest" });
    if (this.#hasRunCode && !this.python.busy) this.#sayState("");
  }
}
