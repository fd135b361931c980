// The lab's editor: a text box with line numbers, over the drafts that the browser keeps.

import { built, byId, withStorage } from "./dom.js";
import { deleteDraft, draftNames, nameFor, readDraft, writeDraft } from "./drafts.js";
import { download } from "./files.js";

const LAST_OPENED = "wumpus last draft";
const UNKEPT = "This browser will not keep your code. Download it before you leave.";
const box = byId("code");
const usualNote = byId("lab-note").textContent;

export class CodeEditor {
  #name = "agent";
  /** The draft's code as this tab last read or wrote it. */
  #stored = null;
  /** Drafts that the browser refused, which last as long as the page. */
  #unkept = new Map();
  #tabLeaves = false;

  constructor() {
    box.addEventListener("input", () => this.#save());
    box.addEventListener("scroll", () => (byId("numbers").scrollTop = box.scrollTop));
    box.addEventListener("keydown", (event) => this.#indent(event));
    byId("lab-draft").addEventListener("change", ({ target }) => this.#open(target.value));
    byId("lab-download").addEventListener("click", () => download(`${this.#name}.py`, box.value));
    byId("lab-delete").addEventListener("click", () => this.#delete());
    addEventListener("storage", () => this.#followOtherTabs());
  }

  get code() {
    return box.value;
  }

  /** Open the draft that was open last. Return false if there is none. */
  openLast() {
    const [names, last] = [this.#names(), withStorage((storage) => storage.getItem(LAST_OPENED))];
    if (names.length) this.#open(names.includes(last) ? last : names[0]);
    return names.length > 0;
  }

  /** Open some code as a draft of its own. The one in hand stays in the list. */
  openNew(code, wanted) {
    const name = nameFor(code, wanted);
    this.#name = this.#unkept.has(name) ? `${name}-${this.#unkept.size + 1}` : name;
    this.#stored = readDraft(this.#name);
    box.value = code;
    this.#save();
  }

  /** Number the lines, and bring a faulty one into view. */
  numberLines(faulty = 0) {
    const number = (_, index) => [index + 1 === faulty ? "mark" : "span", {}, [`${index + 1}\n`]];
    const numbers = box.value.split("\n").map(number).map(built);
    byId("numbers").replaceChildren(...numbers);
    if (numbers[faulty - 1]) box.scrollTop = numbers[faulty - 1].offsetTop - box.clientHeight / 2;
    byId("numbers").scrollTop = box.scrollTop;
  }

  #names() {
    return [...new Set([...draftNames(), ...this.#unkept.keys()])];
  }

  #open(name) {
    this.#name = name;
    this.#stored = readDraft(name);
    box.value = this.#unkept.get(name) ?? this.#stored ?? "";
    this.#shown();
  }

  #save() {
    // Another tab has written here unheard, so both are kept.
    if (readDraft(this.#name) !== this.#stored) this.#name = nameFor(box.value, this.#name);
    if (writeDraft(this.#name, box.value)) this.#unkept.delete(this.#name);
    else this.#unkept.set(this.#name, box.value);
    this.#stored = readDraft(this.#name);
    this.#shown();
  }

  #followOtherTabs() {
    const theirs = readDraft(this.#name);
    if (theirs !== null && theirs !== this.#stored && !this.#unkept.has(this.#name)) {
      this.#stored = theirs;
      box.value = theirs;
      this.numberLines();
    }
    this.#listDrafts();
  }

  #delete() {
    if (!confirm(`Delete ${this.#name}.py? It cannot be brought back.`)) return;
    deleteDraft(this.#name);
    this.#unkept.delete(this.#name);
    if (!this.openLast()) this.#open("agent");
  }

  #shown() {
    withStorage((storage) => storage.setItem(LAST_OPENED, this.#name));
    byId("lab-note").textContent = this.#unkept.size ? UNKEPT : usualNote;
    this.#listDrafts();
    this.numberLines();
  }

  #listDrafts() {
    const names = new Set([...this.#names(), this.#name]);
    const options = [...names].map((name) => built(["option", { value: name }, [`${name}.py`]]));
    byId("lab-draft").replaceChildren(...options);
    byId("lab-draft").value = this.#name;
  }

  #indent(event) {
    const tabLeaves = this.#tabLeaves;
    this.#tabLeaves = event.key === "Escape";
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
    const margin = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
    const text = { Tab: tabLeaves ? "" : "    ", Enter: `\n${margin}` }[event.key];
    if (text && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      // Unlike setting the value, this can be undone.
      document.execCommand("insertText", false, text);
    }
  }
}
