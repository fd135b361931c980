// The page's end of a worker that runs Python. Requests are answered one at a time, in order.

import { site } from "./dom.js";
import { hideLoading, showProgress, showWorking, startFailed } from "./loading.js";
import { keepWarning } from "./notices.js";

const unkeptWarning = (cause) =>
  `warning: this browser is not keeping your games (${cause}). Export them from Your games before you leave.`;

export class Python {
  /** The keys that the screen in view has a use for. */
  keys = {};
  #host;
  #listener;
  #worker = null;
  #unanswered = [];
  #latest = null;
  #timer = 0;
  #followUps = new WeakSet();

  /**
   * `host` names the class that answers. The `listener` has `show(update, request)`, and perhaps
   * `changedElsewhere()`. Python starts with the first request.
   */
  constructor(host, listener) {
    this.#host = host;
    this.#listener = listener;
  }

  get busy() {
    return this.#unanswered.length > 0;
  }

  isAwaiting(request) {
    return this.#unanswered.some((other) => JSON.stringify(other) === JSON.stringify(request));
  }

  /** A request is a word and its arguments. Python finds an `upload` in a file. */
  ask(request, upload) {
    this.#worker ??= this.#start();
    this.#unanswered.push(request);
    this.#showWhetherBusy();
    this.#worker.postMessage({ request, upload });
  }

  /** As `ask`, but of many in quick succession only the last matters. */
  askLatest(request) {
    if (this.busy) this.#latest = request;
    else this.ask(request);
  }

  /** End the worker, whatever it is doing. The next request starts another. */
  stop() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = null;
    this.#latest = null;
    this.#unanswered = [];
    showWorking({});
  }

  #start() {
    const worker = new Worker(`${site.page}/worker/main.js`, { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      startFailed(event.message ?? "");
    };
    worker.onmessage = ({ data }) => {
      if (data.progress) showProgress(data.progress);
      if (data.failure) startFailed(data.failure);
      if (data.working) showWorking(data.working);
      if (data.changedElsewhere) this.#listener.changedElsewhere?.();
      if (data.update) this.#answered(data.update, data.unkept);
    };
    worker.postMessage({ host: this.#host, site });
    showProgress({ share: 0, awaited: [] });
    return worker;
  }

  #answered(update, unkept) {
    const request = this.#unanswered.shift();
    hideLoading();
    showWorking({});
    if (unkept !== undefined) keepWarning(unkept && unkeptWarning(unkept));
    // What the page asks for by itself must not wipe out a notice that nobody has had time to read.
    update.keepsNotices = this.#followUps.has(request);
    if (update.then) this.#followUps.add(update.then);
    if (update.screen) this.keys = update.keys ?? {};
    if (update.screen || update.then) clearTimeout(this.#timer);
    if (update.pause) this.#timer = setTimeout(() => this.ask(update.then), update.pause);
    else if (update.then) this.ask(update.then);
    this.#listener.show(update, request);
    if (this.#latest && !this.busy) {
      this.ask(this.#latest);
      this.#latest = null;
    }
    this.#showWhetherBusy();
  }

  #showWhetherBusy() {
    document.body.toggleAttribute("data-answered", !this.busy);
  }
}
