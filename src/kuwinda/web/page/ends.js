// Points out the start and the finish where cells are too small for their arrows to be seen.
import { shape } from "../game/dom.js";

/** @import { Frame, Point } from "../game/board.js" */
/** @import { Stage } from "../game/stage.js" */

const LABEL_GAP = 16; // pixels from an end to its label
const ARROW_LENGTH = 22; // pixels on the screen, at the least

/**
 * Let the style sheet keep an arrow large enough to see. It grows away from its cell, as far as
 * the stage has room.
 * @param {Stage} stage
 * @param {SVGPathElement} arrow
 * @param {number[]} cell its centre, in the picture's pixels
 */
function enlarge({ root, frame }, arrow, [x, y]) {
  const { transform } = /** @type {SVGGElement} */ (arrow.parentNode);
  const { a: unit = 1, e = 0, f = 0 } = transform.baseVal.consolidate()?.matrix ?? {};
  const box = arrow.getBBox();
  const length = unit * Math.max(box.width, box.height);
  const zoom = Math.min(root.clientWidth / frame.width, root.clientHeight / frame.height);
  const growth = Math.max(ARROW_LENGTH / zoom / length, 1.01);
  /** @type {(cell: number, from: number, size: number, picture: number, room: number) => number} */
  const origin = (cell, from, size, picture, room) => {
    const [to, spare] = [from + size, (room / zoom - picture) / 2];
    const least = (growth * to - picture - spare) / (growth - 1);
    const most = (growth * from + spare) / (growth - 1);
    return Math.min(Math.max(Math.min(cell, to), from, least), most);
  };
  const left = origin(x, e + unit * box.x, unit * box.width, frame.width, root.clientWidth);
  const top = origin(y, f + unit * box.y, unit * box.height, frame.height, root.clientHeight);
  arrow.style.transformOrigin = `${(left - e) / unit}px ${(top - f) / unit}px`;
  arrow.style.setProperty("--growth", String(ARROW_LENGTH / length));
  arrow.classList.add("enlarged");
}

/**
 * Add the marks to the stage. Its style sheet shows them, at one size whatever the zoom.
 * @param {Stage} stage
 * @param {{ frame: Frame, end_points: Point[] | null } | null} view
 * @param {boolean} [isWord] labels would cover its letters, so its arrows grow instead
 */
export function markEnds(stage, view, isWord) {
  stage.layers.querySelector(".end-marks")?.remove();
  if (!view?.end_points) return;
  const { left, top, cell, width, height } = view.frame;
  const points = view.end_points.map(([x, y]) => [left + x * cell, top + y * cell]);
  const arrows = [...stage.layers.querySelectorAll(".ends > path")];
  if (isWord && arrows.length === points.length)
    return arrows.forEach((arrow, n) =>
      enlarge(stage, /** @type {SVGPathElement} */ (arrow), points[n]),
    );
  const marks = points.map(([x, y], index) => {
    // Each label lies towards the middle, where the stage cannot cut it off.
    const anchor = x < width / 4 ? "start" : x > (3 * width) / 4 ? "end" : "middle";
    const label = shape("text", {
      y: y < height / 2 ? LABEL_GAP + 10 : -LABEL_GAP,
      "text-anchor": anchor,
      "data-text": index ? "label.finish" : "label.start",
    });
    const rings = ["halo", "ring"].map((name) => shape("circle", { class: name, r: 9 }));
    const mark = shape("g", { class: "end-mark" }, ...rings, label);
    return shape("g", { transform: `translate(${x} ${y})` }, mark);
  });
  const viewBox = stage.overlay.getAttribute("viewBox") ?? `0 0 ${width} ${height}`;
  stage.layers.append(
    shape("svg", { class: "end-marks", viewBox, "aria-hidden": "true" }, ...marks),
  );
}
