// The hosted page's transport. The build has made some answers, JavaScript makes those about a
// plain maze, and Python in workers makes the rest.
import { byId } from "../game/dom.js";
import { plainAnswer } from "../maze/answers.js";
import { Bundles } from "./bundles.js";
import { Download } from "./download.js";
import { Failure } from "./failure.js";
import { Offline } from "./offline.js";
import { forPython, svgToPng } from "./pictures.js";
import { Pool } from "./pool.js";
import { showDownload, showWork } from "./progress.js";
import { PythonWorker } from "./python-worker.js";
import { BUNDLE_BYTES, EMBEDDED, PLAIN_FACTS, THUMBNAILS } from "./site.js";

/** @import { Init } from "../page/transport.js" */

export const NO_ANSWER = "hosted.no_download";

const SCREEN_DPI = 96;
const VERSION_FOLDER = new URL("../../", import.meta.url);

const bundles = new Bundles(VERSION_FOLDER, BUNDLE_BYTES, showDownload);
const pool = new Pool(() => new PythonWorker(bundles), bundles, showWork);
const offline = new Offline(VERSION_FOLDER, bundles);

// Python is downloaded only when something needs it, and the rest of the site follows it. Once it
// is stored, starting it early costs no data.
pool.onIdle = () => offline.storeIfConvenient();
offline.onStored = () => pool.warmUp();
bundles.onTrouble = () => offline.lookForNewVersion();
addEventListener("online", () => bundles.retry());
showWork(undefined);
// The page fills this menu when it has its words.
new MutationObserver(() => offline.watch()).observe(byId("language"), { childList: true });

/**
 * @param {string} path
 * @param {URLSearchParams} query
 * @param {Init} init
 * @returns {Promise<Response>}
 */
export async function send(path, query, init = {}) {
  init.signal?.throwIfAborted();
  const ready = EMBEDDED[path] ?? (init.body ? null : plainAnswer(path, query, PLAIN_FACTS));
  if (ready) return new Response(JSON.stringify(ready));
  const file = path === "page/thumbnail" && THUMBNAILS[query.get("name") ?? ""];
  if (file) return new Response(await new Download(new URL(file, VERSION_FOLDER)).run(init));
  if (path === "maze.png") return png(query, init);
  // The page has already made a photo into a PNG that Python can read.
  const body = query.has("photo") ? init.body : init.body && new Blob([await forPython(init.body)]);
  // The sheet to print is fetched ahead, with nobody waiting for it.
  const isPrefetch = path === "page/sheet" && init.priority === "low";
  return pool.run({ path, query: String(query), body }, { ...init, isPrefetch });
}

/**
 * The browser paints the SVG, many times faster than Python could here.
 * @param {URLSearchParams} query
 * @param {Init} init
 */
async function png(query, init) {
  const dpi = Number(query.get("dpi") ?? SCREEN_DPI);
  const svg = await pool.run(
    { path: "page/svg-to-paint", query: String(query), body: init.body },
    init,
  );
  if (!svg.ok) return svg;
  const headers = new Headers(svg.headers);
  headers.set("Content-Type", "image/png");
  const picture = await svgToPng(await svg.text(), dpi).catch((cause) => {
    throw new Failure("crashed", { cause });
  });
  return new Response(picture, { headers });
}
