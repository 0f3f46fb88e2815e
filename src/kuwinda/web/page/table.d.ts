// What the Python in `page/` tells the page.
import type { Frame, Point } from "../game/board.js";
import type { Worded } from "../game/strings.js";

/** Options as a link has them: the text of each, by its name. */
export type Options = Record<string, string>;

/** See `page/forms.py`. */
export interface Form {
  name: string;
  template: string;
  parts: { name: string; kind: string; pattern: string; start: string; choices: string[] }[];
}

/** As much of an option's row as a control needs. */
export interface ControlRow {
  name: string;
  kind: string;
  default: string | number | boolean | null;
  choices: string[] | null;
  /** The key of its label, where that is not `option.NAME`. */
  label?: string;
  group?: string;
}

/** See `describe` in `page/query.py`. */
export interface Row extends ControlRow {
  forms: Form[];
  group: string;
  needs_ends: boolean;
  hides_cells: boolean;
  replaces: string[];
}

/** What goes with a maze's options. See `page/needs.py`. */
export interface Verdict {
  /** The options that must not be sent, each with the reason. */
  unmet: Record<string, Worded>;
  /** The options of which no value would do anything. */
  unused: string[];
  barred_choices: Record<string, string[]>;
  has_own_ends: boolean;
  /** The formats that can hold the maze. */
  formats: string[];
  /** The options that a book of such mazes cannot have, without levels and with them. */
  book: { plain: string[]; levelled: string[] };
}

/** See `PICKERS` in `page/thumbnails.py`. */
export interface Thumbnails {
  prefix: string;
  shows_none: boolean;
}

/** See `page/controls.py`. */
export interface Table {
  maze: Row[];
  book: Row[];
  look: string[];
  masks: string[];
  figures: string[];
  activities: string[];
  subjects: Record<string, string[]>;
  /** The options whose mazes size and draw themselves. An earlier one prevails. */
  illustrated: string[];
  kinds: Record<string, { values: Options; controls: string[] }>;
  pickers: Record<string, Thumbnails>;
  word_joins: string[];
  round_grids: string[];
  /** Those whose size is the cells along an edge. */
  folded_grids: string[];
  /** The options that a verdict depends on. */
  bearing: string[];
  verdicts: [Options, Verdict][];
  photos: boolean;
  photo_limits: { bytes: number; pixels: number };
  formats: Record<string, { options: string[]; ready: boolean }>;
}

/** See `view` in `page/handlers.py`. */
export interface View {
  svg: string;
  frame: Frame;
  id: string | null;
  grid: string;
  width: number;
  height: number;
  cells: number;
  dead_ends: number;
  ends: number[][] | null;
  has_moved_ends: boolean;
  end_points: Point[] | null;
  lost_end: { error: string; option: string; page: Worded } | null;
  wall_width: number;
  margin: number;
  warning: Worded | null;
}
