// The form for a book of mazes like the one on the stage, and its preview.
import { Field } from "./controls.js";
import { byId, element } from "../game/dom.js";
import { onceForAClick } from "./downloads.js";
import { notify } from "./notices.js";
import { conflictingOptions, without } from "./options.js";
import { markFailures, placeControls } from "./panel.js";
import { allFailures, download, request, warningsIn, worded } from "./server.js";
import { keptAcrossReloads } from "./session.js";
import { inEachLanguage, say, tell } from "../game/strings.js";

const NOT_IN_BOOKS = ["width", "height", "ends", "start", "finish", "level"];
const FOR_THE_COVER = ["blurb", "cover_maze", "paper"];
const NOT_FOR_A_CLASS = ["title_page", "show_level", "ids"];
const PAUSE = 400; // milliseconds after a change, before the preview is made

function aboutTheBook(message) {
  const inBook = inEachLanguage("paper.in_book");
  return Object.fromEntries(
    Object.entries(message).map(([code, text]) => [code, `${inBook[code]}: ${text}`]),
  );
}

/** Split the form into a query and the rest of a request. Pupils' names never go in a URL. */
function asRequest({ pupils, ...query }, init = {}) {
  return [query, pupils ? { ...init, method: "POST", body: new Blob([pupils]) } : init];
}

export class Book {
  controls = new Map();
  #request = new AbortController();

  /** `settled` waits until the state has all that has been typed. */
  constructor(state, settled) {
    this.state = state;
    for (const option of state.table.book)
      this.controls.set(
        option.name,
        new Field(option, (text) => this.#changed(option.name, text), `book-${option.name}`),
      );
    placeControls(this.controls, "data-book");
    this.controls.get("pupils").input.spellcheck = false; // some browsers send the text away for it
    // A browser keeps its storage, and the forms that it could fill in again, on disk.
    this.controls.get("pupils").input.autocomplete = "off";
    const form = () => ({
      texts: [...this.controls]
        .filter(([name]) => name !== "pupils")
        .map(([name, { value }]) => [name, value]),
      followed: this.followed,
    });
    const { texts = [], followed } = keptAcrossReloads("book", form) ?? {};
    for (const [name, text] of texts)
      if (text && this.controls.has(name)) this.controls.get(name).value = text;
    this.followed = followed;
    byId("paper").ontoggle = () => this.refresh();
    onceForAClick(byId("get-book"), async () => {
      await settled();
      this.controls.get("pupils").flush();
      const [query, init] = asRequest(this.#plan().options);
      const warnings = await download("page/book", query, "book.pdf", init);
      return warnings.map(aboutTheBook);
    });
  }

  #changed(name, text) {
    this.controls.get(name).value = text || undefined; // or it would go back when it loses the focus
    this.refresh();
  }

  /** What to ask for, and the controls that would do nothing. */
  #plan() {
    const { state } = this;
    const options = without(state.bookQuery, NOT_IN_BOOKS);
    for (const [name, { value }] of this.controls) if (value) options[name] = value;
    if (!options.pupils?.trim()) delete options.pupils;
    const unused = [
      ...conflictingOptions([...state.table.maze, ...state.table.book], options),
      ...(options.cover ? [] : FOR_THE_COVER),
      ...(options.answers === "none" ? ["answers_per_page"] : []),
      ...(options.pupils ? NOT_FOR_A_CLASS : []),
      ...(options.cells ? ["ids"] : []),
    ];
    return { options: without(options, unused), unused };
  }

  /** A book climbs through the levels, unless the maze on screen has one, or would lose by it. */
  #followLevel() {
    const { level } = this.state.values;
    const sent = this.state.query();
    const lost = conflictingOptions(this.state.table.maze, { ...sent, level: "1" });
    const fitting = level ?? (lost.some((name) => sent[name]) ? "" : "1..5");
    if (fitting !== this.followed) this.controls.get("level").value = this.followed = fitting;
  }

  refresh() {
    this.#followLevel();
    const { options, unused } = this.#plan();
    for (const [name, { node }] of this.controls) node.hidden = unused.includes(name);
    this.controls.get("size").placeholder = say("paper.fills");
    this.controls.get("pupils").placeholder = say("paper.paste_class");
    this.controls.get("count").placeholder = options.pupils
      ? say("paper.each_pupil", { count: options.per_page ?? 1 })
      : "20";
    byId("book").hidden = Boolean(this.state.values.maze);
    const wanted = byId("paper").open && !byId("book").hidden && JSON.stringify(options);
    if (wanted === this.previewed) return;
    this.previewed = wanted;
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    byId("preview").ariaBusy = wanted ? "true" : null;
    this.#complain([]);
    if (!wanted) return;
    setTimeout(() => signal.aborted || this.#preview(options, signal), PAUSE);
  }

  async #preview(form, signal) {
    const [options, init] = asRequest(form, { signal });
    try {
      const response = await request("page/book-preview", options, init);
      const { pictures, pages, has_cover } = await response.json();
      byId("preview").replaceChildren(...pictures.map((src) => element("img", { src, alt: "" })));
      const files = 1 + has_cover + (options.answers === "separate");
      tell(
        byId("pages"),
        inEachLanguage("paper.pages", { pages }),
        files > 1 && inEachLanguage("paper.files", { files }),
      );
      this.#complain([], warningsIn(response));
    } catch (error) {
      const failures = await allFailures(
        error,
        this.state.table.maze,
        "page/book-preview",
        options,
        init,
      );
      if (signal.aborted) return;
      this.previewed = null;
      byId("preview").replaceChildren();
      tell(byId("pages"));
      this.#complain(failures);
    }
    byId("preview").ariaBusy = null;
  }

  #complain(failures, warnings = []) {
    // A fault in the maze's own options is already shown with its control.
    const others = markFailures(this.controls, failures).filter(
      ({ option }) => !byId(`option-${option}`)?.ariaInvalid,
    );
    notify("book-note", ...others.map(worded), ...warnings.map(aboutTheBook));
  }
}
