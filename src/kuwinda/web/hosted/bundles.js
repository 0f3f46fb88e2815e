// Downloads Python's parts, each once. They are gzipped by the build, since not every host would.
import { Failure } from "./failure.js";
import { showProgress } from "./progress.js";
import { BUNDLE_BYTES } from "./site.js";

const downloads = new Map();
const underWay = new Map(); // the bytes that have come of each, until all have ended
let compiled;

function count(name, bytes) {
  underWay.set(name, (underWay.get(name) ?? 0) + bytes);
  const sum = (numbers) => numbers.reduce((a, b) => a + b);
  const total = sum([...underWay.keys()].map((each) => BUNDLE_BYTES[each]));
  const share = sum([...underWay.values()]) / total;
  showProgress("download", share < 1 && { text: "loading", share });
  if (share >= 1) underWay.clear();
}

async function download(name, isQuiet) {
  let left = BUNDLE_BYTES[name];
  const advance = (bytes) => {
    left -= bytes;
    if (!isQuiet) count(name, bytes);
  };
  advance(0);
  try {
    const response = await fetch(new URL(`../../python/${name}.bin`, import.meta.url));
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        advance(chunk.length);
        stream.enqueue(chunk);
      },
    });
    const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    // A blob goes to each worker without being copied.
    return new Blob([await new Response(bytes).arrayBuffer()]);
  } catch (cause) {
    downloads.delete(name); // the next request tries again
    throw new Failure("no_download", { cause });
  } finally {
    if (left) advance(left);
  }
}

/** Resolve to a bundle's content. One that the user is not waiting for shows no progress. */
export function bundle(name, isQuiet = false) {
  if (!downloads.has(name)) downloads.set(name, download(name, isQuiet));
  return downloads.get(name);
}

async function compile(wasm) {
  compiled ??= WebAssembly.compile(await wasm.arrayBuffer());
  return compiled.catch((cause) => Promise.reject(new Failure("old_browser", { cause })));
}

/** Resolve to all that `startPython` needs. */
export async function startingParts() {
  if (!self.DecompressionStream || !self.WebAssembly) throw new Failure("old_browser");
  const parts = [bundle("wasm").then(compile), bundle("stdlib"), bundle("core")];
  const [module, stdlib, core] = await Promise.all(parts);
  return { module, stdlib, core };
}
