// Starts Pyodide with Kuwinda in it, from parts that have been downloaded already.
/* global FileReaderSync */
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { ABSENT, LOCK } from "./site.js";

/** @import { Parts, PythonRequest } from "./messages.js" */

/** @param {Parts} parts */
export async function startPython({ module, stdlib, core }) {
  // Pyodide would fetch and compile these two again for each worker. This way it can fetch nothing.
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? stdlib : "");
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const pyodide = await loadPyodide({
    indexURL: `${self.origin}/`, // this script's own address is a blob's, which has no folder
    lockFileContents: LOCK,
    createPyodideModule,
  });
  const unpack = async (/** @type {Blob} */ zip) =>
    pyodide.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir: "/site" });

  await unpack(core);
  pyodide.pyimport("sys").path.insert(0, "/site");
  const shell = pyodide.pyimport("kuwinda.page.shell").Shell(pyodide.toPy(ABSENT));

  /**
   * @param {string} bundle
   * @param {Blob} zip
   */
  async function install(bundle, zip) {
    shell.has_arrived(bundle);
    await unpack(zip);
    pyodide.pyimport("importlib").invalidate_caches();
  }

  /**
   * @param {PythonRequest} request
   * @param {(done: number, total: number) => void} onProgress
   */
  function answer({ path, query, body }, onProgress) {
    const upload = body && {
      size: body.size,
      read: () => new FileReaderSync().readAsArrayBuffer(body),
    };
    const proxy = shell.answer(path, query, upload, onProgress);
    try {
      return proxy.toJs({ dict_converter: Object.fromEntries });
    } finally {
      proxy.destroy();
    }
  }

  return { install, answer };
}
