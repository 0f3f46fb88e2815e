// The hosted page's transport. The build has made some answers, and workers make the rest.
import { Failure } from "./failure.js";
import { forPython, svgToPng } from "./pictures.js";
import { Pool } from "./pool.js";
import { ANSWERS, FIRST_SEEDS } from "./site.js";

export const NO_ANSWER = "hosted.no_download";
export const readySeeds = [FIRST_SEEDS[Math.floor(Math.random() * FIRST_SEEDS.length)]];

const SCREEN_DPI = 96;
const pool = new Pool(storeForOffline);

/** The rest of the site is stored only once Python runs, so that it never slows a first visit. */
function storeForOffline() {
  // Without storage, as in some private windows, the page still works online.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

export async function send(path, query, init = {}) {
  query.sort();
  const file = ANSWERS[`${path}?${query}`];
  if (file) return readyAnswer(path, file, init);
  if (path === "maze.png") return png(query, init);
  const body = init.body && (await forPython(init.body));
  return pool.run({ path, query: String(query), body: body && new Blob([body]) }, init);
}

async function readyAnswer(path, file, { signal }) {
  const response = await fetch(new URL(`../../${file}`, import.meta.url), { signal });
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  const whole = new Response(await response.blob());
  // Python's megabytes would compete with the first picture, so they follow it.
  if (path === "page/view") setTimeout(() => pool.warmUp(), 50);
  return whole;
}

/** The browser paints the SVG, many times faster than Python could here. */
async function png(query, init) {
  const dpi = Number(query.get("dpi") ?? SCREEN_DPI);
  const svg = await pool.run({ path: "page/svg-to-paint", query: String(query) }, init);
  if (!svg.ok) return svg;
  const headers = new Headers(svg.headers);
  headers.set("Content-Type", "image/png");
  const picture = await svgToPng(await svg.text(), dpi).catch((cause) => {
    throw new Failure("crashed", { cause });
  });
  return new Response(picture, { headers });
}
