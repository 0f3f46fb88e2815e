// Shows a maze's picture with zoom and pan, and reports the pointer in cell sizes.
import { element, shape } from "./dom.js";

/** @import { Frame, Point } from "./board.js" */

/**
 * @typedef {object} Drag
 * @property {(point: Point) => boolean | void} move Returns whether it did anything.
 * @property {() => void} [release]
 * @property {() => void} [cancel] Is called in place of `release` when a pinch begins.
 */

/**
 * @typedef {object} Tool What the pointer does.
 * @property {(point: Point, isRepeat: boolean) => unknown} [tap]
 * @property {(point: Point, pans: boolean) => Drag | null} [grab] A drag that it leaves pans.
 * @property {Point} [focus] Zooming keeps this in its place.
 * @property {boolean} [takesArrows] The arrow keys then pan only with Shift.
 */

const STILL = 6; // pixels that a pointer may stray before it drags
export const SWIPE = 24; // pixels; a shorter drag that does nothing else is a tap
const DOUBLE_TAP = 400; // milliseconds
const SMALL_CELL = 9; // pixels
const SETTLE = 120; // milliseconds after a gesture before a heavy picture is drawn again
const HEAVY = 10000; // cells
const LARGEST_CELL = 120; // pixels
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, "−": 1 / 1.6, 0: 0, "⤢": 0 }; // by key or button

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Stage {
  /** @type {Tool} */
  tool = {};
  onView = () => {};
  /** @type {Element | undefined} */
  picture;
  /** @type {Frame} */
  frame = { width: 1, height: 1, left: 0, top: 0, cell: 1 };
  #zoom = 1;
  #centre = [0, 0]; // of the view, in the picture's own pixels
  #drawn = { left: 0, top: 0, width: 1, height: 1, scale: 1 }; // the view, which a gesture outruns
  /** @type {number[] | null} The left, top, width and height, in cells, of the only part to show. */
  #part = null;
  #curtain = shape("path", { class: "curtain" });
  #settling = 0;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  /** @type {Drag | null | undefined} */
  #drag;
  /** @type {PointerEvent | null} */
  #tapping = null;
  /** @type {PointerEvent | null} */
  #lastTap = null;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} zoomButtons
   */
  constructor(root, zoomButtons) {
    this.root = root;
    this.marks = shape("g");
    this.overlay = shape(
      "svg",
      { class: "overlay", "aria-hidden": "true" },
      this.marks,
      this.#curtain,
    );
    this.layers = element("div", { class: "layers" }, this.overlay);
    root.append(this.layers);

    const actions = { in: "+", out: "−", fit: "⤢" };
    for (const [name, sign] of Object.entries(actions)) {
      const button = element("button", { "data-label": `zoom.${name}` }, sign);
      button.onclick = () => this.#zoomBy(ZOOMS[sign]);
      zoomButtons.append(button);
    }
    root.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    root.addEventListener("keydown", (event) => this.#key(event));
    root.onpointerdown = (event) => this.#press(event);
    root.onpointermove = (event) => this.#move(event);
    root.onpointerup = root.onpointercancel = (event) => this.#lift(event);
    new ResizeObserver(() => this.#draw()).observe(root);
    addEventListener("beforeprint", () =>
      this.picture?.setAttribute("viewBox", `0 0 ${this.frame.width} ${this.frame.height}`),
    );
    addEventListener("afterprint", () => this.#draw());
  }

  /**
   * Show a picture, at the same zoom if it has the size of the last.
   * @param {Element} picture
   * @param {Frame} frame
   */
  show(picture, frame) {
    const isResized = frame.width !== this.frame.width || frame.height !== this.frame.height;
    if (isResized) [this.#zoom, this.#centre] = [1, [frame.width / 2, frame.height / 2]];
    this.picture?.remove();
    this.picture = picture;
    this.frame = frame;
    picture.classList.add("picture");
    // On screen the stage takes the background, so that a canvas under the walls can show.
    picture.querySelector(":scope > rect")?.classList.add("background");
    const { wall_color = "", solution_color = "", background = "" } = frame.colors ?? {};
    for (const [name, color] of Object.entries({
      ink: wall_color,
      solution: solution_color,
      sheet: background,
    }))
      this.root.style.setProperty(`--${name}`, color);
    this.root.classList.toggle("themed", !frame.colors);
    this.marks.setAttribute(
      "transform",
      `translate(${frame.left} ${frame.top}) scale(${frame.cell})`,
    );
    this.overlay.before(picture);
    this.#draw();
  }

  /**
   * Convert a point from cell sizes to the picture's own pixels.
   * @param {Point} point
   */
  #onPicture([x, y]) {
    const { left, top, cell } = this.frame;
    return [left + x * cell, top + y * cell];
  }

  /**
   * Return a stage colour as #rrggbb, blended `share` of the way from the background.
   * @param {string} name
   */
  color(name, share = 1) {
    const style = getComputedStyle(this.root);
    const [near, far] = ["sheet", name].map((each) =>
      Array.from(style.getPropertyValue(`--${each}`).matchAll(/\w\w/g), ([part]) =>
        parseInt(part, 16),
      ),
    );
    const mixed = near.map((part, index) => Math.round(part + share * (far[index] - part)));
    return `#${mixed.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
  }

  /** Add and return a new canvas under the picture. */
  canvas() {
    const canvas = element("canvas", { "aria-hidden": "true" });
    this.picture?.before(canvas);
    return canvas;
  }

  /**
   * Clear a canvas, and give its context in cell sizes.
   * @param {HTMLCanvasElement} canvas
   */
  pen(canvas) {
    const { left, top, scale } = this.#drawn;
    const density = devicePixelRatio;
    const [width, height] = [this.root.clientWidth, this.root.clientHeight].map((n) =>
      Math.round(n * density),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    const { cell } = this.frame;
    const [x, y] = this.#onPicture([0, 0]);
    const unit = scale * density;
    pen.setTransform(cell * unit, 0, 0, cell * unit, (x - left) * unit, (y - top) * unit);
    pen.lineCap = pen.lineJoin = "round";
    return pen;
  }

  get cellPixels() {
    return this.frame.cell * this.#view().scale;
  }

  /**
   * Return a point's position in the view, with the edges of the view at -1 and 1.
   * @param {Point} point
   */
  fromMiddle(point) {
    const { left, top, width, height } = this.#view();
    const [x, y] = this.#onPicture(point);
    return [(2 * (x - left)) / width - 1, (2 * (y - top)) / height - 1];
  }

  /**
   * Pan, if need be, to bring a point into view.
   * @param {Point} point
   * @param {Point[]} around others, of which any that is out of view is a reason to pan
   */
  follow(point, around = []) {
    const shares = [point, ...around].flatMap((each) => this.fromMiddle(each));
    if (this.#zoom > 1 && shares.some((share) => Math.abs(share) > 0.84)) {
      this.#centre = this.#onPicture(point);
      this.#draw();
    }
  }

  /**
   * Show only a part of the picture, or with null all of it. The view keeps its place in the part.
   * @param {number[] | null} part its left, top, width and height
   */
  confine(part) {
    if (`${part}` === `${this.#part}`) return;
    const before = this.#bounds;
    this.#part = part;
    const [left, top, width, height] = this.#bounds;
    this.#centre = [this.#centre[0] + left - before[0], this.#centre[1] + top - before[1]];
    const all = `M0 0H${this.frame.width}V${this.frame.height}H0z`;
    this.#curtain.setAttribute(
      "d",
      part ? `${all}M${left} ${top}h${width}v${height}h${-width}z` : "",
    );
    this.#draw();
  }

  /** The left, top, width and height of what may be shown, in the picture's own pixels. */
  get #bounds() {
    const { width, height, cell } = this.frame;
    if (!this.#part) return [0, 0, width, height];
    return [...this.#onPicture(this.#part), this.#part[2] * cell, this.#part[3] * cell];
  }

  /** Show the whole maze. */
  fit() {
    if (this.#zoom === 1) return;
    this.#zoom = 1;
    this.#draw();
  }

  /**
   * Zoom in on a point until cells are this many pixels wide, if they are smaller than `least`.
   * @param {Point} point
   * @param {number} pixels
   */
  approach(point, pixels, least = pixels / 2) {
    if (this.cellPixels >= least) return;
    this.#zoom *= pixels / this.cellPixels;
    this.#centre = this.#onPicture(point);
    this.#draw();
  }

  #view() {
    const { clientWidth, clientHeight } = this.root;
    const [left, top, across, down] = this.#bounds;
    const scale = Math.min(clientWidth / across, clientHeight / down) * this.#zoom || 1;
    const [width, height] = [clientWidth / scale, clientHeight / scale];
    /** @type {(centre: number, seen: number, all: number) => number} */
    const within = (centre, seen, all) =>
      seen >= all ? all / 2 : Math.min(Math.max(centre, seen / 2), all - seen / 2);
    this.#centre = [
      left + within(this.#centre[0] - left, width, across),
      top + within(this.#centre[1] - top, height, down),
    ];
    return {
      left: this.#centre[0] - width / 2,
      top: this.#centre[1] - height / 2,
      width,
      height,
      scale,
    };
  }

  #draw() {
    if (!this.picture || matchMedia("print").matches) return;
    clearTimeout(this.#settling);
    const { left, top, width, height } = (this.#drawn = this.#view());
    for (const svg of this.layers.querySelectorAll(":scope > svg"))
      svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.layers.style.setProperty("--pixel", `${1 / this.#drawn.scale}`); // in the picture's own pixels
    this.root.classList.toggle("small-cells", this.cellPixels < SMALL_CELL);
    this.layers.style.transform = this.layers.style.willChange = "";
    this.root.classList.toggle("grabs", this.#zoom > 1 || Boolean(this.tool.grab));
    this.onView();
  }

  /** @param {Tool} tool */
  use(tool) {
    this.tool = tool;
    this.root.classList.toggle("grabs", this.#zoom > 1 || Boolean(tool.grab));
  }

  /** Update the view. In a gesture a large picture is only scaled, until too much would be blank. */
  #moved() {
    if ((this.frame.width * this.frame.height) / this.frame.cell ** 2 < HEAVY) return this.#draw();
    const { left, top, scale } = this.#view();
    const [x, y] = [(this.#drawn.left - left) * scale, (this.#drawn.top - top) * scale];
    const stretch = scale / this.#drawn.scale;
    /** @param {number[]} span */
    const covered = ([at, size]) =>
      Math.min(size, at + stretch * size) - Math.max(0, at) > 0.8 * size;
    if (
      ![
        [x, this.root.clientWidth],
        [y, this.root.clientHeight],
      ].every(covered)
    )
      return this.#draw();
    this.layers.style.willChange = "transform";
    this.layers.style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#draw(), SETTLE);
  }

  /**
   * @param {number} factor
   * @param {MouseEvent} [around]
   */
  #zoomBy(factor, around) {
    if (!this.picture) return;
    const before = this.#zoom;
    const { focus } = this.tool;
    const isPinch = around?.type.startsWith("pointer");
    const aim = around ? this.#inPicture(around) : this.#centre;
    const fixed = focus && !isPinch ? this.#onPicture(focus) : aim;
    this.#zoom = Math.max(
      1,
      before * Math.min(factor, Math.max(1, LARGEST_CELL / this.cellPixels)),
    );
    this.#centre = this.#centre.map(
      (n, axis) => fixed[axis] + ((n - fixed[axis]) * before) / this.#zoom,
    );
    this.#moved();
    if (focus && !around) this.follow(focus);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #panBy(x, y) {
    const { scale } = this.#view();
    this.#centre = [this.#centre[0] - x / scale, this.#centre[1] - y / scale];
    this.#moved();
  }

  /** @param {MouseEvent} event */
  #inPicture({ clientX, clientY }) {
    const box = this.root.getBoundingClientRect();
    const { left, top, scale } = this.#view();
    return [left + (clientX - box.left) / scale, top + (clientY - box.top) / scale];
  }

  /** @param {MouseEvent} event */
  #inCells(event) {
    const origin = this.#onPicture([0, 0]);
    return this.#inPicture(event).map((n, axis) => (n - origin[axis]) / this.frame.cell);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
    if (pageScrolls && !event.ctrlKey && this.#zoom === 1) return;
    event.preventDefault();
    this.#zoomBy(
      Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)),
      event,
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.picture) return;
    const factor = ZOOMS[event.key];
    const pan = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[
      event.key
    ];
    if (factor !== undefined) this.#zoomBy(factor);
    else if (pan && this.#zoom > 1 && (event.shiftKey || !this.tool.takesArrows))
      this.#panBy(pan[0], pan[1]);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.picture || event.button) return;
    this.root.focus({ preventScroll: true });
    this.root.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    const alone = this.#pointers.size === 1;
    (this.#drag?.cancel ?? this.#drag?.release)?.(); // a second finger means a pinch
    const pans = this.#zoom > 1 && event.pointerType === "mouse";
    this.#drag = alone ? this.tool.grab?.(this.#inCells(event), pans) : null;
    this.#tapping = alone ? event : null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    if (last === this.#tapping && apart(event, last) < STILL) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) this.#zoomBy(apart(event, other) / (apart(last, other) || 1), other);
    else if (!this.#drag) this.#panBy(event.clientX - last.clientX, event.clientY - last.clientY);
    const acted = other || (this.#drag ? this.#drag.move(this.#inCells(event)) : this.#zoom > 1);
    if (this.#tapping && (acted || apart(event, this.#tapping) >= SWIPE)) this.#tapping = null;
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const [tapping, lastTap] = [this.#tapping, this.#lastTap];
    this.#drag?.release?.();
    this.#drag = this.#tapping = null;
    if (!tapping || event.type !== "pointerup") return;
    const isRepeat =
      lastTap !== null &&
      tapping.timeStamp - lastTap.timeStamp < DOUBLE_TAP &&
      apart(tapping, lastTap) < SWIPE;
    this.#lastTap = tapping;
    this.tool.tap?.(this.#inCells(tapping), isRepeat);
  }
}
