// The page's whole state is its URL's query: options as text, and two keys of the page's own.

const PAGE_KEYS = ["mode", "lang"];
const MODES = ["watch", "play", "solve", "paint"];
export const COLORS = ["wall_color", "solution_color", "background"];

const usualSize = () => ({
  width: innerWidth > 760 ? "24" : "20",
  height: innerWidth > 760 ? "18" : "16",
});

export const isOn = (text) => /^(true|1|yes|on)$/i.test(text);
export const without = (options, names) =>
  Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
export const freshSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** The figure "own" is the shape that is there already. */
const setsFigure = ({ reveal, reveal_text }) => reveal_text || (reveal && reveal !== "own");
export const replacesShape = (changes) =>
  changes.mask || changes.mask_text || "cells" in changes || setsFigure(changes);

/** The options that the server's rules say would do nothing, given these values. */
export function conflictingOptions(options, given) {
  const judge = (values) => {
    const holds = ({ without, with: others, choices }) =>
      without
        ? !without.some((name) => values[name])
        : others.some((name) => (choices.length ? choices.includes(values[name]) : values[name]));
    return options.filter(({ conflicts }) => conflicts.some(holds)).map(({ name }) => name);
  };
  // Such an option is not sent, and so conflicts with no other.
  const unsent = judge(given);
  const values = options.map(({ name, default: usual }) => [
    name,
    unsent.includes(name) ? usual : (given[name] ?? usual),
  ]);
  return judge({ ...given, ...Object.fromEntries(values) });
}

/** A value from a typed link, spelt as its control would spell it. One that is wrong stays wrong. */
function tidied(text, { kind, choices, default: usual } = {}) {
  const word = text.trim().toLowerCase();
  if (kind === "switch" && /^(false|0|no|off)$/.test(word)) return usual ? "false" : "";
  if (kind === "switch" && isOn(word)) return "true";
  if (kind === "share" && /^[\d.]+%$/.test(word)) return String(parseFloat(word) / 100);
  const spellings = kind ? [word, String(Number(word))] : [];
  return spellings.find((each) => choices?.includes(each)) ?? (kind ? text : word);
}

export class State {
  language = "en"; // the one being spoken
  endsAreLost = false; // the user's own are kept, but one of them is not a cell just now

  /** `table` is the server's description of options and formats. */
  constructor(table) {
    this.table = table;
    this.options = new Map(table.maze.map((option) => [option.name, option]));
    const namesOf = (test) => table.maze.filter(test).map(({ name }) => name);
    const formats = Object.values(table.formats);
    this.needingEnds = namesOf((option) => option.needs_ends);
    this.hidingCells = namesOf((option) => option.hides_cells);
    this.forTiles = table.look.filter((name) =>
      formats.every(({ tiled, options }) => tiled || !["solution", ...options].includes(name)),
    );
    this.read();
  }

  read() {
    // Whatever else a link has picked up on its way is dropped.
    const { options } = this;
    const pairs = [...new URLSearchParams(location.search)]
      .filter(([name]) => options.has(name) || PAGE_KEYS.includes(name))
      .map(([name, text]) => [name, tidied(text, options.get(name))]);
    this.#begin(Object.fromEntries(pairs));
    this.lastChanged = null;
    history.replaceState(null, "", this.#url());
  }

  /** Put these options in the place of all that there are. */
  startAfresh(options) {
    const { lang, mode } = this.values;
    this.#begin({ ...options, lang, mode: mode === "paint" ? "" : mode });
    history.pushState(null, "", this.#url());
  }

  #begin(given) {
    const isBare = Object.keys(given).every((name) => !given[name] || PAGE_KEYS.includes(name));
    this.values = { ...(isBare && usualSize()), ...given };
    this.#settle(this.needingEnds.some((name) => given[name]));
  }

  #settle(wantsEnds) {
    const { values } = this;
    if (wantsEnds) values.ends = "true";
    if (!MODES.includes(values.mode) || (values.maze && ["watch", "paint"].includes(values.mode)))
      delete values.mode;
    values.seed ||= freshSeed();
    for (const [name, text] of Object.entries(values)) if (!text) delete values[name];
  }

  #url() {
    return `?${new URLSearchParams(this.values)}`;
  }

  /**
   * Apply changes, and drop what they make meaningless. Returns whether anything changed.
   * With `amends`, they and the changes before are one step for Back.
   */
  change(changes, amends = false) {
    const { values } = this;
    if (changes.seed === "") changes = { ...changes, seed: values.seed }; // a new one is on its way
    const real = Object.keys(changes).filter((name) => changes[name] !== (values[name] ?? ""));
    if (!real.length) return false;
    const touched = (...names) => names.some((name) => real.includes(name));
    const set = (...names) => names.some((name) => real.includes(name) && changes[name]);
    const { masks, figures } = this.table;
    // The figure "own" and the mask that it draws belong together.
    const kept = changes.reveal === "own" ? masks : setsFigure(values) ? [] : ["reveal"];
    const replaced = real.flatMap(
      (name) => (changes[name] && this.options.get(name)?.replaces) || [],
    );
    const dropped = [
      ...replaced.filter((name) => !kept.includes(name) || (name === "reveal" && set(...figures))),
      ...(set(...figures) && setsFigure(changes) ? ["width", "height"] : []),
      ...(set(...masks) ? ["height"] : []),
      ...(set(...masks) && values.mode === "paint" ? ["invert_mask"] : []),
      ...(set("mask") && (values.mask_text || values.cells) ? ["width"] : []),
      ...(set("mask_text") && !values.mask_text ? ["width"] : []),
      ...(touched("maze") || (this.endsAreLost && touched("seed")) ? ["start", "finish"] : []),
      ...(values.cells && touched("width", "grid") ? ["height"] : []),
      ...(touched("ends") && !changes.ends ? this.needingEnds : []),
    ];
    for (const name of dropped) delete values[name];
    Object.assign(values, changes);
    this.#settle(set(...this.needingEnds));
    if (touched(...masks) && !masks.some((name) => values[name]) && !setsFigure(values))
      delete values.reveal;
    const outlines = [...masks, ...figures];
    if (touched(...outlines) && !outlines.some((name) => values[name])) {
      delete values.invert_mask;
      if (!values.width || touched("mask_text")) Object.assign(values, usualSize());
    }
    if (touched("mask_text", "reveal_text") && !set("mask_text", "reveal_text"))
      delete values.landscape;
    if (values.islands === "baseline" && !values.mask_text) delete values.islands;
    history[amends && this.lastChanged === real[0] ? "replaceState" : "pushState"](
      null,
      "",
      this.#url(),
    );
    this.lastChanged = real[0];
    return true;
  }

  /** Drop ends that a choice has done away with. Those lost to typing may yet come back. */
  forgetLostEnds() {
    if (!["grid", "invert_mask", "islands", "mask"].includes(this.lastChanged)) return false;
    this.values = without(this.values, ["start", "finish"]);
    history.replaceState(null, "", this.#url());
    return true;
  }

  /** The options of the sheet, which are not any one maze's. */
  get paper() {
    const { title, page, page_margin } = this.values;
    return { title, page, page_margin };
  }

  get isRound() {
    return this.table.round_grids.includes(this.values.grid) && !this.conflicting.includes("grid");
  }

  get isTiled() {
    const grid = this.values.maze?.match(/^[a-z]+/)?.[0] ?? this.query().grid ?? "square";
    return this.table.tiled_grids.includes(grid);
  }

  /** The options that the server would refuse just now. They keep their values, but are not sent. */
  get conflicting() {
    return conflictingOptions(this.table.maze, this.values);
  }

  /** Those, and the ones that it would take but that would make no difference to what is shown. */
  get unused() {
    const { values, table } = this;
    const hasShape = table.masks.some((name) => values[name]) && !values.reveal;
    return [
      ...this.conflicting,
      ...(values.mode === "watch"
        ? [...this.needingEnds, ...this.hidingCells, "solution_color"]
        : []),
      ...(values.mode === "paint" ? this.hidingCells : []),
      ...(values.mode === "play" || this.isDesigned ? ["ends"] : []),
      ...(this.hasEnds ? [] : ["solution_color"]),
      ...(values.maze || (!hasShape && (this.isTiled || this.isRound)) ? ["outline"] : []),
      ...(this.isTiled ? [] : this.forTiles),
      ...(table.formats.stl.ready ? [] : ["wall_height"]),
    ];
  }

  get isDesigned() {
    return ["level", ...this.table.figures].some(
      (name) => this.values[name] && !this.conflicting.includes(name),
    );
  }

  get hasEnds() {
    return Boolean(this.values.ends) || this.values.mode === "play" || this.isDesigned;
  }

  /** What to send for a format: the maze, its ends and its look. With no format, only the first two. */
  query(suffix) {
    const { look, formats } = this.table;
    const used = suffix ? ["solution", ...formats[suffix].options] : [];
    const query = without(
      { ...this.values, ...(this.values.mode === "play" && { ends: "true" }) },
      [...PAGE_KEYS, ...this.conflicting, ...look.filter((name) => !used.includes(name))],
    );
    if (used.includes("language") && (this.language !== "en" || suffix === "html"))
      query.language ??= this.language;
    return Object.fromEntries(Object.entries(query).sort());
  }

  /** For the picture on the stage, or with no format for its cells. */
  stageQuery(suffix) {
    const { mode } = this.values;
    return without(
      this.query(suffix),
      { watch: [...this.needingEnds, ...this.hidingCells], paint: this.hidingCells }[mode] ?? [],
    );
  }

  /** For a file, which has the ends that the stage shows. */
  fileQuery(suffix) {
    return without(this.query(suffix), this.endsAreLost ? ["start", "finish"] : []);
  }
}
