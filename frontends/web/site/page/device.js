// Asks the browser to keep the player's files for good, and offers to install the page.

import { byId } from "./dom.js";

let hasAsked = false;
let installOffer = null;

/** Some browsers put this to the player, so call it only once there is something to lose. */
export function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  navigator.storage?.persist?.().catch(console.warn);
}

/** Tell the styles whether the browser has agreed. */
export async function showWhetherPersisted() {
  document.body.classList.toggle("persisted", Boolean(await navigator.storage?.persisted?.()));
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // Its own banner would cover the moves.
  installOffer = event;
  byId("install").hidden = false;
});

byId("install").addEventListener("click", () => {
  byId("install").hidden = true;
  installOffer.prompt();
});
