// Messages. Each source has a place of its own, and one that two sources give is shown once.
import { byId, element } from "../game/dom.js";
import { tell } from "../game/strings.js";

/** @typedef {Record<string, string>} Worded A message in each language. */
/** @typedef {Worded | false | null | undefined} MaybeWorded */

/** @type {Map<string, Worded[]>} Each source's messages, the latest source last. */
const sources = new Map();
/** @type {Set<string>} */
const dismissed = new Set();

/** The source that answers a click. What is fetched ahead may come later, and must not move it. */
export const ANSWER = "download-note";

/**
 * Return the element for a source's messages. Unless the page has one, it goes under the maze.
 * @param {string} id
 */
export function notice(id) {
  if (!byId(id)) {
    const node = element("p", { id, class: "notice", role: "alert" });
    node.onclick = () => {
      dismissed.add(id);
      render();
    };
    byId("notices").append(node);
  }
  return byId(id);
}

/**
 * Show messages that come in each language, or none. One that was clicked away stays away.
 * @param {string} id
 * @param {...MaybeWorded} messages
 */
export function notify(id, ...messages) {
  const given = messages.filter((message) => !!message);
  if (JSON.stringify(given) === JSON.stringify(sources.get(id) ?? [])) return;
  dismissed.delete(id);
  sources.delete(id);
  sources.set(id, given);
  render();
}

function render() {
  const seen = new Set();
  const ranked = [...sources].reverse().sort(([a], [b]) => +(b === ANSWER) - +(a === ANSWER));
  for (const [id, messages] of ranked) {
    const fresh = messages.filter(({ en }) => !seen.has(en) && seen.add(en));
    tell(notice(id), ...(dismissed.has(id) ? [] : fresh));
  }
}
