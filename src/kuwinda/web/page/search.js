// Narrows a picker's many pictures down, by subject or by name.
import { element } from "../game/dom.js";

/** @import { Picker } from "./pickers.js" */

/**
 * Put a menu of subjects and a search box above a picker. Returns a function that clears both.
 * @param {Picker} picker
 * @param {Record<string, string[]>} subjects each one's pictures
 * @param {string} [prefix] tells its controls' ids from those of another picker
 */
export function addSearch(picker, subjects, prefix = "") {
  const entries = ["", ...Object.keys(subjects)].map((value) =>
    element("option", { value, "data-text": `subject.${value || "all"}` }),
  );
  const menu = element("select", { id: `${prefix}subject`, "data-label": "subject" }, ...entries);
  const box = element("input", { id: `${prefix}search`, type: "search", autocomplete: "off" });
  const label = element("label", {}, element("span", { "data-text": "search" }), box);
  const nothing = element("p", { class: "hint", "data-text": "search.nothing", role: "status" });
  const row = element("div", { class: "search" }, menu, label);
  nothing.hidden = true;

  function narrow() {
    const wanted = box.value.trim().toLowerCase();
    nothing.hidden = false;
    for (const [name, tile] of picker.tiles) {
      if (!name) continue; // "None" is always there
      // A picture answers to its name in links, and to its own and its subjects' on the page.
      const own = entries.filter(({ value }) => subjects[value]?.includes(name));
      const words = [name, tile.textContent, ...own.map(({ text }) => text)].join(" ");
      const isOfSubject = !menu.value || own.some(({ selected }) => selected);
      tile.hidden = !isOfSubject || !words.toLowerCase().includes(wanted);
      nothing.hidden ||= !tile.hidden;
    }
  }

  row.oninput = ({ target }) => {
    if (target === box) menu.value = "";
    else box.value = "";
    narrow();
  };
  box.onkeydown = ({ key }) => {
    const matches = [...picker.tiles].filter(([name, tile]) => name && !tile.hidden);
    if (key === "Enter" && matches.length === 1) matches[0][1].querySelector("input")?.click();
  };
  row.onchange = (event) => event.stopPropagation(); // it is no choice of a picture
  picker.list.before(row, nothing);
  return () => {
    menu.value = box.value = "";
    narrow();
  };
}
