// The box on the stage that tells of downloads and of long work. It moves nothing else on the page.
import { byId } from "../game/dom.js";
import { inEachLanguage, tell } from "../game/strings.js";

/** @import { DownloadNews } from "./bundles.js" */
/** @import { WorkNews } from "./pool.js" */

/** @type {DownloadNews | undefined} */
let download;
/** @type {WorkNews | undefined} */
let work;

/**
 * Values for a string such as "{done} of {total} MB".
 * @param {{ done: number, total: number }} bytes
 */
export const inMegabytes = ({ done, total }) => ({
  done: (done / 1e6).toFixed(1),
  total: (Math.max(total, 1e5) / 1e6).toFixed(1),
});

/** @param {DownloadNews | undefined} news */
export function showDownload(news) {
  download = news;
  render();
}

/** @param {WorkNews | undefined} news */
export function showWork(news) {
  work = news;
  render();
}

/** The key of what to say. A download that nobody waits for any more goes on without a word. */
function headline() {
  if (!work) return;
  if (download) return download.trouble ?? "downloading";
  if (!work.hasOwnBar) return work.isStarting ? "loading" : "working";
}

function render() {
  const key = headline();
  byId("progress").hidden = !key;
  if (!key) return;
  tell(byId("progress-text"), inEachLanguage(`hosted.${key}`));
  tell(
    byId("progress-size"),
    download && inEachLanguage("hosted.megabytes", inMegabytes(download)),
  );
  const share = download ? download.done / download.total : work?.share;
  if (share === undefined) byId("progress-bar").removeAttribute("value");
  else byId("progress-bar").setAttribute("value", String(share));
  byId("retry").hidden = !download?.trouble;
  byId("retry").onclick = download?.retry ?? null;
}
