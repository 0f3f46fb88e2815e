// What Watch says: the steps of this algorithm, with the present one lit, and how it all ends.
import { byId } from "../game/dom.js";
import { say } from "../game/strings.js";

export class Commentary {
  #lit;

  /** `stages` has each step's kind, as it is explained. `classic` names any other algorithm. */
  constructor(stages, classic, isSwapped) {
    const has = (kind) => stages.includes(kind);
    this.items = [...byId("explanation").querySelectorAll("li")];
    for (const item of this.items) item.hidden = Boolean(classic) || !has(item.dataset.kind);
    for (const { dataset, lastElementChild } of this.items)
      if (["solution", "decoy"].includes(dataset.kind))
        lastElementChild.dataset.text = `explain.${dataset.kind}.${isSwapped ? "swapped" : "more"}`;
    const [name, account] = byId("classic").children;
    byId("classic").hidden = !classic;
    if (classic)
      [name.dataset.text, account.dataset.text] = [`choice.${classic}`, `explain.${classic}`];

    const hasLoops = has("braid") || has("room");
    const isPlain = !classic && !has("solution");
    byId("outcome").dataset.text = hasLoops ? "explain.loops" : "explain.perfect";
    byId("outcome").hidden = !(isPlain || hasLoops);
    byId("kinship").hidden = !(isPlain && has("hunt"));
    this.hasLegend = has("solution") || has("hunt");
    byId("legend").dataset.text = has("solution") ? "watch.legend.designed" : "watch.legend.hunts";
    for (const node of byId("explanation").querySelectorAll("[data-text]"))
      node.textContent = say(node.dataset.text);
  }

  /** `kind` is the step to light, if any. */
  tell(kind, time, total, running) {
    const current = this.items.find((item) => !item.hidden && item.dataset.kind === kind);
    for (const item of this.items) item.ariaCurrent = item === current ? "step" : null;
    // On a phone the list may be out of view, so the lit step is repeated under the maze.
    const lit = (current ?? (byId("classic").hidden ? null : byId("classic")))?.textContent ?? "";
    if (lit !== this.#lit) {
      byId("lit").textContent = this.#lit = lit;
      if (current) byId("lit").dataset.kind = kind;
      else delete byId("lit").dataset.kind;
    }
    const finished = time === total;
    byId("legend").hidden = finished || !this.hasLegend;
    byId("run").textContent = say(
      running ? "watch.pause" : finished ? "watch.again" : "watch.play",
    );
    byId("status").ariaLive = running ? "off" : "polite";
    byId("status").textContent = say(finished ? "watch.made" : "watch.progress", { total, time });
  }
}
