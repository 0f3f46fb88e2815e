// Starting points: each sets everything for one kind of maze, in one click.
import { byId, element } from "../game/dom.js";
import { thumbnail } from "./thumbnails.js";

export function offerStarts(starts, chosen) {
  for (const [name, options] of Object.entries(starts)) {
    const button = element(
      "button",
      { "data-start": name },
      thumbnail(`start-${name}`),
      element("span", { "data-text": `start.${name}` }),
    );
    button.onclick = () => chosen(Object.fromEntries(new URLSearchParams(options)));
    byId("starts").append(button);
  }
}
