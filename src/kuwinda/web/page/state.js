// The page's options: the user's choices, with the rest worked out from them afresh each time.
//
// The link holds the result, so that it gives the same maze anywhere. The choices themselves are
// kept with the link in the browser's history, for Back and for a reload.
import { Choices, SIZE, WORDS } from "./choices.js";
import { conflictingOptions, nonEmpty, only, tidied, without } from "./options.js";

const PAGE_KEYS = ["mode", "lang"];
const WORD_JOINS = ["chain", "baseline"]; // rules for `islands` that the page has put in its links
const MODES = ["watch", "play", "solve", "paint"];
export const OWN_ENDS = ["start", "finish"];
export const COLORS = ["wall_color", "solution_color", "background"];
const SPOILERS = ["solution", "distances"];
const REWRITTEN = [...WORDS, "cells", "invert_mask", "mask_pixels"]; // a fit's own forms of choices
const KEPT_FITS = 20;

const usualSize = () => (innerWidth > 760 ? { width: 24, height: 18 } : { width: 20, height: 16 });
export const freshSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);
/** The changes for a new mask of the user's own, which starts at its own size and reading. */
export const ownCells = (cells) => ({
  cells,
  width: "",
  height: "",
  invert_mask: "",
  mask_pixels: "",
});
export const withoutSpoilers = (options) => without(options, SPOILERS);

export class State {
  language = "en"; // the one being spoken
  lastChanged = null;
  #peeking = false; // at the solution, during a game
  #keysAreForTiles = false;
  #endsAreLost = false; // one of the user's own ends is not a cell just now

  /** `table` is the server's description of options and formats. */
  constructor(table) {
    this.table = table;
    this.rows = new Map(table.maze.map((row) => [row.name, row]));
    const namesOf = (test) => table.maze.filter(test).map(({ name }) => name);
    this.needingEnds = namesOf((row) => row.needs_ends);
    this.hidingCells = namesOf((row) => row.hides_cells);
    this.read();
  }

  /** Take up the present entry of the history, or else the link. */
  read() {
    const saved = history.state;
    this.lastChanged = null;
    this.#peeking = this.#endsAreLost = this.#keysAreForTiles = false;
    if (saved?.link === location.search) {
      this.choices = new Choices(this.rows, saved.choices);
      [this.fits, this.baseSize] = [new Map(saved.fits), saved.baseSize];
    } else this.#readLink();
    this.#save("replaceState");
  }

  /** All in a link counts as chosen, but for what the page would have worked out for its outline. */
  #readLink() {
    // Whatever else a link has picked up on its way is dropped.
    const pairs = [...new URLSearchParams(location.search)]
      .filter(([name]) => this.rows.has(name) || PAGE_KEYS.includes(name))
      .map(([name, text]) => [name, tidied(text, this.rows.get(name))]);
    const given = nonEmpty(Object.fromEntries(pairs));
    const isWord = WORDS.some((name) => given[name]);
    const fitted = isWord ? [...SIZE, "landscape"] : given.cells ? SIZE : [];
    const joined = given.mask_text && WORD_JOINS.includes(given.islands);
    const isBare = Object.keys(given).every((name) => PAGE_KEYS.includes(name));
    const impliedEnds = this.needingEnds.some((name) => name !== "ends" && given[name]);
    this.#begin(
      {
        ...(given.mask_text && { islands: "" }),
        ...without(given, [...fitted, impliedEnds && "ends"]),
        ...(joined && { islands: null }),
      },
      only(given, [...fitted, joined && "islands"]),
    );
    if (!isBare && !this.#outline) this.baseSize = null;
  }

  /** Put a starting point in the place of all choices. Its size is only a suggestion. */
  startAfresh(options) {
    const { lang, mode } = this.values;
    const [width, height] = SIZE.map((name) => Number(options[name]));
    const chosen = nonEmpty({ ...without(options, SIZE), lang, mode: mode !== "paint" && mode });
    this.#begin(chosen, width ? only(options, SIZE) : null);
    const side = Math.round(width * Math.sqrt(Math.PI)); // of a square as large as the rings
    if (height) this.baseSize = { width, height };
    else if (width && this.isRound) this.baseSize = { width: side, height: side };
    this.#save("pushState");
  }

  #begin(chosen, fit) {
    this.choices = new Choices(this.rows);
    this.choices.record({ seed: freshSeed(), ...chosen });
    [this.fits, this.baseSize] = [new Map(), usualSize()];
    this.#peeking = this.#endsAreLost = this.#keysAreForTiles = false;
    if (fit && this.#sizedBy) this.fits.set(this.#fitKey, fit);
    this.#workOut();
  }

  /**
   * Record the user's changes, where "" clears a value. Returns whether anything changed.
   * With `amends`, they and the changes before are one step for Back.
   */
  change(changes, amends = false) {
    const { shown, choices } = this;
    const differs = (name) => changes[name] !== (shown[name] ?? "");
    // An empty seed is one that is being retyped.
    const real = Object.keys(changes).filter(
      (name) => differs(name) && (name !== "seed" || changes.seed),
    );
    if (!real.length) return false;
    if (this.values.mode === "play" && real.join() === "solution") {
      this.#peeking = Boolean(changes.solution);
      this.#workOut();
      return true;
    }
    const recorded = Object.keys(changes).filter((name) => name !== "seed" || changes.seed);
    choices.record(Object.fromEntries(recorded.map((name) => [name, changes[name] || null])));
    this.#endsAreLost = this.#keysAreForTiles = false;
    this.#peeking &&= !real.includes("mode") && !real.includes("seed");
    this.#workOut();
    // What the page would switch on again has to be remembered as off.
    const comesBack = (name) =>
      !changes[name] &&
      this.values[name] &&
      !choices.active[name] &&
      ["switch", "choice", "share"].includes(this.rows.get(name)?.kind);
    for (const name of real.filter(comesBack)) choices.record({ [name]: "" });
    this.#save(amends && this.lastChanged === real[0] ? "replaceState" : "pushState");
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

  #save(method) {
    this.#workOut();
    const link = `?${new URLSearchParams(without(this.values, [this.#peeking && "solution"]))}`;
    const { choices, baseSize } = this;
    const fits = [...this.fits].slice(-KEPT_FITS);
    history[method]({ link, choices: choices.toJSON(), fits, baseSize }, "", link);
  }

  /** The name of the option that gives the maze its outline or its figure, if one does. */
  get #outline() {
    const { active } = this.choices;
    const { masks, figures } = this.table;
    return active.maze ? undefined : [...masks, ...figures].find((name) => active[name]);
  }

  /** The name of the option that decides the size, if one does: an outline, or else an activity. */
  get #sizedBy() {
    const { active } = this.choices;
    return (
      this.#outline ??
      (active.maze ? undefined : this.table.activities.find((name) => active[name]))
    );
  }

  /** All that the worked-out size depends on. */
  get fitQuery() {
    const { active } = this.choices;
    const name = this.#sizedBy;
    const { activities } = this.table;
    if (activities.includes(name))
      return only(active, [
        ...activities,
        "grid",
        "weave",
        "level",
        "page",
        "page_margin",
        "landscape",
      ]);
    const query = only(active, [name, !this.table.figures.includes(name) && "grid"]);
    if (name === "cells") return { ...query, ...only(active, [...SIZE, ...REWRITTEN]) };
    if (!WORDS.includes(name))
      return {
        ...query,
        ...only(active, ["invert_mask", ...(name === "reveal" ? [] : activities)]),
      };
    const way = this.choices.isOff("landscape") && { landscape: "false" };
    return { ...query, ...only(active, ["page", "page_margin", "landscape"]), ...way };
  }

  get #fitKey() {
    return JSON.stringify(Object.entries(this.fitQuery).sort());
  }

  /** The option that decides the size, if that is still to be worked out. */
  get unfitted() {
    const name = this.#sizedBy;
    const isSized =
      name === "reveal" || (["mask", "picture"].includes(name) && this.choices.active.width);
    return isSized || this.fits.has(this.#fitKey) ? undefined : name;
  }

  /** Keep the options that the server worked out for the present outline. */
  useFit(fit) {
    this.fits.set(this.#fitKey, fit);
    this.#save("replaceState");
  }

  #fit({ grid, width }) {
    if (this.#sizedBy) {
      const fit = this.fits.get(this.#fitKey) ?? {};
      return width && this.#outline && this.#outline !== "cells" ? without(fit, SIZE) : fit;
    }
    if (!this.baseSize) return {};
    const { width: across, height: down } = this.baseSize;
    return this.table.round_grids.includes(grid)
      ? { width: String(Math.round(Math.sqrt((across * down) / Math.PI))) }
      : { width: String(across), height: String(down) };
  }

  #workOut() {
    const { choices } = this;
    const { traced, ...active } = choices.active; // `traced` marks ends given to see their path
    const fit = this.#fit(active);
    const hasEnds = this.needingEnds.some((name) => active[name]);
    const implied = {
      ends: hasEnds && "true",
      solution: traced && active.start && !this.#endsAreLost && "true",
    };
    const usual = { ...fit, ...implied };
    const unchosen = Object.keys(usual).filter((name) => !choices.isOff(name) || name === "ends");
    const values = { ...only(usual, unchosen), ...active, ...only(fit, REWRITTEN) };
    const needsSteps = ["watch", "paint"].includes(values.mode);
    if (!MODES.includes(values.mode) || (values.maze && needsSteps)) delete values.mode;
    if (WORD_JOINS.includes(values.islands) && !values.mask_text) delete values.islands;
    if (values.mode === "play")
      Object.assign(values, { solution: this.#peeking && "true", distances: "" });
    this.values = nonEmpty(without(values, this.#endsAreLost ? OWN_ENDS : []));
  }

  /** What the controls show. */
  get shown() {
    const { values, choices } = this;
    const typed = only(choices.active, [...REWRITTEN, ...OWN_ENDS]);
    return {
      ...values,
      ...typed,
      ...((values.cells || values.mask_text) && { mask: "own" }),
      ...(COLORS.some((name) => values[name]) && { theme: "own" }),
    };
  }

  /** The options of the sheet, which are not any one maze's. */
  get paper() {
    return only(this.choices.active, ["title", "page", "page_margin", "name_line"]);
  }

  get isRound() {
    return this.table.round_grids.includes(this.values.grid) && !this.conflicting.includes("grid");
  }

  get isTiled() {
    const grid = this.values.maze?.match(/^[a-z]+/)?.[0] ?? this.query().grid ?? "square";
    return this.table.tiled_grids.includes(grid);
  }

  /** The edges that are joined, "sides" or "both", if any are. */
  get wrap() {
    return this.values.maze?.match(/^[a-z]+-([a-z]+)/)?.[1] ?? this.query().wrap;
  }

  get #isWoven() {
    return Number(this.query().weave) > 0;
  }

  /** Whether a format can hold the maze. */
  suits(suffix) {
    const { tiled, options } = this.table.formats[suffix];
    if (tiled) return this.isTiled && !this.#isWoven && !this.wrap;
    if (options.includes("wall_height")) return !this.#isWoven && this.wrap !== "both";
    return true;
  }

  /** The options that a format takes for this maze. A marble needs a flat one, with a rim. */
  #optionsOf(suffix) {
    const names = ["solution", ...this.table.formats[suffix].options];
    return names.filter((name) => name !== "marble" || !(this.wrap || this.#isWoven));
  }

  get isDesigned() {
    const designing = ["level", ...this.table.figures];
    return designing.some((name) => this.values[name] && !this.conflicting.includes(name));
  }

  /** Whether the maze comes with its ends, as a designed puzzle and a chain of letters do. */
  get #bringsEnds() {
    return this.isDesigned || (this.values.islands === "chain" && !this.values.invert_mask);
  }

  get hasEnds() {
    return Boolean(this.values.ends) || this.values.mode === "play" || this.#bringsEnds;
  }

  /** The options that the server would refuse just now. They keep their values, but are not sent. */
  get conflicting() {
    return conflictingOptions(this.table.maze, this.values);
  }

  /** The conflicting options, and those that would make no difference to what is shown. */
  get unused() {
    const { values, table } = this;
    const hasShape = table.masks.some((name) => values[name]) && !values.reveal;
    const offered = Object.keys(table.formats)
      .filter((suffix) => table.formats[suffix].ready && this.suits(suffix))
      .flatMap((suffix) => this.#optionsOf(suffix));
    return [
      ...this.conflicting,
      ...(values.mode === "paint" ? this.hidingCells : []),
      ...(values.mode === "play" ? ["distances"] : []),
      ...(values.mode === "play" || this.#bringsEnds ? ["ends"] : []),
      ...(this.hasEnds ? [] : ["solution_color"]),
      ...(values.maze || values.picture || (!hasShape && (this.isTiled || this.isRound))
        ? ["outline"]
        : []),
      ...table.look.filter((name) => !offered.includes(name)),
    ];
  }

  /** What to send for a format: the maze, its ends and its look. With none, only the first two. */
  query(suffix) {
    const { look } = this.table;
    const used = suffix ? this.#optionsOf(suffix) : [];
    const query = without(
      { ...this.values, ...(this.values.mode === "play" && { ends: "true" }) },
      [...PAGE_KEYS, ...this.conflicting, ...look.filter((name) => !used.includes(name))],
    );
    if (this.#keysAreForTiles && used.includes("style")) delete query.keys;
    if (used.includes("language") && (this.language !== "en" || suffix === "html"))
      query.language ??= this.language;
    return Object.fromEntries(Object.entries(query).sort());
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
