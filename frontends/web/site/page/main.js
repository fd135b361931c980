// Sends what is done on the page to Python, which knows the games, and shows what comes back.

import { askToPersist, showWhetherPersisted } from "./device.js";
import { byId, currentScreen, withStorage } from "./dom.js";
import { addDrafts, allDrafts } from "./drafts.js";
import { listenToEditor } from "./editor.js";
import { copy, listenForFiles } from "./files.js";
import { remember, requestForAddress } from "./history.js";
import { listenToInput } from "./input.js";
import { Lab } from "./lab.js";
import { notify } from "./notices.js";
import { Python } from "./python.js";
import { show } from "./show.js";
import { takeInOldAgents } from "./upgrades.js";

const LAB_LINK = "?lab";
const lab = new Lab();
const python = new Python("Page", { show: showAnswer, changedElsewhere: catchUp });
/** The request for the screen to which the browser has itself gone, by a link or by Back. */
let restoring = null;
let isBehind = false;
let wantsLab = false;

function showAnswer(update, request) {
  if (update.screen) {
    // An answer that was on its way as the player went to the lab must not bring them back.
    if (wantsLab) return;
    lab.leave();
    remember({ screen: update.screen, ...update.address }, request === restoring);
    showWhetherPersisted();
  }
  show(update);
  if (update.worth_keeping) askToPersist();
  if (update.drafts && !addDrafts(update.drafts)) {
    notify(["warning: this browser would not keep the lab's agents."]);
  }
}

/** Another tab has stored something. A tab out of sight catches up when it is looked at. */
function catchUp() {
  isBehind = document.hidden;
  if (!document.hidden && !python.isAwaiting(["catch_up"])) python.ask(["catch_up"]);
}

function ask(request, upload) {
  wantsLab = false;
  python.ask(request, upload);
}

function go(request, isRestored = false) {
  if (request[0] === "open" && new URLSearchParams(request[1]).has("lab")) {
    wantsLab = true;
    remember({ screen: "lab", link: LAB_LINK }, isRestored);
    lab.enter();
  } else {
    restoring = isRestored ? request : null;
    ask(request);
  }
}

function start() {
  const request = requestForAddress();
  withStorage((storage) => takeInOldAgents(storage, (agent) => addDrafts({ agent })));
  // The menu is on the page already. It is no use to someone who followed a link to a game.
  if (location.search || (history.state?.screen ?? "menu") !== "menu") show({ screen: "loading" });
  else if (!history.state) remember({ screen: "menu" }, true);
  go(request, true);
}

listenToInput(() => (currentScreen() === "lab" ? lab.python : python));
listenToEditor(ask);
listenForFiles((word, name, bytes) => ask([word, name], bytes));

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-go]")?.dataset.go;
  if (link !== undefined) go(["open", link]);
  if (target.matches("#export")) ask(["export", allDrafts()]);
  if (target.matches("#more")) target.close(); // That is its backdrop.
});
document.addEventListener("visibilitychange", () => isBehind && catchUp());
addEventListener("popstate", () => go(requestForAddress(), true));
byId("to-more").addEventListener("click", () => byId("more").showModal());
byId("share").addEventListener("click", () => {
  if (location.search) copy(location.href);
  else notify(["warning: this game was not dealt from this site's packs. Download its log."]);
});

start();
