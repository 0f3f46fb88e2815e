// The page's options: the user's choices, with the rest worked out from them afresh each time.
//
// The link holds the result, so that it gives the same maze anywhere. The choices themselves, for
// each kind of maze that was tried, are kept with the link in the browser's history, for Back and
// for a reload. Which options go together is Python's to say, in a verdict.
import { SIZE, WORDS } from "./choices.js";
import { SOLVERS, suits } from "./contenders.js";
import { Draft, REWRITTEN, photoOptions, squareOf } from "./draft.js";
import { readLink, writeLink } from "./link.js";
import { isDefault, needsQuery, nonEmpty, only, sorted, tidied, without } from "./options.js";

/** @import { Worded } from "../game/strings.js" */
/** @import { SavedDraft, Size } from "./draft.js" */
/** @import { Options, Table, Verdict } from "./table.js" */
/**
 * @typedef {object} Browser As much of the window as the state uses.
 * @property {Pick<History, "state" | "pushState" | "replaceState">} history
 * @property {{ search: string, hash: string }} location
 * @property {number} innerWidth
 */
/** @typedef {{ name: string, other: string } | { name: string, reason: Worded }} SetAside */

const PLAIN = "plain"; // the kind of a link that names none
const PAGE_KEYS = ["mode", "lang", "solver", "versus"];
const MODES = ["watch", "play", "solve", "paint"];
const SHARED = [...PAGE_KEYS, "page", "page_margin"]; // the same in every kind
const INHERITED = [...SHARED, "title", "name_line"]; // by a kind that is tried for the first time
const SPOILERS = ["solution", "distances"];
export const OWN_ENDS = ["start", "finish"];
export const COLORS = ["wall_color", "solution_color", "background"];

export const freshSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @type {(cells: string) => Options} The changes for a new mask, at its own size and reading. */
export const ownCells = (cells) => ({
  cells,
  width: "",
  height: "",
  invert_mask: "",
  mask_pixels: "",
});

/** @param {Options} options */
export const withoutSpoilers = (options) => without(options, SPOILERS);

export class State {
  language = "en"; // the one being spoken
  kind = PLAIN;
  /** @type {Options} */
  values = {};
  /** @type {string | null} */
  lastChanged = null;
  #browser;
  /** @type {Record<string, SavedDraft>} Those of the other kinds. */
  #drafts = {};
  /** @type {Map<string, Verdict>} By their queries. */
  #verdicts;
  /** @type {string[]} What was set aside before the last change. */
  #asideBefore = [];
  #peeking = false; // at the solution, during a game
  #keysAreForTiles = false;
  #endsAreLost = false; // one of the user's own ends is not a cell just now

  /**
   * @param {Table} table
   * @param {Browser} browser
   */
  constructor(table, browser) {
    this.table = table;
    this.#browser = browser;
    this.rows = new Map(table.maze.map((row) => [row.name, row]));
    this.needingEnds = table.maze.filter((row) => row.needs_ends).map(({ name }) => name);
    this.hidingCells = table.maze.filter((row) => row.hides_cells).map(({ name }) => name);
    this.#verdicts = new Map(table.verdicts.map(([query, one]) => [JSON.stringify(query), one]));
    /** The verdict on the present options or, until that comes, the last one. */
    this.verdict = table.verdicts[0][1];
    this.draft = this.#newDraft({});
    this.read();
  }

  get choices() {
    return this.draft.choices;
  }

  /** Take up the present entry of the history, or else the link. */
  read() {
    const { history, location } = this.#browser;
    const saved = history.state;
    if (saved?.drafts && saved.link === location.search + location.hash) {
      [this.kind, this.#drafts] = [saved.kind, saved.drafts];
      this.draft = new Draft(this.table, saved.drafts[saved.kind]);
    } else this.#readLink();
    this.#arrive("replaceState");
  }

  /** All in a link counts as chosen, but for what the page would have worked out for its outline. */
  #readLink() {
    // Whatever else a link has picked up on its way is dropped.
    const pairs = readLink(this.#browser.location)
      .filter(([name]) => this.rows.has(name) || [...PAGE_KEYS, "kind"].includes(name))
      .map(([name, text]) => [name, tidied(text, this.rows.get(name))]);
    const { kind, ...given } = nonEmpty(Object.fromEntries(pairs));
    const isBare = Object.keys(given).every((name) => PAGE_KEYS.includes(name));
    this.kind = Object.hasOwn(this.table.kinds, kind) ? kind : PLAIN;
    this.#drafts = {};
    if (isBare) return this.#startKind(given);

    const isWord = WORDS.some((name) => given[name]);
    const isJoined = given.mask_text && this.table.word_joins.includes(given.islands);
    const sizes = isWord
      ? [...SIZE, "landscape"]
      : given.cells || given.scene || given.photo
        ? SIZE
        : [];
    const fitted = [...sizes, isJoined && "islands"];
    const impliedEnds = this.needingEnds.some((name) => name !== "ends" && given[name]);
    this.draft = this.#newDraft({
      ...(given.mask_text && !isJoined && { islands: "" }),
      ...without(given, [...fitted, impliedEnds && "ends"]),
    });
    if (!given.scene || given.width || given.height) this.draft.useFit(only(given, fitted));
    if (!this.draft.outline && !given.scene && !given.logic) this.draft.baseSize = null;
  }

  /** @param {Options} chosen */
  #newDraft(chosen) {
    /** @type {Size} */
    const baseSize =
      this.#browser.innerWidth > 760 ? { width: 24, height: 18 } : { width: 20, height: 16 };
    const draft = new Draft(this.table, { baseSize });
    draft.choices.record({ seed: freshSeed(), ...chosen });
    return draft;
  }

  /**
   * Begin the present kind with its own values and these. Its size is only a suggestion.
   * @param {Options} inherited
   */
  #startKind(inherited) {
    const { values } = this.table.kinds[this.kind];
    const [width, height] = SIZE.map((name) => Number(values[name]));
    this.draft = this.#newDraft({ ...inherited, ...without(values, SIZE) });
    if (width) this.draft.useFit(only(values, SIZE));
    if (height) this.draft.baseSize = { width, height };
    else if (width && this.table.round_grids.includes(values.grid))
      this.draft.baseSize = squareOf(width);
  }

  /**
   * Go to a kind of maze, as it was left. Returns whether it is tried for the first time.
   * @param {string} kind
   */
  chooseKind(kind) {
    const [kept, saved] = [this.#keptOf(INHERITED), this.#drafts[kind]];
    this.kind = kind;
    if (saved) {
      this.draft = new Draft(this.table, saved);
      this.choices.record(Object.fromEntries(SHARED.map((name) => [name, kept[name] ?? null])));
    } else this.#startKind(kept);
    this.#arrive("pushState");
    return !saved;
  }

  /** Forget the choices in every kind, and go back to a plain maze. */
  reset() {
    [this.kind, this.#drafts] = [PLAIN, {}];
    this.#startKind(this.#keptOf(["mode", "lang"]));
    this.#arrive("pushState");
  }

  /** @param {string[]} names */
  #keptOf(names) {
    const { mode } = this.values;
    return only(nonEmpty({ ...this.choices.active, mode: mode !== "paint" && mode }), names);
  }

  /** @param {"pushState" | "replaceState"} method */
  #arrive(method) {
    this.lastChanged = null;
    this.#asideBefore = [];
    this.#peeking = this.#endsAreLost = this.#keysAreForTiles = false;
    this.#save(method);
  }

  /**
   * Record the user's changes, where "" clears a value. Returns whether anything changed.
   * @param {Options} changes
   * @param {boolean} amends makes them and the changes before one step for Back
   */
  change(changes, amends = false) {
    const { shown, choices } = this;
    // An empty seed is one that is being retyped.
    const names = Object.keys(changes).filter((name) => name !== "seed" || changes.seed);
    const real = names.filter((name) => changes[name] !== (shown[name] ?? ""));
    if (!real.length) return false;
    if (this.values.mode === "play" && real.join() === "solution") {
      this.#peeking = Boolean(changes.solution);
      this.#workOut();
      return true;
    }
    const isAmendment = amends && this.lastChanged === real[0];
    if (!isAmendment) this.#asideBefore = this.#setAside.map(({ name }) => name);
    choices.record(Object.fromEntries(names.map((name) => [name, changes[name] || null])));
    this.#endsAreLost = this.#keysAreForTiles = false;
    this.#peeking &&= !real.includes("mode") && !real.includes("seed");
    this.#workOut();
    // What the page would switch on again has to be remembered as off.
    for (const name of real) {
      const canBeOff = ["switch", "choice", "share"].includes(this.rows.get(name)?.kind ?? "");
      if (canBeOff && !changes[name] && this.values[name] && !choices.active[name])
        choices.record({ [name]: "" });
    }
    this.#save(isAmendment ? "replaceState" : "pushState");
    this.lastChanged = real[0];
    return true;
  }

  /** Keep `keys` for games alone until the next change. Their files hold keys that no picture can. */
  keepKeysForTiles() {
    this.#keysAreForTiles = true;
  }

  /** Do without the user's own ends until the next change, which may bring their cells back. */
  loseEnds() {
    this.#endsAreLost = true;
    this.#save("replaceState");
  }

  /**
   * Keep the options that the server worked out for the present outline.
   * @param {Options} fit
   */
  useFit(fit) {
    this.draft.useFit(fit);
    this.#save("replaceState");
  }

  /** What to ask `page/needs`, if there is no verdict on the present options yet. */
  get unjudged() {
    const query = needsQuery(this.table, this.#valuesInPlay);
    return this.#verdicts.has(JSON.stringify(query)) ? undefined : query;
  }

  /**
   * @param {Options} query
   * @param {Verdict} verdict
   */
  useVerdict(query, verdict) {
    this.#verdicts.set(JSON.stringify(query), verdict);
    this.#workOut();
  }

  /** @param {"pushState" | "replaceState"} method */
  #save(method) {
    this.#workOut();
    const { kind } = this;
    const values = without(this.values, [this.#peeking && "solution"]);
    const link = writeLink(nonEmpty({ kind: kind !== PLAIN && kind, ...values }));
    this.#drafts = { ...this.#drafts, [kind]: this.draft.toJSON() };
    this.#browser.history[method]({ link, kind, drafts: this.#drafts }, "", link);
  }

  #workOut() {
    const { choices } = this;
    const { traced, ...active } = choices.active; // `traced` marks ends given to see their path
    const { fit } = this.draft;
    const usual = nonEmpty({
      ...fit,
      ends: this.needingEnds.some((name) => active[name]) && "true",
      solution: traced && active.start && !this.#endsAreLost && "true",
    });
    const unchosen = Object.keys(usual).filter((name) => !choices.isOff(name) || name === "ends");
    const values = { ...only(usual, unchosen), ...active, ...only(fit, REWRITTEN) };
    if (!this.offersMode(values.mode)) delete values.mode;
    if (values.mode !== "watch") Object.assign(values, { solver: "", versus: "" });
    if (values.mode === "play")
      Object.assign(values, { solution: this.#peeking && "true", distances: "" });
    this.values = nonEmpty(without(values, this.#endsAreLost ? OWN_ENDS : []));
    const query = needsQuery(this.table, this.#valuesInPlay);
    this.verdict = this.#verdicts.get(JSON.stringify(query)) ?? this.verdict;
  }

  /** The values, with the ends that a game and a solver always have. */
  get #valuesInPlay() {
    return this.values.mode === "play" || this.solver
      ? { ...this.values, ends: "true" }
      : this.values;
  }

  /**
   * A maze from a file has no steps and no mask, and paint would take the place of a picture.
   * An illustrated maze has neither.
   * @param {string} mode
   */
  offersMode(mode) {
    const { active } = this.choices;
    if (this.choices.illustrated && ["watch", "paint"].includes(mode)) return false;
    if (mode === "paint")
      return !["maze", "picture", ...this.table.figures].some((name) => active[name]);
    return mode === "watch" ? !active.maze : MODES.includes(mode);
  }

  /**
   * What the controls show.
   * @returns {Options}
   */
  get shown() {
    const { values, choices } = this;
    return {
      ...values,
      ...only(choices.active, [...REWRITTEN, ...OWN_ENDS]),
      ...((values.cells || values.mask_text) && { mask: "own" }),
      ...(COLORS.some((name) => values[name]) && { theme: "own" }),
    };
  }

  /**
   * The user's choices that are not in force, each with the choice that overrides it or the reason.
   * @returns {SetAside[]}
   */
  get #setAside() {
    const { active, overridden } = this.choices;
    /** @param {string} name */
    const matters = (name) => {
      const row = this.rows.get(name);
      return row && active[name] && !isDefault(row, active[name]);
    };
    return [
      ...Object.entries(overridden).map(([name, other]) => ({ name, other })),
      ...Object.entries(this.verdict.unmet)
        .filter(([name]) => matters(name))
        .map(([name, reason]) => ({ name, reason })),
    ];
  }

  /** What the last change has set aside. That a solution goes with the ends needs no saying. */
  get newlySetAside() {
    const known = [...this.#asideBefore, "solution"];
    return this.unjudged ? [] : this.#setAside.filter(({ name }) => !known.includes(name));
  }

  /** @param {string} name */
  #inForce(name) {
    return name in this.verdict.unmet ? undefined : this.values[name];
  }

  /** Whether there is more to this maze than its walls, which are all that a solver knows. */
  get hasRule() {
    const { values, table } = this;
    return Number(values.locks) > 0 || table.activities.some((name) => values[name]);
  }

  /** The solver that Watch shows, if any. */
  get solver() {
    const { solver } = this.values;
    return SOLVERS.includes(solver) && !this.hasRule ? solver : undefined;
  }

  /** What Watch shows beside the first algorithm or solver, if anything. */
  get versus() {
    const { versus } = this.values;
    const isAlike = SOLVERS.includes(versus) === Boolean(this.solver);
    return isAlike && suits(this, versus) ? versus : undefined;
  }

  get isRound() {
    return this.table.round_grids.includes(this.#inForce("grid") ?? "");
  }

  get isFolded() {
    return this.table.folded_grids.includes(this.#inForce("grid") ?? "");
  }

  /** The option in force that makes this a worksheet, a scene, a logic maze or a photo, if any does. */
  get illustrated() {
    return this.table.illustrated.find((name) => this.#inForce(name));
  }

  get isWorksheet() {
    return this.illustrated === "practice";
  }

  get isScene() {
    return this.illustrated === "scene";
  }

  get isPhoto() {
    return this.choices.illustrated === "photo";
  }

  get isDesigned() {
    if (this.illustrated || Number(this.#inForce("locks"))) return true;
    return ["level", ...this.table.figures].some((name) => this.#inForce(name));
  }

  /** Whether the maze has ends whatever their switch says. */
  get mustHaveEnds() {
    return this.values.mode === "play" || Boolean(this.solver) || this.verdict.has_own_ends;
  }

  get hasEnds() {
    return Boolean(this.values.ends) || this.mustHaveEnds;
  }

  /**
   * Whether a format can hold the maze.
   * @param {string} suffix
   */
  suits(suffix) {
    return this.verdict.formats.includes(suffix);
  }

  /** The options that would do nothing just now. They keep their values. */
  get unused() {
    const { mode } = this.values;
    const ofMode = mode === "paint" ? this.hidingCells : mode === "play" ? ["distances"] : [];
    return [...this.verdict.unused, ...ofMode];
  }

  /**
   * What to send for a format: the maze, its ends and its look. With none, only the first two.
   * @param {string} [suffix]
   */
  query(suffix) {
    const { look, formats } = this.table;
    const { unmet, unused } = this.verdict;
    const taken = suffix ? ["solution", ...formats[suffix].options] : [];
    if (this.isScene && taken.includes("style")) taken.push("title"); // which is in its sky
    const query = without(this.#valuesInPlay, [
      ...PAGE_KEYS,
      ...Object.keys(unmet),
      ...look.filter((name) => !taken.includes(name)),
      unused.includes("marble") && "marble",
      this.#keysAreForTiles && taken.includes("style") && "keys",
    ]);
    if (taken.includes("language") && (this.language !== "en" || suffix === "html"))
      query.language ??= this.language;
    return sorted(query.photo ? { ...query, ...photoOptions(query) } : query);
  }

  /** What to send for the picture on the stage. */
  get stageQuery() {
    return without(this.query("svg"), this.values.mode === "paint" ? this.hidingCells : []);
  }

  /** What to send for a book. It fits words to its own pages, and gives no answer away. */
  get bookQuery() {
    const query = without(withoutSpoilers(this.query("pdf")), ["landscape"]);
    const own = only(this.choices.active, ["landscape", ...WORDS.filter((name) => query[name])]);
    return { ...query, ...own };
  }
}
