// Says why the page could not start. It is written for browsers too old to read the other scripts.
var PATIENCE = 20000; // milliseconds
var body = document.body;
var menu = /** @type {HTMLElement} */ (document.getElementById("language"));

/** @param {string} reason The ID of a notice. */
function stop(reason) {
  if (!menu.children.length && !body.className) body.className = reason;
}

if (!window.DecompressionStream || !window.WebAssembly) stop("old-browser");
addEventListener(
  "error",
  function (event) {
    if (event.error instanceof SyntaxError) stop("old-browser");
    else if (event.error || event.target instanceof HTMLScriptElement) stop("no-download");
  },
  true,
);
setTimeout(stop, PATIENCE, "no-download");
// A script that was only slow still starts the page.
new MutationObserver(function () {
  body.classList.remove("no-download");
}).observe(menu, { childList: true });
/** @type {HTMLElement} */ (document.getElementById("reload")).onclick = function () {
  location.reload();
};
