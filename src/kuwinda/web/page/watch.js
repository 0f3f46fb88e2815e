// Replays the engine's steps: unvisited cells are dark, the walk is a line, and the hunt a scan.
// When it is over, the stage shows the finished picture, just as Make does.
import { Commentary } from "./commentary.js";
import { byId, prefersStillness } from "../game/dom.js";
import { pathLine } from "../game/play.js";
import { say } from "../game/strings.js";

const WALL = 0.1;
const HUNT_BEATS = 6; // a hunt takes as long as this many steps, so that its scan can be seen
const BEATS = { hunt: HUNT_BEATS, wander: 0.25, room: 0.25 };
const WALKING = ["walk", "solution", "tunnel"];
const TINTS = { hunt: "hunt-tint", decoy: "hunt-tint", door: "walk-tint", solution: "walk-tint" };
// All follow from the picture's own colours, so that none is lost against another.
const SHADES = {
  ink: ["ink"],
  edge: ["ink", 0.5],
  sheet: ["sheet"],
  unvisited: ["ink", 0.2],
  walk: ["walk"],
  "walk-tint": ["walk", 0.22],
  hunt: ["hunt"],
  "hunt-tint": ["hunt", 0.28],
};
const USUAL_SPEED = 25; // on the slider, unless a large maze would then take too long
const USUAL_SECONDS = 60;
const SWAPPED_LEVEL = 6; // which is made by swapping walls, and has an explanation of its own
const SCAN_AXIS = { rows: 0, columns: 1 };

/** A designer's walks belong to the stage that began them, and all its hunts are to fill in. */
function designStages(kinds) {
  let stage;
  return kinds.map(
    (kind) => (stage = { start: "door", hunt: "fill", walk: stage, tunnel: stage }[kind] ?? kind),
  );
}

export class Watch {
  #listening = new AbortController();
  time = 0; // the steps shown
  #beats = 0; // time spent toward the next step

  constructor(stage, cells, steps, { hunt = "rows", algorithm = "hunt-and-kill", level }) {
    Object.assign(this, { stage, cells, steps, total: steps.kinds.length });
    this.designed = steps.kinds.includes("solution");
    this.axis = this.designed ? undefined : SCAN_AXIS[hunt];
    this.stages = this.designed ? designStages(steps.kinds) : steps.kinds; // as they are explained
    this.canvases = [stage.canvas(), stage.canvas(), stage.canvas()];
    this.lines = []; // the rows or columns that a hunt scans
    for (const cell of cells.where((cell) => cells.exists[cell]))
      (this.lines[cells.place(cell)[this.axis] ?? 0] ??= []).push(cell);
    stage.use({});
    byId("run").onclick = null;
    byId("step").disabled = byId("time").disabled = false;
    stage.onView = () => this.draw();

    const on = (id, type, act) =>
      byId(id).addEventListener(type, act, { signal: this.#listening.signal });
    on("run", "click", () => (this.running ? this.pause() : this.run()));
    on("step", "click", () => (this.pause(), this.seek(this.time + 1)));
    on("time", "input", (event) => this.#scrub(event.target.valueAsNumber));
    byId("time").max = this.total;
    on("speed", "input", () => (Watch.speedIsChosen = true));
    if (!Watch.speedIsChosen) {
      const needed = Math.log(this.total / USUAL_SECONDS / 2) / Math.log(this.#speedRange);
      byId("speed").value = Math.max(USUAL_SPEED, 100 * needed);
    }
    const classic = algorithm !== "hunt-and-kill" && algorithm;
    this.commentary = new Commentary(this.stages, classic, Number(level) === SWAPPED_LEVEL);
    this.draw();
    if (!prefersStillness()) this.run();
  }

  /** With nothing to replay, the main button asks for the steps again. */
  static offerRetry(retry) {
    Object.assign(byId("run"), { textContent: say("retry"), onclick: retry });
    byId("step").disabled = byId("time").disabled = true;
  }

  stop() {
    this.pause();
    this.#listening.abort();
    for (const canvas of this.canvases) canvas.remove();
    this.stage.root.classList.remove("unfinished");
    byId("status").removeAttribute("aria-live");
  }

  /** The slider goes from two steps a second up to the whole maze in about three seconds. */
  get #speedRange() {
    return Math.max(100, this.total / 4);
  }

  run() {
    if (this.time === this.total) this.seek(0);
    let last = performance.now();
    const frame = (now) => {
      const speed = 2 * this.#speedRange ** (byId("speed").valueAsNumber / 100);
      this.#beats += (Math.min(Math.max(now - last, 0), 100) / 1000) * speed;
      last = now;
      let time = this.time;
      while (time < this.total && this.#beats >= this.#length(time))
        this.#beats -= this.#length(time++);
      this.running = time < this.total && requestAnimationFrame(frame);
      this.seek(time);
    };
    this.running = requestAnimationFrame(frame);
    this.#tell();
  }

  pause() {
    cancelAnimationFrame(this.running);
    this.running = false;
    this.#beats = 0;
    this.#highlight();
    this.#tell();
  }

  #scrub(time) {
    this.pause();
    this.seek(time);
  }

  #length(time) {
    return BEATS[this.stages[time]] ?? 1;
  }

  seek(time) {
    const before = this.time;
    this.time = Math.min(time, this.total);
    if (this.time < before) return this.draw();
    this.#carve(before);
    this.#highlight();
    this.#tell();
  }

  /** Draw everything afresh: all cells unvisited, and then the steps so far. */
  draw() {
    const { cells } = this;
    this.colors = Object.fromEntries(
      Object.entries(SHADES).map(([name, shade]) => [name, this.stage.color(...shade)]),
    );
    this.floor = this.stage.pen(this.canvases[0]);
    this.walls = this.stage.pen(this.canvases[2]);
    const all = cells.where((cell) => cells.exists[cell]);
    this.floor.globalCompositeOperation = "lighter"; // soft edges then add up with no seam
    cells.fill(this.floor, all, this.colors.unvisited);
    this.floor.globalCompositeOperation = "source-over";
    this.visited = new Uint8Array(cells.count);
    this.open = new Uint8Array(cells.across.length);
    this.#carve(0);
    this.#highlight();
    this.#tell();
  }

  /** Add the steps from `first` up to now. */
  #carve(first) {
    const { cells, steps, open, walls } = this;
    const floors = { sheet: [], "hunt-tint": [], "walk-tint": [] };
    const [changed, tunnels] = [[], []];
    if (steps.starts_open && !this.visited.includes(1)) {
      floors.sheet = cells.where((cell) => cells.exists[cell]);
      this.visited.fill(1);
      open.set(cells.across.map((cell) => cell >= 0));
    }
    for (let time = first; time < this.time; time++) {
      const [cell, source] = [steps.cells[time], steps.sources[time]];
      if (steps.kinds[time] === "wander") continue;
      for (const reached of steps.walls[time] ? [cell, source] : [cell]) {
        if (!this.visited[reached]) floors[TINTS[this.stages[time]] ?? "sheet"].push(reached);
        this.visited[reached] = 1;
      }
      if (steps.kinds[time] === "tunnel") tunnels.push([source, cell]);
      else if (steps.walls[time]) {
        // It is 1 where the step opens a wall, and -1 where it closes one.
        const [side, back] = [cells.sideBetween(source, cell), cells.sideBetween(cell, source)];
        open[side] = open[back] = steps.walls[time] > 0;
        // A wall on a seam is drawn at both edges.
        if (first || steps.starts_open) changed.push(side, ...(cells.period ? [back] : []));
      }
    }
    for (const [tint, these] of Object.entries(floors))
      cells.fill(this.floor, these, this.colors[tint]);

    for (const mouths of tunnels) this.#tunnel(...mouths.map((cell) => cells.centre(cell)));

    // Rubbing out a wall takes the ends off those that meet it, so the walls nearby are redrawn.
    walls.globalCompositeOperation = "destination-out";
    walls.lineCap = "butt";
    cells.stroke(walls, changed, "#000", WALL + 1 / this.stage.cellPixels);
    walls.globalCompositeOperation = "source-over";
    walls.lineCap = "round";
    const touched = [...Object.values(floors).flat(), ...changed.map((side) => cells.owners[side])];
    // Cells that are points have no walls, so their passages are drawn.
    const isDrawn = (side) => Boolean(open[side]) !== cells.hasPolygons;
    const drawn = touched.flatMap((cell) => cells.sidesOf(cell)).filter(isDrawn);
    cells.stroke(walls, drawn, this.colors.ink, WALL);
  }

  /** A dark ramp at each mouth. It is on the walls' canvas, which no floor paints over. */
  #tunnel(from, to) {
    const { walls } = this;
    const at = (share) => from.map((start, axis) => start + share * (to[axis] - start));
    walls.beginPath();
    for (const [first, last] of [
      [0.1, 0.25],
      [0.75, 0.9],
    ]) {
      walls.moveTo(...at(first));
      walls.lineTo(...at(last));
    }
    Object.assign(walls, {
      strokeStyle: this.colors.edge,
      lineWidth: 0.55,
      lineCap: "butt",
    }).stroke();
  }

  /** The cells of Wilson's walk up to this step, without its loops. */
  #erased(now) {
    const { steps } = this;
    const onward = new Map();
    let first = now;
    for (; steps.kinds[first] === "wander"; first--) {
      if (!onward.has(steps.sources[first])) onward.set(steps.sources[first], steps.cells[first]);
    }
    const path = [steps.sources[first + 1]];
    while (path.at(-1) !== steps.cells[now]) path.push(onward.get(path.at(-1)));
    return path;
  }

  /** The cells of the walk that this step is part of. */
  #walked(now) {
    const { steps } = this;
    if (steps.kinds[now] === "wander") return this.#erased(now);
    const path = [steps.cells[now]];
    for (let back = now; WALKING.includes(steps.kinds[back]); back--)
      path.push(steps.sources[back]);
    return path;
  }

  /** The share of the coming hunt's scan that is done, or null if none is under way. */
  get #scanned() {
    const scanning = this.running && this.stages[this.time] === "hunt" && this.#beats > 1;
    return scanning ? (this.#beats - 1) / (HUNT_BEATS - 1) : null;
  }

  #highlight() {
    const { cells, steps, time, colors } = this;
    const pen = this.stage.pen(this.canvases[1]);
    if (!time || time === this.total) return;
    const now = this.#scanned === null ? time - 1 : time;
    if (this.stages[now] === "hunt")
      return this.#scan(pen, steps.cells[now], prefersStillness() ? 1 : (this.#scanned ?? 1));

    const walk = this.#walked(now);
    Object.assign(pen, { strokeStyle: colors.walk, lineWidth: 0.3 });
    pen.stroke(new Path2D(pathLine(walk, cells)));
    pen.beginPath();
    pen.arc(...cells.centre(steps.cells[now]), 0.32, 0, 2 * Math.PI);
    pen.fillStyle = [...WALKING, "start", "wander"].includes(steps.kinds[now])
      ? colors.walk
      : colors.hunt;
    pen.fill();
  }

  /** A band sweeps over the lines, and comes to rest on the cell that the hunt finds. */
  #scan(pen, found, share) {
    const { cells, colors } = this;
    const reached = Math.min(1, share * 1.5);
    if (this.axis !== undefined) {
      const line = Math.round(cells.place(found)[this.axis] * reached);
      for (let behind = 0; behind < 4; behind++) {
        pen.globalAlpha = 0.45 / 2 ** behind;
        const band = this.lines[line - behind] ?? [];
        cells.fill(
          pen,
          reached === 1 && !behind ? band.filter((cell) => cell <= found) : band,
          colors.hunt,
        );
      }
      pen.globalAlpha = 1;
    }
    if (reached === 1) cells.fill(pen, [found], colors.hunt);
  }

  #tell() {
    const finished = this.time === this.total;
    const kind = this.#scanned === null ? this.stages[Math.max(0, this.time - 1)] : "hunt";
    this.commentary.tell(finished ? null : kind, this.time, this.total, this.running);
    this.stage.root.classList.toggle("unfinished", !finished);
    byId("time").value = this.time;
  }
}
