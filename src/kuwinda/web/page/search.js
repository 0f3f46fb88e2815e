// Narrows a picker's many pictures down, by subject or by name.
import { element } from "../game/dom.js";

/** Put a menu of subjects and a search box above a picker. `subjects` has each one's pictures. */
export function addSearch(picker, subjects) {
  const entry = (value) => element("option", { value, "data-text": `subject.${value || "all"}` });
  const menu = element(
    "select",
    { id: "subject", "data-label": "subject" },
    ...["", ...Object.keys(subjects)].map(entry),
  );
  const box = element("input", { id: "search", type: "search", autocomplete: "off" });
  const label = element("label", {}, element("span", { "data-text": "search" }), box);
  const nothing = element("p", { class: "hint", "data-text": "search.nothing", role: "status" });
  const row = element("div", { class: "search" }, menu, label);
  nothing.hidden = true;

  const has = (subject, name) => subjects[subject].includes(name);
  // A picture answers to its name in links, and to its own and its subjects' on the page.
  const wordsOf = (tile, name) => {
    const own = [...menu.options].filter(({ value }) => value && has(value, name));
    return [name, tile.textContent, ...own.map(({ text }) => text)].join(" ").toLowerCase();
  };
  row.oninput = ({ target }) => {
    if (target === box) menu.value = "";
    else box.value = "";
    const wanted = box.value.trim().toLowerCase();
    for (const tile of picker.list.children) {
      const name = tile.firstChild.value;
      const isOfSubject = !menu.value || !name || has(menu.value, name);
      tile.hidden = !isOfSubject || !wordsOf(tile, name).includes(wanted);
    }
    nothing.hidden = Boolean(picker.list.querySelector(".tile:not([hidden])"));
  };
  row.onchange = (event) => event.stopPropagation(); // it is no choice of a picture
  picker.list.before(row, nothing);
}
