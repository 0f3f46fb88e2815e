// The form for a book of mazes like the one on the stage, and its preview.
import { Field } from "./controls.js";
import { byId, element } from "./dom.js";
import { onceForAClick } from "./downloads.js";
import { notify } from "./notices.js";
import { conflictingOptions, without } from "./options.js";
import { markFailures, placeControls } from "./panel.js";
import { allFailures, download, request, warningsIn, worded } from "./server.js";
import { keptAcrossReloads } from "./session.js";
import { inEachLanguage, say, tell } from "./strings.js";

const NOT_IN_BOOKS = ["width", "height", "ends", "start", "finish", "level"];
const FOR_THE_COVER = ["blurb", "cover_maze", "paper"];
const PAUSE = 400; // milliseconds after a change, before the preview is made

function aboutTheBook(message) {
  const inBook = inEachLanguage("paper.in_book");
  return Object.fromEntries(
    Object.entries(message).map(([code, text]) => [code, `${inBook[code]}: ${text}`]),
  );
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
    this.controls.get("count").placeholder = "20";
    const form = () => ({
      texts: [...this.controls].map(([name, { value }]) => [name, value]),
      followed: this.followed,
    });
    const { texts = [], followed } = keptAcrossReloads("book", form) ?? {};
    for (const [name, text] of texts)
      if (text && this.controls.has(name)) this.controls.get(name).value = text;
    this.followed = followed;
    byId("paper").ontoggle = () => this.refresh();
    onceForAClick(byId("get-book"), async () => {
      await settled();
      const warnings = await download("page/book", this.#plan().options, "book.pdf");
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
    const unused = [
      ...conflictingOptions([...state.table.maze, ...state.table.book], options),
      ...(options.cover ? [] : FOR_THE_COVER),
      ...(options.answers === "none" ? ["answers_per_page"] : []),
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

  async #preview(options, signal) {
    try {
      const response = await request("page/book-preview", options, { signal });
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
        { signal },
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
