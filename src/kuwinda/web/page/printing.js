// What the browser prints: the same sheet as the PDF, which the server lays out as an SVG.
import { byId, element } from "../game/dom.js";
import { notify } from "./notices.js";
import { ask, parseSvg } from "./server.js";

const PAUSE = 300; // milliseconds after a change, before its sheet is asked for

/**
 * @typedef {object} Sheet
 * @property {string} svg
 * @property {number} width in points
 * @property {number} height
 * @property {import("./notices.js").MaybeWorded} warning
 */

export class Printer {
  #request = new AbortController();
  /** @type {Sheet | null} For `#query`, once it has come. */
  #sheet = null;
  /** @type {Promise<void> | null} */
  #loading = null;
  /** @type {Record<string, string> | null} */
  #query = null;
  #paper = [595, 842]; // in points, upright: that of the last sheet, or else A4

  /** @param {import("../game/stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const [styles] = document.styleSheets;
    const index = styles.insertRule("@page {}", styles.cssRules.length);
    this.page = /** @type {CSSPageRule} */ (styles.cssRules[index]);
    addEventListener("beforeprint", () => this.#layOut());
    addEventListener("afterprint", () => byId("printout").replaceChildren());
  }

  /**
   * Say which maze is on the stage, or with null that none is. Its sheet is fetched ahead, since
   * the browser's own Print cannot wait for it, and since it tells if the cells are too small.
   * @param {Record<string, string> | null} query
   */
  follow(query) {
    if (JSON.stringify(query) === JSON.stringify(this.#query)) return;
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    [this.#query, this.#sheet, this.#loading] = [query, null, null];
    if (query) setTimeout(() => signal.aborted || this.#load("low").catch(() => {}), PAUSE);
    else notify("paper-note");
  }

  /** @param {RequestPriority} priority */
  #load(priority) {
    const { signal } = this.#request;
    return (this.#loading ??= ask("page/sheet", this.#query ?? {}, { signal, priority }).then(
      (/** @type {Sheet} */ sheet) => {
        if (signal.aborted) return;
        this.#sheet = sheet;
        this.#paper = [sheet.width, sheet.height].sort((a, b) => a - b);
        notify("paper-note", sheet.warning);
      },
      (error) => {
        if (!signal.aborted) this.#loading = null;
        throw error;
      },
    ));
  }

  /** Open the browser's dialog, and return any warning. */
  async print() {
    if (!this.#sheet) this.#loading = null; // someone is waiting, so it is asked for in earnest
    if (this.#query) await this.#load("auto");
    print();
    return this.#sheet?.warning;
  }

  #layOut() {
    const sheet = this.#sheet;
    const { frame, root } = this.stage;
    // A maze whose sheet has not come yet lies as that sheet will.
    const isWide = this.#query
      ? this.#query.landscape === "true"
      : frame && frame.width > 1.5 * frame.height;
    const size = sheet
      ? [sheet.width, sheet.height]
      : isWide
        ? this.#paper.toReversed()
        : this.#paper;
    this.page.style.setProperty("size", size.map((side) => `${side}pt`).join(" "));
    this.page.style.setProperty("margin", sheet ? "0" : "12mm");
    const title = this.#query?.title;
    if (root.classList.contains("stale"))
      return byId("printout").replaceChildren(element("p", {}, byId("notices").innerText));
    const parts = sheet
      ? [parseSvg(sheet.svg)]
      : [title ? element("h2", {}, title) : "", this.#copy()];
    // The style sheet turns it, if the browser's paper lies the other way.
    const way = size[0] > size[1] ? "wide" : "tall";
    byId("printout").replaceChildren(element("div", { class: way }, ...parts));
  }

  /** The whole of the stage's picture, with a solved photo's path. */
  #copy() {
    const { picture, frame, marks, root } = this.stage;
    if (!picture || !frame) return "";
    const copy = /** @type {Element} */ (picture.cloneNode(true));
    copy.setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
    copy.classList.remove("picture");
    if (root.dataset.mode === "solve") copy.append(marks.cloneNode(true));
    return copy;
  }
}
