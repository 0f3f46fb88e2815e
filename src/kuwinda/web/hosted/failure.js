// A failure that Python cannot word, because it is not running.
import { inEachLanguage } from "../game/strings.js";

export class Failure extends Error {
  /** `key` names one of the "hosted." strings, and `values` fill it in. */
  constructor(key, { cause, ...values } = {}) {
    super(key, { cause });
    this.values = values;
  }

  /** The message in each language, as a `Refusal` has it. */
  get worded() {
    return inEachLanguage(`hosted.${this.message}`, this.values);
  }
}
