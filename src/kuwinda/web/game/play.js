// Draws a game on a `Stage`, and plays it by keyboard, mouse and touch.
import { byId, element, shape } from "./dom.js";
import { ARROWS, distance, floorOf, heading } from "./game.js";
import { SWIPE } from "./stage.js";
import { say } from "./strings.js";
import { Trail } from "./trail.js";

/** @import { Plate, Point } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Drag, Stage } from "./stage.js" */

/** @type {Record<string, Point>} */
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
/** @type {Record<string, number>} The keys that take a stair: up, down, or either way. */
const STAIR_KEYS = { PageUp: 1, PageDown: -1, Enter: 0, " ": 0 };
const PRESSABLE = "button, a, summary, input"; // which Enter or the space bar would press
const SMALLEST_DOT = 5; // pixels, its radius
const DOT = 0.3; // cells: the dot's radius, and the trail's width
const READABLE = 48; // pixels to a cell, below which the writing on signs is too small
const TAPPABLE = 90; // pixels to a cell, at which a finger can pick out a sign

/** @type {(point: Point) => string} */
const ring = ([x, y]) => `M${x - 0.38} ${y}a0.38 0.38 0 1 0 0 -0.001`;
// These are at the top right of a ring, where they leave an answer readable.
/** @type {(point: Point) => string} */
const tick = ([x, y]) => `M${x + 0.16} ${y - 0.38}l0.12 0.13l0.22 -0.28`;
/** @type {(point: Point) => string} */
const cross = ([x, y]) => `M${x + 0.19} ${y - 0.51}l0.28 0.28m0 -0.28l-0.28 0.28`;

/** @type {(sign: Plate, box: Point) => number} Past the sign's end that is away from its box. */
const beside = ({ centre: [x], size: [width] }, box) =>
  x + (x < box[0] ? -1 : 1) * (width / 2 + 0.12);
/** @type {(sign: Plate, box: Point) => string} */
const crossOut = (sign, box) =>
  `M${beside(sign, box) - 0.08} ${sign.centre[1] - 0.08}l0.16 0.16m0 -0.16l-0.16 0.16`;
/** @type {(sign: Plate, box: Point) => string} */
const tickOff = (sign, box) =>
  `M${beside(sign, box) - 0.11} ${sign.centre[1] + 0.02}l0.08 0.1l0.16 -0.22`;

/** @type {(at: Point, direction: Point) => string} An arrowhead on the dot. */
const arrowhead = ([x, y], [dx, dy]) =>
  `M${x + 0.2 * dx} ${y + 0.2 * dy}l${-0.3 * dx - 0.15 * dy} ${-0.3 * dy + 0.15 * dx}` +
  `l${0.3 * dy} ${-0.3 * dx}z`;

/** @param {Game} game */
function explainPlay({ board, won }) {
  let key = "play.help";
  if (board.choices) key += won ? ".won" : ".signs";
  else if (board.logic) key += board.rule?.exits ? ".jump" : ".logic";
  for (const node of document.querySelectorAll("[data-text^='play.help']")) {
    node.setAttribute("data-text", key);
    node.textContent = say(key);
    node.nextElementSibling?.toggleAttribute("hidden", key !== "play.help"); // the other keys
  }
}

// Someone who came to a control with Tab means the arrow keys for it. Anyone else is playing.
let tabbed = false;
addEventListener("keydown", (event) => (tabbed ||= event.key === "Tab"), true);
addEventListener("pointerdown", () => (tabbed = false), true);

/** @param {KeyboardEvent} event */
function isForAControl({ target }) {
  if (!(target instanceof Element)) return false;
  if (target instanceof HTMLInputElement && ["text", "search"].includes(target.type)) return true;
  return target.matches(tabbed ? "select, textarea, input:not([type=checkbox])" : "textarea");
}

export class Play {
  #listening = new AbortController();
  #isTracing = false;
  takesArrows = true;

  /**
   * @param {Stage} stage
   * @param {Game} game
   */
  constructor(stage, game) {
    this.stage = stage;
    this.game = game;
    this.status = byId("status");
    this.line = shape("path", { class: "walked" });
    this.line.style.strokeWidth = `${Math.min(DOT, 0.6 * (game.board.corridor_width ?? 1))}`;
    this.player = shape("circle", { class: "player" });
    this.finish = game.centre(game.board.finish);
    const [cx, cy] = this.finish;
    this.goal = shape("circle", { class: "goal", cx, cy });
    this.compass = element("div", { class: "compass", "aria-hidden": "true" }, "➤");
    this.taken = shape("path", { class: "taken" });
    this.facing = shape("path", { class: "facing" });
    this.ticks = shape("path", { class: "verdict right" });
    this.crosses = shape("path", { class: "verdict wrong" });
    this.asking = shape("rect", { class: "asking", rx: 0.1 });
    const hasSigns = Boolean(game.board.choices);
    const own = hasSigns
      ? [this.line, this.asking]
      : [this.goal, this.line, this.taken, this.player, this.facing];
    stage.marks.append(...own, this.ticks, this.crosses);
    stage.root.classList.toggle("has-items", game.board.items.length > 0);
    stage.root.classList.toggle("has-signs", hasSigns);
    if (!hasSigns) stage.root.append(this.compass);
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
    this.#showFloor();
    if (hasSigns) stage.approach(this.focus, TAPPABLE, READABLE);
    else stage.approach(this.focus, 12);
    this.draw();
  }

  stop() {
    this.#listening.abort();
    this.compass.remove();
    this.stage.root.classList.remove("has-items", "has-signs");
    this.stage.marks.replaceChildren();
    this.stage.confine(null);
    this.status.classList.remove("won");
  }

  /**
   * Apply an action to the game as one undo step.
   * @param {(game: Game) => void} act
   */
  #turn(act) {
    const end = this.game.begin();
    act(this.game);
    end();
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isForAControl(event) || event.altKey || event.shiftKey) return;
    const held = event.ctrlKey || event.metaKey;
    const goesBack = event.key === "Backspace" && this.game.board.logic; // which a rule may bar
    if (goesBack || event.key.toLowerCase() === (held ? "z" : "u")) (this.game.undo(), this.draw());
    else if (held) return;
    else if (ARROWS[event.key]) this.#turn((game) => game.run(game.byArrow(ARROWS[event.key])));
    else if (LETTERS[event.code]) this.#turn((game) => game.run(game.toward(LETTERS[event.code])));
    else if (this.#takesStair(event)) this.#turn((game) => game.run(game.stair));
    else if (event.key === "Backspace") this.#turn((game) => game.run(game.path.at(-2)));
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #takesStair({ key, target, repeat }) {
    const { stair, here } = this.game;
    if (stair === undefined || !(key in STAIR_KEYS)) return false;
    if (STAIR_KEYS[key]) return Math.sign(stair - here) === STAIR_KEYS[key];
    return !repeat && !(tabbed && target instanceof Element && target.closest(PRESSABLE));
  }

  /** Fill the stage with the floor that the player is on, if there are several. */
  #showFloor() {
    const { board, here } = this.game;
    if (!board.floors) return;
    const { corners, size, gap } = board.floors;
    const [left, top] = corners[floorOf(board, here)];
    this.stage.confine([left - gap / 2, top - gap / 2, size[0] + gap, size[1] + gap]);
  }

  /** Return what there is to say of the floor and its stair. */
  #floorNews() {
    const { board, here, stair, moves } = this.game;
    if (!board.floors) return [];
    const caption = this.stage.picture?.querySelectorAll("text.caption, .caption text") ?? [];
    return [
      say("play.floor", { number: floorOf(board, here) + 1, count: board.floors.corners.length }),
      stair !== undefined && say(stair > here ? "play.stair.up" : "play.stair.down"),
      !moves && Array.from(caption, (line) => line.textContent).join(" "), // which is out of view
    ];
  }

  /** Show on the dot what a logic maze's rule remembers, and return what there is to say of it. */
  #showLogic() {
    const { game } = this;
    const { board, path, won } = game;
    if (!board.logic) return [];
    if (board.logic === "no-left-turn") {
      const [from, to] = path.length > 1 ? path.slice(-2) : [game.here, game.exits[game.here][0]];
      const direction = heading(game.centre(from), game.centre(to));
      this.facing.setAttribute("d", arrowhead(this.focus, direction));
    }
    const due = board.logic === "colors" && !won ? `${game.state + 1}` : "";
    this.player.setAttribute("data-due", due);
    return [due && say(`play.due.${due}`), game.isStuck && say("play.stuck")];
  }

  get focus() {
    return this.game.centre(this.game.here);
  }

  /**
   * The second of a double tap would only lead back along the way that the first one ran.
   * @param {Point} point
   * @param {boolean} isRepeat
   */
  tap(point, isRepeat) {
    if (!isRepeat) this.#turn((game) => game.goTo(point));
  }

  /**
   * Handle a drag: from the player's dot it traces a path, and elsewhere it swipes or pans.
   * @param {Point} from
   * @param {boolean} pans
   * @returns {Drag | null}
   */
  grab(from, pans) {
    const { game, stage } = this;
    if (game.board.choices) return null; // a slip of the finger must not count as an answer
    if (distance(from, game.centre(game.here)) < Math.max(1, SWIPE / 2 / stage.cellPixels)) {
      /** @type {(() => void) | undefined} */
      let end;
      return {
        move: (point) => {
          end ??= game.begin();
          this.#isTracing = true;
          const { moves } = game;
          game.trace(point);
          this.draw();
          return game.moves !== moves;
        },
        release: () => {
          end?.();
          this.#isTracing = false;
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
    const { game, stage } = this;
    const trail = new Trail(game.board, stage.frame.rounding, game.rule.exits ? [] : game.exits);
    const [x, y] = trail.spot(game.here);
    this.line.setAttribute("d", trail.line(game.path));
    this.status.classList.toggle("won", game.won);
    explainPlay(game);
    byId("undo", HTMLButtonElement).disabled = !game.earlier.length;
    if (game.board.choices) return this.#drawSigns();
    this.#showFloor();
    this.player.classList.toggle("on-stair", game.stair !== undefined);
    this.player.setAttribute("cx", `${x}`);
    this.player.setAttribute("cy", `${y}`);
    if (!this.#isTracing) stage.follow([x, y]); // or the maze would slide under the finger
    this.#showFinish();
    /** @type {(node: Element, cells: number[], sign: (point: Point) => string) => void} */
    const mark = (node, cells, sign) =>
      node.setAttribute("d", cells.map((cell) => sign(trail.spot(cell))).join(""));
    const [collected, right] = [game.passed(game.treasures), game.passed(game.rightAnswers)];
    mark(this.taken, [...collected, ...game.held], ring);
    mark(this.ticks, right, tick);
    mark(this.crosses, game.passed(game.wrongAnswers), cross);
    const counts = { moves: game.moves, shortest: game.board.shortest };
    const outcome = game.moves === game.board.shortest ? "play.perfect" : "play.won";
    const lines = [
      say(game.won ? outcome : "play.moves", counts),
      ...this.#floorNews(),
      game.treasures.size && say("play.collected", { count: collected.length }),
      right.length && !game.refusal && say("play.right", { count: right.length }),
      game.keys.size && !game.won && say("play.held", { count: game.held.length }),
      game.refusal && say(`play.stopped.${game.refusal}`),
      ...this.#showLogic(),
    ];
    this.status.textContent = lines.filter(Boolean).join(" · ");
  }

  /** Frame the box that is asking, and mark each sign that has been chosen. */
  #drawSigns() {
    const { game, stage } = this;
    const { choice, path } = game;
    const { centre, size } = choice ?? { centre: this.focus, size: [0.6, 0.6] };
    const [width, height] = size.map((length) => length - 0.02); // signs touch the box
    const frame = { x: centre[0] - width / 2, y: centre[1] - height / 2, width, height };
    for (const [name, value] of Object.entries(frame)) this.asking.setAttribute(name, `${value}`);
    const corners = choice?.signs.flatMap((sign) =>
      [-0.5, 0.5].map((side) => sign.centre.map((at, n) => at + side * sign.size[n])),
    );
    stage.follow(centre, corners);
    /** @type {(node: Element, moves: number[][], mark: typeof tickOff) => void} */
    const show = (node, moves, mark) => {
      const marks = moves.map(([cell, beyond]) => {
        const sign = game.sign(cell, beyond);
        return sign ? mark(sign, game.centre(cell)) : "";
      });
      node.setAttribute("d", [...new Set(marks)].join(""));
    };
    const taken = path.slice(1).map((cell, place) => [path[place], cell]);
    show(this.ticks, taken, tickOff);
    show(this.crosses, game.mistakes, crossOut);
    const count = taken.length;
    let news = say(count ? "play.right" : "play.choose", { count });
    if (game.refusal) news = say(`play.stopped.${game.refusal}`);
    if (game.won) news = say("play.first_time", { right: game.rightFirstTime, count });
    this.status.textContent = [news, choice?.note].filter(Boolean).join(" · ");
  }

  /** Mark the finish: a ring where cells are small, and an arrow when it is out of view. */
  #showFinish() {
    const { stage, compass } = this;
    const radius = Math.min(DOT, 0.8 * (this.game.board.corridor_width ?? 1));
    this.player.setAttribute("r", `${Math.max(radius, SMALLEST_DOT / stage.cellPixels)}`);
    this.goal.setAttribute("r", `${stage.cellPixels < 14 ? 12 / stage.cellPixels : 0}`);
    const [x, y] = stage.fromMiddle(this.finish);
    const beyond = Math.max(Math.abs(x), Math.abs(y));
    const { board, here } = this.game;
    compass.hidden = beyond <= 1 || floorOf(board, here) !== floorOf(board, board.finish);
    const { clientWidth, clientHeight } = stage.root;
    Object.assign(compass.style, {
      left: `calc(50% + ${x / beyond} * (50% - 1.5rem))`,
      top: `calc(50% + ${y / beyond} * (50% - 1.5rem))`,
      rotate: `${Math.atan2(y * clientHeight, x * clientWidth)}rad`,
    });
  }
}
