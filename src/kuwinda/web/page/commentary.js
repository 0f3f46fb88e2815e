// What Watch says: the steps of this algorithm, with the present one lit, and how it all ends.
import { accountKey, nameKey } from "./contenders.js";
import { byId, element } from "../game/dom.js";
import { say } from "../game/strings.js";

// What is laid before any algorithm starts, and then the stages of Hunt-and-Kill and of a design.
const HEAD_START = ["rooms", "crossings"];
const STAGES = [
  ...["start", "door", "walk", "hunt", "backtrack", "solution", "decoy", "fill"],
  ...["tunnel", "room", "braid"],
];

/** @type {(node: HTMLElement, key: string) => HTMLElement} It follows a change of language. */
function worded(node, key) {
  node.dataset.text = key;
  node.textContent = say(key);
  return node;
}

/** @type {(name: string, account: string) => (Node | string)[]} */
const sentence = (name, account) => [
  worded(element("b"), name),
  " ",
  worded(element("span"), account),
];

export class Commentary {
  /**
   * @param {string[]} stages each step's kind, as it is explained
   * @param {string | false} classic the name of any algorithm but Hunt-and-Kill
   * @param {boolean} isSwapped whether the solution was found by swapping walls
   */
  constructor(stages, classic, isSwapped) {
    const kinds = new Set(stages);
    const told = [...HEAD_START, ...(classic ? [] : STAGES)].filter((kind) => kinds.has(kind));
    /** @type {(tag: "li" | "span", kind: string) => HTMLElement} */
    const item = (tag, kind) => {
      const form = isSwapped && ["solution", "decoy"].includes(kind) ? "swapped" : "more";
      const name = `explain.${kind === "door" ? "start" : kind}`;
      return element(tag, { "data-kind": kind }, ...sentence(name, `explain.${kind}.${form}`));
    };
    const listed = told.map((kind) => item("li", kind));
    // On a phone the list may be out of view, so the lit step is repeated under the maze.
    const repeated = classic ? [] : told.map((kind) => item("span", kind));
    byId("stages").replaceChildren(...listed);
    byId("lit").replaceChildren(...repeated);
    this.items = [...listed, ...repeated];
    byId("classic").hidden = !classic;
    if (classic)
      byId("classic").replaceChildren(...sentence(`choice.${classic}`, `explain.${classic}`));

    const hasLoops = ["braid", "room", "rooms"].some((kind) => kinds.has(kind));
    const isDesigned = kinds.has("solution");
    const isPlain = !classic && !isDesigned;
    worded(byId("outcome"), hasLoops ? "explain.loops" : "explain.perfect");
    byId("outcome").hidden = !(isPlain || hasLoops);
    byId("kinship").hidden = !(isPlain && kinds.has("hunt"));
    this.hasLegend = isDesigned || kinds.has("hunt");
    worded(byId("legend"), isDesigned ? "watch.legend.designed" : "watch.legend.hunts");
  }

  /**
   * Explain the second of two that run side by side, and a solver's colours.
   * @param {string | undefined} rival
   * @param {boolean} isSearch
   */
  introduce(rival, isSearch) {
    byId("rival-account").hidden = !rival;
    if (rival)
      byId("rival-account").replaceChildren(...sentence(nameKey(rival), accountKey(rival)));
    if (rival === "backtrack") byId("kinship").hidden = true;
    if (isSearch) worded(byId("legend"), "watch.legend.search");
    this.hasLegend ||= isSearch;
  }

  /**
   * @param {string | null} kind the step to light, if any
   * @param {number} time
   * @param {number} total
   * @param {boolean} running
   */
  tell(kind, time, total, running) {
    for (const item of this.items) item.ariaCurrent = item.dataset.kind === kind ? "step" : null;
    const finished = time === total;
    byId("legend").hidden = finished || !this.hasLegend;
    byId("run").textContent = say(
      running ? "watch.pause" : finished ? "watch.again" : "watch.play",
    );
    byId("status").ariaLive = running ? "off" : "polite";
    byId("status").textContent = say(finished ? "watch.made" : "watch.progress", { total, time });
  }
}
