// The buttons for printing, for files, and for the link.
import { byId, element } from "../game/dom.js";
import { ANSWER, notify } from "./notices.js";
import { download, worded } from "./server.js";
import { withoutSpoilers } from "./state.js";
import { inEachLanguage, say } from "../game/strings.js";

const LEADING = ["pdf", "png"];
const SEEN = ["style", "outline"];
const DOUBLE_CLICK = 600; // milliseconds
const PNG_PIXELS = 3000; // along its longer side, which is ten inches at 300 to the inch

/** @typedef {() => Promise<import("./notices.js").MaybeWorded[] | void>} Work */
/** @typedef {import("./state.js").State} State */

/**
 * Run `work` once for a click, however many follow it, and show its warnings or its failure.
 * @param {HTMLElement} button
 * @param {Work} work
 */
export function onceForAClick(button, work) {
  button.onclick = async (event) => {
    event.preventDefault();
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    notify(ANSWER);
    const pause = new Promise((done) => setTimeout(done, DOUBLE_CLICK));
    notify(ANSWER, ...((await work().catch((error) => [worded(error)])) ?? []));
    await pause;
    button.ariaBusy = null;
  };
}

/**
 * The dots to the inch at which the picture on the stage is fit to print.
 * @param {{ width: number, height: number }} frame
 */
export const printableDpi = ({ width, height }) =>
  Math.min(Math.max(Math.ceil((96 * PNG_PIXELS) / Math.max(width, height)), 96), 9600);

/**
 * @param {State} state
 * @param {import("../game/stage.js").Stage} stage
 * @param {import("./printing.js").Printer} printer
 * @param {() => Promise<unknown>} settled waits until the stage shows all that has been typed, and
 *   fails if it cannot
 */
export function offerDownloads(state, stage, printer, settled) {
  /** @type {(button: HTMLElement, work: Work) => void} */
  const offer = (button, work) => onceForAClick(button, () => settled().then(work));
  const noEnds = () => !state.hasEnds && inEachLanguage("take.no_ends");
  /** @param {Record<string, string>} options */
  const savePdf = (options) => download("page/sheet.pdf", options, "maze.pdf");

  /** @param {string} suffix */
  async function save(suffix) {
    const options = state.query(suffix);
    if (suffix === "pdf") return [...(await savePdf(options)), noEnds()];
    if (suffix === "png") options.dpi ??= String(printableDpi(stage.frame));
    const sent = suffix === "html" ? withoutSpoilers(options) : options;
    const warnings = await download(`maze.${suffix}`, sent);
    if (state.table.formats[suffix].options.includes("tileset"))
      await download(options.tileset === "joined" ? "maze-joined.png" : "maze-tiles.png", options);
    return [...warnings, leftOut(suffix)];
  }

  /**
   * Name what the stage shows, and a file in this format does not.
   * @param {string} suffix
   */
  function leftOut(suffix) {
    const [shown, sent] = [state.query("svg"), state.query(suffix)];
    const names = [...SEEN, ...state.table.activities].filter((name) => shown[name] && !sent[name]);
    if (!names.length) return;
    const inWords = (/** @type {string} */ code) => {
      const labels = names.map((name) => say(`option.${name}`, {}, name, code)).join(", ");
      return say("take.left_out", { format: suffix.toUpperCase(), labels }, "", code);
    };
    return Object.fromEntries(Object.keys(inEachLanguage("take.link")).map((c) => [c, inWords(c)]));
  }

  const { formats } = state.table;
  for (const suffix of new Set([...LEADING, ...Object.keys(formats)])) {
    const button = element("button", { "data-format": suffix }, suffix.toUpperCase());
    offer(button, () => save(suffix));
    const use = element("span", { id: `use-${suffix}`, "data-text": `format.${suffix}` });
    if (LEADING.includes(suffix)) byId("leading").append(button);
    else if (formats[suffix].ready) {
      button.setAttribute("aria-describedby", use.id);
      byId("downloads").append(element("li", {}, button, use));
    }
  }
  offer(byId("sheet"), () => savePdf({ ...withoutSpoilers(state.query("pdf")), ends: "true" }));
  offer(byId("print"), async () => [await printer.print(), noEnds()]);
  offer(byId("print-solved"), async () => [await printer.print()]);
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
    event.preventDefault();
    byId(state.values.mode === "solve" ? "print-solved" : "print").click();
  });
  byId("copy").onclick = async () => {
    await settled().catch(() => {});
    try {
      await navigator.clipboard.writeText(location.href);
      byId("copy").textContent = say("take.copied");
      setTimeout(() => (byId("copy").textContent = say("take.link")), 2000);
    } catch {
      prompt(say("take.link"), location.href); // there is no clipboard over plain HTTP
    }
  };
}

/**
 * Offer only the formats that can hold the maze.
 * @param {State} state
 */
export function refreshDownloads(state) {
  for (const item of byId("downloads").querySelectorAll("li"))
    item.hidden = !state.suits(item.querySelector("button")?.dataset.format ?? "");
}
