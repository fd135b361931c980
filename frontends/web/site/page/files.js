// Hands files and text to the player, and takes theirs.

import { built, byId } from "./dom.js";
import { notify } from "./notices.js";

const LARGEST_MEGABYTES = 50;

export function download(name, content) {
  const link = built(["a", { download: name, href: URL.createObjectURL(new Blob([content])) }, []]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(["Copied."]);
  } catch {
    notify([`warning: the browser would not copy it. Copy this: ${text}`]);
  }
}

/**
 * Call `take(word, name, bytes)` for each file. A button with `data-pick="word"` asks for one,
 * and one that is dropped on the page has the word "dropped".
 */
export function listenForFiles(take) {
  const picker = byId("file");
  let word = "dropped";

  async function read(file, word) {
    if (!file) return;
    if (file.size > LARGEST_MEGABYTES * 1e6) {
      notify([`error: ${file.name} is over ${LARGEST_MEGABYTES} MB, which is too large for a page.`]);
      return;
    }
    try {
      take(word, file.name, await file.arrayBuffer());
    } catch {
      notify([`error: ${file.name} cannot be read. Choose a file, not a folder.`]);
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-pick]");
    if (!button) return;
    word = button.dataset.pick;
    picker.click();
  });
  picker.addEventListener("change", async () => {
    await read(picker.files[0], word);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    read(event.dataTransfer.files[0], "dropped");
  });
}
