// The bar at the foot of the stage, for loading and for long work. It moves nothing else on the page.
import { byId } from "../game/dom.js";

const SOURCES = ["download", "start", "work"]; // the first that has news is shown
const news = {};

/** Show the `text` "loading" or "working", and any `share` that is done. With no news, hide it. */
export function showProgress(source, latest) {
  news[source] = latest;
  const shown = SOURCES.map((each) => news[each]).find(Boolean);
  const [box, bar] = [byId("progress"), byId("progress-bar")];
  box.hidden = !shown;
  if (!shown) return;
  for (const label of box.querySelectorAll("span"))
    label.hidden = label.dataset.text !== `hosted.${shown.text}`;
  if (shown.share === undefined) bar.removeAttribute("value");
  else bar.value = shown.share;
}
