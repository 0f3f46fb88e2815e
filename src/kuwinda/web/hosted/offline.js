// The page's side of use offline: it has the service worker store the site, and tells how that
// stands and when a new version waits.
import { byId, element } from "../game/dom.js";
import { inEachLanguage, tell } from "../game/strings.js";
import { inMegabytes } from "./progress.js";

/** @import { Bundles } from "./bundles.js" */
/** @import { StorageCommand, StorageReport } from "./messages.js" */

// Browsers have none over plain HTTP, or in some private windows. The page then works online.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** @type {Navigator & { connection?: { saveData?: boolean } }} */
const { connection } = navigator;

/** @type {(worker: ServiceWorker | null | undefined, command: StorageCommand) => void} */
const send = (worker, command) => worker?.postMessage(command);

/**
 * Show some good news under the maze, once. A click puts it away.
 * @param {string} key
 * @param {HTMLElement[]} buttons
 */
function announce(key, ...buttons) {
  const id = key.replace(/\W|_/g, "-");
  if (document.getElementById(id)) return;
  const text = element("span");
  tell(text, inEachLanguage(key));
  const notice = element("p", { id, class: "notice news", role: "status" }, text, ...buttons);
  notice.onclick = () => (notice.hidden = true);
  byId("notices").append(notice);
}

export class Offline {
  /** Called when the whole site is known to be stored. */
  onStored = () => {};
  /** @type {StorageReport["state"]} */
  #state = "partial";
  /** Whether to store what is missing without being asked. */
  #isWanted = false;
  #isUpdating = false;

  /**
   * @param {URL} folder This version's.
   * @param {Bundles} bundles
   */
  constructor(folder, bundles) {
    this.scope = new URL("../", folder).href;
    this.version = folder.href.slice(this.scope.length, -1);
    this.bundles = bundles;
  }

  /** Begin, once the page has its words. */
  async watch() {
    if (!workers) return;
    const total = Object.values(this.bundles.sizes).reduce((sum, size) => sum + size);
    this.#show({ state: "partial", done: 0, total });
    byId("store").onclick = () => this.#store();
    workers.onmessage = ({ data, source }) =>
      this.#hear(data, /** @type {ServiceWorker} */ (source));
    workers.oncontrollerchange = () => (this.#isUpdating ? location.reload() : this.#ask());
    addEventListener("appinstalled", () => this.#store());
    addEventListener("online", () => this.#ask());
    // A browser may empty the cache at any time, and says nothing.
    document.addEventListener("visibilitychange", () => document.hidden || this.#ask());
    await this.#ask();
  }

  /** Store the site, unless that would slow another download, or the browser asks to save data. */
  storeIfConvenient() {
    this.#isWanted = true;
    if (this.#state === "partial" && !this.bundles.isBusy && !connection?.saveData) this.#store();
  }

  /** A download also fails when a new version has taken this one's place on the host. */
  async lookForNewVersion() {
    try {
      const response = await fetch(`${this.scope}service-worker.js`, { cache: "no-cache" });
      const latest = (await response.text()).match(/"(v-[0-9a-f]{10})"/)?.[1];
      if (latest && latest !== this.version) this.#offerUpdate();
    } catch {
      // So it was the connection.
    }
  }

  async #registration() {
    const found = await workers?.getRegistration(this.scope).catch(() => undefined);
    return found?.scope === this.scope ? found : undefined; // not that of a site above ours
  }

  async #ask() {
    const registration = await this.#registration();
    send(registration?.active, "report");
    send(registration?.waiting, "report");
  }

  async #store() {
    if (!workers) return;
    this.#state = "storing";
    try {
      const registration = await workers.register(`${this.scope}service-worker.js`);
      send(registration.active, "store");
      if (registration.active) registration.update().catch(console.warn);
    } catch (error) {
      console.warn(error);
      this.#show({ state: "failed", done: 0, total: 0 });
    }
  }

  /**
   * @param {StorageReport} report
   * @param {ServiceWorker} worker
   */
  #hear(report, worker) {
    const isActive = worker === workers?.controller;
    const isWhole = report.state === "whole";
    if (report.version !== this.version) {
      // After a forced reload the active worker may be the older one, and controls nothing.
      if (isWhole && (isActive || worker.state !== "activated")) this.#offerUpdate();
      return;
    }
    if (isWhole && !isActive) send(worker, "take-over"); // this page is already of its version
    if (isWhole && this.#state === "storing") announce("hosted.stored");
    this.#show(report);
    if (isWhole) this.onStored();
    else if (isActive || this.#isWanted) this.storeIfConvenient();
  }

  #offerUpdate() {
    const button = element("button", { id: "update", class: "primary" });
    tell(button, inEachLanguage("hosted.update"));
    button.onclick = async () => {
      const next = (await this.#registration())?.waiting;
      this.#isUpdating = true;
      if (next) send(next, "take-over");
      else location.reload();
    };
    announce("hosted.new_version", button);
  }

  /** @param {Omit<StorageReport, "version">} report */
  #show({ state, done, total }) {
    this.#state = state;
    const words = (/** @type {string} */ key) =>
      key ? inEachLanguage(`hosted.${key}`, inMegabytes({ done, total })) : undefined;
    const [text, button] = {
      partial: ["", "store"],
      storing: ["storing", ""],
      failed: ["not_stored", "retry"],
      whole: ["stored", ""],
    }[state];
    tell(byId("offline-text"), words(text));
    tell(byId("store"), words(button));
    byId("store").hidden = !button;
    byId("offline").hidden = false;
  }
}
