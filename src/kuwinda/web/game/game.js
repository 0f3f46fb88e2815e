// The game. It knows only where cells are, which are joined, and the moves of the board's rule as
// data, so any grid and any rule will do.

/** @import { Board, Plate, Point, Rule } from "./board.js" */

/** @typedef {{ path: number[], states: number[], moves: number, held: number[] }} Position */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const REFUSED = -1;
/** @type {Rule} */
const NO_RULE = { moves: {}, finishes: [0] };
const UNDOS = 200;
const DISC_SLACK = 0.1; // cells; how far outside a seam's disc a tap still counts as on it
const SIGN_SLACK = 0.3; // cells; the same, for a sign or its way
const ON_STAIR = 0.55; // cells; a tap this near the dot takes the stair under it
const REGRIP = 0.7; // cells; how near a drag must come to the dot again, once that is over a cut
const ON_CELL = 0.45; // cells; how near a drag must come to a logic maze's cell to move there
const BESIDE = 1.7; // cells; a tap this near the dot means a direction more than a place

/** @type {(a: Point, b: Point) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(from: Point, to: Point) => Point} */
export const heading = (from, to) =>
  [0, 1].map((axis) => (to[axis] - from[axis]) / distance(from, to));
/** @type {<T>(items: T[], score: (item: T) => number) => T | undefined} */
const best = (items, score) =>
  items.reduce((a, b) => (score(b) > score(a) + 1e-2 ? b : a), items[0]);

/** @type {(flat: number[], index: number) => Point} */
export const pointAt = (flat, index) => flat.slice(2 * index, 2 * index + 2);

/**
 * Where a point seems to be from another. If the maze wraps round, that may be past the edge.
 * @type {(from: Point, point: Point, board: Board) => Point}
 */
export const seenFrom = (from, point, { period }) =>
  point.map((at, axis) =>
    period?.[axis] ? at - period[axis] * Math.round((at - from[axis]) / period[axis]) : at,
  );

/** @type {(board: Board, cell: number, beyond: number) => boolean} */
export const isTunnel = (board, cell, beyond) => Boolean(board.tunnels[cell]?.includes(beyond));

/** @type {(board: Board, cell: number) => number} From 0. */
export const floorOf = ({ floors }, cell) => (floors ? Math.floor(cell / floors.cells) : 0);
/**
 * Where a neighbour seems to lie, if it is over a cut edge of a cube's net.
 * @type {(board: Board, cell: number, beyond: number) => Point | undefined}
 */
export const overCut = (board, cell, beyond) => board.cuts?.[`${cell},${beyond}`];

/** @type {(plate: Plate, point: Point) => number} How far a point is outside a plate. */
const outside = ({ centre, size }, point) =>
  Math.hypot(...point.map((at, n) => Math.max(0, Math.abs(at - centre[n]) - size[n] / 2)));

/**
 * Return every way to give each of so many things an arrow of its own.
 * @type {(count: number) => Point[][]}
 */
const arrowings = (count) =>
  count
    ? arrowings(count - 1).flatMap((taken) =>
        Object.values(ARROWS).flatMap((one) => (taken.includes(one) ? [] : [[...taken, one]])),
      )
    : [[]];

/** One game's state: the player's path from the start, and the moves made so far. */
export class Game {
  /** @type {number[]} */
  path = [];
  /** @type {number[]} The rule's, at each cell of the path. */
  states = [];
  /** @type {number[]} The cells whose keys have been fetched. */
  held = [];
  /** @type {Position[]} What `undo` goes back to. */
  earlier = [];
  /** @type {number[][]} The two cells of each sign that was refused. Undo leaves these. */
  mistakes = [];
  moves = 0;
  #wasStopped = false;
  #isLeftBehind = false; // the dragged pointer is, since the dot has gone over a cut
  /** @type {Map<number, number>} The move on which each cell was last entered. */
  #lastVisit = new Map();

  /**
   * @param {Board} board
   * @param {(Position & { earlier?: Position[], mistakes?: number[][] }) | false | null} [saved] an earlier game on the
   *   same board to go on with, or its JSON
   */
  constructor(board, saved) {
    this.board = board;
    this.rule = board.rule ?? NO_RULE;
    /** @type {number[][]} */
    const joined = Array.from({ length: board.centres.length / 2 }, () => []);
    board.edges.forEach((cell, index) => joined[cell].push(board.edges[index ^ 1]));
    this.exits = this.rule.exits ?? joined;
    // These are only counted and marked. They decide no move. Signs are marked by the move.
    const items = board.choices ? [] : board.items;
    /** @param {string} role */
    const cellsOf = (role) =>
      new Set(items.filter((item) => item.role === role).map(({ cell }) => cell));
    this.treasures = cellsOf("collect");
    this.keys = cellsOf("key");
    this.rightAnswers = cellsOf("right");
    this.wrongAnswers = cellsOf("wrong");
    this.restart();
    if (saved) {
      const { path, states, moves, held, earlier = [], mistakes = [] } = saved;
      Object.assign(this, { path, states, moves, held, earlier, mistakes });
    }
  }

  toJSON() {
    const { path, states, moves, held, mistakes } = this;
    return { path, states, moves, held, mistakes };
  }

  restart() {
    this.path = [this.board.start];
    this.#lastVisit = new Map([[this.here, 0]]);
    this.moves = 0;
    this.states = [0];
    this.held = [];
    this.mistakes = [];
    this.#wasStopped = false;
    this.earlier = [];
  }

  /** Save the state, and return a function that records all moves since then as one undo step. */
  begin() {
    this.#wasStopped = this.#isLeftBehind = false;
    const before = { ...this.toJSON(), path: [...this.path], states: [...this.states] };
    return () => {
      if (this.moves !== before.moves) this.earlier = [...this.earlier.slice(1 - UNDOS), before];
    };
  }

  undo() {
    Object.assign(this, this.earlier.pop(), { mistakes: this.mistakes });
    this.#wasStopped = false;
  }

  get here() {
    return this.path[this.path.length - 1];
  }

  get state() {
    return this.states[this.states.length - 1];
  }

  /** The other end of the stair that the player stands on, if any. */
  get stair() {
    return this.board.floors?.stairs[this.here];
  }

  /** The exits that lead in some direction, as a stair does not. */
  get #levelExits() {
    return this.exits[this.here].filter((exit) => exit !== this.stair);
  }

  /** The box that the player is in, if the board has such. */
  get choice() {
    return this.board.choices?.[this.here];
  }

  /** How many of the path's moves were the first to be tried in their cells. */
  get rightFirstTime() {
    return this.path.slice(0, -1).filter((cell) => !this.mistakes.some(([at]) => at === cell))
      .length;
  }

  /**
   * @param {number} cell
   * @param {number} beyond
   */
  sign(cell, beyond) {
    return this.board.choices?.[cell]?.signs.find((sign) => sign.beyond === beyond);
  }

  get won() {
    if (this.here !== this.board.finish) return false;
    // A lenient rule has stopped no move, so it judges the path as that now stands.
    /** @type {(state: number, cell: number, place: number) => number} */
    const follow = (state, cell, place) =>
      state === REFUSED ? state : this.#after(state, this.path[place], cell);
    const state = this.rule.is_lenient ? this.path.slice(1).reduce(follow, 0) : this.state;
    return this.rule.finishes.includes(state);
  }

  /** The name of what the rule has against the last move, an answer, or finishing here. */
  get refusal() {
    const isRefused =
      this.#wasStopped ||
      this.passed(this.wrongAnswers).length > 0 ||
      (this.here === this.board.finish && !this.won);
    return isRefused && this.rule.refusal;
  }

  /** Whether the rule allows no move at all, which leaves only undo. */
  get isStuck() {
    const { here, state } = this;
    return !this.won && this.exits[here].every((to) => this.#after(state, here, to) === REFUSED);
  }

  /** @param {number} cell */
  centre(cell) {
    return pointAt(this.board.centres, cell);
  }

  /**
   * Those of some cells that are on the path. So going back puts treasures down again.
   * @param {Set<number>} cells
   */
  passed(cells) {
    return cells.size ? this.path.filter((cell) => cells.has(cell)) : [];
  }

  /**
   * @param {number} state
   * @param {number} cell
   * @param {number} beyond
   */
  #after(state, cell, beyond) {
    return this.rule.moves[`${state},${cell},${beyond}`] ?? state;
  }

  /**
   * Make a move, and tell whether it could. Going back, or round a loop that changes nothing,
   * erases that part of the path. A rule may need the path to cross itself.
   * @param {number} cell
   */
  step(cell) {
    if (this.won || !this.exits[this.here].includes(cell)) return false;
    const state = this.rule.is_lenient ? 0 : this.#after(this.state, this.here, cell);
    if (state === REFUSED && this.choice) this.mistakes = [...this.mistakes, [this.here, cell]];
    if ((this.#wasStopped = state === REFUSED)) return false;
    if (this.keys.has(cell) && !this.held.includes(cell)) this.held = [...this.held, cell];
    const { path, states } = this;
    /** @param {number} place */
    const isReturn = (place) => states[place] === state || place === path.length - 2;
    const last = path.lastIndexOf(cell);
    const place = last >= 0 && isReturn(last) ? last : path.length;
    path.splice(place, Infinity, cell);
    states.splice(place, Infinity, state);
    this.#lastVisit.set(cell, ++this.moves);
    return true;
  }

  /**
   * Return the cells from an exit on to the next junction, dead end, stair or end.
   * @param {number} exit
   */
  corridor(exit) {
    if (this.rule.exits || this.board.logic) return [exit]; // each such move is made alone
    const cells = [exit];
    const stops = [this.here, this.board.start, this.board.finish, ...this.keys];
    let [behind, cell] = [this.here, exit];
    const stairs = this.board.floors?.stairs ?? {};
    while (this.exits[cell].length === 2 && !stops.includes(cell) && !(cell in stairs)) {
      const [one, other] = this.exits[cell];
      [behind, cell] = [cell, one === behind ? other : one];
      cells.push(cell);
    }
    return cell === this.here ? cells.slice(0, -1) : cells; // not right round a loop
  }

  /** @param {number | undefined} exit */
  run(exit) {
    if (exit !== undefined) this.corridor(exit).every((cell) => this.step(cell));
    else if (this.board.logic && this.rule.exits) this.#wasStopped = !this.won; // no wall shows why
  }

  /** @param {Point} point */
  #seen(point) {
    return seenFrom(this.centre(this.here), point, this.board);
  }

  /**
   * Where an exit seems to be. In a small maze a tunnel may go half of the way round.
   * @param {number} exit
   */
  #seenExit(exit) {
    const centre = this.sign(this.here, exit)?.centre ?? this.centre(exit);
    if (isTunnel(this.board, this.here, exit)) return centre;
    return overCut(this.board, this.here, exit) ?? this.#seen(centre);
  }

  /**
   * @param {number} exit
   * @param {Point} direction
   */
  #fit(exit, direction) {
    return dot(heading(this.centre(this.here), this.#seenExit(exit)), direction);
  }

  /**
   * Return the exit that lies most nearly in a direction, if any does.
   * @param {Point} direction
   */
  toward(direction, least = 0.3) {
    const ahead = this.#levelExits.filter((exit) => this.#fit(exit, direction) > least);
    return best(ahead, (exit) => this.#fit(exit, direction));
  }

  /**
   * Move for an arrow key.
   * A cell may have more exits than there are arrows. Each belongs to its nearest arrow, which
   * takes them in turn, so all can be reached.
   * @param {Point} direction
   */
  byArrow(direction) {
    if (this.choice) return this.#signByArrow(direction);
    /** @param {number} exit */
    const nearest = (exit) => best(Object.values(ARROWS), (arrow) => this.#fit(exit, arrow));
    const own = this.#levelExits.filter((exit) => nearest(exit) === direction);
    return best(own, (exit) => -(this.#lastVisit.get(exit) ?? -1)) ?? this.toward(direction);
  }

  /**
   * Each sign has an arrow of its own, since taking them in turn would choose for the player.
   * @param {Point} direction
   */
  #signByArrow(direction) {
    const exits = this.exits[this.here];
    const arrows = best(arrowings(exits.length), (each) =>
      each.reduce((sum, arrow, n) => sum + this.#fit(exits[n], arrow), 0),
    );
    return exits[arrows?.indexOf(direction) ?? -1] ?? this.toward(direction);
  }

  /**
   * Return the exit whose sign or way is at a point. A stray tap must not count as an answer.
   * @param {Point} point
   */
  #signAt(point) {
    const { here, choice, board } = this;
    if (!choice) return undefined;
    const boxes = Object.values(board.choices ?? {});
    const touched = boxes.flatMap((box) => [box, ...box.signs]).find((one) => !outside(one, point));
    if (touched) return choice.signs.find((sign) => sign === touched)?.beyond;
    /** @param {Plate & { beyond: number }} sign */
    const away = (sign) => {
      const key = `${Math.min(here, sign.beyond)},${Math.max(here, sign.beyond)}`;
      const way = board.passage_curves?.[key]?.flat() ?? [];
      const along = Array.from({ length: way.length / 2 }, (_, n) => pointAt(way, n));
      return Math.min(outside(sign, point), ...along.map((each) => distance(each, point)));
    };
    const nearest = best(choice.signs, (sign) => -away(sign));
    return nearest && away(nearest) < SIGN_SLACK ? nearest.beyond : undefined;
  }

  /**
   * Return the exit whose cell is at a point, if any is.
   * @param {Point} point
   * @param {number} reach
   */
  #exitAt(point, reach) {
    return this.exits[this.here].find((exit) => distance(this.centre(exit), point) < reach);
  }

  /**
   * Make one move in a logic maze: a jump to the stone at a point, or else a step towards it.
   * @param {Point} point
   */
  #moveOnce(point) {
    const here = this.centre(this.here);
    if (distance(here, point) < ON_CELL) return;
    this.run(this.rule.exits ? this.#exitAt(point, 0.55) : this.toward(heading(here, point), 0.8));
  }

  /**
   * Move to a point on the path or in an adjoining corridor, or else in its direction.
   * @param {Point} point
   */
  goTo(point) {
    if (this.board.choices) return this.run(this.#signAt(point));
    if (this.board.logic) return this.#moveOnce(point);
    const here = this.centre(this.here);
    if (this.stair !== undefined && distance(here, point) < ON_STAIR) return this.run(this.stair);
    const floor = floorOf(this.board, this.here);
    const arrived = this.path.map((cell) => floorOf(this.board, cell) === floor).lastIndexOf(false);
    const back = this.path.slice(arrived + 1, -1).reverse();
    const runs = [back, ...this.#levelExits.map((exit) => this.corridor(exit))];
    /**
     * Take the run that gets somewhere soonest, and tell whether any does.
     * @param {(cells: number[]) => number} find gives the place's index in a run, or -1
     */
    const take = (find, farthest = Infinity) => {
      const way = best(
        runs.filter((cells) => find(cells) >= 0),
        (cells) => -find(cells),
      );
      if (!way || find(way) > farthest) return false;
      (way === back ? way.slice(0, find(way) + 1) : way).every((cell) => this.step(cell));
      return true;
    };

    const { seams } = this.board;
    const disc = seams.find(({ centre, radius }) => distance(centre, point) < radius + DISC_SLACK);
    if (disc) {
      // Both discs of a seam are the same place: the passage between their cells.
      const ends = [disc.cell, disc.beyond];
      /** @type {(cell: number, place: number, cells: number[]) => boolean} */
      const isOver = (cell, place, cells) =>
        ends.includes(cell) && ends.includes(cells[place - 1] ?? this.here);
      if (!take((cells) => cells.findIndex(isOver)))
        this.run(this.toward(heading(here, this.#seen(disc.centre))));
      return;
    }

    /** @param {number} cell */
    const away = (cell) => distance(this.centre(cell), point);
    const target = best(runs.flat(), (cell) => -away(cell));
    if (target === undefined || away(this.here) < Math.min(0.5, away(target))) return;
    const isBeside = distance(here, point) < BESIDE;
    if (away(target) > 0.6 || !take((cells) => cells.indexOf(target), isBeside ? 1 : Infinity))
      this.run(this.toward(heading(here, point), isBeside ? 0.8 : 0.3));
  }

  /**
   * Follow a dragged pointer for as long as each step comes nearer to it.
   * @param {Point} point
   */
  trace(point) {
    if (this.board.logic) {
      const exit = this.#exitAt(point, ON_CELL);
      return void (exit !== undefined && this.step(exit));
    }
    /** @param {number} cell */
    const near = (cell) => {
      const centre = overCut(this.board, this.here, cell) ?? this.centre(cell);
      return -distance(centre, seenFrom(centre, point, this.board));
    };
    if (this.#isLeftBehind && -near(this.here) > REGRIP) return;
    do {
      const from = this.here;
      const next = best([from, ...this.#levelExits], near) ?? from;
      if (next === from || !this.step(next)) break;
      this.#isLeftBehind = Boolean(overCut(this.board, from, next));
    } while (!this.#isLeftBehind);
  }
}
