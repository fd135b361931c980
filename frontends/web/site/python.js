// The page's end of a worker that runs Python. Requests are answered one at a time, in order.

export class Python {
  /** The request that each key stands for just now. */
  keys = {};
  #worker = new Worker("worker.js", { type: "module" });
  #unanswered = 0;
  #latest = null;
  #timer = 0;

  /** `host` names the class that answers, and `show` gets each answer. */
  constructor(host, show, progress) {
    const started = Promise.withResolvers();
    this.ready = started.promise;
    this.#worker.onerror = () => {
      show({ notices: ["error: Python could not start. Is this page served by a web server?"] });
    };
    this.#worker.onmessage = ({ data }) => {
      if (data.progress) progress(data.progress);
      if (data.ready) started.resolve();
      if (data.update) this.#answered(data.update, show);
    };
    this.#worker.postMessage({ host });
  }

  get busy() {
    return this.#unanswered > 0;
  }

  ask(request, upload) {
    this.#unanswered += 1;
    this.#worker.postMessage({ request, upload });
  }

  /** As `ask`, but of many in quick succession only the last matters. */
  askLatest(request) {
    if (this.busy) this.#latest = request;
    else this.ask(request);
  }

  #answered(update, show) {
    this.#unanswered -= 1;
    if (update.screen) this.keys = update.keys ?? {};
    if (update.screen || update.then) clearTimeout(this.#timer);
    const latest = this.#latest;
    this.#latest = null;
    if (latest) {
      this.ask(latest);
      return;
    }
    if (update.then) {
      this.#timer = setTimeout(() => this.ask(update.then), update.pause);
    }
    show(update);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#worker.terminate();
  }
}
