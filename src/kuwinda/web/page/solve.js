// Someone's own maze, from a file or a photo. A picture is shown here, with the path on it.
// A maze that has cells also goes into the state, like any other.
import { byId, shape } from "../game/dom.js";
import { onceForAClick } from "./downloads.js";
import { notify } from "./notices.js";
import { ask, download, request, worded } from "./server.js";
import { say } from "../game/strings.js";

/** @import { Point } from "../game/board.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { Worded } from "../game/strings.js" */

/** @typedef {[row: number, column: number]} Pixel */
/** @typedef {{ width: number, height: number, svg: SVGSVGElement }} Picture */

/**
 * @typedef {object} Answer What `page/solving.py` finds.
 * @property {Worded | null} [warning]
 * @property {Worded} [lengths]
 * @property {Pixel[]} [path] Through a picture.
 * @property {number} [passage] The width of one in that picture, in pixels.
 * @property {Pixel[]} [choices] Candidates for the ends.
 * @property {Pixel[]} [doubts] Places that could be read in two ways.
 * @property {Record<string, string>} [options] For a link, if the maze has cells.
 * @property {boolean} [has_path]
 */

const VECTOR = /^%PDF|^\s*(<[?!].*)?<svg/s; // as in masks/file_types.py
const RING = 1.5; // the radius of a numbered place, in sixtieths of the picture
const HEAD_BYTES = 4096;

export class Solver {
  #request = new AbortController();
  active = false;
  busy = false;
  hasCells = false;
  passage = 0;
  /** @type {Blob} */
  file = new Blob();
  /** @type {Record<string, string>} The options that clicks have set. */
  ends = {};
  /** @type {Picture | null} */
  picture = null;
  /** @type {Point | null} The start, until a second click gives the finish. */
  first = null;
  /** @type {Pixel[] | null | undefined} */
  path;
  /** @type {Pixel[] | null | undefined} */
  choices;
  /** @type {Pixel[] | null | undefined} */
  doubts;

  /**
   * `change` gets the options of a maze that has cells.
   * @param {Stage} stage
   * @param {(options: Record<string, string>) => void} change
   * @param {boolean} solvesPhotos
   */
  constructor(stage, change, solvesPhotos) {
    this.stage = stage;
    this.change = change;
    this.solvesPhotos = solvesPhotos;
    byId("redraw").onclick = () => change({ mode: "", traced: "" });
    byId("walls").onchange = () => this.#solve();
    onceForAClick(byId("solved"), () =>
      download("page/solved.png", this.#options, "solved.png", this.#upload),
    );
  }

  /** @param {Blob} file */
  open(file) {
    Object.assign(this, {
      file,
      ends: {},
      picture: null,
      path: null,
      first: null,
      hasCells: false,
      choices: null,
      doubts: null,
    });
    byId("walls", HTMLSelectElement).value = "";
    this.#solve();
  }

  get #options() {
    return { walls: byId("walls", HTMLSelectElement).value, ...this.ends };
  }

  get #upload() {
    return { method: "POST", body: this.file };
  }

  async #solve() {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    notify("solve-note");
    this.busy = true;
    this.draw();
    /** @type {[Answer, Picture | null]} */
    const [answer, picture] = await Promise.all([
      ask("page/solved", this.#options, { ...this.#upload, signal }).catch((error) => ({
        warning: worded(error),
      })),
      this.solvesPhotos ? (this.picture ?? pictureOf(this.file, signal)) : null,
    ]);
    if (signal.aborted) return;
    const { path, passage = 0, options, has_path, warning, lengths, doubts } = answer;
    this.choices = answer.choices ?? this.choices; // they stay, for a second try
    this.doubts = doubts;
    Object.assign(this, { picture, path, passage, hasCells: Boolean(options), busy: false });
    if (options && this.active)
      this.change({ ...options, traced: has_path ? "true" : "", mode: picture ? "solve" : "" });
    notify("solve-note", ...(this.active || options ? [warning, lengths] : []));
    this.draw();
  }

  start() {
    this.active = true;
    this.stage.use(this);
    this.draw();
    return this;
  }

  stop() {
    this.active = false;
    this.stage.marks.replaceChildren();
  }

  draw() {
    if (!this.active) return;
    const { picture, path, first, stage } = this;
    stage.root.ariaBusy = this.busy ? "true" : null;
    byId("solved").hidden = byId("print-solved").hidden = !path?.length;
    byId("redraw").hidden = !this.hasCells;
    const step = this.busy ? "working" : first ? "finish" : picture ? "start" : "none";
    const choices = this.#offered;
    const firstStep = path?.length ? "found" : choices.length > 1 ? "choose" : "start";
    byId("status").textContent = say(`solve.${step === "start" ? firstStep : step}`);
    const { width, height } = picture ?? { width: 1, height: 1 };
    const cell = Math.max(width, height) / 60; // the stage's unit
    if (!picture || picture.svg !== stage.picture)
      stage.show(picture?.svg ?? shape("svg"), { width, height, left: 0, top: 0, cell });
    const points = (path ?? []).map(([y, x]) => `${(x + 0.5) / cell},${(y + 0.5) / cell}`);
    const line = shape("polyline", {
      class: "answer solution",
      stroke: "#e24a33",
      points: points.join(" "),
    });
    line.style.strokeWidth = `${Math.max(1, 0.3 * this.passage) / cell}`;
    const dot = first && shape("circle", { class: "player", r: 0.5, cx: first[0], cy: first[1] });
    /** @type {(place: Pixel, label: number | string) => SVGGElement} */
    const ring = ([y, x], label) => {
      // The number is beside its ring, towards the middle, so that it hides no mark.
      const [cx, cy] = [x < width / 2, y < height / 2].map((is) => (is ? 1.3 : -1.3) * RING);
      return shape(
        "g",
        { class: "candidate", transform: `translate(${(x + 0.5) / cell},${(y + 0.5) / cell})` },
        shape("circle", { r: RING }),
        shape("circle", { class: "badge", r: 0.85 * RING, cx, cy }),
        shape("text", { x: cx, y: cy }, String(label)),
      );
    };
    const rings = [
      ...choices.map((place, index) => ring(place, index + 1)),
      ...(this.doubts ?? []).map((place) => ring(place, "?")),
    ];
    stage.marks.replaceChildren(line, ...rings, dot || "");
  }

  /** Whether the maze on show is one that Play cannot open. */
  get isUnplayable() {
    return Boolean(this.active && this.picture && !this.hasCells);
  }

  /** The candidates for the ends, which are on show until there is a path. */
  get #offered() {
    return (!this.path?.length && this.choices) || [];
  }

  /**
   * The candidate for an end that a tap is on or beside, or else the tap's own point.
   * @param {Point} point
   */
  #snapped(point) {
    const { cell } = this.stage.frame;
    /** @param {Point} other */
    const away = ([x, y]) => Math.hypot(x - point[0], y - point[1]);
    const points = this.#offered.map(([y, x]) => [(x + 0.5) / cell, (y + 0.5) / cell]);
    const [nearest] = points.sort((one, other) => away(one) - away(other));
    return nearest && away(nearest) < 2.5 * RING ? nearest : point;
  }

  /** @param {Point} tapped */
  tap(tapped) {
    if (!this.picture) return byId("maze-file").click();
    const point = this.#snapped(tapped);
    /** @param {Point} point */
    const pixel = ([x, y]) =>
      [y, x].map((n) => Math.max(0, Math.floor(n * this.stage.frame.cell))).join();
    const { first } = this;
    this.first = first ? null : point;
    if (!first) return this.draw();
    this.ends = { start_at: pixel(first), finish_at: pixel(point) };
    this.#solve();
  }
}

/**
 * The server draws an SVG or a PDF, since the path and the ends are in that drawing's pixels.
 * @param {Blob} file
 * @param {AbortSignal} signal
 */
async function asPixels(file, signal) {
  if (!VECTOR.test(await file.slice(0, HEAD_BYTES).text())) return file;
  return (await request("page/rendered.png", {}, { method: "POST", body: file, signal })).blob();
}

/**
 * Null for a file that is no picture.
 * @param {Blob} file
 * @param {AbortSignal} signal
 */
async function pictureOf(file, signal) {
  const image = new Image();
  try {
    image.src = URL.createObjectURL(await asPixels(file, signal));
    await image.decode();
  } catch {
    return null;
  }
  const { width, height } = image;
  return {
    width,
    height,
    svg: shape("svg", {}, shape("image", { href: image.src, width, height })),
  };
}
