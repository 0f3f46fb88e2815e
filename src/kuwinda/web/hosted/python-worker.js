// The page's handle on one worker that runs Python. worker.js is the other end.
import { Failure } from "./failure.js";

/** @import { Bundles } from "./bundles.js" */
/** @import { Answer, Call, PythonRequest, Reply } from "./messages.js" */

const STARTING_BUNDLES = ["worker", "wasm", "stdlib", "core"];

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * Compile Python once for all workers. A failure is not kept, since it may be for want of memory.
 * @param {Blob} wasm
 */
function compile(wasm) {
  return (compiled ??= wasm
    .arrayBuffer()
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((cause) => {
      compiled = undefined;
      const isTooOld = cause instanceof WebAssembly.CompileError;
      throw new Failure(isTooOld ? "old_browser" : "crashed", { cause });
    }));
}

export class PythonWorker {
  /** @type {Worker | undefined} */
  #worker;
  #installed = new Set();

  /** @param {Bundles} bundles */
  constructor(bundles) {
    this.bundles = bundles;
  }

  async start() {
    const downloads = STARTING_BUNDLES.map((name) => this.bundles.get(name));
    const [script, wasm, stdlib, core] = downloads;
    const parts = { module: await compile(await wasm), stdlib: await stdlib, core: await core };
    const address = URL.createObjectURL(new Blob([await script], { type: "text/javascript" }));
    this.#worker = new Worker(address, { type: "module" });
    await this.#call({ start: parts }).finally(() => URL.revokeObjectURL(address));
  }

  /**
   * @param {PythonRequest} request
   * @param {string[]} needs The bundles that the request is known to need.
   * @param {(done: number, total: number) => void} onProgress
   */
  async answer(request, needs, onProgress) {
    for (const name of needs.filter((each) => !this.#installed.has(each))) {
      await this.#call({ install: name, zip: await this.bundles.get(name) });
      this.#installed.add(name);
    }
    return /** @type {Answer} */ (await this.#call({ answer: request }, onProgress));
  }

  end() {
    this.#worker?.terminate();
  }

  /**
   * @param {Call} call
   * @param {(done: number, total: number) => void} [onProgress]
   * @returns {Promise<Answer | undefined>}
   */
  #call(call, onProgress) {
    const worker = /** @type {Worker} */ (this.#worker);
    return new Promise((resolve, reject) => {
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Failure("crashed", { cause: event.message }));
      };
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
        if ("done" in data) onProgress?.(data.done, data.total);
        else if ("failure" in data) reject(new Failure("crashed", { cause: data.failure }));
        else resolve(data.result);
      };
      worker.postMessage(call);
    });
  }
}
