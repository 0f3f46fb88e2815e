// Draws a game on a `Stage`, and plays it by keyboard, mouse and touch.
import { byId, element, shape } from "./dom.js";
import { ARROWS, distance, heading, seenFrom } from "./game.js";
import { SWIPE } from "./stage.js";
import { say } from "./strings.js";

const LETTERS = {
  KeyW: [0, -1],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyQ: [-0.6, -0.8],
  KeyE: [0.6, -0.8],
  KeyZ: [-0.6, 0.8],
  KeyC: [0.6, 0.8],
};
const SMALLEST_DOT = 5; // pixels, its radius

const curvesOf = new WeakMap();

/** Return the points that a board's passage curves through, from one cell to the next. */
function curveBetween(board, from, to) {
  if (!curvesOf.has(board)) {
    const curves = new Map();
    board.passage_curves.forEach((flat, edge) => {
      const [near, far] = board.edges.slice(2 * edge, 2 * edge + 2);
      const points = flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]]));
      curves.set(`${near} ${far}`, points).set(`${far} ${near}`, [...points].reverse());
    });
    curvesOf.set(board, curves);
  }
  return curvesOf.get(board).get(`${from} ${to}`) ?? [];
}

/** Return a path of cells as SVG's path data, with a gap at each tunnel and each seam. */
export function pathLine(path, board) {
  const points = path.map((cell) => board.centres.slice(2 * cell, 2 * cell + 2));
  const moves = points.map((to, place) => {
    const from = points[place - 1];
    if (!from) return `M${to}`;
    if (board.passage_curves) {
      // A curve has two halves, which meet unless a seam or a tunnel is between them.
      const curve = [...curveBetween(board, path[place - 1], path[place]), to];
      const [out, back] = [curve.slice(0, 2), curve.slice(2)];
      return out.length < 2 || distance(out[1], back[0]) === 0 ? `L${curve}` : `L${out}M${back}`;
    }
    if (distance(to, seenFrom(from, to, board)) > 0.5) {
      const edge = (near, far) =>
        seenFrom(near, far, board).map((at, axis) => (at + near[axis]) / 2);
      return `L${edge(from, to)}M${edge(to, from)}L${to}`;
    }
    if (!board.woven || distance(from, to) < 1.5) return `L${to}`;
    const at = (share) => from.map((start, axis) => start + share * (to[axis] - start));
    return `L${at(0.21)}M${at(0.79)}L${to}`;
  });
  return moves.join(" ");
}

// Someone who came to a control with Tab means the arrow keys for it. Anyone else is playing.
let tabbed = false;
addEventListener("keydown", (event) => (tabbed ||= event.key === "Tab"), true);
addEventListener("pointerdown", () => (tabbed = false), true);

function isForAControl({ target }) {
  if (!target.matches?.("select, textarea, input:not([type=checkbox])")) return false;
  return tabbed || ["text", "textarea"].includes(target.type);
}

export class Play {
  #listening = new AbortController();
  takesArrows = true;

  constructor(stage, game) {
    Object.assign(this, { stage, game, status: byId("status") });
    this.line = shape("path", { class: "walked" });
    this.player = shape("circle", { class: "player", r: 0.3 });
    const [cx, cy] = (this.finish = game.centre(game.board.finish));
    this.goal = shape("circle", { class: "goal", cx, cy });
    this.compass = element("div", { class: "compass", "aria-hidden": "true" }, "➤");
    this.taken = shape("path", { class: "taken" });
    stage.marks.append(this.goal, this.line, this.taken, this.player);
    stage.root.classList.toggle("has-items", game.board.items.length > 0);
    stage.root.append(this.compass);
    stage.use(this);
    stage.onView = () => this.#showFinish();
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#key(event), { signal });
    for (const [id, act] of Object.entries({
      again: () => game.restart(),
      undo: () => game.undo(),
    }))
      byId(id).addEventListener("click", () => (act(), stage.root.focus(), this.draw()), {
        signal,
      });
    stage.approach(game.centre(game.here), 12);
    this.draw();
  }

  stop() {
    this.#listening.abort();
    this.compass.remove();
    this.stage.root.classList.remove("has-items");
    this.stage.marks.replaceChildren();
    this.status.classList.remove("won");
  }

  /** Apply an action to the game as one undo step. */
  #turn(act) {
    const end = this.game.begin();
    act(this.game);
    end();
    this.draw();
  }

  #key(event) {
    if (isForAControl(event) || event.altKey || event.shiftKey) return;
    const held = event.ctrlKey || event.metaKey;
    if (event.key.toLowerCase() === (held ? "z" : "u")) (this.game.undo(), this.draw());
    else if (held) return;
    else if (ARROWS[event.key]) this.#turn((game) => game.run(game.byArrow(ARROWS[event.key])));
    else if (LETTERS[event.code]) this.#turn((game) => game.run(game.toward(LETTERS[event.code])));
    else if (event.key === "Backspace") this.#turn((game) => game.run(game.path.at(-2)));
    else return;
    event.preventDefault();
  }

  get focus() {
    return this.game.centre(this.game.here);
  }

  /** The second of a double tap would only lead back along the way that the first one ran. */
  tap(point, isRepeat) {
    if (!isRepeat) this.#turn((game) => game.goTo(point));
  }

  /** Handle a drag: from the player's dot it traces a path, and elsewhere it swipes or pans. */
  grab(from, pans) {
    const { game, stage } = this;
    if (distance(from, game.centre(game.here)) < Math.max(1, SWIPE / 2 / stage.cellPixels)) {
      let end;
      return {
        move: (point) => {
          end ??= game.begin();
          this.tracing = true;
          const { moves } = game;
          game.trace(point);
          this.draw();
          return game.moves !== moves;
        },
        release: () => {
          end?.();
          this.tracing = false;
          this.draw();
        },
      };
    }
    if (pans) return null;
    let swiped = false;
    return {
      move: (point) => {
        if (swiped || distance(from, point) * stage.cellPixels < SWIPE) return;
        swiped = true;
        this.#turn(() => game.run(game.toward(heading(from, point))));
      },
    };
  }

  draw() {
    const { game } = this;
    const [x, y] = game.centre(game.here);
    this.line.setAttribute("d", pathLine(game.path, game.board));
    this.player.setAttribute("cx", x);
    this.player.setAttribute("cy", y);
    if (!this.tracing) this.stage.follow([x, y]); // or the maze would slide under the finger
    this.#showFinish();
    const ring = ([cx, cy]) => `M${cx - 0.38} ${cy}a0.38 0.38 0 1 0 0 -0.001`;
    const taken = [...game.collected, ...game.held].map((cell) => ring(game.centre(cell)));
    this.taken.setAttribute("d", taken.join(""));
    const counts = { moves: game.moves, shortest: game.board.shortest };
    const outcome = game.moves === game.board.shortest ? "play.perfect" : "play.won";
    const lines = [
      say(game.won ? outcome : "play.moves", counts),
      game.treasures.size && say("play.collected", { count: game.collected.length }),
      game.keys.size && !game.won && say("play.held", { count: game.held.length }),
      game.refusal && say(`play.stopped.${game.refusal}`),
    ];
    this.status.textContent = lines.filter(Boolean).join(" · ");
    this.status.classList.toggle("won", game.won);
    byId("undo").disabled = !game.earlier.length;
  }

  /** Mark the finish: a ring where cells are small, and an arrow when it is out of view. */
  #showFinish() {
    const { stage, compass } = this;
    this.player.setAttribute("r", Math.max(0.3, SMALLEST_DOT / stage.cellPixels));
    this.goal.setAttribute("r", stage.cellPixels < 14 ? 12 / stage.cellPixels : 0);
    const [x, y] = stage.fromMiddle(this.finish);
    const beyond = Math.max(Math.abs(x), Math.abs(y));
    compass.hidden = beyond <= 1;
    const { clientWidth, clientHeight } = stage.root;
    Object.assign(compass.style, {
      left: `calc(50% + ${x / beyond} * (50% - 1.5rem))`,
      top: `calc(50% + ${y / beyond} * (50% - 1.5rem))`,
      rotate: `${Math.atan2(y * clientHeight, x * clientWidth)}rad`,
    });
  }
}
