// Points out the start and the finish where cells are too small for their arrows to be seen.
import { shape } from "../game/dom.js";

/** @import { Frame, Point } from "../game/board.js" */
/** @import { Stage } from "../game/stage.js" */

const LABEL_GAP = 16; // pixels from an end to its label

/**
 * Add the marks to the stage. Its style sheet shows them, at one size whatever the zoom.
 * @param {Stage} stage
 * @param {{ frame: Frame, end_points: Point[] | null } | null} view
 */
export function markEnds(stage, view) {
  stage.layers.querySelector(".end-marks")?.remove();
  if (!view?.end_points) return;
  const { left, top, cell, width, height } = view.frame;
  const marks = view.end_points.map(([x, y], index) => {
    [x, y] = [left + x * cell, top + y * cell];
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
