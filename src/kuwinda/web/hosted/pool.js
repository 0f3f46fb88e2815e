// Two workers that run Python, and the queue of requests for them.
//
// Running Python can be interrupted only through shared memory, which needs special headers. So a
// newer request goes to the other worker, and one that is held by abandoned work is replaced.
import { bundle, startingParts } from "./bundles.js";
import { Failure } from "./failure.js";
import { showProgress } from "./progress.js";

const MOST_MINUTES = 5; // for one request
// Most abandoned work ends sooner than a new worker could start, so it is given these milliseconds.
const GRACE = { ifInTheWay: 400, otherwise: 4000 };

class PythonWorker {
  isReady = false;
  job = null;
  #worker;

  async start() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const lost = new Promise((_, reject) => {
      this.#worker.onerror = (cause) => reject(new Failure("no_download", { cause }));
    });
    await Promise.race([lost, startingParts().then((parts) => this.#call("start", parts))]);
    this.isReady = true;
  }

  async answer({ request, isBackground }) {
    for (;;) {
      const { needs, body, ...init } = await this.#call("answer", request);
      if (!needs) return new Response(body, init);
      await this.#call("install", { bundle: needs, zip: await bundle(needs, isBackground) });
    }
  }

  #call(...message) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => {
        if ("share" in data) this.job.advance(data.share);
        else if (data.failure) reject(new Failure("crashed", { cause: data.failure }));
        else resolve(data.result);
      };
      this.#worker.postMessage(message);
    });
  }

  end() {
    this.#worker?.terminate();
  }
}

export class Pool {
  #workers = []; // the first is kept free of background work
  #queue = [];

  /** `onReady` is called whenever a worker has started. */
  constructor(onReady) {
    this.onReady = onReady;
  }

  /** Start the first worker, before any request needs it. */
  warmUp() {
    if (!this.#workers.length) this.#addWorker();
  }

  /** Resolve to Python's `Response`. `signal` and `priority` are as for `fetch`. */
  run(request, { signal, priority }) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { request, resolve, reject, isBackground: priority === "low" };
      job.advance = (share) => {
        job.share = share;
        this.#show();
      };
      signal?.addEventListener("abort", () => this.#abandon(job, signal.reason));
      this.#queue.push(job);
      this.warmUp();
      this.#dispatch();
    });
  }

  #abandon(job, reason) {
    job.reject(reason);
    job.isAbandoned = true;
    this.#queue = this.#queue.filter((other) => other !== job);
    const worker = this.#workers.find((each) => each.job === job);
    const isStillOnIt = () => this.#workers.includes(worker) && worker.job === job;
    setTimeout(() => {
      job.isExpendable = !job.isBackground;
      this.#dispatch();
    }, GRACE.ifInTheWay);
    setTimeout(() => isStillOnIt() && this.#replace(worker), GRACE.otherwise);
    this.#show();
  }

  #dispatch() {
    for (const job of [...this.#queue].sort((a, b) => a.isBackground - b.isBackground)) {
      const allowed = this.#workers.slice(job.isBackground ? 1 : 0);
      const idle = allowed.find((worker) => worker.isReady && !worker.job);
      if (idle) this.#give(idle, job);
    }
    const inTheWay = this.#workers.find(({ job }) => job?.isExpendable);
    if (inTheWay && this.#queue.some((job) => !job.isBackground)) return this.#replace(inTheWay);
    // The two start one after the other, so that the first has the processor to itself.
    if (this.#workers.length === 1 && this.#workers[0].isReady && this.#queue.length)
      this.#addWorker();
    this.#show();
  }

  async #give(worker, job) {
    this.#queue.splice(this.#queue.indexOf(job), 1);
    worker.job = job;
    const limit = setTimeout(() => {
      job.reject(new Failure("too_long", { minutes: MOST_MINUTES }));
      this.#replace(worker);
    }, MOST_MINUTES * 60000);
    try {
      job.resolve(await worker.answer(job));
    } catch (failure) {
      job.reject(failure);
      if (failure.message === "crashed") {
        console.error(failure.cause);
        this.#replace(worker);
      }
    }
    clearTimeout(limit);
    worker.job = null;
    this.#dispatch();
  }

  async #addWorker() {
    const worker = new PythonWorker();
    this.#workers.push(worker);
    this.#show();
    try {
      await worker.start();
      this.onReady();
    } catch (failure) {
      console.error(failure.cause ?? failure);
      this.#remove(worker);
      // Requests that the other worker can take stay in the queue. The next one tries again.
      const canWait = (job) => !job.isBackground && this.#workers.length;
      for (const job of this.#queue) if (!canWait(job)) job.reject(failure);
      this.#queue = this.#queue.filter(canWait);
      return this.#show();
    }
    this.#dispatch();
  }

  #remove(worker) {
    worker.end();
    this.#workers = this.#workers.filter((other) => other !== worker);
  }

  #replace(worker) {
    if (!this.#workers.includes(worker)) return;
    this.#remove(worker);
    this.#addWorker();
    this.#dispatch();
  }

  #show() {
    const isStarting = this.#workers.length && !this.#workers.some(({ isReady }) => isReady);
    const awaited = [...this.#workers.map(({ job }) => job), ...this.#queue].find(
      (job) => job && !job.isBackground && !job.isAbandoned,
    );
    showProgress("start", isStarting && { text: "loading" });
    showProgress("work", awaited && { text: "working", share: awaited.share });
  }
}
