// A failure that Python cannot word, because it is not running.
import { inEachLanguage } from "../game/strings.js";

export class Failure extends Error {
  /**
   * @param {"crashed" | "old_browser" | "too_long"} key One of the "hosted." strings.
   * @param {{ cause?: unknown, minutes?: number }} details Its cause, and what fills it in.
   */
  constructor(key, { cause, minutes = 0 } = {}) {
    super(key, { cause });
    this.minutes = minutes;
  }

  /** The message in each language, as a `Refusal` has it. */
  get worded() {
    return inEachLanguage(`hosted.${this.message}`, { minutes: this.minutes });
  }
}
