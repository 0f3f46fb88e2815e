// Two workers that run Python, and the queue of requests for them.
//
// Running Python can be interrupted only through shared memory, which needs special headers. So a
// newer request goes to the other worker, and one that is held by abandoned work is replaced.
import { Failure } from "./failure.js";

/** @import { Init } from "../page/transport.js" */
/** @import { Bundles } from "./bundles.js" */
/** @import { PythonRequest } from "./messages.js" */
/** @import { PythonWorker } from "./python-worker.js" */

/**
 * @typedef {object} Job
 * @property {PythonRequest} request
 * @property {(response: Response) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {Init["onProgress"]} onProgress
 * @property {boolean} isLow It may take only the second worker.
 * @property {boolean} isPrefetch Nobody waits for it, so it never starts Python.
 * @property {string[]} needs The bundles that it has asked for.
 * @property {boolean} [isDownloading] It waits for one of those, and holds no worker meanwhile.
 * @property {boolean} [isExpendable] It is abandoned, and has had its time to end by itself.
 * @property {number} [share] How much of it is done.
 */
/** @typedef {{ worker: PythonWorker, isReady: boolean, job?: Job }} Slot */
/** @typedef {{ isStarting: boolean, hasOwnBar: boolean, share?: number }} WorkNews */

const MOST_MINUTES = 5; // for one request
// Most abandoned work ends sooner than a new worker could start, so it is given these milliseconds.
const GRACE = { ifInTheWay: 400, otherwise: 4000 };

export class Pool {
  /** Called whenever Python runs and has nothing left to do. */
  onIdle = () => {};
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Set<Job>} Those that are neither answered nor abandoned, the oldest first. */
  #jobs = new Set();

  /**
   * @param {() => PythonWorker} newWorker
   * @param {Bundles} bundles
   * @param {(news: WorkNews | undefined) => void} show Is told of the work that someone waits for.
   */
  constructor(newWorker, bundles, show) {
    this.newWorker = newWorker;
    this.bundles = bundles;
    this.show = show;
  }

  /** Start the first worker, unless there is one. */
  warmUp() {
    if (!this.#slots.length) this.#startWorker(0);
  }

  /**
   * @param {PythonRequest} request
   * @param {Init & { isPrefetch?: boolean }} init
   * @returns {Promise<Response>}
   */
  run(request, { signal, priority, onProgress, isPrefetch = false }) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const isLow = priority === "low";
      /** @type {Job} */
      const job = { request, resolve, reject, onProgress, isLow, isPrefetch, needs: [] };
      signal?.addEventListener("abort", () => this.#abandon(job, signal.reason));
      this.#jobs.add(job);
      if (!isPrefetch) {
        this.bundles.retry();
        this.warmUp();
      }
      this.#dispatch();
    });
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #fail(job, reason) {
    this.#jobs.delete(job);
    job.reject(reason);
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #abandon(job, reason) {
    this.#fail(job, reason);
    this.#report();
    const slot = this.#slots.find((each) => each.job === job);
    if (!slot) return;
    setTimeout(() => {
      job.isExpendable = !job.isPrefetch;
      this.#dispatch();
    }, GRACE.ifInTheWay);
    setTimeout(() => slot.job === job && this.#replace(slot), GRACE.otherwise);
  }

  /** The jobs that wait for a worker, the most urgent first. */
  get #queue() {
    const rank = (/** @type {Job} */ job) => Number(job.isLow) + Number(job.isPrefetch);
    return [...this.#jobs]
      .filter((job) => !job.isDownloading && !this.#slots.some((slot) => slot.job === job))
      .sort((a, b) => rank(a) - rank(b));
  }

  #dispatch() {
    for (const job of this.#queue) {
      const allowed = this.#slots.slice(job.isLow ? 1 : 0);
      const idle = allowed.find((slot) => slot.isReady && !slot.job);
      const inTheWay = !job.isPrefetch && allowed.find((slot) => slot.job?.isExpendable);
      if (idle) this.#give(idle, job);
      else if (inTheWay) this.#replace(inTheWay);
    }
    // The two start one after the other, so that the first has the processor to itself.
    if (this.#slots.length === 1 && this.#slots[0].isReady && this.#queue.length)
      this.#startWorker(1);
    this.#report();
  }

  /**
   * @param {Slot} slot
   * @param {Job} job
   */
  async #give(slot, job) {
    slot.job = job;
    const limit = setTimeout(() => {
      this.#fail(job, new Failure("too_long", { minutes: MOST_MINUTES }));
      this.#replace(slot);
    }, MOST_MINUTES * 60000);
    try {
      const answer = await slot.worker.answer(job.request, job.needs, (done, total) => {
        if (!this.#jobs.has(job)) return;
        job.share = done / total;
        job.onProgress?.(done, total);
        this.#report();
      });
      if ("needs" in answer) this.#download(job, answer.needs);
      else {
        job.resolve(new Response(answer.body, answer));
        this.#jobs.delete(job);
      }
    } catch (failure) {
      console.error(failure);
      this.#fail(job, failure);
      this.#replace(slot);
    }
    clearTimeout(limit);
    slot.job = undefined;
    this.#dispatch();
  }

  /**
   * @param {Job} job
   * @param {string} bundle
   */
  async #download(job, bundle) {
    if (!this.#jobs.has(job)) return;
    job.needs.push(bundle);
    job.isDownloading = true;
    await this.bundles.get(bundle);
    job.isDownloading = false;
    this.#dispatch();
  }

  /** @param {number} index */
  async #startWorker(index) {
    /** @type {Slot} */
    const slot = (this.#slots[index] = { worker: this.newWorker(), isReady: false });
    this.#report();
    try {
      await slot.worker.start();
    } catch (failure) {
      console.error(failure);
      slot.worker.end();
      this.#slots = this.#slots.filter((other) => other !== slot);
      // Requests that the other worker can take stay in the queue. The next one tries again.
      for (const job of this.#queue) if (job.isLow || !this.#slots.length) this.#fail(job, failure);
      return this.#report();
    }
    slot.isReady = true;
    this.#dispatch();
  }

  /**
   * The new worker takes the same place, so that low work stays in the second.
   * @param {Slot} slot
   */
  #replace(slot) {
    if (!this.#slots.includes(slot)) return;
    slot.worker.end();
    this.#startWorker(this.#slots.indexOf(slot));
  }

  #report() {
    const isStarting = !this.#slots.some(({ isReady }) => isReady);
    const awaited = [...this.#jobs].filter((job) => !job.isPrefetch);
    const shown = awaited.find((job) => !job.onProgress && !job.isLow);
    this.show(awaited.length ? { isStarting, hasOwnBar: !shown, share: shown?.share } : undefined);
    if (!isStarting && !this.#jobs.size) this.onIdle();
  }
}
