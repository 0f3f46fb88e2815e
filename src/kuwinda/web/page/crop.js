// A frame over a picture. The frame and its corners move by mouse, touch or the arrow keys.
import { element } from "../game/dom.js";

/** @typedef {"left" | "top" | "right" | "bottom"} Edge */
/** @typedef {Record<Edge, number>} Edges As shares of the picture's width and height. */

const WHOLE = { left: 0, top: 0, right: 1, bottom: 1 };
const SMALLEST = 0.12;
const STEP = 0.02;
const KEY_PAUSE = 400; // milliseconds
/** @type {Edge[][]} */
const CORNERS = [
  ["top", "left"],
  ["top", "right"],
  ["bottom", "left"],
  ["bottom", "right"],
];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Move some edges as far as the picture, and the edges that stay, allow.
 * @param {Edges} edges
 * @param {string[]} moving
 * @param {number} across
 * @param {number} down
 */
function moved(edges, moving, across, down) {
  const result = { ...edges };
  /** @type {[Edge, Edge, number][]} */
  const axes = [
    ["left", "right", across],
    ["top", "bottom", down],
  ];
  for (const [low, high, wanted] of axes) {
    const slack = edges[high] - edges[low] - SMALLEST;
    const least = moving.includes(low) ? -edges[low] : -slack;
    const most = moving.includes(high) ? 1 - edges[high] : slack;
    for (const edge of [low, high])
      if (moving.includes(edge)) result[edge] += Math.min(Math.max(wanted, least), most);
  }
  return result;
}

export class Crop {
  /** @type {Edges} */
  edges = WHOLE;
  #frame = element("div", { class: "frame", tabindex: 0, role: "group", "data-label": "crop" });
  #waiting = 0;

  /**
   * @param {HTMLElement} root is as large as the picture
   * @param {() => void} changed
   */
  constructor(root, changed) {
    this.root = root;
    this.changed = changed;
    this.#makeMovable(this.#frame, Object.keys(WHOLE));
    for (const edges of CORNERS) {
      const label = `crop.${edges.join("_")}`;
      const corner = element("button", { class: edges.join(" "), "data-label": label });
      this.#makeMovable(corner, edges);
      this.#frame.append(corner);
    }
    root.append(this.#frame);
  }

  /** @param {Edges} edges */
  show(edges = WHOLE) {
    const { left, top, right, bottom } = (this.edges = edges);
    const insets = [top, 1 - right, 1 - bottom, left];
    this.#frame.style.inset = insets.map((share) => `${100 * share}%`).join(" ");
  }

  /**
   * @param {HTMLElement} handle
   * @param {string[]} moving
   */
  #makeMovable(handle, moving) {
    handle.onpointerdown = (down) => {
      if (down.target !== handle || down.button) return;
      const [before, { width, height }] = [this.edges, this.root.getBoundingClientRect()];
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = ({ x, y }) =>
        this.show(moved(before, moving, (x - down.x) / width, (y - down.y) / height));
      handle.onpointerup = handle.onpointercancel = () => {
        handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
        if (JSON.stringify(before) !== JSON.stringify(this.edges)) this.changed();
      };
    };
    handle.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      event.stopPropagation(); // or the frame, or a game, would move too
      this.show(moved(this.edges, moving, STEP * way[0], STEP * way[1]));
      clearTimeout(this.#waiting);
      this.#waiting = setTimeout(this.changed, KEY_PAUSE);
    };
  }
}
