// The game. It knows only where cells are, which are joined, and the moves of the board's rule as
// data, so any grid and any rule will do.

export const ARROWS = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const REFUSED = -1;
const NO_RULE = { moves: {}, finishes: [0] };
const UNDOS = 200;
const BESIDE = 1.7; // cells; a tap this near the dot means a direction more than a place

const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const heading = (from, to) =>
  [0, 1].map((axis) => (to[axis] - from[axis]) / distance(from, to));
const best = (items, score) =>
  items.reduce((a, b) => (score(b) > score(a) + 1e-2 ? b : a), items[0]);

/** Where a point seems to be from another. If the maze wraps round, that may be past the edge. */
export const seenFrom = (from, point, { period }) =>
  point.map((at, axis) =>
    period?.[axis] ? at - period[axis] * Math.round((at - from[axis]) / period[axis]) : at,
  );

/** One game's state: the player's path from the start, and the moves made so far. */
export class Game {
  /** `saved` is an earlier game on the same board to go on with, or its JSON. */
  constructor(board, saved) {
    this.board = board;
    this.exits = Array.from({ length: board.centres.length / 2 }, () => []);
    for (let i = 0; i < board.edges.length; i++)
      this.exits[board.edges[i]].push(board.edges[i ^ 1]);
    this.rule = board.rule ?? NO_RULE;
    this.exits = this.rule.exits ?? this.exits;
    // These are only counted and marked. They decide no move.
    [this.treasures, this.keys] = ["collect", "key"].map(
      (role) => new Set(board.items.filter((item) => item.role === role).map(({ cell }) => cell)),
    );
    this.restart();
    if (saved) this.#resume(saved);
  }

  #resume({ path, states, moves, held, earlier = [] }) {
    Object.assign(this, { path, states, moves, held, earlier });
  }

  toJSON() {
    return { path: this.path, states: this.states, moves: this.moves, held: this.held };
  }

  restart() {
    this.path = [this.board.start];
    this.lastVisit = new Map([[this.here, 0]]);
    this.moves = 0;
    this.states = [0]; // the rule's, at each cell of the path
    this.held = []; // the cells whose keys have been fetched
    this.wasStopped = false;
    this.earlier = [];
  }

  /** Save the state, and return a function that records all moves since then as one undo step. */
  begin() {
    this.wasStopped = false;
    const before = { ...this.toJSON(), path: [...this.path], states: [...this.states] };
    return () => {
      if (this.moves !== before.moves) this.earlier = [...this.earlier.slice(1 - UNDOS), before];
    };
  }

  undo() {
    Object.assign(this, this.earlier.pop(), { wasStopped: false });
  }

  get here() {
    return this.path.at(-1);
  }

  get state() {
    return this.states.at(-1);
  }

  get won() {
    if (this.here !== this.board.finish) return false;
    // A lenient rule has stopped no move, so it judges the path as that now stands.
    const follow = (state, cell, place) =>
      state === REFUSED ? state : this.#after(state, this.path[place], cell);
    const state = this.rule.is_lenient ? this.path.slice(1).reduce(follow, 0) : this.state;
    return this.rule.finishes.includes(state);
  }

  /** The name of what the rule has against the last move, or against finishing here. */
  get refusal() {
    const isRefused = this.wasStopped || (this.here === this.board.finish && !this.won);
    return isRefused && this.rule.refusal;
  }

  centre(cell) {
    return this.board.centres.slice(2 * cell, 2 * cell + 2);
  }

  /** The cells of the things that have been picked up. Going back puts treasures down again. */
  get collected() {
    return this.path.filter((cell) => this.treasures.has(cell));
  }

  #after(state, cell, beyond) {
    return this.rule.moves[[state, cell, beyond]] ?? state;
  }

  /**
   * Make a move, and tell whether it could. Going back, or round a loop that changes nothing,
   * erases that part of the path. A rule may need the path to cross itself.
   */
  step(cell) {
    if (this.won || !this.exits[this.here].includes(cell)) return false;
    const state = this.rule.is_lenient ? 0 : this.#after(this.state, this.here, cell);
    if ((this.wasStopped = state === REFUSED)) return false;
    if (this.keys.has(cell) && !this.held.includes(cell)) this.held = [...this.held, cell];
    const { path, states } = this;
    const isReturn = (place) => states[place] === state || place === path.length - 2;
    const last = path.lastIndexOf(cell);
    const place = last >= 0 && isReturn(last) ? last : path.length;
    path.splice(place, Infinity, cell);
    states.splice(place, Infinity, state);
    this.lastVisit.set(cell, ++this.moves);
    return true;
  }

  /** Return the cells from an exit on to the next junction, dead end or end. */
  corridor(exit) {
    if (this.rule.exits) return [exit]; // such moves may cross cells, so each is made alone
    const cells = [this.here, exit];
    const stops = [this.here, this.board.start, this.board.finish, ...this.keys];
    while (this.exits[cells.at(-1)].length === 2 && !stops.includes(cells.at(-1))) {
      cells.push(this.exits[cells.at(-1)].find((cell) => cell !== cells.at(-2)));
    }
    return cells.slice(1, cells.at(-1) === this.here ? -1 : undefined); // not right round a loop
  }

  run(exit) {
    if (exit !== undefined) this.corridor(exit).every((cell) => this.step(cell));
  }

  #seen(point) {
    return seenFrom(this.centre(this.here), point, this.board);
  }

  #fit(exit, direction) {
    return dot(heading(this.centre(this.here), this.#seen(this.centre(exit))), direction);
  }

  /** Return the exit that lies most nearly in a direction, if any does. */
  toward(direction, least = 0.3) {
    const ahead = this.exits[this.here].filter((exit) => this.#fit(exit, direction) > least);
    return best(ahead, (exit) => this.#fit(exit, direction));
  }

  /**
   * Move for an arrow key.
   * A cell may have more exits than there are arrows. Each belongs to its nearest arrow, which
   * takes them in turn, so all can be reached.
   */
  byArrow(direction) {
    const nearest = (exit) => best(Object.values(ARROWS), (arrow) => this.#fit(exit, arrow));
    const own = this.exits[this.here].filter((exit) => nearest(exit) === direction);
    return best(own, (exit) => -(this.lastVisit.get(exit) ?? -1)) ?? this.toward(direction);
  }

  /** Move to a point on the path or in an adjoining corridor, or else in its direction. */
  goTo(point) {
    const here = this.centre(this.here);
    const away = (cell) => distance(this.centre(cell), point);
    if (away(this.here) < 0.5) return;
    const back = this.path.slice(0, -1).reverse();
    const runs = [back, ...this.exits[this.here].map((exit) => this.corridor(exit))];
    const target = best(runs.flat(), (cell) => -away(cell));
    if (target === undefined) return;
    const [way] = runs
      .filter((cells) => cells.includes(target))
      .sort((one, other) => one.indexOf(target) - other.indexOf(target));
    const isBeside = distance(here, point) < BESIDE;
    if (away(target) > 0.6 || (isBeside && way.indexOf(target) > 1))
      return this.run(this.toward(heading(here, point), isBeside ? 0.8 : 0.3));
    (way === back ? way.slice(0, way.indexOf(target) + 1) : way).every((cell) => this.step(cell));
  }

  /** Follow a dragged pointer for as long as each step comes nearer to it. */
  trace(point) {
    const near = (cell) => -distance(this.#seen(this.centre(cell)), this.#seen(point));
    let next;
    do next = best([this.here, ...this.exits[this.here]], near);
    while (next !== this.here && this.step(next));
  }
}
