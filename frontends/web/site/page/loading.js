// Shows how far Python has come in starting. boot.js shows why it could not.

import { byId } from "./dom.js";

const SECONDS_OF_PATIENCE = 15;
const loading = byId("loading");
const usualNote = byId("loading-note").textContent;
let timer = 0;

function sayWhatIsLate(awaited) {
  const what = awaited.length
    ? `The host has sent nothing of ${awaited[0]}`
    : "Python has been loading";
  byId("loading-note").textContent = `${what} for ${SECONDS_OF_PATIENCE} seconds. Still waiting.`;
  loading.className = "late";
  byId("retry").hidden = false;
}

/** `awaited` are the files that have been asked for, and have not wholly come. */
export function showProgress({ share, awaited }) {
  if (loading.className === "failed") return;
  loading.hidden = false;
  loading.className = "";
  byId("retry").hidden = true;
  byId("progress").value = share;
  byId("loading-note").textContent = usualNote;
  clearTimeout(timer);
  timer = setTimeout(sayWhatIsLate, SECONDS_OF_PATIENCE * 1000, awaited);
}

export function startFailed(cause) {
  clearTimeout(timer);
  dispatchEvent(new CustomEvent("startfailed", { detail: cause }));
}

export function hideLoading() {
  if (loading.hidden) return;
  clearTimeout(timer);
  loading.hidden = true;
  // Only now, so that it finds the files in the browser's cache. It needs https, or this machine.
  navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }).catch(console.warn);
}

/** Show what `share` of some long work is done. With no `words`, show nothing. */
export function showWorking({ words = "", share = 0 }) {
  byId("working").hidden = !words;
  byId("working-words").textContent = words;
  byId("worked").value = share;
}
