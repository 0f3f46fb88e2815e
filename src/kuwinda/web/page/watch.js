// Runs one replay, or two in step: the buttons, the sliders and the counts.
import { Carving } from "./carving.js";
import { Commentary } from "./commentary.js";
import { contenderOf, nameKey } from "./contenders.js";
import { byId, element, prefersStillness } from "../game/dom.js";
import { Searching } from "./searching.js";
import { say } from "../game/strings.js";

/** @import { Stage } from "../game/stage.js" */
/** @import { Steps } from "./carving.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Search } from "./searching.js" */
/** @import { Options } from "./table.js" */
/** @typedef {{ stage: Stage, cells: Cells, steps: Steps | Search, options: Options }} Side */

const USUAL_SPEED = 25; // on the slider, unless a large maze would then take too long
const USUAL_SECONDS = 60;
const SWAPPED_LEVEL = 6; // which is made by swapping walls, and has an explanation of its own
const TALLIES = ["tally", "rival-tally"];

/** @param {string} id */
const slider = (id) => byId(id, HTMLInputElement);

/** @param {Side} side */
const replayOf = ({ stage, cells, steps, options }) =>
  "path" in steps
    ? new Searching(stage, cells, steps, stage.frame.rounding)
    : new Carving(stage, cells, steps, options);

export class Watch {
  static #speedIsChosen = false;
  #listening = new AbortController();
  time = 0; // the steps shown
  #beats = 0; // time spent toward the next step
  #frame = 0; // the request for the next one, while it runs

  /** @param {Side[]} sides */
  constructor(sides) {
    this.replays = sides.map(replayOf);
    this.names = sides.map(({ options }) => contenderOf(options));
    this.total = Math.max(...this.replays.map(({ total }) => total));
    for (const replay of this.replays) {
      replay.stage.use({});
      replay.stage.onView = () => replay.draw();
    }
    byId("run").onclick = null;
    byId("step", HTMLButtonElement).disabled = slider("time").disabled = false;

    /** @type {(id: string, type: string, act: () => void) => void} */
    const on = (id, type, act) =>
      byId(id).addEventListener(type, act, { signal: this.#listening.signal });
    on("run", "click", () => (this.running ? this.pause() : this.run()));
    on("step", "click", () => (this.pause(), this.seek(this.time + 1)));
    on("time", "input", () => this.#scrub(slider("time").valueAsNumber));
    slider("time").max = `${this.total}`;
    on("speed", "input", () => (Watch.#speedIsChosen = true));
    if (!Watch.#speedIsChosen) {
      const needed = Math.log(this.total / USUAL_SECONDS / 2) / Math.log(this.#speedRange);
      slider("speed").valueAsNumber = Math.max(USUAL_SPEED, 100 * needed);
    }
    const { solver, pattern, algorithm = "hunt-and-kill", level } = sides[0].options;
    const classic = solver ?? pattern ?? (algorithm !== "hunt-and-kill" && algorithm);
    const isSwapped = Number(level) === SWAPPED_LEVEL;
    this.commentary = new Commentary(this.replays[0].stages, classic, isSwapped);
    byId("step-note").hidden = sides.length < 2 || Boolean(solver);
    this.commentary.introduce(this.names[1], Boolean(solver));
    this.draw();
    if (!prefersStillness()) this.run();
  }

  /**
   * With nothing to replay, the main button asks for the steps again.
   * @param {() => void} retry
   */
  static offerRetry(retry) {
    Object.assign(byId("run"), { textContent: say("retry"), onclick: retry });
    byId("step", HTMLButtonElement).disabled = slider("time").disabled = true;
  }

  stop() {
    this.pause();
    this.#listening.abort();
    for (const replay of this.replays) {
      replay.stop();
      replay.stage.onView = () => {};
    }
    byId("stuck").hidden = byId("step-note").hidden = true;
    for (const id of TALLIES) byId(id).replaceChildren();
    byId("status").removeAttribute("aria-live");
  }

  /** The slider goes from two steps a second up to the whole maze in about three seconds. */
  get #speedRange() {
    return Math.max(100, this.total / 4);
  }

  get running() {
    return this.#frame !== 0;
  }

  run() {
    if (this.time === this.total) this.seek(0);
    let last = performance.now();
    /** @param {number} now */
    const frame = (now) => {
      const speed = 2 * this.#speedRange ** (slider("speed").valueAsNumber / 100);
      this.#beats += (Math.min(Math.max(now - last, 0), 100) / 1000) * speed;
      last = now;
      let time = this.time;
      while (time < this.total && this.#beats >= this.#length(time))
        this.#beats -= this.#length(time++);
      this.#frame = time < this.total ? requestAnimationFrame(frame) : 0;
      this.seek(time);
    };
    this.#frame = requestAnimationFrame(frame);
    this.#tell();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#beats = 0;
    this.seek(this.time);
  }

  /** @param {number} time */
  #scrub(time) {
    this.pause();
    this.seek(time);
  }

  /**
   * Side by side, every step takes as long, so that the race is fair.
   * @param {number} time
   */
  #length(time) {
    return this.replays.length > 1 ? 1 : this.replays[0].length(time);
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(time, this.total);
    for (const replay of this.replays) replay.seek(this.time, this.running ? this.#beats : 0);
    this.#tell();
  }

  draw() {
    for (const replay of this.replays) replay.draw();
    this.seek(this.time);
  }

  #tell() {
    const { replays, time, total } = this;
    const [first] = replays;
    const isStuck = replays.some((replay) => replay instanceof Searching && replay.isStuck);
    this.commentary.tell(time < first.total ? first.kind : null, time, total, this.running);
    byId("stuck").hidden = !isStuck;
    if (isStuck && time === total && replays.length === 1)
      byId("status").textContent = say("watch.stopped", { total });
    slider("time").valueAsNumber = time;
    if (replays.length === 1 && first instanceof Carving) return;
    replays.forEach(({ counts }, side) =>
      byId(TALLIES[side]).replaceChildren(
        element("b", {}, say(nameKey(this.names[side]))),
        ...Object.entries(counts).map(([name, number]) =>
          element("span", {}, say(`watch.count.${name}`, { number })),
        ),
      ),
    );
  }
}
