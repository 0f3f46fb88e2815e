// What Watch can show, alone or side by side: a hunting rule, another algorithm, or a solver.
import { byId, element } from "../game/dom.js";
import { say } from "../game/strings.js";

/** @import { State } from "./state.js" */
/** @import { Options } from "./table.js" */

const HUNTS = ["rows", "backtrack", "columns", "random"];
export const SOLVERS = ["bfs", "dfs", "astar", "wall-follower", "dead-ends", "tremaux"];

/** @type {(options: Options) => string} */
export const contenderOf = ({ solver, algorithm = "hunt-and-kill", hunt = "rows" }) =>
  solver ?? (algorithm === "hunt-and-kill" ? hunt : algorithm);

/** @type {(name: string) => Options} The changes that put a contender on the stage. */
export const optionsFor = (name) =>
  SOLVERS.includes(name)
    ? { solver: name }
    : HUNTS.includes(name)
      ? { solver: "", algorithm: "", hunt: name === "rows" ? "" : name }
      : { solver: "", algorithm: name, hunt: "" };

/** @param {string} name */
export const nameKey = (name) => `${HUNTS.includes(name) ? "contender" : "choice"}.${name}`;

/** @param {string} name */
export const accountKey = (name) => `explain.${HUNTS.includes(name) ? "hunting." : ""}${name}`;

/** @param {State} state */
const algorithmsOf = ({ rows }) =>
  (rows.get("algorithm")?.choices ?? []).map(String).filter((name) => name !== "hunt-and-kill");

/**
 * Whether this maze can be carved or solved so.
 * @param {State} state
 * @param {string} name
 */
export function suits(state, name) {
  if (SOLVERS.includes(name)) return !state.hasRule;
  const { unused, barred_choices } = state.verdict;
  const isKnown = [...HUNTS, ...algorithmsOf(state)].includes(name);
  return isKnown && !unused.includes("algorithm") && !barred_choices.algorithm?.includes(name);
}

const menus = () => ["contender", "versus"].map((id) => byId(id, HTMLSelectElement));

/**
 * @param {State} state
 * @param {(changes: Options) => void} change
 */
export function offerContenders(state, change) {
  const [first, second] = menus();
  const groups = { carving: [...HUNTS, ...algorithmsOf(state)], solving: SOLVERS };
  for (const menu of [first, second])
    for (const [group, names] of Object.entries(groups)) {
      const entries = names.map((value) =>
        element("option", { value, "data-text": nameKey(value) }),
      );
      menu.append(element("optgroup", { "data-group": group }, ...entries));
    }
  first.onchange = () => {
    const staysAlike = SOLVERS.includes(first.value) === Boolean(state.solver);
    change({ ...optionsFor(first.value), ...(!staysAlike && { versus: "" }) });
  };
  second.onchange = () => change({ versus: second.value });
  byId("example").onclick = () => change({ ...optionsFor("rows"), versus: "backtrack" });
}

/** @param {State} state */
export function showContenders(state) {
  const [first, second] = menus();
  const { solver, versus } = state;
  first.value = solver ?? contenderOf(state.query());
  second.value = versus ?? "";
  for (const menu of [first, second])
    for (const group of menu.querySelectorAll("optgroup")) {
      group.label = say(`watch.${group.dataset.group}`);
      // A solver is compared with a solver, and an algorithm with an algorithm.
      group.hidden = group.disabled =
        menu === second && (group.dataset.group === "solving") !== Boolean(solver);
      for (const entry of group.querySelectorAll("option"))
        entry.disabled = !suits(state, entry.value) && entry !== first.options[0];
    }
  byId("example").hidden = !suits(state, "backtrack");
}
