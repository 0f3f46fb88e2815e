// The form for a book of mazes like the one on the stage, and its preview.
import { ClassList } from "./class-list.js";
import { controlFor } from "./composite.js";
import { byId, element } from "../game/dom.js";
import { onceForAClick } from "./downloads.js";
import { ANSWER, notify } from "./notices.js";
import { without } from "./options.js";
import { markFailures, placeControls } from "./panel.js";
import { allFailures, download, request, warningsIn, worded } from "./server.js";
import { keptAcrossReloads } from "./session.js";
import { inEachLanguage, say, tell } from "../game/strings.js";

const NOT_IN_BOOKS = ["width", "height", "ends", "start", "finish", "level"];
const FOR_THE_COVER = ["blurb", "cover_maze", "paper"];
const NOT_FOR_A_CLASS = ["title_page", "show_level", "ids"];
const NOT_FOR_A_WORKSHEET = ["level", "size", "difficulty"];
const PAUSE = 400; // milliseconds after a change, before the preview is made

/** @import { Field } from "./controls.js" */
/** @typedef {Record<string, string>} Options */
/** @typedef {import("./notices.js").Worded} Worded */
/** @typedef {import("./server.js").RequestFailure} RequestFailure */
/** @typedef {import("./transport.js").Init} Init */

/** @param {Worded} message */
function aboutTheBook(message) {
  const inBook = inEachLanguage("paper.in_book");
  return Object.fromEntries(
    Object.entries(message).map(([code, text]) => [code, `${inBook[code]}: ${text}`]),
  );
}

/**
 * The size of the maze on screen, for a class's sheets. A word is fitted to the paper instead, and
 * so is a trail that spells each pupil's name, and a scene.
 * @param {Options} maze
 */
function sizeOnScreen({ width, height, mask_text, reveal_text, trail, scene }) {
  if (!width || scene || mask_text || reveal_text || trail?.includes("{")) return "";
  return height ? `${width}x${height}` : width;
}

export class Book {
  /** @type {Map<string, ReturnType<typeof controlFor>>} */
  controls = new Map();
  #request = new AbortController(); // for the preview
  /** @type {string | null} What the preview shows, or is about to. */
  #previewed = null;
  /** @type {string | null} The last book to be downloaded. Its warnings include the preview's. */
  #downloaded = null;
  #isDownloading = false;
  /** @type {{ level?: string, fitting?: string }} The level that was preset, and the maze's part. */
  #followed;

  /**
   * @param {import("./state.js").State} state
   * @param {() => Promise<unknown>} settled waits until the state has all that has been typed
   */
  constructor(state, settled) {
    this.state = state;
    for (const option of state.table.book) {
      const changed = (/** @type {string} */ text) => this.#typed(option.name, text);
      this.controls.set(option.name, controlFor(option, changed, `book-${option.name}`));
    }
    placeControls(this.controls, "data-book");
    this.pupils = new ClassList(this.#field("pupils"), () => this.#changed());
    const form = () => ({
      texts: [...this.controls]
        .filter(([name]) => name !== "pupils")
        .map(([name, { value }]) => [name, value]),
      followed: this.#followed,
    });
    const { texts = [], followed } = keptAcrossReloads("book", form) ?? {};
    for (const [name, text] of texts)
      if (text && this.controls.has(name)) this.#field(name).value = text;
    this.#followed = { ...followed };
    byId("more").ontoggle = byId("paper").ontoggle = () => this.refresh();
    onceForAClick(byId("get-book"), () => this.#download(settled));
  }

  /**
   * Take a dropped file as the class list, and bring the form into view.
   * @param {File} file
   */
  async useClassList(file) {
    for (const section of document.querySelectorAll("details"))
      section.open ||= section.contains(byId("book"));
    await this.pupils.open(file);
    this.pupils.field.node.scrollIntoView({ block: "start" });
  }

  /** Empty the form, and forget the class list. */
  reset() {
    for (const control of this.controls.values()) {
      control.release();
      control.value = undefined;
    }
    this.#followed = {};
    this.pupils.removeFile();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {Field} */ (this.controls.get(name));
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #typed(name, text) {
    this.#field(name).value = text || undefined; // or it would go back when it loses the focus
    if (name === "pupils") this.pupils.version++;
    this.#changed();
  }

  #changed() {
    notify(ANSWER); // which was about another book
    this.#downloaded = null;
    this.refresh();
  }

  /** What to ask for, a key that changes with it, and the controls that would do nothing. */
  #plan() {
    const { state } = this;
    const { body, version } = this.pupils;
    /** @type {Options} */
    const given = without(state.bookQuery, NOT_IN_BOOKS);
    const size = body && sizeOnScreen(state.bookQuery);
    if (size) given.size = size;
    for (const [name, { value }] of this.controls)
      if (value && name !== "pupils") given[name] = value;
    const unused = [
      ...state.verdict.book[given.level ? "levelled" : "plain"],
      ...(given.cover ? [] : FOR_THE_COVER),
      ...(given.answers === "none" ? ["answers_per_page"] : []),
      ...(body ? NOT_FOR_A_CLASS : ["same_sheet"]),
      ...(given.practice ? NOT_FOR_A_WORKSHEET : []),
      ...(given.scene ? ["difficulty"] : ["bleed"]),
      ...(given.cells ? ["ids"] : []),
    ];
    /** @type {Options} */
    const options = without(given, unused);
    // A low priority leaves a worker free for Make and Play. Pupils' names never go in a URL.
    /** @type {Init} */
    const init = { priority: "low", ...(body && { method: "POST", body }) };
    return { options, init, unused, key: JSON.stringify([options, version]) };
  }

  /**
   * Preset the level. A book climbs through them all, unless the maze on screen has one or would
   * lose by it. A class gets the screen's, but adding its list never undoes the user's own choice.
   */
  #followLevel() {
    const own = this.state.values.level;
    const sent = this.state.query();
    const lost = this.state.verdict.book.levelled;
    const all = sent.scene ? "1..4" : "1..5";
    const fitting = own ?? (lost.some((name) => sent[name]) ? "" : all);
    const level = this.pupils.body ? (own ?? "") : fitting;
    const [field, before] = [this.#field("level"), this.#followed];
    if (fitting !== before.fitting || field.value === before.level) field.value = level;
    this.#followed = { level, fitting };
  }

  refresh() {
    this.#followLevel();
    const { options, init, unused, key } = this.#plan();
    const isClass = Boolean(init.body);
    for (const [name, { node }] of this.controls) node.hidden = unused.includes(name);
    this.#field("size").placeholder = say(isClass ? "paper.as_shown" : "paper.fills");
    this.#field("pupils").placeholder = say("paper.paste_class");
    this.#field("count").placeholder = isClass ? (options.per_page ?? "1") : "20";
    this.#field("count").rename(isClass ? "paper.count_each" : "option.count");
    const button = byId("get-book");
    button.dataset.text = isClass ? "paper.make_sheets" : "paper.make_book";
    button.textContent = say(button.dataset.text);
    byId("book").hidden = Boolean(this.state.values.maze);
    const wanted = byId("book").closest("#book[hidden], details:not([open])") ? null : key;
    if (wanted && wanted === this.#previewed) return;
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    byId("preview").ariaBusy = wanted && "true";
    tell(byId("pages"));
    this.#complain([]);
    this.#previewed = this.#isDownloading ? null : wanted; // it is made after the download
    if (this.#previewed)
      setTimeout(() => signal.aborted || this.#preview(options, { ...init, signal }), PAUSE);
  }

  /**
   * Make the book under a progress bar, unless it is cancelled. Returns what there is to say of it.
   * @param {() => Promise<unknown>} settled
   */
  async #download(settled) {
    await settled();
    for (const control of this.controls.values()) control.flush();
    const { options, init, key } = this.#plan();
    const { version } = this.pupils;
    const cancel = new AbortController();
    const bar = /** @type {HTMLProgressElement} */ (byId("book-progress"));
    const onProgress = (/** @type {number} */ done, /** @type {number} */ total) => {
      bar.value = done / total;
    };
    bar.removeAttribute("value");
    byId("cancel-book").onclick = () => {
      cancel.abort();
      byId("get-book").focus();
    };
    if (byId("preview").ariaBusy) this.#previewed = null; // it gives way
    this.#showWork(true);
    try {
      const name = init.body ? "class.pdf" : "book.pdf";
      const watched = { ...init, signal: cancel.signal, onProgress };
      const warnings = await download("page/book", options, name, watched);
      if (version !== this.pupils.version) return [];
      if (key === this.#plan().key) notify("book-note");
      this.#downloaded = key;
      return warnings.map(aboutTheBook);
    } catch (error) {
      if (cancel.signal.aborted) return [inEachLanguage("paper.cancelled")];
      if (version !== this.pupils.version) return [];
      throw error;
    } finally {
      this.#showWork(false);
    }
  }

  /** @param {boolean} isDownloading */
  #showWork(isDownloading) {
    this.#isDownloading = isDownloading;
    byId("book-work").hidden = !isDownloading;
    if (isDownloading) byId("book-work").scrollIntoView({ block: "nearest" });
    this.refresh();
  }

  /**
   * @param {Options} options
   * @param {Init & { signal: AbortSignal }} init
   */
  async #preview(options, init) {
    try {
      const response = await request("page/book-preview", options, init);
      /** @type {{ pictures: string[], pages: number, pupils: number, has_cover: boolean }} */
      const { pictures, pages, pupils, has_cover } = await response.json();
      if (init.signal.aborted) return;
      byId("preview").replaceChildren(...pictures.map((src) => element("img", { src, alt: "" })));
      const files = 1 + Number(has_cover) + Number(options.answers === "separate");
      tell(
        byId("pages"),
        pupils > 0 && inEachLanguage("paper.pupils", { pupils }),
        inEachLanguage("paper.pages", { pages }),
        files > 1 && inEachLanguage("paper.files", { files }),
      );
      this.#complain([], this.#downloaded === this.#previewed ? [] : warningsIn(response));
    } catch (thrown) {
      const error = /** @type {RequestFailure} */ (thrown);
      const { table } = this.state;
      const failures = await allFailures(error, table, "page/book-preview", options, init);
      if (init.signal.aborted) return;
      this.#previewed = null;
      byId("preview").replaceChildren();
      this.#complain(failures);
    }
    byId("preview").ariaBusy = null;
  }

  /**
   * @param {RequestFailure[]} failures
   * @param {Worded[]} warnings
   */
  #complain(failures, warnings = []) {
    // A fault in the maze's own options is already shown with its control.
    const others = markFailures(this.controls, failures).filter(
      ({ option }) => !byId(`option-${option}`)?.ariaInvalid,
    );
    notify("book-note", ...others.map(worded), ...warnings.map(aboutTheBook));
  }
}
