// Downloads Python's parts, each once. They are gzipped by the build, since not every host would.
//
// A download that fails does not fail the requests that need it. They wait until a retry has
// brought the rest, so one Retry button serves a maze, a file and a book alike.
import { Download } from "./download.js";

/** @typedef {"failed" | "stalled"} Trouble */
/** @typedef {{ done: number, total: number, trouble?: Trouble, retry: () => void }} DownloadNews */

class Bundle {
  /** @type {Trouble | undefined} */
  trouble;
  hasArrived = false;
  retry = () => {};

  /**
   * @param {URL} address
   * @param {number} size
   * @param {() => void} onChange
   */
  constructor(address, size, onChange) {
    this.size = size;
    this.download = new Download(address);
    this.content = this.#fetch(onChange);
  }

  /** @param {() => void} onChange */
  async #fetch(onChange) {
    for (;;) {
      try {
        const content = await this.#unpacked(await this.download.run({ onBytes: onChange }));
        this.hasArrived = true;
        onChange();
        return content;
      } catch (error) {
        console.warn(error);
        const hasStalled = error instanceof DOMException && error.name === "TimeoutError";
        this.trouble = hasStalled ? "stalled" : "failed";
      }
      await new Promise((resume) => {
        this.retry = () => resume((this.trouble = undefined));
        onChange();
      });
    }
  }

  /** @param {Blob} packed */
  async #unpacked(packed) {
    try {
      const bytes = packed.stream().pipeThrough(new DecompressionStream("gzip"));
      // A blob goes to each worker without being copied.
      return new Blob([await new Response(bytes).arrayBuffer()]);
    } catch (error) {
      this.download.forget();
      throw error;
    }
  }
}

export class Bundles {
  /** Called when a download fails. */
  onTrouble = () => {};
  /** @type {Map<string, Bundle>} */
  #all = new Map();
  /** @type {Set<Bundle>} Those that one bar counts, until all of them have arrived. */
  #counted = new Set();
  #hadTrouble = false;

  /**
   * @param {URL} folder
   * @param {Record<string, number>} sizes
   * @param {(news: DownloadNews | undefined) => void} show
   */
  constructor(folder, sizes, show) {
    this.folder = folder;
    this.sizes = sizes;
    this.show = show;
  }

  get isBusy() {
    return this.#counted.size > 0;
  }

  /**
   * Resolve to a bundle's content, however many tries that takes.
   * @param {string} name
   */
  get(name) {
    let bundle = this.#all.get(name);
    if (!bundle) {
      const address = new URL(`python/${name}.bin`, this.folder);
      bundle = new Bundle(address, this.sizes[name], () => this.#report());
      this.#all.set(name, bundle);
      this.#counted.add(bundle);
      this.#report();
    }
    return bundle.content;
  }

  /** Resume each download that has failed. */
  retry() {
    for (const bundle of this.#counted) bundle.retry();
    this.#report();
  }

  #report() {
    const counted = [...this.#counted];
    if (counted.every(({ hasArrived }) => hasArrived)) {
      this.#counted.clear();
      return this.show(undefined);
    }
    const done = counted.reduce((sum, { download }) => sum + download.done, 0);
    const total = counted.reduce((sum, { size }) => sum + size, 0);
    const trouble = counted.find((bundle) => bundle.trouble)?.trouble;
    if (trouble && !this.#hadTrouble) this.onTrouble();
    this.#hadTrouble = Boolean(trouble);
    this.show({ done: Math.min(done, total), total, trouble, retry: () => this.retry() });
  }
}
