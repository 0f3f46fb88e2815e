// One file's download over a bad connection: it notices a stall, and resumes where it stopped.

const STALL = 20000; // milliseconds without a byte

export class Download {
  /** The bytes that have come. */
  done = 0;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #chunks = [];

  /** @param {URL | string} address */
  constructor(address) {
    this.address = address;
  }

  /**
   * Fetch the rest of the file, and resolve to all of it. A stall rejects with a `TimeoutError`.
   * @param {Pick<RequestInit, "signal" | "priority"> & { onBytes?: () => void }} init
   */
  async run({ signal, priority, onBytes } = {}) {
    signal?.throwIfAborted();
    const stop = new AbortController();
    const abort = () => stop.abort(signal?.reason);
    const stall = () => stop.abort(new DOMException(`${this.address} stalled`, "TimeoutError"));
    signal?.addEventListener("abort", abort);
    let watchdog = setTimeout(stall, STALL);
    try {
      const headers = this.done ? { Range: `bytes=${this.done}-` } : undefined;
      const response = await fetch(this.address, { headers, priority, signal: stop.signal });
      if ([200, 416].includes(response.status)) this.forget(); // the host cannot resume it
      if (!response.ok || !response.body)
        throw new Error(`${this.address}: status ${response.status}`);
      const reader = response.body.getReader();
      for (;;) {
        clearTimeout(watchdog);
        watchdog = setTimeout(stall, STALL);
        const { value } = await reader.read();
        if (!value) break;
        this.#chunks.push(value);
        this.done += value.length;
        onBytes?.();
      }
      const type = response.headers.get("Content-Type") ?? "";
      return new Blob(this.#chunks.splice(0), { type });
    } catch (error) {
      throw stop.signal.reason ?? error; // Safari gives an AbortError, whatever the reason
    } finally {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", abort);
    }
  }

  /** Drop what has come, so that the next run starts from the beginning. */
  forget() {
    this.#chunks = [];
    this.done = 0;
  }
}
