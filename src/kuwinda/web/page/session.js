// What a reload would lose, and a link should not hold: a game, and the book's form without names.

/**
 * Return what was kept under a name, and keep what `current` gives whenever the page is left.
 * @param {string} name
 * @param {() => unknown} current
 */
export function keptAcrossReloads(name, current) {
  const key = `kuwinda.${name}`;
  try {
    const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
    const keep = () => sessionStorage.setItem(key, JSON.stringify(current() ?? null));
    addEventListener("pagehide", keep);
    document.addEventListener("visibilitychange", keep); // a phone may give no other notice
    return kept;
  } catch {
    return null; // some browsers allow no storage
  }
}
