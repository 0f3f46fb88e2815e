// The tiles that ask what the user is making. See `page/kinds.py`.
import { byId, element } from "../game/dom.js";
import { thumbnail } from "./thumbnails.js";

/**
 * @param {string[]} names
 * @param {(name: string) => void} chosen
 */
export function offerKinds(names, chosen) {
  for (const name of names) {
    const button = element(
      "button",
      { "data-kind-name": name },
      thumbnail(`kind-${name}`),
      element("span", { "data-text": `kind.${name}` }),
    );
    button.onclick = () => chosen(name);
    byId("kinds").append(button);
  }
}

/** @param {string} name */
export function markKind(name) {
  for (const button of byId("kinds").querySelectorAll("button"))
    button.ariaPressed = String(button.dataset.kindName === name);
}
